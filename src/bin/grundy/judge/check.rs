//! What decides whether an output is right: a comparison or checkers. Interactors are called alike.

use super::scratch::Scratch;
use crate::compile::Program;
use crate::model::{Comparison, Limits, Protocol, Verdict};
use crate::platform::{Ending, Job, Run};
use crate::util::text;
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use tempfile::TempDir;

const MESSAGE_BYTES: usize = 1000;

pub struct OutputCheck {
    pub comparison: Comparison,
    /// All must accept.
    pub checkers: Vec<Program>,
    pub protocol: Protocol,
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
    pub input: &'a Path,
    pub output: &'a Path,
    pub answer: &'a Path,
    /// For a Kattis validator.
    pub arguments: &'a [String],
}

/// One call of a checker or an interactor.
pub struct Call {
    pub job: Job,
    helper: Helper,
    /// The folder for its messages, under the Kattis protocol.
    feedback: Option<TempDir>,
}

/// `AC` or `WA`, with the program's message.
pub struct Ruling {
    pub verdict: Verdict,
    pub message: String,
}

impl OutputCheck {
    /// The call of the program, with the protocol's arguments.
    pub(super) fn call(
        &self,
        helper: Helper,
        program: &Program,
        files: CaseFiles,
        scratch: &Scratch,
    ) -> Result<Call> {
        let mut job = program.job(self.limits);
        if self.protocol == Protocol::Testlib {
            job.command = job.command.args([files.input, files.output, files.answer]);
            return Ok(Call { job, helper, feedback: None });
        }
        let feedback = scratch.folder()?;
        let mut folder = OsString::from(feedback.path());
        folder.push(std::path::MAIN_SEPARATOR_STR);
        job.command =
            job.command.args([files.input, files.answer]).arg(folder).args(files.arguments);
        Ok(Call { job: job.reading(files.output), helper, feedback: Some(feedback) })
    }
}

impl Call {
    /// Any ending that is neither an acceptance nor a rejection is an error.
    pub fn ruling(&self, run: &Run) -> Result<Ruling> {
        let name = if self.helper == Helper::Checker { "the checker" } else { "the interactor" };
        let mut message = self.message(run)?;
        let stderr = run.stderr_text();
        let is_kattis = self.feedback.is_some();
        if !is_kattis && is_score(&run.ending, &stderr) {
            bail!("{name} gave a score, and scoring is not supported: {message}");
        }
        // Python and Java end with status 1 when they crash, which testlib takes for a rejection.
        // If a thread other than the first crashes, they may even end with 0.
        let has_lost_thread = stderr.contains("Exception in thread ");
        let has_crashed = has_lost_thread || stderr.contains("Traceback (most recent call last)");
        let verdict = match (&run.ending, is_kattis) {
            (Ending::Exited(0), false) if !has_lost_thread => Verdict::Accepted,
            (Ending::Exited(1 | 2 | 4 | 8), false) if !has_crashed => Verdict::WrongAnswer,
            (Ending::Exited(42), true) => Verdict::Accepted,
            (Ending::Exited(43), true) => Verdict::WrongAnswer,
            (ending, _) => {
                let failure = format!("{name} {ending}{}\n{message}", self.advice(ending));
                bail!("{}", failure.trim_end())
            }
        };
        if verdict == Verdict::WrongAnswer && message.is_empty() {
            message = format!("{name} rejected it");
        }
        Ok(Ruling { verdict, message })
    }

    fn message(&self, run: &Run) -> Result<String> {
        let mut message = Vec::new();
        if let Some(folder) = &self.feedback {
            for name in ["judgemessage.txt", "teammessage.txt"] {
                if let Ok(file) = File::open(folder.path().join(name)) {
                    file.take(MESSAGE_BYTES as u64).read_to_end(&mut message)?;
                }
            }
        }
        if message.trim_ascii().is_empty() {
            message = run.stderr[run.stderr.len().saturating_sub(MESSAGE_BYTES)..].to_vec();
        }
        Ok(String::from_utf8_lossy(message.trim_ascii()).into_owned())
    }

    fn advice(&self, ending: &Ending) -> String {
        let seconds = self.job.limits.cpu.as_secs() as usize;
        match ending {
            Ending::Exited(42 | 43) => "; is it meant for --protocol kattis?".to_owned(),
            Ending::Exited(0) if self.feedback.is_some() => {
                ", where the Kattis protocol wants 42 or 43".to_owned()
            }
            Ending::Exited(0) => ", but a thread of it crashed".to_owned(),
            Ending::Exceeded(_) => format!(" (it has {})", text::count(seconds, "second")),
            _ => String::new(),
        }
    }
}

/// Whether a testlib program gave points. `_pc(n)` exits with any status, even 0, so only its words
/// tell; the program's own prints may come before them, even on the same line.
fn is_score(ending: &Ending, stderr: &str) -> bool {
    let is_partial = stderr.contains("partially correct (")
        || stderr.lines().any(|line| line.starts_with("partially correct"));
    let has_points = |line: &str| {
        let number = line.strip_prefix("points ").and_then(|rest| rest.split(' ').next());
        number.is_some_and(|number| number.parse::<f64>().is_ok())
    };
    let last_line = stderr.lines().last().unwrap_or_default();
    is_partial
        || *ending == Ending::Exited(7)
        || *ending == Ending::Exited(0) && has_points(last_line)
}
