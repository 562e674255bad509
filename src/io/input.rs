use super::buffer::Buffer;
use super::token::Token;
use super::{Error, Readable};
use std::fmt::Display;
use std::io::Read;

/// At most the padding that follows the buffer's text.
const SHORT_WORD: usize = 32;
const LONG_WORD: usize = 256;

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
    buffer: Buffer<'a>,
    /// The length of the last word, if that was long. The rows of a grid are all alike.
    row_len: Option<usize>,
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
        Input { buffer: Buffer::new(Box::new(source)), row_len: None }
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
        let mut room = [0; 512];
        for done in (0..count).step_by(512) {
            let batch = &mut room[..(count - done).min(512)];
            self.read_into(batch);
            take(batch);
        }
    }

    fn read_into(&mut self, mut values: &mut [u64]) {
        loop {
            #[cfg(target_arch = "x86_64")]
            if is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("popcnt")
            {
                let (text, at) = self.buffer.unread();
                // SAFETY: the processor has those instructions.
                let count = unsafe { super::avx2::parse_pairs(text, at, values) };
                values = &mut values[count..];
            }
            match values.split_first_mut() {
                Some((first, rest)) => {
                    *first = self.read();
                    values = rest;
                }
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
    #[inline]
    pub fn read_bytes(&mut self) -> Vec<u8> {
        if let Some(len) = self.row_len {
            match self.buffer.token_of_length(len) {
                Some(row) => return row,
                None => self.row_len = None,
            }
        }
        let token = self.buffer.token();
        let len = token.bytes().len();
        if len == 0 {
            self.reject("a word");
        }
        if len > SHORT_WORD {
            self.row_len = Some(len).filter(|&len| len >= LONG_WORD);
            return token.bytes().to_vec();
        }
        // A copy of a fixed size has no branch on the length.
        let mut word = token.onward()[..SHORT_WORD].to_vec();
        word.truncate(len);
        word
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
        self.checked_line().unwrap_or_else(|error| error.stop())
    }

    pub(crate) fn checked_line(&mut self) -> Result<Option<String>, Error> {
        self.buffer.take_line()
    }

    /// Skips white space, and tells whether the input ends there.
    ///
    /// ```
    /// assert!(grundy::io::Input::new(" \n".as_bytes()).is_at_end());
    /// ```
    #[inline(always)]
    pub fn is_at_end(&mut self) -> bool {
        self.buffer.is_at_end()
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
        self.mistake(&wanted).stop()
    }

    /// The error for the token just read.
    pub(crate) fn mistake(&self, wanted: &dyn Display) -> Error {
        let (start, _) = self.buffer.last_token();
        self.buffer.mistake(start, wanted)
    }

    /// Reads one token the `quick` way, or else the `sure` way.
    #[inline(always)]
    pub(super) fn token_as<T>(
        &mut self,
        wanted: &'static str,
        quick: impl Fn(Token) -> Option<T>,
        sure: fn(&[u8]) -> Option<T>,
    ) -> Result<T, Error> {
        match quick(self.buffer.token()) {
            Some(value) => Ok(value),
            None => self.last_token_as(wanted, sure),
        }
    }

    #[cold]
    fn last_token_as<T>(&self, wanted: &str, convert: fn(&[u8]) -> Option<T>) -> Result<T, Error> {
        let (_, token) = self.buffer.last_token();
        convert(token).ok_or_else(|| self.mistake(&wanted))
    }
}
