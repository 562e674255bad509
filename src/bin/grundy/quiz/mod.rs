//! Finds a problem's rule by asking its brute force: gather answers, guess, try to refute, again.

mod oracle;
mod positions;
mod solution;

use std::time::{Duration, Instant};

use anyhow::Result;
pub use oracle::Oracle;
pub use solution::program;

use crate::explorer::guess::rows::{self, Layout, Row, Rule};

pub struct Outcome {
    pub rule: Option<Rule>,
    pub layout: Layout,
    pub rows: Vec<Row>,
    /// How many of the rows came after the rule was found.
    pub fresh: usize,
}

/// `tell` hears what is being done.
pub fn run(oracle: &mut Oracle, time: Duration, tell: &dyn Fn(String)) -> Result<Outcome> {
    const FIRST_ROWS: usize = 2500;
    const FRESH_ROWS: usize = 2500;
    let started = Instant::now();
    let deadline = started + time;
    oracle.gather(FIRST_ROWS, started + time / 4, &[], tell)?;
    let mut has_failed = false;
    loop {
        let (layout, rows) = oracle.rows();
        tell(format!("guessing from {} answers", rows.len()));
        let before = Instant::now();
        let rules =
            rows::find(&layout, &rows, before + deadline.saturating_duration_since(before) / 4);
        let searching = before.elapsed();
        let left = deadline.saturating_duration_since(Instant::now());
        if rules.is_empty() && (has_failed || left < 3 * searching) {
            return Ok(Outcome { rule: None, layout, rows, fresh: 0 });
        }
        has_failed = rules.is_empty();

        oracle.gather(FRESH_ROWS, Instant::now() + (time / 5).min(left / 2), &rules, tell)?;
        let known = rows.len();
        let (layout, rows) = oracle.rows();
        // A new word among the answers may have renumbered them.
        let rule = rules.into_iter().find(|rule| {
            rule.layout.labels == layout.labels && rows.iter().all(|row| rule.holds(row))
        });
        if rule.is_some() || rows.len() == known || Instant::now() + 2 * searching > deadline {
            return Ok(Outcome { rule, layout, fresh: rows.len() - known, rows });
        }
    }
}
