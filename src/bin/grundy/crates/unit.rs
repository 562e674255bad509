//! A crate to compile, as cargo describes it.

use crate::model::Edition;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// An index into a list of units.
pub type UnitId = usize;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unit {
    /// What code calls it, unless it is renamed.
    pub name: String,
    pub root: PathBuf,
    /// A lone file does not say, and the library as it is supplied means the same in each.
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

/// What is known of a crate's `cfg`s.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conditions {
    /// `None` until cargo has been asked.
    pub features: Option<BTreeSet<String>>,
    /// By its build script, each as `name` or `name="value"`.
    pub set: BTreeSet<String>,
    /// Names that are known not to be set.
    pub unset: BTreeSet<String>,
    #[serde(skip)]
    pub machines: Machines,
}

/// The machines that a crate's code is kept for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Machines {
    /// With any flags, as the user's own code must be.
    #[default]
    Any,
    /// This one, and those that judges have. No flag of a judge's is meant for the crate.
    Judges,
    /// Those of them with this one's processor, x86-64.
    OnlyX86_64,
}
