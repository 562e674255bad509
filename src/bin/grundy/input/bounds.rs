//! What the conditions leave for each variable, given those before it.
//!
//! Variables are eliminated from the last to the first: `1 <= k <= n` also says `1 <= n`. So a
//! generator that keeps to these bounds seldom meets a dead end.

use super::expr::{Comparison, Expr, INFINITY, Id, Operator, Range, Relation, SeriesId};
use super::spec::{Kind, Law, Spec, Structure, Turn, Wording};
use super::syntax::Mistake;

/// Elimination multiplies bounds, so only so many are kept, and only short ones.
const MOST_BOUNDS: usize = 12;
const MOST_LEAVES: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub lower: Vec<Expr>,
    pub upper: Vec<Expr>,
    /// The conditions that could not be solved for it.
    pub others: Vec<Comparison>,
}

#[derive(Clone, Debug)]
pub struct Bounds {
    pub limits: Vec<Limits>,
    /// For each variable, a range that holds every value that it can have.
    pub ranges: Vec<Range>,
    /// The same for each series' length.
    pub counts: Vec<Range>,
}

impl Bounds {
    /// Fails if it is plain that nothing satisfies the description.
    pub fn of(spec: &Spec) -> Result<Bounds, Mistake> {
        let mut bounds = Bounds {
            limits: vec![Limits::default(); spec.variables.len()],
            ranges: vec![Range::ALL; spec.variables.len()],
            counts: vec![Range { low: 0, high: INFINITY }; spec.series.len()],
        };
        // What one round learns of signs and of empty loops lets the next solve more.
        for _ in 0..3 {
            bounds.limits.fill(Limits::default());
            bounds.add_stated(spec);
            for id in (0..spec.variables.len()).rev() {
                bounds.eliminate(spec, id);
            }
            bounds.measure(spec);
        }
        bounds.require_room(spec)?;
        Ok(bounds)
    }

    pub fn range_of(&self, expr: &Expr) -> Range {
        expr.range(&|leaf| match (leaf, leaf.id()) {
            (Expr::Place(series), _) => Range { low: 1, high: self.counts[*series].high.max(1) },
            (_, Some(id)) if !self.ranges[id].is_empty() => self.ranges[id],
            _ => Range::ALL,
        })
    }

    /// The variables that lack a bound on some side.
    pub fn open_names(&self, spec: &Spec) -> Vec<String> {
        let mut names = Vec::new();
        for (id, range) in self.ranges.iter().enumerate() {
            let name = spec.name_of(&Expr::Value(id));
            if !(range.has_low() && range.has_high() || names.contains(&name)) {
                names.push(name);
            }
        }
        names
    }

    fn add_stated(&mut self, spec: &Spec) {
        for (id, variable) in spec.variables.iter().enumerate() {
            for check in &variable.checks {
                self.add(id, check.comparison.clone());
            }
            if let Kind::Word(pattern) = &variable.kind {
                let [least, most] = pattern.lengths();
                // A token has at least one letter.
                self.add(
                    id,
                    at_most(Expr::of(Operator::Max, least, Expr::Number(1)), Expr::Value(id)),
                );
                self.add(id, at_most(Expr::Value(id), most));
            }
        }
        for series in 0..spec.series.len() {
            if let Some(count) = spec.count_of(series) {
                self.imply(
                    spec,
                    at_most(Expr::Number(0), count.clone()),
                    &spec.series[series].scope,
                );
            }
        }
        for structure in &spec.structures {
            self.add_structure(spec, structure);
        }
    }

    fn add_structure(&mut self, spec: &Spec, structure: &Structure) {
        let Some(count) = spec.count_of(structure.series).cloned() else { return };
        let scope = &spec.series[structure.series].scope;
        let id = structure.ids[0];
        match &structure.law {
            Law::Permutation(first) => {
                self.add(id, at_most(Expr::Number(*first), Expr::Value(id)));
                self.add(id, at_most(Expr::Value(id), count.plus(first - 1)));
            }
            Law::Graph(graph) => {
                let most_in_tree = Expr::of(
                    Operator::Subtract,
                    graph.last_vertex.clone(),
                    graph.first_vertex.clone(),
                );
                let pairs = Expr::of(
                    Operator::Multiply,
                    most_in_tree.clone(),
                    most_in_tree.clone().plus(1),
                );
                if graph.traits.is_connected {
                    self.imply(spec, at_most(most_in_tree.clone(), count.clone()), scope);
                }
                if graph.traits.is_forest {
                    self.imply(spec, at_most(count.clone(), most_in_tree), scope);
                } else if graph.traits.is_simple {
                    self.imply(
                        spec,
                        at_most(count, Expr::of(Operator::Divide, pairs, Expr::Number(2))),
                        scope,
                    );
                }
            }
            Law::Distinct | Law::Ordered(_) => {}
        }
    }

