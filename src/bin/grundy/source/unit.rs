//! A crate to compile, as cargo describes it.

use super::cfg::Conditions;
use crate::model::Edition;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// An index into a list of units.
pub type UnitId = usize;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unit {
    /// What code calls it, unless it is renamed.
    pub name: String,
    pub root: PathBuf,
    /// A lone file does not say.
    pub edition: Option<Edition>,
    pub conditions: Conditions,
    /// What `env!` gives.
    pub environment: BTreeMap<String, String>,
    /// The texts that a bundle has in place of some files, by their canonical paths.
    #[serde(skip)]
    pub changed_files: BTreeMap<PathBuf, String>,
    /// Whether a bundle must do without its let chains.
    #[serde(skip)]
    pub loses_let_chains: bool,
    /// By the name that its code uses.
    pub dependencies: BTreeMap<String, UnitId>,
    /// `None` for the solution, and for the library beside it.
    pub package: Option<Package>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Package {
    /// What cargo knows it by.
    pub id: String,
    pub name: String,
    pub version: String,
    pub folder: PathBuf,
    pub licence: Option<String>,
    pub authors: Vec<String>,
    pub is_from_registry: bool,
    /// From a registry or from git, so that it never changes.
    pub is_downloaded: bool,
    pub has_build_script: bool,
    pub is_procedural_macro: bool,
}

impl Unit {
    pub fn alone(name: &str, root: &Path, edition: Option<Edition>) -> Unit {
        Unit { name: name.to_owned(), root: root.to_owned(), edition, ..Unit::default() }
    }
}
