//! Lets `grundy stress` see and steer what a generator draws. Both files hold little-endian
//! `u64`s, each of them how far a number lay above the start of its range.

use std::convert::TryInto;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs};

/// After this many draws past the end of a replay, they are random again. A generator may be
/// waiting for a number that differs from the last.
const PATIENCE: usize = 10_000;

#[derive(Debug)]
pub struct Choices {
    replay: Option<Vec<u64>>,
    drawn: Vec<u64>,
    record: OsString,
}

impl Choices {
    /// Only a program's first `Rng` gets them.
    pub fn from_environment() -> Option<Choices> {
        static IS_TAKEN: AtomicBool = AtomicBool::new(false);
        if IS_TAKEN.swap(true, Ordering::Relaxed) {
            return None;
        }
        let record = env::var_os("GRUNDY_RECORD_CHOICES")?;
        let mut replay = None;
        if let Some(path) = env::var_os("GRUNDY_REPLAY_CHOICES") {
            let bytes = fs::read(path).ok()?;
            replay =
                Some(bytes.chunks(8).flat_map(TryInto::try_into).map(u64::from_le_bytes).collect());
        }
        Some(Choices { replay, drawn: Vec::new(), record })
    }

    /// The choice from 0 to `largest` that takes the place of the `random` one.
    pub fn next(&mut self, random: u64, largest: u64) -> u64 {
        let choice = match &self.replay {
            Some(replay) if self.drawn.len() < replay.len() + PATIENCE => {
                let wanted = replay.get(self.drawn.len()).copied().unwrap_or(0);
                if wanted > largest { wanted % (largest + 1) } else { wanted }
            }
            _ => random,
        };
        self.drawn.push(choice);
        choice
    }
}

impl Drop for Choices {
    fn drop(&mut self) {
        let bytes: Vec<u8> = self.drawn.iter().flat_map(|choice| choice.to_le_bytes()).collect();
        // With no record, the input is shrunk as text.
        let _ = fs::write(&self.record, bytes);
    }
}