    /// `id` is its last variable.
    fn add(&mut self, id: Id, comparison: Comparison) {
        let Comparison { left, relation, right } = comparison.clone();
        let halves = match relation {
            Relation::Less => vec![(left.plus(1), right)],
            Relation::AtMost => vec![(left, right)],
            Relation::AtLeast => vec![(right, left)],
            Relation::Greater => vec![(right.plus(1), left)],
            Relation::Equal => vec![(left.clone(), right.clone()), (right, left)],
            Relation::Unequal => Vec::new(),
        };
        let mut is_solved = !halves.is_empty();
        for (small, large) in halves {
            match self.solved(id, small, large) {
                Some((Relation::AtMost, bound)) => {
                    push(&mut self.limits[id].upper, bound, Operator::Min)
                }
                Some((_, bound)) => push(&mut self.limits[id].lower, bound, Operator::Max),
                None => is_solved = false,
            }
        }
        if !is_solved && !self.limits[id].others.contains(&comparison) {
            self.limits[id].others.push(comparison);
        }
    }

    /// `small <= large`, as a bound on the variable.
    fn solved(&self, id: Id, small: Expr, large: Expr) -> Option<(Relation, Expr)> {
        let times =
            |expr: &Expr| expr.leaves().iter().filter(|leaf| ***leaf == Expr::Value(id)).count();
        let (mut side, mut relation, mut bound) = match (times(&small), times(&large)) {
            (1, 0) => (small, Relation::AtMost, large),
            (0, 1) => (large, Relation::AtLeast, small),
            _ => return None,
        };
        while let Expr::Apply(operator, sides) = side {
            let is_left = times(&sides[0]) == 1;
            let [first, second] = *sides;
            let (inner, other) = if is_left { (first, second) } else { (second, first) };
            let is_positive = self.range_of(&other).low > 0;
            let is_upper = relation == Relation::AtMost;
            bound = match operator {
                Operator::Add => Expr::of(Operator::Subtract, bound, other),
                Operator::Subtract if is_left => Expr::of(Operator::Add, bound, other),
                Operator::Subtract => {
                    relation = relation.mirrored();
                    Expr::of(Operator::Subtract, other, bound)
                }
                Operator::Multiply if is_positive && is_upper => {
                    Expr::of(Operator::Divide, bound, other)
                }
                Operator::Multiply if is_positive => {
                    Expr::of(Operator::Divide, bound.plus(-1), other).plus(1)
                }
                Operator::Divide if is_left && is_positive && is_upper => {
                    Expr::of(Operator::Multiply, bound.plus(1), other).plus(-1)
                }
                Operator::Divide if is_left && is_positive => {
                    Expr::of(Operator::Multiply, bound, other)
                }
                _ => return None,
            };
            side = inner;
        }
        Some((relation, bound))
    }

    fn eliminate(&mut self, spec: &Spec, id: Id) {
        let variable = &spec.variables[id];
        // Values that differ need as much room as there are of them.
        let mut spread = Expr::Number(0);
        for structure in spec.structures.iter().filter(|it| it.ids == [id] && !variable.is_word()) {
            let must_differ = matches!(
                structure.law,
                Law::Distinct
                    | Law::Permutation(_)
                    | Law::Ordered(Relation::Less | Relation::Greater)
            );
            if let Some(count) = spec.count_of(structure.series)
                && must_differ
                && !spec.series[structure.series].has_forms
            {
                spread = count.clone().plus(-1);
            }
        }
        let Limits { lower, upper, others } = self.limits[id].clone();
        for low in &lower {
            for high in &upper {
                let mut low = low.clone();
                if is_steady(spec, id, &low) && is_steady(spec, id, high) {
                    low = Expr::of(Operator::Add, low, spread.clone());
                }
                self.imply(spec, at_most(low.clone(), high.clone()), &variable.scope);
                // `u != v` needs two values.
                for other in others.iter().filter(|it| it.relation == Relation::Unequal) {
                    let twin = other.ids().into_iter().find(|&it| it != id);
                    if twin.is_some_and(|it| {
                        self.limits[it].lower == lower && self.limits[it].upper == upper
                    }) {
                        self.imply(
                            spec,
                            at_most(low.clone().plus(1), high.clone()),
                            &variable.scope,
                        );
                    }
                }
            }
        }
    }

