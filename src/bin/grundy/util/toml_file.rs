//! Reading TOML files, and editing them without losing comments.

use super::{files, text};
use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use std::path::Path;
use toml_edit::DocumentMut;

/// For `problem.toml` and a workspace's `Cargo.toml`. That is room for 30,000 problems.
const MOST_SETTINGS_MIB: u64 = 4;

/// The text of a file that people write by hand.
pub fn load_settings(path: &Path) -> Result<String> {
    let text =
        std::fs::File::open(path).and_then(|file| text::read_at_most(file, MOST_SETTINGS_MIB));
    text.with_context(|| format!("cannot read {}", text::shown(path)))
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse(&text::load(path)?, path)
}

/// Parses the text of the file at `path`, naming the line of any mistake.
pub fn parse<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count();
        let source: String = text.lines().nth(line).unwrap_or_default().chars().take(200).collect();
        anyhow!("{}, line {}: {}\n  {source}", text::shown(path), line + 1, error.message())
    })
}

/// Changes the file. It is not written if nothing changes.
pub fn edit(path: &Path, change: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<()> {
    let cannot_read = || format!("cannot read {}", text::shown(path));
    let mut document: DocumentMut = text::load(path)?.parse().with_context(cannot_read)?;
    let before = document.to_string();
    change(&mut document)?;
    let after = document.to_string();
    if after != before {
        files::replace(path, after.as_bytes())?;
    }
    Ok(())
}

/// Sets a key, keeping the comments around its old value.
pub fn set(table: &mut toml_edit::Table, key: &str, mut item: toml_edit::Item) {
    if let Some(old) = table.get(key).and_then(toml_edit::Item::as_value)
        && let Some(new) = item.as_value_mut()
    {
        *new.decor_mut() = old.decor().clone();
    }
    table[key] = item;
}
