//! Rust, by `rustc` itself: cargo would wait for rust-analyzer's lock, and for other problems.

mod by_cargo;
mod linker;
mod rustc;

pub use by_cargo::run_build_scripts;
pub use linker::Linker;
pub use rustc::Refusal;

use super::builder::{Builder, Profile};
use super::program::Program;
use crate::model::Site;
use crate::platform::tools;
use crate::source::Graph;
use anyhow::Result;
use std::path::Path;

/// The crates of a solution in its place. AtCoder's are at hand, whatever its package says.
pub fn graph_of(builder: &Builder, source: &Path, replaced: &[&str]) -> Result<Graph> {
    tools::RUSTC.look_ahead();
    let mut offered = builder.record(Site::Atcoder)?.crates;
    for added in builder.settings.crates.values() {
        offered.extend(added.clone());
    }
    Graph::in_place(builder.cache, source, builder.library, &offered, replaced)
}

pub fn build(builder: &Builder, source: &Path) -> Result<Program> {
    Linker::new(builder, graph_of(builder, source, &[])?)?.program()
}

/// For a file with nothing at hand but the site's crates.
pub fn alone<'a>(builder: &Builder<'a>, source: &Path) -> Result<Linker<'a>> {
    let graph = Graph::alone(builder.cache, source, &builder.record(builder.site)?.crates)?;
    Linker::new(&builder.with(Profile::AsAtSite), graph)
}

/// The errors in a library that needs no other crate.
pub fn check_library(builder: &Builder, root: &Path) -> Result<Option<Refusal>> {
    let flags = ["--crate-type=lib", "--edition=2021", "--emit=metadata", "-Awarnings"];
    rustc::run(tools::RUSTC.find()?.command().args(flags).arg(root), builder.cache.draft()?.path())
}
