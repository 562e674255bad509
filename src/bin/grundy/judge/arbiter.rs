//! What decides whether an output is right: a comparison, checkers, or an interactor.

use super::{Comparison, Scratch, Verdict};
use crate::build::Program;
use crate::limits::Limits;
use crate::process::{Ending, Job, Run};
use crate::text;
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;
use tempfile::TempDir;

const MESSAGE_BYTES: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

pub struct Arbiter {
    pub comparison: Comparison,
    /// All must accept.
    pub checkers: Vec<Program>,
    pub interactor: Option<Program>,
    pub protocol: Protocol,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Checker,
    Interactor,
}

/// The files of one case. `output` is the solution's, or the log that an interactor writes.
#[derive(Clone, Copy)]
pub struct Files<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub answer: &'a Path,
}

/// One call of a checker or an interactor.
pub struct Hearing {
    pub job: Job,
    role: Role,
    /// The folder for its messages, under the Kattis protocol.
    feedback: Option<TempDir>,
}

impl Arbiter {
    pub fn hearing(
        &self,
        (program, role): (&Program, Role),
        files: Files,
        arguments: &[String],
        (solution, scratch): (Limits, &Scratch),
    ) -> Result<Hearing> {
        // An interactor must outlast a solution that only waits.
        let limits =
            Limits { cpu: (2 * solution.cpu).max(Duration::from_secs(5)), ..Limits::HELPER };
        let command = program.command(limits).arg(files.input);
        let (job, feedback) = match self.protocol {
            Protocol::Testlib => {
                (Job::new(command.args([files.output, files.answer]), limits), None)
            }
            Protocol::Kattis => {
                let feedback = scratch.folder()?;
                let mut folder = OsString::from(feedback.path());
                folder.push("/");
                let command = command.arg(files.answer).arg(folder).args(arguments);
                (Job::new(command, limits).reading(files.output), Some(feedback))
            }
        };
        Ok(Hearing { job, role, feedback })
    }
}

impl Hearing {
    /// `AC` or `WA`, with the program's message. Any other ending is an error.
    pub fn ruling(&self, run: &Run) -> Result<(Verdict, String)> {
        let mut said = Vec::new();
        for name in ["judgemessage.txt", "teammessage.txt"] {
            if let Some(Ok(file)) =
                self.feedback.as_ref().map(|it| File::open(it.path().join(name)))
            {
                file.take(MESSAGE_BYTES as u64).read_to_end(&mut said)?;
            }
        }
        if said.trim_ascii().is_empty() {
            said = run.stderr[run.stderr.len().saturating_sub(MESSAGE_BYTES)..].to_vec();
        }
        let said = String::from_utf8_lossy(said.trim_ascii()).into_owned();
        let role = if self.role == Role::Checker { "the checker" } else { "the interactor" };
        let is_kattis = self.feedback.is_some();
        // Python and Java end with status 1 when they crash, which testlib takes for a rejection.
        let has_crashed = ["Traceback (most recent call last)", "Exception in thread \"main\""]
            .iter()
            .any(|sign| memchr::memmem::find(&run.stderr, sign.as_bytes()).is_some());
        let is_score =
            !is_kattis && (said.starts_with("partially correct") || said.starts_with("points"));
        let verdict = match (run.ending, is_kattis) {
            _ if is_score => bail!("{role} gave a score, and scoring is not supported: {said}"),
            (Ending::Exited(0), false) | (Ending::Exited(42), true) => Verdict::Accepted,
            (Ending::Exited(1 | 2 | 4 | 8), false) if !has_crashed => Verdict::WrongAnswer,
            (Ending::Exited(43), true) => Verdict::WrongAnswer,
            (ending, _) => {
                let advice = match ending {
                    Ending::Exited(42 | 43) => "; is it meant for --protocol kattis?".to_owned(),
                    Ending::Exited(0) => ", where the Kattis protocol wants 42 or 43".to_owned(),
                    Ending::Exceeded(_) => {
                        format!(
                            " (it has {})",
                            text::count(self.job.limits.cpu.as_secs() as usize, "second")
                        )
                    }
                    _ => String::new(),
                };
                bail!("{}", format!("{role} {ending}{advice}\n{said}").trim_end())
            }
        };
        let is_silent_rejection = verdict == Verdict::WrongAnswer && said.is_empty();
        Ok((verdict, if is_silent_rejection { format!("{role} rejected it") } else { said }))
    }
}
