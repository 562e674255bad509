//! A stand-in for the proconio crate, bundled for judges that lack it. It is not part of the tool.
//!
//! It follows 0.5 and 0.6. Stdin never waits for more than a token, so `input!` serves interactive
//! problems too. The bundler applies `#[fastout]`, and turns `#[derive_readable]` into a call of
//! the macro.

pub mod source {
    use std::any::type_name;
    use std::fmt::Debug;
    use std::io::{BufRead, BufReader};
    use std::str::FromStr;

    pub trait Source<R: BufRead> {
        fn next_token(&mut self) -> Option<&str>;
        fn is_empty(&mut self) -> bool;
        fn next_token_unwrap(&mut self) -> &str {
            self.next_token().expect("the input ended too soon")
        }
        /// The next token if it is a short integer in this range. Otherwise it takes nothing.
        fn next_integer(&mut self, _least: i64, _most: i64) -> Option<i64> {
            None
        }
    }

    impl<R: BufRead, S: Source<R>> Source<R> for &mut S {
        fn next_token(&mut self) -> Option<&str> {
            S::next_token(self)
        }
        fn is_empty(&mut self) -> bool {
            S::is_empty(self)
        }
        #[inline(always)]
        fn next_integer(&mut self, least: i64, most: i64) -> Option<i64> {
            S::next_integer(self, least, most)
        }
    }

    pub trait Readable {
        type Output;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output;
    }

    pub trait RuntimeReadable {
        type Output;
        fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output;
    }

    impl<T: FromStr> Readable for T
    where
        T::Err: Debug,
    {
        type Output = T;
        #[inline(always)]
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> T {
            macro_rules! quickly {
                ($($type:ident)*) => {$(
                    if type_name::<T>() == stringify!($type) {
                        let most = ($type::MAX as u64).min(i64::MAX as u64) as i64;
                        if let Some(value) = source.next_integer($type::MIN as i64, most) {
                            // SAFETY: only that very type has a name with no path.
                            return unsafe { std::mem::transmute_copy(&(value as $type)) };
                        }
                    }
                )*};
            }
            quickly!(usize isize u64 i64 u32 i32 u16 i16 u8 i8);
            parse(source.next_token_unwrap())
        }
    }

    fn parse<T: FromStr>(token: &str) -> T {
        token.parse().unwrap_or_else(|_| panic!("expected {}, found {:?}", type_name::<T>(), token))
    }

    /// How much a source takes from its reader at a time. The rest is left for others.
    pub const BLOCK: u8 = 0;
    pub const LINE: u8 = 1;
    pub const ALL: u8 = 2;

    pub struct Tokens<R, const TAKES: u8> {
        reader: Option<R>,
        text: Vec<u8>,
        at: usize,
    }

    impl<R: BufRead, const TAKES: u8> Tokens<R, TAKES> {
        pub fn new(mut reader: R) -> Self {
            let mut text = Vec::new();
            if TAKES == ALL {
                reader.read_to_end(&mut text).expect("cannot read the input");
            }
            Tokens { reader: Some(reader).filter(|_| TAKES != ALL), text, at: 0 }
        }

        fn refill(&mut self) -> bool {
            let reader = match &mut self.reader {
                Some(reader) => reader,
                None => return false,
            };
            self.text.drain(..self.at);
            self.at = 0;
            if TAKES == LINE {
                let count = reader.read_until(b'\n', &mut self.text);
                return count.expect("cannot read the input") > 0;
            }
            let block = reader.fill_buf().expect("cannot read the input");
            let count = block.len();
            self.text.extend_from_slice(block);
            reader.consume(count);
            count > 0
        }

        /// The length of what comes before the next ASCII blank, which is all in `text` then.
        fn word_length(&mut self) -> usize {
            let mut len = 0;
            loop {
                let rest = &self.text[self.at + len..];
                len += rest.iter().position(|&byte| is_blank(byte)).unwrap_or(rest.len());
                if self.at + len < self.text.len() || !self.refill() {
                    return len;
                }
            }
        }
    }

