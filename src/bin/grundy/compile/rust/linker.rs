//! Builds a solution's libraries, and then the solution against them.

use super::super::builder::{Builder, Profile};
use super::super::failure::CompileError;
use super::super::program::{Checks, Program};
use super::by_cargo::CargoBuild;
use super::rustc::{self, Refusal};
use crate::cache::Artifact;
use crate::crates::{Graph, UnitId};
use crate::model::{Edition, Site};
use crate::platform::{self, CommandLine, tools};
use crate::util::digest::Digest;
use anyhow::{Context, Result};
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

/// The lints that nearly always mean a bug.
const BUGS: [&str; 2] = ["--force-warn=unconditional_recursion", "--force-warn=unused_comparisons"];

/// The edition of the solution's package if the judge has it, and else the judge's usual one.
pub fn edition_at_site(builder: &Builder, graph: &Graph) -> Result<Edition> {
    let editions = builder.record(builder.site)?.editions;
    let stated = graph.units[Graph::SOLUTION].edition;
    Ok(stated.filter(|stated| editions.contains(stated)).unwrap_or(editions[0]))
}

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

    /// The first edition that accepts the source, and what it builds.
    pub fn program(&self) -> Result<(Program, Edition)> {
        let editions = self.editions()?;
        let mut notes = self.graph.notes.clone();
        let mut edition = editions[0];
        let artifact = match self.compile(Graph::SOLUTION, edition) {
            Err(error) if error.is::<CompileError>() => {
                let Some(other) = self.first_that_accepts(&editions[1..])? else {
                    return Err(self.with_notes(error));
                };
                let is_at_site = self.builder.record(self.builder.site)?.editions.contains(&other);
                let [usual, needed] = [edition, other].map(|edition| format!("Rust {edition}"));
                let mut advice = self.builder.advice_on_version(&usual, &needed, is_at_site);
                if !is_at_site {
                    advice +=
                        &format!(" ({})", error.to_string().lines().next().unwrap_or_default());
                }
                notes.push(advice);
                edition = other;
                self.compile(Graph::SOLUTION, edition)?
            }
            built => built?,
        };
        notes.extend(rustc::warnings(artifact.entry.path())?.iter().filter_map(rustc::in_one_line));

        let mut program = Program::native(artifact, self.builder.settings.languages.named("rs")?);
        if self.builder.profile == Profile::Checked {
            program.checks = Checks::Backtraces;
        }
        for library in self.libraries.values().chain(self.by_cargo.as_ref().map(|it| &it.artifact))
        {
            program.sources.extend_from_slice(&library.inputs);
        }
        program.version += &edition.to_string();
        program.notes = notes;
        Ok((program, edition))
    }

    /// The editions to try, the one that it would be submitted in first.
    fn editions(&self) -> Result<Vec<Edition>> {
        let stated = self.graph.units[Graph::SOLUTION].edition;
        let mut editions = match self.builder.profile {
            Profile::AsAtSite => return Ok(vec![edition_at_site(&self.builder, &self.graph)?]),
            Profile::Helper => Vec::from_iter(stated),
            _ => vec![edition_at_site(&self.builder, &self.graph)?],
        };
        let mut others = self.builder.record(Site::Generic)?.editions;
        if self.builder.profile != Profile::Helper {
            others.splice(0..0, self.builder.record(self.builder.site)?.editions);
        }
        for edition in others.into_iter().chain(stated) {
            if !editions.contains(&edition) {
                editions.push(edition);
            }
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

    /// What these lints find in a unit.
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
        if id == Graph::SOLUTION && self.builder.profile.defines_local() {
            command = command.args(BUGS);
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
