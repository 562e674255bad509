//! A stand-in for the proconio crate, bundled for judges that lack it. It is not part of the tool.
//!
//! Every source reads a line at a time, so `input!` serves interactive problems too.
//! `#[fastout]` is applied by the bundler.

pub mod source {
    use std::fmt::Debug;
    use std::io::BufRead;
    use std::str::FromStr;

    pub trait Source<R: BufRead> {
        fn next_token(&mut self) -> Option<&str>;
        fn is_empty(&mut self) -> bool;
        fn next_token_unwrap(&mut self) -> &str {
            self.next_token().expect("the input ended too soon")
        }
    }

    impl<R: BufRead, S: Source<R>> Source<R> for &mut S {
        fn next_token(&mut self) -> Option<&str> {
            S::next_token(self)
        }
        fn is_empty(&mut self) -> bool {
            S::is_empty(self)
        }
    }

    pub trait Readable {
        type Output;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output;
    }

    impl<T: FromStr> Readable for T
    where
        T::Err: Debug,
    {
        type Output = T;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> T {
            let token = source.next_token_unwrap();
            let wanted = std::any::type_name::<T>();
            token.parse().unwrap_or_else(|_| panic!("expected {}, found {:?}", wanted, token))
        }
    }

    pub struct Lines<R> {
        reader: R,
        line: String,
        at: usize,
    }

    impl<R: BufRead> Lines<R> {
        pub fn new(reader: R) -> Self {
            Lines { reader, line: String::new(), at: 0 }
        }
    }

    impl<'a> From<&'a str> for Lines<std::io::BufReader<&'a [u8]>> {
        fn from(text: &'a str) -> Self {
            Lines::new(std::io::BufReader::new(text.as_bytes()))
        }
    }

    impl<R: BufRead> Source<R> for Lines<R> {
        fn next_token(&mut self) -> Option<&str> {
            if self.is_empty() {
                return None;
            }
            let token = self.line[self.at..].split(char::is_whitespace).next()?;
            self.at += token.len();
            Some(token)
        }
        fn is_empty(&mut self) -> bool {
            loop {
                self.at = self.line.len() - self.line[self.at..].trim_start().len();
                if self.at < self.line.len() {
                    return false;
                }
                self.line.clear();
                self.at = 0;
                if self.reader.read_line(&mut self.line).expect("cannot read the input") == 0 {
                    return true;
                }
            }
        }
    }

    pub mod auto {
        pub use super::Lines as AutoSource;
    }
    pub mod line {
        pub use super::Lines as LineSource;
    }
    pub mod once {
        pub use super::Lines as OnceSource;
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

type Stdin = source::Lines<std::io::BufReader<std::io::Stdin>>;

pub fn with_stdin<T>(job: impl FnOnce(&mut Stdin) -> T) -> T {
    static STDIN: std::sync::Mutex<Option<Stdin>> = std::sync::Mutex::new(None);
    let open = || source::Lines::new(std::io::BufReader::new(std::io::stdin()));
    job(STDIN.lock().unwrap().get_or_insert_with(open))
}

pub fn is_stdin_empty() -> bool {
    with_stdin(source::Source::is_empty)
}

/// A value of the kind after the brackets, from the source in them or else from stdin.
#[macro_export]
macro_rules! value_from {
    ($from:tt [$($kind:tt)+]) => { $crate::value_from!(@list $from [] $($kind)+) };
    ($from:tt ($($kinds:tt)*)) => { $crate::value_from!(@tuple $from [] [] $($kinds)*) };
    ([] $kind:ty) => { $crate::with_stdin(<$kind as $crate::source::Readable>::read) };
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
    ($($fields:tt)*) => { $crate::input!(@ [] $($fields)*); };
}

#[macro_export]
macro_rules! input_interactive {
    ($($fields:tt)*) => { $crate::input!($($fields)*); };
}

#[macro_export]
macro_rules! read_value {
    (from $source:expr, $($kind:tt)+) => {{
        let mut source = $source;
        $crate::value_from!([source] $($kind)+)
    }};
    ($($kind:tt)+) => { $crate::value_from!([] $($kind)+) };
}
