//! What the judge says of a case and of a problem.

use super::dialogue::Transcript;
use super::excerpt::{Diff, Excerpt};
use crate::compile::CompileError;
use crate::model::{Limits, Verdict};
use crate::platform::Usage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// What explains a failure.
    Evidence,
    /// Every case's stdout and stderr too.
    AllOutput,
}

#[derive(Clone, Debug)]
pub struct CaseReport {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    /// Why it failed, or a remark on how it passed.
    pub message: String,
    pub notes: Vec<String>,
    // Boxed, since there may be many thousands of cases and few of them have any.
    pub input: Option<Box<Excerpt>>,
    pub diff: Option<Box<Diff>>,
    pub transcript: Option<Box<Transcript>>,
    pub stdout: Option<Box<Excerpt>>,
    pub stderr: Vec<u8>,
}

impl CaseReport {
    pub fn new(name: &str, verdict: Verdict, message: String) -> CaseReport {
        CaseReport {
            name: name.to_owned(),
            verdict,
            usage: Usage::default(),
            message,
            notes: Vec::new(),
            input: None,
            diff: None,
            transcript: None,
            stdout: None,
            stderr: Vec::new(),
        }
    }
}

#[derive(Debug)]
pub struct ProblemReport {
    pub name: String,
    /// What was judged, in words.
    pub solution: String,
    pub limits: Option<Limits>,
    pub notes: Vec<String>,
    pub cases: Vec<CaseReport>,
    pub keep: Keep,
    /// How many cases `--fail-fast` left out.
    pub skipped: usize,
    /// Why no case was run: `CE` or `JE`, and the reason.
    pub stopped: Option<(Verdict, String)>,
}

impl ProblemReport {
    pub fn new(name: &str) -> ProblemReport {
        ProblemReport {
            name: name.to_owned(),
            solution: String::new(),
            limits: None,
            notes: Vec::new(),
            cases: Vec::new(),
            keep: Keep::Evidence,
            skipped: 0,
            stopped: None,
        }
    }

    pub fn stopped_by(self, error: anyhow::Error) -> ProblemReport {
        let verdict =
            if error.is::<CompileError>() { Verdict::CompileError } else { Verdict::JudgeError };
        ProblemReport { stopped: Some((verdict, format!("{error:#}"))), ..self }
    }

    pub fn verdict(&self) -> Verdict {
        match self.stopped {
            Some((verdict, _)) => verdict,
            None => Verdict::overall(self.cases.iter().map(|case| case.verdict)),
        }
    }
}
