//! Rust, by `rustc` itself: cargo would wait for rust-analyzer's lock, and for other problems.

mod registry;

use super::compile::{Artifact, Compilation, EXECUTABLE};
use super::{Builder, CompileError, Profile, Program, Runtime, Target, toolchain};
use crate::digest::Digest;
use crate::platform;
use crate::source::{CrateId, Dependency, Depth, Edition, Registered, Tree, Unit};
use anyhow::{Result, ensure};
use registry::Crates;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;

/// A solution in its place, with its package's crates, the library and AtCoder's crates at hand.
pub fn build(builder: &Builder, source: &Path) -> Result<Program> {
    let mut unit = builder.unit(source)?;
    offer(&mut unit, Target::Atcoder.crates());
    link(builder, unit)
}

/// A file with nothing at hand but these crates.
pub fn build_alone(builder: &Builder, source: &Path, crates: Vec<Registered>) -> Result<Program> {
    let mut unit = Unit::alone(source);
    offer(&mut unit, crates);
    link(builder, unit)
}

fn offer(unit: &mut Unit, crates: Vec<Registered>) {
    for registered in crates {
        unit.dependencies
            .entry(registered.crate_name())
            .or_insert(Dependency::Registered(registered));
    }
}

fn link(builder: &Builder, unit: Unit) -> Result<Program> {
    // A lone file does not say its edition, but the compiler says when it wants a later one.
    let editions = match (builder.profile, unit.edition) {
        (Profile::Judge(target), _) => target.editions().to_vec(),
        (_, Some(edition)) => vec![edition],
        (_, None) => Target::Generic.editions().to_vec(),
    };
    let tree = &Tree::load(unit, Depth::Crates, &|_| {})?;
    let linker = {
        // Threads that need a library at once would each build it.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock();
        let crates = Crates::build(
            builder.cache,
            tree.crates().flat_map(|id| tree[id].registered.values()),
        )?;
        let mut linker = Linker { builder, tree, crates, libraries: BTreeMap::new() };
        linker.build_libraries_of(Tree::SOLUTION, 0)?;
        linker
    };
    let artifact = linker.compile(Tree::SOLUTION, editions[0]).or_else(|error| {
        match (error.downcast_ref(), editions.get(1)) {
            (Some(CompileError(message)), Some(&later)) if wants_2024(message) => {
                linker.compile(Tree::SOLUTION, later)
            }
            _ => Err(error),
        }
    })?;
    let command = artifact.executable();
    let runtime =
        if builder.profile == Profile::Debug { Runtime::Traceable } else { Runtime::Native };
    Ok(artifact.into_program(command, runtime))
}

fn wants_2024(message: &str) -> bool {
    ["Rust 2024", "edition 2024", "2024 edition"].iter().any(|advice| message.contains(advice))
}

struct Linker<'a> {
    builder: &'a Builder<'a>,
    tree: &'a Tree,
    crates: Option<Crates>,
    libraries: BTreeMap<CrateId, Artifact>,
}

impl Linker<'_> {
    fn build_libraries_of(&mut self, user: CrateId, depth: usize) -> Result<()> {
        let tree = self.tree;
        ensure!(depth <= tree.crates().count(), "the crate {} depends on itself", tree[user].name);
        for &id in tree[user].local.values() {
            if !self.libraries.contains_key(&id) {
                self.build_libraries_of(id, depth + 1)?;
                let library = self.compile(id, tree[id].unit.edition.unwrap_or(Edition::E2021))?;
                self.libraries.insert(id, library);
            }
        }
        Ok(())
    }

    fn compile(&self, id: CrateId, edition: Edition) -> Result<Artifact> {
        let (compiler, krate) = (toolchain::RUSTC.find()?, &self.tree[id]);
        let mut rustc = compiler.command().args([
            "--edition",
            edition.year(),
            "-Awarnings",
            "--emit=link,dep-info",
        ]);
        rustc = rustc.args(match self.builder.profile {
            Profile::Optimised => &["-Copt-level=3", "--cfg=LOCAL"],
            Profile::Debug => {
                &["-Copt-level=3", "--cfg=LOCAL", "-Cdebug-assertions", "-Cdebuginfo=1"][..]
            }
            Profile::Judge(target) => target.rust_flags(),
        });
        rustc = rustc
            .args(krate.unit.features.iter().map(|feature| format!("--cfg=feature={feature:?}")));
        rustc = match id {
            Tree::SOLUTION => (rustc.args(["--crate-name", EXECUTABLE]))
                .args((self.builder.profile != Profile::Debug).then_some("-Cstrip=debuginfo"))
                .args(platform::STACK_LINKER_FLAGS.iter().map(|flag| format!("-Clink-arg={flag}"))),
            _ => rustc.args(["--crate-name", &krate.name, "--crate-type=rlib"]),
        };

        let mut linked: Vec<Digest> = Vec::new();
        for (name, used) in &krate.local {
            let library = self.libraries[used]
                .entry
                .path()
                .join(format!("lib{}.rlib", self.tree[*used].name));
            rustc = rustc.arg(joined(&format!("--extern={name}="), &library));
        }
        // What those need in turn is among what is built so far.
        for library in self.libraries.values().filter(|_| !krate.local.is_empty()) {
            rustc = rustc.arg(joined("-Ldependency=", library.entry.path()));
            linked.push(library.fingerprint.clone());
        }
        if let Some(crates) =
            self.crates.as_ref().filter(|_| !krate.local.is_empty() || !krate.registered.is_empty())
        {
            for (name, used) in &krate.registered {
                rustc = rustc.arg(joined(&format!("--extern={name}="), &crates.library(used)?));
            }
            rustc = rustc.arg(joined("-Ldependency=", crates.entry.path()));
            linked.push(crates.fingerprint.clone());
        }
        let source = &krate.unit.root;
        let command = &|folder: &Path| rustc.clone().arg("--out-dir").arg(folder).arg(source);
        Compilation { compiler, source, linked, command }.run(self.builder.cache)
    }
}

fn joined(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].join(&OsString::new())
}
