//! `problem.toml`.

use super::Site;
use crate::digest::Digest;
use crate::judge::{Mode, Protocol, Tolerance};
use crate::limits::{Mebibytes, Seconds};
use crate::text;
use anyhow::{Result, anyhow};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Manifest {
    #[serde(rename = "format")]
    _format: Format,
    /// The catalogue problem that this one practises, and takes all that it does not say from.
    pub catalogue: Option<String>,
    /// What it was imported from, so that importing that again finds it.
    pub source: Option<String>,
    pub contest: Option<String>,
    /// Its name within the contest.
    pub letter: Option<String>,
    pub title: Option<String>,
    pub topic: Option<String>,
    /// The problem's place in the course.
    pub order: Option<u32>,
    pub hint: Option<String>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Mebibytes>,
    pub output_limit: Option<Mebibytes>,
    pub compare: Option<Mode>,
    #[serde(default)]
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    #[serde(default)]
    pub checker: Commands,
    pub interactor: Option<String>,
    /// Whether it needs an interactor, even if it has none.
    #[serde(default)]
    pub interactive: bool,
    pub protocol: Option<Protocol>,
    /// For a Kattis validator, by case or folder of cases; `""` stands for all. With no checker
    /// they are flags of Kattis's default validator.
    #[serde(default)]
    pub validator_args: BTreeMap<String, Vec<String>>,
    /// Where the problem comes from, then other judges that have it.
    #[serde(default)]
    pub judges: Vec<Listing>,
    /// By case name, why that case rejects programs that the real judge accepts.
    #[serde(default)]
    pub stricter_than_judge: BTreeMap<String, String>,
    #[serde(default)]
    pub generated: Vec<Recipe>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(untagged, expecting = "expected a command in quotes, or a list of them")]
pub enum Commands {
    #[default]
    #[serde(skip)]
    None,
    One(String),
    Several(Vec<String>),
}

impl Commands {
    pub fn lines(&self) -> &[String] {
        match self {
            Commands::None => &[],
            Commands::One(line) => std::slice::from_ref(line),
            Commands::Several(lines) => lines,
        }
    }
}

/// The version of a stored format. There is one so far.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "i64")]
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

/// The problem's page at one judge.
#[derive(Debug, Deserialize)]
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
    /// Whether `name` is this listing's id, with or without the judge: `poj1067`, `POJ-1067`, `dp_k`.
    pub fn is_called(&self, name: &str) -> bool {
        let plain = |text: &str| text.replace([' ', '-', '_'], "").to_lowercase();
        [plain(&self.to_string()), plain(&self.id)].contains(&plain(name))
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.site, self.id)
    }
}

/// A case that is too large to store: how `kit.rs` makes it, and what must come out.
#[derive(Debug, Deserialize)]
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

impl Manifest {
    pub fn read(path: &Path) -> Result<Manifest> {
        #[derive(Deserialize)]
        struct Versioned {
            #[serde(rename = "format")]
            _format: Format,
        }
        let text = text::load(path)?;
        // The version first: a newer format may well have keys that this one lacks.
        parse_toml::<Versioned>(&text, path)?;
        parse_toml(&text, path)
    }

    /// The file at `path`, with the keys that it lacks taken from the one at `original`.
    pub fn read_over(path: &Path, original: &Path) -> Result<Manifest> {
        let table = |path| parse_toml::<toml::Table>(&text::read(path)?, path);
        let mut merged = table(original)?;
        merged.extend(table(path)?);
        Ok(merged.try_into()?)
    }

    pub fn arguments_for(&self, case: &str) -> Vec<String> {
        let nearest =
            Path::new(case).ancestors().find_map(|group| self.validator_args.get(group.to_str()?));
        nearest.cloned().unwrap_or_default()
    }
}

/// Parses the text of the file at `path`, naming the line of any mistake.
pub fn parse_toml<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = memchr::memchr_iter(b'\n', before).count();
        let source = text.lines().nth(line).unwrap_or_default();
        anyhow!("{}, line {}: {}\n  {source}", text::shown(path), line + 1, error.message())
    })
}