    impl<'a, const TAKES: u8> From<&'a str> for Tokens<BufReader<&'a [u8]>, TAKES> {
        fn from(text: &'a str) -> Self {
            Tokens::new(BufReader::new(text.as_bytes()))
        }
    }

    fn as_text(bytes: &[u8]) -> &str {
        std::str::from_utf8(bytes).expect("the input is not UTF-8")
    }

    #[inline(always)]
    fn is_blank(byte: u8) -> bool {
        byte == b' ' || (9..=13).contains(&byte)
    }

    /// The digits that these 8 bytes start with, as a number, and how many there are.
    #[inline(always)]
    fn digits(text: &[u8]) -> (u64, usize) {
        let mut bytes = [0; 8];
        bytes.copy_from_slice(&text[..8]);
        let word = u64::from_le_bytes(bytes) ^ 0x3030_3030_3030_3030;
        let others = (word | word.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0;
        let count = others.trailing_zeros() / 8;
        let word = word << (32 - 4 * count) << (32 - 4 * count);
        let pairs = (word.wrapping_mul(0xa01) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(0x64_0001) >> 16) & 0x0000_ffff_0000_ffff;
        (fours.wrapping_mul(0x2710_0000_0001) >> 32, count as usize)
    }

    impl<R: BufRead, const TAKES: u8> Source<R> for Tokens<R, TAKES> {
        fn next_token(&mut self) -> Option<&str> {
            if self.is_empty() {
                return None;
            }
            let len = self.word_length();
            let mut word = as_text(&self.text[self.at..self.at + len]);
            if !word.is_ascii() {
                word = word.split_whitespace().next()?;
            }
            self.at += word.len();
            Some(word)
        }

        fn is_empty(&mut self) -> bool {
            while self.at < self.text.len() || self.refill() {
                let mut blanks = usize::from(is_blank(self.text[self.at]));
                if !self.text[self.at].is_ascii() {
                    let len = self.word_length();
                    blanks = len - as_text(&self.text[self.at..self.at + len]).trim_start().len();
                }
                if blanks == 0 {
                    return false;
                }
                self.at += blanks;
            }
            true
        }

        #[inline(always)]
        fn next_integer(&mut self, least: i64, most: i64) -> Option<i64> {
            const POWERS: [u64; 9] =
                [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
            while is_blank(*self.text.get(self.at)?) {
                self.at += 1;
            }
            let text = self.text.get(self.at..self.at + 32)?;
            let sign = usize::from(text[0] == b'-' && least < 0);
            let (mut size, mut len) = digits(&text[sign..]);
            if len == 8 {
                let (middle, count) = digits(&text[sign + 8..]);
                size = size * POWERS[count] + middle;
                len += count;
                if count == 8 {
                    let (low, count) = digits(&text[sign + 16..]);
                    size = size.checked_mul(POWERS[count])?.checked_add(low)?;
                    len += count;
                }
            }
            let value = (size as i64).wrapping_mul(1 - 2 * sign as i64);
            let fits = size <= i64::MAX as u64 && least <= value && value <= most;
            if len == 0 || !fits || !is_blank(text[sign + len]) {
                return None;
            }
            self.at += sign + len + 1;
            Some(value)
        }
    }

    pub mod auto {
        pub type AutoSource<R> = super::Tokens<R, { super::ALL }>;
    }
    pub mod line {
        pub type LineSource<R> = super::Tokens<R, { super::LINE }>;
    }
    pub mod once {
        pub type OnceSource<R> = super::Tokens<R, { super::ALL }>;
    }
}

pub mod marker {
    use super::source::{Readable, Source};
    use std::io::BufRead;

    macro_rules! marker {
        ($name:ident -> $output:ty, |$source:ident| $value:expr) => {
            pub enum $name {}
            impl Readable for $name {
                type Output = $output;
                #[inline(always)]
                fn read<R: BufRead, S: Source<R>>($source: &mut S) -> $output {
                    $value
                }
            }
        };
    }

    marker!(Chars -> Vec<char>, |source| source.next_token_unwrap().chars().collect());
    marker!(Bytes -> Vec<u8>, |source| source.next_token_unwrap().into());
    marker!(Usize1 -> usize, |source| usize::read(source).checked_sub(1).expect("0 is no Usize1"));
    marker!(Isize1 -> isize, |source| isize::read(source).checked_sub(1).expect("too low an Isize1"));
}

type Stdin = source::Tokens<std::io::BufReader<std::io::Stdin>, { source::BLOCK }>;

pub fn lock_stdin() -> std::sync::MutexGuard<'static, Option<Stdin>> {
    static STDIN: std::sync::Mutex<Option<Stdin>> = std::sync::Mutex::new(None);
    let open = || source::Tokens::new(std::io::BufReader::with_capacity(1 << 16, std::io::stdin()));
    let mut stdin = STDIN.lock().unwrap();
    stdin.get_or_insert_with(open);
    stdin
}

pub fn is_stdin_empty() -> bool {
    source::Source::is_empty(lock_stdin().as_mut().unwrap())
}

/// Lets `use proconio::fastout` stand.
pub fn fastout() {}

