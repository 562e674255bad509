//! Crates from a registry. Cargo builds each set of them once; after that no network is needed.

use crate::build::toolchain;
use crate::cache::{Cache, Entry};
use crate::digest::Digest;
use crate::limits::Limits;
use crate::process::Job;
use crate::source::Registered;
use anyhow::{Context, Result};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Crates {
    pub entry: Entry,
    pub fingerprint: Digest,
}

impl Crates {
    pub fn build<'a>(
        cache: &Cache,
        wanted: impl Iterator<Item = &'a Registered>,
    ) -> Result<Option<Crates>> {
        let dependencies: toml::Table =
            wanted.map(|it| (it.package.clone(), it.requirement.clone())).collect();
        if dependencies.is_empty() {
            return Ok(None);
        }
        let names: Vec<String> = dependencies.keys().cloned().collect();
        let manifest = toml::toml! {
            package = { name = "crates", version = "0.0.0", edition = "2021", resolver = "3" }
            lib = { path = "lib.rs" }
            workspace = {}
            dependencies = dependencies
        };
        let (manifest, compiler) = (manifest.to_string(), &toolchain::RUSTC.find()?.version);
        let fingerprint = Digest::of([compiler, &manifest]);
        let fill = |folder: &Path| {
            // Shared between sets, so that a new mix of crates builds only what is new in it.
            let target = cache.workshop(&Digest::of(["cargo", compiler]))?;
            run_cargo(&manifest, folder, target.path())
        };
        let entry = cache
            .get_or_fill(&fingerprint, fill)
            .with_context(|| format!("cannot build {}", names.join(", ")))?;
        Ok(Some(Crates { entry, fingerprint }))
    }

    pub fn library(&self, wanted: &Registered) -> Result<PathBuf> {
        let name =
            fs::read_to_string(self.entry.path().join(format!("{}.name", wanted.crate_name())));
        Ok(self
            .entry
            .path()
            .join(name.with_context(|| format!("{} has no library of that name", wanted.package))?))
    }
}

/// Leaves in `folder` every library that was built, and for each a `NAME.name` that names its file.
fn run_cargo(manifest: &str, folder: &Path, target: &Path) -> Result<()> {
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::write(folder.join("lib.rs"), "")?;
    let messages = folder.join("messages.json");
    let cargo = (toolchain::CARGO.find()?.command())
        .args([
            "build",
            "--release",
            "--quiet",
            "--message-format=json-render-diagnostics",
            "--manifest-path",
        ])
        .arg(folder.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(target);
    let limits = Limits { cpu: Duration::from_secs(1800), ..Limits::HELPER };
    let run = |command| Job::new(command, limits).writing(&messages).run();
    if !run(cargo.clone().arg("--offline"))?.succeeded() {
        run(cargo)?.require_success("cargo")?;
    }
    // A crate comes after what it needs, so of two versions the one asked for is named last.
    for line in fs::read_to_string(&messages)?.lines() {
        let message: Value = serde_json::from_str(line)?;
        let files = message["filenames"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .map(Path::new);
        let is_library = |file: &&Path| {
            file.extension()
                .is_some_and(|end| end == "rlib" || end == std::env::consts::DLL_EXTENSION)
        };
        for file in files.filter(is_library) {
            let (name, crate_name) =
                (file.file_name().unwrap_or_default(), message["target"]["name"].as_str());
            fs::copy(file, folder.join(name))?;
            fs::write(
                folder.join(format!("{}.name", crate_name.unwrap_or_default())),
                name.as_encoded_bytes(),
            )?;
        }
    }
    Ok(())
}
