//! Problems that run a solution several times on one case, each time on what the last pass left.

use super::check::CaseFiles;
use super::excerpt::Excerpt;
use super::record::CaseRecord;
use super::scratch::Scratch;
use crate::compile::Program;
use crate::model::{Handover, Verdict};
use crate::platform::Usage;
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;

const NEXT_INPUT: &str = "nextpass.in";
const INPUT_LINES: usize = 6;

pub struct Passes {
    pub most: u8,
    pub handover: Handover,
    pub interactor: Option<Program>,
}

/// One run of the solution.
pub struct Pass<'a> {
    pub files: CaseFiles<'a>,
    pub interactor: Option<&'a Program>,
    /// Where to put what the checker prints.
    pub printed: Option<&'a Path>,
    /// Whether an interactor's log is only the next input, and not for a checker to read.
    pub hands_over_log: bool,
}

impl<'a> Pass<'a> {
    pub fn only(files: CaseFiles<'a>, interactor: Option<&'a Program>) -> Self {
        Pass { files, interactor, printed: None, hands_over_log: false }
    }

    /// Whether the interactor has asked for another.
    pub fn has_successor(&self) -> bool {
        self.hands_over_log || self.files.state.is_some_and(|state| state.join(NEXT_INPUT).exists())
    }
}

impl Passes {
    /// The record of the pass that failed or came last, with the most that any of them used.
    pub(super) fn judge(
        &self,
        files: CaseFiles,
        scratch: &Scratch,
        judge_pass: impl Fn(Pass) -> Result<CaseRecord>,
    ) -> Result<CaseRecord> {
        let state = scratch.folder()?;
        let next = state.path().join(NEXT_INPUT);
        let later_input = scratch.file();
        let mut usage = Usage::default();
        let mut number = 1;
        loop {
            let is_last = number == self.most;
            let input = if number == 1 { files.input } else { &later_input };
            let is_plain = number > 1 && self.handover == Handover::InteractorOnce;
            let uses_log = matches!(self.handover, Handover::Interactor | Handover::InteractorOnce);
            let hands_over_log = uses_log && !is_last;
            let mut record = judge_pass(Pass {
                files: CaseFiles { input, state: Some(state.path()), ..files },
                interactor: self.interactor.as_ref().filter(|_| !is_plain),
                printed: (self.handover == Handover::Checker && !is_last).then_some(&next),
                hands_over_log,
            })?;
            usage.cpu = usage.cpu.max(record.usage.cpu);
            usage.wall = usage.wall.max(record.usage.wall);
            usage.memory = usage.memory.max(record.usage.memory);
            record.usage = usage;

            if record.verdict != Verdict::Accepted {
                let asks_again = self.handover == Handover::Nextpass && next.exists();
                ensure!(
                    !asks_again || record.verdict != Verdict::WrongAnswer,
                    "pass {number} was rejected, and yet {NEXT_INPUT} was written"
                );
                record.notes.push(format!("in pass {number}, whose input follows"));
                record.input = Some(Excerpt::from_line(input, 1, INPUT_LINES)?.into());
                return Ok(record);
            }
            if hands_over_log {
                fs::rename(files.output, &next)?;
            }
            if !next.exists() {
                return Ok(record);
            }
            ensure!(!is_last, "a further pass was asked for, and the most is {}", self.most);
            fs::rename(&next, &*later_input)?;
            number += 1;
        }
    }
}
