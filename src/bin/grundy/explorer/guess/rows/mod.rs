//! Guesses a rule for positions that are lists, words, trees, or a heap with parameters.
//!
//! Terms are enumerated on a small sample of the rows, and a short list of cases is fitted to it.
//! Rows that refute the rule join the sample, and the search runs again.

mod branches;
mod conditions;
mod data;
mod decisions;
mod features;
mod tables;
mod terms;
pub mod text;

use std::collections::BTreeMap;
use std::time::Instant;

use branches::Branches;
use conditions::{MOST_ROWS, Rows};
pub use data::{Layout, ListKind, Position, Row, Rule};
use decisions::{DEAREST_RULE, Search};
use grundy::kit::Rng;

pub use super::code::FUNCTION;
use super::formula::Formula;
use crate::util::parallel;

const FIRST_SAMPLE: usize = 280;
const SIMPLEST: usize = 30;
/// Longer positions are only checked, unless there are few others.
const LONGEST_SAMPLED: usize = 40;
const MOST_ROUNDS: usize = 8;
/// The rows must hold this many bits for each unit of a rule's cost.
const EVIDENCE: f64 = 7.0;
const RUNNERS_UP: usize = 12;

/// What a table lacks, if it is too small to tell true rules from false ones.
pub fn lack(layout: &Layout, rows: &[Row]) -> Option<&'static str> {
    if layout.lists.is_empty() {
        return (rows.len() < 30).then_some("at least 30 rows are wanted");
    }
    let longest = rows.iter().map(|row| row.position.length()).max().unwrap_or(0);
    let values = std::collections::HashSet::<_>::from_iter(
        rows.iter().flat_map(|row| row.position.lists.iter().flatten()),
    );
    let is_narrow = layout.kinds == [ListKind::Numbers] && values.len() <= 4 && longest <= 5;
    (rows.len() < 100 || longest <= 3 && values.len() < 8 || is_narrow).then_some("at least 100 rows are wanted, with lists of up to 6 numbers or more, and values up to 6 or more")
}

/// Rules that hold on every row: the cheapest, and then its runners-up. No round starts after the
/// deadline.
pub fn find(layout: &Layout, rows: &[Row], deadline: Instant) -> Vec<Rule> {
    if lack(layout, rows).is_some()
        || rows.iter().any(|row| features::narrowed(row.answer.into()).is_none())
    {
        return Vec::new();
    }
    let rule = |(cost, formula): (u32, Formula)| Rule { formula, cost, layout: layout.clone() };
    let refuting = |rule: &Rule| {
        Vec::from_iter((0..rows.len()).filter(|&row| !rule.holds(&rows[row])).take(MOST_ROWS))
    };
    let most = DEAREST_RULE.min((information(rows) / EVIDENCE) as u32);
    let mut sample = first_sample(rows);
    let mut found = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let mut rules: Vec<Rule> =
            fitted(layout, &sample.iter().map(|&row| &rows[row]).collect::<Vec<_>>(), most)
                .into_iter()
                .map(rule)
                .collect();
        rules.truncate(RUNNERS_UP);
        let refutations = parallel::map(&rules, refuting);
        found.extend(
            rules
                .into_iter()
                .zip(&refutations)
                .filter(|(_, rows)| rows.is_empty())
                .map(|(rule, _)| rule),
        );
        if !found.is_empty() || refutations.is_empty() || Instant::now() > deadline {
            break;
        }
        // They go first, so that the rows which drop out are old ones.
        let mut fresh: Vec<usize> = refutations
            .iter()
            .flat_map(|rows| rows.iter().step_by(rows.len() / 3 + 1))
            .copied()
            .collect();
        fresh.sort_unstable();
        fresh.dedup();
        sample.splice(0..0, fresh);
        sample.truncate(MOST_ROWS);
    }
    if found.first().is_none_or(|rule| rule.cost > 8) {
        found.extend(
            tables::candidates(layout, rows)
                .into_iter()
                .map(rule)
                .filter(|rule| refuting(rule).is_empty()),
        );
    }
    found.sort_by_key(|rule| rule.cost);
    found
}

