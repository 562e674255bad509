//! A test case, and ways to choose some.

use super::scoring::{OwnLimits, Worth};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Answer,
    pub limits: OwnLimits,
    pub worth: Worth,
    /// Why it rejects programs that the real judge accepts.
    pub stricter_because: Option<String>,
    /// For a Kattis validator.
    pub arguments: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    File(PathBuf),
    /// It is stored as having none.
    Unknown,
    /// It should have a file, and has not.
    Lost,
}

impl Answer {
    pub fn file(&self) -> Option<&Path> {
        if let Answer::File(path) = self { Some(path) } else { None }
    }
}

impl Case {
    pub fn new(name: String, input: PathBuf, answer: Answer) -> Case {
        Case {
            name,
            input,
            answer,
            limits: OwnLimits::default(),
            worth: Worth::Unstated,
            stricter_because: None,
            arguments: Vec::new(),
        }
    }

    /// Whether a case of this name is one of the judge's samples. COCI calls them dummies.
    pub fn is_sample(name: &str) -> bool {
        let name = name.to_lowercase();
        ["sample", "example", ".dummy."].iter().any(|word| name.contains(word))
    }

    /// Whether `wanted` names the case, with or without its folders.
    pub fn is_called(name: &str, wanted: &str) -> bool {
        Path::new(name).ends_with(wanted)
    }
}

#[derive(Clone, Debug)]
pub enum Selection {
    All,
    Samples,
    /// As a user names cases or groups.
    Named(Vec<String>),
    Exactly(HashSet<String>),
}

impl Selection {
    pub fn has(&self, name: &str) -> bool {
        match self {
            Selection::All => true,
            Selection::Exactly(names) => names.contains(name),
            Selection::Samples => Case::is_sample(name),
            Selection::Named(wanted) => wanted.iter().any(|wanted| Case::is_called(name, wanted)),
        }
    }
}
