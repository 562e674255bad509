//! `problem.toml`.

use super::Site;
use crate::digest::Digest;
use crate::judge::{Mode, Tolerance};
use crate::limits::{Mebibytes, Seconds};
use crate::text;
use anyhow::{Context, Result, anyhow};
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
    /// Where the problem comes from, then other judges that have it.
    #[serde(default)]
    pub judges: Vec<Listing>,
    /// By case name, why that case rejects programs that the real judge accepts.
    #[serde(default)]
    pub stricter_than_judge: BTreeMap<String, String>,
    #[serde(default)]
    pub generated: Vec<Recipe>,
}

/// The version of a stored format. There is one so far.
#[derive(Debug, Default, Deserialize)]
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
        let text =
            text::read(path).with_context(|| format!("cannot read {}", text::shown(path)))?;
        // The version first: a newer format may well have keys that this one lacks.
        parse_toml::<Versioned>(&text, path)?;
        parse_toml(&text, path)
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
