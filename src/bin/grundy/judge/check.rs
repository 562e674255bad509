//! What decides whether an output is right: a comparison or checkers. Interactors are called alike.

use super::marks;
use super::scratch::Scratch;
use super::work_folder;
use crate::compile::Program;
use crate::input::Spec;
use crate::model::{Case, Comparison, Limits, Mark, PointScale, Protocol, Verdict};
use crate::platform::{Ending, Job, Run};
use crate::util::text;
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const MESSAGE_BYTES: usize = 1000;

pub struct OutputCheck {
    pub comparison: Comparison,
    /// Whether an output that differs from the answer may be right too.
    pub has_several_answers: bool,
    /// The input's description, which shows where its sub-tests start.
    pub spec: Option<Spec>,
    /// All must accept.
    pub checkers: Vec<Program>,
    pub protocol: Protocol,
    pub points: PointScale,
    /// For each checker, and for an interactor.
    pub limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Helper {
    Checker,
    Interactor,
}

/// `output` is the solution's, or the log that an interactor writes.
#[derive(Clone, Copy)]
pub struct CaseFiles<'a> {
    pub case: &'a Case,
    pub input: &'a Path,
    pub output: &'a Path,
    pub answer: &'a Path,
    /// Where a checker or an interactor keeps its files from one pass to the next.
    pub state: Option<&'a Path>,
}

/// One call of a checker or an interactor.
pub struct Call<'a> {
    pub job: Job,
    helper: Helper,
    check: &'a OutputCheck,
    case: &'a Case,
    /// For its messages and its score, under every protocol but testlib's.
    feedback: PathBuf,
    _own_folder: Option<TempDir>,
}

/// `AC`, `PC` or `WA`, with the program's message.
pub struct Ruling {
    pub verdict: Verdict,
    pub message: String,
    pub mark: Option<Mark>,
}

impl OutputCheck {
    /// The call of the program, with the protocol's arguments.
    pub(super) fn call<'a>(
        &'a self,
        helper: Helper,
        program: &Program,
        files: CaseFiles<'a>,
        scratch: &Scratch,
    ) -> Result<Call<'a>> {
        let mut own_folder = None;
        let mut feedback = files.state.map(PathBuf::from).unwrap_or_default();
        if files.state.is_none() && self.protocol != Protocol::Testlib {
            feedback = own_folder.insert(scratch.folder()?).path().to_owned();
        }
        let job = program.job(self.limits);
        let job = match self.protocol {
            Protocol::Testlib => {
                let job = job.args([files.input, files.output, files.answer]);
                match files.state {
                    Some(state) => work_folder::moved(job, state),
                    None => job,
                }
            }
            Protocol::Kattis => {
                let mut folder = OsString::from(&feedback);
                folder.push(std::path::MAIN_SEPARATOR_STR);
                let job = job.args([files.input, files.answer]).args([folder]);
                job.args(&files.case.arguments).reading(files.output)
            }
            Protocol::Cms if helper == Helper::Interactor => {
                bail!("CMS's communication tasks are not supported")
            }
            Protocol::Cms => job
                .args([files.input, files.answer, files.output])
                .writing(&feedback.join(marks::OUTCOME)),
        };
        Ok(Call { job, helper, check: self, case: files.case, feedback, _own_folder: own_folder })
    }
}

impl Call<'_> {
    /// Any ending that is neither an acceptance, a mark nor a rejection is an error.
    pub fn ruling(&self, run: &Run) -> Result<Ruling> {
        let name = if self.helper == Helper::Checker { "the checker" } else { "the interactor" };
        let mut message = self.message(run)?;
        let stderr = run.stderr_text();
        // Python and Java end with status 1 when they crash, which testlib takes for a rejection.
        // If a thread other than the first crashes, they may even end with 0.
        let has_lost_thread = stderr.contains("Exception in thread ");
        let has_crashed = has_lost_thread || stderr.contains("Traceback (most recent call last)");

        let protocol = self.check.protocol;
        let mut mark = None;
        if protocol == Protocol::Testlib {
            mark = marks::of_testlib(&run.ending, &stderr, self.check.points).context(name)?;
        }
        let is_accepted = match (&run.ending, protocol) {
            _ if mark.is_some() => true,
            (Ending::Exited(0), Protocol::Testlib | Protocol::Cms) if !has_lost_thread => true,
            (Ending::Exited(1 | 2 | 4 | 8), Protocol::Testlib) if !has_crashed => false,
            (Ending::Exited(42), Protocol::Kattis) => true,
            (Ending::Exited(43), Protocol::Kattis) => false,
            (ending, _) => {
                let failure = format!("{name} {ending}{}\n{message}", self.advice(ending));
                bail!("{}", failure.trim_end())
            }
        };
        match protocol {
            Protocol::Kattis => {
                mark =
                    marks::of_kattis(&self.feedback, is_accepted, self.case.worth).context(name)?
            }
            Protocol::Cms => mark = Some(marks::of_cms(&self.feedback).context(name)?),
            Protocol::Testlib => {}
        }

        let verdict = match mark {
            _ if !is_accepted => Verdict::WrongAnswer,
            Some(mark) => marks::verdict(mark, self.case.worth, protocol).context(name)?,
            None => Verdict::Accepted,
        };
        if verdict == Verdict::WrongAnswer && message.is_empty() {
            message = format!("{name} rejected it");
        }
        Ok(Ruling { verdict, message, mark })
    }

    fn message(&self, run: &Run) -> Result<String> {
        let mut message = Vec::new();
        if self.check.protocol == Protocol::Kattis {
            for name in ["judgemessage.txt", "teammessage.txt"] {
                if let Ok(file) = File::open(self.feedback.join(name)) {
                    file.take(MESSAGE_BYTES as u64).read_to_end(&mut message)?;
                }
            }
        }
        if message.trim_ascii().is_empty() {
            message = run.stderr[run.stderr.len().saturating_sub(MESSAGE_BYTES)..].to_vec();
        }
        let message = String::from_utf8_lossy(message.trim_ascii());
        Ok(match &*message {
            "translate:success" => "the output is correct".to_owned(),
            "translate:partial" => "the output is partially correct".to_owned(),
            "translate:wrong" => "the output is not correct".to_owned(),
            other => other.to_owned(),
        })
    }

    fn advice(&self, ending: &Ending) -> String {
        let seconds = self.job.limits.cpu.as_secs() as usize;
        match ending {
            Ending::Exited(42 | 43) => "; is it meant for --protocol kattis?".to_owned(),
            Ending::Exited(0) if self.check.protocol == Protocol::Kattis => {
                ", where the Kattis protocol wants 42 or 43".to_owned()
            }
            Ending::Exited(0) => ", but a thread of it crashed".to_owned(),
            Ending::Exceeded(_) => format!(" (it has {})", text::count(seconds, "second")),
            _ => String::new(),
        }
    }
}
