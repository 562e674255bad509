//! Groups of cases, and what they are worth. Every importer translates into this.

use super::limits::{Limits, Mebibytes, Seconds};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Group {
    pub name: String,
    /// Names of cases, folders, or patterns with a `*`. With none, its own name is meant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<String>,
    pub score: Points,
    #[serde(default)]
    pub rule: Rule,
    /// Whether one rejected case leaves it with nothing, whatever its rule.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub all_must_pass: bool,
    /// The groups that must pass before it can score.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Mebibytes>,
}

/// How a group's score comes from its cases'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// All or nothing.
    #[default]
    All,
    /// The cases share its score. Under the rules after the next, each is worth all of it.
    Sum,
    /// The points that the checker gives add up, to at most its score.
    Points,
    Least,
    Best,
    Mean,
    Product,
}

/// What one case has of its own.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct CaseRules {
    /// Its part of a group whose rule is `sum`.
    pub score: Option<Points>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Mebibytes>,
}

/// Limits that a case has in place of its problem's.
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnLimits {
    pub time: Option<Seconds>,
    pub memory: Option<Mebibytes>,
}

impl OwnLimits {
    pub fn over(self, usual: Limits) -> Limits {
        Limits {
            cpu: self.time.map_or(usual.cpu, |limit| limit.0),
            memory: self.memory.map_or(usual.memory, |limit| limit.0),
            ..usual
        }
    }
}

/// The most that a checker may give for a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    /// It is in no group.
    Unstated,
    /// Its group is all or nothing.
    PassOrFail(f64),
    UpTo(f64),
    Unbounded,
}

/// What a checker gives besides its verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// From 0 to 1.
    Share(f64),
    Points(f64),
}

/// What the points of a testlib checker mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PointScale {
    Absolute,
    Fraction,
    Percent,
    /// A fraction up to 1, and a percentage above.
    #[default]
    FractionOrPercent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    #[default]
    Maximize,
    Minimize,
}

impl Objective {
    pub fn prefers(self, score: f64, to: f64) -> bool {
        if self == Objective::Maximize { score > to } else { score < to }
    }
}

/// A group's or a case's worth as users write it. `inf` stands for no maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "toml::Value")]
pub struct Points(pub f64);

impl TryFrom<f64> for Points {
    type Error = anyhow::Error;

    fn try_from(points: f64) -> Result<Self> {
        ensure!(points >= 0.0, "expected a score that is 0 or more");
        Ok(Points(points))
    }
}

impl From<Points> for toml::Value {
    fn from(points: Points) -> Self {
        super::limits::number(points.0)
    }
}

/// A score as it is reported: without the error of adding up thirds, and `30`, not `30.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize)]
pub struct Score(pub f64);

impl Score {
    pub fn of(exact: f64) -> Score {
        let is_whole = exact.fract() == 0.0;
        // Adding 0 turns -0 into 0.
        Score(if is_whole { exact + 0.0 } else { (exact * 1e6).round() / 1e6 })
    }
}

impl Serialize for Score {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        super::limits::number(self.0).serialize(serializer)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Group {
    pub fn has(&self, case: &str) -> bool {
        let matches = |pattern: &String| match pattern.split_once('*') {
            Some((start, end)) => case.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
            None => case.starts_with(pattern) && Path::new(case).starts_with(pattern),
        };
        if self.cases.is_empty() { matches(&self.name) } else { self.cases.iter().any(matches) }
    }

    /// The subtasks that these cases plainly name, as `subtask2/a` and `sub2_01` do, with equal
    /// shares of 100. There are none unless there are two.
    pub fn named_by(cases: &[String]) -> Vec<Group> {
        let mut members = BTreeMap::<u32, Vec<String>>::new();
        for case in cases {
            match subtask_of(case) {
                Some(number) => members.entry(number).or_default().push(case.clone()),
                None if super::Case::is_sample(case) => {}
                // It would count for nothing.
                None => return Vec::new(),
            }
        }
        let is_scored = |(&number, names): (&u32, &Vec<String>)| {
            number > 0 && !names.iter().all(|name| super::Case::is_sample(name))
        };
        let scored = members.iter().filter(|&it| is_scored(it)).count();
        if scored < 2 {
            return Vec::new();
        }
        let mut groups = Vec::new();
        for (number, names) in &members {
            let score = if is_scored((number, names)) { 100.0 / scored as f64 } else { 0.0 };
            let name = format!("subtask{number}");
            groups.push(Group {
                name,
                cases: names.clone(),
                score: Points(score),
                ..Group::default()
            });
        }
        groups
    }
}

fn subtask_of(case: &str) -> Option<u32> {
    let name = case.to_ascii_lowercase();
    for word in ["subtask", "sub", "batch", "group"] {
        for (at, _) in name.match_indices(word) {
            let after = name[at + word.len()..].trim_start_matches(['_', '-', ' ']);
            let rest = after.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let starts_word = !name[..at].ends_with(|last: char| last.is_alphabetic());
            // `sub1` alone is as likely a case of a problem on subtraction.
            if starts_word
                && !rest.is_empty()
                && let Ok(number) = after[..after.len() - rest.len()].parse()
            {
                return Some(number);
            }
        }
    }
    None
}
