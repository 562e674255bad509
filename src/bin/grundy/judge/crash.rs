//! The verdict on a run that did not end well.

use super::sanitizer;
use crate::compile::{Checks, Program};
use crate::model::{Language, Languages, Limits, Verdict};
use crate::platform::{Ending, Job, Resource, Run};
use crate::util::text;
use std::path::Path;
use std::time::Duration;

pub fn failure(program: &Program, run: &Run, limits: &Limits) -> Option<(Verdict, String)> {
    let seconds = |time: Duration| format!("{} s", time.as_secs_f64());
    Some(match &run.ending {
        Ending::Exited(0) => {
            let signs = &program.language.as_ref()?.crashes;
            run.stderr_text()
                .lines()
                .find(|line| signs.iter().any(|sign| line.starts_with(sign)))?;
            crash(program, run)
        }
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
        Ending::Exited(_) | Ending::Killed(_) => crash(program, run),
    })
}

fn crash(program: &Program, run: &Run) -> (Verdict, String) {
    let stderr = run.stderr_text();
    let known = Languages::default();
    let languages: Vec<&Language> = program.language.iter().chain(known.all()).collect();
    let is_out_of_memory = |line: &&str| {
        languages.iter().flat_map(|it| &it.out_of_memory).any(|sign| line.contains(sign))
    };
    // A trace may be long, and follows its cause.
    let starts = ["Exception in thread", "FATAL ERROR", "fatal error", "Unhandled exception"];
    let cause = stderr.lines().find(|line| starts.iter().any(|start| line.starts_with(start)));
    if let Some(line) = stderr.lines().rev().take(20).chain(cause).find(is_out_of_memory) {
        return (Verdict::MemoryLimit, format!("ran out of memory: {}", line.trim()));
    }
    let mut message = rust_panic(&stderr).or_else(|| sanitizer::finding(&stderr));
    if run.succeeded() {
        message = cause.map(str::to_owned);
    }
    (
        Verdict::RuntimeError,
        program.in_users_terms(&message.unwrap_or_else(|| run.ending.to_string())),
    )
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
    if program.checks != Checks::Backtraces {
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
