//! The crates that a solution can reach.

use super::cargo::{Declared, Requirement, Resolved};
use super::named::Named;
use super::unit::{Unit, UnitId};
use crate::cache::{Cache, Inputs};
use crate::model::{Edition, Site};
use crate::sites;
use crate::util::digest::Digest;
use crate::util::{paths, text};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use toml::Table;

pub struct Graph {
    /// The solution is the first. It has only those dependencies that its code names.
    pub units: Vec<Unit>,
    /// `None` if cargo had nothing to resolve.
    pub resolved: Option<Resolved>,
    /// About what is not as cargo would have it.
    pub notes: Vec<String>,
}

impl Graph {
    pub const SOLUTION: UnitId = 0;

    /// A solution in its place: with its package's crates, grundy's library in `library/src`, and
    /// the `offered` crates at hand. Those of them called `replaced` are not fetched.
    pub fn in_place(
        cache: &Cache,
        source: &Path,
        library: &Path,
        offered: &Table,
        replaced: &[&str],
    ) -> Result<Graph> {
        let mut notes = Vec::new();
        let package = Declared::around(cache, source).unwrap_or_else(|error| {
            notes.push(format!("its Cargo.toml is passed over, since {error:#}"));
            None
        });
        let package = package.as_ref();
        if package.is_some_and(|it| it.has_build_script && !it.is_grundy_workspace) {
            notes.push("the build script of its own package is not run".to_owned());
        }
        let names = Named::in_crate(source).names;

        let mut own_library = None;
        let mut library_names = BTreeSet::new();
        if let Some(package) = package
            && let Some((name, root)) = &package.library
            && (names.contains(name) || package.is_grundy_workspace && names.contains("grundy"))
        {
            library_names = names_in_library(cache, root)?;
            own_library = Some(Unit::alone(name, root, package.edition));
        }
        let is_named = |name: &str| {
            (names.contains(name) || library_names.contains(name)) && !replaced.contains(&name)
        };
        let requirements = requirements(package, source, offered, &is_named);
        let mut graph = Graph::resolve(cache, source, package, &requirements)?;
        graph.notes = notes;

        if let (Some(unit), Some(package)) = (own_library, package) {
            let solution = &graph.units[Graph::SOLUTION];
            let mut unit = Unit { name: unit.name, root: unit.root, ..solution.clone() };
            unit.dependencies.retain(|name, _| library_names.contains(name));
            let name = unit.name.clone();
            let id = graph.add(&name, unit);
            if package.is_grundy_workspace {
                graph.units[Graph::SOLUTION].dependencies.insert("grundy".to_owned(), id);
            }
        }
        let stated = graph.units[Graph::SOLUTION].dependencies.get("grundy");
        let stated = stated.map(|&id| graph.units[id].package.as_ref());
        if stated.is_none_or(|package| package.is_some_and(|it| it.is_downloaded)) {
            let mut unit = Unit::alone("grundy", &library.join("src/lib.rs"), Some(Edition::E2021));
            unit.conditions.features = Some(BTreeSet::new());
            graph.add("grundy", unit);
        }
        graph.units[Graph::SOLUTION].dependencies.retain(|name, _| names.contains(name));
        Ok(graph)
    }

    /// A file with nothing at hand but the `offered` crates.
    pub fn alone(cache: &Cache, source: &Path, offered: &Table) -> Result<Graph> {
        let mut names = BTreeSet::new();
        if !offered.is_empty() {
            names = Named::in_crate(source).names;
        }
        let requirements = requirements(None, source, offered, &|name| names.contains(name));
        Graph::resolve(cache, source, None, &requirements)
    }

    /// Makes the unit a dependency of the solution.
    pub fn add(&mut self, name: &str, unit: Unit) -> UnitId {
        let id = self.units.len();
        self.units.push(unit);
        self.units[Graph::SOLUTION].dependencies.insert(name.to_owned(), id);
        id
    }

