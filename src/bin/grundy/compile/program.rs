//! A program that is ready to run.

use crate::cache::{Artifact, Entry};
use crate::model::{Limits, Size};
use crate::platform::CommandLine;
use crate::util::digest::Digest;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub struct Program {
    pub(super) command: CommandLine,
    pub(super) runtime: Runtime,
    pub runs_in: RunsIn,
    /// Changes whenever anything that it was built from does.
    pub fingerprint: Digest,
    /// What its user should know about how it was built.
    pub notes: Vec<String>,
    /// What it needs in the cache.
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Runtime {
    Native,
    /// Rust with line tables.
    Traceable,
    Sanitizers,
    Python,
    Java,
}

/// Where a solution runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunsIn {
    EmptyFolder,
    /// For a command line, whose arguments may be paths.
    CurrentFolder,
}

/// Where a compiler is to put a native program, given the folder.
pub(super) fn executable_in(folder: &Path) -> PathBuf {
    folder.join("solution").with_extension(std::env::consts::EXE_EXTENSION)
}

impl Program {
    pub(super) fn built(artifact: Artifact, command: CommandLine, runtime: Runtime) -> Program {
        Program {
            command,
            runtime,
            runs_in: RunsIn::EmptyFolder,
            fingerprint: artifact.fingerprint,
            notes: Vec::new(),
            entries: vec![artifact.entry],
        }
    }

    pub(super) fn native(artifact: Artifact, runtime: Runtime) -> Program {
        let command = CommandLine::new(executable_in(artifact.entry.path()));
        Program::built(artifact, command, runtime)
    }

    /// Keeps the entry in the cache for as long as the program lives.
    pub fn holding(mut self, entry: Entry) -> Program {
        self.entries.push(entry);
        self
    }

    pub fn with_environment(mut self, variables: &BTreeMap<String, String>) -> Program {
        for (name, value) in variables {
            self.command = self.command.env(name, value);
        }
        self
    }

    pub fn command(&self, limits: Limits) -> CommandLine {
        let mut command = self.command.clone();
        if self.runtime == Runtime::Java {
            command.arguments.splice(0..0, java_memory_flags(limits.memory));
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

/// The JVM sizes its own heap and stack, so it must be told the limit. By default it would keep a
/// third of the heap for young objects, where a large array cannot go.
fn java_memory_flags(limit: Size) -> [OsString; 4] {
    let mib = (limit.0 >> 20).max(16);
    let young = (mib / 10).max(2);
    [
        format!("-Xmx{mib}m").into(),
        format!("-Xms{}m", mib / 2).into(),
        format!("-Xmn{young}m").into(),
        format!("-Xss{}m", mib.min(1024)).into(),
    ]
}
