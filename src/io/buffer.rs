//! One block of input at a time, cut into tokens.

use super::token::{LEAD, Token};
use super::{BLOCK, Error, scan};
use std::convert::TryInto;
use std::fmt::Display;
use std::io::{ErrorKind, Read};

/// How many bytes are searched for tokens at once.
const WINDOW: usize = 64;

pub struct Buffer<'a> {
    source: Box<dyn Read + 'a>,
    /// `text[at..filled]` is unread. A window of NULs follows it, so a token that the block cuts
    /// short has no end.
    text: Vec<u8>,
    /// Where the input starts in `text`; at least `LEAD`.
    first: usize,
    at: usize,
    filled: usize,
    /// A bit for each start and each end of an unread token in the window at `text[window]`.
    starts: u64,
    ends: u64,
    window: usize,
    /// The line of `text[counted]`, and the column of `text[first]`, both from 0.
    line: usize,
    counted: usize,
    column: usize,
}

impl<'a> Buffer<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let text = vec![0; LEAD + WINDOW];
        Buffer {
            source,
            text,
            first: LEAD,
            at: LEAD,
            filled: LEAD,
            starts: 0,
            ends: 0,
            window: LEAD,
            line: 0,
            counted: LEAD,
            column: 0,
        }
    }

    /// The next token, which is empty at the end of the input.
    #[inline(always)]
    pub fn token(&mut self) -> Token<'_> {
        if self.ends == 0 {
            self.search_window();
        }
        let start;
        if self.ends == 0 {
            start = self.distant_token();
        } else {
            start = self.window + self.starts.trailing_zeros() as usize;
            self.at = self.window + self.ends.trailing_zeros() as usize;
            self.starts &= self.starts.wrapping_sub(1);
            self.ends &= self.ends - 1;
        }
        // SAFETY: both lie between LEAD and `filled`, which the padding follows.
        unsafe { Token::new(&self.text, start, self.at) }
    }

    /// Finding several tokens at once means that reading one never waits for the last one's length.
    #[inline(always)]
    fn search_window(&mut self) {
        let blanks = self.blanks_at(self.at);
        let after_blanks = (blanks << 1) | 1;
        self.starts = !blanks & after_blanks;
        self.ends = blanks & !after_blanks;
        self.window = self.at;
    }

    #[inline(always)]
    fn blanks_at(&self, at: usize) -> u64 {
        self.text[at..at + WINDOW].try_into().map_or(0, scan::blanks)
    }

    /// Passes a token that does not end within the window, and gives its start.
    #[cold]
    fn distant_token(&mut self) -> usize {
        self.is_at_end();
        let mut len = 0;
        while self.at + len < self.filled || self.refill() {
            // The least byte of a long stretch is quicker to find than its blanks.
            for stretch in self.text[self.at + len..self.filled].chunks_exact(4 * WINDOW) {
                if stretch.iter().fold(u8::MAX, |least, &byte| least.min(byte)) <= b' ' {
                    break;
                }
                len += stretch.len();
            }
            let blanks = self.blanks_at(self.at + len);
            if blanks != 0 {
                len += blanks.trailing_zeros() as usize;
                break;
            }
            len = (len + WINDOW).min(self.filled - self.at);
        }
        self.pass_token(len);
        self.at - len
    }

    /// A copy of the next token, if it has this length and the block holds all of it. Knowing where
    /// it ends, one pass can both check and copy it.
    pub fn token_of_length(&mut self, len: usize) -> Option<Vec<u8>> {
        self.is_at_end();
        if !self.text.get(self.at + len)?.is_ascii_whitespace() || self.at + len >= self.filled {
            return None;
        }
        let mut least = u8::MAX;
        let mut copy = Vec::with_capacity(len);
        copy.extend(self.text[self.at..][..len].iter().map(|&byte| {
            least = least.min(byte);
            byte
        }));
        if least <= b' ' {
            return None;
        }
        self.pass_token(len);
        Some(copy)
    }

    /// A token has no line break, so it need not be searched for one.
    fn pass_token(&mut self, len: usize) {
        self.line = self.line_of(self.at);
        self.at += len;
        self.counted = self.at;
        self.ends = 0;
    }

    /// Skips white space, and tells whether the input ends there.
    #[inline(always)]
    pub fn is_at_end(&mut self) -> bool {
        if self.ends == 0 {
            return !self.seek_token();
        }
        self.at = self.window + self.starts.trailing_zeros() as usize;
        false
    }

    fn seek_token(&mut self) -> bool {
        loop {
            while self.text[self.at].is_ascii_whitespace() {
                self.at += 1;
            }
            if self.at < self.filled {
                return true;
            }
            if !self.refill() {
                return false;
            }
        }
    }

    /// See `Input::read_line`.
    pub fn take_line(&mut self) -> Result<Option<String>, Error> {
        self.ends = 0;
        let mut len = 0;
        while (self.at + len < self.filled || self.refill()) && self.text[self.at + len] != b'\n' {
            len += 1;
        }
        let start = self.at;
        self.at += len;
        if start == self.filled {
            return Ok(None);
        }
        let line = &self.text[start..self.at];
        let starts_line =
            if start == self.first { self.column == 0 } else { self.text[start - 1] == b'\n' };
        let is_leftover = !starts_line && line.iter().all(u8::is_ascii_whitespace);
        let text = String::from_utf8(line.strip_suffix(b"\r").unwrap_or(line).to_vec());
        let text = text.map_err(|_| self.mistake(start, &"UTF-8 text"))?;
        self.at = self.filled.min(self.at + 1);
        if is_leftover { self.take_line() } else { Ok(Some(text)) }
    }

    /// The text so far and the place in it, for a caller that reads on by itself.
    #[cfg(target_arch = "x86_64")]
    pub fn unread(&mut self) -> (&[u8], &mut usize) {
        self.ends = 0;
        (&self.text[..self.filled], &mut self.at)
    }

    /// Drops what is consumed and appends at least one byte, unless the input has ended.
    #[cold]
    fn refill(&mut self) -> bool {
        const MARK: &[u8] = b"\xef\xbb\xbf";
        if self.at > self.first {
            self.drop_consumed();
        }
        let kept = self.filled;
        if self.text.len() < kept + BLOCK + WINDOW {
            self.text.resize(kept + BLOCK + WINDOW, 0);
        }
        let is_first = self.line + self.column == 0 && kept == self.first;
        // A pipe may deliver a byte order mark in pieces.
        while self.filled == kept || is_first && MARK.starts_with(&self.text[kept..self.filled]) {
            super::pending::send_all();
            match self.source.read(&mut self.text[self.filled..kept + BLOCK]) {
                Ok(0) => {
                    // A terminal would wait for a second Ctrl-D.
                    self.source = Box::new(std::io::empty());
                    break;
                }
                Ok(count) => self.filled += count,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => Error(format!("cannot read the input: {cause}")).stop(),
            }
        }
        if is_first && self.text[kept..self.filled].starts_with(MARK) {
            self.text.copy_within(kept + MARK.len()..self.filled, kept);
            self.filled -= MARK.len();
        }
        self.text[self.filled..self.filled + WINDOW].fill(0);
        self.filled > kept
    }

    /// Moves what is unread to the front, so that it ends where a cache line does. The kernel
    /// copies the next block faster to such an address.
    fn drop_consumed(&mut self) {
        self.line = self.line_of(self.at);
        self.column = self.column_of(self.at);
        let unread = self.filled - self.at;
        let end = self.text.as_ptr() as usize + LEAD + unread;
        self.first = LEAD + end.wrapping_neg() % WINDOW;
        self.text.copy_within(self.at..self.filled, self.first);
        self.at = self.first;
        self.counted = self.first;
        self.filled = self.first + unread;
    }

    /// `at` is not before the last token.
    fn line_of(&self, at: usize) -> usize {
        let mut line = self.line;
        for part in self.text[self.counted.min(at)..at].chunks(224) {
            // Counting in bytes lets the compiler use whole vectors.
            line += part.iter().fold(0, |total, &byte| total + u8::from(byte == b'\n')) as usize;
        }
        line
    }

    fn column_of(&self, at: usize) -> usize {
        let passed = &self.text[self.first..at];
        passed.iter().rev().position(|&byte| byte == b'\n').unwrap_or(self.column + passed.len())
    }

    /// Where the token that has just been read starts, and its bytes.
    pub fn last_token(&self) -> (usize, &[u8]) {
        let blank = self.text[self.first..self.at].iter().rposition(u8::is_ascii_whitespace);
        let start = self.first + blank.map_or(0, |at| at + 1);
        (start, &self.text[start..self.at])
    }

    /// The error for the text from `start` to what has been read.
    #[cold]
    pub fn mistake(&self, start: usize, wanted: &dyn Display) -> Error {
        let found = match &self.text[start..self.at.min(start + 48)] {
            [] => "the end of the input".into(),
            token => format!("{:?}", String::from_utf8_lossy(token)),
        };
        Error(format!(
            "line {}, column {}: expected {}, found {}",
            self.line_of(start) + 1,
            self.column_of(start) + 1,
            wanted,
            found
        ))
    }
}
