//! A folder of problems: `Cargo.toml`, `problems/`, `testdata/` and the library in `src/`.

use super::draft;
use crate::model::{Format, Manifest, Origin, Problem, Settings};
use crate::util::files::{self, Lock};
use crate::util::{paths, text, toml_file};
use anyhow::{Result, ensure};
use serde::Deserialize;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Workspace {
    pub root: PathBuf,
    pub origin: Origin,
    pub settings: Settings,
    /// The paths of the binaries that its `Cargo.toml` listed when it was opened.
    pub(super) binaries: HashSet<String>,
}

/// What grundy reads of a `Cargo.toml`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct CargoManifest {
    package: Package,
    bin: Vec<Binary>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
struct Metadata {
    grundy: Option<Settings>,
}

#[derive(Deserialize)]
struct Binary {
    path: Option<String>,
}

impl CargoManifest {
    pub(super) fn binaries(self) -> HashSet<String> {
        self.bin.into_iter().filter_map(|binary| binary.path).collect()
    }
}

impl Workspace {
    /// The nearest folder, from `start` upward, whose `Cargo.toml` has `[package.metadata.grundy]`.
    pub fn around(start: &Path) -> Result<Option<Workspace>> {
        for root in start.ancestors() {
            let path = root.join("Cargo.toml");
            if !path.is_file() {
                continue;
            }
            let text = toml_file::load_settings(&path)?;
            // A mistake in some other project's manifest is no concern of ours.
            if !text.contains("grundy") {
                continue;
            }
            let mut manifest: CargoManifest = toml_file::parse(&text, &path)?;
            if let Some(settings) = manifest.package.metadata.grundy.take() {
                let binaries = manifest.binaries();
                let root = root.to_owned();
                return Ok(Some(Workspace { root, origin: Origin::Workspace, settings, binaries }));
            }
        }
        Ok(None)
    }

    /// Whether this is grundy's own source, whose problems are the catalogue.
    pub fn is_clone(&self) -> bool {
        Workspace::is_clone_at(&self.root)
    }

    pub(super) fn is_clone_at(root: &Path) -> bool {
        root.join(".cargo/solvers").is_dir()
    }

    /// Held by whatever changes the workspace's files.
    pub fn lock(&self) -> Result<Lock> {
        let lock = Lock::wait_for(&self.root.join("target").join("grundy.lock"))?;
        files::remove_drafts(&self.root.join("problems"));
        files::remove_drafts(&self.root.join("testdata"));
        Ok(lock)
    }

    pub fn problem_names(&self) -> Vec<String> {
        let folders = files::entries(&self.root.join("problems"));
        let mut names: Vec<String> = folders.iter().map(|folder| paths::name(folder)).collect();
        names.retain(|name| self.has(name));
        names.sort_by(|a, b| text::natural_order(a, b));
        names
    }

    pub fn has(&self, name: &str) -> bool {
        !name.starts_with('.')
            && !name.contains(std::path::is_separator)
            && self.manifest_path(name).is_file()
    }

    pub fn problem(&self, name: &str) -> Result<Problem> {
        Ok(self.problem_with(name, read_manifest(&self.manifest_path(name))?))
    }

    pub fn problem_with(&self, name: &str, manifest: Manifest) -> Problem {
        Problem {
            name: name.to_owned(),
            manifest,
            root: self.root.clone(),
            folder: self.root.join("problems").join(name),
            cases_folder: self.root.join("testdata").join(name),
            remark: None,
            origin: self.origin,
            languages: self.settings.languages.clone(),
            original: None,
        }
    }

    /// The problem whose folder, under `problems/` or `testdata/`, holds this path.
    pub fn problem_at(&self, path: &Path) -> Option<String> {
        let inside = |top| path.strip_prefix(self.root.join(top)).ok();
        let name = inside("problems").or(inside("testdata"))?.iter().next()?.to_str()?;
        self.has(name).then(|| name.to_owned())
    }

    /// Fails unless a new problem can have this name.
    pub(super) fn require_free(&self, name: &str) -> Result<()> {
        let folder = self.root.join("problems").join(name);
        draft::require_plain(name)?;
        ensure!(!draft::is_reserved(name), "cargo does not allow a binary called {name}");
        ensure!(!folder.exists(), "{} exists, and will not be overwritten", text::shown(&folder));
        Ok(())
    }

    fn manifest_path(&self, name: &str) -> PathBuf {
        self.root.join("problems").join(name).join("problem.toml")
    }
}

fn read_manifest(path: &Path) -> Result<Manifest> {
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(rename = "format")]
        _format: Format,
    }
    let text = toml_file::load_settings(path)?;
    // The version first: a newer format may well have keys that this one lacks.
    toml_file::parse::<Versioned>(&text, path)?;
    toml_file::parse(&text, path)
}
