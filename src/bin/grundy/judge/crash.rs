//! The verdict on a run that did not end well.

use super::Verdict;
use crate::limits::Limits;
use crate::process::{Ending, Resource, Run};

/// What runtimes say when the system refuses them memory.
const OUT_OF_MEMORY: [&str; 4] =
    ["memory allocation of ", "std::bad_alloc", "MemoryError", "java.lang.OutOfMemoryError"];

pub fn failure(run: &Run, limits: &Limits) -> Option<(Verdict, String)> {
    let seconds = |time: std::time::Duration| format!("{} s", time.as_secs_f64());
    Some(match run.ending {
        Ending::Exited(0) => return None,
        Ending::Exceeded(Resource::Output) => {
            (Verdict::OutputLimit, format!("printed more than {}", limits.output))
        }
        Ending::Exceeded(Resource::Memory) => {
            (Verdict::MemoryLimit, format!("used more than {} of memory", limits.memory))
        }
        Ending::Exceeded(Resource::Cpu) => {
            (Verdict::TimeLimit, format!("used more than {} of CPU time", seconds(limits.cpu)))
        }
        Ending::Exceeded(Resource::Wall) => (
            Verdict::TimeLimit,
            format!("was still waiting after {} of wall time", seconds(limits.wall())),
        ),
        Ending::Exited(_) | Ending::Signalled(_) => {
            let stderr = run.stderr_text();
            let mut last_words = stderr.lines().rev().take(20);
            if let Some(line) =
                last_words.find(|line| OUT_OF_MEMORY.iter().any(|sign| line.contains(sign)))
            {
                (Verdict::MemoryLimit, format!("ran out of memory: {}", line.trim()))
            } else {
                (
                    Verdict::RuntimeError,
                    rust_panic(&stderr).unwrap_or_else(|| run.ending.to_string()),
                )
            }
        }
    })
}

/// "panicked at main.rs:3:5: the message".
fn rust_panic(stderr: &str) -> Option<String> {
    let mut lines = stderr[stderr.find("panicked at ")?..].lines();
    let place = lines.next()?;
    let message = lines.next().filter(|_| place.ends_with(':')).unwrap_or_default();
    Some(format!("{place} {message}").trim_end().to_owned())
}
