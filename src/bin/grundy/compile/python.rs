//! Python. A syntax error is a compile error, as on Kattis.

use super::builder::Builder;
use super::failure;
use super::program::Program;
use crate::cache::Inputs;
use crate::model::{Language, Python};
use crate::platform::tools::{self, Found};
use crate::platform::{CommandLine, Job};
use crate::util::digest::Digest;
use anyhow::Result;
use serde::Deserialize;
use std::fs;
use std::path::{Path, PathBuf};

const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
const BUNDLER: &str = include_str!("../../../assets/bundle.py");

pub fn build(builder: &Builder, language: &Language, source: &Path) -> Result<Program> {
    let found = interpreter(builder, language)?;
    let python = command_of(found);
    let key = Digest::of([found.version.clone(), format!("{source:?}")]);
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
    let mut program = Program::built(artifact, command, language);
    if found.version.contains("PyPy") {
        program.version = "pypy".to_owned();
    } else if judge_has_only_pypy(builder, language) {
        program.notes.push("this judge runs PyPy, and it was run under CPython".to_owned());
    }
    Ok(program)
}

/// A solution with its own modules written into it.
#[derive(Deserialize)]
pub struct Gathered {
    pub modules: Vec<PathBuf>,
    /// `None` if there are none.
    pub text: Option<String>,
}

/// Asks the interpreter which of the user's modules the source imports. Its syntax must be right.
pub fn gather(builder: &Builder, language: &Language, source: &Path) -> Result<Gathered> {
    let folder = builder.cache.draft()?;
    let answer = folder.path().join("answer.json");
    let command = command_of(interpreter(builder, language)?);
    let command = command.args(["-B", "-W", "ignore", "-c", BUNDLER]).arg(source).arg(&answer);
    Job::tool(command.without_env(&["LOCAL"]).in_folder(folder.path())).run_to_success("Python")?;
    Ok(serde_json::from_slice(&fs::read(answer)?)?)
}

pub fn interpreter(builder: &Builder, language: &Language) -> Result<&'static Found> {
    match builder.settings.python {
        Some(Python::PyPy) => tools::PYPY.find(),
        None if judge_has_only_pypy(builder, language) => {
            tools::PYPY.find().or(tools::PYTHON.find())
        }
        Some(Python::CPython) | None => tools::PYTHON.find(),
    }
}

fn judge_has_only_pypy(builder: &Builder, language: &Language) -> bool {
    builder.options(language).toolchain.is_some_and(|name| name == "pypy")
}

fn command_of(found: &Found) -> CommandLine {
    // A version manager's shim would be charged to the solution on every case.
    let real_path = found.version.lines().next().filter(|path| Path::new(path).is_file());
    let flags = found.arguments.iter().filter(|word| !word.starts_with("-3"));
    real_path.map_or_else(|| found.command(), |path| CommandLine::new(path).args(flags))
}
