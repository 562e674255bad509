//! JSON documents. Fields may be added; none is ever removed or changed.

use super::list::Entry;
use super::screen;
use crate::judge::{CaseReport, ProblemReport, Side, Transcript};
use crate::sites;
use crate::stress::Counterexample;
use crate::workspace::Progress;
use anyhow::Result;
use serde_json::{Value, json};
use std::io::Write;
use std::time::Duration;

pub fn print(document: &impl serde::Serialize) -> Result<()> {
    let mut stdout = std::io::BufWriter::new(std::io::stdout().lock());
    let written = serde_json::to_writer(&mut stdout, document).map_err(Into::into);
    screen::unless_reader_left(
        written.and_then(|()| writeln!(stdout)).and_then(|()| stdout.flush()),
    )
}

pub fn verdicts(reports: &[ProblemReport]) -> Value {
    let problem = |report: &ProblemReport| {
        json!({
            "name": report.name,
            "verdict": report.verdict().to_string(),
            "solution": report.solution,
            "message": report.stopped.as_ref().map_or("", |(_, reason)| reason),
            "notes": report.notes,
            "cases": report.cases.iter().map(case).collect::<Value>(),
        })
    };
    json!({ "problems": reports.iter().map(problem).collect::<Value>() })
}

fn case(case: &CaseReport) -> Value {
    let millis = |time: Duration| time.as_micros() as f64 / 1e3;
    json!({
        "name": case.name,
        "verdict": case.verdict.to_string(),
        "cpu_ms": millis(case.usage.cpu),
        "wall_ms": millis(case.usage.wall),
        "memory_kib": case.usage.memory.in_kib(),
        "message": case.message,
        "notes": case.notes,
        "stderr": String::from_utf8_lossy(&case.stderr),
        "transcript": case.transcript.as_deref().map(transcript),
    })
}

fn transcript(transcript: &Transcript) -> Vec<String> {
    let line = |(side, text): &(Side, Vec<u8>)| {
        format!("{side} {}", String::from_utf8_lossy(text.trim_ascii_end()))
    };
    transcript.lines.iter().map(line).collect()
}

pub fn stress(runs: u64, found: &Counterexample, saved: Option<&str>, replay: &str) -> Value {
    let failure = &found.smallest;
    let failure = json!({
        "seed": failure.seed,
        "verdict": failure.report.verdict.to_string(),
        "message": failure.report.message,
        "input": String::from_utf8_lossy(&failure.input),
        "original": String::from_utf8_lossy(&found.original.input),
    "valid": found.is_valid,
    "expected": String::from_utf8_lossy(&failure.expected),
        "output": String::from_utf8_lossy(&failure.output),
        "case": saved,
        "replay": replay,
    });
    json!({ "runs": runs, "failure": failure })
}

pub fn list(entries: &[Entry]) -> Value {
    json!({ "problems": entries.iter().map(list_entry).collect::<Value>() })
}

fn list_entry(entry: &Entry) -> Value {
    let problem = match &entry.problem {
        Ok(problem) => problem,
        Err(error) => return json!({ "name": entry.name, "error": format!("{error:#}") }),
    };
    let standing = entry.standing.as_ref();
    let progress = standing.map(|standing| standing.progress);
    let listing = problem.manifest.judges.first();
    json!({
        "name": entry.name,
        "title": problem.title(),
        "topic": problem.manifest.topic,
        "contest": problem.manifest.contest,
        "status": progress,
        "solved": progress == Some(Progress::Solved),
        "passes_samples": entry.passes_samples(),
        "coverage": standing.and_then(|standing| standing.coverage),
        "latest": standing.and_then(|standing| standing.latest),
        "judge": listing.map(sites::label),
        "url": listing.map(|listing| &listing.url),
    })
}
