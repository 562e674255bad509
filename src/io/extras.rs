//! The impls that a solution with only integers in and out does not need.

use super::readable::parse;
use super::{Error, Input, Output, Readable, Writable};
use std::fmt;

impl Readable for f64 {
    fn read_from(input: &mut Input) -> Result<Self, Error> {
        input.token_as("f64", |token| parse(token).filter(|value: &f64| value.is_finite()))
    }
}

impl Readable for f32 {
    fn read_from(input: &mut Input) -> Result<Self, Error> {
        input.token_as("f32", |token| parse(token).filter(|value: &f32| value.is_finite()))
    }
}

impl Readable for String {
    fn read_from(input: &mut Input) -> Result<Self, Error> {
        input.token_as("a word", parse)
    }
}

impl Readable for char {
    fn read_from(input: &mut Input) -> Result<Self, Error> {
        input.token_as("one character", parse)
    }
}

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
            fn write_to(&self, output: &mut Output) {
                self.0.write_to(output);
                $(output.bytes(b" "); self.$index.write_to(output);)*
            }
        }
    )*};
}

writable_tuples!((B 1) (B 1 C 2) (B 1 C 2 D 3) (B 1 C 2 D 3 E 4) (B 1 C 2 D 3 E 4 F 5));

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