    /// These units and all that they need, each after what it needs.
    pub fn closure(&self, roots: impl IntoIterator<Item = UnitId>) -> Vec<UnitId> {
        let mut order = Vec::new();
        for root in roots {
            self.visit(root, &mut order);
        }
        order
    }

    /// Cargo refuses cycles, so this ends.
    fn visit(&self, id: UnitId, order: &mut Vec<UnitId>) {
        if !order.contains(&id) {
            for &dependency in self.units[id].dependencies.values() {
                self.visit(dependency, order);
            }
            order.push(id);
        }
    }

    fn resolve(
        cache: &Cache,
        source: &Path,
        package: Option<&Declared>,
        requirements: &[Requirement],
    ) -> Result<Graph> {
        let mut graph = Graph { units: vec![Unit::default()], resolved: None, notes: Vec::new() };
        if !requirements.is_empty() {
            let cannot = || format!("cannot get the crates that {} needs", text::shown(source));
            let (resolved, units) =
                Resolved::of(cache, package, requirements).with_context(cannot)?;
            graph.resolved = Some(resolved);
            graph.units = units;
        }
        let mut solution = Unit::alone("solution", source, package.and_then(|it| it.edition));
        solution.dependencies = std::mem::take(&mut graph.units[Graph::SOLUTION].dependencies);
        solution.conditions.features =
            Some(package.map(Declared::default_features).unwrap_or_default());
        if let Some(package) = package {
            let mut set = |name: &str, value| solution.environment.insert(name.to_owned(), value);
            set("CARGO_PKG_NAME", package.name.clone());
            set("CARGO_PKG_VERSION", package.version.clone());
            set("CARGO_MANIFEST_DIR", package.folder.to_string_lossy().into_owned());
        }
        graph.units[Graph::SOLUTION] = solution;
        Ok(graph)
    }
}

/// What the package declares, and what the code names of the `offered` crates.
fn requirements(
    package: Option<&Declared>,
    source: &Path,
    offered: &Table,
    is_named: &dyn Fn(&str) -> bool,
) -> Vec<Requirement> {
    let mut requirements = Vec::new();
    let mut declared = BTreeSet::new();
    if let Some(package) = package {
        let is_for_development = package.is_for_development(source);
        // A workspace may list all of AtCoder's crates. Any other's name in code is not yet known.
        let well_known = &sites::record(Site::Atcoder).crates;
        for requirement in &package.requirements {
            let key = &requirement.key;
            let is_in_features = package.features.values().flatten().any(|it| it.contains(key));
            let is_spare = well_known.contains_key(key)
                && requirement.value.get("version").is_some()
                && !is_named(&name_in_code(key))
                && !is_in_features;
            if !is_spare && (is_for_development || !requirement.is_for_development) {
                declared.insert(name_in_code(key));
                requirements.push(requirement.clone());
            }
        }
    }
    for (key, value) in offered {
        let name = name_in_code(key);
        if is_named(&name) && !declared.contains(&name) {
            requirements.push(Requirement {
                key: key.clone(),
                value: value.clone(),
                platform: None,
                is_for_development: false,
            });
        }
    }
    requirements
}

/// For a crate on a judge's list, which cargo has not been asked about.
fn name_in_code(package: &str) -> String {
    if package == "ac-library-rs" { "ac_library".to_owned() } else { package.replace('-', "_") }
}

/// The outside names of a library. It is parsed again only when one of its files has changed.
fn names_in_library(cache: &Cache, root: &Path) -> Result<BTreeSet<String>> {
    let artifact = cache.tracked(Digest::of([format!("names {root:?}")]), |folder| {
        let Named { names, mut files } = Named::in_crate(root);
        fs::write(folder.join("names.json"), serde_json::to_vec(&names)?)?;
        files.insert(paths::folder(root).to_owned());
        Ok(Inputs::Paths(files.into_iter().collect()))
    })?;
    Ok(serde_json::from_slice(&fs::read(artifact.entry.path().join("names.json"))?)?)
}
