//! What each variable is for, as far as the description shows.

use crate::input::bounds::Bounds;
use crate::input::expr::{Expr, Id, Operator, Relation};
use crate::input::spec::{Law, Spec, Turn};

/// A number that bounds others, and may itself be larger than this, is no size.
const LARGEST_SIZE: i128 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    TestCount,
    /// It counts something, or is a word's length.
    Size,
    /// Any other number that stands once in a test.
    Parameter,
    /// One of many.
    Value,
    /// A value that is bounded by its place, as a vertex's parent is.
    Parent,
    /// An end of an edge.
    Vertex,
}

/// A variable's part in a sum that has an upper limit.
#[derive(Clone)]
pub struct Claim {
    pub sum: usize,
    /// What the sum grows by at least, each time that the variable's scope is entered.
    pub term: Expr,
    pub least: i128,
}

pub struct Roles {
    pub roles: Vec<Role>,
    pub claims: Vec<Vec<Claim>>,
    /// For each variable, whether it starts a range such as `l r`.
    pub starts_range: Vec<bool>,
    /// The fewest tests that can fill every sum over them, if there is such a sum.
    pub fewest_tests: Option<i128>,
}

impl Roles {
    pub fn of(spec: &Spec, bounds: &Bounds) -> Roles {
        let count = spec.variables.len();
        let mut starts_range = vec![false; count];
        for id in 1..count {
            let [left, right] = [&bounds.limits[id - 1], &bounds.limits[id]];
            let is_twin = left.upper == right.upper && !(id > 1 && starts_range[id - 2]);
            let is_below = right.lower.iter().any(|bound| bound.ids().contains(&(id - 1)));
            starts_range[id - 1] =
                spec.variables[id - 1].scope == spec.variables[id].scope && (is_twin || is_below);
        }
        Roles {
            roles: (0..count).map(|id| role_of(spec, bounds, id)).collect(),
            claims: claims(spec, bounds),
            starts_range,
            fewest_tests: fewest_tests(spec, bounds),
        }
    }

    pub fn with(&self, role: Role) -> Vec<Id> {
        (0..self.roles.len()).filter(|&id| self.roles[id] == role).collect()
    }
}

fn role_of(spec: &Spec, bounds: &Bounds, id: Id) -> Role {
    let variable = &spec.variables[id];
    let tests = spec.tests();
    let depth = usize::from(tests.is_some());
    let counts = (0..spec.series.len())
        .filter_map(|series| spec.count_of(series))
        .any(|count| count.ids().contains(&id));
    let bounds_many = |other: Id| {
        let is_many = spec.variables[other].scope.len() > depth || spec.variables[other].is_word();
        is_many
            && bounds.limits[other]
                .upper
                .iter()
                .any(|bound| bound.leaves().contains(&&Expr::Value(id)))
    };
    let is_single = variable.scope.len() <= depth;
    let is_size = is_single
        && bounds.ranges[id].high <= LARGEST_SIZE
        && (0..spec.variables.len()).any(bounds_many);
    let has_place = |bound: &Expr| bound.leaves().iter().any(|leaf| matches!(leaf, Expr::Place(_)));
    if tests.is_some_and(|tests| tests.count == id) {
        Role::TestCount
    } else if spec
        .structures
        .iter()
        .any(|it| matches!(it.law, Law::Graph(_)) && it.ids.contains(&id))
    {
        Role::Vertex
    } else if counts || is_size || variable.is_word() {
        Role::Size
    } else if is_single {
        Role::Parameter
    } else if bounds.limits[id].upper.iter().any(has_place) {
        Role::Parent
    } else {
        Role::Value
    }
}

/// A sum over a loop also limits the loop's count, and so on outward.
fn claims(spec: &Spec, bounds: &Bounds) -> Vec<Vec<Claim>> {
    let mut claims = vec![Vec::new(); spec.variables.len()];
    for (index, sum) in spec.sums.iter().enumerate() {
        if !matches!(sum.relation, Relation::Less | Relation::AtMost | Relation::Equal) {
            continue;
        }
        for (anchor, term) in &sum.terms {
            let mut term = term.clone();
            let mut scope: &[Turn] = &spec.variables[*anchor].scope;
            loop {
                let least = bounds.range_of(&term).low.max(0);
                for id in term.ids().into_iter().filter(|&id| spec.variables[id].scope == scope) {
                    claims[id].push(Claim { sum: index, term: term.clone(), least });
                }
                let Some((turn, outer)) = scope.split_last().filter(|_| least > 0) else { break };
                let Some(count) = spec.count_of(turn.series) else { break };
                term = Expr::of(Operator::Multiply, count.clone(), Expr::Number(least));
                scope = outer;
            }
        }
    }
    claims
}

fn fewest_tests(spec: &Spec, bounds: &Bounds) -> Option<i128> {
    spec.tests()?;
    let mut fewest = None;
    for sum in &spec.sums {
        let (anchor, term) = &sum.terms[0];
        let mut most = bounds.range_of(term).high;
        for turn in spec.variables[*anchor].scope.iter().skip(1) {
            most = Operator::Multiply.apply(most, bounds.counts[turn.series].high);
        }
        let limit = bounds.range_of(&sum.limit).high;
        fewest = fewest.max(Some((limit - 1) / most.max(1) + 1));
    }
    fewest
}
