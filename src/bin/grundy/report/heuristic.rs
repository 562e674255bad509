//! The scores of a heuristic solution.

use serde_json::{Value, json};

use super::screen::{BOLD, DIM, GREEN, RED, badge};
use super::terminal;
use crate::heuristic::runs::{Outcome, StoredRun};
use crate::heuristic::{Difference, Standing};
use crate::model::Score;
use crate::runner::Record;
use crate::util::text;

/// How many failures, gains and losses are named.
const NAMED: usize = 3;
/// A difference that noise gives less often than this is taken to be real.
const SIGNIFICANT: f64 = 0.05;

pub struct Summary<'a> {
    pub number: u32,
    pub record: &'a Record,
    pub outcomes: &'a [Outcome],
    pub standing: &'a Standing,
    /// With the number of the run that it is compared with.
    pub difference: Option<(u32, Difference)>,
}

fn total(outcomes: &[Outcome]) -> Score {
    Score::of(outcomes.iter().map(|outcome| outcome.score.0).sum())
}

impl Summary<'_> {
    pub fn document(&self) -> Value {
        let case = |(outcome, record): (&Outcome, &crate::judge::CaseRecord)| {
            json!({
                "name": outcome.name,
                "verdict": outcome.verdict,
                "score": outcome.score,
                "best": self.standing.best(outcome),
                "cpu_ms": outcome.cpu_ms,
                "message": record.message,
            })
        };
        let compared = self
            .difference
            .as_ref()
            .map(|(run, it)| json!({ "run": run, "change": it.mean(), "chance": it.chance() }));
        json!({
            "run": self.number,
            "total": total(self.outcomes),
            "relative": self.standing.mean_relative(self.outcomes),
            "compared": compared,
            "notes": self.record.notes,
            "cases": self.outcomes.iter().zip(&self.record.cases).map(case).collect::<Value>(),
        })
    }

    pub fn page(&self) -> String {
        let Summary { number, record, outcomes, standing, .. } = *self;
        let mut page = format!(
            "{BOLD}{}{BOLD:#}: {}, run {number}\n{}",
            record.name,
            record.solution,
            terminal::notes(record)
        );
        let failed: Vec<_> = record.cases.iter().filter(|case| case.verdict.is_failure()).collect();
        for case in failed.iter().take(NAMED) {
            page += &format!(
                "  {} {}: {}\n",
                badge(case.verdict),
                text::label(&case.name),
                text::label(&case.message)
            );
        }
        let total = total(outcomes);
        let valid = outcomes.len() - failed.len();
        page += &format!(
            "  {} {valid} of {} valid\n",
            badge(record.verdict),
            text::count(outcomes.len(), "case")
        );
        page += &format!(
            "  total     {BOLD}{total}{BOLD:#}\n  mean      {:.1}\n",
            total.0 / outcomes.len() as f64
        );
        page +=
            &format!("  relative  {:.2}% of the best so far\n", standing.mean_relative(outcomes));
        if let Some(slowest) = outcomes.iter().max_by_key(|outcome| outcome.cpu_ms) {
            let limit = record.limits.map_or(0, |limits| limits.cpu.as_millis());
            page += &format!(
                "  slowest   {}, {} ms of {limit} ms\n",
                text::label(&slowest.name),
                slowest.cpu_ms
            );
        }
        if let Some((run, difference)) = &self.difference {
            page += &comparison(*run, difference);
        }
        page
    }
}

fn comparison(run: u32, difference: &Difference) -> String {
    let Difference { changes, shared } = difference;
    let cases = text::count(*shared, "case");
    if changes.is_empty() {
        return format!("  since run {run}, on {cases}: no change\n");
    }
    let gains = difference.gains();
    let chance = difference.chance();
    let meaning = if chance < SIGNIFICANT { "more than noise" } else { "this may be noise" };
    let mut page = format!(
        "  since run {run}, on {cases}: {:+.2} points; {gains} better, {} worse; {meaning} (p = {chance:.3})\n",
        difference.mean(),
        changes.len() - gains
    );
    let gained: Vec<_> = changes[..gains].iter().take(NAMED).collect();
    let lost: Vec<_> = changes[gains..].iter().rev().take(NAMED).collect();
    for (label, style, named) in [("gained", GREEN, gained), ("lost  ", RED, lost)] {
        let words: Vec<String> = named
            .iter()
            .map(|(name, change)| format!("{} {change:+.1}", text::label(name)))
            .collect();
        if !words.is_empty() {
            page += &format!("  {style}{label}{style:#}    {}\n", words.join(", "));
        }
    }
    page
}

pub fn list(runs: &[StoredRun], standing: &Standing, best: &StoredRun) -> String {
    let mut page = format!("{BOLD} RUN  {:20}  CASES  RELATIVE  TOTAL{BOLD:#}\n", "TIME");
    for run in runs {
        let mark = if run.number == best.number { "  (the best)" } else { "" };
        let relative = standing.mean_relative(&run.outcomes);
        let time = text::label(&run.heading.time);
        page += &format!(
            "{:4}  {time:20}  {:5}  {relative:7.2}%  {}{mark}\n",
            run.number,
            run.outcomes.len(),
            total(&run.outcomes)
        );
    }
    page + &format!(
        "{DIM}The best one's source is {}.{DIM:#}\n",
        text::shown(&best.folder.join(&best.heading.source))
    )
}
