//! A folder of problems: `Cargo.toml`, `problems/`, `testdata/` and the library in `src/`.

use crate::model::{Format, Manifest, Origin, Problem, Settings};
use crate::util::files::{self, Lock};
use crate::util::{paths, text, toml_file};
use anyhow::Result;
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Workspace {
    pub root: PathBuf,
    pub origin: Origin,
    pub settings: Settings,
}

impl Workspace {
    /// The nearest folder, from `start` upward, whose `Cargo.toml` has `[package.metadata.grundy]`.
    pub fn around(start: &Path) -> Result<Option<Workspace>> {
        #[derive(Deserialize)]
        struct Cargo {
            package: Package,
        }
        #[derive(Deserialize)]
        struct Package {
            metadata: Metadata,
        }
        #[derive(Deserialize)]
        struct Metadata {
            grundy: Settings,
        }
        let is_marker = |line: &str| line.trim_start().starts_with("[package.metadata.grundy]");
        for root in start.ancestors() {
            let path = root.join("Cargo.toml");
            let Ok(text) = text::read(&path) else { continue };
            if text.split(['\n', '\r']).any(is_marker) {
                let cargo: Cargo = toml_file::parse(&without_bins(&text), &path)?;
                let settings = cargo.package.metadata.grundy;
                let root = root.to_owned();
                return Ok(Some(Workspace { root, origin: Origin::Workspace, settings }));
            }
        }
        Ok(None)
    }

    /// Whether this is grundy's own source, whose problems are the catalogue.
    pub fn is_clone(&self) -> bool {
        self.root.join(".cargo/solvers").is_dir()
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
        let root = self.root.clone();
        Problem { name: name.to_owned(), manifest, root, origin: self.origin, original: None }
    }

    /// The problem whose folder, under `problems/` or `testdata/`, holds this path.
    pub fn problem_at(&self, path: &Path) -> Option<String> {
        let inside = |top| path.strip_prefix(self.root.join(top)).ok();
        let name = inside("problems").or(inside("testdata"))?.iter().next()?.to_str()?;
        self.has(name).then(|| name.to_owned())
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
    let text = text::load(path)?;
    // The version first: a newer format may well have keys that this one lacks.
    toml_file::parse::<Versioned>(&text, path)?;
    toml_file::parse(&text, path)
}

/// A `Cargo.toml` with its `[[bin]]` tables blanked. A workspace has one for each problem, and
/// parsing thousands would slow every command.
fn without_bins(manifest: &str) -> String {
    let mut kept = String::new();
    let mut is_in_bin = false;
    for line in manifest.lines() {
        if line.starts_with('[') {
            is_in_bin = line.starts_with("[[bin]]");
        }
        if !is_in_bin {
            kept += line;
        }
        kept.push('\n');
    }
    kept
}
