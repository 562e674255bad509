//! The verdict on a run that did not end well.

use crate::compile::Program;
use crate::model::{Limits, Verdict};
use crate::platform::{Ending, Job, Resource, Run};
use crate::util::text;
use std::path::Path;
use std::time::Duration;

/// What runtimes say when the system refuses them memory.
const OUT_OF_MEMORY: [&str; 4] =
    ["memory allocation of ", "std::bad_alloc", "MemoryError", "java.lang.OutOfMemoryError"];

pub fn failure(run: &Run, limits: &Limits) -> Option<(Verdict, String)> {
    let seconds = |time: Duration| format!("{} s", time.as_secs_f64());
    Some(match &run.ending {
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
        Ending::Exited(_) | Ending::Killed(_) => {
            let stderr = run.stderr_text();
            // A Java trace may be long, and names its cause first.
            let first_lines = stderr.lines().filter(|line| line.starts_with("Exception in thread"));
            let mut last_words = stderr.lines().rev().take(20).chain(first_lines);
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

/// For a panic inside `std`, such as an overflow in `pow`: the solution's line that led to it.
pub fn caller(program: &Program, job: &Job, run: &Run) -> Option<String> {
    let is_in_std = |place: &str| {
        ["/rustc/", "library/"].iter().any(|root| place.starts_with(root))
            || place.contains("/rustlib/")
            || place.contains("/rustc-")
    };
    if !is_in_std(rust_panic(&run.stderr_text())?.strip_prefix("panicked at ")?) {
        return None;
    }
    if !program.is_traceable() {
        return Some("that line is in the standard library; --debug finds yours".to_owned());
    }
    // A second run, because tracing takes time and memory that could change the verdict.
    let mut job = job.clone();
    job.limits.cpu += Duration::from_secs(2);
    job.limits.memory = job.limits.memory.max(Limits::DEFAULT.memory);
    job.command = job.command.env("RUST_BACKTRACE", "1");
    job.stdout = None;
    let trace = job.run().ok()?.stderr_text();
    let frames = trace.rsplit_once("stack backtrace:")?.1.lines();
    let place = frames
        .filter_map(|line| line.trim().strip_prefix("at "))
        .find(|place| !is_in_std(place))?;
    Some(format!("called from {}", text::shown(Path::new(place.trim_start_matches("./")))))
}
