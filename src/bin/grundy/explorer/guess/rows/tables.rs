//! Rows that hold a table of one heap or two, for which the search of tables knows more patterns.

use std::collections::HashMap;

use super::data::{Layout, ListKind, Row};
use crate::explorer::guess::formula::{Formula, List, Step};
use crate::explorer::guess::functions::Int;
use crate::explorer::guess::lists::REDUCERS;
use crate::explorer::guess::operators::EQUALS;
use crate::explorer::guess::table::{Entries, Observed};

const LONGEST_LINE: Int = 3000;
const WIDEST_GRID: Int = 48;

/// Formulas that may hold, with their costs. They are still to be checked on the rows.
pub fn candidates(layout: &Layout, rows: &[Row]) -> Vec<(u32, Formula)> {
    let found = match (layout.numbers.len(), &layout.kinds[..]) {
        (1 | 2, []) if layout.labels.len() <= 2 => Vec::from_iter(dense(layout, rows)),
        (_, [ListKind::Numbers]) => return sums(layout, rows),
        _ => Vec::new(),
    };
    found
        .iter()
        .filter_map(crate::explorer::guess::guess)
        .map(|guess| (guess.cost(), guess.whole()))
        .collect()
}

/// The largest table, from the least position on, that the rows fill.
fn dense(layout: &Layout, rows: &[Row]) -> Option<Observed> {
    let answers: HashMap<&[Int], i64> =
        rows.iter().map(|row| (&row.position.numbers[..], row.answer)).collect();
    let value = |heaps: &[Int]| u64::try_from(*answers.get(heaps)?).ok();
    let least = |heap: usize| {
        rows.iter().filter_map(|row| row.position.numbers.get(heap).copied()).min().unwrap_or(0)
    };
    let [a, b] = [least(0), least(1)];
    let from = [a.try_into().ok()?, b.try_into().ok()?];
    let entries = if layout.labels.is_empty() { Entries::Numbers } else { Entries::Outcomes };
    if layout.numbers.len() == 1 {
        return Some(Observed {
            from,
            entries,
            columns: None,
            cells: (a..a + LONGEST_LINE).map_while(|n| value(&[n])).collect(),
        });
    }
    (8..=WIDEST_GRID).rev().find_map(|side| {
        let cells = (0..side * side)
            .map(|index| value(&[a + index / side, b + index % side]))
            .collect::<Option<_>>()?;
        Some(Observed { from, entries, columns: Some(side as usize), cells })
    })
}

/// The xor of a formula for each heap.
fn sums(layout: &Layout, rows: &[Row]) -> Vec<(u32, Formula)> {
    let heaps = || rows.iter().flat_map(|row| &row.position.lists[0]);
    let Some(&first) = heaps().min().filter(|&&first| first >= 0) else { return Vec::new() };
    let xor_of = |values: Vec<u64>| {
        let guess = crate::explorer::guess::guess(&Observed::line(first as u64, values))?;
        let list = List { given: 0, joined: None, steps: vec![Step::Map(guess.whole())] };
        Some((
            guess.cost() + 2,
            Formula::Reduced(REDUCERS.iter().find(|it| it.name == "xor_of")?, list.into()),
        ))
    };
    let mut found = Vec::new();
    let mut answers: Vec<i64> = rows.iter().map(|row| row.answer).collect();
    answers.sort_unstable();
    answers.dedup();
    if let [a, b] = answers[..] {
        for (lost, won) in [(a, b), (b, a)] {
            let Some((cost, sum)) = heap_values(rows, lost, first).and_then(xor_of) else {
                continue;
            };
            found.push((
                cost,
                Formula::choice(
                    sum.with_number(&EQUALS, 0),
                    Formula::constant(lost),
                    Formula::constant(won),
                ),
            ));
        }
    } else if layout.labels.is_empty() {
        let singles: HashMap<Int, i64> = rows
            .iter()
            .filter(|row| row.position.length() == 1)
            .map(|row| (row.position.lists[0][0], row.answer))
            .collect();
        found.extend(xor_of(
            (first..).map_while(|heap| u64::try_from(*singles.get(&heap)?).ok()).collect(),
        ));
    }
    found
}

/// Each lost row says that its heaps' values xor to 0. A heap that those equations leave free gets
/// the next power of two, as it would by the mex rule. `None` if a won row then comes to 0.
fn heap_values(rows: &[Row], lost: i64, first: Int) -> Option<Vec<u64>> {
    const MOST_FREE: u32 = 7;
    let odd_heaps = |row: &Row| {
        row.position.lists[0].iter().try_fold(0_u128, |set, heap| {
            Some(set ^ 1_u128.checked_shl((heap - first).try_into().ok()?)?)
        })
    };
    // By the largest heap in it.
    let mut equations = [0_u128; 128];
    for mut set in rows.iter().filter(|row| row.answer == lost).filter_map(odd_heaps) {
        while set != 0 && equations[set.ilog2() as usize] != 0 {
            set ^= equations[set.ilog2() as usize];
        }
        if set != 0 {
            equations[set.ilog2() as usize] = set;
        }
    }
    let xor = |set: u128, values: &[u64]| {
        values
            .iter()
            .enumerate()
            .filter(|(heap, _)| set >> heap & 1 == 1)
            .fold(0, |all, it| all ^ it.1)
    };
    let mut values = Vec::new();
    let mut known = 0;
    let mut free = 0;
    for equation in equations {
        if equation == 0 && (free == MOST_FREE || values.len() > 8 << free) {
            break;
        }
        values.push(if equation == 0 { 1 << free } else { xor(equation, &values) });
        free += u32::from(equation == 0);
        known = if equation == 0 { known } else { values.len() };
    }
    values.truncate(known);
    let mut won = rows
        .iter()
        .filter(|row| row.answer != lost)
        .filter_map(odd_heaps)
        .filter(|set| set.checked_shr(known as u32).unwrap_or(0) == 0);
    won.all(|set| xor(set, &values) != 0).then_some(values)
}
