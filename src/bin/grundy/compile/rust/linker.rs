//! Builds a solution's libraries, and then the solution against them.

use super::super::builder::{Builder, Profile};
use super::super::failure::CompileError;
use super::super::program::{Program, Runtime};
use super::by_cargo::CargoBuild;
use super::rustc::{self, Refusal};
use crate::cache::Artifact;
use crate::model::{Edition, Site};
use crate::platform::{self, CommandLine, tools};
use crate::source::{Graph, UnitId};
use crate::util::digest::Digest;
use anyhow::{Context, Result};
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

pub struct Linker<'a> {
    builder: Builder<'a>,
    graph: Graph,
    by_cargo: Option<CargoBuild>,
    /// The user's own, which are built with the solution's flags.
    libraries: BTreeMap<UnitId, Artifact>,
}

impl<'a> Linker<'a> {
    pub fn new(builder: &Builder<'a>, graph: Graph) -> Result<Self> {
        // Threads that need a library at once would each build it.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock();
        let mut needed = graph.closure([Graph::SOLUTION]);
        needed.pop();
        let needs_cargo = |&id: &UnitId| {
            let package = graph.units[id].package.as_ref();
            package
                .is_some_and(|it| it.is_downloaded || it.has_build_script || it.is_procedural_macro)
        };
        let for_cargo = graph.closure(needed.iter().copied().filter(needs_cargo));
        needed.retain(|id| !for_cargo.contains(id));
        let users = needed.iter().chain([&Graph::SOLUTION]);
        let mut wanted: Vec<UnitId> =
            users.flat_map(|&id| graph.units[id].dependencies.values().copied()).collect();
        wanted.retain(|id| for_cargo.contains(id));
        wanted.sort_unstable();
        wanted.dedup();

        let by_cargo = CargoBuild::of(builder.cache, &graph, &wanted)?;
        let mut linker =
            Linker { builder: builder.clone(), graph, by_cargo, libraries: BTreeMap::new() };
        for id in needed {
            let library =
                linker.compile(id, linker.graph.units[id].edition.unwrap_or(Edition::E2021))?;
            linker.libraries.insert(id, library);
        }
        Ok(linker)
    }

    pub fn into_graph(self) -> Graph {
        self.graph
    }

    /// Builds in the usual edition, or else in the first other one that accepts the source.
    pub fn program(&self) -> Result<Program> {
        let editions = self.editions()?;
        let mut notes = self.graph.notes.clone();
        let artifact = match self.compile(Graph::SOLUTION, editions[0]) {
            Err(error) if error.is::<CompileError>() => {
                let Some(edition) = self.first_that_accepts(&editions[1..])? else {
                    return Err(self.with_notes(error));
                };
                let usual = editions[0];
                notes.push(format!(
                    "it does not build as Rust {usual}: choose Rust {edition} at the judge"
                ));
                self.compile(Graph::SOLUTION, edition)?
            }
            built => built?,
        };
        let is_checked = self.builder.profile == Profile::Checked;
        let mut program = Program::native(
            artifact,
            if is_checked { Runtime::Traceable } else { Runtime::Native },
        );
        program.notes = notes;
        Ok(program)
    }

    /// The editions to try, the usual one first.
    pub fn editions(&self) -> Result<Vec<Edition>> {
        if let Some(record) = self.builder.imitated()? {
            return Ok(record.editions);
        }
        let mut editions = self.builder.record(Site::Generic)?.editions;
        if let Some(stated) = self.graph.units[Graph::SOLUTION].edition {
            editions.retain(|&edition| edition != stated);
            editions.insert(0, stated);
        }
        Ok(editions)
    }

    /// The errors in the solution, found without building it.
    pub fn check(&self, edition: Edition) -> Result<Option<Refusal>> {
        let command = self.command(Graph::SOLUTION, edition)?.arg("--emit=metadata");
        rustc::run(command, self.builder.cache.draft()?.path())
    }

    /// The solution, unoptimised, as LLVM's text. That names every function that was instantiated,
    /// and every line that gave code, with a macro's expressions on the line that calls it.
    pub fn llvm_ir(&self, edition: Edition) -> Result<Result<String, Refusal>> {
        let command = self.command(Graph::SOLUTION, edition)?;
        let mut flags = command.arguments.clone();
        flags.retain(|flag| flag != "-O" && !flag.to_string_lossy().starts_with("-Copt-level"));
        let command = CommandLine { arguments: flags, ..command }.args([
            "--emit=llvm-ir",
            "-Cdebuginfo=1",
            "-Cdebug-assertions=off",
            "-Ccodegen-units=1",
            "-Cno-prepopulate-passes",
            "-Ccollapse-macro-debuginfo=yes",
        ]);
        let folder = self.builder.cache.draft()?;
        Ok(match rustc::run(command, folder.path())? {
            Some(refusal) => Err(refusal),
            None => Ok(fs::read_to_string(folder.path().join("solution.ll"))?),
        })
    }

    /// What these lints find in a library.
    pub fn warnings(
        &self,
        id: UnitId,
        edition: Edition,
        lints: &[&str],
    ) -> Result<Vec<Diagnostic>> {
        let mut command = self.command(id, edition)?.arg("--emit=metadata,dep-info");
        command = command.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        let set = &self.graph.units[id].conditions.set;
        command = command.args(set.iter().map(|condition| format!("--cfg={condition}")));
        rustc::warnings(self.run_once(id, command)?.entry.path())
    }

