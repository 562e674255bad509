use super::pending::{self, PIECE, Pending};
use super::{BLOCK, Writable, digits, stdout};
use std::io::Write;
use std::rc::Rc;

/// Numbers are written in groups of eight digits.
const GROUP: u64 = 100_000_000;

/// Buffered output, written when a block is full, on [`flush`](Self::flush) and when dropped.
///
/// What [`stdout`](Self::stdout) holds is also written before an [`Input`](super::Input) on the
/// same thread waits, so an interactive solution needs no `flush`.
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
    pending: Rc<Pending>,
    /// How many of its bytes are in use.
    len: usize,
}

impl<'a> Output<'a> {
    /// Writes to standard output.
    ///
    /// ```
    /// grundy::io::Output::stdout().line("first");
    /// ```
    pub fn stdout() -> Self {
        let output = Self::new(stdout::Unbuffered);
        pending::register(&output.pending);
        output
    }

    /// Writes to any sink, such as a file or a `Vec<u8>`.
    ///
    /// ```
    /// let mut printed = Vec::new();
    /// grundy::io::Output::new(&mut printed).line(-7);
    /// assert_eq!(printed, b"-7\n");
    /// ```
    pub fn new(sink: impl Write + 'a) -> Self {
        Output { sink: Box::new(sink), pending: Pending::new(), len: 0 }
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
        self.pending.ready.set(self.len);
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
        for &value in values {
            self.line(value);
        }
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
        if (4..=32).contains(&bytes.len()) {
            let room = self.room(bytes.len());
            // Overlapping copies of one size spare the branches on the length.
            for quad in 0..8 {
                let at = (4 * quad).min(bytes.len() - 4);
                room[at..at + 4].copy_from_slice(&bytes[at..at + 4]);
            }
            self.len += bytes.len();
            self.pending.ready.set(self.len);
            return;
        }
        for piece in bytes.chunks(PIECE) {
            self.room(piece.len()).copy_from_slice(piece);
            self.len += piece.len();
        }
        self.pending.ready.set(self.len);
    }

    /// Sends what is buffered. An interactive solution that reads by other means needs this.
    ///
    /// ```
    /// let mut output = grundy::io::Output::stdout();
    /// output.line("First");
    /// output.flush();
    /// ```
    #[cold]
    pub fn flush(&mut self) {
        self.pending.send(self.len, &mut self.sink);
        self.len = 0;
        self.pending.sent.set(0);
        self.pending.ready.set(0);
    }

    /// Sends exactly one block, since files take whole pages faster than parts of them.
    #[cold]
    fn send_block(&mut self) {
        self.pending.send(BLOCK, &mut self.sink);
        let len = self.len;
        self.buffer().copy_within(BLOCK..len, 0);
        self.len -= BLOCK;
        self.pending.sent.set(self.pending.sent.get() - BLOCK);
        self.pending.ready.set(self.len);
    }

    #[inline(always)]
    fn buffer(&mut self) -> &mut [u8; BLOCK + PIECE] {
        // SAFETY: the only other use of the bytes is `Pending::send`, on this thread. Every caller is
        // done with the reference before it sends, or runs any code that could read an `Input`.
        unsafe { &mut *self.pending.bytes.get() }
    }

    /// The next `size` bytes of the buffer, at most `PIECE`. Numbers fill whole words of it and then
    /// count only their digits, which is faster than copying a varying length.
    #[inline(always)]
    fn room(&mut self, size: usize) -> &mut [u8] {
        while self.len >= BLOCK {
            self.send_block();
        }
        let len = self.len;
        &mut self.buffer()[len..][..size]
    }

    /// With no branch, since signs are often random.
    #[inline(always)]
    pub(super) fn minus_if(&mut self, is_negative: bool) {
        self.room(1)[0] = b'-';
        self.len += usize::from(is_negative);
    }

    /// Answers below 10^6, 10^9 or 10^18 nearly all take one branch.
    #[inline(always)]
    pub(super) fn number(&mut self, value: u64) {
        if value < 1 << 21 {
            self.leading_group(value);
        } else if value < 10_000 * GROUP {
            let room = self.room(16);
            let high = digits::four(value / GROUP);
            let low = digits::spread(value % GROUP);
            // In bits. The low group has no leading zeros unless the high one is all zeros.
            let high_zeros = (high | (1 << 32)).trailing_zeros() as usize & 56;
            let low_zeros = (low | u64::from(high != 0)).trailing_zeros() as usize & 56;
            room[..8].copy_from_slice(&((high | digits::ZEROS) >> high_zeros).to_le_bytes());
            room[4 - high_zeros / 8..][..8]
                .copy_from_slice(&((low | digits::ZEROS) >> low_zeros).to_le_bytes());
            self.len += 12 - (high_zeros + low_zeros) / 8;
        } else {
            self.leading_group(value / GROUP / 10_000);
            self.padded(value % (GROUP * 10_000), 12);
        }
    }

    /// Writes a number below 10^width with that many digits. The width is 1 to 24.
    #[inline(always)]
    pub(super) fn padded(&mut self, value: u64, width: usize) {
        if width > 16 {
            self.group(digits::spread(value / GROUP / GROUP), width - 16);
        }
        if width > 8 {
            self.group(digits::spread(value / GROUP % GROUP), (width - 8).min(8));
        }
        self.group(digits::spread(value % GROUP), width.min(8));
    }

    #[inline(always)]
    fn leading_group(&mut self, value: u64) {
        let word = digits::spread(value);
        self.group(word, 8 - (word | (1 << 56)).trailing_zeros() as usize / 8);
    }

    /// Writes the last `count` of eight digits.
    #[inline(always)]
    fn group(&mut self, word: u64, count: usize) {
        let text = (word | digits::ZEROS) >> (64 - 8 * count);
        self.room(8).copy_from_slice(&text.to_le_bytes());
        self.len += count;
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
