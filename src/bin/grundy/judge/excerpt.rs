//! Small views into files of any size.

use super::compare::is_blank;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

/// Lines shown before and after the one of interest.
const CONTEXT: usize = 2;
/// More than any screen shows of a line.
const LINE_BYTES: u64 = 400;

#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    /// The number of the first of `lines`, from 1.
    pub first_line: u64,
    /// Without their line breaks, and cut if long.
    pub lines: Vec<Vec<u8>>,
    pub continues: bool,
    /// How many bytes are left out at the start of each line.
    pub indent: u64,
}

#[derive(Clone, Debug)]
pub struct Diff {
    pub expected: Excerpt,
    pub found: Excerpt,
}

/// Where an offset lies in a file.
pub struct Position {
    /// From 1.
    pub line: u64,
    /// In bytes, from 0.
    pub column: u64,
    /// Where this line and a few before it start, in order.
    line_starts: Vec<u64>,
}

pub fn open_at(path: &Path, offset: u64) -> io::Result<BufReader<File>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    Ok(BufReader::with_capacity(1 << 16, file))
}

impl Position {
    pub fn of(path: &Path, offset: u64) -> io::Result<Position> {
        let mut file = open_at(path, 0)?.take(offset);
        let mut line = 1;
        let mut passed = 0;
        let mut line_starts = vec![0];
        while let block @ [_, ..] = file.fill_buf()? {
            line += memchr::memchr_iter(b'\n', block).count() as u64;
            let last_breaks = memchr::memrchr_iter(b'\n', block).take(CONTEXT + 1);
            line_starts.extend(last_breaks.map(|at| passed + at as u64 + 1));
            line_starts.sort_unstable();
            line_starts.drain(..line_starts.len().saturating_sub(CONTEXT + 1));
            let len = block.len();
            passed += len as u64;
            file.consume(len);
        }
        Ok(Position { line, column: passed - line_starts[line_starts.len() - 1], line_starts })
    }

    /// The number, from 1, that a token starting here has on its line.
    pub fn token_number(&self, path: &Path) -> io::Result<u64> {
        let before = open_at(path, self.line_starts[self.line_starts.len() - 1])?.take(self.column);
        let mut number = 1;
        let mut last = b' ';
        for byte in BufReader::new(before).bytes() {
            let byte = byte?;
            number += u64::from(is_blank(last) && !is_blank(byte));
            last = byte;
        }
        Ok(number)
    }
}

impl Excerpt {
    /// `count` lines, from the one with this number.
    pub fn from_line(path: &Path, first_line: u64, count: usize) -> io::Result<Excerpt> {
        let mut file = open_at(path, 0)?;
        for _ in 1..first_line {
            file.skip_until(b'\n')?;
        }
        Excerpt::read(file, first_line, count, 0)
    }

    /// The lines around this one.
    pub fn around_line(path: &Path, line: u64) -> io::Result<Excerpt> {
        Excerpt::from_line(path, line.saturating_sub(CONTEXT as u64).max(1), 2 * CONTEXT + 1)
    }

    /// The lines around a place, starting late enough in each to show it.
    pub fn around(path: &Path, place: &Position) -> io::Result<Excerpt> {
        let before = place.line_starts.len() - 1;
        let indent = if place.column > 50 { place.column - 20 } else { 0 };
        Excerpt::read(
            open_at(path, place.line_starts[0])?,
            place.line - before as u64,
            before + 1 + CONTEXT,
            indent,
        )
    }

    fn read(
        mut file: impl BufRead,
        first_line: u64,
        count: usize,
        indent: u64,
    ) -> io::Result<Excerpt> {
        let mut lines = Vec::new();
        while lines.len() < count && !file.fill_buf()?.is_empty() {
            let mut line = Vec::new();
            let mut skipped = file.by_ref().take(indent).bytes();
            if !skipped.any(|byte| matches!(byte, Ok(b'\n') | Err(_))) {
                file.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line)?;
                if line.pop_if(|last| *last == b'\n').is_none() {
                    file.skip_until(b'\n')?;
                }
            }
            lines.push(line);
        }
        Ok(Excerpt { first_line, lines, continues: !file.fill_buf()?.is_empty(), indent })
    }
}
