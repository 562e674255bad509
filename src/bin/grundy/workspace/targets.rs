//! Keeps a workspace's `Cargo.toml` in step with the folders under `problems/`.

use super::root::{CargoManifest, Workspace};
use crate::util::{files, paths, toml_file};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, value};

/// The programs beside a solution that cargo should know.
const HELPERS: [&str; 6] = ["gen", "generator", "brute", "validator", "checker", "interactor"];

/// Targets' names, by their paths from the manifest's folder.
type Targets = BTreeMap<String, String>;

pub struct CargoTargets<'a> {
    workspace: &'a Workspace,
    manifest: PathBuf,
    /// The way from the manifest to `problems/`.
    prefix: &'static str,
}

impl<'a> CargoTargets<'a> {
    pub fn of(workspace: &'a Workspace) -> Self {
        // grundy's own checkout keeps its solvers out of the package that is installed.
        let (manifest, prefix) = if workspace.is_clone() {
            (".cargo/solvers/Cargo.toml", "../../problems/")
        } else {
            ("Cargo.toml", "problems/")
        };
        CargoTargets { workspace, manifest: workspace.root.join(manifest), prefix }
    }

    /// The problems whose solutions cargo knows.
    pub fn problems(&self) -> Result<HashSet<String>> {
        let paths = toml_file::read::<CargoManifest>(&self.manifest)?.binaries();
        let name_in = |path: &String| {
            Some(path.strip_prefix(self.prefix)?.strip_suffix("/main.rs")?.to_owned())
        };
        Ok(paths.iter().filter_map(name_in).collect())
    }

    /// Gives each Rust program under `problems/` a target, drops the targets of those that have
    /// gone, and adds any of these crates that are missing. The caller holds the lock.
    pub fn update(&self, crates: &toml::Table) -> Result<()> {
        let (bins, examples) = self.wanted();
        // Were a solution tested, one unfinished one would fail `cargo test` for all.
        let untested = [("test", value(false)), ("doc", value(false))];
        // `cargo test` builds every example that needs no feature.
        let optional = [("required-features", value(Array::from_iter(["kits"])))];
        toml_file::edit(&self.manifest, |document| {
            self.update_list(document, "bin", bins, &untested)?;
            self.update_list(document, "example", examples, &optional)?;
            add_crates(document, crates)
        })
    }

    /// The binaries and the examples.
    fn wanted(&self) -> (Targets, Targets) {
        let Self { workspace, prefix, .. } = self;
        let is_clone = workspace.is_clone();
        let mut bins = Targets::new();
        let mut examples = Targets::new();
        for problem in workspace.problem_names() {
            let folder = workspace.root.join("problems").join(&problem);
            let name =
                problem.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
            let path_of = |file: &str| format!("{prefix}{problem}/{file}.rs");
            for file in rust_stems(files::entries(&folder)) {
                if file == "main" {
                    bins.insert(path_of(&file), name.clone());
                } else if HELPERS.contains(&file.as_str()) {
                    bins.insert(path_of(&file), format!("{name}-{file}"));
                } else if file == "kit" && is_clone {
                    examples.insert(path_of(&file), format!("{name}-kit"));
                }
            }
            if is_clone {
                for file in rust_stems(files::entries(&folder.join("wrong"))) {
                    examples
                        .insert(path_of(&format!("wrong/{file}")), format!("{name}-wrong-{file}"));
                }
            }
        }
        (bins, examples)
    }

    /// A new target gets these `keys`.
    fn update_list(
        &self,
        document: &mut DocumentMut,
        kind: &str,
        mut wanted: Targets,
        keys: &[(&str, Item)],
    ) -> Result<()> {
        if wanted.is_empty() && !document.contains_key(kind) {
            return Ok(());
        }
        let list = document.entry(kind).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        let list = list
            .as_array_of_tables_mut()
            .with_context(|| format!("`{kind}` in Cargo.toml is not written as [[{kind}]]"))?;
        let text = |target: &Table, key: &str| {
            target.get(key).and_then(Item::as_str).unwrap_or_default().to_owned()
        };
        list.retain(|target| {
            let path = text(target, "path");
            !path.starts_with(self.prefix)
                || wanted.remove(&path).is_some()
                || self.manifest.with_file_name(path).exists()
        });
        let mut taken: HashSet<String> = list.iter().map(|target| text(target, "name")).collect();
        for (path, mut name) in wanted {
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            let mut target = Table::from_iter([("name", value(name)), ("path", value(path))]);
            target.extend(keys.iter().cloned());
            list.push(target);
        }
        Ok(())
    }
}

fn rust_stems(files: Vec<PathBuf>) -> Vec<String> {
    files
        .iter()
        .filter(|file| paths::extension(file) == "rs")
        .map(|file| paths::stem(file))
        .collect()
}

pub fn add_crates(document: &mut DocumentMut, crates: &toml::Table) -> Result<()> {
    for (name, requirement) in crates {
        let known = document.entry("dependencies").or_insert(toml_edit::table());
        if known.get(name).is_none() {
            known[name] = value(requirement.to_string().parse::<toml_edit::Value>()?);
        }
    }
    Ok(())
}
