//! Arithmetic on features, cheapest first, and one term for each distinct column.

use std::collections::HashSet;

use super::features::{Term, fingerprint, narrowed};
use crate::explorer::guess::formula::Formula;
use crate::explorer::guess::functions::Int;
use crate::explorer::guess::operators::*;
use crate::util::parallel;

const DEAREST: u32 = 9;
/// How many are tried at each cost.
const STEPS_OF_A_COST: usize = 5000;
const PAIRS_OF_A_COST: usize = 9000;
/// Dearer ones are made only while there are fewer than this.
const MOST_TERMS: usize = 60_000;

/// Each with its cost. Division is dear, since it stands for other things by chance.
#[rustfmt::skip]
static STEPS: [(&Binary, u64, u32); 13] = [
    (&ADD, 1, 1), (&SUBTRACT, 1, 1), (&MULTIPLY, 2, 1), (&DIVIDE, 2, 1), (&MODULO, 2, 1), (&MAX, 0, 2),
    (&ADD, 2, 2), (&SUBTRACT, 2, 2), (&MODULO, 3, 2), (&MODULO, 4, 2), (&DIVIDE, 3, 3), (&DIVIDE, 4, 3), (&MULTIPLY, 3, 3),
];
#[rustfmt::skip]
static PAIRS: [(&Binary, u32); 11] = [
    (&ADD, 1), (&SUBTRACT, 1), (&MIN, 1), (&MAX, 1), (&MULTIPLY, 1), (&MODULO, 1),
    (&DISTANCE, 2), (&DIVIDE, 2), (&XOR, 2), (&GCD, 3), (&AND, 3),
];

/// By the places of its operands among the terms.
#[derive(Clone, Copy)]
enum Recipe {
    Step(usize, &'static Binary, u64),
    Function(usize, &'static Unary),
    Pair(usize, &'static Binary, usize),
}

/// In order of cost.
pub fn all(mut features: Vec<Term>) -> Vec<Term> {
    let mut terms: Vec<Term> = Vec::new();
    let mut known = HashSet::new();
    for cost in 1..=DEAREST {
        let mut level: Vec<Term> = features.extract_if(.., |it| it.cost == cost).collect();
        if terms.len() < MOST_TERMS {
            let made = parallel::map(&recipes(&terms, cost), |recipe| {
                recipe.term(&terms, cost).filter(|term| !known.contains(&fingerprint(&term.column)))
            });
            level.extend(made.into_iter().flatten());
        }
        level.retain(|term| {
            term.column.iter().any(|&value| value != term.column[0])
                && known.insert(fingerprint(&term.column))
        });
        terms.extend(level);
    }
    terms
}

/// The pairs of places among `count` whose product is at most `most`, so that the earlier one is,
/// the more partners it has. The first is below the second.
pub fn pairs(count: usize, most: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |first| {
        (first + 1..count.min(most / (first + 1))).map(move |second| (first, second))
    })
}

fn recipes(terms: &[Term], cost: u32) -> Vec<Recipe> {
    let mut steps = Vec::new();
    for (index, term) in terms.iter().enumerate() {
        let affordable = STEPS.iter().filter(|step| term.cost + step.2 == cost);
        steps
            .extend(affordable.map(|&(operator, number, _)| Recipe::Step(index, operator, number)));
        steps.extend(
            UNARY
                .iter()
                .filter(|it| term.cost + it.cost + 2 == cost)
                .map(|it| Recipe::Function(index, it)),
        );
    }
    steps.truncate(STEPS_OF_A_COST);
    let mut joined = Vec::new();
    for (first, second) in pairs(terms.len(), 2 * PAIRS_OF_A_COST) {
        for &(operator, _) in
            PAIRS.iter().filter(|pair| terms[first].cost + terms[second].cost + pair.1 == cost)
        {
            let rank = (first + 1) * (second + 1);
            joined.push((rank, Recipe::Pair(first, operator, second)));
            if !operator.commutes {
                joined.push((rank, Recipe::Pair(second, operator, first)));
            }
        }
    }
    joined.sort_by_key(|(rank, _)| *rank);
    steps.extend(joined.into_iter().take(PAIRS_OF_A_COST).map(|(_, recipe)| recipe));
    steps
}

impl Recipe {
    /// `None` unless it is defined on every row.
    fn term(self, terms: &[Term], cost: u32) -> Option<Term> {
        let (Recipe::Step(first, ..) | Recipe::Function(first, _) | Recipe::Pair(first, ..)) = self;
        let mut column = terms[first].column.clone();
        for (row, value) in column.iter_mut().enumerate() {
            let x = Int::from(*value);
            *value = narrowed(match self {
                Recipe::Step(_, operator, number) => operator.on(x, number.into())?,
                Recipe::Function(_, operator) => (operator.apply)(x.try_into().ok()?)?.into(),
                Recipe::Pair(_, operator, second) => {
                    operator.on(x, terms[second].column[row].into())?
                }
            })?;
        }
        let operand = terms[first].formula.clone();
        let formula = match self {
            Recipe::Step(_, operator, number) => operand.with_number(operator, number),
            Recipe::Function(_, operator) => Formula::Unary(operator, operand.into()),
            Recipe::Pair(_, operator, second) => {
                operand.with(operator, terms[second].formula.clone())
            }
        };
        Some(Term { formula, cost, column })
    }
}
