//! Verdicts as a person reads them.

use super::screen::{BOLD, DIM, YELLOW, badge};
use super::{evidence, scores};
use crate::judge::{CaseRecord, Keep};
use crate::model::Verdict;
use crate::runner::Record;
use crate::stress::Counterexample;
use crate::util::text;
use std::collections::HashSet;
use unicode_width::UnicodeWidthStr;

/// Failures after these many get one line each.
const FAILURES_IN_FULL: usize = 3;
/// With more cases than this, accepted ones are not listed.
const CASES_LISTED: usize = 50;
const COMPILER_LINES: usize = 60;
const INPUT_BYTES: usize = 4000;
const STDERR_LINES: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Only the cases that failed or have something to say.
    Brief,
    Full,
}

pub fn problem(record: &Record, detail: Detail) -> String {
    let mut out = format!("{BOLD}{}{BOLD:#}", record.name);
    if !record.solution.is_empty() {
        out += &format!(": {}", record.solution);
    }
    if let Some(limits) = record.limits {
        out += &format!("{DIM}, {} s, {}{DIM:#}", limits.cpu.as_secs_f64(), limits.memory);
    }
    out += "\n";
    out += &notes(record);
    if record.is_stopped() {
        return out + &stopped(record.verdict, &record.message);
    }

    let name_width = record.cases.iter().map(|case| case.name.width()).max().unwrap_or(0).min(40);
    let is_grouped = record.scores.as_ref().is_some_and(|scores| scores.groups.len() > 1);
    let lists_all = detail == Detail::Full && record.cases.len() <= CASES_LISTED && !is_grouped;
    let mut failures = 0;
    let mut remarks = HashSet::new();
    for case in &record.cases {
        let has_failed = case.verdict.is_failure();
        failures += usize::from(has_failed);
        let is_in_full = record.keep == Keep::AllOutput
            || has_failed && failures <= FAILURES_IN_FULL
            || case.verdict == Verdict::Ran && lists_all;
        // A checker has a word for every case.
        let has_remark = !is_grouped
            && !case.message.is_empty()
            && remarks.insert(case.message.split(' ').next());
        if lists_all || is_in_full || has_failed || has_remark {
            out += &case_line(case, name_width);
            out += &if is_in_full { case_evidence(case, record.keep) } else { case_in_brief(case) };
        }
    }
    out.extend(record.scores.as_ref().filter(|_| is_grouped).map(scores::groups));
    out + &totals(record)
}

pub fn hint(record: &Record) -> String {
    let line = |hint: &String| {
        format!("  {YELLOW}hint:{YELLOW:#} {}\n", text::label(&evidence::relative(hint)))
    };
    record.hint.as_ref().map(line).unwrap_or_default()
}

pub fn notes(record: &Record) -> String {
    record.notes.iter().map(|note| format!("  {YELLOW}note:{YELLOW:#} {note}\n")).collect()
}

/// The last line of a run over several problems.
pub fn summary(records: &[Record]) -> String {
    let failed: Vec<String> = (records.iter().filter(|record| record.verdict != Verdict::Accepted))
        .map(|record| format!("{} ({})", record.name, record.verdict))
        .collect();
    let overall = badge(Verdict::overall(records.iter().map(|record| record.verdict)));
    let accepted = format!(
        "{} of {} accepted",
        records.len() - failed.len(),
        text::count(records.len(), "problem")
    );
    if failed.is_empty() {
        format!("\n{overall} {accepted}\n")
    } else {
        format!("\n{overall} {accepted}; not accepted: {}\n", failed.join(", "))
    }
}

