//! Splits a table into cases, and finds a formula for each.

use super::bank::Bank;
use super::fit::Fit;
use super::formula::{Formula, Guess};
use super::operators::{ADD, AT_MOST, BOTH, EQUALS, MIN, MODULO};
use super::sample;
use super::table::Point;
use std::collections::HashMap;

const LARGEST_MODULUS: u64 = 10;

/// Conditions that are tried in order. What meets none of them is the last case.
struct Split {
    conditions: Vec<Formula>,
    modulus: u64,
}

/// Many splits have a case in common.
type Fitted = HashMap<(Vec<(Point, u64)>, u64), Option<Formula>>;

pub fn find(bank: &Bank) -> Option<Guess> {
    let splits = if bank.table.columns.is_some() {
        splits_of_grid(bank.table.from[0].min(bank.table.from[1]))
    } else {
        splits_of_line()
    };
    let mut fitted = Fitted::new();
    let confirm = |formula: Option<Formula>| Guess::confirmed(formula?, bank.table);
    let by_split = splits.iter().find_map(|split| confirm(fit_split(bank, split, &mut fitted)));
    by_split.or_else(|| confirm(fit_common_value_apart(bank)))
}

fn splits_of_line() -> Vec<Split> {
    let has_remainder = |modulus, remainder| {
        Formula::Heap(0).with_number(&MODULO, modulus).with_number(&EQUALS, remainder)
    };
    let mut splits = vec![Split { conditions: Vec::new(), modulus: 1 }];
    for modulus in 2..=LARGEST_MODULUS {
        splits.push(Split { conditions: vec![has_remainder(modulus, 0)], modulus });
        if (3..=4).contains(&modulus) || modulus == 6 {
            let conditions =
                (0..modulus - 1).map(|remainder| has_remainder(modulus, remainder)).collect();
            splits.push(Split { conditions, modulus });
        }
    }
    splits
}

fn splits_of_grid(from: u64) -> Vec<Split> {
    let join = |operator| Formula::Heap(0).with(operator, Formula::Heap(1));
    let has_parity =
        |formula: Formula, parity| formula.with_number(&MODULO, 2).with_number(&EQUALS, parity);
    let parities =
        |a, b| has_parity(Formula::Heap(0), a).with(&BOTH, has_parity(Formula::Heap(1), b));
    let border = join(&MIN).with_number(&EQUALS, from);
    let apart = [vec![], vec![border.clone()], vec![join(&EQUALS)], vec![border, join(&EQUALS)]];
    let inside = [
        vec![],
        vec![join(&AT_MOST)],
        vec![has_parity(join(&ADD), 0)],
        vec![has_parity(join(&MIN), 0)],
        vec![has_parity(Formula::Heap(0), 0)],
        vec![has_parity(Formula::Heap(1), 0)],
        vec![parities(0, 0), parities(1, 1), parities(0, 1)],
    ];
    let mut splits = Vec::new();
    for later in &inside {
        for first in &apart {
            splits.push(Split { conditions: [&first[..], later].concat(), modulus: 1 });
        }
    }
    splits
}

fn fit_split(bank: &Bank, split: &Split, fitted: &mut Fitted) -> Option<Formula> {
    let mut rest = bank.sample.points.clone();
    let mut cases = Vec::new();
    for condition in &split.conditions {
        cases.push(
            rest.extract_if(.., |(point, _)| condition.at(*point, bank.table) == Some(1)).collect(),
        );
    }
    cases.push(rest);
    // The small cases first: if one has no formula, the others need none.
    let mut order: Vec<usize> = (0..cases.len()).collect();
    order.sort_by_key(|&case| {
        (!fitted.contains_key(&(cases[case].clone(), split.modulus)), cases[case].len())
    });
    let mut formulas = vec![Formula::Number(0); cases.len()];
    for case in order {
        let known = fitted.entry((cases[case].clone(), split.modulus));
        formulas[case] =
            known.or_insert_with(|| fit_case(bank, &cases[case], split.modulus)).clone()?;
    }
    let mut whole = formulas.pop()?;
    for (condition, formula) in split.conditions.iter().zip(formulas).rev() {
        whole = Formula::choice(condition.clone(), formula, whole);
    }
    Some(whole)
}

/// A condition for the most common value, and a formula for the others.
fn fit_common_value_apart(bank: &Bank) -> Option<Formula> {
    let points = &bank.sample.points;
    let common = sample::most_common(points)?;
    let others: Vec<(Point, u64)> =
        points.iter().copied().filter(|&(_, value)| value != common).collect();
    let formula =
        fit_case(bank, &others, 1).filter(|formula| !matches!(formula, Formula::Number(_)))?;
    let is_common: Vec<(Point, u64)> =
        points.iter().map(|&(point, value)| (point, u64::from(value == common))).collect();
    let (test, holds) = match fit_case(bank, &is_common, 1)? {
        Formula::If(parts) => (parts[0].clone(), matches!(parts[1], Formula::Number(1))),
        indicator => (indicator.with_number(&EQUALS, 1), true),
    };
    let common = Formula::Number(common);
    Some(if holds {
        Formula::choice(test, common, formula)
    } else {
        Formula::choice(test, formula, common)
    })
}

fn fit_case(bank: &Bank, points: &[(Point, u64)], modulus: u64) -> Option<Formula> {
    let mut fit = Fit::new(bank, points)?;
    if fit.best.is_none() {
        fit.try_single_expressions();
        fit.try_recurrences(modulus);
        fit.try_pairs();
        fit.try_comparisons();
        fit.try_last_steps();
        if bank.table.columns.is_some() {
            fit.try_quotients();
        }
    }
    fit.best
}
