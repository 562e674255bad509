//! Fast input and output. Every call takes time in proportion to the bytes that it moves.
//!
//! ```
//! use grundy::io::{Input, Output};
//!
//! let mut printed = Vec::new();
//! let mut input = Input::new("1 2\n30 40\n".as_bytes());
//! let mut output = Output::new(&mut printed);
//! while let Some((a, b)) = input.try_read::<(u64, u64)>() {
//!     output.line(a + b);
//! }
//! drop(output);
//! assert_eq!(printed, b"3\n70\n");
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
mod buffer;
mod debug;
mod digits;
mod error;
mod fixed;
mod input;
mod output;
mod pending;
mod readable;
mod scan;
mod stdout;
mod token;
mod writable;

pub use self::error::Error;
pub use self::fixed::Fixed;
pub use self::input::Input;
pub use self::output::Output;
pub use self::readable::Readable;
pub use self::writable::Writable;

/// How many bytes are read or written at a time.
const BLOCK: usize = 1 << 16;
