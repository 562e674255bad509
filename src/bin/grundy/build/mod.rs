//! From a source file to a program that can be run, as a judge would build it.

mod c;
mod compile;
mod helper;
mod java;
mod python;
mod rust;
mod target;
mod toolchain;

pub use target::Target;

use crate::cache::{Cache, Entry};
use crate::digest::Digest;
use crate::limits::{Limits, Size};
use crate::problem::Shelf;
use crate::process::CommandLine;
use crate::source::{Dependency, Registered, Unit};
use crate::text;
use anyhow::{Context, Result, ensure};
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
    /// The language of a file that must be there.
    pub fn of_file(source: &Path) -> Result<Language> {
        let shown = text::shown(source);
        ensure!(source.is_file(), "there is no file {shown}");
        Language::of(source)
            .with_context(|| format!("{shown} is not a .rs, .cpp, .c, .py or .java file"))
    }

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
    Judge(Target),
}

impl Profile {
    /// Whether `LOCAL` is defined.
    fn is_local(self) -> bool {
        !matches!(self, Profile::Judge(_))
    }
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
    /// What it needs in the cache.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Runtime {
    Native,
    /// Rust with line tables.
    Traceable,
    Sanitizers,
    Python,
    Java,
}

impl Program {
    pub fn holding(mut self, entry: Entry) -> Program {
        self.entries.push(entry);
        self
    }

    pub fn command(&self, limits: Limits) -> CommandLine {
        let mut command = self.command.clone();
        if self.runtime == Runtime::Java {
            command.arguments.splice(0..0, java::memory_flags(limits.memory));
        }
        command
    }

    /// Whether a Rust backtrace would name its lines.
    pub fn is_traceable(&self) -> bool {
        self.runtime == Runtime::Traceable
    }

    /// The least default memory limit that is fair to it, and what needs that much.
    pub fn memory_floor(&self) -> Option<(Size, &'static str)> {
        match self.runtime {
            Runtime::Native | Runtime::Traceable => None,
            Runtime::Sanitizers => Some((Size::mib(1024), "the sanitizers")),
            Runtime::Python => Some((Size::mib(256), "Python")),
            Runtime::Java => Some((Size::mib(256), "Java")),
        }
    }
}

#[derive(Clone)]
pub struct Builder<'a> {
    pub cache: &'a Cache,
    /// The package that `grundy::` means to a source whose own package does not say.
    library: PathBuf,
    profile: Profile,
}

impl<'a> Builder<'a> {
    pub fn new(cache: &'a Cache, shelf: &Shelf, profile: Profile) -> Builder<'a> {
        let has_library = shelf.home().root.join("src/lib.rs").is_file();
        let library = if has_library { shelf.home() } else { shelf.catalogue() }.root.clone();
        Builder { cache, library, profile }
    }

    pub fn with(&self, profile: Profile) -> Builder<'a> {
        Builder { profile, ..self.clone() }
    }

    /// Fails with a [`CompileError`] if the source is at fault.
    pub fn build(&self, source: &Path) -> Result<Program> {
        let language = Language::of_file(source)?;
        let source = &std::path::absolute(source)?;
        match language {
            Language::Rust => rust::build(self, source),
            Language::Cpp => c::build(self, std::slice::from_ref(source), c::Dialect::Cpp),
            Language::C => c::build(self, std::slice::from_ref(source), c::Dialect::C),
            Language::Python => python::build(self, source),
            Language::Java => java::build(self, source),
        }
    }

    /// Like [`build`](Self::build), but Rust may use these crates and no others.
    pub fn build_alone(&self, source: &Path, crates: Vec<Registered>) -> Result<Program> {
        match Language::of(source) {
            Some(Language::Rust) => rust::build_alone(self, source, crates),
            _ => self.build(source),
        }
    }

    /// A Rust source as a crate that can use the library.
    pub fn unit(&self, source: &Path) -> Result<Unit> {
        toolchain::RUSTC.look_ahead();
        let mut unit = Unit::program(source)?;
        if !matches!(unit.dependencies.get("grundy"), Some(Dependency::Local { .. })) {
            unit.dependencies.insert("grundy".to_owned(), Dependency::library_in(&self.library));
        }
        Ok(unit)
    }
}
