//! What `test` and `submit` do around a run: show its progress, and add it to the history.

use crate::report::screen::{self, YELLOW};
use crate::report::terminal;
use crate::runner::{Event, Record, Request, StoredCases};
use crate::workspace::{History, ProblemIndex};
use anyhow::Result;
use std::sync::OnceLock;

/// `show` gets the record as soon as the verdict is in.
pub fn run(
    request: &Request,
    cases: &StoredCases,
    show: impl Fn(&Record) -> Result<()> + Sync,
) -> Result<Record> {
    let display = screen::spinner(format!("{}: building", request.name));
    let shown = OnceLock::new();
    let record = cases.run(request, &|event| match event {
        Event::Planned { cases } => screen::turn_into_bar(&display, request.name.clone(), cases),
        Event::CaseJudged => display.inc(1),
        Event::Judged(record) => {
            display.finish_and_clear();
            shown.get_or_init(|| show(record));
        }
    })?;
    shown.into_inner().transpose()?;
    screen::print(&terminal::hint(&record))?;
    Ok(record)
}

/// A history that cannot be written does not spoil the verdict.
pub fn remember(record: &Record, index: &ProblemIndex) {
    if let (Some(workspace), Some(attempt)) = (&index.workspace, &record.attempt)
        && let Err(error) = History::of(workspace).add_attempt(attempt)
    {
        screen::remark(YELLOW, "note", &format!("{error:#}"));
    }
}
