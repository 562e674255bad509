use super::Output;
use std::convert::TryFrom;
use std::fmt;

/// What [`Output`] can write: integers, floats, [`Fixed`](super::Fixed), text, `format_args!`,
/// and, with one space between their items, slices, arrays, vectors and tuples of up to six.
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

macro_rules! writable_unsigned {
    ($($type:ty)*) => {$(
        impl Writable for $type {
            #[inline(always)]
            fn write_to(&self, output: &mut Output) {
                match u64::try_from(*self) {
                    Ok(value) => output.number(value),
                    Err(_) => output.bytes(self.to_string().as_bytes()),
                }
            }
        }
    )*};
}

writable_unsigned!(u8 u16 u32 u64 u128 usize);

macro_rules! writable_signed {
    ($($type:ty)*) => {$(
        impl Writable for $type {
            #[inline(always)]
            fn write_to(&self, output: &mut Output) {
                output.minus_if(*self < 0);
                self.unsigned_abs().write_to(output);
            }
        }
    )*};
}

writable_signed!(i8 i16 i32 i64 i128 isize);

impl<T: Writable + ?Sized> Writable for &T {
    #[inline(always)]
    fn write_to(&self, output: &mut Output) {
        (**self).write_to(output);
    }
}

impl Writable for str {
    #[inline]
    fn write_to(&self, output: &mut Output) {
        output.bytes(self.as_bytes());
    }
}

impl Writable for String {
    fn write_to(&self, output: &mut Output) {
        output.bytes(self.as_bytes());
    }
}

impl Writable for char {
    #[inline]
    fn write_to(&self, output: &mut Output) {
        output.bytes(self.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

macro_rules! writable_by_display {
    ($($type:ty)*) => {$(
        impl Writable for $type {
            fn write_to(&self, output: &mut Output) {
                output.bytes(self.to_string().as_bytes());
            }
        }
    )*};
}

writable_by_display!(f32 f64 fmt::Arguments<'_>);

impl<T: Writable> Writable for [T] {
    fn write_to(&self, output: &mut Output) {
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                output.bytes(b" ");
            }
            item.write_to(output);
        }
    }
}

impl<T: Writable, const N: usize> Writable for [T; N] {
    fn write_to(&self, output: &mut Output) {
        self[..].write_to(output);
    }
}

impl<T: Writable> Writable for Vec<T> {
    fn write_to(&self, output: &mut Output) {
        self[..].write_to(output);
    }
}

macro_rules! writable_tuples {
    ($(($($part:ident $index:tt)*))*) => {$(
        impl<A: Writable, $($part: Writable),*> Writable for (A, $($part),*) {
            #[inline(always)]
            fn write_to(&self, output: &mut Output) {
                self.0.write_to(output);
                $(output.bytes(b" "); self.$index.write_to(output);)*
            }
        }
    )*};
}

writable_tuples!((B 1) (B 1 C 2) (B 1 C 2 D 3) (B 1 C 2 D 3 E 4) (B 1 C 2 D 3 E 4 F 5));
