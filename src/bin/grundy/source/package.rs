//! What `Cargo.toml` says of a crate: its edition, its features and the crates that it may use.

use crate::problem::parse_toml;
use crate::text;
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use toml::{Table, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    E2018,
    E2021,
    E2024,
}

impl Edition {
    pub fn year(self) -> &'static str {
        match self {
            Edition::E2018 => "2018",
            Edition::E2021 => "2021",
            Edition::E2024 => "2024",
        }
    }
}

/// A crate to compile.
#[derive(Clone, Debug)]
pub struct Unit {
    pub root: PathBuf,
    pub edition: Option<Edition>,
    pub features: BTreeSet<String>,
    /// By the name that code uses.
    pub dependencies: BTreeMap<String, Dependency>,
}

#[derive(Clone, Debug)]
pub enum Dependency {
    /// The library of the package in this folder.
    Local {
        folder: PathBuf,
        features: Vec<String>,
    },
    /// One file that needs nothing else.
    File(PathBuf),
    Registered(Registered),
}

/// A crate that cargo must fetch.
#[derive(Clone, Debug, PartialEq)]
pub struct Registered {
    pub package: String,
    /// Its entry under `[dependencies]`.
    pub requirement: Value,
}

impl Registered {
    /// What code calls it, unless it is renamed.
    pub fn crate_name(&self) -> String {
        crate_name(&self.package)
    }
}

impl Dependency {
    pub fn library_in(folder: &Path) -> Dependency {
        Dependency::Local { folder: folder.to_owned(), features: vec!["default".to_owned()] }
    }
}

fn crate_name(package: &str) -> String {
    if package == "ac-library-rs" { "ac_library".to_owned() } else { package.replace('-', "_") }
}

impl Unit {
    pub fn alone(root: &Path) -> Unit {
        Unit {
            root: root.to_owned(),
            edition: None,
            features: BTreeSet::new(),
            dependencies: BTreeMap::new(),
        }
    }

    /// A program, as a binary of the nearest package if there is one.
    pub fn program(source: &Path) -> Result<Unit> {
        let Some(package) = Package::around(source)? else { return Ok(Unit::alone(source)) };
        let mut unit = package.unit(source, &["default".to_owned()])?;
        if package.library_root().is_file() {
            let is_workspace = package.at(&["package", "metadata", "grundy"]).is_some();
            for name in
                package.library_name().into_iter().chain(is_workspace.then(|| "grundy".to_owned()))
            {
                unit.dependencies.entry(name).or_insert(Dependency::library_in(&package.folder));
            }
        }
        Ok(unit)
    }

    pub fn library(folder: &Path, features: &[String]) -> Result<Unit> {
        let package = Package::read(folder)?;
        let root = package.library_root();
        package.unit(
            &root.canonicalize().with_context(|| format!("cannot read {}", text::shown(&root)))?,
            features,
        )
    }

    /// The crates that the package around `source` adds to a judge's own.
    pub fn crates_added_for(source: &Path, judge: &str) -> Result<Vec<Registered>> {
        let package = Package::around(source)?;
        let added = package
            .iter()
            .flat_map(|package| package.table(&["package", "metadata", "grundy", "crates", judge]));
        Ok(added
            .map(|(package, requirement)| Registered {
                package: package.clone(),
                requirement: requirement.clone(),
            })
            .collect())
    }
}

/// A manifest with its `[[bin]]` tables blanked. A workspace has one for each problem, and
/// parsing thousands would slow every command.
pub fn without_bins(manifest: &str) -> String {
    let mut is_bin = false;
    let line = |line| {
        if str::starts_with(line, '[') {
            is_bin = line.starts_with("[[bin]]");
        }
        if is_bin { "" } else { line }
    };
    manifest.lines().map(line).collect::<Vec<_>>().join("\n")
}

struct Package {
    folder: PathBuf,
    manifest: Value,
}

impl Package {
    fn around(source: &Path) -> Result<Option<Package>> {
        source
            .ancestors()
            .find(|folder| folder.join("Cargo.toml").is_file())
            .map(Package::read)
            .transpose()
    }