fn classes(rows: &[Row]) -> BTreeMap<i64, Vec<usize>> {
    let mut classes = BTreeMap::<i64, Vec<usize>>::new();
    for (index, row) in rows.iter().enumerate() {
        classes.entry(row.answer).or_default().push(index);
    }
    classes
}

/// The bits that the answers take with no rule. Even one answer throughout is worth some.
fn information(rows: &[Row]) -> f64 {
    let total = rows.len() as f64;
    let counts = classes(rows).into_values().map(|class| class.len() as f64);
    EVIDENCE + counts.map(|count| count * (total / count).log2()).sum::<f64>()
}

/// The simplest rows, and then some with each answer in turn, since losses are often rare.
fn first_sample(rows: &[Row]) -> Vec<usize> {
    let mut rng = Rng::new(0);
    let mut sample: Vec<usize> = (0..rows.len()).collect();
    sample.sort_by_cached_key(|&row| rows[row].position.size());
    let longest =
        rows[sample[rows.len().min(FIRST_SAMPLE) - 1]].position.length().max(LONGEST_SAMPLED);
    sample.truncate(SIMPLEST);
    let classes = classes(rows);
    let is_few = classes.len() <= 8;
    let mut ranked = Vec::new();
    for mut class in classes.into_values() {
        class.retain(|row| rows[*row].position.length() <= longest && !sample.contains(row));
        rng.shuffle(&mut class);
        ranked.extend(
            class
                .into_iter()
                .zip(0..)
                .map(|(row, turn)| (if is_few { turn } else { rng.within(0..=u64::MAX) }, row)),
        );
    }
    ranked.sort_unstable();
    sample.extend(ranked.into_iter().take(FIRST_SAMPLE - SIMPLEST).map(|(_, row)| row));
    rng.shuffle(&mut sample);
    sample
}

/// The cheapest first.
fn fitted(layout: &Layout, rows: &[&Row], most: u32) -> Vec<(u32, Formula)> {
    let answers: Vec<i64> = rows.iter().map(|row| row.answer).collect();
    let whole = Rows::of(rows.iter().map(|_| true));
    let terms = terms::all(features::all(layout, rows));
    let conditions = conditions::all(&terms, whole);
    let branches = Branches::new(&terms, &conditions, &answers, layout.labels.is_empty());
    let mut found = Vec::new();
    if layout.labels.is_empty() {
        found.extend(branches.extreme(whole).into_iter().chain(branches.sum_of_two()));
    }
    let most = found.iter().map(|(cost, _)| cost + 2).fold(most, u32::min);
    found.extend(
        Search { terms: &terms, conditions: &conditions, branches: &branches }.lists(whole, most),
    );
    found.retain(|(cost, _)| *cost <= most);
    found.sort_by_key(|(cost, _)| *cost);
    found
}

/// What helps a person to see the pattern: the simplest positions that have the rarest answer, or
/// the simplest of all.
pub fn clues(layout: &Layout, rows: &[Row]) -> String {
    const SHOWN: usize = 40;
    let classes = classes(rows);
    let mut chosen: Vec<&Row> = rows.iter().collect();
    let rarest = classes
        .iter()
        .min_by_key(|(_, class)| class.len())
        .filter(|_| classes.len() <= 3)
        .map(|(answer, _)| *answer);
    chosen.retain(|row| rarest.is_none_or(|answer| row.answer == answer));
    chosen.sort_by_cached_key(|row| (row.position.size(), row.position.clone()));
    let heading = rarest.map_or("the simplest positions".to_owned(), |it| {
        format!("the simplest positions whose answer is {}", layout.word(it.into()))
    });
    let line = |row: &&Row| {
        format!("  {} -> {}\n", layout.shown(&row.position), layout.word(row.answer.into()))
    };
    format!("{heading}:\n{}", chosen.iter().take(SHOWN).map(line).collect::<String>())
}
