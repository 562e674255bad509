//! Standard output without std's line buffer, which would send each block in two parts.

use std::io::{self, Write};

pub struct Unbuffered;

impl Write for Unbuffered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // What `print!` has left in that buffer comes first.
        let mut stdout = io::stdout().lock();
        stdout.flush()?;
        // SAFETY: descriptor 1 is open as long as the program runs, and this file never closes it.
        #[cfg(unix)]
        let mut stdout = std::mem::ManuallyDrop::<std::fs::File>::new(unsafe {
            std::os::unix::io::FromRawFd::from_raw_fd(1)
        });
        stdout.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
