//! Guesses a formula for a table of Grundy values, or of wins and losses.
//!
//! Small expressions are enumerated from the bottom up, one for each distinct table of values. The
//! table is split into cases, and the cheapest expression is sought for each. A guess is fitted to
//! the first part of the table and must hold on the rest, and it must be far shorter than the table.

mod bank;
mod cases;
mod code;
mod fit;
mod formula;
#[path = "../../../../assets/guess/functions.rs"]
#[allow(dead_code, reason = "some are only copied into code")]
#[allow(unknown_lints, clippy::manual_is_multiple_of, reason = "judges have older compilers")]
mod functions;
mod lists;
mod operators;
mod pairs;
mod periods;
pub mod reading;
mod recurrence;
pub mod rows;
mod sample;
mod table;
mod words;

pub use formula::Guess;
pub use table::{Entries, Observed};

use bank::Bank;
use sample::Sample;

/// With fewer values, too many formulas fit.
const FEWEST: usize = 12;

/// With more, a guess is not for a person to read.
const MOST_EXCEPTIONS: usize = 10;

pub fn guess(table: &Observed) -> Option<Guess> {
    if table.cells.len() < FEWEST {
        return None;
    }
    let periodic = periods::find(table);
    let mut candidates = Vec::from_iter(recurrence::find(table));
    let hints = periodic.as_ref().map(|found| found.hints.clone()).unwrap_or_default();
    candidates.extend(periodic.map(|found| found.guess));
    candidates.retain(|guess| {
        guess.continues(table)
            && (guess.summary.is_some() || guess.exceptions.len() <= MOST_EXCEPTIONS)
    });

    // Where a pattern has been found already, only a very short formula would be better.
    let depth = if candidates.is_empty() { bank::DEEP } else { bank::SHALLOW };
    let sample = Sample::of(table);
    candidates.splice(0..0, cases::find(&Bank::new(table, &sample, &hints, depth)));
    candidates.into_iter().min_by_key(Guess::cost)
}
