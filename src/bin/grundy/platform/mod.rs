//! Everything that depends on the operating system. Each system gives the same names.

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!("grundy runs on Linux, macOS and Windows");

mod job;
mod messages;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod os;
pub mod tools;

pub use job::{CommandLine, Ending, Job, Resource, Run, Stack, Usage};
pub use os::{
    C_COMPILER_ADVICE, DEBUGGERS, END_OF_INPUT, Pipe, any_program_can_open, ask_to_end, clipboard,
    end_lines_with_lf, enter, free_space, interrupt, is_same_file, lacks_linker, linker_flags,
    lower_priority, make_executable, run_attached, user_cache, with_lf_line_ends,
};

use anyhow::{Result, ensure};

/// What is known of a text that was sent to the clipboard.
pub enum Delivery {
    Confirmed,
    /// Sent as an OSC 52 sequence, which a terminal may ignore without a word.
    #[cfg_attr(windows, expect(dead_code))]
    AskedTerminal,
}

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
