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

pub fn parse<T: std::str::FromStr>(token: &[u8]) -> Option<T> {
    std::str::from_utf8(token).ok()?.parse().ok()
}

macro_rules! readable_integers {
    ($($type:ty)*) => {$(
        impl Readable for $type {
            #[inline(always)]
            fn read_from(input: &mut Input) -> Result<Self, Error> {
                match input.digits(|value| Self::try_from(value).ok()) {
                    Some(value) => Ok(value),
                    None => input.token_as(stringify!($type), parse),
                }
            }
        }
    )*};
}

readable_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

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
