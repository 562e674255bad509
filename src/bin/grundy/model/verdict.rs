//! What a judge says of a solution.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    /// It kept its limits and did not crash, and its output could not be judged.
    #[serde(rename = "RAN")]
    Ran,
    #[serde(rename = "PC")]
    Partial,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
    /// The fault is not the solution's.
    #[serde(rename = "JE")]
    JudgeError,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Accepted | Verdict::Ran)
    }

    /// The first failure; but a judge error comes before all, since it leaves the judging in doubt.
    pub fn overall(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
        let urgency = |verdict: &Verdict| match verdict {
            Verdict::JudgeError => 0,
            Verdict::Accepted => 2,
            Verdict::Ran => 3,
            _ => 1,
        };
        verdicts.into_iter().min_by_key(urgency).unwrap_or(Verdict::JudgeError)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