    /// Adds what must hold wherever `scope` is entered, if that binds its last variable for sure.
    fn imply(&mut self, spec: &Spec, comparison: Comparison, scope: &[Turn]) {
        let Some(anchor) = comparison.ids().into_iter().max() else { return };
        let own = &spec.variables[anchor].scope;
        let shared = own.iter().zip(scope).take_while(|(a, b)| a == b).count();
        let is_entered =
            |turn: &Turn| self.counts[turn.series].low > 0 && !spec.series[turn.series].has_forms;
        let is_within = |series: SeriesId| own.iter().any(|turn| turn.series == series);
        let is_alongside = comparison
            .leaves()
            .iter()
            .any(|leaf| matches!(leaf, Expr::Along(id, _) if *id == anchor));
        let restated = comparison.map(&mut |leaf| match (leaf, leaf.id()) {
            (Expr::Place(series), _) if is_within(*series) => Some(leaf.clone()),
            (_, Some(id)) if own.starts_with(&spec.variables[id].scope) => Some(Expr::Value(id)),
            _ => None,
        });
        if let Some(restated) = restated
            && (is_alongside || scope[shared..].iter().all(is_entered))
            && restated.leaves().len() <= MOST_LEAVES
        {
            self.add(anchor, restated);
        }
    }

    fn measure(&mut self, spec: &Spec) {
        for id in 0..spec.variables.len() {
            for turn in &spec.variables[id].scope {
                if let Some(count) = spec.count_of(turn.series) {
                    let range = self.range_of(count);
                    self.counts[turn.series] = Range { low: range.low.max(0), ..range };
                }
            }
            let limits = &self.limits[id];
            let low =
                limits.lower.iter().map(|it| self.range_of(it).low).fold(-INFINITY, i128::max);
            let high =
                limits.upper.iter().map(|it| self.range_of(it).high).fold(INFINITY, i128::min);
            self.ranges[id] = Range { low, high };
        }
    }

    fn require_room(&self, spec: &Spec) -> Result<(), Mistake> {
        let unsatisfiable = |at: &Wording, why: String| Mistake {
            line: at.line.max(1),
            column: at.column.max(1),
            message: format!("nothing can satisfy this: {why}"),
        };
        let is_read = |id: Id| {
            spec.variables[id]
                .scope
                .iter()
                .all(|turn| self.counts[turn.series].low > 0 && !spec.series[turn.series].has_forms)
        };
        for (id, variable) in spec.variables.iter().enumerate() {
            let Range { low, high } = self.ranges[id];
            let is_contradictory = matches!(
                (&self.limits[id].lower[..], &self.limits[id].upper[..]),
                ([Expr::Number(_)], [Expr::Number(_)])
            );
            if low > high && (is_read(id) || is_contradictory) {
                let at =
                    variable.checks.last().map(|check| check.wording.clone()).unwrap_or_default();
                let name = spec.name_of(&Expr::Value(id));
                return Err(unsatisfiable(
                    &at,
                    format!("{name} would have to be at least {low} and at most {high}"),
                ));
            }
        }
        for sum in spec.sums.iter().filter(|sum| {
            matches!(sum.relation, Relation::Less | Relation::AtMost | Relation::Equal)
        }) {
            let [(id, term)] = &sum.terms[..] else { continue };
            let mut least = self.range_of(term).low;
            for turn in &spec.variables[*id].scope {
                least = Operator::Multiply.apply(least, self.counts[turn.series].low);
            }
            if is_read(*id) && least > self.range_of(&sum.limit).high.max(0) {
                return Err(unsatisfiable(&sum.wording, format!("the sum is at least {least}")));
            }
        }
        Ok(())
    }
}

/// Whether a bound on the variable stays the same all through its series.
pub fn is_steady(spec: &Spec, id: Id, bound: &Expr) -> bool {
    let variable = &spec.variables[id];
    bound.leaves().iter().all(|leaf| match leaf {
        Expr::Value(other) => spec.variables[*other].scope.len() < variable.scope.len(),
        Expr::Place(series) | Expr::Along(_, series) => Some(*series) != variable.series(),
        _ => true,
    })
}

fn at_most(left: Expr, right: Expr) -> Comparison {
    Comparison { left, relation: Relation::AtMost, right }
}

/// Numbers are merged into one, by `tighter`.
fn push(bounds: &mut Vec<Expr>, bound: Expr, tighter: Operator) {
    if let Expr::Apply(operator, sides) = &bound
        && *operator == tighter
    {
        for side in sides.iter() {
            push(bounds, side.clone(), tighter);
        }
        return;
    }
    let is_number = |expr: &Expr| matches!(expr, Expr::Number(_));
    if let Some(at) = bounds.iter().position(is_number).filter(|_| is_number(&bound)) {
        bounds[at] = Expr::of(tighter, bounds[at].clone(), bound);
    } else if !bounds.contains(&bound) && bounds.len() < MOST_BOUNDS {
        bounds.push(bound);
    }
}
