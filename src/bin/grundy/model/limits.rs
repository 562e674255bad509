//! How much time, memory and output a program may use.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: Size,
    pub output: Size,
}

impl Limits {
    pub const DEFAULT: Limits =
        Limits { cpu: Duration::from_secs(2), memory: Size::mib(1024), output: Size::mib(256) };

    /// For programs that are not being judged: compilers, generators and the like.
    pub const HELPER: Limits =
        Limits { cpu: Duration::from_secs(120), memory: Size::mib(4096), output: Size::mib(2048) };

    /// How long a program that only waits is given.
    pub fn wall(&self) -> Duration {
        2 * self.cpu + Duration::from_secs(1)
    }
}

/// A number of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size(pub u64);

impl Size {
    pub const fn mib(count: u64) -> Size {
        Size(count << 20)
    }

    pub fn in_kib(self) -> u64 {
        self.0 >> 10
    }

    pub fn in_mib(self) -> f64 {
        self.0 as f64 / f64::from(1 << 20)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0.trailing_zeros() {
            20.. => write!(formatter, "{} MiB", self.0 >> 20),
            10.. => write!(formatter, "{} KiB", self.0 >> 10),
            _ => write!(formatter, "{} bytes", self.0),
        }
    }
}

/// A time limit as users write it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "toml::Value")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = anyhow::Error;

    fn try_from(seconds: f64) -> Result<Self> {
        ensure!((0.001..=86_400.0).contains(&seconds), "expected 0.001 to 86400 seconds");
        Ok(Seconds(Duration::from_secs_f64(seconds)))
    }
}

impl FromStr for Seconds {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

/// A memory or output limit as users write it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "toml::Value")]
pub struct Mebibytes(pub Size);

impl TryFrom<f64> for Mebibytes {
    type Error = anyhow::Error;

    fn try_from(mib: f64) -> Result<Self> {
        ensure!(mib > 0.0 && mib <= 1_048_576.0, "expected a number of MiB above 0, up to 1048576");
        Ok(Mebibytes(Size((mib * f64::from(1 << 20)).ceil() as u64)))
    }
}

impl FromStr for Mebibytes {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

impl From<Seconds> for toml::Value {
    fn from(limit: Seconds) -> Self {
        number(limit.0.as_secs_f64())
    }
}

impl From<Mebibytes> for toml::Value {
    fn from(limit: Mebibytes) -> Self {
        number(limit.0.in_mib())
    }
}

/// `2`, not `2.0`.
pub(super) fn number(value: f64) -> toml::Value {
    if value.fract() == 0.0 && value.abs() < 9e18 { (value as i64).into() } else { value.into() }
}
