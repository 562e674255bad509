//! The values so far, while an input is read or made.

use super::expr::{Comparison, Expr, Id, Operator, SeriesId};
use super::spec::Spec;

pub struct State<'a> {
    spec: &'a Spec,
    pub values: Vec<i128>,
    /// For each series, the turn that it has come to, from 1.
    pub places: Vec<i128>,
    /// One for each of the description's sums.
    pub totals: Vec<i128>,
    kept: Vec<Kept>,
    /// For each series, the variables that are kept over it.
    keeps: Vec<Vec<Id>>,
    /// For each variable, the sums that it adds to, with what it adds.
    adds: Vec<Vec<(usize, &'a Expr)>>,
}

#[derive(Clone, Default)]
struct Kept {
    values: Vec<i128>,
    least: i128,
    most: i128,
}

impl<'a> State<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let count = spec.variables.len();
        let mut keeps = vec![Vec::new(); spec.series.len()];
        for (id, variable) in spec.variables.iter().enumerate() {
            if let Some(series) = variable.kept_over {
                keeps[series].push(id);
            }
        }
        let mut adds = vec![Vec::new(); count];
        for (index, sum) in spec.sums.iter().enumerate() {
            for (id, term) in &sum.terms {
                adds[*id].push((index, term));
            }
        }
        State {
            spec,
            values: vec![0; count],
            places: vec![0; spec.series.len()],
            totals: vec![0; spec.sums.len()],
            kept: vec![Kept::default(); count],
            keeps,
            adds,
        }
    }

    #[inline]
    pub fn evaluate(&self, expr: &Expr) -> i128 {
        expr.evaluate(&|leaf| match *leaf {
            Expr::Value(id) => self.values[id],
            Expr::Place(series) => self.places[series],
            Expr::Along(id, series) => {
                self.kept[id].values.get(self.places[series] as usize - 1).copied().unwrap_or(0)
            }
            Expr::Least(id) => self.kept[id].least,
            Expr::Most(id) => self.kept[id].most,
            Expr::Number(_) | Expr::Apply(..) => unreachable!("it is not a leaf"),
        })
    }

    #[inline]
    pub fn holds(&self, comparison: &Comparison) -> bool {
        comparison.relation.holds(self.evaluate(&comparison.left), self.evaluate(&comparison.right))
            || self.is_vacuous(&comparison.left)
            || self.is_vacuous(&comparison.right)
    }

    /// Whether it speaks of each element of a list that was empty.
    #[inline]
    pub fn is_vacuous(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Least(id) | Expr::Most(id) => self.kept[*id].values.is_empty(),
            Expr::Apply(_, sides) => self.is_either_vacuous(sides),
            _ => false,
        }
    }

    fn is_either_vacuous(&self, sides: &[Expr; 2]) -> bool {
        sides.iter().any(|side| self.is_vacuous(side))
    }

    pub fn begin(&mut self, series: SeriesId) {
        self.places[series] = 0;
        for &id in &self.keeps[series] {
            self.kept[id].values.clear();
        }
    }

    /// Forgets the series' latest turn, so that it can be made again.
    pub fn undo_turn(&mut self, series: SeriesId) {
        for &id in &self.keeps[series] {
            if self.spec.variables[id].series() == Some(series) {
                self.kept[id].values.truncate(self.places[series] as usize - 1);
            }
        }
    }

    /// The variable's value in `values` is final.
    #[inline]
    pub fn commit(&mut self, id: Id) {
        let value = self.values[id];
        if self.spec.variables[id].kept_over.is_some() {
            let kept = &mut self.kept[id];
            let is_first = kept.values.is_empty();
            kept.least = if is_first { value } else { kept.least.min(value) };
            kept.most = if is_first { value } else { kept.most.max(value) };
            kept.values.push(value);
        }
        for &(sum, term) in &self.adds[id] {
            self.totals[sum] = Operator::Add.apply(self.totals[sum], self.evaluate(term));
        }
    }

    pub fn sums_of(&self, id: Id) -> &[(usize, &'a Expr)] {
        &self.adds[id]
    }

    pub fn sum_holds(&self, index: usize) -> bool {
        let sum = &self.spec.sums[index];
        sum.relation.holds(self.totals[index], self.evaluate(&sum.limit))
    }
}

/// What tells a word from others, for `distinct`.
pub fn key_of_word(word: &[u8]) -> i128 {
    const PRIME: i128 = (1 << 88) + 0x13b;
    word.iter().fold(PRIME, |hash, &byte| (hash ^ i128::from(byte)).wrapping_mul(PRIME))
}

/// The same for a tuple. It is exact for two numbers of 64 bits.
pub fn key_of_tuple(keys: impl Iterator<Item = i128>) -> i128 {
    keys.fold(0, |all, key| all.wrapping_mul((1 << 64) + 0x9e37_79b9).wrapping_add(key))
}
