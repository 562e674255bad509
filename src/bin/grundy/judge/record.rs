//! What the judge says of a case.

use super::check::Ruling;
use super::dialogue::Transcript;
use super::excerpt::{Diff, Excerpt};
use crate::model::{Mark, Score, Verdict};
use crate::platform::Usage;
use crate::util::text;
use serde::{Serialize, Serializer};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// What explains a failure.
    Evidence,
    /// Every case's stdout and stderr too.
    AllOutput,
}

/// As in the JSON, which leaves out the evidence that is meant for a terminal.
#[derive(Clone, Debug, Serialize)]
pub struct CaseRecord {
    pub name: String,
    pub verdict: Verdict,
    #[serde(flatten, serialize_with = "in_json_units")]
    pub usage: Usage,
    /// Why it failed, or a remark on how it passed.
    pub message: String,
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
    #[serde(skip)]
    pub mark: Option<Mark>,
    #[serde(serialize_with = "text::serialize_lossy")]
    pub stderr: Vec<u8>,
    // Boxed, since there may be many thousands of cases and few of them have any.
    pub transcript: Option<Box<Transcript>>,
    #[serde(skip)]
    pub input: Option<Box<Excerpt>>,
    #[serde(skip)]
    pub diff: Option<Box<Diff>>,
    #[serde(skip)]
    pub stdout: Option<Box<Excerpt>>,
}

impl CaseRecord {
    pub(super) fn ruled(name: &str, ruling: Ruling) -> CaseRecord {
        CaseRecord { mark: ruling.mark, ..CaseRecord::new(name, ruling.verdict, ruling.message) }
    }

    pub fn new(name: &str, verdict: Verdict, message: String) -> CaseRecord {
        CaseRecord {
            name: name.to_owned(),
            verdict,
            usage: Usage::default(),
            message,
            notes: Vec::new(),
            group: None,
            score: None,
            mark: None,
            input: None,
            diff: None,
            transcript: None,
            stdout: None,
            stderr: Vec::new(),
        }
    }
}

fn in_json_units<S: Serializer>(usage: &Usage, serializer: S) -> Result<S::Ok, S::Error> {
    let millis = |time: Duration| time.as_micros() as f64 / 1e3;
    let fields = serde_json::json!({
        "cpu_ms": millis(usage.cpu),
        "wall_ms": millis(usage.wall),
        "memory_kib": usage.memory.in_kib(),
    });
    fields.serialize(serializer)
}
