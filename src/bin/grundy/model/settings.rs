//! Settings that lie around a problem's own: the workspace's below them, and flags above.

use super::comparison::{Mode, Tolerance};
use super::language::{Language, Languages};
use super::limits::{Limits, Mebibytes, Seconds};
use super::manifest::{FileName, Format, Manifest, Protocol};
use super::site::Site;
use crate::util::text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// `[package.metadata.grundy]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    #[serde(rename = "format")]
    _format: Format,
    /// For problems that name no judge that takes Rust.
    pub judge: Option<Site>,
    /// Of new solutions.
    lang: Option<String>,
    #[serde(default)]
    pub languages: Languages,
    pub python: Option<Python>,
    #[serde(default)]
    pub cflags: Flags,
    #[serde(default)]
    pub cxxflags: Flags,
    /// The user's program that sends a file to a judge.
    pub submit: Option<String>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Mebibytes>,
    pub output_limit: Option<Mebibytes>,
    pub compare: Option<Mode>,
    pub ignore_case: Option<bool>,
    pub tolerance: Option<Tolerance>,
    /// Crates that a judge has, beyond those in its record.
    #[serde(default)]
    pub crates: BTreeMap<String, toml::Table>,
    /// Keys that replace those of a judge's record.
    #[serde(default)]
    pub judges: BTreeMap<Site, toml::Table>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Python {
    #[serde(rename = "cpython", alias = "python3")]
    CPython,
    #[serde(rename = "pypy", alias = "pypy3")]
    PyPy,
}

impl Settings {
    /// The language that was asked for, or else the workspace's.
    pub fn language(&self, asked: Option<&str>) -> anyhow::Result<&Language> {
        self.languages.named(asked.or(self.lang.as_deref()).unwrap_or("rs"))
    }

    /// The problem's own, and the workspace's where it states none.
    pub fn limits_of(&self, manifest: &Manifest) -> Limits {
        let cpu = manifest.time_limit.or(self.time_limit);
        let memory = manifest.memory_limit.or(self.memory_limit);
        let output = manifest.output_limit.or(self.output_limit);
        Limits {
            cpu: cpu.map_or(Limits::DEFAULT.cpu, |limit| limit.0),
            memory: memory.map_or(Limits::DEFAULT.memory, |limit| limit.0),
            output: output.map_or(Limits::DEFAULT.output, |limit| limit.0),
        }
    }
}

/// A compiler's flags, written as one line or as a list.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "WrittenFlags")]
pub struct Flags(pub Vec<String>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected flags in quotes, or a list of them")]
enum WrittenFlags {
    Line(String),
    List(Vec<String>),
}

impl TryFrom<WrittenFlags> for Flags {
    type Error = anyhow::Error;

    fn try_from(written: WrittenFlags) -> anyhow::Result<Flags> {
        match written {
            WrittenFlags::Line(line) => Ok(Flags(text::split_words(&line)?)),
            WrittenFlags::List(words) => Ok(Flags(words)),
        }
    }
}

// Each flag overrides the key of the same name in `problem.toml`, and is saved as that key.
#[derive(Clone, Default, Serialize, clap::Args)]
#[serde(rename_all = "kebab-case")]
#[command(next_help_heading = "Limits and comparison")]
pub struct RuleFlags {
    /// CPU time; wall time may reach twice this plus 1 s [default: the problem's, else 2]
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<Seconds>,
    /// Memory touched [default: the problem's, else 1024]
    #[arg(long, value_name = "MIB")]
    pub memory_limit: Option<Mebibytes>,
    /// The most that may be printed [default: 256]
    #[arg(long, value_name = "MIB")]
    pub output_limit: Option<Mebibytes>,
    /// The solution reads a file of this name, not stdin
    #[arg(long, value_name = "NAME")]
    pub input_file: Option<FileName>,
    /// The solution writes a file of this name, not stdout
    #[arg(long, value_name = "NAME")]
    pub output_file: Option<FileName>,
    /// How output is compared with the answer [default: tokens]
    #[arg(long, value_name = "MODE")]
    pub compare: Option<Mode>,
    /// Take capital and small letters as equal
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ignore_case: bool,
    /// Absolute or relative error allowed in numbers with a point or an exponent
    #[arg(long, value_name = "EPS")]
    pub tolerance: Option<Tolerance>,
    /// Other answers may be right too: show an output that differs, as RAN
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub several_answers: bool,
    /// Let this program or source file judge the output
    #[arg(long, value_name = "CMD")]
    pub checker: Option<String>,
    /// Let this program or source file talk to the solution
    #[arg(long, value_name = "CMD")]
    pub interactor: Option<String>,
    /// How the checker and the interactor are called [default: testlib]
    #[arg(long, value_name = "NAME")]
    pub protocol: Option<Protocol>,
}

impl RuleFlags {
    /// Whether none was given.
    pub fn is_empty(&self) -> bool {
        toml::Table::try_from(self).is_ok_and(|given| given.is_empty())
    }
}
