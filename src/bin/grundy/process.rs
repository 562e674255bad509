//! A program to run under limits, and what came of it. [`crate::platform`] does the running.

use crate::limits::{Limits, Size};
use crate::platform;
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::Path;
use std::time::Duration;

/// A program and its arguments. No shell reads it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CommandLine {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    pub folder: Option<OsString>,
}

impl CommandLine {
    pub fn new(program: impl Into<OsString>) -> Self {
        CommandLine {
            program: program.into(),
            arguments: Vec::new(),
            environment: Vec::new(),
            folder: None,
        }
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.arguments.push(argument.as_ref().to_owned());
        self
    }

    pub fn args(self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        arguments.into_iter().fold(self, Self::arg)
    }

    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.to_owned(), value.into()));
        self
    }

    pub fn in_folder(self, folder: &Path) -> Self {
        CommandLine { folder: Some(folder.into()), ..self }
    }

    pub fn to_command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(&self.program);
        command.args(&self.arguments).envs(self.environment.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub command: CommandLine,
    pub limits: Limits,
    /// The file to read; without one, the input is empty.
    pub stdin: Option<OsString>,
    /// The file to create; without one, the output joins stderr.
    pub stdout: Option<OsString>,
}

impl Job {
    pub fn new(command: CommandLine, limits: Limits) -> Job {
        Job { command, limits, stdin: None, stdout: None }
    }

    pub fn reading(self, path: &Path) -> Job {
        Job { stdin: Some(path.into()), ..self }
    }

    pub fn writing(self, path: &Path) -> Job {
        Job { stdout: Some(path.into()), ..self }
    }

    /// Runs it to its end or to a limit. No process that it started is left afterwards.
    pub fn run(&self) -> anyhow::Result<Run> {
        platform::run(self)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// Its start and its end, if it was long.
    pub stderr: Vec<u8>,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    pub fn stderr_text(&self) -> String {
        String::from_utf8_lossy(&self.stderr).trim_end().to_owned()
    }

    /// Fails with the reason and the program's own words, unless it succeeded.
    pub fn require_success(self, role: &str) -> anyhow::Result<Run> {
        let failure = format!("{role} {}\n{}", self.ending, self.stderr_text());
        anyhow::ensure!(self.succeeded(), "{}", failure.trim_end());
        Ok(self)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// Summed over all threads and processes.
    pub cpu: Duration,
    pub wall: Duration,
    /// The most that was resident at once.
    pub memory: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Whether it was stopped for that or ended first.
    Exceeded(Resource),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resource {
    Output,
    Memory,
    Cpu,
    Wall,
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Ending::Exited(status) => write!(formatter, "exited with status {status}"),
            Ending::Signalled(signal) => {
                write!(formatter, "was killed by {}", platform::signal_name(signal))
            }
            Ending::Exceeded(Resource::Output) => formatter.write_str("printed too much"),
            Ending::Exceeded(Resource::Memory) => formatter.write_str("used too much memory"),
            Ending::Exceeded(_) => formatter.write_str("ran out of time"),
        }
    }
}
