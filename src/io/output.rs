use super::{Writable, digits};
use std::io::Write;

const BLOCK: usize = 1 << 16;

/// Buffered output, written when a block is full, on [`flush`](Self::flush) and when dropped.
///
/// If writing fails, it says why and exits with status 1. [`std::process::exit`] drops nothing,
/// so flush before calling it.
///
/// ```
/// let mut printed = Vec::new();
/// let mut output = grundy::io::Output::new(&mut printed);
/// output.line(("take", 3));
/// output.line(vec![4, 0, 4]);
/// output.line(format_args!("{:.2}", 0.5));
/// drop(output);
/// assert_eq!(printed, b"take 3\n4 0 4\n0.50\n");
/// ```
pub struct Output<'a> {
    sink: Box<dyn Write + 'a>,
    buffer: Vec<u8>,
}

impl<'a> Output<'a> {
    /// Writes to standard output.
    ///
    /// ```
    /// grundy::io::Output::stdout().line("first");
    /// ```
    pub fn stdout() -> Self {
        Self::new(std::io::stdout())
    }

    /// Writes to any sink, such as a file or a `Vec<u8>`.
    ///
    /// ```
    /// let mut printed = Vec::new();
    /// grundy::io::Output::new(&mut printed).line(-7);
    /// assert_eq!(printed, b"-7\n");
    /// ```
    pub fn new(sink: impl Write + 'a) -> Self {
        Output { sink: Box::new(sink), buffer: Vec::with_capacity(2 * BLOCK) }
    }

    /// Writes a value, and nothing after it.
    ///
    /// ```
    /// let mut printed = Vec::new();
    /// grundy::io::Output::new(&mut printed).print('W');
    /// assert_eq!(printed, b"W");
    /// ```
    #[inline(always)]
    pub fn print(&mut self, value: impl Writable) {
        value.write_to(self);
    }

    /// Writes a value and a line break.
    ///
    /// ```
    /// let mut printed = Vec::new();
    /// grundy::io::Output::new(&mut printed).line((1, 2));
    /// assert_eq!(printed, b"1 2\n");
    /// ```
    #[inline(always)]
    pub fn line(&mut self, value: impl Writable) {
        value.write_to(self);
        self.bytes(b"\n");
    }

    /// Writes bytes as they are.
    ///
    /// ```
    /// let mut printed = Vec::new();
    /// grundy::io::Output::new(&mut printed).bytes(b"#.#");
    /// assert_eq!(printed, b"#.#");
    /// ```
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= BLOCK {
            self.flush();
        }
    }

    /// Sends what is buffered. An interactive solution calls this before it reads a reply.
    ///
    /// ```
    /// let mut output = grundy::io::Output::stdout();
    /// output.line("First");
    /// output.flush();
    /// ```
    #[inline(never)]
    pub fn flush(&mut self) {
        if let Err(error) = self.sink.write_all(&self.buffer).and_then(|()| self.sink.flush()) {
            eprintln!("error: cannot write the output: {error}");
            std::process::exit(1);
        }
        self.buffer.clear();
    }

    #[inline(always)]
    pub(super) fn number(&mut self, value: u64) {
        const GROUP: u64 = 100_000_000;
        if value < 10 {
            return self.bytes(&[b'0' + value as u8]);
        }
        let (high, middle, low) = (value / GROUP / GROUP, value / GROUP % GROUP, value % GROUP);
        let first = digits::spread(if high > 0 {
            high
        } else if middle > 0 {
            middle
        } else {
            low
        });
        let zeros = first.trailing_zeros() as usize / 8;
        // Copying a whole word and cutting it is faster than copying a varying length.
        self.buffer.extend_from_slice(&((first | digits::ZEROS) >> (8 * zeros)).to_le_bytes());
        self.buffer.truncate(self.buffer.len() - zeros);
        if high > 0 {
            self.bytes(&(digits::spread(middle) | digits::ZEROS).to_le_bytes());
        }
        if value >= GROUP {
            self.bytes(&(digits::spread(low) | digits::ZEROS).to_le_bytes());
        }
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
