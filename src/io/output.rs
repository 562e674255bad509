use super::{BLOCK, Writable, digits};
use std::io::Write;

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
        Output { sink: Box::new(sink), buffer: Vec::new() }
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

    /// Writes each number on a line of its own. For many numbers this is faster than
    /// [`line`](Self::line), since it uses AVX2 where the processor has it.
    ///
    /// ```
    /// let mut printed = Vec::new();
    /// grundy::io::Output::new(&mut printed).lines(&[0, 105]);
    /// assert_eq!(printed, b"0\n105\n");
    /// ```
    pub fn lines(&mut self, values: &[u64]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            let mut text = [0; super::avx2::TEXT];
            for batch in values.chunks(super::avx2::BATCH) {
                // SAFETY: the processor has AVX2.
                self.bytes(unsafe { super::avx2::format_lines(batch, &mut text) });
            }
            return;
        }
        values.iter().for_each(|&value| self.line(value));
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
        if self.buffer.len() >= BLOCK {
            self.flush();
        }
        self.buffer.extend_from_slice(bytes);
    }

    /// Sends what is buffered. An interactive solution calls this before it reads a reply.
    ///
    /// ```
    /// let mut output = grundy::io::Output::stdout();
    /// output.line("First");
    /// output.flush();
    /// ```
    #[cold]
    pub fn flush(&mut self) {
        if let Err(cause) = self.sink.write_all(&self.buffer).and_then(|()| self.sink.flush()) {
            eprintln!("error: cannot write the output: {cause}");
            std::process::exit(1);
        }
        self.buffer.clear();
    }

    pub(super) fn number(&mut self, value: u64) {
        const GROUP: u64 = 100_000_000;
        let (word, mut zeros) = (digits::spread(value % GROUP), 0);
        if value < GROUP {
            zeros = word.trailing_zeros().min(56) as usize / 8;
        } else {
            self.number(value / GROUP);
        }
        // Copying a whole word and cutting it is faster than copying a varying length.
        self.bytes(&((word | digits::ZEROS) >> (8 * zeros)).to_le_bytes());
        self.buffer.truncate(self.buffer.len() - zeros);
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
