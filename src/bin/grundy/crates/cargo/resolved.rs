//! The crates that some requirements lead to, each with its version and its features.

use super::declared::{Declared, Requirement, library_of};
use crate::cache::{Artifact, Cache, Inputs};
use crate::crates::Conditions;
use crate::crates::unit::{Package, Unit};
use crate::model::Edition;
use crate::platform::{CommandLine, tools};
use crate::util::digest::Digest;
use crate::util::paths;
use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Target};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use toml::Table;

pub struct Resolved {
    /// Holds the package that stands for the solution.
    pub artifact: Artifact,
    /// Where cargo runs, so that the user's `.cargo/config.toml` applies.
    working_folder: Option<PathBuf>,
}

impl Resolved {
    /// Also gives the units. The first stands for the solution, and has only its dependencies.
    pub fn of(
        cache: &Cache,
        package: Option<&Declared>,
        requirements: &[Requirement],
    ) -> Result<(Resolved, Vec<Unit>)> {
        let manifest = manifest_for(package, requirements).to_string();
        let working_folder = package.map(|package| package.folder.clone());
        let lock = package.map(|package| package.workspace_root.join("Cargo.lock"));
        let key = Digest::of([format!("resolved {manifest} {working_folder:?}")]);
        let artifact = cache.tracked(key, |folder| {
            fs::write(folder.join("Cargo.toml"), &manifest)?;
            fs::write(folder.join("lib.rs"), "")?;
            if let Some(lock) = lock.as_ref().filter(|lock| lock.is_file()) {
                fs::write(folder.join("Cargo.lock"), fs::read(lock)?)?;
            }
            let units = ask(folder, working_folder.as_deref())?;
            fs::write(folder.join("units.json"), serde_json::to_vec(&units)?)?;

            // Not the first, which lies in this folder and would never be found again.
            let packages = units[1..].iter().filter_map(|unit| unit.package.as_ref());
            let mut inputs = BTreeSet::from_iter(lock.clone());
            for package in packages.filter(|package| !package.is_downloaded) {
                inputs.extend(super::settings_around(&package.folder));
            }
            // Cargo may delete its downloads.
            inputs
                .extend(units.iter().filter(|unit| is_downloaded(unit)).map(|it| it.root.clone()));
            inputs.extend(working_folder.iter().map(|it| it.join(".cargo/config.toml")));
            Ok(Inputs::Paths(inputs.into_iter().collect()))
        })?;
        let units = serde_json::from_slice(&fs::read(artifact.entry.path().join("units.json"))?)?;
        Ok((Resolved { artifact, working_folder }, units))
    }

    /// `cargo ACTION` on the package that stands for the solution.
    pub fn command(&self, action: &str) -> Result<CommandLine> {
        command(action, self.artifact.entry.path(), self.working_folder.as_deref())
    }
}

fn is_downloaded(unit: &Unit) -> bool {
    unit.package.as_ref().is_some_and(|package| package.is_downloaded)
}

fn command(action: &str, folder: &Path, working_folder: Option<&Path>) -> Result<CommandLine> {
    let cargo = super::in_folder(working_folder.unwrap_or(folder))?;
    Ok(cargo.args([action, "--quiet", "--manifest-path"]).arg(folder.join("Cargo.toml")))
}

fn manifest_for(package: Option<&Declared>, requirements: &[Requirement]) -> Table {
    let mut by_platform = BTreeMap::<String, BTreeMap<&str, Table>>::new();
    for requirement in requirements {
        // One crate may be both kinds of dependency, and a table can name it only once.
        let mut platform = requirement.platform.clone().unwrap_or("cfg(all())".to_owned());
        if requirement.is_for_development && platform.starts_with("cfg(") {
            platform = format!("cfg(any{})", &platform["cfg".len()..]);
        }
        let table = by_platform.entry(platform).or_default().entry("dependencies").or_default();
        table.insert(requirement.key.clone(), requirement.value.clone());
    }
    let is_old = package.is_some_and(|package| package.edition < Some(Edition::E2021));
    let resolver = if is_old { "1" } else { "3" };
    let features = package.map(|package| package.features.clone()).unwrap_or_default();
    let patches = package.map(|package| package.patches.clone()).unwrap_or_default();
    toml::toml! {
        package = { name = "grundy-solution", version = "0.0.0", edition = "2021", resolver = resolver }
        lib = { path = "lib.rs" }
        workspace = {}
        target = by_platform
        features = features
        patch = patches
    }
}

