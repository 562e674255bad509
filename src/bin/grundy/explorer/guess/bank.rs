//! Every small expression in the heaps, cheapest first, and one for each distinct row of values.

use super::formula::Formula;
use super::operators::*;
use super::sample::Sample;
use super::table::Observed;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// Costs up to which a bank is filled.
pub const SHALLOW: u32 = 3;
pub const DEEP: u32 = 5;
const MOST_ENTRIES: usize = 90_000;
/// Stands in a row where the expression has no value.
pub const UNDEFINED: u64 = u64::MAX;

static BETWEEN_EXPRESSIONS: [&Binary; 13] = [
    &ADD,
    &XOR,
    &OR,
    &AND,
    &MIN,
    &MAX,
    &DISTANCE,
    &SUBTRACT,
    &MULTIPLY,
    &DIVIDE,
    &MODULO,
    &GCD,
    &NIM_PRODUCT,
];
static WITH_NUMBERS: [(&Binary, &[u64]); 11] = [
    (&ADD, &[1, 2, 3]),
    (&SUBTRACT, &[1, 2, 3]),
    (&MULTIPLY, &[2, 3]),
    (&DIVIDE, &[2, 3, 4, 5]),
    (&MODULO, &[2, 3, 4, 5, 6]),
    (&MIN, &[1, 2]),
    (&XOR, &[1]),
    (&LOGARITHM, &[3, 4, 5, 10]),
    (&MULTIPLICITY, &[3, 5]),
    (&DIGIT_SUM, &[3, 10]),
    (&BEATTY, &[2, 3, 4]),
];

pub struct Expression {
    pub formula: Formula,
    pub cost: u32,
    /// Its value at each probe.
    pub row: Box<[u64]>,
}

pub struct Bank<'a> {
    pub table: &'a Observed,
    pub sample: &'a Sample,
    pub entries: Vec<Expression>,
    /// The operators that take a number, with each number.
    pub steps: Vec<(&'static Binary, u64)>,
    seen: HashSet<u64>,
    hasher: RandomState,
}

impl<'a> Bank<'a> {
    /// `hints` are numbers that the table suggests, such as its period.
    pub fn new(table: &'a Observed, sample: &'a Sample, hints: &[u64], depth: u32) -> Bank<'a> {
        let mut steps = Vec::new();
        for (operator, numbers) in WITH_NUMBERS {
            steps.extend(numbers.iter().map(|&number| (operator, number)));
        }
        for &hint in hints {
            steps.extend([(&MODULO, hint), (&DIVIDE, hint)]);
        }
        let mut bank = Bank {
            table,
            sample,
            entries: Vec::new(),
            steps,
            seen: HashSet::new(),
            hasher: RandomState::new(),
        };
        for heap in 0..1 + usize::from(table.columns.is_some()) {
            let row = sample.probes.iter().map(|(point, _)| point[heap]).collect();
            bank.add(Formula::Heap(heap), row);
        }
        for cost in 2..=depth {
            bank.add_pairs(cost);
            // At the greatest depth there would be too many. Fitting tries a last step by itself.
            if cost < DEEP {
                bank.add_steps(cost);
            }
        }
        bank
    }

    pub fn up_to(&self, cost: u32) -> &[Expression] {
        &self.entries[..self.entries.partition_point(|entry| entry.cost <= cost)]
    }

    fn add_steps(&mut self, cost: u32) {
        for index in 0..self.up_to(cost - 1).len() {
            for operator in &UNARY {
                let formula = Formula::Unary(operator, self.entries[index].formula.clone().into());
                if formula.cost() == cost {
                    self.add(formula, self.mapped(index, |_, x| (operator.apply)(x)));
                }
            }
            for (operator, number) in self.steps.clone() {
                let formula = self.entries[index].formula.clone().with_number(operator, number);
                if formula.cost() == cost {
                    self.add(formula, self.mapped(index, |_, x| (operator.apply)(x, number)));
                }
            }
        }
    }

    fn add_pairs(&mut self, cost: u32) {
        let operands = self.up_to((cost - 2).max(1)).len();
        for left in 0..operands {
            for right in (0..operands).filter(|&right| right != left) {
                let sum = self.entries[left].cost + self.entries[right].cost;
                if cost != if sum == 2 { 2 } else { sum + 1 } {
                    continue;
                }
                for operator in
                    BETWEEN_EXPRESSIONS.iter().filter(|operator| !operator.commutes || left < right)
                {
                    let other = &self.entries[right];
                    let row = self
                        .mapped(left, |probe, x| (operator.apply)(x, defined(other.row[probe])?));
                    self.add(
                        self.entries[left].formula.clone().with(operator, other.formula.clone()),
                        row,
                    );
                }
            }
        }
    }

    fn mapped(&self, index: usize, apply: impl Fn(usize, u64) -> Option<u64>) -> Box<[u64]> {
        let row = self.entries[index].row.iter().enumerate();
        row.map(|(probe, &x)| defined(x).and_then(|x| apply(probe, x)).unwrap_or(UNDEFINED))
            .collect()
    }

    fn add(&mut self, formula: Formula, row: Box<[u64]>) {
        let is_constant = row.iter().all(|&value| value == row[0]);
        let is_mostly_defined =
            3 * row.iter().filter(|&&value| value == UNDEFINED).count() <= row.len();
        let has_room = self.entries.len() < MOST_ENTRIES;
        if !is_constant
            && is_mostly_defined
            && has_room
            && self.seen.insert(self.hasher.hash_one(&row))
        {
            self.entries.push(Expression { cost: formula.cost(), formula, row });
        }
    }
}

pub fn defined(value: u64) -> Option<u64> {
    (value != UNDEFINED).then_some(value)
}
