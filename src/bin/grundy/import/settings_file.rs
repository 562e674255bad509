//! Reads a package's files of settings, within limits on their size and depth.

use crate::model::{Mebibytes, Seconds};
use crate::util::text;
use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use std::path::Path;

/// The most that a file of settings, or a request, may hold.
pub const MOST_BYTES: usize = 16 << 20;

pub fn read_text(path: &Path) -> Result<String> {
    let shown = text::shown(path);
    let size = path.metadata().with_context(|| format!("cannot read {shown}"))?.len();
    ensure!(size <= MOST_BYTES as u64, "{shown} is larger than {} MiB", MOST_BYTES >> 20);
    text::load(path)
}

/// A file that is missing or empty gives the default. The parser bounds its depth and its aliases.
pub fn read_yaml<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    // `No` is an answer, and not a boolean.
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    let parsed = serde_saphyr::from_str_with_options::<Option<T>>(&read_text(path)?, options);
    let parsed = parsed.map_err(|error| anyhow!("{}: {error}", text::shown(path)))?;
    Ok(parsed.unwrap_or_default())
}

/// Tools write 0 for a limit that they do not know.
pub fn seconds(limit: Option<f64>) -> Result<Option<Seconds>> {
    limit.filter(|&limit| limit != 0.0).map(Seconds::try_from).transpose().context("the time-limit")
}

pub fn mebibytes(limit: Option<f64>) -> Result<Option<Mebibytes>> {
    limit
        .filter(|&limit| limit != 0.0)
        .map(Mebibytes::try_from)
        .transpose()
        .context("the memory-limit or the output-limit")
}
