//! A program to run under limits, and what came of it.

use crate::model::{Limits, Size};
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// A program and its arguments. No shell reads it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CommandLine {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// Changes to the environment; `None` removes a variable.
    pub environment: Vec<(String, Option<OsString>)>,
    pub folder: Option<OsString>,
}

impl CommandLine {
    pub fn new(program: impl Into<OsString>) -> Self {
        let program = program.into();
        CommandLine { program, arguments: Vec::new(), environment: Vec::new(), folder: None }
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.arguments.push(argument.as_ref().to_owned());
        self
    }

    pub fn args(self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        arguments.into_iter().fold(self, Self::arg)
    }

    /// Adds one argument that is a flag and a path together, such as `-I/usr/include`.
    pub fn arg_with_path(self, flag: &str, path: &Path) -> Self {
        let mut argument = OsString::from(flag);
        argument.push(path);
        self.arg(argument)
    }

    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.to_owned(), Some(value.into())));
        self
    }

    pub fn without_env(mut self, names: &[&str]) -> Self {
        self.environment.extend(names.iter().map(|&name| (name.to_owned(), None)));
        self
    }

    pub fn in_folder(self, folder: &Path) -> Self {
        CommandLine { folder: Some(folder.into()), ..self }
    }

    pub fn to_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        for (name, value) in &self.environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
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
    pub stack: Stack,
    /// Without one, the input is empty.
    pub stdin: Option<Stream>,
    /// Without one, the output joins stderr.
    pub stdout: Option<Stream>,
    /// A file for all of stderr. Without one, its two ends are kept in the [`Run`].
    pub stderr: Option<Stream>,
}

/// The path of a file, or the name of a [`Pipe`](super::Pipe).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stream(pub(super) OsString);

impl From<&Path> for Stream {
    fn from(path: &Path) -> Stream {
        Stream(path.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stack {
    /// As on a judge.
    UpTo(Size),
    /// Each thread of a compiler reserves a whole stack, so a huge one can keep it from starting.
    Ordinary,
}

impl Job {
    pub fn new(command: CommandLine, limits: Limits) -> Job {
        let stack = Stack::UpTo(limits.memory);
        Job { command, limits, stack, stdin: None, stdout: None, stderr: None }
    }

    /// The job of a compiler or a program like it.
    pub fn tool(command: CommandLine) -> Job {
        Job { stack: Stack::Ordinary, ..Job::new(command, Limits::HELPER) }
    }

    pub fn args(self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Job {
        Job { command: self.command.args(arguments), ..self }
    }

    pub fn reading(self, path: &Path) -> Job {
        Job { stdin: Some(path.into()), ..self }
    }

    pub fn writing(self, path: &Path) -> Job {
        Job { stdout: Some(path.into()), ..self }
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
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// Summed over all threads and processes.
    pub cpu: Duration,
    pub wall: Duration,
    /// The most that was resident at once.
    pub memory: Size,
}

impl Usage {
    /// The limit that has been passed. Output and memory come first, because printing or touching
    /// too much can itself use up the time.
    pub(super) fn excess(&self, printed: Size, limits: &Limits) -> Option<Resource> {
        if printed > limits.output {
            Some(Resource::Output)
        } else if self.memory > limits.memory {
            Some(Resource::Memory)
        } else if self.cpu > limits.cpu {
            Some(Resource::Cpu)
        } else {
            None
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// By a signal or an exception, which the text names.
    Killed(String),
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
        match self {
            Ending::Exited(status) => write!(formatter, "exited with status {status}"),
            Ending::Killed(cause) => write!(formatter, "was killed by {cause}"),
            Ending::Exceeded(Resource::Output) => formatter.write_str("printed too much"),
            Ending::Exceeded(Resource::Memory) => formatter.write_str("used too much memory"),
            Ending::Exceeded(_) => formatter.write_str("ran out of time"),
        }
    }
}
