//! A program that is ready to run.

use super::places::Places;
use crate::cache::{Artifact, Entry};
use crate::model::{Language, Limits, Options, Size};
use crate::platform::{CommandLine, Job, Stack};
use crate::util::digest::Digest;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub struct Program {
    pub(super) command: CommandLine,
    /// `None` for a command that nothing is known of.
    pub language: Option<Language>,
    pub checks: Checks,
    /// Where it is less than the memory limit.
    stack: Option<Size>,
    pub runs_in: RunsIn,
    /// Changes whenever anything that it was built from does.
    pub fingerprint: Digest,
    /// What its user should know about how it was built.
    pub notes: Vec<String>,
    /// The files that it was built from.
    pub sources: Vec<PathBuf>,
    /// What a judge must call its file, and which version of the language to choose there.
    pub file_name: String,
    pub version: String,
    /// If it was built from a copy or a bundle of the user's files.
    pub places: Option<Places>,
    /// What it needs in the cache.
    entries: Vec<Entry>,
}

/// What it was built to find out about itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checks {
    None,
    /// Overflow checks, and line tables for a Rust backtrace.
    Backtraces,
    Sanitizers,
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
    /// A program that needs no building.
    pub(super) fn installed(command: CommandLine, language: Option<&Language>) -> Program {
        Program {
            fingerprint: Digest::of([command.program.as_encoded_bytes()]),
            sources: vec![command.program.clone().into()],
            command,
            language: language.cloned(),
            checks: Checks::None,
            stack: None,
            runs_in: RunsIn::CurrentFolder,
            notes: Vec::new(),
            file_name: String::new(),
            version: String::new(),
            places: None,
            entries: Vec::new(),
        }
    }

    pub(super) fn built(artifact: Artifact, command: CommandLine, language: &Language) -> Program {
        Program {
            runs_in: RunsIn::EmptyFolder,
            fingerprint: artifact.fingerprint,
            sources: artifact.inputs,
            file_name: format!("{}.{}", language.saved_as, language.extension()),
            version: language.submitted_as.clone(),
            entries: vec![artifact.entry],
            ..Program::installed(command, Some(language))
        }
    }

    pub(super) fn native(artifact: Artifact, language: &Language) -> Program {
        let command = CommandLine::new(executable_in(artifact.entry.path()));
        Program::built(artifact, command, language)
    }

    pub fn with_options(mut self, options: &Options) -> Program {
        self.command.arguments.splice(0..0, options.run_flags.iter().map(OsString::from));
        self.command = self.command.args(&options.arguments);
        self.stack = options.stack.map(|stack| stack.0);
        self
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

    pub fn job(&self, limits: Limits) -> Job {
        let stack = self.stack.unwrap_or(limits.memory).min(limits.memory);
        let mut command = self.command.clone();
        let flags = self.language.iter().flat_map(|language| &language.memory_flags);
        command.arguments.splice(0..0, flags.map(|flag| sized(flag, limits.memory, stack)));
        Job { stack: Stack::UpTo(stack), ..Job::new(command, limits) }
    }

    /// The least default memory limit that is fair to it, and what needs that much.
    pub fn memory_floor(&self) -> Option<(Size, &str)> {
        if self.checks == Checks::Sanitizers {
            return Some((Size::mib(1024), "the sanitizers"));
        }
        let language = self.language.as_ref()?;
        Some((language.least_memory?.0, &language.title))
    }

    /// What it or its compiler said, with the places in the user's own files.
    pub fn in_users_terms(&self, text: &str) -> String {
        self.places.as_ref().map_or_else(|| text.to_owned(), |places| places.translate(text))
    }
}

/// One of a language's `memory-flags`, filled in.
fn sized(flag: &str, memory: Size, stack: Size) -> OsString {
    let memory = (memory.0 >> 20).max(16);
    // The JVM takes no more.
    let stack = (stack.0 >> 20).clamp(8, 1024);
    let values = [
        ("{memory}", memory),
        ("{memory/2}", memory / 2),
        ("{memory/10}", (memory / 10).max(2)),
        ("{stack}", stack),
        // Short of the real stack, so that the runtime notices an overflow before the kernel does.
        ("{stack-kib}", (stack - 1) * 1024),
    ];
    let mut flag = flag.to_owned();
    for (name, value) in values {
        flag = flag.replace(name, &value.to_string());
    }
    flag.into()
}
