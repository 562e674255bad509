//! `debug!`. grundy's local builds set `LOCAL`, and cargo's set `debug_assertions`.

#![allow(unknown_lints, unexpected_cfgs)]

/// Prints expressions and their values to stderr in local builds. At the judge it is nothing, and
/// the expressions are not evaluated.
///
/// ```
/// let heaps = [3, 4];
/// grundy::debug!(heaps, heaps[0] ^ heaps[1]); // [line 2] heaps = [3, 4], heaps[0] ^ heaps[1] = 7
/// ```
#[cfg(any(LOCAL, debug_assertions))]
#[macro_export]
macro_rules! debug {
    ($($value:expr),* $(,)?) => {{
        let parts: &[String] = &[$(format!("{} = {:?}", stringify!($value), &$value)),*];
        eprintln!("[line {}] {}", line!(), parts.join(", "));
    }};
}

/// Prints expressions and their values to stderr in local builds. This build is not one.
#[cfg(not(any(LOCAL, debug_assertions)))]
#[macro_export]
macro_rules! debug {
    ($($value:expr),* $(,)?) => {
        if false {
            $(let _ = &$value;)*
        }
    };
}