    fn read(folder: &Path) -> Result<Package> {
        let path = folder.join("Cargo.toml");
        let manifest: Table = parse_toml(&without_bins(&text::load(&path)?), &path)?;
        Ok(Package { folder: folder.canonicalize()?, manifest: manifest.into() })
    }

    fn at(&self, keys: &[&str]) -> Option<&Value> {
        keys.iter().try_fold(&self.manifest, |value, key| value.get(key))
    }

    fn table(&self, keys: &[&str]) -> impl Iterator<Item = (&String, &Value)> + use<'_> {
        self.at(keys).and_then(Value::as_table).into_iter().flatten()
    }

    /// The value with the folder that its paths start from, following `workspace = true`.
    fn inherited(&self, keys: [&str; 2]) -> Option<(Value, PathBuf)> {
        let own = self.at(&keys)?;
        if own.get("workspace").is_none() {
            return Some((own.clone(), self.folder.clone()));
        }
        let mut outer = self.folder.ancestors().filter_map(|folder| Package::read(folder).ok());
        outer.find_map(|package| {
            Some((package.at(&["workspace", keys[0], keys[1]])?.clone(), package.folder))
        })
    }

    fn library_root(&self) -> PathBuf {
        self.folder.join(self.at(&["lib", "path"]).and_then(Value::as_str).unwrap_or("src/lib.rs"))
    }

    fn library_name(&self) -> Option<String> {
        self.at(&["lib", "name"]).or(self.at(&["package", "name"]))?.as_str().map(crate_name)
    }

    fn unit(&self, root: &Path, requested: &[String]) -> Result<Unit> {
        let year = self.inherited(["package", "edition"]).map(|(year, _)| year);
        let mut editions = [Edition::E2018, Edition::E2021, Edition::E2024].into_iter();
        let edition =
            editions.find(|edition| year.as_ref().and_then(Value::as_str) == Some(edition.year()));

        let (mut features, mut pending) = (BTreeSet::new(), requested.to_vec());
        while let Some(feature) = pending.pop() {
            if features.insert(feature.clone()) {
                pending.extend(strings(self.at(&["features", &feature])));
            }
        }
        let dependency = |(key, _): (&String, _)| self.dependency(key, &features);
        let dependencies = self.table(&["dependencies"]).filter_map(dependency).collect();
        Ok(Unit { root: root.to_owned(), edition, features, dependencies })
    }

    fn dependency(&self, key: &str, enabled: &BTreeSet<String>) -> Option<(String, Dependency)> {
        let (mut requirement, base) = self.inherited(["dependencies", key])?;
        let renamed_from = requirement.get("package").and_then(Value::as_str).map(str::to_owned);
        let Some(folder) =
            requirement.get("path").and_then(Value::as_str).map(|path| base.join(path))
        else {
            if let Some(table) = requirement.as_table_mut() {
                table.retain(|key, _| key != "optional" && key != "package");
            }
            let package = renamed_from.unwrap_or_else(|| key.to_owned());
            return Some((
                crate_name(key),
                Dependency::Registered(Registered { package, requirement }),
            ));
        };
        let mut features = strings(requirement.get("features"));
        features.extend(strings(self.at(&["dependencies", key, "features"])));
        features.extend(
            enabled.iter().filter_map(|feature| {
                Some(feature.strip_prefix(key)?.strip_prefix('/')?.to_owned())
            }),
        );
        if requirement.get("default-features").and_then(Value::as_bool) != Some(false) {
            features.push("default".to_owned());
        }
        let own_name =
            || Package::read(&folder).ok().filter(|_| renamed_from.is_none())?.library_name();
        Some((
            own_name().unwrap_or_else(|| crate_name(key)),
            Dependency::Local { folder, features },
        ))
    }
}

fn strings(list: Option<&Value>) -> Vec<String> {
    let values = list.and_then(Value::as_array).into_iter().flatten();
    values.filter_map(Value::as_str).map(str::to_owned).collect()
}
