use super::{Error, Input};
use std::convert::TryFrom;

/// What [`Input`] can read: integers of every width, floats, a word (`String`), a token of one
/// `char`, and tuples of up to six of these. A number that does not fit its type is an error.
///
/// ```
/// use grundy::io::{Error, Input, Readable};
///
/// struct Edge(usize, usize);
///
/// impl Readable for Edge {
///     fn read_from(input: &mut Input) -> Result<Self, Error> {
///         Ok(Edge(input.checked_read()?, input.checked_read()?))
///     }
/// }
///
/// let Edge(from, to) = Input::new("4 2".as_bytes()).read();
/// assert_eq!((from, to), (4, 2));
/// ```
pub trait Readable: Sized {
    /// Reads one value.
    fn read_from(input: &mut Input) -> Result<Self, Error>;
}

fn parse<T: std::str::FromStr>(token: &[u8]) -> Option<T> {
    if token.is_empty() { None } else { std::str::from_utf8(token).ok()?.parse().ok() }
}

macro_rules! readable_integers {
    ($quick:ident: $($type:ty)*) => {$(
        impl Readable for $type {
            #[inline(always)]
            fn read_from(input: &mut Input) -> Result<Self, Error> {
                // Not generic, so it is built with the library, and not with every solution.
                #[inline(never)]
                fn sure(token: &[u8]) -> Option<$type> {
                    parse(token)
                }
                input.token_as(stringify!($type), |it| Self::try_from(it.$quick()?).ok(), sure)
            }
        }
    )*};
}

readable_integers!(unsigned: u8 u16 u32 u64 u128 usize);
readable_integers!(signed: i8 i16 i32 i64 i128 isize);

impl Readable for f64 {
    #[inline(always)]
    fn read_from(input: &mut Input) -> Result<Self, Error> {
        let finite = |token: &[u8]| parse(token).filter(|value: &f64| value.is_finite());
        input.token_as("f64", |token| token.decimal(), finite)
    }
}

impl Readable for f32 {
    fn read_from(input: &mut Input) -> Result<Self, Error> {
        let finite = |token: &[u8]| parse(token).filter(|value: &f32| value.is_finite());
        input.token_as("f32", |token| finite(token.bytes()), finite)
    }
}

impl Readable for String {
    #[inline]
    fn read_from(input: &mut Input) -> Result<Self, Error> {
        input.token_as("a word", |token| parse(token.bytes()), parse)
    }
}

impl Readable for char {
    #[inline]
    fn read_from(input: &mut Input) -> Result<Self, Error> {
        input.token_as("one character", |token| parse(token.bytes()), parse)
    }
}

macro_rules! readable_tuples {
    ($(($($part:ident)*))*) => {$(
        impl<$($part: Readable),*> Readable for ($($part),*) {
            #[inline(always)]
            fn read_from(input: &mut Input) -> Result<Self, Error> {
                Ok(($($part::read_from(input)?),*))
            }
        }
    )*};
}

readable_tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
