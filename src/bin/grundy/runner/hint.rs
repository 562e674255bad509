//! The cause of a wrong answer or a crash, from a second run with overflow checks or sanitizers.

use super::plan::Request;
use super::record::Record;
use crate::cases::CaseSet;
use crate::judge::CaseRecord;
use crate::model::Verdict;

/// A larger input could keep the user waiting.
const SMALL_BYTES: u64 = 1 << 20;
const CASES_TRIED: usize = 3;

/// Any trouble means only that there is no hint.
pub fn find(request: &Request, set: &CaseSet, record: &Record) -> Option<String> {
    let mut failed = Vec::new();
    for judged in &record.cases {
        if matches!(judged.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            && failed.len() < CASES_TRIED
        {
            let case = set.called(&judged.name);
            if case.input.metadata().ok()?.len() <= SMALL_BYTES {
                failed.push((case, judged));
            }
        }
    }
    let checked = request.with_checks().filter(|_| !failed.is_empty())?;
    let plan = checked.plan().ok()?;
    for (case, before) in failed {
        let after = plan.judge.case(case, &plan.judge.scratch.file()).ok()?;
        if after.verdict == Verdict::RuntimeError
            && after.message != before.message
            && let Some(cause) = cause(&after)
        {
            return Some(format!("on {}, a build with checks stops {cause}", case.name));
        }
    }
    None
}

/// "at a.cpp:7:5: signed integer overflow ...", if the checks have said where.
fn cause(record: &CaseRecord) -> Option<String> {
    let message = record.message.strip_prefix("panicked ").unwrap_or(&record.message);
    let caller = record.notes.iter().find_map(|note| note.strip_prefix("called from "));
    match (caller, message.split_once(": ")) {
        (Some(place), Some((_, what))) => Some(format!("at {place}: {what}")),
        _ if message.starts_with("at ") => Some(message.to_owned()),
        _ if message.contains("overflow") => Some(format!("on an {message}")),
        _ => {
            let stderr = String::from_utf8_lossy(&record.stderr);
            stderr.lines().find(|line| line.contains("Overflow")).map(|line| format!("on {line}"))
        }
    }
}
