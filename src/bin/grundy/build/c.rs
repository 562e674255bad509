//! C and C++.

use super::compile::{Compilation, EXECUTABLE};
use super::{Builder, Profile, Program, Runtime, Target, toolchain};
use crate::digest::Digest;
use crate::{files, platform};
use anyhow::Result;
use std::path::{Path, PathBuf};

pub enum Dialect {
    C,
    Cpp,
}

const SANITIZERS: &[&str] = &[
    "-DLOCAL",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

/// `sources` must not be empty.
pub fn build(builder: &Builder, sources: &[PathBuf], dialect: Dialect) -> Result<Program> {
    let (standard, flags, runtime) = match builder.profile {
        Profile::Optimised => (Target::Generic.cpp_standard(), &["-DLOCAL"][..], Runtime::Native),
        Profile::Debug => (Target::Generic.cpp_standard(), SANITIZERS, Runtime::Sanitizers),
        Profile::Judge(target) => (target.cpp_standard(), target.definitions(), Runtime::Native),
    };
    let (compiler, dialect) = match dialect {
        Dialect::C => (toolchain::CC.find()?, ["-xc", "-std=gnu17"]),
        Dialect::Cpp => (toolchain::CXX.find()?, ["-xc++", standard]),
    };
    let command = &|folder: &Path| {
        (compiler.command().args(dialect).args(["-O2", "-pipe"]).args(flags))
            .args(platform::STACK_LINKER_FLAGS)
            .args(["-MMD", "-MF"])
            .arg(folder.join("sources.d"))
            .arg("-o")
            .arg(folder.join(EXECUTABLE))
            .args(sources)
            .arg("-lm")
    };
    // The compiler lists what only the last source includes, so the rest of the folder counts too.
    let mut linked = Vec::new();
    if let [first, _, ..] = sources {
        let folder = first.with_file_name("");
        for file in files::under(&folder)? {
            linked.push(Digest::of_file(&folder.join(file))?);
        }
    }
    let artifact =
        Compilation { compiler, source: &sources[0], linked, command }.run(builder.cache)?;
    let mut command = artifact.executable();
    if runtime == Runtime::Sanitizers {
        // Contest programs leak on purpose.
        command = command.env("ASAN_OPTIONS", "detect_leaks=0:print_legend=0");
    }
    Ok(artifact.into_program(command, runtime))
}
