//! What a probe found.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::screen::{BOLD, DIM, YELLOW, badge};
use super::{evidence, terminal};
use crate::input::file::Description;
use crate::runner::Record;
use crate::stress::probe::{Build, Findings, Trial};
use crate::util::text;

/// Where a failing input is.
pub struct Kept {
    pub file: PathBuf,
    /// Its name, if it was stored as a case.
    pub case: Option<String>,
    pub replay: String,
}

pub fn document(
    record: &Record,
    findings: &Findings,
    kept: Option<&Kept>,
    description: &Description,
) -> Value {
    let failure = findings.failure().zip(kept).map(|(trial, kept)| {
        json!({
            "verdict": trial.record.verdict,
            "shape": trial.shape.name,
            "message": message(trial),
            "file": kept.file,
            "replay": kept.replay,
            "case": kept.case,
        })
    });
    let usages = || findings.optimised().map(|trial| trial.record.usage);
    json!({
        "runs": findings.trials.len(),
        "failure": failure,
        "solution": record.solution,
        "notes": record.notes,
        "spec": description.without_signature(),
        "unread": description.unread(),
        "cpu_ms": usages().map(|usage| usage.cpu.as_millis() as u64).max(),
        "memory_kib": usages().map(|usage| usage.memory.in_kib()).max(),
        "growth": findings.growth,
    })
}

/// With the user's own line, if the failure lay in the standard library.
fn message(trial: &Trial) -> String {
    let caller = trial.record.notes.iter().find(|note| note.starts_with("called from"));
    let message = evidence::relative(&trial.record.message);
    caller.map_or(message.clone(), |caller| format!("{message}; {caller}"))
}

fn input_of(trial: &Trial) -> String {
    if trial.sizes.is_empty() {
        trial.shape.words.clone()
    } else {
        format!("{} ({})", trial.shape.words, trial.sizes)
    }
}

pub fn page(
    record: &Record,
    findings: &Findings,
    kept: Option<&Kept>,
    description: &Description,
) -> String {
    let mut page =
        format!("{BOLD}{}{BOLD:#}: {}\n{}", record.name, record.solution, terminal::notes(record));
    match findings.failure().zip(kept) {
        Some((trial, kept)) => page += &failure(trial, kept, record),
        None => page += &extremes(findings, record),
    }
    page += &format!(
        "{DIM}The inputs keep to this description; if it is wrong, so may the result be:{DIM:#}\n"
    );
    for line in description.without_signature().trim_end().lines() {
        let style = if line.contains("# ") { YELLOW } else { anstyle::Style::new() };
        page += &format!("  {style}{}{style:#}\n", text::label(line));
    }
    page
}

fn failure(trial: &Trial, kept: &Kept, record: &Record) -> String {
    let mut page = format!("  {} on {}\n", badge(trial.record.verdict), input_of(trial));
    for line in message(trial).lines() {
        page += &format!("      {}\n", text::escaped(line.as_bytes()));
    }
    if trial.build == Build::Checked {
        page += "      a build with checks found this; the judge's would go on, and may answer wrongly\n";
    } else if !trial.record.stderr.trim_ascii().is_empty() {
        page += &evidence::stderr(&trial.record.stderr, 3);
    }
    page += &format!(
        "  {DIM}input:{DIM:#} {}\n  {DIM}replay:{DIM:#} {}\n",
        text::shown(&kept.file),
        kept.replay
    );
    if let Some(case) = &kept.case {
        let flag = if trial.build == Build::Checked { " --debug" } else { "" };
        page += &format!("  {DIM}saved:{DIM:#} grundy test {} --case {case}{flag}\n", record.name);
    }
    page
}

fn extremes(findings: &Findings, record: &Record) -> String {
    let runs = text::count(findings.trials.len(), "run");
    let mut page =
        format!("  no failure in {runs} on extreme inputs; the answers were not checked\n");
    let slowest = findings.optimised().max_by_key(|trial| trial.record.usage.cpu);
    let largest = findings.optimised().max_by_key(|trial| trial.record.usage.memory);
    if let (Some(slowest), Some(largest), Some(limits)) = (slowest, largest, record.limits) {
        let millis = slowest.record.usage.cpu.as_millis();
        page += &format!(
            "  time    {millis} ms of {} ms, on {}\n",
            limits.cpu.as_millis(),
            input_of(slowest)
        );
        let mib = largest.record.usage.memory.in_mib();
        page += &format!("  memory  {mib:.1} MiB of {}, on {}\n", limits.memory, input_of(largest));
    }
    page += &match findings.growth {
        Some(power) => format!("  growth  time grows about as size^{power:.1}\n"),
        None => "  growth  too little time depends on the size to tell how it grows\n".to_owned(),
    };
    if findings.trials.iter().any(|trial| trial.is_cut) {
        page += &format!(
            "  {YELLOW}note:{YELLOW:#} the description allows larger inputs than were made; does it lack a `sum`?\n"
        );
    }
    page
}
