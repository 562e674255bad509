//! Runs a program on cases and gives verdicts. It prints nothing.

mod compare;
mod crash;
mod excerpt;
mod explain;
mod rules;
mod scratch;
mod verdict;

pub use excerpt::{Diff, Excerpt};
pub use rules::{Comparison, Mode, Tolerance};
pub use scratch::Scratch;
pub use verdict::{CaseReport, ProblemReport, Verdict};

use crate::build::Program;
use crate::limits::Limits;
use crate::platform::interrupt;
use crate::problem::Case;
use crate::process::Job;
use crate::text::{self, LastLine};
use anyhow::{Context, Result};
use compare::Finding;
use excerpt::Place;
use std::fs::File;
use std::path::Path;

const INPUT_LINES: usize = 6;
const STDOUT_LINES: usize = 200;
/// How much of a failed case's stderr is kept. There may be thousands of them.
const STDERR_BYTES: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// What explains a failure.
    Evidence,
    /// Every case's stdout and stderr too.
    AllOutput,
}

pub struct Judge<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    pub comparison: Comparison,
    pub keep: Keep,
    pub scratch: &'a Scratch,
}

impl Judge<'_> {
    /// Whatever goes wrong on the judge's side is a `JE`; only an interruption is an error.
    pub fn case(&self, case: &Case) -> Result<CaseReport> {
        let report = self.try_case(case);
        interrupt::check()?;
        Ok(report.unwrap_or_else(|error| {
            CaseReport::new(&case.name, Verdict::JudgeError, format!("{error:#}"))
        }))
    }

    fn try_case(&self, case: &Case) -> Result<CaseReport> {
        let answer = case
            .answer
            .as_ref()
            .with_context(|| format!("{} has no answer file", text::shown(&case.input)))?;
        let answer = self.scratch.plain(answer, LastLine::AsSaved)?;
        let input = self.scratch.plain(&case.input, LastLine::Terminated)?;
        let output = self.scratch.file();
        let job = Job::new(self.program.command(self.limits), self.limits);
        let mut run = job.reading(&input).writing(&output).run()?;

        let mut report = match crash::failure(&run, &self.limits) {
            Some((verdict, message)) => CaseReport::new(&case.name, verdict, message),
            None => self.compare(case, &input, &output, &answer)?,
        };
        report.usage = run.usage;
        if report.verdict != Verdict::Accepted {
            self.scratch.require_room()?;
            if report.input.is_none() {
                report.input = Some(Excerpt::from_line(&input, 1, INPUT_LINES)?);
            }
            let stricter = case.stricter_because.iter();
            report.notes.extend(
                stricter.map(|why| format!("this case is stricter than the real judge: {why}")),
            );
            report.stderr = run.stderr[run.stderr.len().saturating_sub(STDERR_BYTES)..].to_vec();
        }
        if self.keep == Keep::AllOutput {
            report.stdout = Some(Excerpt::from_line(&output, 1, STDOUT_LINES)?);
            report.stderr = std::mem::take(&mut run.stderr);
        }
        Ok(report)
    }

    fn compare(
        &self,
        case: &Case,
        input: &Path,
        output: &Path,
        answer: &Path,
    ) -> Result<CaseReport> {
        let accepted =
            |remark: &str| Ok(CaseReport::new(&case.name, Verdict::Accepted, remark.to_owned()));
        let difference =
            match compare::compare(File::open(output)?, File::open(answer)?, &self.comparison)? {
                Finding::Same => return accepted(""),
                Finding::SameTokens => {
                    return accepted(
                        "the tokens match, but the line breaks differ from the answer's",
                    );
                }
                Finding::Different(difference) => difference,
            };
        let explanation = explain::explain(output, answer, &difference, &self.comparison)?;
        Ok(CaseReport {
            notes: explanation.advice.into_iter().collect(),
            input: query_behind(input, answer, explanation.answer_line)?,
            diff: Some(explanation.diff),
            ..CaseReport::new(&case.name, Verdict::WrongAnswer, explanation.message)
        })
    }
}

/// If the input has about one line for each answer, the lines that a late answer belongs to.
fn query_behind(input: &Path, answer: &Path, answer_line: u64) -> Result<Option<Excerpt>> {
    if answer_line < INPUT_LINES as u64 {
        return Ok(None);
    }
    let extra_lines =
        Place::of(input, u64::MAX)?.line.checked_sub(Place::of(answer, u64::MAX)?.line);
    Ok(extra_lines
        .filter(|&extra| extra <= 2)
        .map(|_| Excerpt::around_line(input, answer_line))
        .transpose()?)
}
