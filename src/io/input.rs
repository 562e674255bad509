use super::{BLOCK, Readable, digits};
use std::fmt::Display;
use std::io::{ErrorKind, Read};

const PADDING: usize = 32;

/// Reads tokens and lines from a file, a pipe or an interactor.
///
/// Tokens are separated by ASCII white space, so CRLF needs no care; a UTF-8 byte order mark is
/// skipped. It holds one block of input at a time, and never waits for more than the next token.
///
/// On a malformed or missing token, every method but [`checked_read`](Self::checked_read) prints
/// one line that names the place, and unwinds without a trace: the program writes the answers it
/// has so far and exits with status 101.
///
/// ```
/// let mut input = grundy::io::Input::new("3 heaps\r\n4 5 6".as_bytes());
/// let (count, word): (usize, String) = input.read();
/// assert_eq!(word, "heaps");
/// assert_eq!(input.read_vec::<u8>(count), [4, 5, 6]);
/// ```
pub struct Input<'a> {
    source: Box<dyn Read + 'a>,
    // `buffer[at..filled]` is unread. A NUL and at least PADDING bytes follow it.
    buffer: Vec<u8>,
    at: usize,
    filled: usize,
    // The line and column of `buffer[0]`, from 0.
    origin: (usize, usize),
}

impl<'a> Input<'a> {
    /// Reads standard input. Make one and keep it: what it has buffered is lost with it.
    ///
    /// ```no_run
    /// let n: u32 = grundy::io::Input::stdin().read();
    /// ```
    pub fn stdin() -> Self {
        Self::new(std::io::stdin())
    }

