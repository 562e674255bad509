//! Entries that depend on files which are known only once the work is done, such as the modules
//! that a compiler read.
//!
//! Such an entry records those files with their hashes. If they have changed, their new hashes
//! lead to the next key to try.

use super::store::{Cache, Entry};
use crate::util::digest::Digest;
use crate::util::{files, paths};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const RECORD: &str = "sources.json";

/// What some work depended on.
pub enum Inputs {
    /// The contents of these files, the names in these folders, and the absence of what is absent.
    Paths(Vec<PathBuf>),
    /// Something that cannot be tracked, so that the work must be done each time.
    Unknown,
}

pub struct Artifact {
    pub entry: Entry,
    /// Changes whenever anything that it was made from does.
    pub fingerprint: Digest,
    /// The files among those.
    pub inputs: Vec<PathBuf>,
}

type Hashes = Vec<(PathBuf, Option<Digest>)>;

impl Cache {
    /// The entry for this key whose inputs are unchanged; `fill` makes it if there is none.
    pub fn tracked(
        &self,
        mut key: Digest,
        fill: impl FnOnce(&Path) -> Result<Inputs>,
    ) -> Result<Artifact> {
        let started = SystemTime::now();
        while let Some(entry) = self.get(&key) {
            let record = fs::read(entry.path().join(RECORD)).unwrap_or_default();
            let recorded: Option<Hashes> = serde_json::from_slice(&record).ok();
            let current = hashed(recorded.iter().flatten().map(|(path, _)| path.clone()));
            key = extended(&key, &current);
            if recorded.as_ref() == Some(&current) {
                let inputs = current.into_iter().map(|(path, _)| path).collect();
                return Ok(Artifact { entry, fingerprint: key, inputs });
            }
        }

        let draft = self.draft()?;
        let mut inputs = Vec::new();
        if let Inputs::Paths(paths) = fill(draft.path())? {
            inputs = paths;
            let hashes = hashed(inputs.clone());
            // A file saved meanwhile may differ from what the work saw.
            let is_settled = hashes.iter().all(|(path, _)| !has_changed_since(path, started));
            if is_settled && let Ok(record) = serde_json::to_vec(&hashes) {
                fs::write(draft.path().join(RECORD), record)?;
                let fingerprint = extended(&key, &hashes);
                return Ok(Artifact { entry: self.publish(&key, draft), fingerprint, inputs });
            }
        }
        let fingerprint = Digest::of([format!("{key:?} {started:?}")]);
        Ok(Artifact { entry: draft, fingerprint, inputs })
    }
}

fn has_changed_since(path: &Path, time: SystemTime) -> bool {
    let modified = fs::metadata(path).and_then(|file| file.modified());
    modified.is_ok_and(|date| (time..=SystemTime::now()).contains(&date))
}

fn hashed(inputs: impl IntoIterator<Item = PathBuf>) -> Hashes {
    let mut hashes = Hashes::new();
    for path in inputs {
        let hash = if path.is_dir() {
            Some(Digest::of(files::entries(&path).iter().map(|entry| paths::name(entry))))
        } else {
            Digest::of_file(&path).ok()
        };
        hashes.push((path, hash));
    }
    hashes
}

fn extended(key: &Digest, hashes: &Hashes) -> Digest {
    Digest::of([format!("{key:?} {hashes:?}")])
}
