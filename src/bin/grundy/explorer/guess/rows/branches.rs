//! The ways to answer some rows, each with the set of rows on which it is right.

use std::collections::{HashMap, HashSet};

use super::conditions::{Condition, Rows};
use super::features::{Term, fingerprint};
use crate::explorer::guess::formula::Formula;
use crate::explorer::guess::operators::{DIVIDE, MAX, MIN};
use crate::util::parallel;

/// With more different answers than this, a choice between two explains little.
const FEW_ANSWERS: usize = 6;
const MOST_CHOICES: usize = 100_000;
const OFFSETS: std::ops::RangeInclusive<i64> = -2..=2;

#[derive(Clone, Copy)]
enum Way {
    Constant(i64),
    /// The first answer where the condition holds, and the second elsewhere.
    Choice(usize, i64, i64),
    /// (times · term + offset) / divisor.
    Linear {
        term: usize,
        times: i64,
        offset: i64,
        divisor: i64,
    },
}

#[derive(Clone, Copy)]
pub struct Branch {
    pub rows: Rows,
    pub cost: u32,
    way: Way,
}

pub struct Branches<'a> {
    terms: &'a [Term],
    conditions: &'a [Condition],
    answers: &'a [i64],
    /// Each answer with its rows, the most common first.
    pub classes: Vec<(i64, Rows)>,
    /// The cheapest first.
    all: Vec<Branch>,
    /// The first word of each one's rows, side by side, since most fail there.
    first_words: Vec<u64>,
}

