//! Joins a solution to an interactor, and keeps the end of what they say.
//!
//! Neither side sees the end of its input until the other has been reaped, so the order in which
//! they ended is reliable. Neither ever writes to a closed pipe, short of the output limit.

use super::scratch::Scratch;
use crate::platform::{self, Ending, Job, Pipe, Resource, Run};
use crate::util::parallel;
use anyhow::Result;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

const BACKLOG: Duration = Duration::from_millis(500);
const LINES_KEPT: usize = 12;
const LINE_BYTES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Solution,
    Interactor,
}

/// As in a Kattis transcript.
impl std::fmt::Display for Side {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(if *self == Side::Solution { ">" } else { "<" })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    /// The last lines, each with its line break if that was sent.
    pub lines: VecDeque<(Side, Vec<u8>)>,
    pub earlier_lines: u64,
}

pub struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    pub ended_first: Side,
    /// Whether the interactor was still answering well after the solution had ended.
    pub has_backlog: bool,
    pub transcript: Transcript,
}

/// One side's job, with its pipes. What it prints is relayed to the other side's input.
struct Speaker {
    side: Side,
    job: Job,
    /// Our copies of the ends that the job uses. They are closed once it has been reaped.
    own_ends: [File; 2],
    from: File,
    to: File,
}

#[derive(Default)]
struct Progress {
    transcript: Mutex<Transcript>,
    ended_first: OnceLock<(Side, Instant)>,
    has_backlog: AtomicBool,
}

pub fn hold(solution: Job, interactor: Job, scratch: &Scratch) -> Result<Dialogue> {
    let folder = scratch.folder()?;
    let pipe = |name: &str| Pipe::create(&folder.path().join(name));
    let solution_in = pipe("solution-in")?;
    let solution_out = pipe("solution-out")?;
    let interactor_in = pipe("interactor-in")?;
    let interactor_out = pipe("interactor-out")?;
    let solution = Speaker {
        side: Side::Solution,
        job: Job { stdin: Some(solution_in.stream), stdout: Some(solution_out.stream), ..solution },
        own_ends: [solution_in.reader, solution_out.writer],
        from: solution_out.reader,
        to: interactor_in.writer,
    };
    let interactor = Speaker {
        side: Side::Interactor,
        job: Job {
            stdin: Some(interactor_in.stream),
            stdout: Some(interactor_out.stream),
            ..interactor
        },
        own_ends: [interactor_in.reader, interactor_out.writer],
        from: interactor_out.reader,
        to: solution_in.writer,
    };
    let progress = Progress::default();
    let (interactor, solution) =
        parallel::both(|| interactor.run(&progress), || solution.run(&progress));
    Ok(Dialogue {
        solution: solution?,
        interactor: interactor?,
        ended_first: progress.ended_first.wait().0,
        has_backlog: progress.has_backlog.into_inner(),
        transcript: progress.transcript.into_inner().unwrap_or_default(),
    })
}

impl Speaker {
    fn run(self, progress: &Progress) -> Result<Run> {
        let Speaker { side, job, own_ends, from, to } = self;
        let record = |bytes: &[u8]| {
            // What a solution says after the interactor has ended would only push out the evidence.
            let other_end = progress.ended_first.get().filter(|(first, _)| *first != side);
            let is_late = side == Side::Solution && other_end.is_some();
            if side == Side::Interactor
                && other_end.is_some_and(|(_, when)| when.elapsed() > BACKLOG)
            {
                progress.has_backlog.store(true, Ordering::Relaxed);
            }
            if !is_late && let Ok(mut transcript) = progress.transcript.lock() {
                transcript.record(side, bytes);
            }
        };
        let run_job = || {
            let run = job.run();
            progress.ended_first.get_or_init(|| (side, Instant::now()));
            drop(own_ends);
            run
        };
        let (is_within_limit, run) =
            parallel::both(|| relay(from, to, job.limits.output.0, record), run_job);
        let mut run = run?;
        if !is_within_limit {
            run.ending = Ending::Exceeded(Resource::Output);
        }
        Ok(run)
    }
}

/// Passes on all that one side says, and tells whether that was within `limit` bytes.
fn relay(mut from: File, mut to: File, limit: u64, record: impl Fn(&[u8])) -> bool {
    let mut block = vec![0; 1 << 16];
    let mut total = 0;
    let mut is_heard = true;
    while let Ok(count @ 1..) = from.read(&mut block) {
        let said = platform::with_lf_line_ends(&block[..count]);
        total += said.len() as u64;
        if total > limit {
            return false;
        }
        record(&said);
        is_heard = is_heard && to.write_all(&said).is_ok();
    }
    true
}

impl Transcript {
    fn record(&mut self, side: Side, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let goes_on =
                |(speaker, line): &(Side, Vec<u8>)| *speaker == side && !line.ends_with(b"\n");
            let mut line = Vec::new();
            if self.lines.back().is_some_and(goes_on)
                && let Some((_, start)) = self.lines.pop_back()
            {
                line = start;
            }
            line.extend(piece.iter().take(LINE_BYTES.saturating_sub(line.len())));
            if piece.ends_with(b"\n") && !line.ends_with(b"\n") {
                line.push(b'\n');
            }
            self.lines.push_back((side, line));
            if self.lines.len() > LINES_KEPT {
                self.lines.pop_front();
                self.earlier_lines += 1;
            }
        }
    }
}

impl serde::Serialize for Transcript {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.lines.iter().map(|(side, text)| {
            format!("{side} {}", String::from_utf8_lossy(text.trim_ascii_end()))
        }))
    }
}
