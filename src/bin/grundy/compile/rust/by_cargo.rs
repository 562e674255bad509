//! The crates that only cargo can build: downloaded ones, procedural macros, those with a build
//! script, and all that these need. It builds each set once; after that no network is needed.

use crate::cache::{Artifact, Cache, Inputs};
use crate::crates::cargo::{self, Resolved};
use crate::crates::{Graph, Package, UnitId};
use crate::platform::tools;
use crate::util::digest::Digest;
use crate::util::{files, paths};
use anyhow::{Context, Result};
use cargo_metadata::{BuildScript, Message};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub struct CargoBuild {
    pub artifact: Artifact,
    index: Index,
}

/// By package id.
#[derive(Default, Serialize, Deserialize)]
struct Index {
    libraries: BTreeMap<String, String>,
    scripts: BTreeMap<String, ScriptOutput>,
}

#[derive(Serialize, Deserialize)]
struct ScriptOutput {
    cfgs: Vec<String>,
    environment: Vec<(String, String)>,
    /// The name of the copy of its `OUT_DIR`.
    folder: String,
}

/// Tells these units of the graph what their build scripts set.
pub fn run_build_scripts(
    cache: &Cache,
    graph: &mut Graph,
    mut units: Vec<UnitId>,
) -> Result<Option<Artifact>> {
    units.retain(|&id| graph.units[id].package.as_ref().is_some_and(|it| it.has_build_script));
    let Some(built) = CargoBuild::of(cache, graph, &units)? else { return Ok(None) };
    for id in units {
        let unit = &mut graph.units[id];
        let script = unit.package.as_ref().and_then(|it| built.index.scripts.get(&it.id));
        let script =
            script.with_context(|| format!("the build script of {} did not run", unit.name))?;
        let folder = built.artifact.entry.path().join(&script.folder);
        unit.conditions.set.extend(script.cfgs.iter().cloned());
        unit.environment.extend(script.environment.iter().cloned());
        unit.environment.insert("OUT_DIR".to_owned(), folder.to_string_lossy().into_owned());
    }
    Ok(Some(built.artifact))
}

impl CargoBuild {
    /// Builds these units, and what they need; `None` if there are none.
    pub fn of(cache: &Cache, graph: &Graph, wanted: &[UnitId]) -> Result<Option<CargoBuild>> {
        let package_of = |id: UnitId| graph.units[id].package.as_ref();
        let packages: Vec<&Package> = wanted.iter().copied().filter_map(package_of).collect();
        let Some(resolved) = graph.resolved.as_ref().filter(|_| !packages.is_empty()) else {
            return Ok(None);
        };
        let mut local: Vec<&Package> =
            graph.closure(wanted.iter().copied()).into_iter().filter_map(package_of).collect();
        local.retain(|package| !package.is_downloaded);

        let compiler = &tools::RUSTC.find()?.version;
        let mut parts = vec![compiler.as_str(), resolved.artifact.fingerprint.as_str()];
        parts.extend(packages.iter().map(|package| package.id.as_str()));
        let names: Vec<&str> = packages.iter().map(|package| package.name.as_str()).collect();
        let artifact = cache
            .tracked(Digest::of(parts), |folder| {
                // Shared between sets, so that a new mix of crates builds only what is new in it.
                let target = cache.mutable_entry(&Digest::of(["cargo", compiler]))?;
                build(resolved, &packages, &local, target.path(), folder)
            })
            .with_context(|| format!("cannot build {}", names.join(", ")))?;
        let index = serde_json::from_slice(&fs::read(artifact.entry.path().join("index.json"))?)?;
        Ok(Some(CargoBuild { artifact, index }))
    }

    pub fn library(&self, package: &Package) -> Option<PathBuf> {
        Some(self.artifact.entry.path().join(self.index.libraries.get(&package.id)?))
    }
}

/// Leaves in `folder` every library that was built, and their index.
fn build(
    resolved: &Resolved,
    packages: &[&Package],
    local: &[&Package],
    target: &Path,
    folder: &Path,
) -> Result<Inputs> {
    let command = |action: &str, packages: &[&Package]| {
        let command = resolved.command(action)?.args(["--release", "--target-dir"]).arg(target);
        let command = command.without_env(&["CARGO_BUILD_TARGET"]);
        anyhow::Ok(command.args(packages.iter().flat_map(|package| ["--package", &package.id])))
    };
    let mut inputs = Vec::new();
    if !local.is_empty() {
        // Cargo goes by dates, and so may miss a change.
        cargo::run(command("clean", local)?, folder)?;
    }
    for package in local {
        let sources = files::under_except(&package.folder, |entry| entry.file_name() == "target")?;
        inputs.extend(sources.iter().map(|file| package.folder.join(file)));
    }
    let build = command("build", packages)?.arg("--message-format=json-render-diagnostics");
    let mut index = Index::default();
    let mut is_trackable = true;
    for message in Message::parse_stream(cargo::run(build, folder)?.as_bytes()) {
        match message? {
            Message::CompilerArtifact(built) => {
                let is_library =
                    |end: &str| end == "rlib" || end == std::env::consts::DLL_EXTENSION;
                let with_extension = |wanted: &dyn Fn(&str) -> bool| {
                    built.filenames.iter().find(|it| it.extension().is_some_and(wanted))
                };
                // Cargo lists a library under its plain name, which two versions of it would share.
                // Its metadata lies beside the copy whose name has a hash.
                let hashed =
                    with_extension(&|end| end == "rmeta").map(|it| it.with_extension("rlib"));
                if let Some(file) = hashed.as_ref().or(with_extension(&is_library)) {
                    let name = paths::name(file.as_std_path());
                    fs::copy(file, folder.join(&name))?;
                    // A crate that build scripts use is built for them a second time, unoptimised.
                    let id = built.package_id.repr.clone();
                    if built.profile.opt_level != "0" || !index.libraries.contains_key(&id) {
                        index.libraries.insert(id, name);
                    }
                }
            }
            Message::BuildScriptExecuted(script) => {
                if let Some(package) = local.iter().find(|it| it.id == script.package_id.repr) {
                    is_trackable &= add_watched(&script, package, &mut inputs);
                }
                let name = paths::name(paths::folder(script.out_dir.as_std_path()));
                for file in files::under(script.out_dir.as_std_path())? {
                    files::copy(
                        &script.out_dir.as_std_path().join(&file),
                        &folder.join(&name).join(file),
                    )?;
                }
                let output =
                    ScriptOutput { cfgs: script.cfgs, environment: script.env, folder: name };
                index.scripts.insert(script.package_id.repr, output);
            }
            _ => {}
        }
    }
    fs::write(folder.join("index.json"), serde_json::to_vec(&index)?)?;
    Ok(if is_trackable { Inputs::Paths(inputs) } else { Inputs::Unknown })
}

/// Adds the files that the script asked cargo to watch. False if it watches a variable too.
fn add_watched(script: &BuildScript, package: &Package, inputs: &mut Vec<PathBuf>) -> bool {
    let printed = fs::read_to_string(script.out_dir.with_file_name("output")).unwrap_or_default();
    for (_, path) in printed.lines().filter_map(|line| line.split_once(":rerun-if-changed=")) {
        inputs.push(package.folder.join(path));
    }
    !printed.contains(":rerun-if-env-changed=")
}
