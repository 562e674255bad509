//! When two tokens count as equal.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Any white space separates tokens
    #[default]
    Tokens,
    /// Ignore only trailing blanks, CR and final empty lines
    Lines,
    /// As CMS does: line breaks count, and other white space only separates tokens
    #[serde(rename = "white-diff")]
    WhiteDiff,
    /// Every byte counts
    Exact,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    /// As Kattis has them: these hold for integers too.
    pub absolute_error: Option<Tolerance>,
    pub relative_error: Option<Tolerance>,
}

impl Comparison {
    pub fn accepts(&self, found: &[u8], expected: &[u8]) -> bool {
        found == expected
            || self.ignore_case && found.eq_ignore_ascii_case(expected)
            || self.tolerance.is_some_and(|tolerance| tolerance.accepts(found, expected))
            || self.accepts_as_kattis(found, expected)
    }

    fn accepts_as_kattis(&self, found: &[u8], expected: &[u8]) -> bool {
        if self.absolute_error.is_none() && self.relative_error.is_none() {
            return false;
        }
        let (Some(value), Some(wanted)) = (decimal(found), decimal(expected)) else {
            return false;
        };
        let error = (value - wanted).abs();
        self.absolute_error.is_some_and(|allowed| error <= allowed.0)
            || self.relative_error.is_some_and(|allowed| error <= allowed.0 * wanted.abs())
    }

    /// These rules, changed by the flags of Kattis's default validator.
    pub fn with_kattis_flags(mut self, flags: &[String]) -> Result<Comparison> {
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut error = || {
                let number = flags.next().map_or("", String::as_str);
                number.parse().map(Some).with_context(|| format!("after {flag}"))
            };
            match flag.as_str() {
                "case_sensitive" => self.ignore_case = false,
                "space_change_sensitive" => self.mode = Mode::Exact,
                "float_absolute_tolerance" => self.absolute_error = error()?,
                "float_relative_tolerance" => self.relative_error = error()?,
                "float_tolerance" => {
                    self.absolute_error = error()?;
                    self.relative_error = self.absolute_error;
                }
                _ => bail!("`{flag}` is not a flag of Kattis's default validator"),
            }
        }
        Ok(self)
    }

    /// The flag under which these tokens would have been equal.
    pub fn advice(&self, found: &[u8], expected: &[u8]) -> Option<String> {
        if found.eq_ignore_ascii_case(expected) {
            return Some(
                "only the letter case differs; if the judge allows that, use --ignore-case".into(),
            );
        }
        if self.tolerance.is_some() {
            return None;
        }
        let usual = [1e-9, 1e-6, 1e-4, 1e-3];
        let enough = usual.into_iter().find(|&error| Tolerance(error).accepts(found, expected))?;
        Some(format!(
            "the numbers are close; if the judge allows an error, use --tolerance {enough:e}"
        ))
    }
}

/// The absolute or relative error allowed in a number with a point or an exponent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

impl Tolerance {
    fn accepts(self, found: &[u8], expected: &[u8]) -> bool {
        let is_fraction = |token: &[u8]| token.iter().any(|byte| b".eE".contains(byte));
        let (Some(value), Some(wanted)) = (decimal(found), decimal(expected)) else {
            return false;
        };
        // The slack keeps an error of exactly the tolerance from failing on binary rounding.
        (is_fraction(found) || is_fraction(expected))
            && (value - wanted).abs() <= self.0 * wanted.abs().max(1.0) * (1.0 + 1e-6)
    }
}

/// A finite decimal number. `inf` and `nan` are words.
fn decimal(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

impl TryFrom<f64> for Tolerance {
    type Error = anyhow::Error;

    fn try_from(error: f64) -> Result<Self> {
        ensure!(
            error >= 0.0 && error.is_finite(),
            "expected a number that is 0 or more, such as 1e-6"
        );
        Ok(Tolerance(error))
    }
}

impl FromStr for Tolerance {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}