    /// Reads any source, such as a file or a byte string.
    ///
    /// ```
    /// assert_eq!(grundy::io::Input::new("7".as_bytes()).read::<u8>(), 7);
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        Input {
            source: Box::new(source),
            buffer: vec![0; PADDING],
            at: 0,
            filled: 0,
            origin: (0, 0),
        }
    }

    /// The next value, or the reason why there is none. A malformed token is consumed.
    ///
    /// ```
    /// let error = grundy::io::Input::new("\n 256".as_bytes()).checked_read::<u8>().unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 2: expected u8, found \"256\"");
    /// ```
    #[inline(always)]
    pub fn checked_read<T: Readable>(&mut self) -> Result<T, Error> {
        T::read_from(self)
    }

    /// The next value, which must be there.
    ///
    /// ```
    /// let mut input = grundy::io::Input::new("-3 0.5 x".as_bytes());
    /// assert_eq!(input.read::<(i32, f64, char)>(), (-3, 0.5, 'x'));
    /// ```
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> T {
        T::read_from(self).unwrap_or_else(|error| error.stop())
    }

    /// The next value, or `None` at the end of the input. Half a tuple is an error.
    ///
    /// ```
    /// let mut input = grundy::io::Input::new("5\n".as_bytes());
    /// assert_eq!(input.try_read::<u8>(), Some(5));
    /// assert_eq!(input.try_read::<u8>(), None);
    /// ```
    #[inline(always)]
    pub fn try_read<T: Readable>(&mut self) -> Option<T> {
        if self.is_at_end() { None } else { Some(self.read()) }
    }

    /// The next value, which must lie in `range`.
    ///
    /// ```
    /// assert_eq!(grundy::io::Input::new("6".as_bytes()).read_within(1..=6), 6);
    /// ```
    #[inline]
    pub fn read_within<T: Readable + PartialOrd + Display>(
        &mut self,
        range: std::ops::RangeInclusive<T>,
    ) -> T {
        let value = self.read();
        if !range.contains(&value) {
            self.reject(format_args!("a value from {} to {}", range.start(), range.end()));
        }
        value
    }

    /// The next `count` values.
    ///
    /// ```
    /// let mut input = grundy::io::Input::new("1 2\n3 4".as_bytes());
    /// assert_eq!(input.read_vec::<(u8, u8)>(2), [(1, 2), (3, 4)]);
    /// ```
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        // A wild count must end in a missing token, not in a failed allocation.
        let mut values = Vec::with_capacity(count.min(1 << 20));
        for _ in 0..count {
            values.push(self.read());
        }
        values
    }

    /// Hands the next `count` numbers to `take`, 512 at a time and then the rest. For many numbers
    /// this is faster than [`read`](Self::read), since it uses AVX2 where the processor has it.
    ///
    /// ```
    /// let mut total = 0;
    /// let mut input = grundy::io::Input::new("4 5\n6".as_bytes());
    /// input.read_batches(3, |numbers| total += numbers.iter().sum::<u64>());
    /// assert_eq!(total, 15);
    /// ```
    pub fn read_batches(&mut self, count: usize, mut take: impl FnMut(&[u64])) {
        let mut batch = vec![0; count.min(512)];
        for done in (0..count).step_by(512) {
            batch.truncate(count - done);
            self.read_into(&mut batch);
            take(&batch);
        }
    }

    fn read_into(&mut self, mut values: &mut [u64]) {
        loop {
            #[cfg(target_arch = "x86_64")]
            if is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("popcnt")
            {
                let text = &self.buffer[..self.filled];
                // SAFETY: the processor has those instructions.
                let count = unsafe { super::avx2::parse_pairs(text, &mut self.at, values) };
                values = &mut values[count..];
            }
            match values.split_first_mut() {
                Some((first, rest)) => (*first, values) = (self.read(), rest),
                None => return,
            }
        }
    }

    /// A count, then that many values.
    ///
    /// ```
    /// assert_eq!(grundy::io::Input::new("2 7 9 4".as_bytes()).read_list::<u8>(), [7, 9]);
    /// ```
    pub fn read_list<T: Readable>(&mut self) -> Vec<T> {
        let count = self.read();
        self.read_vec(count)
    }

    /// The next token as bytes, which need not be UTF-8.
    ///
    /// ```
    /// assert_eq!(grundy::io::Input::new("#.#\n...".as_bytes()).read_bytes(), b"#.#");
    /// ```
    pub fn read_bytes(&mut self) -> Vec<u8> {
        let token = self.token_as("a word", |token| Some(token.to_vec()));
        token.unwrap_or_else(|error| error.stop())
    }

    /// The rest of the current line without its line break, or `None` at the end of the input.
    /// If tokens were read from this line and only blanks remain of it, gives the next line.
    ///
    /// ```
    /// let mut input = grundy::io::Input::new("1 \r\nlast stone\r\n".as_bytes());
    /// assert_eq!(input.read::<u8>(), 1);
    /// assert_eq!(input.read_line().unwrap(), "last stone");
    /// assert_eq!(input.read_line(), None);
    /// ```
    pub fn read_line(&mut self) -> Option<String> {
        let start = self.take_until(|&byte| byte == b'\n');
        let line = &self.buffer[start..self.at];
        let starts_line =
            start.checked_sub(1).map_or(self.origin.1 == 0, |last| self.buffer[last] == b'\n');
        let is_leftover = !starts_line && line.iter().all(u8::is_ascii_whitespace);
        if line.is_empty() && self.at == self.filled {
            return None;
        }
        let text = String::from_utf8(line.strip_suffix(b"\r").unwrap_or(line).to_vec());
        let text = text.unwrap_or_else(|_| self.mistake(start, &"UTF-8 text").stop());
        self.at = self.filled.min(self.at + 1);
        if is_leftover { self.read_line() } else { Some(text) }
    }

    /// Skips white space, and tells whether the input ends there.
    ///
    /// ```
    /// assert!(grundy::io::Input::new(" \n".as_bytes()).is_at_end());
    /// ```
    #[inline(always)]
    pub fn is_at_end(&mut self) -> bool {
        self.skip_blanks();
        self.at == self.filled && !self.seek_token()
    }

    /// Ends the program because the token just read is not what was `wanted`.
    ///
    /// ```should_panic
    /// let mut input = grundy::io::Input::new("7".as_bytes());
    /// if input.read::<u32>() % 2 == 1 {
    ///     // error: line 1, column 1: expected an even number, found "7"
    ///     input.reject("an even number");
    /// }
    /// ```
    #[cold]
    pub fn reject(&self, wanted: impl Display) -> ! {
        let blank = self.buffer[..self.at].iter().rposition(u8::is_ascii_whitespace);
        self.mistake(blank.map_or(0, |at| at + 1), &wanted).stop()
    }

    /// Reads a token that is plain digits and that `fit` accepts, or else consumes only blanks.
    #[inline(always)]
    pub(super) fn digits<T>(&mut self, fit: impl Fn(u64) -> Option<T>) -> Option<T> {
        self.skip_blanks();
        let text = &self.buffer[self.at..][..24];
        let (value, len) = digits::parse(text)?;
        // A token that the block cuts short ends in the NUL, so it is left alone too.
        let value = fit(value).filter(|_| text[len].is_ascii_whitespace())?;
        self.at += len;
        Some(value)
    }

    pub(super) fn token_as<T>(
        &mut self,
        wanted: &str,
        convert: fn(&[u8]) -> Option<T>,
    ) -> Result<T, Error> {
        self.is_at_end();
        let start = self.take_until(u8::is_ascii_whitespace);
        let value = convert(&self.buffer[start..self.at]).filter(|_| start < self.at);
        value.ok_or_else(|| self.mistake(start, &wanted))
    }

    #[inline]
    fn skip_blanks(&mut self) {
        while self.buffer[self.at].is_ascii_whitespace() {
            self.at += 1;
        }
    }

    #[cold]
    fn seek_token(&mut self) -> bool {
        while self.at == self.filled && self.refill() {
            self.skip_blanks();
        }
        self.at < self.filled
    }

    /// Advances to the first byte that `stops`, and gives the start of what it passed.
    fn take_until(&mut self, stops: fn(&u8) -> bool) -> usize {
        let mut len = 0;
        while (self.at + len < self.filled || self.refill()) && !stops(&self.buffer[self.at + len])
        {
            len += 1;
        }
        self.at += len;
        self.at - len
    }

    /// Drops what is consumed and appends at least one byte, unless the input has ended.
    fn refill(&mut self) -> bool {
        const MARK: &[u8] = b"\xef\xbb\xbf";
        self.origin = self.place(self.at);
        self.buffer.copy_within(self.at..self.filled, 0);
        let kept = self.filled - self.at;
        (self.at, self.filled) = (0, kept);
        self.buffer.resize(kept + BLOCK + PADDING, 0);
        let is_first = self.origin == (0, 0) && kept == 0;
        // A pipe may deliver a byte order mark in pieces.
        while self.filled == kept || is_first && MARK.starts_with(&self.buffer[..self.filled]) {
            match self.source.read(&mut self.buffer[self.filled..kept + BLOCK]) {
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
        self.buffer[self.filled] = 0;
        if is_first && self.buffer.starts_with(MARK) {
            self.buffer.drain(..3);
            self.filled -= 3;
        }
        self.filled > kept
    }

    fn place(&self, at: usize) -> (usize, usize) {
        let (passed, mut lines) = (&self.buffer[..at], self.origin.0);
        for part in passed.chunks(224) {
            // Counting in bytes lets the compiler use whole vectors.
            lines += part.iter().fold(0, |total, &byte| total + u8::from(byte == b'\n')) as usize;
        }
        (lines, passed.iter().rev().position(|&byte| byte == b'\n').unwrap_or(self.origin.1 + at))
    }

    fn mistake(&self, from: usize, wanted: &dyn Display) -> Error {
        let (line, column) = self.place(from);
        let found = match &self.buffer[from..self.at.min(from + 48)] {
            [] => "the end of the input".into(),
            token => format!("{:?}", String::from_utf8_lossy(token)),
        };
        Error(format!(
            "line {}, column {}: expected {}, found {}",
            line + 1,
            column + 1,
            wanted,
            found
        ))
    }
}

/// A token that is malformed or missing. Its text names the place and what was wanted.
///
/// ```
/// let error = grundy::io::Input::new("1".as_bytes()).checked_read::<(u8, u8)>().unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 2: expected u8, found the end of the input");
/// ```
#[derive(Debug)]
pub struct Error(pub(super) String);

impl Error {
    fn stop(self) -> ! {
        eprintln!("error: {}", self.0);
        // Unlike `panic!` this prints no trace, and unlike `exit` it lets `Output` flush.
        std::panic::resume_unwind(Box::new(self))
    }
}
