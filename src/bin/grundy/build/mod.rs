//! From a source file to a program that can be run, as a judge would build it.

mod c;
mod compile;
mod java;
mod python;
mod rust;
mod toolchain;

use crate::cache::{Cache, Entry};
use crate::digest::Digest;
use crate::limits::{Limits, Size};
use crate::problem::Workspace;
use crate::process::CommandLine;
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    Cpp,
    C,
    Python,
    Java,
}

impl Language {
    pub fn of(source: &Path) -> Option<Language> {
        match source.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "rs" => Some(Language::Rust),
            "cpp" | "cc" | "cxx" => Some(Language::Cpp),
            "c" => Some(Language::C),
            "py" => Some(Language::Python),
            "java" => Some(Language::Java),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    Optimised,
    /// With overflow checks, assertions and sanitizers.
    Debug,
}

/// The compiler refused the source. Any other error in building is not the source's fault.
#[derive(Debug)]
pub struct CompileError(pub String);

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}

pub struct Program {
    command: CommandLine,
    runtime: Runtime,
    /// Changes whenever anything that it was built from does.
    pub fingerprint: Digest,
    _build: Option<Entry>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Runtime {
    Native,
    Sanitizers,
    Python,
    Java,
}

impl Program {
    /// What a user typed for a command: a file, spaces and all, or else words to split.
    pub fn from_command(line: &str) -> Result<Program> {
        let words = match Path::new(line).is_file() {
            true => vec![std::path::absolute(line)?.to_string_lossy().into()],
            false => shell_words::split(line).with_context(|| format!("cannot split `{line}`"))?,
        };
        let (name, arguments) = words.split_first().context("the command is empty")?;
        let Ok(program) = which::which(name) else {
            match Path::new(name) {
                path if !path.is_file() => bail!("cannot run `{name}`: there is no such program"),
                path if path.components().count() == 1 => {
                    bail!("cannot run `{name}`; write ./{name}")
                }
                _ => bail!("cannot run `{name}`: it is not executable"),
            }
        };
        let runtime = match program.file_name().and_then(|name| name.to_str()) {
            Some(name) if name.starts_with("python") || name.starts_with("pypy") => Runtime::Python,
            Some("java") => Runtime::Java,
            _ => Runtime::Native,
        };
        let command = CommandLine::new(program).args(arguments);
        Ok(Program { command, runtime, fingerprint: Digest::of(&words), _build: None })
    }

    pub fn command(&self, limits: Limits) -> CommandLine {
        let mut command = self.command.clone();
        if self.runtime == Runtime::Java {
            command.arguments.splice(0..0, java::memory_flags(limits.memory));
        }
        command
    }

    /// The least default memory limit that is fair to it, and what needs that much.
    pub fn memory_floor(&self) -> Option<(Size, &'static str)> {
        match self.runtime {
            Runtime::Native => None,
            Runtime::Sanitizers => Some((Size::mib(1024), "the sanitizers")),
            Runtime::Python => Some((Size::mib(256), "Python")),
            Runtime::Java => Some((Size::mib(256), "Java")),
        }
    }
}

#[derive(Clone)]
pub struct Builder<'a> {
    pub cache: &'a Cache,
    /// The `lib.rs` that `grundy::` means.
    library: PathBuf,
    profile: Profile,
}

impl<'a> Builder<'a> {
    pub fn new(cache: &'a Cache, workspace: &Workspace, profile: Profile) -> Builder<'a> {
        Builder { cache, library: workspace.root.join("src/lib.rs"), profile }
    }

    /// For generators and the like, which no flag of the user's should affect.
    pub fn for_helpers(&self, workspace: &Workspace) -> Builder<'a> {
        Builder::new(self.cache, workspace, Profile::Optimised)
    }

    /// Fails with a [`CompileError`] if the source is at fault.
    pub fn build(&self, source: &Path) -> Result<Program> {
        let shown = text::shown(source);
        ensure!(source.is_file(), "there is no file {shown}");
        let source = &std::path::absolute(source)?;
        match Language::of(source) {
            Some(Language::Rust) => rust::build(self, source),
            Some(Language::Cpp) => c::build(self, source, c::Dialect::Cpp),
            Some(Language::C) => c::build(self, source, c::Dialect::C),
            Some(Language::Python) => python::build(self, source),
            Some(Language::Java) => java::build(self, source),
            None => {
                bail!("{shown} is not a .rs, .cpp, .c, .py or .java file; use --command to run it")
            }
        }
    }

    /// A source file to build, or else a command.
    pub fn build_or_find(&self, line: &str) -> Result<Program> {
        let path = Path::new(line);
        if path.is_file() && Language::of(path).is_some() {
            self.build(path)
        } else {
            Program::from_command(line)
        }
    }
}
