//! Reads a package's files of settings, within limits on their size and depth.

use crate::model::{Mebibytes, Seconds};
use crate::util::text;
use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use std::path::Path;

/// The most that a file of settings, or a request, may hold.
pub const MOST_BYTES: usize = 16 << 20;
/// Parsers recurse on nesting, or take quadratic time.
pub const DEEPEST: usize = 128;

pub fn read_text(path: &Path) -> Result<String> {
    let shown = text::shown(path);
    let size = path.metadata().with_context(|| format!("cannot read {shown}"))?.len();
    ensure!(size <= MOST_BYTES as u64, "{shown} is larger than {} MiB", MOST_BYTES >> 20);
    text::load(path)
}

/// A file that is missing or empty gives the default.
pub fn read_yaml<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    let text = read_text(path)?;
    let shown = text::shown(path);
    ensure!(!is_too_deep(&text), "{shown} is nested more than {DEEPEST} deep");
    Ok(serde_norway::from_str::<Option<T>>(&text).context(shown)?.unwrap_or_default())
}

/// Brackets in a block of text, such as a sample's input, do not count.
fn is_too_deep(yaml: &str) -> bool {
    let mut depth = 0_usize;
    let mut block_indent = None;
    for line in yaml.lines() {
        let content = line.trim_start_matches([' ', '-']);
        let indent = line.len() - content.len();
        if block_indent.is_some_and(|outer| indent > outer || content.is_empty()) {
            continue;
        }
        let starts_block =
            depth == 0 && line.trim_end_matches([' ', '+', '-']).ends_with(['|', '>']);
        block_indent = starts_block.then_some(indent);
        for letter in content.chars() {
            match letter {
                '[' | '{' => depth += 1,
                ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth + indent / 2 > DEEPEST {
                return true;
            }
        }
    }
    false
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
