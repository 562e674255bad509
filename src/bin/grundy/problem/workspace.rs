//! A folder of problems: `Cargo.toml`, `problems/`, `testdata/` and the library in `src/`.

use super::manifest::{Format, Manifest, parse_toml};
use super::{Origin, Problem};
use crate::build::Target;
use crate::source::without_bins;
use crate::text;
use crate::workspace::Blank;
use anyhow::Result;
use serde::Deserialize;
use std::fs;
use std::path::{Component, Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Workspace {
    pub root: PathBuf,
    pub origin: Origin,
    pub settings: Settings,
}

/// `[package.metadata.grundy]`.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Settings {
    #[serde(rename = "format")]
    _format: Format,
    /// For problems that name no judge that takes Rust.
    pub judge: Option<Target>,
    /// Of new solutions.
    pub lang: Option<Blank>,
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
        for root in start.ancestors() {
            let path = root.join("Cargo.toml");
            if let Ok(text) = text::read(&path)
                && text
                    .lines()
                    .any(|line| line.trim_start().starts_with("[package.metadata.grundy]"))
            {
                let settings =
                    parse_toml::<Cargo>(&without_bins(&text), &path)?.package.metadata.grundy;
                return Ok(Some(Workspace {
                    root: root.to_owned(),
                    origin: Origin::Workspace,
                    settings,
                }));
            }
        }
        Ok(None)
    }

    pub fn problem_names(&self) -> Vec<String> {
        let folders = fs::read_dir(self.root.join("problems")).into_iter().flatten().flatten();
        let names = folders.filter_map(|folder| folder.file_name().into_string().ok());
        let mut names: Vec<String> = names.filter(|name| self.has(name)).collect();
        names.sort_by(|a, b| natord::compare(a, b));
        names
    }

    pub fn has(&self, name: &str) -> bool {
        !name.starts_with('.')
            && !name.contains(std::path::is_separator)
            && self.root.join("problems").join(name).join("problem.toml").is_file()
    }

    pub fn problem(&self, name: &str) -> Result<Problem> {
        let manifest = Manifest::read(&self.root.join("problems").join(name).join("problem.toml"))?;
        Ok(Problem { name: name.to_owned(), manifest, workspace: self.clone(), original: None })
    }

    /// The problem whose folder, under `problems/` or `testdata/`, holds this path.
    pub fn problem_at(&self, path: &Path) -> Option<String> {
        let inside = |top| path.strip_prefix(self.root.join(top)).ok();
        match inside("problems").or(inside("testdata"))?.components().next()? {
            Component::Normal(name) => {
                name.to_str().filter(|name| self.has(name)).map(str::to_owned)
            }
            _ => None,
        }
    }
}
