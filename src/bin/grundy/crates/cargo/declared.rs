//! What a package's manifest declares, with all that it inherits filled in.

use crate::cache::{Cache, Inputs};
use crate::model::Edition;
use crate::platform::Job;
use crate::util::digest::Digest;
use crate::util::{paths, toml_file};
use anyhow::Result;
use cargo_metadata::{Dependency, DependencyKind, Metadata, MetadataCommand, Target};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use toml::Table;

#[derive(Default, Serialize, Deserialize)]
pub struct Declared {
    pub folder: PathBuf,
    pub name: String,
    pub version: String,
    pub edition: Option<Edition>,
    /// Its name and its root.
    pub library: Option<(String, PathBuf)>,
    pub has_build_script: bool,
    pub is_grundy_workspace: bool,
    pub features: BTreeMap<String, Vec<String>>,
    pub requirements: Vec<Requirement>,
    pub workspace_root: PathBuf,
    /// The `[patch]` table of its workspace.
    pub patches: Table,
    /// The roots of its examples, tests and benchmarks.
    development_roots: BTreeSet<PathBuf>,
    /// By the root of each target, the features without which it is not built.
    required_features: BTreeMap<PathBuf, Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Requirement {
    /// Its key under `[dependencies]`.
    pub key: String,
    /// Its value there.
    pub value: toml::Value,
    /// The `cfg(..)` or the target that it is limited to.
    pub platform: Option<String>,
    pub is_for_development: bool,
}

impl Declared {
    /// The package of the nearest manifest; `None` if there is none, or it only lists members.
    pub fn around(cache: &Cache, source: &Path) -> Result<Option<Declared>> {
        let Some(folder) = source.ancestors().find(|it| it.join("Cargo.toml").is_file()) else {
            return Ok(None);
        };
        // The catalogue has no package, in the cache or in grundy's own source, whose package is the tool.
        if cache.holds(source) || folder.join(".cargo/solvers").is_dir() {
            return Ok(None);
        }
        let folder = paths::canonical(folder)?;
        // These decide what cargo finds by itself.
        let found = ["src/lib.rs", "Cargo.toml"].map(|name| folder.join(name).is_file());
        let key = Digest::of([format!("declared targets {folder:?} {found:?}")]);
        let artifact = cache.tracked(key, |entry| {
            let metadata = ask(&folder, entry)?;
            let mut packages = metadata.packages.iter();
            let package =
                packages.find(|it| it.manifest_path.as_std_path().parent() == Some(&folder));
            let declared = package.map(|it| Declared::of(it, &metadata)).transpose()?;
            fs::write(entry.join("declared.json"), serde_json::to_vec(&declared)?)?;
            Ok(Inputs::Paths(super::settings_around(&folder)))
        })?;
        let stored = fs::read(artifact.entry.path().join("declared.json"))?;
        let mut declared: Option<Declared> = serde_json::from_slice(&stored)?;
        if let Some(declared) = &mut declared {
            declared.turn_on_features_of(source);
        }
        Ok(declared)
    }

    fn turn_on_features_of(&mut self, source: &Path) {
        let source = paths::canonical(source).unwrap_or(source.to_owned());
        for feature in self.required_features.remove(&source).unwrap_or_default() {
            self.features.entry("default".to_owned()).or_default().push(feature);
        }
    }

    /// Whether the source may use the package's dev-dependencies.
    pub fn is_for_development(&self, source: &Path) -> bool {
        let source = paths::canonical(source).unwrap_or(source.to_owned());
        let is_under = |name: &&str| source.starts_with(self.folder.join(name));
        self.development_roots.contains(&source)
            || ["examples", "tests", "benches"].iter().any(is_under)
    }

    /// Its default features, and those that they turn on.
    pub fn default_features(&self) -> BTreeSet<String> {
        let mut enabled = BTreeSet::new();
        let mut pending = vec!["default".to_owned()];
        while let Some(feature) = pending.pop() {
            // `crate/feature` also turns on the feature that an optional crate implies.
            let feature = feature.split('/').next().unwrap_or_default();
            if let Some(implied) = self.features.get(feature)
                && enabled.insert(feature.to_owned())
            {
                pending.extend_from_slice(implied);
            }
        }
        enabled
    }

