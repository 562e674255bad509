//! Python. A syntax error is a compile error, as on Kattis.

use super::compile::Compilation;
use super::{Builder, Program, Runtime, toolchain};
use crate::process::CommandLine;
use anyhow::Result;
use std::path::Path;

const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub fn build(builder: &Builder, source: &Path) -> Result<Program> {
    let compiler = toolchain::PYTHON.find()?;
    // A version manager's shim would be charged to the solution on every case.
    let real_path = compiler.version.lines().next().filter(|path| Path::new(path).is_file());
    let python = real_path.map_or_else(|| compiler.command(), CommandLine::new);
    let command = &|_: &Path| python.clone().args(["-c", CHECK_SYNTAX]).arg(source);
    let artifact =
        Compilation { compiler, source, linked: Vec::new(), command }.run(builder.cache)?;
    let command = python.arg("-B").arg(source);
    let command = if builder.profile.is_local() { command.env("LOCAL", "1") } else { command };
    Ok(artifact.into_program(command, Runtime::Python))
}
