use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A validator's reader: one space between tokens, LF after each line, no `+`, no leading zero.
///
/// Anything else prints one line that names the place, and ends the program with status 101.
///
/// ```
/// let mut input = grundy::kit::Strict::new("2 9\n4 5\n");
/// let count = input.number(1..=10);
/// let most = input.line_of(1..=100);
/// assert_eq!(input.line(count, 1..=most), [4, 5]);
/// assert!(input.is_at_end());
/// ```
pub struct Strict {
    text: Vec<u8>,
    at: usize,
}

impl Strict {
    /// Reads this text.
    ///
    /// ```
    /// assert!(grundy::kit::Strict::new("").is_at_end());
    /// ```
    pub fn new(text: impl Into<Vec<u8>>) -> Self {
        Strict { text: text.into(), at: 0 }
    }

    /// The next number on this line, which must lie in `range`.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Strict::new("4 5\n").number(1..=9), 4);
    /// ```
    pub fn number(&mut self, range: RangeInclusive<u64>) -> u64 {
        self.integer(range)
    }

    /// The same for a number that may be negative.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Strict::new("-4\n").signed(-9..=9), -4);
    /// ```
    pub fn signed(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.integer(range)
    }

    /// The last `count` numbers on this line, which may be negative, and the line break.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Strict::new("-4 5\n").signed_line(2, -9..=9), [-4, 5]);
    /// ```
    pub fn signed_line(&mut self, count: u64, range: RangeInclusive<i64>) -> Vec<i64> {
        let values = (0..count).map(|_| self.signed(range.clone())).collect();
        self.line_break();
        values
    }

    /// The next word on this line, whose length lies in `len` and whose letters are in `alphabet`.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Strict::new("(()\n").word(1..=9, "()"), "(()");
    /// ```
    pub fn word(&mut self, len: RangeInclusive<u64>, alphabet: &str) -> String {
        self.space("a space and another word");
        let rest = &self.text[self.at..];
        let size = rest.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
        let word = String::from_utf8_lossy(&rest[..size]).into_owned();
        if !len.contains(&(word.chars().count() as u64))
            || !word.chars().all(|letter| alphabet.contains(letter))
        {
            self.refuse(format_args!(
                "a word of {} to {} letters from {:?}",
                len.start(),
                len.end(),
                alphabet
            ));
        }
        self.at += size;
        word
    }

    /// `rows` lines, each a word of `columns` letters from `alphabet`.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Strict::new("#.\n..\n").grid(2, 2, "#."), ["#.", ".."]);
    /// ```
    pub fn grid(&mut self, rows: u64, columns: u64, alphabet: &str) -> Vec<String> {
        let mut grid = Vec::new();
        for _ in 0..rows {
            grid.push(self.word(columns..=columns, alphabet));
            self.line_break();
        }
        grid
    }

    /// The last number on this line, and the line break.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Strict::new("4\n").line_of(1..=9), 4);
    /// ```
    pub fn line_of(&mut self, range: RangeInclusive<u64>) -> u64 {
        let value = self.number(range);
        self.line_break();
        value
    }

    /// The last `count` numbers on this line, and the line break.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Strict::new("4 5\n").line(2, 1..=9), [4, 5]);
    /// ```
    pub fn line(&mut self, count: u64, range: RangeInclusive<u64>) -> Vec<u64> {
        let values = (0..count).map(|_| self.number(range.clone())).collect();
        self.line_break();
        values
    }

    /// A line that holds a count within `len`, then that many numbers.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Strict::new("2 4 5\n").counted_line(1..=3, 1..=9), [4, 5]);
    /// ```
    pub fn counted_line(
        &mut self,
        len: RangeInclusive<u64>,
        range: RangeInclusive<u64>,
    ) -> Vec<u64> {
        let count = self.number(len);
        self.line(count, range)
    }

    /// Skips the next line if it is exactly `line`, such as a terminator, and tells whether it was.
    ///
    /// ```
    /// assert!(grundy::kit::Strict::new("0 0\n").skip_line("0 0"));
    /// ```
    pub fn skip_line(&mut self, line: &str) -> bool {
        let rest = self.text[self.at..].strip_prefix(line.as_bytes());
        let is_next = rest.and_then(<[u8]>::first) == Some(&b'\n');
        if is_next {
            self.at += line.len() + 1;
        }
        is_next
    }

    /// Whether every byte has been read.
    ///
    /// ```
    /// assert!(!grundy::kit::Strict::new("\n").is_at_end());
    /// ```
    pub fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }

    /// Refuses the input here, saying what was `wanted`, unless the condition holds.
    ///
    /// ```should_panic
    /// let mut input = grundy::kit::Strict::new("3 3\n");
    /// let pair = input.line(2, 1..=9);
    /// input.require(pair[0] != pair[1], "different numbers");
    /// ```
    pub fn require(&self, condition: bool, wanted: &str) {
        if !condition {
            self.refuse(wanted);
        }
    }

    /// The end of this line.
    ///
    /// ```
    /// grundy::kit::Strict::new("\n").line_break();
    /// ```
    pub fn line_break(&mut self) {
        self.require(self.text.get(self.at) == Some(&b'\n'), "a line break");
        self.at += 1;
    }

    fn space(&mut self, wanted: &str) {
        if self.at > 0 && self.text[self.at - 1] != b'\n' {
            self.require(self.text.get(self.at) == Some(&b' '), wanted);
            self.at += 1;
        }
    }

    fn integer<T: FromStr + PartialOrd + Display>(&mut self, range: RangeInclusive<T>) -> T {
        self.space("a space and another number");
        let rest = &self.text[self.at..];
        let sign = usize::from(rest.first() == Some(&b'-'));
        let len = sign + rest[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_padded = len > 1 && rest[sign] == b'0';
        match String::from_utf8_lossy(&rest[..len]).parse() {
            Ok(value) if range.contains(&value) && !is_padded => {
                self.at += len;
                value
            }
            _ => self.refuse(format_args!("a number from {} to {}", range.start(), range.end())),
        }
    }

    fn refuse(&self, wanted: impl Display) -> ! {
        let passed = &self.text[..self.at];
        let line = passed.split(|&byte| byte == b'\n').count();
        let column = passed.iter().rev().take_while(|&&byte| byte != b'\n').count() + 1;
        eprintln!("invalid input: line {line}, column {column}: expected {wanted}");
        std::panic::resume_unwind(Box::new(()))
    }
}
