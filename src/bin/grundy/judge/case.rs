//! The verdict on one case.

use super::check::{CaseFiles, Helper, OutputCheck, Ruling};
use super::compare::{self, Finding};
use super::dialogue::{self, Dialogue, Side};
use super::excerpt::{Excerpt, Position};
use super::record::{CaseRecord, Keep};
use super::scratch::Scratch;
use super::work_folder::{NamedFiles, WorkFolder};
use super::{crash, explain, subtests};
use crate::compile::Program;
use crate::model::{Case, Limits, Protocol, Verdict};
use crate::platform::{Ending, Resource, Run, interrupt};
use crate::util::text::{self, LastLine};
use anyhow::{Result, bail};
use std::fs::File;
use std::path::Path;

const INPUT_LINES: usize = 6;
const STDOUT_LINES: usize = 200;
/// How much of a failed case's stderr is kept. There may be thousands of them.
const STDERR_BYTES: usize = 2048;

pub enum Task {
    /// The solution reads an input and writes an output.
    Batch,
    /// It talks to this interactor.
    Interactive(Program),
}

pub struct Judge {
    pub program: Program,
    pub task: Task,
    pub limits: Limits,
    pub files: NamedFiles,
    pub check: OutputCheck,
    pub keep: Keep,
    pub scratch: Scratch,
}

impl Judge {
    /// Leaves the solution's output in a file. Whatever goes wrong on the judge's side is a `JE`;
    /// only an interruption is an error.
    pub fn case(&self, case: &Case, output: &Path) -> Result<CaseRecord> {
        let record = self.try_case(case, output);
        interrupt::check()?;
        Ok(record.unwrap_or_else(|error| {
            CaseRecord::new(&case.name, Verdict::JudgeError, format!("{error:#}"))
        }))
    }

    fn try_case(&self, case: &Case, output: &Path) -> Result<CaseRecord> {
        let answer = match &case.answer {
            Some(answer) => self.scratch.plain(answer, LastLine::AsSaved)?,
            None if matches!(self.task, Task::Interactive(_)) => self.scratch.holding(b"")?,
            None => bail!("{} has no answer file", text::shown(&case.input)),
        };
        let input = self.scratch.plain(&case.input, LastLine::Terminated)?;
        let files =
            CaseFiles { input: &input, output, answer: &answer, arguments: &case.arguments };
        let (run, mut record) = match &self.task {
            Task::Batch => self.run(case, files)?,
            Task::Interactive(interactor) => self.interact(case, interactor, files)?,
        };

        record.usage = run.usage;
        if record.verdict != Verdict::Accepted {
            self.scratch.require_room()?;
            if record.input.is_none() {
                record.input = Some(Excerpt::from_line(&input, 1, INPUT_LINES)?.into());
            }
            if let Some(why) = &case.stricter_because {
                record.notes.push(format!("this case is stricter than the real judge: {why}"));
            }
            record.stderr = run.stderr[run.stderr.len().saturating_sub(STDERR_BYTES)..].to_vec();
        }
        if self.keep == Keep::AllOutput {
            if record.transcript.is_none() {
                record.stdout = Some(Excerpt::from_line(output, 1, STDOUT_LINES)?.into());
            }
            record.stderr = run.stderr;
        }
        Ok(record)
    }

    fn run(&self, case: &Case, files: CaseFiles) -> Result<(Run, CaseRecord)> {
        let folder = WorkFolder::new(&self.scratch, &self.program, &self.files)?;
        let job = folder.job(self.limits, files.input, files.output)?;
        let mut run = job.run()?;
        let missing = folder.collect_output(files.output)?;
        if self.files.output.is_some() && files.output.metadata()?.len() > self.limits.output.0 {
            run.ending = Ending::Exceeded(Resource::Output);
        }
        let mut record =
            if let Some((verdict, message)) = crash::failure(&self.program, &run, &self.limits) {
                let mut record = CaseRecord::new(&case.name, verdict, message);
                record.notes.extend(crash::caller(&self.program, &job, &run));
                record
            } else if let Some(message) = missing {
                CaseRecord::new(&case.name, Verdict::WrongAnswer, message)
            } else if self.check.checkers.is_empty() {
                self.compare(case, files)?
            } else {
                self.ask_checkers(case, files)?
            };
        if record.verdict != Verdict::Accepted && files.output.metadata()?.len() == 0 {
            record.notes.extend(folder.advice_on_silence());
        }
        Ok((run, record))
    }

