//! Python. A syntax error is a compile error, as on Kattis.

use super::builder::Builder;
use super::failure;
use super::program::{Program, Runtime};
use crate::cache::Inputs;
use crate::platform::{CommandLine, Job, tools};
use crate::util::digest::Digest;
use anyhow::Result;
use std::path::{Path, PathBuf};

const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
const LIST_IMPORTS: &str = include_str!("../../../assets/imports.py");

pub fn build(builder: &Builder, source: &Path) -> Result<Program> {
    let python = interpreter()?;
    let key = Digest::of([tools::PYTHON.find()?.version.clone(), format!("{source:?}")]);
    let artifact = builder.cache.tracked(key, |_| {
        let run_line = |line| python.clone().args(["-I", "-c", line]);
        let run = Job::tool(run_line(CHECK_SYNTAX).arg(source)).run()?;
        if !run.succeeded() {
            let run_trivial = || Job::tool(run_line("pass")).run();
            return Err(failure::blame(&run.ending, run.stderr_text(), run_trivial));
        }
        Ok(Inputs::Paths(vec![source.to_owned()]))
    })?;
    let mut command = python.arg("-B").arg(source);
    if builder.profile.defines_local() {
        command = command.env("LOCAL", "1");
    }
    if builder.imitated()?.is_some() {
        command = command.without_env(&["PYTHONPATH", "LOCAL"]);
    }
    Ok(Program::built(artifact, command, Runtime::Python))
}

/// The user's other files that the source needs. Its syntax must be right.
pub fn other_files(source: &Path) -> Result<Vec<PathBuf>> {
    let search_path = std::env::var_os("PYTHONPATH").unwrap_or_default();
    let command = interpreter()?.args(["-I", "-W", "ignore", "-c", LIST_IMPORTS]);
    let run = Job::tool(command.arg(source).arg(search_path)).run_to_success("Python")?;
    Ok(run.stderr_text().lines().map(PathBuf::from).collect())
}

fn interpreter() -> Result<CommandLine> {
    let found = tools::PYTHON.find()?;
    // A version manager's shim would be charged to the solution on every case.
    let real_path = found.version.lines().next().filter(|path| Path::new(path).is_file());
    let flags = found.arguments.iter().filter(|word| !word.starts_with("-3"));
    Ok(real_path.map_or_else(|| found.command(), |path| CommandLine::new(path).args(flags)))
}
