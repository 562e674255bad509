//! What `test` and `submit` do around a run: show its progress, and add it to the history.

use crate::report::screen::{self, YELLOW};
use crate::runner::{Event, Record, Request, StoredCases};
use crate::workspace::{History, ProblemIndex};
use anyhow::Result;

pub fn run(request: &Request, cases: &StoredCases) -> Result<Record> {
    let display = screen::spinner(format!("{}: building", request.name));
    cases.run(request, &|event| match event {
        Event::Planned { cases } => screen::turn_into_bar(&display, request.name.clone(), cases),
        Event::CaseJudged => display.inc(1),
    })
}

/// A history that cannot be written does not spoil the verdict.
pub fn remember(record: &Record, index: &ProblemIndex) {
    if let (Some(workspace), Some(attempt)) = (&index.workspace, &record.attempt)
        && let Err(error) =
            History::of(workspace).add_attempt(&record.name, record.verdict, attempt)
    {
        screen::remark(YELLOW, "note", &format!("{error:#}"));
    }
}
