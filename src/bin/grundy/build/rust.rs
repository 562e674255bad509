//! Rust, by `rustc` itself: cargo would wait for rust-analyzer's lock, and for other problems.

use super::compile::{Artifact, Compilation, EXECUTABLE};
use super::{Builder, CompileError, Profile, Program, Runtime, toolchain};
use crate::platform;
use crate::process::CommandLine;
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;

const LIBRARY: &str = "libgrundy.rlib";

pub fn build(builder: &Builder, source: &Path) -> Result<Program> {
    let library = library(builder)?;
    let compiler = toolchain::RUSTC.find()?;
    let compile = |edition| {
        let command = &|folder: &Path| {
            rustc(compiler.command(), builder.profile, folder)
                .args(["--edition", edition, "--crate-name", EXECUTABLE, "-Cstrip=debuginfo"])
                .args(platform::STACK_LINKER_FLAGS.iter().map(|flag| format!("-Clink-arg={flag}")))
                .arg(joined("--extern=grundy=", &library.entry.path().join(LIBRARY)))
                .arg(source)
        };
        let linked = vec![library.fingerprint.clone()];
        Compilation { compiler, source, linked, command }.run(builder.cache)
    };
    // A lone file does not say its edition, but the compiler says when it wants a later one.
    let artifact = compile("2021").or_else(|error| match error.downcast_ref() {
        Some(CompileError(message)) if wants_2024(message) => compile("2024"),
        _ => Err(error),
    })?;
    let command = artifact.executable();
    Ok(artifact.into_program(command, Runtime::Native))
}

fn library(builder: &Builder) -> Result<Artifact> {
    // Threads that need it at once would each build it.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let (compiler, source) = (toolchain::RUSTC.find()?, &builder.library);
    let command = &|folder: &Path| {
        rustc(compiler.command(), builder.profile, folder)
            .args(["--edition", "2021", "--crate-name", "grundy", "--crate-type", "rlib"])
            .arg(source)
    };
    Compilation { compiler, source, linked: Vec::new(), command }.run(builder.cache)
}

fn rustc(command: CommandLine, profile: Profile, folder: &Path) -> CommandLine {
    command
        .args(["-Copt-level=3", "--cfg", "LOCAL", "-Awarnings", "--emit=link,dep-info"])
        .args((profile == Profile::Debug).then_some("-Cdebug-assertions"))
        .arg("--out-dir")
        .arg(folder)
}

fn joined(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].join(&OsString::new())
}

fn wants_2024(message: &str) -> bool {
    ["Rust 2024", "edition 2024", "2024 edition"].iter().any(|advice| message.contains(advice))
}
