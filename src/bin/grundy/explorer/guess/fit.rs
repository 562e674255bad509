//! The cheapest formula for one case of a table, among those made of one expression of the bank.

use super::bank::{Bank, Expression, UNDEFINED, defined};
use super::formula::Formula;
use super::operators::{AT_MOST, DIVIDE, EQUALS, SUBTRACT, UNARY};
use super::sample;
use super::table::Point;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A formula may cost one unit for this many bits of the values that it explains.
const BITS_FOR_A_UNIT: f64 = 5.0;
const MOST_COST: u32 = 14;
const FEWEST_POINTS: usize = 6;
/// An expression with values below this may index a list.
const LONGEST_LIST: usize = 8;

pub struct Fit<'a> {
    pub bank: &'a Bank<'a>,
    points: &'a [(Point, u64)],
    /// Columns of the bank's rows, with the value wanted at each. Neighbours differ where they can.
    pub probes: Vec<(usize, u64)>,
    /// The two values, if there are only two.
    pub two_values: Option<[u64; 2]>,
    /// The next formula must cost less than this.
    pub bound: u32,
    pub best: Option<Formula>,
}

impl<'a> Fit<'a> {
    /// `None` if there is too little to go on. Constant values are fitted at once.
    pub fn new(bank: &'a Bank, points: &'a [(Point, u64)]) -> Option<Fit<'a>> {
        let values: Vec<u64> = points.iter().map(|&(_, value)| value).collect();
        let wanted = BTreeMap::from_iter(points.iter().copied());
        let mut by_value = BTreeMap::<u64, Vec<usize>>::new();
        for (column, (point, _)) in bank.sample.probes.iter().enumerate() {
            if let Some(&value) = wanted.get(point) {
                by_value.entry(value).or_default().push(column);
            }
        }
        // One probe of each value in turn, so that a wrong formula fails within a few. Large values
        // come first, since few formulas give them by chance.
        let mut ranked = Vec::new();
        for (&value, columns) in &by_value {
            for (turn, &column) in columns.iter().enumerate() {
                ranked.push((turn, Reverse(value), column));
            }
        }
        ranked.sort_unstable();
        let probes =
            ranked.into_iter().map(|(_, Reverse(value), column)| (column, value)).collect();
        let two_values = Vec::from_iter(by_value.keys().copied()).try_into().ok();
        let bound = MOST_COST.min((sample::information(&values) / BITS_FOR_A_UNIT) as u32) + 1;
        let mut fit = Fit { bank, points, probes, two_values, bound, best: None };
        if values.len() >= FEWEST_POINTS && values.iter().all(|&value| value == values[0]) {
            fit.best = Some(Formula::Number(values[0]));
            fit.bound = 0;
            return Some(fit);
        }
        (values.len() >= FEWEST_POINTS && by_value.len() >= 2).then_some(fit)
    }

    /// Keeps the formula if it is the cheapest so far that gives every value.
    pub fn offer(&mut self, formula: Formula) {
        let holds =
            |&(point, value): &(Point, u64)| formula.at(point, self.bank.table) == Some(value);
        if formula.cost() < self.bound && self.points.iter().all(holds) {
            self.bound = formula.cost();
            self.best = Some(formula);
        }
    }

    /// The entries that are still cheap enough, with `more` added.
    pub fn affordable(&self, more: u32) -> &'a [Expression] {
        self.bank.up_to(self.bound.saturating_sub(more + 1))
    }

    pub fn try_single_expressions(&mut self) {
        for entry in self.affordable(0) {
            if entry.cost < self.bound {
                self.try_as_function(&|column| defined(entry.row[column]), &|| {
                    entry.formula.clone()
                });
            }
        }
    }

    /// Puts one more operator on each expression.
    pub fn try_last_steps(&mut self) {
        for entry in self.affordable(1) {
            let operand = |column: usize| defined(entry.row[column]);
            if entry.cost + 1 >= self.bound || self.repeats_at_first_probes(entry) {
                continue;
            }
            for operator in &UNARY {
                let formula = || Formula::Unary(operator, entry.formula.clone().into());
                self.try_exactly(|column| (operator.apply)(operand(column)?), formula);
            }
            for &(operator, number) in &self.bank.steps {
                let formula = || entry.formula.clone().with_number(operator, number);
                self.try_exactly(|column| (operator.apply)(operand(column)?, number), formula);
            }
        }
    }

    /// Then no function of it can give the two different values that are wanted there.
    fn repeats_at_first_probes(&self, entry: &Expression) -> bool {
        entry.row[self.probes[0].0] == entry.row[self.probes[1].0]
    }

    /// Formulas in the value of a smaller position, or in the quotient by `modulus`, which is that
    /// of the case or 1.
    pub fn try_recurrences(&mut self, modulus: u64) {
        let quotient = Formula::Heap(0).with_number(&DIVIDE, modulus);
        let Bank { sample, table, .. } = *self.bank;
        self.try_as_function(&|column| quotient.at(sample.probes[column].0, table), &|| {
            quotient.clone()
        });
        for heaps in smaller_positions(self.bank, modulus) {
            let earlier = Formula::Earlier(heaps);
            if earlier.cost() < self.bound {
                self.try_as_function(&|column| earlier.at(sample.probes[column].0, table), &|| {
                    earlier.clone()
                });
            }
        }
    }

    pub fn try_exactly(
        &mut self,
        value: impl Fn(usize) -> Option<u64>,
        formula: impl FnOnce() -> Formula,
    ) {
        if self.probes.iter().all(|&(column, wanted)| value(column) == Some(wanted)) {
            self.offer(formula());
        }
    }

    /// Tries the values as a linear function of the expression, a test of it, and a list by it.
    fn try_as_function(
        &mut self,
        value: &dyn Fn(usize) -> Option<u64>,
        formula: &dyn Fn() -> Formula,
    ) {
        let (Some(first), Some(second)) = (value(self.probes[0].0), value(self.probes[1].0)) else {
            return;
        };
        if first == second {
            return;
        }
        let rise = i128::from(self.probes[0].1) - i128::from(self.probes[1].1);
        let slope = rise / (i128::from(first) - i128::from(second));
        let constant = i128::from(self.probes[0].1) - slope * i128::from(first);
        if (1..=64).contains(&slope.abs()) && constant.abs() < 1 << 20 {
            let linear = |column| u64::try_from(slope * i128::from(value(column)?) + constant).ok();
            self.try_exactly(linear, || {
                Formula::linear(vec![(slope as i64, formula())], constant as i64)
            });
        }
        if self.two_values.is_some() {
            self.try_tests(value, formula, [first, second]);
        }
        if first.max(second) < LONGEST_LIST as u64 {
            self.try_list(value, formula);
        }
    }

    fn try_tests(
        &mut self,
        value: &dyn Fn(usize) -> Option<u64>,
        formula: &dyn Fn() -> Formula,
        at_first_probes: [u64; 2],
    ) {
        for (side, number) in at_first_probes.into_iter().enumerate() {
            let then = self.probes[side].1;
            let otherwise = self.probes[1 - side].1;
            let choice = |condition| {
                Formula::choice(condition, Formula::Number(then), Formula::Number(otherwise))
            };
            let chosen = |holds| if holds { then } else { otherwise };
            self.try_exactly(
                |column| Some(chosen(value(column)? == number)),
                || choice(formula().with_number(&EQUALS, number)),
            );
            for most in number..at_first_probes[1 - side].min(LONGEST_LIST as u64) {
                self.try_exactly(
                    |column| Some(chosen(value(column)? <= most)),
                    || choice(formula().with_number(&AT_MOST, most)),
                );
            }
        }
    }

    fn try_list(&mut self, value: &dyn Fn(usize) -> Option<u64>, formula: &dyn Fn() -> Formula) {
        let mut list = [None; LONGEST_LIST];
        let mut agrees = |index: Option<u64>, wanted: u64| {
            let slot = list.get_mut(index.unwrap_or(UNDEFINED) as usize);
            slot.is_some_and(|slot| *slot.get_or_insert(wanted) == wanted)
        };
        if !self.probes.iter().all(|&(column, wanted)| agrees(value(column), wanted)) {
            return;
        }
        let index = formula();
        if self
            .points
            .iter()
            .all(|&(point, wanted)| agrees(index.at(point, self.bank.table), wanted))
        {
            // It ends before the first gap after its start, so that it holds nothing that was not seen.
            let unused = list.iter().take_while(|slot| slot.is_none()).count();
            let values = list[unused..].iter().map_while(|&slot| slot).collect();
            self.offer(Formula::Lookup(
                values,
                Formula::linear(vec![(1, index)], -(unused as i64)).into(),
            ));
        }
    }
}

