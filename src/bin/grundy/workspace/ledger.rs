//! `.imported.toml`: what an import wrote in a folder, so that the next one can tell that from the
//! user's own work.

use super::draft::Contents;
use crate::model::Format;
use crate::platform::interrupt;
use crate::util::digest::Digest;
use crate::util::{files, paths, toml_file};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const LEDGER: &str = ".imported.toml";

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    format: Format,
    /// The folder's name, by which it is known if it is renamed by hand.
    pub name: Option<String>,
    /// By their paths in the folder.
    pub files: BTreeMap<String, Digest>,
    /// The keys that it gave `problem.toml`.
    pub manifest: Option<toml::Table>,
}

/// What becomes of a file that the user has edited, when the import brings it unchanged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edits {
    Stay,
    ArePutAside,
}

/// An import's files for one folder, written beside it.
pub struct Staged {
    pub folder: TempDir,
    ledger: Ledger,
}

impl Ledger {
    /// Records the folder's present name, if it was imported.
    pub fn note_name(folder: &Path) -> Result<()> {
        if !folder.join(LEDGER).exists() {
            return Ok(());
        }
        let ledger = Ledger { name: Some(paths::name(folder)), ..Ledger::read(folder)? };
        files::replace(&folder.join(LEDGER), toml::to_string(&ledger)?.as_bytes())
    }

    pub fn read(folder: &Path) -> Result<Ledger> {
        let path = folder.join(LEDGER);
        if path.exists() { toml_file::read(&path) } else { Ok(Ledger::default()) }
    }
}

impl Staged {
    pub fn new(
        destination: &Path,
        contents: &Contents,
        manifest: Option<toml::Table>,
    ) -> Result<Staged> {
        let folder = files::draft_folder(paths::folder(destination))?;
        let mut ledger =
            Ledger { manifest, name: Some(paths::name(destination)), ..Ledger::default() };
        for (name, content) in contents {
            content.write(folder.path(), name)?;
            ledger.files.insert(paths::portable(name), Digest::of_file(&folder.path().join(name))?);
        }
        fs::write(folder.path().join(LEDGER), toml::to_string(&ledger)?)?;
        Ok(Staged { folder, ledger })
    }

    /// Makes these the imported part of the folder. Gives the user's files that were put aside.
    pub fn install(self, destination: &Path, edits: Edits) -> Result<Vec<PathBuf>> {
        if !destination.exists() {
            files::publish(self.folder, destination)?;
            return Ok(Vec::new());
        }
        let old = Ledger::read(destination)?;
        // All the slow work comes first, so that Ctrl-C leaves the folder as it was.
        let mut present = BTreeMap::new();
        for name in old.files.keys().chain(self.ledger.files.keys()) {
            interrupt::check()?;
            if paths::within(Path::new(name)).is_some()
                && !present.contains_key(name)
                && let Ok(hash) = Digest::of_file(&destination.join(name))
            {
                present.insert(name, hash);
            }
        }
        let is_edited =
            |name: &String| present.get(name).is_some_and(|hash| old.files.get(name) != Some(hash));

        let mut put_aside = Vec::new();
        for (name, hash) in &self.ledger.files {
            let stays =
                edits == Edits::Stay && is_edited(name) && old.files.get(name) == Some(hash);
            if stays || present.get(name) == Some(hash) {
                continue;
            }
            if is_edited(name) {
                put_aside.push(files::put_aside(&destination.join(name))?);
            }
            files::rename(&self.folder.path().join(name), &destination.join(name))?;
        }
        // A case stays whole if the user has changed either half of it.
        let stem = |name: &String| Path::new(name).with_extension("");
        let edited: HashSet<PathBuf> =
            old.files.keys().filter(|name| is_edited(name)).map(stem).collect();
        for name in old.files.keys().filter(|name| present.contains_key(name)) {
            if !self.ledger.files.contains_key(name) && !edited.contains(&stem(name)) {
                fs::remove_file(destination.join(name))?;
            }
        }
        files::rename(&self.folder.path().join(LEDGER), &destination.join(LEDGER))?;
        Ok(put_aside)
    }
}
