//! The verdict on one case.

use super::check::{CaseFiles, Helper, OutputCheck, Ruling};
use super::dialogue::{self, Dialogue, Side};
use super::excerpt::Excerpt;
use super::passes::{Pass, Passes};
use super::record::{CaseRecord, Keep};
use super::scorer::{self, Scorer};
use super::scratch::Scratch;
use super::work_folder::{NamedFiles, WorkFolder};
use super::{against_answer, crash};
use crate::compile::Program;
use crate::model::{Answer, Case, Limits, Protocol, Verdict};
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
    Passes(Passes),
    /// Any valid output has a score.
    Heuristic(Scorer),
}

impl Task {
    pub fn interactor(&self) -> Option<&Program> {
        match self {
            Task::Batch | Task::Heuristic(_) => None,
            Task::Interactive(interactor) => Some(interactor),
            Task::Passes(passes) => passes.interactor.as_ref(),
        }
    }
}

pub struct Judge {
    pub program: Program,
    pub task: Task,
    /// For a case that has none of its own.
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
            Answer::File(answer) => self.scratch.plain(answer, LastLine::AsSaved)?,
            Answer::Lost
                if self.task.interactor().is_none() && !matches!(self.task, Task::Heuristic(_)) =>
            {
                bail!("{} has no answer file", text::shown(&case.input))
            }
            Answer::Unknown | Answer::Lost => self.scratch.holding(b"")?,
        };
        let input = self.scratch.plain(&case.input, LastLine::Terminated)?;
        let files = CaseFiles { case, input: &input, output, answer: &answer, state: None };
        let mut record = match &self.task {
            Task::Passes(passes) => passes.judge(files, &self.scratch, |pass| self.pass(pass))?,
            task => self.pass(Pass::only(files, task.interactor()))?,
        };

        if record.verdict.is_failure() {
            self.scratch.require_room()?;
            if record.input.is_none() {
                record.input = Some(Excerpt::from_line(&input, 1, INPUT_LINES)?.into());
            }
            if let Some(why) = &case.stricter_because {
                record.notes.push(format!("this case is stricter than the real judge: {why}"));
            }
        }
        if self.keep == Keep::AllOutput && record.transcript.is_none() {
            record.stdout = Some(Excerpt::from_line(output, 1, STDOUT_LINES)?.into());
        }
        Ok(record)
    }

    fn pass(&self, pass: Pass) -> Result<CaseRecord> {
        let limits = pass.files.case.limits.over(self.limits);
        let (run, mut record) = match pass.interactor {
            None => self.run(&pass, limits)?,
            Some(interactor) => self.interact(&pass, interactor, limits)?,
        };
        record.usage = run.usage;
        if self.keep == Keep::AllOutput {
            record.stderr = run.stderr;
        } else if record.verdict.is_failure() {
            record.stderr = run.stderr[run.stderr.len().saturating_sub(STDERR_BYTES)..].to_vec();
        }
        if record.verdict.is_failure() && self.program.places.is_some() {
            record.stderr =
                self.program.in_users_terms(&String::from_utf8_lossy(&record.stderr)).into();
        }
        Ok(record)
    }

    fn folder<'a>(&'a self, pass: &Pass, names: &'a NamedFiles) -> Result<WorkFolder<'a>> {
        match pass.files.state {
            Some(_) => WorkFolder::sealed(&self.scratch, &self.program, names),
            None => WorkFolder::new(&self.scratch, &self.program, names),
        }
    }

    fn run(&self, pass: &Pass, limits: Limits) -> Result<(Run, CaseRecord)> {
        let CaseFiles { case, input, output, .. } = pass.files;
        let folder = self.folder(pass, &self.files)?;
        let mut job = folder.job(limits, input, output)?;
        if let Task::Heuristic(Scorer::Tester(tester)) = &self.task {
            job = scorer::through(tester, job);
        }
        let mut run = job.run()?;
        let missing = folder.collect_output(output)?;
        if self.files.output.is_some() && output.metadata()?.len() > limits.output.0 {
            run.ending = Ending::Exceeded(Resource::Output);
        }

        let mut record =
            if let Some((verdict, message)) = crash::failure(&self.program, &run, &limits) {
                let mut record = CaseRecord::new(&case.name, verdict, message);
                record.notes.extend(crash::caller(&self.program, &job, &run));
                record
            } else if let Some(message) = missing {
                CaseRecord::new(&case.name, Verdict::WrongAnswer, message)
            } else if let Task::Heuristic(scorer) = &self.task {
                self.scored(scorer, pass.files, &run, limits)?
            } else if case.answer == Answer::Unknown && pass.files.state.is_none() {
                self.without_answer(pass)?
            } else if self.check.checkers.is_empty() {
                against_answer::judge(pass.files, &self.check)?
            } else {
                self.ask_checkers(pass.files, pass.printed)?
            };
        if record.verdict.is_failure() && output.metadata()?.len() == 0 {
            record.notes.extend(folder.advice_on_silence());
        }
        Ok((run, record))
    }

    fn scored(
        &self,
        scorer: &Scorer,
        files: CaseFiles,
        run: &Run,
        limits: Limits,
    ) -> Result<CaseRecord> {
        let name = &files.case.name;
        // Such solutions go by the clock, as their judge does. A quarter is allowed for a busy machine.
        if run.usage.wall > limits.cpu * 5 / 4 {
            let message = format!("took more than {} s of wall time", limits.cpu.as_secs_f64());
            return Ok(CaseRecord::new(name, Verdict::TimeLimit, message));
        }
        match scorer {
            Scorer::Tester(_) => Ok(scorer::ruling(name, run)),
            Scorer::Afterwards(program) => scorer::score(
                program,
                name,
                [files.input, files.output],
                self.scratch.folder()?.path(),
            ),
        }
    }

    /// A checker's rejection stands only if the answer plays no part in it: it must be the same with
    /// an empty answer, and with the output for an answer.
    fn without_answer(&self, pass: &Pass) -> Result<CaseRecord> {
        let files = pass.files;
        if !self.check.checkers.is_empty()
            && let Ok(first) = self.ask_checkers(files, None)
            && first.verdict == Verdict::WrongAnswer
            && let Ok(second) = self.ask_checkers(CaseFiles { answer: files.output, ..files }, None)
            && (second.verdict, &second.message) == (first.verdict, &first.message)
        {
            return Ok(first);
        }
        Ok(CaseRecord::new(
            &files.case.name,
            Verdict::Ran,
            "it has no answer to compare with".into(),
        ))
    }

    fn interact(
        &self,
        pass: &Pass,
        interactor: &Program,
        limits: Limits,
    ) -> Result<(Run, CaseRecord)> {
        let files = pass.files;
        File::create(files.output)?;
        let no_files = NamedFiles::default();
        let folder = self.folder(pass, &no_files)?;
        let call = self.check.call(Helper::Interactor, interactor, files, &self.scratch)?;
        let mut job = call.job.clone();
        // It must outlast a solution that keeps it busy.
        job.limits.cpu = job.limits.cpu.max(limits.wall());
        let dialogue = dialogue::hold(folder.bare_job(limits), job, &self.scratch)?;

        let mut record =
            self.conclude(files.case, &dialogue, call.ruling(&dialogue.interactor), limits);
        if record.verdict == Verdict::Accepted
            && !self.check.checkers.is_empty()
            && !pass.has_successor()
        {
            record = self.ask_checkers(files, None)?;
        }
        let is_waiting = dialogue.solution.ending == Ending::Exceeded(Resource::Wall);
        if record.verdict == Verdict::TimeLimit && is_waiting && !dialogue.has_backlog {
            record.message += "; did it forget to flush its output?";
        }
        if record.verdict != Verdict::Accepted || self.keep == Keep::AllOutput {
            record.transcript = Some(dialogue.transcript.into());
        }
        Ok((dialogue.solution, record))
    }

    fn conclude(
        &self,
        case: &Case,
        dialogue: &Dialogue,
        ruling: Result<Ruling>,
        limits: Limits,
    ) -> CaseRecord {
        let is_solution_first = dialogue.ended_first == Side::Solution;
        // An interactor may well crash on the end of its input, once the solution has failed.
        // Python and Java then exit with 1, and Rust with 101.
        let is_excused = is_solution_first
            && self.check.protocol == Protocol::Testlib
            && matches!(dialogue.interactor.ending, Ending::Exited(1 | 101));
        let is_swamped = dialogue.has_backlog
            && matches!(
                dialogue.interactor.ending,
                Ending::Exceeded(Resource::Cpu | Resource::Wall)
            );
        let (verdict, message) =
            match (ruling, crash::failure(&self.program, &dialogue.solution, &limits)) {
                (Err(_), Some(failure)) if is_excused || is_swamped => failure,
                (Err(_), None) if is_swamped => (
                    Verdict::TimeLimit,
                    "it sent more than the interactor could answer in time".to_owned(),
                ),
                (Err(error), _) => (Verdict::JudgeError, format!("{error:#}")),
                (Ok(ruling), Some(failure))
                    if is_solution_first || ruling.verdict != Verdict::WrongAnswer =>
                {
                    failure
                }
                (Ok(ruling), _) => return CaseRecord::ruled(&case.name, ruling),
            };
        CaseRecord::new(&case.name, verdict, message)
    }

    /// What the last of them prints goes into `printed`.
    fn ask_checkers(&self, files: CaseFiles, printed: Option<&Path>) -> Result<CaseRecord> {
        let mut record = CaseRecord::new(&files.case.name, Verdict::JudgeError, String::new());
        for checker in &self.check.checkers {
            let mut call = self.check.call(Helper::Checker, checker, files, &self.scratch)?;
            if let Some(printed) = printed {
                call.job = call.job.clone().writing(printed);
            }
            let earlier_mark = record.mark;
            record = CaseRecord::ruled(&files.case.name, call.ruling(&call.job.run()?)?);
            record.mark = record.mark.or(earlier_mark);
            if record.verdict != Verdict::Accepted {
                record.stdout = Some(Excerpt::from_line(files.output, 1, INPUT_LINES)?.into());
                break;
            }
        }
        Ok(record)
    }
}
