//! Rust, by `rustc` itself: cargo would wait for rust-analyzer's lock, and for other problems.

mod by_cargo;
mod linker;
mod rustc;

pub use by_cargo::run_build_scripts;
pub use linker::{Linker, edition_at_site};
pub use rustc::Refusal;

use super::builder::{Builder, Profile};
use super::program::Program;
use crate::crates::{Graph, Unit};
use crate::model::{Edition, Site};
use crate::platform::tools;
use crate::util::{files, paths};
use anyhow::Result;
use std::path::Path;

/// The crates of a solution in its place. AtCoder's are at hand, whatever its package says.
pub fn graph_of(builder: &Builder, source: &Path, replaced: &[&str]) -> Result<Graph> {
    tools::RUSTC.look_ahead();
    let mut offered = builder.record(Site::Atcoder)?.crates;
    for added in builder.settings.crates.values() {
        offered.extend(added.clone());
    }
    let mut graph = Graph::in_place(builder.cache, source, builder.library, &offered, replaced)?;
    if builder.profile != Profile::Debugger {
        share_supplied_library(builder, &mut graph);
    }
    Ok(graph)
}

/// A library that is still as it was supplied is built once for all workspaces. It has no edition,
/// since it means the same in each.
fn share_supplied_library(builder: &Builder, graph: &mut Graph) {
    let Some(&id) = graph.units[Graph::SOLUTION].dependencies.get("grundy") else { return };
    let supplied = builder.supplied_library.join("src");
    let unit = &mut graph.units[id];
    let own = paths::folder(&unit.root);
    let is_same = |file: &std::path::PathBuf| {
        std::fs::read(own.join(file)).ok() == std::fs::read(supplied.join(file)).ok()
    };
    if unit.package.is_none()
        && unit.root.ends_with("lib.rs")
        && files::under(&supplied).is_ok_and(|all| all.iter().all(is_same))
    {
        *unit = Unit::alone("grundy", &supplied.join("lib.rs"), None);
        unit.conditions.features = Some(Default::default());
    }
}

pub fn build(builder: &Builder, source: &Path) -> Result<Program> {
    Ok(Linker::new(builder, graph_of(builder, source, &[])?)?.program()?.0)
}

/// For a file with nothing at hand but the site's crates.
pub fn alone<'a>(builder: &Builder<'a>, source: &Path, edition: Edition) -> Result<Linker<'a>> {
    let mut graph = Graph::alone(builder.cache, source, &builder.record(builder.site)?.crates)?;
    graph.units[Graph::SOLUTION].edition = Some(edition);
    Linker::new(&builder.with(Profile::AsAtSite), graph)
}

/// The errors in a library that needs no other crate.
pub fn check_library(builder: &Builder, root: &Path) -> Result<Option<Refusal>> {
    let flags = ["--crate-type=lib", "--edition=2021", "--emit=metadata", "-Awarnings"];
    rustc::run(tools::RUSTC.find()?.command().args(flags).arg(root), builder.cache.draft()?.path())
}

/// The solution in its place, with the site's flags and this edition.
pub fn as_at_site(builder: &Builder, source: &Path, edition: Edition) -> Result<Program> {
    let mut graph = graph_of(builder, source, &[])?;
    graph.units[Graph::SOLUTION].edition = Some(edition);
    Ok(Linker::new(&builder.with(Profile::AsAtSite), graph)?.program()?.0)
}
