//! JSON documents. Fields may be added; none is ever removed or changed.

use super::list::Row;
use super::screen;
use crate::runner::Record;
use crate::sites;
use crate::stress::Counterexample;
use crate::workspace::Progress;
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Write;

pub fn print(document: &impl serde::Serialize) -> Result<()> {
    let mut stdout = std::io::BufWriter::new(std::io::stdout().lock());
    let written = serde_json::to_writer(&mut stdout, document).map_err(Into::into);
    screen::unless_reader_left(
        written.and_then(|()| writeln!(stdout)).and_then(|()| stdout.flush()),
    )
}

pub fn print_records(records: &[Record]) -> Result<()> {
    print(&BTreeMap::from([("problems", records)]))
}

/// `saved` is the name that the failure has as a case.
pub fn failure(found: &Counterexample, saved: Option<&str>, replay: &str) -> Value {
    let failure = &found.smallest;
    json!({
        "seed": failure.seed,
        "verdict": failure.record.verdict,
        "message": failure.record.message,
        "input": String::from_utf8_lossy(&failure.input),
        "original": String::from_utf8_lossy(&found.original.input),
        "valid": found.is_valid,
        "expected": String::from_utf8_lossy(failure.expected.as_deref().unwrap_or_default()),
        "output": String::from_utf8_lossy(&failure.output),
        "case": saved,
        "replay": replay,
    })
}

pub fn stress(record: &Record, runs: u64, failure: Option<Value>) -> Value {
    json!({ "solution": record.solution, "notes": record.notes, "runs": runs, "failure": failure })
}

pub fn list(rows: &[Row]) -> Value {
    json!({ "problems": rows.iter().map(list_row).collect::<Value>() })
}

fn list_row(row: &Row) -> Value {
    let problem = match &row.problem {
        Ok(problem) => problem,
        Err(error) => return json!({ "name": row.name, "error": format!("{error:#}") }),
    };
    let standing = row.standing.as_ref();
    let progress = standing.map(|standing| standing.progress);
    let listing = problem.manifest.judges.first();
    json!({
        "name": row.name,
        "title": problem.title(),
        "topic": problem.manifest.topic,
        "contest": problem.manifest.contest,
        "status": progress,
        "solved": progress == Some(Progress::Solved),
        "passes_samples": row.passes_samples(),
        "coverage": standing.and_then(|standing| standing.coverage),
        "latest": standing.and_then(|standing| standing.latest),
        "best_score": row.best_score().map(|(score, _)| score),
    "judge": listing.map(sites::label),
        "url": listing.map(|listing| &listing.url),
    })
}