impl<'a> Branches<'a> {
    pub fn new(
        terms: &'a [Term],
        conditions: &'a [Condition],
        answers: &'a [i64],
        are_numbers: bool,
    ) -> Self {
        let values = std::collections::BTreeSet::from_iter(answers.iter().copied());
        let mut classes: Vec<_> = values
            .into_iter()
            .map(|value| (value, Rows::of(answers.iter().map(|&it| it == value))))
            .collect();
        classes.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.count()));
        let cost_of = |value: i64| {
            if classes.len() > FEW_ANSWERS { 1 + (value.unsigned_abs() / 3 + 1).ilog2() } else { 1 }
        };
        let mut all: Vec<Branch> = classes
            .iter()
            .map(|&(value, rows)| Branch { rows, cost: cost_of(value), way: Way::Constant(value) })
            .collect();
        let common = &classes[..if classes.len() > FEW_ANSWERS { 0 } else { classes.len().min(3) }];
        for (index, condition) in
            conditions.iter().enumerate().take(MOST_CHOICES / common.len().max(1))
        {
            for &(then, yes) in common {
                for &(otherwise, no) in common.iter().filter(|class| class.0 != then) {
                    let rows = yes & condition.rows | no & !condition.rows;
                    all.push(Branch {
                        rows,
                        cost: condition.cost + 1,
                        way: Way::Choice(index, then, otherwise),
                    });
                }
            }
        }
        if are_numbers {
            let places: Vec<usize> = (0..terms.len()).collect();
            all.extend(
                parallel::map(&places, |&index| linear(index, &terms[index], answers)).concat(),
            );
        }
        all.sort_by_key(|branch| branch.cost);
        let first_words = all.iter().map(|branch| branch.rows.0[0]).collect();
        Branches { terms, conditions, answers, classes, all, first_words }
    }

    /// The cheapest that is right on all these rows, if it costs at most this.
    pub fn covering(&self, rows: &Rows, most: u32) -> Option<&Branch> {
        let count = self.all.partition_point(|branch| branch.cost <= most);
        let mut places = self.first_words[..count]
            .iter()
            .enumerate()
            .filter(|(_, word)| rows.0[0] & !**word == 0);
        places.find_map(|(place, _)| {
            Some(&self.all[place]).filter(|branch| rows.is_within(&branch.rows))
        })
    }

    pub fn formula(&self, branch: &Branch) -> Formula {
        match branch.way {
            Way::Constant(value) => Formula::constant(value),
            Way::Choice(condition, then, otherwise) => Formula::choice(
                self.conditions[condition].formula(self.terms),
                Formula::constant(then),
                Formula::constant(otherwise),
            ),
            Way::Linear { term, times, offset, divisor } => {
                let whole =
                    Formula::linear(vec![(times, self.terms[term].formula.clone())], offset);
                if divisor > 1 { whole.with_number(&DIVIDE, divisor as u64) } else { whole }
            }
        }
    }

    fn value(&self, branch: &Branch, row: usize) -> Option<i64> {
        match branch.way {
            Way::Constant(value) => Some(value),
            Way::Choice(..) => None,
            Way::Linear { term, times, offset, divisor } => {
                Some((times * self.terms[term].column[row] + offset).div_euclid(divisor))
            }
        }
    }

    /// The cheapest least, or greatest, of two or three that is right on every row.
    pub fn extreme(&self, whole: Rows) -> Vec<(u32, Formula)> {
        const PAIRED: usize = 1500;
        const TRIPLED: usize = 80;
        let mut found = Vec::new();
        for (operator, side) in [(&MIN, 1), (&MAX, -1)] {
            let is_bound = |branch: &&Branch| {
                self.answers.iter().enumerate().all(|(row, answer)| {
                    self.value(branch, row).is_some_and(|it| side * (it - answer) >= 0)
                })
            };
            let mut known = HashSet::new();
            let bounds: Vec<&Branch> = self
                .all
                .iter()
                .filter(is_bound)
                .filter(|it| known.insert(it.rows))
                .take(PAIRED)
                .collect();
            let mut covers = Vec::new();
            for (index, &a) in bounds.iter().enumerate() {
                for (place, &b) in bounds[..index].iter().enumerate() {
                    let left = whole & !(a.rows | b.rows);
                    let third = bounds[..if index < TRIPLED { place } else { 0 }]
                        .iter()
                        .find(|it| left.is_within(&it.rows));
                    if left.count() == 0 {
                        covers.push(vec![b, a]);
                    } else if let Some(&third) = third {
                        covers.push(vec![third, b, a]);
                    }
                }
            }
            let cost = |parts: &Vec<&Branch>| parts.iter().map(|it| it.cost + 1).sum::<u32>() - 1;
            if let Some(parts) = covers.iter().min_by_key(|parts| cost(parts)) {
                let joined =
                    parts.iter().map(|part| self.formula(part)).reduce(|a, b| a.with(operator, b));
                found.extend(joined.map(|formula| (cost(parts), formula)));
            }
        }
        found
    }

    /// The cheapest sum of multiples of two terms that is right on every row. Given one, the other
    /// is looked up by the steps that it must take from row to row.
    pub fn sum_of_two(&self) -> Option<(u32, Formula)> {
        const PROBES: usize = 48;
        let shape = |value: &dyn Fn(usize) -> i64| {
            fingerprint(&Vec::from_iter(
                (1..self.answers.len().min(PROBES)).map(|row| value(row) - value(0)),
            ))
        };
        let mut by_shape = HashMap::new();
        for term in self.terms {
            by_shape.entry(shape(&|row| term.column[row])).or_insert(term);
        }
        let mut found = Vec::new();
        for term in self.terms.iter().take_while(|term| term.cost <= 6) {
            for (times, sign, extra) in
                [(1, 1, 1), (1, -1, 1), (-1, -1, 2), (2, 1, 2), (2, -1, 2), (-2, 1, 2)]
            {
                let missing = |row: usize| sign * (self.answers[row] - times * term.column[row]);
                let Some(other) = by_shape.get(&shape(&missing)) else { continue };
                let offset = missing(0) - other.column[0];
                if (0..self.answers.len()).all(|row| missing(row) - other.column[row] == offset) {
                    let formula = Formula::linear(
                        vec![(times, term.formula.clone()), (sign, other.formula.clone())],
                        sign * offset,
                    );
                    found.push((term.cost + other.cost + extra + u32::from(offset != 0), formula));
                }
            }
        }
        found.into_iter().min_by_key(|(cost, _)| *cost)
    }
}

/// Those that are right on a fair part of the rows.
fn linear(index: usize, term: &Term, answers: &[i64]) -> Vec<Branch> {
    let mut branches = Vec::new();
    for (times, divisor, extra) in [(1, 1, 0), (-1, 1, 2), (2, 1, 1), (1, 2, 1)] {
        let mut sets = [Rows::default(); 5];
        for (row, (value, answer)) in term.column.iter().zip(answers).enumerate() {
            let least = divisor * answer - times * value;
            for offset in (least..least + divisor)
                .filter(|offset| OFFSETS.contains(offset) && (divisor == 1 || *answer >= 0))
            {
                sets[(offset - OFFSETS.start()) as usize].0[row / 64] |= 1 << (row % 64);
            }
        }
        for (rows, offset) in sets.into_iter().zip(OFFSETS) {
            let needed = if term.cost <= 3 { 3 } else { answers.len() as u32 / 8 };
            if rows.count() >= needed {
                let cost = term.cost + extra + offset.unsigned_abs() as u32;
                branches.push(Branch {
                    rows,
                    cost,
                    way: Way::Linear { term: index, times, offset, divisor },
                });
            }
        }
    }
    branches
}