    fn of(package: &cargo_metadata::Package, metadata: &Metadata) -> Result<Declared> {
        let targets = || package.targets.iter();
        let root_of = |target: &Target| target.src_path.clone().into_std_path_buf();
        let for_development =
            targets().filter(|it| it.is_example() || it.is_test() || it.is_bench());
        let workspace_root = metadata.workspace_root.clone().into_std_path_buf();
        Ok(Declared {
            folder: paths::folder(package.manifest_path.as_std_path()).to_owned(),
            name: package.name.to_string(),
            version: package.version.to_string(),
            edition: Some(Edition(package.edition.as_str().parse()?)),
            library: library_of(package).map(|it| (it.name.replace('-', "_"), root_of(it))),
            has_build_script: targets().any(Target::is_custom_build),
            is_grundy_workspace: package.metadata.get("grundy").is_some(),
            features: package.features.clone(),
            requirements: package.dependencies.iter().filter_map(requirement_of).collect(),
            patches: patches_in(&workspace_root)?,
            workspace_root,
            development_roots: for_development.map(root_of).collect(),
            required_features: targets()
                .filter(|it| !it.required_features.is_empty())
                .map(|it| (root_of(it), it.required_features.clone()))
                .collect(),
        })
    }
}

/// The libraries in this folder, by package name: its own, or else its workspace's members.
pub fn members(cache: &Cache, folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let folder = paths::canonical(folder)?;
    let metadata = ask(&folder, cache.draft()?.path())?;
    let is_root = metadata.workspace_root.as_std_path() == folder;
    let mut members = BTreeMap::new();
    for package in &metadata.packages {
        let own_folder = paths::folder(package.manifest_path.as_std_path());
        if (is_root || own_folder == folder) && library_of(package).is_some() {
            members.insert(package.name.to_string(), own_folder.to_owned());
        }
    }
    Ok(members)
}

pub(super) fn library_of(package: &cargo_metadata::Package) -> Option<&Target> {
    let is_library = |it: &&Target| it.is_lib() || it.is_rlib() || it.is_proc_macro();
    package.targets.iter().find(is_library)
}

fn ask(folder: &Path, scratch: &Path) -> Result<Metadata> {
    let command = super::in_folder(folder)?.args(["metadata", "--format-version=1", "--no-deps"]);
    let command = command.arg("--manifest-path").arg(folder.join("Cargo.toml"));
    let printed = scratch.join("printed");
    Job::tool(command).writing(&printed).run_to_success("cargo")?;
    let metadata = MetadataCommand::parse(fs::read_to_string(&printed)?)?;
    fs::remove_file(printed)?;
    Ok(metadata)
}

fn requirement_of(dependency: &Dependency) -> Option<Requirement> {
    if dependency.kind == DependencyKind::Build {
        return None;
    }
    let mut value = Table::new();
    let mut set = |key: &str, new: toml::Value| value.insert(key.to_owned(), new);
    set("features", dependency.features.clone().into());
    set("default-features", dependency.uses_default_features.into());
    set("optional", dependency.optional.into());
    if dependency.rename.is_some() {
        set("package", dependency.name.as_str().into());
    }
    let git = dependency.source.as_ref().and_then(|source| source.repr.strip_prefix("git+"));
    if let Some(path) = &dependency.path {
        set("path", path.as_str().into());
    } else if let Some(address) = git {
        // `URL`, or `URL?branch=NAME` and the like.
        let (url, reference) = address.split_once('?').unwrap_or((address, ""));
        set("git", url.into());
        if let Some((kind, name)) = reference.split_once('=') {
            set(kind, name.replace("%2F", "/").into());
        }
    } else {
        set("version", dependency.req.to_string().into());
        if let Some(index) = &dependency.registry {
            set("registry-index", index.as_str().into());
        }
    }
    Some(Requirement {
        key: dependency.rename.clone().unwrap_or(dependency.name.clone()),
        value: value.into(),
        platform: dependency.target.as_ref().map(ToString::to_string),
        is_for_development: dependency.kind == DependencyKind::Development,
    })
}

/// With absolute paths. Cargo applies patches, but does not report them.
fn patches_in(workspace_root: &Path) -> Result<Table> {
    #[derive(Deserialize)]
    struct Root {
        #[serde(default)]
        patch: BTreeMap<String, BTreeMap<String, toml::Value>>,
    }
    let mut root: Root = toml_file::read(&workspace_root.join("Cargo.toml"))?;
    for patch in root.patch.values_mut().flat_map(BTreeMap::values_mut) {
        if let Some(toml::Value::String(path)) = patch.get_mut("path") {
            *path = workspace_root.join(&path).to_string_lossy().into_owned();
        }
    }
    Ok(Table::try_from(root.patch)?)
}
