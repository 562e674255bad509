//! Tells a source that a compiler refused from a compiler that could not run.

use crate::platform::{self, Ending, Run};
use anyhow::{Result, anyhow};
use std::fmt;

/// The compiler refused the source. Any other error in building is not the source's fault.
#[derive(Debug)]
pub struct CompileError(pub String);

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}

/// The error for a compiler that ended so, and said `message`. `build_trivial` runs it in the same
/// way on a program that is certainly right: if that fails too, the source is not to blame.
pub fn blame(
    ending: &Ending,
    message: String,
    build_trivial: impl FnOnce() -> Result<Run>,
) -> anyhow::Error {
    let cannot_run = |ending: &Ending, message: &str| {
        let advice = if platform::lacks_linker() { platform::C_COMPILER_ADVICE } else { "" };
        anyhow!(
            "{}",
            format!("the compiler cannot run: it {ending}\n{message}\n{advice}").trim_end()
        )
    };
    match ending {
        // A judge, too, refuses a source that takes too long to compile.
        Ending::Exceeded(_) => CompileError(format!("the compiler {ending}\n{message}")).into(),
        // Every supported compiler reports an error in the source with this status.
        Ending::Exited(1) => match build_trivial() {
            Ok(run) if run.succeeded() => CompileError(message).into(),
            Ok(run) => cannot_run(&run.ending, &run.stderr_text()),
            Err(error) => error,
        },
        Ending::Exited(_) | Ending::Killed(_) => cannot_run(ending, &message),
    }
}

/// The error with its message changed, if it is the compiler's refusal.
pub fn reworded(error: anyhow::Error, change: impl FnOnce(&str) -> String) -> anyhow::Error {
    match error.downcast() {
        Ok(CompileError(message)) => CompileError(change(&message)).into(),
        Err(other) => other,
    }
}
