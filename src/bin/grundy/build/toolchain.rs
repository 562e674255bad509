//! Finding compilers, and telling one version from another.

use crate::platform;
use crate::process::CommandLine;
use anyhow::{Result, anyhow};
use std::path::PathBuf;
use std::sync::OnceLock;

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
    pub version: String,
}

impl Found {
    pub fn command(&self) -> CommandLine {
        CommandLine::new(&self.path)
    }
}

const RUST_ADVICE: &str = "install Rust from https://rustup.rs";
const JDK_ADVICE: &str = "install a JDK (on Debian or Ubuntu: apt install default-jdk)";

pub static RUSTC: Tool = Tool::new("RUSTC", &["rustc"], &["-vV"], RUST_ADVICE);
pub static CARGO: Tool = Tool::new("CARGO", &["cargo"], &["-V"], RUST_ADVICE);
pub static CXX: Tool =
    Tool::new("CXX", &["g++", "clang++", "c++"], &["--version"], platform::C_COMPILER_ADVICE);
pub static CC: Tool =
    Tool::new("CC", &["gcc", "clang", "cc"], &["--version"], platform::C_COMPILER_ADVICE);
pub static JAVAC: Tool = Tool::new("JAVAC", &["javac"], &["-version"], JDK_ADVICE);
/// Its version starts with the real interpreter's path.
pub static PYTHON: Tool = Tool::new(
    "PYTHON",
    &["python3", "pypy3"],
    &["-c", "import sys; print(sys.executable); print(sys.version)"],
    "install Python 3 (on Debian or Ubuntu: apt install python3)",
);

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
        let found = self.found.get_or_init(|| self.search());
        found.as_ref().map_err(|reason| anyhow!("{reason}; {}", self.advice))
    }

    /// Starts finding it, since asking for its version takes as long as reading a solution.
    pub fn look_ahead(&'static self) {
        if self.found.get().is_none() {
            std::thread::spawn(|| self.find().is_ok());
        }
    }

    fn search(&self) -> Result<Found, String> {
        let path = match std::env::var_os(self.variable).filter(|name| !name.is_empty()) {
            Some(name) => which::which(&name).map_err(|_| {
                format!("{} names `{}`, which was not found", self.variable, name.display())
            }),
            None => (self.names.iter().find_map(|name| which::which(name).ok()))
                .ok_or_else(|| format!("`{}` was not found", self.names[0])),
        }?;
        let broken = |reason: &str| format!("{} does not work ({})", path.display(), reason.trim());
        let asked = std::process::Command::new(&path).args(self.version_arguments).output();
        let answer = asked.map_err(|error| broken(&error.to_string()))?;
        let version =
            String::from_utf8_lossy(&[answer.stdout, answer.stderr].concat()).into_owned();
        if answer.status.success() { Ok(Found { path, version }) } else { Err(broken(&version)) }
    }
}
