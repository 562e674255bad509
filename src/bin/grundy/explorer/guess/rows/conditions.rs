//! Conditions on terms, each as the set of the sample's rows on which it holds.

use std::collections::HashSet;
use std::ops::{BitAnd, BitOr, Not};

use super::features::Term;
use super::terms;
use crate::explorer::guess::formula::Formula;
use crate::explorer::guess::operators::{AT_MOST, Binary, DIFFERS, EQUALS, EXCEEDS, MODULO};
use crate::util::parallel;

const WORDS: usize = 6;
pub const MOST_ROWS: usize = 64 * WORDS;
const DEAREST: u32 = 10;
const PAIRS: usize = 5000;

/// Some rows of the sample.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rows(pub [u64; WORDS]);

impl Rows {
    #[inline]
    pub fn of(holds: impl Iterator<Item = bool>) -> Rows {
        let mut rows = Rows::default();
        for (row, holds) in holds.enumerate() {
            rows.0[row / 64] |= u64::from(holds) << (row % 64);
        }
        rows
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn is_within(&self, other: &Rows) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own & !other == 0)
    }
}

impl BitAnd for Rows {
    type Output = Rows;

    fn bitand(self, other: Rows) -> Rows {
        Rows(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Rows {
    type Output = Rows;

    fn bitor(self, other: Rows) -> Rows {
        !(!self & !other)
    }
}

impl Not for Rows {
    type Output = Rows;

    fn not(self) -> Rows {
        Rows(self.0.map(|word| !word))
    }
}

#[derive(Clone, Copy)]
enum Against {
    Number(i64),
    /// By this modulus.
    Remainder(u64, u64),
    Term(usize),
}

#[derive(Clone, Copy)]
pub struct Condition {
    pub rows: Rows,
    pub cost: u32,
    term: usize,
    relation: &'static Binary,
    against: Against,
}

impl Condition {
    pub fn negated(self) -> Condition {
        let opposites = [(&EQUALS, &DIFFERS), (&DIFFERS, &EQUALS), (&AT_MOST, &EXCEEDS)];
        let relation =
            opposites.iter().find(|pair| pair.0.is(self.relation)).map_or(&AT_MOST, |pair| pair.1);
        Condition { rows: !self.rows, relation, ..self }
    }

    pub fn formula(&self, terms: &[Term]) -> Formula {
        let term = terms[self.term].formula.clone();
        match self.against {
            Against::Number(number) => term.with(self.relation, Formula::constant(number)),
            Against::Remainder(modulus, rest) => {
                term.with_number(&MODULO, modulus).with_number(self.relation, rest)
            }
            Against::Term(other) => term.with(self.relation, terms[other].formula.clone()),
        }
    }
}

/// The cheapest first, and one for each way to part the rows.
pub fn all(terms: &[Term], whole: Rows) -> Vec<Condition> {
    let places: Vec<usize> = (0..terms.len()).collect();
    let mut all = parallel::map(&places, |&index| of_one(index, &terms[index])).concat();
    let pairs: Vec<_> = terms::pairs(terms.len(), PAIRS)
        .filter(|&(a, b)| terms[a].cost + terms[b].cost < DEAREST)
        .collect();
    all.extend(parallel::map(&pairs, |&(a, b)| of_two(terms, a, b)).concat());
    all.sort_by_key(|condition| condition.cost);
    let mut known = HashSet::from([Rows::default()]);
    all.retain(|it| known.insert(if it.rows.0[0] & 1 == 0 { it.rows } else { !it.rows & whole }));
    all
}

fn of_one(index: usize, term: &Term) -> Vec<Condition> {
    let values = || term.column.iter().copied();
    let least = values().min().unwrap_or(0);
    let mut conditions = Vec::new();
    let mut add = |extra: u32, relation, against, holds: &dyn Fn() -> Rows| {
        if term.cost + extra <= DEAREST {
            conditions.push(Condition {
                rows: holds(),
                cost: term.cost + extra,
                term: index,
                relation,
                against,
            });
        }
    };
    let highest = if term.cost <= 2 {
        40
    } else if term.cost <= 4 {
        6
    } else {
        2
    };
    for number in least.max(-1)..=highest {
        let extra = 1
            + u32::from(number != least.max(0))
            + u32::from(number > 2)
            + u32::from(number > 6)
            + u32::from(number < 0);
        add(extra, &EQUALS, Against::Number(number), &|| Rows::of(values().map(|it| it == number)));
        if number > least {
            add(extra, &AT_MOST, Against::Number(number), &|| {
                Rows::of(values().map(|it| it <= number))
            });
        }
    }
    if least >= 0 {
        add(1, &EQUALS, Against::Remainder(2, 0), &|| Rows::of(values().map(|it| it % 2 == 0)));
        for (modulus, extra) in
            [(3, 2), (4, 2), (5, 4), (6, 4), (8, 4)].into_iter().filter(|it| term.cost + it.1 <= 7)
        {
            for rest in 0..modulus {
                let rows = || Rows::of(values().map(|it| it as u64 % modulus == rest));
                add(extra + u32::from(rest > 0), &EQUALS, Against::Remainder(modulus, rest), &rows);
            }
        }
    }
    conditions
}

fn of_two(terms: &[Term], a: usize, b: usize) -> [Condition; 3] {
    let cost = terms[a].cost + terms[b].cost + 1;
    let pairs = || terms[a].column.iter().zip(&terms[b].column);
    let condition = |term, relation, other, rows| Condition {
        rows,
        cost,
        term,
        relation,
        against: Against::Term(other),
    };
    [
        condition(a, &EQUALS, b, Rows::of(pairs().map(|(x, y)| x == y))),
        condition(a, &AT_MOST, b, Rows::of(pairs().map(|(x, y)| x <= y))),
        condition(b, &AT_MOST, a, Rows::of(pairs().map(|(x, y)| y <= x))),
    ]
}
