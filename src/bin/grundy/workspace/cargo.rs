//! Keeps a workspace's `Cargo.toml` in step with the folders under `problems/`.

use super::root::Workspace;
use crate::util::{files, paths, text, toml_file};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

/// The programs beside a solution that cargo should know.
const HELPERS: [&str; 6] = ["gen", "generator", "brute", "validator", "checker", "interactor"];

/// Targets' names, by their paths from the manifest's folder.
type Targets = BTreeMap<String, String>;

impl Workspace {
    /// grundy's own checkout keeps its solvers out of the package that is installed.
    fn solvers_manifest(&self) -> (PathBuf, &'static str) {
        if self.is_clone() {
            (self.root.join(".cargo/solvers/Cargo.toml"), "../../problems/")
        } else {
            (self.root.join("Cargo.toml"), "problems/")
        }
    }

    /// Whether cargo knows the problem's solution, or has no need to. This is quick.
    pub fn is_registered(&self, name: &str) -> bool {
        let (manifest, prefix) = self.solvers_manifest();
        let has_rust = self.root.join("problems").join(name).join("main.rs").is_file();
        !has_rust
            || text::read(&manifest)
                .is_ok_and(|text| text.contains(&format!("{prefix}{name}/main.rs")))
    }

    /// The problems that cargo knows, and whose folders have gone.
    pub(super) fn vanished_problems(&self) -> Vec<String> {
        let (manifest, prefix) = self.solvers_manifest();
        let text = text::read(&manifest).unwrap_or_default();
        let paths =
            text.split('"').filter_map(|word| word.strip_prefix(prefix)?.strip_suffix("/main.rs"));
        paths
            .filter(|name| !self.root.join("problems").join(name).exists())
            .map(str::to_owned)
            .collect()
    }

    /// Gives each Rust program under `problems/` a target, drops the targets of those that have
    /// gone, and adds any of these crates that are missing. The caller holds the lock.
    pub(super) fn update_manifest(&self, crates: &toml::Table) -> Result<()> {
        let (manifest, prefix) = self.solvers_manifest();
        let (bins, examples) = self.targets(prefix);
        toml_file::edit(&manifest, |document| {
            // Were a solution tested, one unfinished one would fail `cargo test` for all.
            self.update_list(document, "bin", bins, &["test", "doc"])?;
            self.update_list(document, "example", examples, &[])?;
            add_crates(document, crates)
        })
    }

    /// The binaries and the examples.
    fn targets(&self, prefix: &str) -> (Targets, Targets) {
        let mut bins = Targets::new();
        let mut examples = Targets::new();
        for problem in self.problem_names() {
            let folder = self.root.join("problems").join(&problem);
            let name =
                problem.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
            let path_of = |file: &str| format!("{prefix}{problem}/{file}.rs");
            for file in rust_stems(files::entries(&folder)) {
                if file == "main" {
                    bins.insert(path_of(&file), name.clone());
                } else if HELPERS.contains(&file.as_str()) {
                    bins.insert(path_of(&file), format!("{name}-{file}"));
                } else if file == "kit" && self.is_clone() {
                    examples.insert(path_of(&file), format!("{name}-kit"));
                }
            }
            if self.is_clone() {
                for file in rust_stems(files::entries(&folder.join("wrong"))) {
                    examples
                        .insert(path_of(&format!("wrong/{file}")), format!("{name}-wrong-{file}"));
                }
            }
        }
        (bins, examples)
    }

    /// `switched_off` are the keys that a new target has as `false`.
    fn update_list(
        &self,
        document: &mut DocumentMut,
        kind: &str,
        mut wanted: Targets,
        switched_off: &[&str],
    ) -> Result<()> {
        if wanted.is_empty() && !document.contains_key(kind) {
            return Ok(());
        }
        let (manifest, prefix) = self.solvers_manifest();
        let list = document.entry(kind).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        let list = list
            .as_array_of_tables_mut()
            .with_context(|| format!("`{kind}` in Cargo.toml is not written as [[{kind}]]"))?;
        let text = |target: &Table, key: &str| {
            target.get(key).and_then(Item::as_str).unwrap_or_default().to_owned()
        };
        list.retain(|target| {
            let path = text(target, "path");
            !path.starts_with(prefix)
                || wanted.remove(&path).is_some()
                || manifest.with_file_name(path).exists()
        });
        let mut taken: HashSet<String> = list.iter().map(|target| text(target, "name")).collect();
        for (path, mut name) in wanted {
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            let mut target = Table::from_iter([("name", value(name)), ("path", value(path))]);
            target.extend(switched_off.iter().map(|&key| (key, value(false))));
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
