//! Ties the names in conditions to variables. A condition belongs to the last of its variables to
//! be read, and there is a copy of it for each place where that name stands.

use super::conditions::{Condition, Side};
use super::cursor::{Mention, mistake};
use super::lexer::Mistake;
use crate::input::expr::{Comparison, Expr, Id, Operator, Relation, SeriesId};
use crate::input::pattern::Pattern;
use crate::input::spec::{
    Check, DECIMAL_SCALE, Graph, Kind, Law, Spec, Structure, Sum, Traits, Wording,
};

const MOST_CHECKS: usize = 5000;

pub struct Resolver<'a> {
    pub spec: &'a mut Spec,
    pub mentions: &'a [Mention],
}

impl Resolver<'_> {
    /// Kinds come first, since the others depend on them. Graphs need their vertices' bounds.
    pub fn add_all(&mut self, mut conditions: Vec<(Condition, Wording)>) -> Result<(), Mistake> {
        conditions.sort_by_key(|(condition, _)| match condition {
            Condition::Kind(..) => 0,
            Condition::Comparison(..) => 1,
            Condition::Structure(..) | Condition::Graph(..) => 2,
        });
        for mention in self.mentions.iter().filter(|mention| mention.is_length) {
            for id in self.named(mention)? {
                self.spec.variables[id].kind = Kind::Word(Pattern::any());
            }
        }
        for (condition, at) in conditions {
            match condition {
                Condition::Kind(subject, kind) => self.set_kind(&subject, &kind, &at)?,
                Condition::Comparison(Side::Sum(term), relation, limit) => {
                    self.add_sum(&term, relation, limit, &at)?
                }
                Condition::Comparison(limit, relation, Side::Sum(term)) => {
                    self.add_sum(&term, relation.mirrored(), limit, &at)?
                }
                Condition::Comparison(left, relation, right) => {
                    self.add_comparison([left, right], relation, &at)?
                }
                Condition::Structure(names, law) => self.add_structure(&names, &law, &at)?,
                Condition::Graph(names, traits) => self.add_graph(&names, traits, &at)?,
            }
            if self.spec.variables.iter().map(|it| it.checks.len()).sum::<usize>()
                + self.spec.structures.len()
                > MOST_CHECKS
            {
                return Err(mistake(
                    &at,
                    format!("a description may make up to {MOST_CHECKS} comparisons"),
                ));
            }
        }
        for mention in self.mentions.iter().filter(|mention| !mention.is_length) {
            if self.spec.variables.iter().any(|it| it.name == mention.name && it.is_word()) {
                return Err(mistake(
                    &mention.at,
                    format!("`{0}` is a word; its length is `len({0})`", mention.name),
                ));
            }
        }
        Ok(())
    }

    fn named(&self, mention: &Mention) -> Result<Vec<Id>, Mistake> {
        let ids = 0..self.spec.variables.len();
        let found: Vec<Id> =
            ids.filter(|&id| self.spec.variables[id].name == mention.name).collect();
        if found.is_empty() {
            return Err(mistake(
                &mention.at,
                format!("no line of the input has `{}`", mention.name),
            ));
        }
        Ok(found)
    }

    /// The variables that the expressions name, in every place where they stand.
    fn anchors(&self, exprs: &[&Expr]) -> Result<Vec<Id>, Mistake> {
        let mut anchors = Vec::new();
        for index in exprs.iter().flat_map(|expr| expr.ids()) {
            match self.named(&self.mentions[index]) {
                Err(_) if self.mentions[index].name == "i" => {}
                found => anchors.extend(found?),
            }
        }
        anchors.sort_unstable();
        anchors.dedup();
        Ok(anchors)
    }

    /// What the name means just after `anchor` is read. A list that has ended is given as `Least`.
    fn meaning(&mut self, name: &str, anchor: Id) -> Option<Expr> {
        let variables = &self.spec.variables;
        let scope = &variables[anchor].scope;
        if name == "i" && variables.iter().all(|it| it.name != "i") {
            return variables[anchor].series().map(Expr::Place);
        }
        let is_still_to_come =
            variables[anchor + 1..].iter().any(|it| it.name == name && it.scope == *scope);
        if is_still_to_come && variables[anchor].name != name {
            return None;
        }
        let is_meant = |id: &Id| {
            let mut pairs = variables[*id].scope.iter().zip(scope);
            variables[*id].name == name
                && !pairs.any(|(a, b)| a.series == b.series && a.form != b.form)
        };
        let id = (0..=anchor).rfind(is_meant)?;
        let other = &variables[id].scope;
        let shared = other.iter().zip(scope).take_while(|(a, b)| a == b).count();
        let Some(ended) = other.get(shared).map(|turn| turn.series) else {
            return Some(Expr::Value(id));
        };
        let mut meaning = Expr::Least(id);
        if other.len() == shared + 1
            && scope.len() == shared + 1
            && self.run_together(ended, scope[shared].series)
        {
            meaning = Expr::Along(id, scope[shared].series);
        }
        self.spec.variables[id].kept_over = Some(ended);
        Some(meaning)
    }

    fn run_together(&self, a: SeriesId, b: SeriesId) -> bool {
        self.spec.count_of(a).is_some()
            && self.spec.count_of(a) == self.spec.count_of(b)
            && !self.spec.series[a].has_forms
    }

    fn at_anchor(&mut self, expr: &Expr, anchor: Id) -> Option<Expr> {
        let mentions = self.mentions;
        expr.map(&mut |leaf| self.meaning(&mentions[leaf.id()?].name, anchor))
    }

    fn set_kind(&mut self, subject: &Mention, kind: &Kind, at: &Wording) -> Result<(), Mistake> {
        for id in self.named(subject)? {
            let mut kind = kind.clone();
            if let Kind::Word(pattern) = &mut kind {
                for piece in pattern.choices.iter_mut().flatten() {
                    for length in [&mut piece.least, &mut piece.most] {
                        self.anchors(&[length])?;
                        let resolved = self
                            .at_anchor(length, id)
                            .filter(|it| !it.ids().contains(&id) && !has_ended_list(it));
                        *length = resolved.ok_or_else(|| {
                            mistake(
                                at,
                                format!("the length of `{}` must be known before it", subject.name),
                            )
                        })?;
                    }
                }
            }
            self.spec.variables[id].kind = kind;
            self.spec.variables[id].kind_wording = at.text.clone();
        }
        Ok(())
    }

    fn add_comparison(
        &mut self,
        sides: [Side; 2],
        relation: Relation,
        at: &Wording,
    ) -> Result<(), Mistake> {
        let [left, right] = self.on_one_scale(sides, at)?;
        let anchors = self.anchors(&[&left, &right])?;
        if let (Expr::Number(a), Expr::Number(b)) = (&left, &right) {
            return if relation.holds(*a, *b) {
                Ok(())
            } else {
                Err(mistake(at, "nothing can satisfy this".into()))
            };
        }
        let mut is_placed = false;
        for anchor in anchors {
            let Some(left) = self.at_anchor(&left, anchor) else { continue };
            let Some(right) = self.at_anchor(&right, anchor) else { continue };
            let comparison = Comparison { left, relation, right };
            let mut comparisons = vec![comparison.clone()];
            if has_ended_list(&comparison.left) || has_ended_list(&comparison.right) {
                if relation == Relation::Unequal {
                    return Err(mistake(
                        at,
                        "`!=` against every element of another list is not supported".into(),
                    ));
                }
                // What holds for both extremes holds for all.
                comparisons.extend(comparison.map(&mut |leaf| {
                    Some(if let Expr::Least(id) = leaf { Expr::Most(*id) } else { leaf.clone() })
                }));
            }
            let checks =
                comparisons.into_iter().map(|comparison| Check { comparison, wording: at.clone() });
            self.spec.variables[anchor].checks.extend(checks);
            is_placed = true;
        }
        if is_placed {
            Ok(())
        } else {
            Err(mistake(
                at,
                "its names are never read together, or `i` stands outside a list".into(),
            ))
        }
    }

    /// If one side is a decimal, the other is scaled as decimals are.
    fn on_one_scale(&self, sides: [Side; 2], at: &Wording) -> Result<[Expr; 2], Mistake> {
        let is_decimal = |index: &Id| {
            self.spec.variables.iter().any(|it| {
                it.name == self.mentions[*index].name && matches!(it.kind, Kind::Decimal { .. })
            })
        };
        let mut exprs = [Expr::Number(0), Expr::Number(0)];
        let mut is_scaled = [false; 2];
        for (index, side) in sides.into_iter().enumerate() {
            (exprs[index], is_scaled[index]) = match side {
                Side::Fraction(scaled) => (Expr::Number(scaled), true),
                Side::Whole(expr) | Side::Sum(expr) if !expr.ids().iter().any(is_decimal) => {
                    (expr, false)
                }
                Side::Whole(expr @ Expr::Value(_)) => (expr, true),
                _ => {
                    return Err(mistake(
                        at,
                        "a decimal can only be compared, and not computed with".into(),
                    ));
                }
            };
        }
        if is_scaled[0] != is_scaled[1] {
            let whole = &mut exprs[usize::from(is_scaled[0])];
            *whole = Expr::of(Operator::Multiply, whole.clone(), Expr::Number(DECIMAL_SCALE));
        }
        Ok(exprs)
    }

    fn add_sum(
        &mut self,
        term: &Expr,
        relation: Relation,
        limit: Side,
        at: &Wording,
    ) -> Result<(), Mistake> {
        let unsupported = || {
            mistake(at, "a sum can be compared only with whole numbers, and with single values outside every loop".into())
        };
        let Side::Whole(limit) = limit else { return Err(unsupported()) };
        self.on_one_scale([Side::Sum(term.clone()), Side::Sum(limit.clone())], at)?;
        self.anchors(&[&limit])?;
        let limit = limit.map(&mut |leaf| {
            let name = &self.mentions[leaf.id()?].name;
            self.spec
                .variables
                .iter()
                .position(|it| it.name == *name && it.scope.is_empty())
                .map(Expr::Value)
        });
        let mut terms = Vec::new();
        for anchor in self.anchors(&[term])? {
            terms.extend(
                self.at_anchor(term, anchor)
                    .filter(|it| !has_ended_list(it))
                    .map(|term| (anchor, term)),
            );
        }
        if terms.is_empty() {
            return Err(mistake(at, "what is summed must be read together".into()));
        }
        self.spec.sums.push(Sum {
            terms,
            relation,
            limit: limit.ok_or_else(unsupported)?,
            wording: at.clone(),
        });
        Ok(())
    }

    /// Each place where the names stand in one series.
    fn columns(
        &self,
        names: &[Mention],
        at: &Wording,
    ) -> Result<Vec<(Vec<Id>, SeriesId)>, Mistake> {
        let all: Vec<Vec<Id>> =
            names.iter().map(|name| self.named(name)).collect::<Result<_, _>>()?;
        let mut found = Vec::new();
        for &first in &all[0] {
            let variable = &self.spec.variables[first];
            let beside = |ids: &Vec<Id>| {
                ids.iter().copied().find(|&id| self.spec.variables[id].scope == variable.scope)
            };
            if let (Some(mut ids), Some(series)) =
                (all.iter().map(beside).collect::<Option<Vec<Id>>>(), variable.series())
            {
                ids.sort_unstable();
                ids.dedup();
                found.push((ids, series));
            }
        }
        if found.is_empty() {
            return Err(mistake(at, "this needs a list, or names that stand in one loop".into()));
        }
        Ok(found)
    }

    fn add_structure(&mut self, names: &[Mention], law: &Law, at: &Wording) -> Result<(), Mistake> {
        for (ids, series) in self.columns(names, at)? {
            let mut law = law.clone();
            if !matches!(law, Law::Distinct)
                && !matches!(self.spec.variables[ids[0]].kind, Kind::Integer)
            {
                return Err(mistake(at, "this is supported only for integers".into()));
            }
            if matches!(law, Law::Permutation(_)) && self.spec.series[series].has_forms {
                return Err(mistake(at, "this is not supported in a loop of several forms".into()));
            }
            if let Law::Permutation(first) = &mut law
                && let Some(Expr::Number(low)) = self.steady_bound(&ids, Relation::AtLeast)
            {
                *first = low;
            }
            self.spec.structures.push(Structure { law, ids, series, wording: at.clone() });
        }
        Ok(())
    }

    fn add_graph(
        &mut self,
        names: &[Mention],
        traits: Traits,
        at: &Wording,
    ) -> Result<(), Mistake> {
        for (ids, series) in self.columns(names, at)? {
            if ids.len() != 2
                || ids.iter().any(|&id| !matches!(self.spec.variables[id].kind, Kind::Integer))
            {
                return Err(mistake(at, "an edge is two integers, as in `(u, v)`".into()));
            }
            if traits.is_connected && self.spec.series[series].has_forms {
                return Err(mistake(at, "this is not supported in a loop of several forms".into()));
            }
            let first_vertex =
                self.steady_bound(&ids, Relation::AtLeast).unwrap_or(Expr::Number(1));
            let by_name = ["n", "N"].into_iter().find_map(|name| self.meaning(name, ids[0]));
            let by_edges = self
                .spec
                .count_of(series)
                .filter(|_| traits.is_forest && traits.is_connected)
                .map(|count| count.clone().plus(1));
            let count =
                by_edges.or(by_name.filter(|it| matches!(it, Expr::Value(id) if *id < ids[0])));
            let by_count =
                count.map(|count| Expr::of(Operator::Add, count, first_vertex.clone().plus(-1)));
            let last_vertex = self.steady_bound(&ids, Relation::AtMost).or(by_count);
            let last_vertex = last_vertex.ok_or_else(|| {
                mistake(at, "there is no `n`, so give the vertices bounds of their own".into())
            })?;
            let wording = Wording {
                text: format!(
                    "{}, with vertices from {} to {}",
                    at.text,
                    self.spec.written(&first_vertex),
                    self.spec.written(&last_vertex)
                ),
                ..at.clone()
            };
            for &id in &ids {
                for (relation, right) in
                    [(Relation::AtLeast, &first_vertex), (Relation::AtMost, &last_vertex)]
                {
                    let comparison =
                        Comparison { left: Expr::Value(id), relation, right: right.clone() };
                    self.spec.variables[id]
                        .checks
                        .push(Check { comparison, wording: wording.clone() });
                }
            }
            let law = Law::Graph(Graph { traits, first_vertex, last_vertex });
            self.spec.structures.push(Structure { law, ids, series, wording: at.clone() });
        }
        Ok(())
    }

    /// A stated bound on these variables that stays the same all through their series. Of several,
    /// one that names a variable is taken before a number.
    fn steady_bound(&self, ids: &[Id], side: Relation) -> Option<Expr> {
        let (strict, step) =
            if side == Relation::AtMost { (Relation::Less, -1) } else { (Relation::Greater, 1) };
        let depth = self.spec.variables[ids[0]].scope.len();
        let is_steady = |leaf: &&Expr| match leaf {
            Expr::Value(id) => self.spec.variables[*id].scope.len() < depth,
            other => matches!(other, Expr::Number(_)),
        };
        let mut bounds = Vec::new();
        for &id in ids {
            for Check { comparison: it, .. } in &self.spec.variables[id].checks {
                for (subject, relation, bound) in [
                    (&it.left, it.relation, &it.right),
                    (&it.right, it.relation.mirrored(), &it.left),
                ] {
                    if *subject == Expr::Value(id)
                        && [side, strict].contains(&relation)
                        && bound.leaves().iter().all(is_steady)
                    {
                        bounds.push(bound.clone().plus(if relation == strict { step } else { 0 }));
                    }
                }
            }
        }
        // `u <= n - 1` and `v <= n` still mean n vertices.
        let width = |bound: &Expr| -step * bound.evaluate(&|_| 1000);
        bounds.into_iter().max_by_key(|bound| (!bound.ids().is_empty(), width(bound)))
    }
}

fn has_ended_list(expr: &Expr) -> bool {
    expr.leaves().iter().any(|leaf| matches!(leaf, Expr::Least(_)))
}