/// A value of the kind after the source.
#[macro_export]
macro_rules! value_from {
    ($from:tt [$($kind:tt)+]) => { $crate::value_from!(@list $from [] $($kind)+) };
    ($from:tt ($($kinds:tt)*)) => { $crate::value_from!(@tuple $from [] [] $($kinds)*) };
    ([$source:ident] with $how:expr) => { $crate::source::RuntimeReadable::read($how, &mut $source) };
    ([$source:ident] $kind:ty) => { <$kind as $crate::source::Readable>::read(&mut $source) };

    (@list $from:tt [$($kind:tt)+] ; $len:expr) => {
        (0..$len).map(|_| $crate::value_from!($from $($kind)+)).collect::<Vec<_>>()
    };
    (@list $from:tt $kind:tt) => {
        $crate::value_from!(@list $from $kind ; $crate::value_from!($from usize))
    };
    (@list $from:tt [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::value_from!(@list $from [$($kind)* $next] $($rest)*)
    };

    (@tuple $from:tt [$($values:expr,)*] []) => { ($($values,)*) };
    (@tuple $from:tt [$($values:tt)*] [$($kind:tt)+] $(, $($rest:tt)*)?) => {
        $crate::value_from!(@tuple $from [$($values)* $crate::value_from!($from $($kind)+),] [] $($($rest)*)?)
    };
    (@tuple $from:tt $values:tt [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::value_from!(@tuple $from $values [$($kind)* $next] $($rest)*)
    };
}

#[macro_export]
macro_rules! input {
    (@ $from:tt) => {};
    (@ $from:tt mut $name:tt : $($rest:tt)+) => { $crate::input!(@let $from [mut $name] $($rest)+); };
    (@ $from:tt $name:tt : $($rest:tt)+) => { $crate::input!(@let $from [$name] $($rest)+); };
    (@let $from:tt [$($pattern:tt)+] [$($list:tt)+] $(, $($rest:tt)*)?) => {
        let $($pattern)+ = $crate::value_from!($from [$($list)+]);
        $crate::input!(@ $from $($($rest)*)?);
    };
    (@let $from:tt [$($pattern:tt)+] ($($tuple:tt)*) $(, $($rest:tt)*)?) => {
        let $($pattern)+ = $crate::value_from!($from ($($tuple)*));
        $crate::input!(@ $from $($($rest)*)?);
    };
    (@let $from:tt [$($pattern:tt)+] with $how:expr $(, $($rest:tt)*)?) => {
        let $($pattern)+ = $crate::value_from!($from with $how);
        $crate::input!(@ $from $($($rest)*)?);
    };
    (@let $from:tt [$($pattern:tt)+] $kind:ty $(, $($rest:tt)*)?) => {
        let $($pattern)+ = $crate::value_from!($from $kind);
        $crate::input!(@ $from $($($rest)*)?);
    };
    (@ $($malformed:tt)*) => { compile_error!("expected `name: Type`, separated by commas") };
    (from $source:expr, $($fields:tt)*) => {
        #[allow(unused_mut)]
        let mut source = $source;
        $crate::input!(@ [source] $($fields)*);
    };
    ($($fields:tt)*) => {
        let mut stdin = $crate::lock_stdin();
        $crate::input!(from stdin.as_mut().unwrap(), $($fields)*);
        ::std::mem::drop(stdin);
    };
}

#[macro_export]
macro_rules! input_interactive {
    ($($fields:tt)*) => { $crate::input!($($fields)*); };
}

#[macro_export]
macro_rules! input_once {
    ($($fields:tt)*) => { $crate::input!($($fields)*); };
}

#[macro_export]
macro_rules! read_value_once {
    ($($kind:tt)+) => { $crate::read_value!($($kind)+) };
}

#[macro_export]
macro_rules! read_value {
    (from $source:expr, $($kind:tt)+) => {{
        let mut source = $source;
        $crate::value_from!([source] $($kind)+)
    }};
    ($($kind:tt)+) => {{
        let mut stdin = $crate::lock_stdin();
        $crate::read_value!(from stdin.as_mut().unwrap(), $($kind)+)
    }};
}

#[macro_export]
macro_rules! read_value_interactive {
    ($($kind:tt)+) => { $crate::read_value!($($kind)+) };
}

#[macro_export]
macro_rules! derive_readable {
    (@read $name:ident |$source:ident| $value:expr) => {
        impl $crate::source::Readable for $name {
            type Output = $name;
            fn read<R: ::std::io::BufRead, S: $crate::source::Source<R>>($source: &mut S) -> $name {
                $value
            }
        }
    };
    ($(#[$mark:meta])* $seen:vis struct $name:ident { $($open:vis $field:ident: $kind:ty),* $(,)? }) => {
        $(#[$mark])* $seen struct $name { $($open $field: <$kind as $crate::source::Readable>::Output),* }
        $crate::derive_readable!(@read $name |from| $name { $($field: <$kind as $crate::source::Readable>::read(from)),* });
    };
    ($(#[$mark:meta])* $seen:vis struct $name:ident($($open:vis $kind:ty),* $(,)?);) => {
        $(#[$mark])* $seen struct $name($($open <$kind as $crate::source::Readable>::Output),*);
        $crate::derive_readable!(@read $name |from| $name($(<$kind as $crate::source::Readable>::read(from)),*));
    };
    ($(#[$mark:meta])* $seen:vis struct $name:ident;) => {
        $(#[$mark])* $seen struct $name;
        $crate::derive_readable!(@read $name |_from| $name);
    };
    ($($other:tt)*) => {
        compile_error!("grundy's stand-in for proconio derives Readable only for plain structs");
    };
}
