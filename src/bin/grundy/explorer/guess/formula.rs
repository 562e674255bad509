//! Formulas, their values and their costs.

use super::functions::{self, Int};
use super::lists::{Cut, Reducer, View};
use super::operators::{ADD, BOTH, Binary, DIVIDE, EQUALS, MODULO, MULTIPLY, SUBTRACT, Unary};
use super::sample;
use super::table::{Entries, Observed, Point};
use anyhow::{Context, Result};
use std::sync::Arc;

/// A guess must go on being defined to this many times the range of its table.
const FURTHER: usize = 3;

#[derive(Clone)]
pub enum Formula {
    Number(u64),
    /// A heap or a parameter, by its place. In a step over a list, the element comes before them.
    Heap(usize),
    Unary(&'static Unary, Arc<Formula>),
    Binary(&'static Binary, Arc<Formula>, Arc<Formula>),
    /// The value of a smaller position.
    Earlier(Vec<Formula>),
    Lookup(Vec<u64>, Arc<Formula>),
    /// A condition, the formula where it holds, and the one elsewhere.
    If(Arc<[Formula; 3]>),
    /// How many terms of the sequence are at most this.
    Terms(Arc<Sequence>, Arc<Formula>),
    /// The condition that the heap is one of them.
    IsTerm(Arc<Sequence>),
    /// A byte of a word.
    Letter(u8),
    Reduced(&'static Reducer, Arc<List>),
}

/// A list of a position, or two joined element by element, after some steps.
#[derive(Clone)]
pub struct List {
    pub given: usize,
    pub joined: Option<(&'static Binary, usize)>,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub enum Step {
    View(&'static View),
    /// The same with a parameter.
    Cut(&'static Cut, usize),
    Map(Formula),
    /// 1 where the condition holds, and 0 elsewhere.
    Mark(Formula),
    Keep(Formula),
}

impl List {
    pub fn of(&self, numbers: &[Int], lists: &[Vec<Int>]) -> Option<Vec<Int>> {
        let mut values = lists[self.given].clone();
        if let Some((operator, other)) = self.joined {
            values = values
                .iter()
                .zip(&lists[other])
                .map(|(&x, &y)| operator.on(x, y))
                .collect::<Option<_>>()?;
        }
        for step in &self.steps {
            values = step.apply(&values, numbers)?;
        }
        Some(values)
    }
}

impl Step {
    pub fn apply(&self, values: &[Int], numbers: &[Int]) -> Option<Vec<Int>> {
        let formula = match self {
            Step::View(view) => return Some((view.apply)(values)),
            Step::Cut(cut, parameter) => return (cut.apply)(values, numbers[*parameter]),
            Step::Map(formula) | Step::Mark(formula) | Step::Keep(formula) => formula,
        };
        let mut scope = [&[0], numbers].concat();
        let mut results = Vec::with_capacity(values.len());
        for &value in values {
            scope[0] = value;
            let result = formula.of(&scope, &[])?;
            if !matches!(self, Step::Keep(_)) {
                results.push(result);
            } else if result != 0 {
                results.push(value);
            }
        }
        Some(results)
    }
}

impl Sequence {
    /// As `terms_up_to` takes them.
    pub fn arguments(&self) -> [Vec<Int>; 2] {
        let rule =
            vec![self.last.into(), self.earlier.into(), self.lag as Int, self.constant.into()];
        [self.first.iter().map(|&term| term.into()).collect(), rule]
    }

    fn count_up_to(&self, most: Int) -> Int {
        let [first, rule] = self.arguments();
        functions::terms_up_to(most, &first, &rule)
    }
}

/// After the `first` terms, a(k) = last · a(k - 1) + earlier · a(k - lag) + constant.
pub struct Sequence {
    pub first: Vec<u64>,
    pub last: i64,
    pub earlier: i64,
    pub lag: usize,
    pub constant: i64,
    /// The terms, up to past any heap that is asked about.
    pub terms: Vec<u64>,
}

impl Formula {
    pub fn with(self, operator: &'static Binary, other: Formula) -> Formula {
        Formula::Binary(operator, self.into(), other.into())
    }

    pub fn with_number(self, operator: &'static Binary, number: u64) -> Formula {
        self.with(operator, Formula::Number(number))
    }

    pub fn choice(condition: Formula, then: Formula, otherwise: Formula) -> Formula {
        Formula::If([condition, then, otherwise].into())
    }

    /// The sum of these multiples and a constant. What is subtracted comes last, so that no part
    /// of it is negative.
    pub fn linear(terms: Vec<(i64, Formula)>, constant: i64) -> Formula {
        let multiple = |(times, term): (i64, Formula)| match times.unsigned_abs() {
            1 => (times, term),
            size => (times, Formula::Number(size).with(&MULTIPLY, term)),
        };
        let mut terms: Vec<(i64, Formula)> = terms.into_iter().map(multiple).collect();
        terms.push((constant, Formula::Number(constant.unsigned_abs())));
        terms.retain(|&(times, _)| times != 0);
        terms.sort_by_key(|&(times, _)| times < 0);
        if terms.first().is_some_and(|&(times, _)| times < 0) {
            terms.insert(0, (1, Formula::Number(0)));
        }
        let sum = terms.into_iter().reduce(|(_, sum), (times, term)| {
            (1, sum.with(if times > 0 { &ADD } else { &SUBTRACT }, term))
        });
        sum.map_or(Formula::Number(0), |(_, sum)| sum)
    }

    /// `known` has the values of smaller positions.
    pub fn at(&self, point: Point, known: &Observed) -> Option<u64> {
        match self {
            Formula::Number(number) => Some(*number),
            Formula::Heap(heap) => Some(point[*heap]),
            Formula::Unary(operator, x) => (operator.apply)(x.at(point, known)?),
            Formula::Binary(operator, x, y) => {
                (operator.apply)(x.at(point, known)?, y.at(point, known)?)
            }
            Formula::Earlier(heaps) => {
                let mut earlier = [0; 2];
                for (size, heap) in earlier.iter_mut().zip(heaps) {
                    *size = heap.at(point, known)?;
                }
                let is_smaller =
                    earlier != point && earlier[0] <= point[0] && earlier[1] <= point[1];
                known.get(earlier).filter(|_| is_smaller)
            }
            Formula::Lookup(values, index) => values.get(index.at(point, known)? as usize).copied(),
            Formula::If(parts) => {
                parts[if parts[0].at(point, known)? != 0 { 1 } else { 2 }].at(point, known)
            }
            Formula::Terms(sequence, x) => {
                let most = x.at(point, known)?;
                Some(sequence.terms.partition_point(|&term| term <= most) as u64)
            }
            Formula::Letter(_) | Formula::Reduced(..) => None,
            Formula::IsTerm(sequence) => {
                Some(u64::from(sequence.terms.binary_search(&point[0]).is_ok()))
            }
        }
    }

    /// Its value at a position that is in no table. It may be negative, and it cannot look back.
    pub fn of(&self, numbers: &[Int], lists: &[Vec<Int>]) -> Option<Int> {
        let of = |part: &Formula| part.of(numbers, lists);
        match self {
            Formula::Number(number) => Some((*number).into()),
            Formula::Letter(byte) => Some((*byte).into()),
            Formula::Heap(heap) => Some(numbers[*heap]),
            Formula::Unary(operator, x) => operator.on(of(x)?),
            Formula::Binary(operator, x, y) => operator.on(of(x)?, of(y)?),
            Formula::Earlier(_) => None,
            Formula::Lookup(values, index) => {
                Some((*values.get(usize::try_from(of(index)?).ok()?)?).into())
            }
            Formula::If(parts) => of(&parts[if of(&parts[0])? != 0 { 1 } else { 2 }]),
            Formula::Terms(sequence, x) => Some(sequence.count_up_to(of(x)?)),
            Formula::IsTerm(sequence) => {
                Some(sequence.count_up_to(numbers[0]) - sequence.count_up_to(numbers[0] - 1))
            }
            Formula::Reduced(reducer, list) => Some((reducer.apply)(&list.of(numbers, lists)?)),
        }
    }

    pub fn constant(value: i64) -> Formula {
        Formula::linear(Vec::new(), value)
    }

    /// Its length, in units of about four bits.
    pub fn cost(&self) -> u32 {
        match self {
            Formula::Number(number) => 1 + (number / 5 + 1).ilog2() / 2,
            Formula::Heap(_) | Formula::Letter(_) => 1,
            Formula::Reduced(reducer, list) => reducer.cost + 2 * list.steps.len() as u32,
            Formula::Unary(operator, x) => operator.cost + x.cost(),
            Formula::Binary(operator, x, y) => match (&**x, &**y) {
                (Formula::Heap(_), Formula::Heap(_)) => 2,
                (other, &Formula::Number(number)) | (&Formula::Number(number), other)
                    if is_everyday(operator, number) =>
                {
                    1 + other.cost()
                }
                _ => 1 + x.cost() + y.cost(),
            },
            Formula::Earlier(heaps) => 1 + heaps.iter().map(Formula::cost).sum::<u32>(),
            Formula::Lookup(values, index) => 1 + values.len() as u32 / 2 + index.cost(),
            Formula::If(parts) => parts.iter().map(Formula::cost).sum::<u32>() - 1,
            Formula::Terms(sequence, _) | Formula::IsTerm(sequence) => {
                let extras = u32::from(sequence.constant != 0) + u32::from(sequence.lag > 2);
                2 + extras + sequence.first.len() as u32
            }
        }
    }
}

/// Steps such as `+ 1` and `/ 2`, which count as one operator.
fn is_everyday(operator: &Binary, number: u64) -> bool {
    let is_among =
        |operators: &[&Binary]| operators.iter().any(|known| std::ptr::eq(*known, operator));
    number == 1 && is_among(&[&ADD, &SUBTRACT])
        || number == 2 && is_among(&[&MULTIPLY, &DIVIDE, &MODULO])
}

pub struct Summary {
    pub words: String,
    pub cost: u32,
}

pub struct Guess {
    pub(super) formula: Formula,
    pub(super) exceptions: Vec<(Point, u64)>,
    /// In place of the formula's own words, which the exceptions would clutter.
    pub(super) summary: Option<Summary>,
    pub(super) from: Point,
    /// For each heap of a grid along which the values repeat: from which size, and every how many.
    pub(super) repeats: [Option<(u64, u64)>; 2],
    pub(super) is_grid: bool,
    pub(super) entries: Entries,
}

impl Guess {
    /// Wherever the formula differs from the table, that is an exception.
    pub(super) fn new(formula: Formula, table: &Observed) -> Guess {
        let exceptions = table
            .points()
            .filter(|&(point, value)| formula.at(point, table) != Some(value))
            .collect();
        let Observed { from, entries, .. } = *table;
        Guess {
            formula,
            exceptions,
            summary: None,
            from,
            repeats: [0, 1].map(|heap| table.repeats_along(heap)),
            is_grid: table.columns.is_some(),
            entries,
        }
    }

    /// `None` unless the formula holds on the whole table but its very start, and goes on past it.
    pub(super) fn confirmed(formula: Formula, table: &Observed) -> Option<Guess> {
        let guess = Guess::new(formula, table);
        let holds = guess.exceptions.iter().all(|&(point, _)| sample::is_at_start(table, point));
        (holds && guess.continues(table)).then_some(guess)
    }

    /// A list that is looked up, for one, must not run out just past the table.
    pub(super) fn continues(&self, table: &Observed) -> bool {
        let side = table.rows().max(table.columns.unwrap_or(0));
        let further = if self.is_grid { side + 4 } else { (FURTHER * side).min(side + 10_000) };
        self.predict(self.from[0].max(self.from[1]) + further as u64).is_ok()
    }

    pub fn cost(&self) -> u32 {
        self.summary.as_ref().map_or(self.formula.cost(), |summary| summary.cost)
            + self.exceptions.len() as u32
    }

    /// One formula that has the exceptions in it.
    pub(super) fn whole(&self) -> Formula {
        let mut whole = self.formula.clone();
        for &(point, value) in self.exceptions.iter().rev() {
            let mut condition = Formula::Heap(0).with_number(&EQUALS, point[0]);
            if self.is_grid {
                condition = condition.with(&BOTH, Formula::Heap(1).with_number(&EQUALS, point[1]));
            }
            whole = Formula::choice(condition, Formula::Number(value), whole);
        }
        whole
    }

    /// The table for the heaps up to this size.
    pub fn predict(&self, up_to: u64) -> Result<Observed> {
        let [side, width] = self.from.map(|first| (up_to + 1).saturating_sub(first) as usize);
        let columns = self.is_grid.then_some(width);
        let mut table =
            Observed { from: self.from, columns, entries: self.entries, cells: Vec::new() };
        for index in 0..side * columns.unwrap_or(1) {
            let point = table.point(index);
            let exception = self.exceptions.binary_search_by_key(&point, |&(point, _)| point).ok();
            let value = exception
                .map(|found| self.exceptions[found].1)
                .or_else(|| self.formula.at(point, &table));
            let heaps = &point[..1 + usize::from(self.is_grid)];
            table.cells.push(value.with_context(|| format!("the guess has no value that fits 64 bits for the heaps {heaps:?}; lower --up-to"))?);
        }
        Ok(table)
    }
}
