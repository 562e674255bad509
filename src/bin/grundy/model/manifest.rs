//! `problem.toml`.

use super::comparison::{Mode, Tolerance};
use super::limits::{Mebibytes, Seconds};
use super::scoring::{CaseRules, Group, Objective, PointScale};
use super::site::Site;
use super::verdict::Verdict;
use crate::util::digest::Digest;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::Path;
use std::str::FromStr;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Manifest {
    pub format: Format,
    /// The catalogue problem that this one practises, and takes all that it does not say from.
    pub catalogue: Option<String>,
    pub title: Option<String>,
    /// What it was imported from, in words.
    pub source: Option<String>,
    /// What tells it from every other problem, so that importing it again finds it.
    pub identity: Option<String>,
    pub contest: Option<String>,
    /// Its name within the contest.
    pub letter: Option<String>,
    /// Its letter in each other contest that has it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub other_contests: BTreeMap<String, String>,
    pub topic: Option<String>,
    /// The problem's place in the course.
    pub order: Option<u32>,
    pub hint: Option<String>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Mebibytes>,
    pub output_limit: Option<Mebibytes>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub compare: Option<Mode>,
    pub ignore_case: Option<bool>,
    pub tolerance: Option<Tolerance>,
    /// Whether an output that differs from the answer may be right too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub several_answers: bool,
    pub checker: Option<Commands>,
    pub checker_time_limit: Option<Seconds>,
    pub interactor: Option<String>,
    /// Whether it needs an interactor, even if it has none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interactive: bool,
    pub protocol: Option<Protocol>,
    /// The most times that the solution runs on one case.
    pub passes: Option<NonZero<u8>>,
    pub handover: Option<Handover>,
    pub points: Option<PointScale>,
    pub objective: Option<Objective>,
    /// For a heuristic problem: the folder of its contest's tools, or else a program that scores.
    pub tools: Option<String>,
    pub scorer: Option<String>,
    /// Files or folders that are built with the solution.
    pub grader: Option<Commands>,
    /// What a grader imports the solution as.
    pub solution_name: Option<FileName>,
    /// Whether a solution with a `main` of its own is built without the grader.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub grader_is_optional: bool,
    /// What its judge does and grundy does not. Every report repeats these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unsupported: Vec<String>,
    /// For a Kattis validator, by case or folder of cases; `""` stands for all. With no checker
    /// they are flags of Kattis's default validator.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub validator_args: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Group>,
    /// By case name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub cases: BTreeMap<String, CaseRules>,
    /// Where the problem comes from, then other judges that have it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub judges: Vec<Listing>,
    /// By case name, why that case rejects programs that the real judge accepts.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub stricter_than_judge: BTreeMap<String, String>,
    /// By file name, the verdict that each solution in `wrong/` must get.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub wrong: BTreeMap<String, Verdict>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub generated: Vec<Recipe>,
}

impl Manifest {
    /// The validator's arguments for the case: its own, or else its nearest folder's.
    pub fn arguments_for(&self, case: &str) -> Vec<String> {
        let mut groups = Path::new(case).ancestors();
        let nearest = groups.find_map(|group| self.validator_args.get(group.to_str()?));
        nearest.cloned().unwrap_or_default()
    }

    /// What every report on the problem must say.
    pub fn caveats(&self) -> Vec<String> {
        self.unsupported.iter().map(|what| format!("unlike at its judge: {what}")).collect()
    }

    /// Its letter there, which may be empty; `None` if the contest does not have it.
    pub fn letter_in(&self, contest: &str) -> Option<&str> {
        if self.contest.as_deref() == Some(contest) {
            return Some(self.letter.as_deref().unwrap_or_default());
        }
        self.other_contests.get(contest).map(String::as_str)
    }

    pub fn is_heuristic(&self) -> bool {
        self.tools.is_some() || self.scorer.is_some()
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive || self.interactor.is_some()
    }
}

/// How checkers and interactors are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
}

/// Where the input of each pass after the first comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Handover {
    /// The checker or the interactor leaves `nextpass.in`, or else there is no further pass.
    #[default]
    Nextpass,
    /// What the checker prints.
    Checker,
    /// The interactor's log.
    Interactor,
    /// The same, and only the first pass is interactive.
    InteractorOnce,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a command in quotes, or a list of them")]
pub enum Commands {
    One(String),
    Several(Vec<String>),
}

impl Commands {
    pub fn lines(&self) -> &[String] {
        match self {
            Commands::One(line) => std::slice::from_ref(line),
            Commands::Several(lines) => lines,
        }
    }
}

/// The name of a file, with no folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

impl TryFrom<String> for FileName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if matches!(name.as_str(), "" | "." | "..") || name.contains(['/', '\\', ':', '\0']) {
            return Err(format!("expected a file's name with no folder, found {name:?}"));
        }
        Ok(FileName(name))
    }
}

impl FromStr for FileName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        name.to_owned().try_into()
    }
}

/// The version of a stored format. There is one so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Format;

impl TryFrom<i64> for Format {
    type Error = String;

    fn try_from(version: i64) -> Result<Self, String> {
        match version {
            1 => Ok(Format),
            2.. => {
                Err(format!("format {version} is newer than this grundy reads (1); update grundy"))
            }
            _ => Err(format!("there is no format {version}; write `format = 1`")),
        }
    }
}

impl From<Format> for i64 {
    fn from(_: Format) -> i64 {
        1
    }
}

/// The problem's page at one judge.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    #[serde(rename = "name")]
    pub site: Site,
    pub id: String,
    pub url: String,
    /// How this judge's version differs.
    pub note: Option<String>,
}

impl Listing {
    /// Whether `name` is this listing's id, with or without the judge: `poj1067`, `dp_k`.
    pub fn is_called(&self, name: &str) -> bool {
        let plain = |text: &str| text.replace([' ', '-', '_'], "").to_lowercase();
        let with_site = format!("{}{}", self.site, self.id);
        plain(name) == plain(&with_site) || plain(name) == plain(&self.id)
    }
}

/// A case that is too large to store: how `kit.rs` makes it, and what must come out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Recipe {
    pub generator: String,
    pub seed: u64,
    pub input_sha256: Option<Digest>,
    pub answer_sha256: Option<Digest>,
}

impl Recipe {
    pub fn name(&self) -> String {
        format!("{}-{}", self.generator, self.seed)
    }
}
