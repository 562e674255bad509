//! Problems, where they are kept, and their cases.

mod cases;
mod catalogue;
mod history;
mod kit;
pub mod layout;
mod manifest;
mod shelf;
mod site;
mod workspace;

pub use cases::{Case, CaseSet, Selection};
pub use history::{Event, Progress};
pub use kit::Kit;
pub use manifest::{Format, Manifest, parse_toml};
pub use shelf::Shelf;
pub use site::Site;
pub use workspace::{Settings, Workspace};

use crate::build::Language;
use crate::limits::Limits;
use crate::text;
use anyhow::{Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Catalogue,
    Workspace,
}

#[derive(Debug)]
pub struct Problem {
    pub name: String,
    pub manifest: Manifest,
    pub workspace: Workspace,
    /// The catalogue problem that it practises.
    pub original: Option<Box<Problem>>,
}

impl Problem {
    pub fn folder(&self) -> PathBuf {
        self.workspace.root.join("problems").join(&self.name)
    }

    /// Where its kit, its editorial and its wrong solutions are.
    pub fn author_folder(&self) -> PathBuf {
        self.original.as_deref().unwrap_or(self).folder()
    }

    /// The folder that a command in its `problem.toml` starts from.
    pub fn folder_for(&self, command: &str) -> PathBuf {
        if command.starts_with("kit.rs") { self.author_folder() } else { self.folder() }
    }

    /// The source in its folder with this name, in any language: `brute.py`.
    pub fn source_called(&self, stem: &str) -> Option<PathBuf> {
        sources_in(&self.folder()).into_iter().find(|path| path.file_stem() == Some(stem.as_ref()))
    }

    /// Fails unless it is in a workspace, where it can be changed.
    pub fn require_own(&self) -> Result<()> {
        let name = &self.name;
        ensure!(
            self.workspace.origin == Origin::Workspace,
            "{name} is built in and cannot be changed; add it to a workspace with `grundy practice {name}`"
        );
        Ok(())
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.workspace.root.join("testdata").join(&self.name)
    }

    pub fn title(&self) -> &str {
        self.manifest.title.as_deref().unwrap_or(&self.name)
    }

    /// Empty if it has none.
    pub fn url(&self) -> &str {
        let source = self.manifest.source.as_deref().filter(|source| source.contains("://"));
        source.or(self.manifest.judges.first().map(|listing| &*listing.url)).unwrap_or_default()
    }

    /// `main.rs`, or `main` in another language.
    pub fn solution(&self) -> Result<PathBuf> {
        let is_main =
            |path: &PathBuf| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"));
        match &sources_in(&self.folder()).into_iter().filter(is_main).collect::<Vec<_>>()[..] {
            [only] => Ok(only.clone()),
            [] => bail!("{} has no main.rs", text::shown(&self.folder())),
            [first, second, ..] => bail!(
                "both {} and {} could be the solution; choose with --solution",
                text::shown(first),
                text::shown(second)
            ),
        }
    }

    pub fn wrong_solutions(&self) -> Vec<PathBuf> {
        sources_in(&self.author_folder().join("wrong"))
    }

    /// Names a source file for a report, and says so if it is the catalogue's own solution.
    pub fn describe(&self, source: &Path) -> String {
        let shown = match source.strip_prefix(&self.workspace.root) {
            Ok(inside) if self.workspace.origin == Origin::Catalogue => {
                inside.display().to_string()
            }
            _ => text::shown(source),
        };
        if self.is_reference(source) { shown + " (the reference solution)" } else { shown }
    }

    pub fn is_reference(&self, source: &Path) -> bool {
        let reference =
            catalogue::reference_solution(&self.name).filter(|_| self.original.is_none());
        reference.is_some() && fs::read(source).ok().as_deref() == reference
    }
}

impl Manifest {
    pub fn limits(&self) -> Limits {
        Limits {
            cpu: self.time_limit.map_or(Limits::DEFAULT.cpu, |limit| limit.0),
            memory: self.memory_limit.map_or(Limits::DEFAULT.memory, |limit| limit.0),
            output: self.output_limit.map_or(Limits::DEFAULT.output, |limit| limit.0),
        }
    }
}

fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    let mut sources: Vec<PathBuf> = files.filter(|path| Language::of(path).is_some()).collect();
    sources.sort();
    sources
}
