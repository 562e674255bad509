//! Picks out the compiler's warnings that are worth a contestant's time.

use crate::util::text;
use std::path::{Path, PathBuf};

/// The flags, by GCC's and Clang's names, of the warnings that nearly always mean a bug.
const BUGS: [&str; 17] = [
    "return-type",
    "uninitialized",
    "maybe-uninitialized",
    "sometimes-uninitialized",
    "shift-count-overflow",
    "shift-count-negative",
    "shift-overflow",
    "overflow",
    "integer-overflow",
    "constant-conversion",
    "div-by-zero",
    "division-by-zero",
    "array-bounds",
    "aggressive-loop-optimizations",
    "format",
    "return-local-addr",
    "return-stack-address",
];
const MOST_BUGS: usize = 5;

/// One line for each: all of them, or else those that mean a bug in one of the user's files.
pub fn among(said: &str, own_files: &[PathBuf], shows_all: bool) -> Vec<String> {
    let mut warnings = Vec::new();
    for line in said.lines() {
        let Some((place, message)) = line.split_once(": warning: ") else { continue };
        let file = Path::new(place.trim_end_matches(|it: char| it.is_ascii_digit() || it == ':'));
        let flag = message.rsplit_once("[-W").map_or("", |(_, flag)| flag);
        let flag = flag.split([']', '=']).next().unwrap_or_default();
        let is_own = std::path::absolute(file).is_ok_and(|file| own_files.contains(&file));
        let is_bug = BUGS.contains(&flag) && is_own && warnings.len() < MOST_BUGS;
        let warning =
            format!("warning at {}: {}", text::shown(Path::new(place)), text::label(message));
        if (shows_all || is_bug) && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings
}
