//! Turns other tools' problems into drafts. It writes nothing.

mod companion;
mod compete;
mod kattis;
mod listener;
mod naming;
mod packages;

pub use companion::Task;
pub use listener::{Arrival, Listener, PORTS};

use crate::workspace::{Content, Draft};
use crate::{archive, files, text};
use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// The most that a file of settings, or a request, may hold.
const MOST_BYTES: usize = 16 << 20;

pub struct Import {
    pub drafts: Vec<Result<Draft>>,
    /// The drafts may point into this.
    _unzipped: Option<TempDir>,
}

pub fn read(path: &Path) -> Result<Import> {
    let path = &path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if path.is_file() && (name.ends_with(".prob") || name.ends_with(".json")) {
        return Ok(Import { drafts: vec![companion::from_file(path)], _unzipped: None });
    }
    let is_marker = ["Cargo.toml", "problem.yaml", "problem.xml", "info.toml"].contains(&&*name);
    let path = if is_marker { &path.with_file_name("") } else { path };
    let unzipped = path.is_file().then(|| archive::unpack(path)).transpose()?;
    let folder = unzipped.as_ref().map_or_else(|| path.clone(), |it| unwrapped(it.path()));
    let name = if path.is_file() { path.file_stem() } else { path.file_name() };
    let name = &*name.unwrap_or_default().to_string_lossy();

    let has = |marker: &str| folder.join(marker).exists();
    let saved_by_cph = |folder: PathBuf| {
        let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
        files.filter(|file| file.extension().is_some_and(|end| end == "prob"))
    };
    let mut probs: Vec<PathBuf> =
        saved_by_cph(folder.clone()).chain(saved_by_cph(folder.join(".cph"))).collect();
    probs.sort();
    let drafts = match () {
        () if has("problem.yaml") || has("data/secret") => vec![kattis::read(&folder, name)],
        () if has("problem.xml") => vec![packages::polygon(&folder, name)],
        () if has("info.toml") => vec![packages::library_checker(&folder, name)],
        () if compete::is_package(&folder) => compete::read(&folder)?,
        () if !probs.is_empty() => probs.iter().map(|file| companion::from_file(file)).collect(),
        () => vec![packages::bare_cases(&folder, name, path)],
    };
    Ok(Import { drafts, _unzipped: unzipped })
}

/// The folder inside, if that is all that a zip file held.
fn unwrapped(folder: &Path) -> PathBuf {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let entries =
        entries.filter(|it| it.file_name() != "__MACOSX" && it.file_name() != ".DS_Store");
    match &entries.map(|entry| entry.path()).collect::<Vec<_>>()[..] {
        [only] if only.is_dir() && !only.ends_with("data") => only.clone(),
        _ => folder.to_owned(),
    }
}

fn read_text(path: &Path) -> Result<String> {
    let cannot_read = || format!("cannot read {}", text::shown(path));
    let size = path.metadata().with_context(cannot_read)?.len();
    ensure!(
        size <= MOST_BYTES as u64,
        "{} is larger than {} MiB",
        text::shown(path),
        MOST_BYTES >> 20
    );
    text::load(path)
}

/// A file that is missing or empty gives the default.
fn read_yaml<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let text = if path.exists() { read_text(path)? } else { String::new() };
    let parsed = serde_norway::from_str::<Option<T>>(&text);
    Ok(parsed.with_context(|| text::shown(path))?.unwrap_or_default())
}

impl Draft {
    /// Copies a file or a folder of the package into the problem's folder.
    fn copy(&mut self, from: &Path, to: &Path) -> Result<()> {
        if !from.is_dir() {
            ensure!(from.is_file(), "there is no file {}", text::shown(from));
            self.files.retain(|(name, _)| name != to);
            self.files.push((to.to_owned(), Content::Copy(from.to_owned())));
            return Ok(());
        }
        files::under(from)?.iter().try_for_each(|file| self.copy(&from.join(file), &to.join(file)))
    }

    /// Sets a limit, unless it is 0, which tools write when they do not know it.
    fn set_limit(&mut self, key: &str, limit: Option<f64>) {
        match limit.filter(|&limit| limit != 0.0) {
            Some(whole) if whole.fract() == 0.0 => self.set(key, whole as i64),
            Some(limit) => self.set(key, limit),
            None => {}
        }
    }

    fn set_validator_args(&mut self, cases: &str, arguments: Vec<String>) {
        let table = self.manifest.entry("validator-args").or_insert(toml_edit::table());
        table[cases] = toml_edit::value(toml_edit::Array::from_iter(arguments));
    }
}