/// The arguments of `g` that a recurrence may have.
fn smaller_positions(bank: &Bank, modulus: u64) -> Vec<Vec<Formula>> {
    let shifted = |heap, by: i64| Formula::linear(vec![(1, Formula::Heap(heap))], by);
    let mut positions = Vec::new();
    if bank.table.columns.is_some() {
        for [down, left] in (1..16).map(|code| [code / 4, code % 4]) {
            positions.push(vec![shifted(0, -down), shifted(1, -left)]);
        }
        for [first, second] in [[0, 0], [1, 1], [0, 1], [1, 0], [-1, -1]] {
            positions.push(vec![
                shifted(0, first).with_number(&DIVIDE, 2),
                shifted(1, second).with_number(&DIVIDE, 2),
            ]);
        }
        return positions;
    }
    positions.extend(bank.up_to(4).iter().map(|entry| vec![entry.formula.clone()]));
    for divisor in [modulus, 2, 3] {
        let part = Formula::Heap(0).with_number(&DIVIDE, divisor);
        for offset in -2..=2 {
            let rest = Formula::Heap(0).with(&SUBTRACT, part.clone());
            positions.push(vec![Formula::linear(vec![(1, rest)], offset)]);
            for times in 1..divisor as i64 {
                positions.push(vec![Formula::linear(vec![(times, part.clone())], offset)]);
            }
        }
    }
    positions
}
