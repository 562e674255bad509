//! A problem, and where its files are.

use super::language::Languages;
use super::manifest::Manifest;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Catalogue,
    Workspace,
    /// A source that lies elsewhere, with the cases that were found for it.
    InPlace,
}

#[derive(Debug)]
pub struct Problem {
    pub name: String,
    pub manifest: Manifest,
    /// The folder that holds `problems/` and `testdata/`.
    pub root: PathBuf,
    pub folder: PathBuf,
    /// Its folder under `testdata/` has its name, unless it was renamed by hand just now.
    pub cases_folder: PathBuf,
    /// What every report on it says of where it was found.
    pub remark: Option<String>,
    pub origin: Origin,
    /// Those that its sources may be in.
    pub languages: Languages,
    /// The catalogue problem that it practises.
    pub original: Option<Box<Problem>>,
}

impl Problem {
    pub fn manifest_path(&self) -> PathBuf {
        self.folder.join("problem.toml")
    }

    /// Where its kit, its editorial and its wrong solutions are.
    pub fn author_folder(&self) -> PathBuf {
        self.original.as_deref().unwrap_or(self).folder.clone()
    }

    /// The folder that a command in its `problem.toml` starts from.
    pub fn folder_for(&self, command: &str) -> PathBuf {
        if command.starts_with("kit.rs") { self.author_folder() } else { self.folder.clone() }
    }

    pub fn is_own(&self) -> bool {
        self.origin == Origin::Workspace
    }

    /// Fails unless it is in a workspace, where it can be changed.
    pub fn require_own(&self) -> Result<()> {
        let name = &self.name;
        ensure!(
            self.origin != Origin::InPlace,
            "nothing is stored for a source outside `problems/`; `grundy import` brings it in"
        );
        ensure!(
            self.is_own(),
            "{name} is built in and cannot be changed; add it to a workspace with `grundy practice {name}`"
        );
        Ok(())
    }

    pub fn title(&self) -> &str {
        self.manifest.title.as_deref().unwrap_or(&self.name)
    }

    /// Empty if it has none.
    pub fn url(&self) -> &str {
        match (&self.manifest.source, self.manifest.judges.first()) {
            (Some(source), _) if source.contains("://") => source,
            (_, Some(listing)) => &listing.url,
            _ => "",
        }
    }
}