    fn first_that_accepts(&self, editions: &[Edition]) -> Result<Option<Edition>> {
        for &edition in editions {
            if self.check(edition)?.is_none() {
                return Ok(Some(edition));
            }
        }
        Ok(None)
    }

    fn with_notes(&self, error: anyhow::Error) -> anyhow::Error {
        let mut message = error.to_string();
        for note in &self.graph.notes {
            message += &format!("\nnote: {note}");
        }
        CompileError(message).into()
    }

    fn compile(&self, id: UnitId, edition: Edition) -> Result<Artifact> {
        let mut command = self.command(id, edition)?.arg("--emit=link,dep-info");
        let keeps_lines = matches!(self.builder.profile, Profile::Checked | Profile::Debugger);
        if id == Graph::SOLUTION && !keeps_lines {
            command = command.arg("-Cstrip=debuginfo");
        }
        self.run_once(id, command)
    }

    /// Runs the compiler on the unit, unless the cache has the result.
    fn run_once(&self, id: UnitId, command: CommandLine) -> Result<Artifact> {
        let unit = &self.graph.units[id];
        // What it links to is named in the command, by paths that change with their content.
        let mut parts =
            vec![tools::RUSTC.find()?.identity.clone(), Digest::of([format!("{command:?}")])];
        parts.extend(self.artifacts_for(id).map(|artifact| artifact.fingerprint.clone()));
        self.builder.cache.tracked(Digest::of(parts), |folder| {
            if let Some(refusal) = rustc::run(command, folder)? {
                return Err(refusal.into());
            }
            rustc::inputs(folder, &unit.name, &unit.environment)
        })
    }

    fn command(&self, id: UnitId, edition: Edition) -> Result<CommandLine> {
        let unit = &self.graph.units[id];
        let mut command =
            tools::RUSTC.find()?.command().arg(&unit.root).args(self.profile_flags()?);
        command = command.args([
            "-Awarnings",
            "--crate-name",
            &unit.name,
            "--edition",
            &edition.to_string(),
        ]);
        if id == Graph::SOLUTION {
            let flags = platform::linker_flags(tools::RUSTC.find()?).iter();
            command = command.args(flags.map(|flag| format!("-Clink-arg={flag}")));
        } else {
            // Two versions of a crate may meet in one program.
            let distinction = Digest::of([unit.root.as_os_str().as_encoded_bytes()]);
            command = command.args(["--crate-type=rlib", "--cap-lints=allow"]);
            command = command.arg(format!("-Cmetadata={}", distinction.as_str()));
        }
        for feature in unit.conditions.features.iter().flatten() {
            command = command.arg(format!("--cfg=feature={feature:?}"));
        }
        for (name, value) in &unit.environment {
            command = command.env(name, value);
        }
        for (name, &dependency) in &unit.dependencies {
            let package = self.graph.units[dependency].package.as_ref();
            match self.library(dependency) {
                Ok(library) => {
                    command = command.arg_with_path(&format!("--extern={name}="), &library)
                }
                // The graph also has those that no feature turns on.
                Err(_) if package.is_some_and(|it| it.is_procedural_macro) => {}
                Err(error) => return Err(error),
            }
        }
        for artifact in self.artifacts_for(id) {
            command = command.arg_with_path("-Ldependency=", artifact.entry.path());
        }
        Ok(command)
    }

    fn profile_flags(&self) -> Result<Vec<String>> {
        let flags: &[&str] = match self.builder.profile {
            Profile::Local => &["-Copt-level=3", "--cfg=LOCAL"],
            Profile::Checked => {
                &["-Copt-level=3", "--cfg=LOCAL", "-Cdebug-assertions", "-Cdebuginfo=1"]
            }
            Profile::Debugger => &["--cfg=LOCAL", "-Cdebuginfo=2"],
            Profile::Helper => &["-Copt-level=3"],
            Profile::AsAtSite => return Ok(self.builder.record(self.builder.site)?.rust_flags),
        };
        Ok(flags.iter().map(|flag| flag.to_string()).collect())
    }

    /// What holds the libraries that the unit needs, directly or not.
    fn artifacts_for(&self, id: UnitId) -> impl Iterator<Item = &Artifact> {
        let needed = self.graph.closure(self.graph.units[id].dependencies.values().copied());
        let needs_cargo = needed.iter().any(|id| !self.libraries.contains_key(id));
        let by_cargo = self.by_cargo.as_ref().filter(|_| needs_cargo).map(|built| &built.artifact);
        needed.into_iter().filter_map(|id| self.libraries.get(&id)).chain(by_cargo)
    }

    fn library(&self, id: UnitId) -> Result<PathBuf> {
        let unit = &self.graph.units[id];
        if let Some(artifact) = self.libraries.get(&id) {
            return Ok(artifact.entry.path().join(format!("lib{}.rlib", unit.name)));
        }
        let library = || self.by_cargo.as_ref()?.library(unit.package.as_ref()?);
        library().with_context(|| format!("cargo built no library for {}", unit.name))
    }
}
