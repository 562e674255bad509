use super::Output;
use std::convert::TryFrom;

/// What [`Output`] can write: integers, floats, text, `format_args!`, and, with one space between
/// their items, slices, arrays, vectors and tuples of up to six.
///
/// ```
/// use grundy::io::{Output, Writable};
///
/// struct Edge(usize, usize);
///
/// impl Writable for Edge {
///     fn write_to(&self, output: &mut Output) {
///         output.print((self.0 + 1, self.1 + 1));
///     }
/// }
///
/// let mut printed = Vec::new();
/// Output::new(&mut printed).line(Edge(0, 4));
/// assert_eq!(printed, b"1 5\n");
/// ```
pub trait Writable {
    /// Writes the value, and nothing after it.
    fn write_to(&self, output: &mut Output);
}

macro_rules! writable_integers {
    ($($type:ty)*) => {$(
        impl Writable for $type {
            #[inline(always)]
            fn write_to(&self, output: &mut Output) {
                match u64::try_from(*self) {
                    Ok(value @ 0..=9) => output.bytes(&[b'0' + value as u8]),
                    Ok(value) => output.number(value),
                    Err(_) => output.bytes(self.to_string().as_bytes()),
                }
            }
        }
    )*};
}

writable_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
