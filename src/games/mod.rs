//! Impartial games: two players have the same moves, and whoever cannot move loses.
//!
//! Each classic game is a module with its `outcome` and a `winning_move`. Describe any other as a
//! [`Game`], and [`Search`] solves it. [`sum`] plays several games side by side.
//!
//! ```
//! use grundy::games::{Outcome, Take, nim};
//!
//! assert_eq!(nim::outcome(&[1, 2, 3]), Outcome::Loss);
//! assert_eq!(nim::winning_move(&[3, 4, 5]), Some(Take { heap: 0, count: 2 }));
//! ```

pub mod bash;
pub mod fibonacci_nim;
mod mex;
pub mod nim;
mod outcome;
mod period;
mod search;
pub mod staircase;
mod subtraction;
pub mod sum;
pub mod wythoff;

pub use self::mex::mex;

pub use self::outcome::{Outcome, Take};
pub use self::period::Period;
pub use self::search::{Cycle, Game, Search};
pub use self::subtraction::{OutOfReach, Subtraction};
