//! For generators, validators, checkers and interactors, and for a `kit.rs` that holds them all.
//!
//! A [`Kit`] uses neither [`io`](crate::io) nor [`games`](crate::games), so a fault in those
//! cannot reach an expected answer.
//!
//! ```no_run
//! use grundy::kit::{Brute, Kit, Rng, Strict, agreed};
//!
//! fn parse(input: &mut Strict) -> u64 {
//!     input.line_of(1..=1_000_000)
//! }
//!
//! fn answer(&heap: &u64) -> String {
//!     let mut brute = Brute::new(|&heap: &u64| (heap.saturating_sub(2)..heap).collect());
//!     let wins = agreed((heap <= 1000).then(|| brute.wins(&heap)), heap % 3 != 0);
//!     format!("{wins}\n")
//! }
//!
//! fn random(rng: &mut Rng) -> String {
//!     format!("{}\n", rng.within(1..=1_000_000))
//! }
//!
//! Kit::new(parse, answer).generator("random", random).run();
//! ```

mod brute;
mod by_definition;
mod choices;
mod graphs;
mod judging;
mod program;
mod rng;
mod strict;
mod text;

pub use self::brute::{Brute, agreed, is_small, moves_in_one};
pub use self::by_definition::{is_balanced, least_missing};
pub use self::graphs::TreeShape;
pub use self::judging::{Reader, check, interact, validate};
pub use self::program::Kit;
pub use self::rng::Rng;
pub use self::strict::Strict;
pub use self::text::{counted, lines, spaced};
