//! All that came of a run. The terminal, JSON, JUnit, the history and the exit status only read it.

use super::scoring::Scores;
use crate::bundle::Submission;
use crate::compile::CompileError;
use crate::judge::{CaseRecord, Keep};
use crate::model::{Limits, Verdict};
use crate::workspace::Attempt;
use serde::Serialize;
use std::path::PathBuf;

/// As in the JSON.
#[derive(Serialize)]
pub struct Record {
    pub name: String,
    pub verdict: Verdict,
    /// What was judged, in words.
    pub solution: String,
    /// Why no case was run, if none was.
    pub message: String,
    pub notes: Vec<String>,
    pub cases: Vec<CaseRecord>,
    #[serde(flatten)]
    pub scores: Option<Scores>,
    /// The likely cause of its failure.
    #[serde(skip)]
    pub hint: Option<String>,
    /// The files that its programs were built from.
    #[serde(skip)]
    pub sources: Vec<PathBuf>,
    /// `None` if it stopped before any case.
    #[serde(skip)]
    pub limits: Option<Limits>,
    #[serde(skip)]
    pub keep: Keep,
    /// How many cases were left out, by `--fail-fast` or because they could no longer score.
    #[serde(skip)]
    pub skipped: usize,
    /// The text that was judged, if that was a bundle.
    #[serde(skip)]
    pub bundle: Option<Submission>,
    /// `None` unless it was the user's own solution, on their problem's own cases.
    #[serde(skip)]
    pub attempt: Option<Attempt>,
}

impl Record {
    pub(super) fn new(name: &str, verdict: Verdict) -> Record {
        Record {
            name: name.to_owned(),
            verdict,
            solution: String::new(),
            message: String::new(),
            notes: Vec::new(),
            cases: Vec::new(),
            scores: None,
            hint: None,
            sources: Vec::new(),
            limits: None,
            keep: Keep::Evidence,
            skipped: 0,
            bundle: None,
            attempt: None,
        }
    }

    /// Of a run that did not come as far as its cases.
    pub fn stopped(name: &str, error: &anyhow::Error) -> Record {
        let is_refused = error.is::<CompileError>();
        let verdict = if is_refused { Verdict::CompileError } else { Verdict::JudgeError };
        Record { message: format!("{error:#}"), ..Record::new(name, verdict) }
    }

    pub fn is_stopped(&self) -> bool {
        self.limits.is_none()
    }
}