/// What a stress test found. A small input is printed whole, ready to be copied.
pub fn counterexample(found: &Counterexample) -> String {
    let record = &found.smallest.record;
    let input = &found.smallest.input;
    let mut out = case_line(record, 0) + &case_evidence(record, Keep::Evidence);
    let is_shown =
        record.input.as_ref().is_some_and(|shown| shown.first_line == 1 && !shown.continues)
            && input.len() < 80;
    if !is_shown && input.len() <= INPUT_BYTES {
        out += &format!("{DIM}the whole input:{DIM:#}\n{}", String::from_utf8_lossy(input));
    }
    if !found.is_valid {
        out += &format!(
            "{YELLOW}note:{YELLOW:#} this input may not be valid: that is a guess, since no validator checked it\n"
        );
    }
    out
}

fn stopped(verdict: Verdict, reason: &str) -> String {
    let reason = evidence::relative(reason);
    let mut lines: Vec<&str> = reason.lines().take(COMPILER_LINES + 1).collect();
    if lines.len() > COMPILER_LINES {
        lines[COMPILER_LINES] = "...";
    }
    format!("  {} {}\n", badge(verdict), lines.join("\n      "))
}

fn case_line(case: &CaseRecord, name_width: usize) -> String {
    let name = text::escaped(case.name.as_bytes());
    let padding = " ".repeat(name_width.saturating_sub(name.width()));
    let millis = case.usage.cpu.as_secs_f64() * 1e3;
    let mib = case.usage.memory.in_mib();
    match case.verdict {
        Verdict::JudgeError => format!("  {} {name}\n", badge(case.verdict)),
        _ => format!(
            "  {} {name}{padding} {DIM}{millis:>6.0} ms {mib:>6.1} MiB{DIM:#}\n",
            badge(case.verdict)
        ),
    }
}

fn words(case: &CaseRecord) -> String {
    let mut out = String::new();
    for line in evidence::relative(&case.message).lines() {
        out += &format!("      {}\n", text::escaped(line.as_bytes()));
    }
    for note in &case.notes {
        out += &format!("      {YELLOW}note:{YELLOW:#} {note}\n");
    }
    out
}

fn case_in_brief(case: &CaseRecord) -> String {
    let mut out = words(case);
    if !case.stderr.trim_ascii().is_empty() {
        out += &evidence::stderr(&case.stderr, 1);
    }
    out
}

fn case_evidence(case: &CaseRecord, keep: Keep) -> String {
    let mut out = words(case);
    out.extend(case.input.iter().map(|input| evidence::excerpt("input", input)));
    let layout = if case.verdict == Verdict::Ran { evidence::side_by_side } else { evidence::diff };
    out.extend(case.diff.as_deref().map(layout));
    out.extend(case.transcript.as_deref().map(evidence::transcript));
    out.extend(case.stdout.iter().map(|stdout| evidence::excerpt("stdout", stdout)));
    if !case.stderr.trim_ascii().is_empty() {
        out += &evidence::stderr(
            &case.stderr,
            if keep == Keep::AllOutput { usize::MAX } else { STDERR_LINES },
        );
    }
    out
}

fn totals(record: &Record) -> String {
    let usages = || record.cases.iter().map(|case| case.usage);
    let slowest = usages().map(|usage| usage.cpu).max().unwrap_or_default().as_secs_f64() * 1e3;
    let largest = usages().map(|usage| usage.memory).max().unwrap_or_default().in_mib();
    let count = |verdict| record.cases.iter().filter(|case| case.verdict == verdict).count();
    let cases = text::count(record.cases.len() + record.skipped, "case");
    let mut total = format!("{} of {cases} accepted", count(Verdict::Accepted));
    if let Some(scores) = &record.scores {
        total = format!("score {}; {total}", scores::out_of(scores.score, scores.max_score));
    }
    if count(Verdict::Ran) > 0 {
        total += &format!(", {} not judged", count(Verdict::Ran));
    }
    if record.skipped > 0 {
        total += &format!(", {} not run", record.skipped);
    }
    format!(
        "  {} {BOLD}{total}{BOLD:#}{DIM}; at most {slowest:.0} ms and {largest:.1} MiB{DIM:#}\n",
        badge(record.verdict)
    )
}
