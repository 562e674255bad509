//! A library for contest solutions.
//!
//! - [`io`] reads and writes a judge's streams quickly, and refuses malformed input.
//! - [`games`] solves impartial games: the classic ones in closed form, any other by search.
//! - [`kit`] is for problem authors: generators, validators and brute forces.
//!
//! All of it uses `std` alone and builds on Rust 1.63, as judges require.
//!
//! ```
//! use grundy::games::wythoff;
//! use grundy::io::Input;
//!
//! let mut input = Input::new("3 5".as_bytes());
//! let (a, b) = input.read();
//! assert!(!wythoff::outcome(a, b).is_win());
//! ```

#![warn(missing_docs)]

#[clippy::msrv = "1.63"]
pub mod games;
#[clippy::msrv = "1.63"]
pub mod io;
#[clippy::msrv = "1.63"]
pub mod kit;
