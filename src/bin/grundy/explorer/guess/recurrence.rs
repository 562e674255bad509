//! Tables that change at the terms of a linear recurrence, as the lost heaps of Fibonacci Nim do.

use super::formula::{Formula, Guess, Sequence};
use super::operators::MODULO;
use super::sample;
use super::table::Observed;
use std::sync::Arc;

const LONGEST_LAG: usize = 12;
/// How many terms may be given beyond those that the rule needs.
const MOST_IRREGULAR: usize = 4;
const LARGEST_MODULUS: u64 = 4;
const MOST_TERMS: usize = 200;
/// The terms that the rule foretells must hold this many bits.
const LEAST_EVIDENCE: f64 = 17.0;

pub fn find(table: &Observed) -> Option<Guess> {
    if table.columns.is_some() {
        return None;
    }
    let later = || table.points().filter(|&(point, _)| !sample::is_at_start(table, point));
    let mut values: Vec<u64> = later().map(|(_, value)| value).collect();
    values.sort_unstable();
    values.dedup();
    let mut formulas = Vec::new();
    for modulus in 1..=LARGEST_MODULUS {
        formulas.extend(usual_but_at_terms(table, modulus));
    }
    let changes =
        (1..table.cells.len()).filter(|&index| table.cells[index] != table.cells[index - 1]);
    if let Some(sequence) = continued(changes.map(|index| table.point(index)[0]).collect(), table) {
        let (last, value) = table.points().last()?;
        let count = Formula::Terms(sequence, Formula::Heap(0).into());
        let so_far = count.at(last, table)?;
        formulas.push(Formula::linear(
            vec![(1, count.clone())],
            (value as i64).saturating_sub(so_far as i64),
        ));
        if let [low, high] = values[..] {
            let mut list = vec![low + high - value; 2];
            list[so_far as usize % 2] = value;
            formulas.push(Formula::Lookup(list, count.with_number(&MODULO, 2).into()));
        }
    }
    formulas
        .into_iter()
        .filter_map(|formula| Guess::confirmed(formula, table))
        .min_by_key(Guess::cost)
}

/// A usual value for each remainder, and one other value at the terms.
fn usual_but_at_terms(table: &Observed, modulus: u64) -> Option<Formula> {
    let mut usual = Vec::new();
    for remainder in 0..modulus {
        let class: Vec<_> =
            table.points().filter(|(point, _)| point[0] % modulus == remainder).collect();
        usual.push(sample::most_common(&class)?);
    }
    let mut unusual: Vec<_> = table
        .points()
        .filter(|&(point, value)| value != usual[(point[0] % modulus) as usize])
        .collect();
    let &(_, marked) = unusual.last()?;
    unusual.retain(|&(_, value)| value == marked);
    let sequence = continued(unusual.iter().map(|(point, _)| point[0]).collect(), table)?;
    let otherwise = match usual[..] {
        [only] => Formula::Number(only),
        _ => Formula::Lookup(usual, Formula::Heap(0).with_number(&MODULO, modulus).into()),
    };
    Some(Formula::choice(Formula::IsTerm(sequence), Formula::Number(marked), otherwise))
}

/// The simplest recurrence that has these terms, and no other within the table.
fn continued(terms: Vec<u64>, table: &Observed) -> Option<Arc<Sequence>> {
    if !(4..=MOST_TERMS).contains(&terms.len()) {
        return None;
    }
    let mut found = Vec::new();
    for last in 0..=20 {
        found.extend(with_rule(&terms, last, 0, 1));
        for lag in (2..=LONGEST_LAG.min(terms.len() - 1)).filter(|_| last <= 4) {
            found.extend(
                [1, -1, 2, 3, 4]
                    .into_iter()
                    .filter_map(|earlier| with_rule(&terms, last, earlier, lag)),
            );
        }
    }
    let end = table.from[0] + table.cells.len() as u64;
    let sequences = found
        .into_iter()
        .filter(|sequence| sequence.terms.get(terms.len()).is_some_and(|&next| next >= end));
    sequences.map(Arc::new).min_by_key(|sequence| Formula::IsTerm(sequence.clone()).cost())
}

fn with_rule(terms: &[u64], last: i64, earlier: i64, lag: usize) -> Option<Sequence> {
    let weighed = |terms: &[u64]| {
        i128::from(last) * i128::from(terms[terms.len() - 1])
            + i128::from(earlier) * i128::from(terms[terms.len() - lag])
    };
    let excess = |index: usize| i128::from(terms[index]) - weighed(&terms[..index]);
    let constant =
        Some(excess(terms.len() - 1)).filter(|constant| constant.abs() <= 3 + i128::from(last))?;
    let given = (lag..terms.len())
        .rev()
        .find(|&index| excess(index) != constant)
        .map_or(lag, |index| index + 1);
    let evidence: f64 = (given..terms.len())
        .map(|index| ((terms[index] - terms[index - 1]) as f64).log2() + 1.5)
        .sum();
    let needed = LEAST_EVIDENCE + 3.0 * f64::from(u8::from(constant != 0) + u8::from(lag > 2));
    if given > lag + MOST_IRREGULAR + lag / 2 || evidence < needed {
        return None;
    }
    let mut all = terms.to_vec();
    // It must grow, and fast enough to list.
    while all[all.len() - 1] < 1 << 24 {
        let next = u64::try_from(weighed(&all) + constant).ok()?;
        if next <= all[all.len() - 1] || all.len() > 10_000 {
            return None;
        }
        all.push(next);
    }
    Some(Sequence {
        first: terms[..given].to_vec(),
        last,
        earlier,
        lag,
        constant: constant as i64,
        terms: all,
    })
}
