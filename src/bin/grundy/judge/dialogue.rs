//! Joins a solution to an interactor, and keeps the end of what they say.
//!
//! Neither side sees the end of its input until the other has been reaped, so the order in which
//! they ended is reliable. Neither ever writes to a closed pipe, short of the output limit.

use super::Scratch;
use crate::parallel;
use crate::platform::Pipe;
use crate::process::{Ending, Job, Resource, Run};
use anyhow::Result;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Mutex, OnceLock};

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

#[derive(Debug, Default)]
pub struct Transcript {
    /// The last lines, each with its line break if that was sent.
    pub lines: VecDeque<(Side, Vec<u8>)>,
    pub earlier_lines: u64,
}

pub struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    pub ended_first: Side,
    pub transcript: Transcript,
}

pub fn hold(solution: Job, interactor: Job, scratch: &Scratch) -> Result<Dialogue> {
    let folder = scratch.folder()?;
    let pipe = |name: &str| Pipe::create(folder.path().join(name));
    let [said, heard, replied, told] =
        [pipe("said")?, pipe("heard")?, pipe("replied")?, pipe("told")?];
    let (transcript, ended_first) = (Mutex::default(), OnceLock::new());
    let solution = solution.reading(&told.path).writing(&said.path);
    let interactor = interactor.reading(&heard.path).writing(&replied.path);

    // What a solution says after the interactor has ended would only push out the evidence.
    let record = |side: Side, bytes: &[u8]| {
        let is_moot = side == Side::Solution && ended_first.get() == Some(&Side::Interactor);
        if !is_moot && let Ok(mut transcript) = transcript.lock() {
            Transcript::record(&mut transcript, side, bytes);
        }
    };
    let play = |side: Side, job: &Job, own_ends: [File; 2], from: File, to: File| -> Result<Run> {
        let (is_within_limit, run) = parallel::both(
            || relay(from, to, job.limits.output.0, |bytes| record(side, bytes)),
            || {
                let run = job.run();
                ended_first.get_or_init(|| side);
                drop(own_ends);
                run
            },
        );
        let run = run?;
        Ok(if is_within_limit {
            run
        } else {
            Run { ending: Ending::Exceeded(Resource::Output), ..run }
        })
    };
    let (interactor, solution) = parallel::both(
        || {
            play(
                Side::Interactor,
                &interactor,
                [heard.reader, replied.writer],
                replied.reader,
                told.writer,
            )
        },
        || play(Side::Solution, &solution, [told.reader, said.writer], said.reader, heard.writer),
    );
    Ok(Dialogue {
        solution: solution?,
        interactor: interactor?,
        ended_first: *ended_first.wait(),
        transcript: transcript.into_inner().unwrap_or_default(),
    })
}

/// Passes on all that one side says, and tells whether that was within `limit` bytes.
fn relay(mut from: File, mut to: File, limit: u64, record: impl Fn(&[u8])) -> bool {
    let (mut block, mut total, mut is_heard) = (vec![0; 1 << 16], 0, true);
    while let Ok(count @ 1..) = from.read(&mut block) {
        total += count as u64;
        if total > limit {
            return false;
        }
        record(&block[..count]);
        is_heard = is_heard && to.write_all(&block[..count]).is_ok();
    }
    true
}

impl Transcript {
    fn record(&mut self, side: Side, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let goes_on =
                |(speaker, line): &(Side, Vec<u8>)| *speaker == side && !line.ends_with(b"\n");
            let mut line = match self.lines.back().is_some_and(goes_on) {
                true => self.lines.pop_back().unwrap_or((side, Vec::new())).1,
                false => Vec::new(),
            };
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
