//! Asks cargo about packages, and keeps its answers until a manifest changes.
//!
//! Cargo never resolves or builds in the user's own folder, where it would write a lock file, wait
//! for rust-analyzer and fetch crates that the solution does not use. It gets a small package in the
//! cache, with the same dependencies, patches and locked versions.

mod declared;
mod resolved;

pub use declared::{Declared, Requirement, members};
pub use resolved::Resolved;

use crate::model::Limits;
use crate::platform::{CommandLine, Job, tools};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Cargo in this folder, so that its `.cargo/config.toml` applies. A toolchain that the folder pins
/// does not: the solution is linked with what cargo builds, so both need the same compiler.
fn in_folder(folder: &Path) -> Result<CommandLine> {
    let mut command = tools::CARGO.find()?.command().in_folder(folder);
    if let Some(toolchain) = tools::rustup_toolchain() {
        command = command.env("RUSTUP_TOOLCHAIN", toolchain);
    }
    Ok(command)
}

/// Gives what the command prints. It goes to the network only if it fails without.
pub fn run(command: CommandLine, scratch: &Path) -> Result<String> {
    let printed = scratch.join("printed");
    let limits = Limits { cpu: Duration::from_secs(1800), ..Limits::HELPER };
    let job = |command| Job { limits, ..Job::tool(command) }.writing(&printed);
    if !job(command.clone().arg("--offline")).run()?.succeeded() {
        job(command).run_to_success("cargo")?;
    }
    let text = fs::read_to_string(&printed)?;
    fs::remove_file(printed)?;
    Ok(text)
}

/// The files whose content or presence decides what cargo says of the package in this folder.
fn settings_around(folder: &Path) -> Vec<PathBuf> {
    let mut files = vec![folder.join("build.rs")];
    for outer in folder.ancestors() {
        files
            .extend(["Cargo.toml", ".cargo/config.toml", ".cargo/config"].map(|it| outer.join(it)));
    }
    files
}
