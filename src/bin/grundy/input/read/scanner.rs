//! The tokens of an input, line by line, in constant memory.

use std::io::{self, Read};
use std::ops::Range;

const BLOCK: usize = 1 << 16;
/// A word is held whole.
const LONGEST_WORD_MIB: usize = 256;

pub struct Scanner<R> {
    source: R,
    text: Vec<u8>,
    at: usize,
    /// How many bytes came before `text`.
    passed: usize,
    /// From 1.
    pub line: usize,
}

fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R) -> Self {
        Scanner { source, text: Vec::new(), at: 0, passed: 0, line: 1 }
    }

    pub fn offset(&self) -> usize {
        self.passed + self.at
    }

    /// Reads more, and keeps what has not been passed. False at the end.
    #[cold]
    fn refill(&mut self) -> io::Result<bool> {
        self.text.drain(..self.at);
        self.passed += self.at;
        self.at = 0;
        if self.text.len() > LONGEST_WORD_MIB << 20 {
            return Err(io::Error::other(format!(
                "a word is longer than the limit of {LONGEST_WORD_MIB} MiB"
            )));
        }
        Ok(self.source.by_ref().take(BLOCK as u64).read_to_end(&mut self.text)? > 0)
    }

    /// Skips blanks, and tells whether the line has more.
    #[inline]
    pub fn has_token(&mut self) -> io::Result<bool> {
        loop {
            match self.text.get(self.at).copied() {
                Some(byte) if is_gap(byte) => self.at += 1,
                Some(byte) => return Ok(byte != b'\n'),
                None if self.refill()? => {}
                None => return Ok(false),
            }
        }
    }

    /// Goes past the line break, if one is next. False at the end of the input.
    #[inline]
    pub fn next_line(&mut self) -> bool {
        let has_break = self.text.get(self.at) == Some(&b'\n');
        self.at += usize::from(has_break);
        self.line += usize::from(has_break);
        has_break
    }

    /// Skips empty lines, and tells whether any token is left.
    #[inline]
    pub fn find_token(&mut self) -> io::Result<bool> {
        while !self.has_token()? {
            if !self.next_line() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// How many bytes come before the first that ends the run.
    #[inline]
    fn run(&mut self, ends: impl Fn(u8) -> bool) -> io::Result<usize> {
        let mut size = 0;
        loop {
            match self.text[self.at + size..].iter().position(|&byte| ends(byte)) {
                Some(more) => return Ok(size + more),
                None => size = self.text.len() - self.at,
            }
            if !self.refill()? {
                return Ok(size);
            }
        }
    }

    /// Takes the next token, or all that is left of the line. It is empty if the line has none.
    #[inline]
    pub fn take(&mut self, has_blanks: bool) -> io::Result<Range<usize>> {
        self.has_token()?;
        let size = if has_blanks {
            self.peek_line()?.len()
        } else {
            self.run(|byte| is_gap(byte) || byte == b'\n')?
        };
        self.at += size;
        Ok(self.offset() - size..self.offset())
    }

    /// The bytes of what was taken last.
    #[inline]
    pub fn bytes(&self, taken: &Range<usize>) -> &[u8] {
        &self.text[taken.start - self.passed..taken.end - self.passed]
    }

    pub fn peek_token(&mut self) -> io::Result<&[u8]> {
        let size = self.run(|byte| is_gap(byte) || byte == b'\n')?;
        Ok(&self.text[self.at..self.at + size])
    }

    /// Without the blanks at its end.
    pub fn peek_line(&mut self) -> io::Result<&[u8]> {
        let size = self.run(|byte| byte == b'\n')?;
        Ok(self.text[self.at..self.at + size].trim_ascii_end())
    }
}