fn ask(folder: &Path, working_folder: Option<&Path>) -> Result<Vec<Unit>> {
    let version = &tools::RUSTC.find()?.version;
    let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default();
    // Cargo may not work with a compiler as old as a judge's, and these answers do not need it.
    let command =
        |action| anyhow::Ok(command(action, folder, working_folder)?.without_env(&["RUSTC"]));
    let metadata = command("metadata")?;
    let metadata = metadata.args(["--format-version=1", "--filter-platform", host]);
    let metadata = MetadataCommand::parse(super::run(metadata, folder)?)?;
    // The metadata also has features that only build scripts or other systems turn on.
    let tree = command("tree")?;
    let tree = tree.args(["--edges=normal,no-proc-macro", "--prefix=none", "--format={p}|{f}|"]);
    units_of(&metadata, &super::run(tree, folder)?)
}

fn units_of(metadata: &Metadata, tree: &str) -> Result<Vec<Unit>> {
    let resolve = metadata.resolve.as_ref().context("cargo resolved nothing")?;
    let mut nodes: Vec<_> = resolve.nodes.iter().collect();
    nodes.sort_by_key(|node| Some(&node.id) != resolve.root.as_ref());
    let ids: HashMap<_, _> = nodes.iter().enumerate().map(|(id, node)| (&node.id, id)).collect();
    let mut units = Vec::new();
    for node in &nodes {
        let mut unit = unit_of(&metadata[&node.id], tree)?;
        for dependency in &node.deps {
            let is_normal =
                dependency.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal);
            // The metadata also has optional crates that a feature merely mentions, as `name?/std`.
            let package = &metadata[&dependency.pkg];
            let is_on = package.targets.iter().any(Target::is_proc_macro)
                || feature_lists(package, tree).next().is_some();
            if is_normal && is_on {
                unit.dependencies.insert(dependency.name.clone(), ids[&dependency.pkg]);
            }
        }
        units.push(unit);
    }
    Ok(units)
}

/// What `cargo tree` says of the package's features, each time that it lists the package.
fn feature_lists<'a>(
    package: &cargo_metadata::Package,
    tree: &'a str,
) -> impl Iterator<Item = &'a str> + use<'a> {
    let label = format!("{} v{} ", package.name, package.version);
    tree.lines().filter_map(move |line| {
        let (described, rest) = line.split_once('|')?;
        format!("{described} ").starts_with(&label).then(|| rest.split('|').next())?
    })
}

fn unit_of(package: &cargo_metadata::Package, tree: &str) -> Result<Unit> {
    let Some(library) = library_of(package) else { return Ok(Unit::default()) };
    let folder = paths::folder(package.manifest_path.as_std_path()).to_owned();
    let features = feature_lists(package, tree).flat_map(|list| list.split_terminator(','));
    let features = features.map(str::to_owned).collect();
    let environment = [
        ("CARGO_PKG_NAME", package.name.to_string()),
        ("CARGO_PKG_VERSION", package.version.to_string()),
        ("CARGO_MANIFEST_DIR", folder.to_string_lossy().into_owned()),
    ];
    Ok(Unit {
        name: library.name.replace('-', "_"),
        root: library.src_path.clone().into(),
        edition: Some(Edition(library.edition.as_str().parse()?)),
        conditions: Conditions { features: Some(features), ..Conditions::default() },
        changed_files: BTreeMap::new(),
        loses_let_chains: false,
        environment: environment.map(|(name, value)| (name.to_owned(), value)).into(),
        dependencies: BTreeMap::new(),
        package: Some(Package {
            id: package.id.repr.clone(),
            name: package.name.to_string(),
            version: package.version.to_string(),
            folder,
            licence: package.license.clone(),
            authors: package.authors.clone(),
            is_from_registry: package.source.as_ref().is_some_and(|source| source.is_crates_io()),
            is_downloaded: package.source.is_some(),
            has_build_script: package.targets.iter().any(Target::is_custom_build),
            is_procedural_macro: library.is_proc_macro(),
        }),
    })
}
