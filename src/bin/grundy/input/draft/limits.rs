//! The limits that a page states above its problem.

use super::plain::pattern;
use crate::model::RuleFlags;

pub fn of(statement: &str) -> RuleFlags {
    let time = pattern!(r"(?i)time limit(?: per test)?[\s:*]*(\d+(?:\.\d+)?) ?s(?:ec|\b)");
    let memory = pattern!(r"(?i)memory limit(?: per test)?[\s:*]*(\d+) ?(?:megabytes|mi?b)");
    RuleFlags {
        time_limit: time.captures(statement).and_then(|found| found[1].parse().ok()),
        memory_limit: memory.captures(statement).and_then(|found| found[1].parse().ok()),
        ..RuleFlags::default()
    }
}
