//! Everything that depends on the operating system. Each system gives the same names.

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!("grundy runs on Linux, macOS and Windows");

pub mod clipboard;
mod job;
mod messages;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod os;
pub mod tools;

pub use job::{CommandLine, Ending, Job, Resource, Run, Usage};
pub use os::{
    C_COMPILER_ADVICE, END_OF_INPUT, Pipe, STACK_LINKER_FLAGS, ask_to_end, free_space, interrupt,
    is_same_file, make_executable, run_attached, serve_if_launcher, user_cache,
};

use anyhow::{Result, ensure};

impl Job {
    /// Runs it to its end or to a limit. No process that it started is left afterwards.
    pub fn run(&self) -> Result<Run> {
        os::run(self)
    }

    /// Like [`run`](Self::run), but fails with the reason and the program's own words unless it
    /// succeeds. `role` is what the message calls it.
    pub fn run_to_success(&self, role: &str) -> Result<Run> {
        let run = self.run()?;
        let failure = format!("{role} {}\n{}", run.ending, run.stderr_text());
        ensure!(run.succeeded(), "{}", failure.trim_end());
        Ok(run)
    }
}
