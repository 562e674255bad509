//! Finding compilers, and telling one from another.

use super::job::CommandLine;
use super::os::{C_COMPILER_ADVICE, PYTHON_NAMES};
use crate::util::digest::Digest;
use crate::util::text;
use anyhow::{Context, Result, anyhow, ensure};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

pub struct Tool {
    /// The environment variable that overrides `names`.
    variable: &'static str,
    names: &'static [&'static str],
    version_arguments: &'static [&'static str],
    advice: &'static str,
    found: OnceLock<Result<Found, String>>,
}

pub struct Found {
    pub path: PathBuf,
    /// Those that its variable gives after its name.
    pub arguments: Vec<String>,
    pub version: String,
    /// Differs between any two that may build differently.
    pub identity: Digest,
}

impl Found {
    pub fn command(&self) -> CommandLine {
        CommandLine::new(&self.path).args(&self.arguments)
    }
}

const RUST_ADVICE: &str = "install Rust from https://rustup.rs";
/// The answer starts with the real interpreter's path.
const PYTHON_VERSION: &[&str] =
    &["-Xutf8", "-c", "import sys; print(sys.executable); print(sys.version)"];
const JDK_ADVICE: &str = "install a JDK (on Debian or Ubuntu: apt install default-jdk)";

pub static RUSTC: Tool = Tool::new("RUSTC", &["rustc"], &["-vV"], RUST_ADVICE);
pub static CARGO: Tool = Tool::new("CARGO", &["cargo"], &["-V"], RUST_ADVICE);
pub static CXX: Tool =
    Tool::new("CXX", &["g++", "clang++", "c++"], &["--version"], C_COMPILER_ADVICE);
pub static CC: Tool = Tool::new("CC", &["gcc", "clang", "cc"], &["--version"], C_COMPILER_ADVICE);
pub static JAVAC: Tool = Tool::new("JAVAC", &["javac"], &["-version"], JDK_ADVICE);
pub static PYTHON: Tool = Tool::new(
    "PYTHON",
    PYTHON_NAMES,
    PYTHON_VERSION,
    "install Python 3 (on Debian or Ubuntu: apt install python3)",
);

pub static PYPY: Tool = Tool::new(
    "PYPY",
    &["pypy3", "pypy"],
    PYTHON_VERSION,
    "install PyPy (on Debian or Ubuntu: apt install pypy3)",
);

/// Variables that change what a compiler does, and that it does not report.
const HIDDEN_INPUTS: [&str; 4] =
    ["RUSTC_BOOTSTRAP", "JDK_JAVAC_OPTIONS", "JAVA_TOOL_OPTIONS", "LD_LIBRARY_PATH"];
/// Variables that shells change by themselves.
const INCIDENTAL: [&str; 4] = ["_", "PWD", "OLDPWD", "SHLVL"];

impl Tool {
    const fn new(
        variable: &'static str,
        names: &'static [&'static str],
        version_arguments: &'static [&'static str],
        advice: &'static str,
    ) -> Tool {
        Tool { variable, names, version_arguments, advice, found: OnceLock::new() }
    }

    pub fn find(&self) -> Result<&Found> {
        let found = self.found.get_or_init(|| self.search().map_err(|error| format!("{error:#}")));
        found.as_ref().map_err(|reason| anyhow!("{reason}; {}", self.advice))
    }

    /// Starts finding it, since asking for its version takes as long as reading a solution.
    pub fn look_ahead(&'static self) {
        if self.found.get().is_none() {
            std::thread::spawn(|| self.find().is_ok());
        }
    }

    fn search(&self) -> Result<Found> {
        let (path, arguments) = self.locate()?;
        let broken = |reason: &str| format!("{} does not work ({})", path.display(), reason.trim());
        let mut command = std::process::Command::new(&path);
        let asked = command.args(&arguments).args(self.version_arguments).output();
        let answer = asked.map_err(|error| anyhow!(broken(&error.to_string())))?;
        let version =
            String::from_utf8_lossy(&[answer.stdout, answer.stderr].concat()).into_owned();
        ensure!(answer.status.success(), broken(&version));
        let identity = identity(&path, &arguments, &version)?;
        Ok(Found { path, arguments, version, identity })
    }

    fn locate(&self) -> Result<(PathBuf, Vec<String>)> {
        let line = std::env::var(self.variable).unwrap_or_default();
        if line.trim().is_empty() {
            let path = self.names.iter().find_map(|name| which::which(name).ok());
            let path = path.with_context(|| format!("`{}` was not found", self.names[0]))?;
            return Ok((std::path::absolute(path)?, Vec::new()));
        }
        // A path may hold spaces.
        let mut words =
            if which::which(&line).is_ok() { vec![line] } else { text::split_words(&line)? };
        ensure!(!words.is_empty(), "{} names no program", self.variable);
        let name = words.remove(0);
        let missing = || format!("{} names `{name}`, which was not found", self.variable);
        let path = which::which(&name).ok().with_context(missing)?;
        Ok((std::path::absolute(path)?, words))
    }
}

/// The folder of the toolchain that rustup chooses where grundy runs; `None` without rustup.
pub fn rustup_toolchain() -> Option<&'static Path> {
    static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let answer = std::process::Command::new("rustup").args(["which", "cargo"]).output().ok()?;
        let cargo = String::from_utf8(answer.stdout).ok()?;
        // TOOLCHAIN/bin/cargo
        Some(Path::new(cargo.trim_end()).parent()?.parent()?.to_owned())
    });
    FOLDER.as_deref()
}

fn identity(path: &Path, arguments: &[String], version: &str) -> Result<Digest> {
    let file = fs::metadata(path)?;
    let mut parts = vec![format!("{path:?} {arguments:?} {version} {:?}", file.modified().ok())];
    for named in arguments.iter().flat_map(|argument| Digest::of_file(Path::new(argument))) {
        parts.push(named.as_str().to_owned());
    }
    let mut start = [0; 2];
    let is_read = File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    let is_script = is_read && start == *b"#!";
    if is_script {
        parts.push(Digest::of_file(path)?.as_str().to_owned());
    }
    let mut variables: Vec<_> = std::env::vars_os().collect();
    variables.sort();
    for (name, value) in variables {
        // A wrapper script may read any variable.
        let is_among = |names: &[&str]| names.iter().any(|known| name == *known);
        if is_among(&HIDDEN_INPUTS) || is_script && !is_among(&INCIDENTAL) {
            parts.push(format!("{name:?}={value:?}"));
        }
    }
    Ok(Digest::of(parts))
}
