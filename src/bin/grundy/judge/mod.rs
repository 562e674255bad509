//! Runs a program on cases and gives verdicts. It prints nothing.

mod arbiter;
mod compare;
mod crash;
mod dialogue;
mod excerpt;
mod explain;
mod rules;
mod scratch;
mod verdict;

pub use arbiter::{Arbiter, Protocol};
pub use dialogue::{Side, Transcript};
pub use excerpt::{Diff, Excerpt};
pub use rules::{Comparison, Mode, Tolerance};
pub use scratch::Scratch;
pub use verdict::{CaseReport, ProblemReport, Verdict};

use crate::build::Program;
use crate::limits::Limits;
use crate::platform::interrupt;
use crate::problem::Case;
use crate::process::{Ending, Job, Resource, Run};
use crate::text::{self, LastLine};
use anyhow::{Result, bail};
use arbiter::{Files, Role};
use compare::Finding;
use excerpt::Place;
use std::fs::File;
use std::path::Path;

const INPUT_LINES: usize = 6;
const STDOUT_LINES: usize = 200;
/// How much of a failed case's stderr is kept. There may be thousands of them.
const STDERR_BYTES: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// What explains a failure.
    Evidence,
    /// Every case's stdout and stderr too.
    AllOutput,
}

pub struct Judge<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    pub arbiter: &'a Arbiter,
    pub keep: Keep,
    pub scratch: &'a Scratch,
}

impl Judge<'_> {
    /// Whatever goes wrong on the judge's side is a `JE`; only an interruption is an error.
    pub fn case(&self, case: &Case) -> Result<CaseReport> {
        self.case_into(case, &self.scratch.file())
    }

    /// Also leaves the solution's output in a file.
    pub fn case_into(&self, case: &Case, output: &Path) -> Result<CaseReport> {
        let report = self.try_case(case, output);
        interrupt::check()?;
        Ok(report.unwrap_or_else(|error| {
            CaseReport::new(&case.name, Verdict::JudgeError, format!("{error:#}"))
        }))
    }

    fn try_case(&self, case: &Case, output: &Path) -> Result<CaseReport> {
        let answer = match &case.answer {
            Some(answer) => self.scratch.plain(answer, LastLine::AsSaved)?,
            None if self.arbiter.interactor.is_some() => self.scratch.holding(b"")?,
            None => bail!("{} has no answer file", text::shown(&case.input)),
        };
        let input = self.scratch.plain(&case.input, LastLine::Terminated)?;

        let files = Files { input: &input, output, answer: &answer };
        let job = Job::new(self.program.command(self.limits), self.limits);
        let (mut run, mut report) = match &self.arbiter.interactor {
            Some(interactor) => self.interact(case, job, interactor, files)?,
            None => {
                let run = job.reading(&input).writing(output).run()?;
                let report = match crash::failure(&run, &self.limits) {
                    Some((verdict, message)) => CaseReport {
                        notes: Vec::from_iter(crash::caller(
                            self.program,
                            &input,
                            &run,
                            self.limits,
                        )),
                        ..CaseReport::new(&case.name, verdict, message)
                    },
                    None if self.arbiter.checkers.is_empty() => self.compare(case, files)?,
                    None => self.check(case, files)?,
                };
                (run, report)
            }
        };
        report.usage = run.usage;
        if report.verdict != Verdict::Accepted {
            self.scratch.require_room()?;
            if report.input.is_none() {
                report.input = Some(Excerpt::from_line(&input, 1, INPUT_LINES)?.into());
            }
            let stricter = case.stricter_because.iter();
            report.notes.extend(
                stricter.map(|why| format!("this case is stricter than the real judge: {why}")),
            );
            report.stderr = run.stderr[run.stderr.len().saturating_sub(STDERR_BYTES)..].to_vec();
        }
        if self.keep == Keep::AllOutput {
            if report.transcript.is_none() {
                report.stdout = Some(Excerpt::from_line(output, 1, STDOUT_LINES)?.into());
            }
            report.stderr = std::mem::take(&mut run.stderr);
        }
        Ok(report)
    }

    fn interact(
        &self,
        case: &Case,
        job: Job,
        interactor: &Program,
        files: Files,
    ) -> Result<(Run, CaseReport)> {
        File::create(files.output)?;
        let called = (interactor, Role::Interactor);
        let hearing =
            self.arbiter.hearing(called, files, &case.arguments, (self.limits, self.scratch))?;
        let talk = dialogue::hold(job, hearing.job.clone(), self.scratch)?;
        let report = |(verdict, message)| CaseReport::new(&case.name, verdict, message);
        let mut report = match (
            hearing.ruling(&talk.interactor),
            crash::failure(&talk.solution, &self.limits),
        ) {
            // An interactor may well crash on the end of its input, once the solution has failed.
            (Err(_), Some(failure))
                if talk.ended_first == Side::Solution
                    && talk.interactor.ending == Ending::Exited(1)
                    && self.arbiter.protocol == Protocol::Testlib =>
            {
                report(failure)
            }
            (Err(error), _) => report((Verdict::JudgeError, format!("{error:#}"))),
            (Ok(ruling @ (Verdict::WrongAnswer, _)), _) if talk.ended_first == Side::Interactor => {
                report(ruling)
            }
            (_, Some(failure)) => report(failure),
            (Ok((Verdict::Accepted, _)), None) if !self.arbiter.checkers.is_empty() => {
                self.check(case, files)?
            }
            (Ok(ruling), None) => report(ruling),
        };
        if report.verdict == Verdict::TimeLimit
            && talk.solution.ending == Ending::Exceeded(Resource::Wall)
        {
            report.message += "; did it forget to flush its output?";
        }
        if report.verdict != Verdict::Accepted || self.keep == Keep::AllOutput {
            report.transcript = Some(talk.transcript.into());
        }
        Ok((talk.solution, report))
    }

    fn check(&self, case: &Case, files: Files) -> Result<CaseReport> {
        let mut report = CaseReport::new(&case.name, Verdict::JudgeError, String::new());
        for checker in &self.arbiter.checkers {
            let called = (checker, Role::Checker);
            let hearing = self.arbiter.hearing(
                called,
                files,
                &case.arguments,
                (self.limits, self.scratch),
            )?;
            (report.verdict, report.message) = hearing.ruling(&hearing.job.run()?)?;
            if report.verdict != Verdict::Accepted {
                report.stdout = Some(Excerpt::from_line(files.output, 1, INPUT_LINES)?.into());
                break;
            }
        }
        Ok(report)
    }

    fn compare(&self, case: &Case, Files { input, output, answer }: Files) -> Result<CaseReport> {
        let comparison = &self.arbiter.comparison.with_kattis_flags(&case.arguments)?;
        let accepted =
            |remark: &str| Ok(CaseReport::new(&case.name, Verdict::Accepted, remark.to_owned()));
        let difference =
            match compare::compare(File::open(output)?, File::open(answer)?, comparison)? {
                Finding::Same => return accepted(""),
                Finding::SameTokens => {
                    return accepted(
                        "the tokens match, but the line breaks differ from the answer's",
                    );
                }
                Finding::Different(difference) => difference,
            };
        let explanation = explain::explain(output, answer, &difference, comparison)?;
        Ok(CaseReport {
            notes: explanation.advice.into_iter().collect(),
            input: query_behind(input, answer, explanation.answer_line)?.map(Box::new),
            diff: Some(explanation.diff.into()),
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