    fn interact(
        &self,
        case: &Case,
        interactor: &Program,
        files: CaseFiles,
    ) -> Result<(Run, CaseRecord)> {
        File::create(files.output)?;
        let no_files = NamedFiles::default();
        let folder = WorkFolder::new(&self.scratch, &self.program, &no_files)?;
        let job = folder.bare_job(self.limits);
        let call = self.check.call(Helper::Interactor, interactor, files, &self.scratch)?;
        let dialogue = dialogue::hold(job, call.job.clone(), &self.scratch)?;
        let mut record = self.conclude(case, &dialogue, call.ruling(&dialogue.interactor));
        if record.verdict == Verdict::Accepted && !self.check.checkers.is_empty() {
            record = self.ask_checkers(case, files)?;
        }
        if record.verdict == Verdict::TimeLimit
            && dialogue.solution.ending == Ending::Exceeded(Resource::Wall)
        {
            record.message += "; did it forget to flush its output?";
        }
        if record.verdict != Verdict::Accepted || self.keep == Keep::AllOutput {
            record.transcript = Some(dialogue.transcript.into());
        }
        Ok((dialogue.solution, record))
    }

    fn conclude(&self, case: &Case, dialogue: &Dialogue, ruling: Result<Ruling>) -> CaseRecord {
        let is_solution_first = dialogue.ended_first == Side::Solution;
        // An interactor may well crash on the end of its input, once the solution has failed.
        // Python and Java then exit with 1, and Rust with 101.
        let is_excused = is_solution_first
            && self.check.protocol == Protocol::Testlib
            && matches!(dialogue.interactor.ending, Ending::Exited(1 | 101));
        let (verdict, message) =
            match (ruling, crash::failure(&self.program, &dialogue.solution, &self.limits)) {
                (Err(_), Some(failure)) if is_excused => failure,
                (Err(error), _) => (Verdict::JudgeError, format!("{error:#}")),
                (Ok(ruling), Some(failure))
                    if is_solution_first || ruling.verdict == Verdict::Accepted =>
                {
                    failure
                }
                (Ok(ruling), _) => (ruling.verdict, ruling.message),
            };
        CaseRecord::new(&case.name, verdict, message)
    }

    fn ask_checkers(&self, case: &Case, files: CaseFiles) -> Result<CaseRecord> {
        let mut record = CaseRecord::new(&case.name, Verdict::JudgeError, String::new());
        for checker in &self.check.checkers {
            let call = self.check.call(Helper::Checker, checker, files, &self.scratch)?;
            let ruling = call.ruling(&call.job.run()?)?;
            record = CaseRecord::new(&case.name, ruling.verdict, ruling.message);
            if record.verdict != Verdict::Accepted {
                record.stdout = Some(Excerpt::from_line(files.output, 1, INPUT_LINES)?.into());
                break;
            }
        }
        Ok(record)
    }

    fn compare(&self, case: &Case, files: CaseFiles) -> Result<CaseRecord> {
        let CaseFiles { input, output, answer, .. } = files;
        let comparison = &self.check.comparison.with_kattis_flags(&case.arguments)?;
        let accepted =
            |remark: &str| Ok(CaseRecord::new(&case.name, Verdict::Accepted, remark.to_owned()));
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
        let mut record = CaseRecord::new(&case.name, Verdict::WrongAnswer, explanation.message);
        record.notes.extend(explanation.advice);
        record.diff = Some(explanation.diff.into());
        if let Some(subtest) = subtests::find(input, answer, explanation.answer_line)? {
            let mut excerpt =
                Excerpt::from_line(input, subtest.first_line, subtest.lines.min(2 * INPUT_LINES))?;
            excerpt.continues = excerpt.lines.len() < subtest.lines;
            record.input = Some(excerpt.into());
            record.notes.push(format!(
                "in sub-test {} of {}, whose input follows",
                subtest.number, subtest.count
            ));
        } else {
            record.input = query_behind(input, answer, explanation.answer_line)?.map(Box::new);
        }
        Ok(record)
    }
}

/// If the input has about one line for each answer, the lines that a late answer belongs to.
fn query_behind(input: &Path, answer: &Path, answer_line: u64) -> Result<Option<Excerpt>> {
    if answer_line < INPUT_LINES as u64 {
        return Ok(None);
    }
    let input_lines = Position::of(input, u64::MAX)?.line;
    let answer_lines = Position::of(answer, u64::MAX)?.line;
    if !(answer_lines..=answer_lines + 2).contains(&input_lines) {
        return Ok(None);
    }
    Ok(Some(Excerpt::around_line(input, answer_line)?))
}
