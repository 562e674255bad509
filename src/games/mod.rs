//! Impartial games: two players have the same moves, and whoever cannot move loses.
//!
//! Each classic game is a module with its `outcome` and a `winning_move`. Describe any other as a
//! [`Game`], and [`Search`] solves it and prints its [`Table`]; if play can repeat, use [`loopy`].
//! [`Subtraction`] and [`Octal`] games prove their own periods. [`sum`] plays several games side by side.
//!
//! ```
//! use grundy::games::{Outcome, Take, nim};
//!
//! assert_eq!(nim::outcome(&[1, 2, 3]), Outcome::Loss);
//! assert_eq!(nim::winning_move(&[3, 4, 5]), Some(Take { heap: 0, count: 2 }));
//! ```

pub mod bash;
pub mod euclid;
pub mod fibonacci_nim;
pub mod hackenbush;
pub mod lasker;
pub mod loopy;
mod mex;
pub mod moore;
pub mod multiple_nim;
pub mod nim;
pub mod nimber;
mod octal;
mod outcome;
mod period;
mod search;
mod sieve;
mod splits;
pub mod staircase;
mod subtraction;
pub mod sum;
mod table;
pub mod wythoff;

pub use self::mex::mex;
pub use self::octal::Octal;
pub use self::outcome::{Outcome, Split, Take};
pub use self::period::Period;
pub use self::search::{Cycle, Game, Search};
pub use self::subtraction::{OutOfReach, Subtraction};
pub use self::table::{Grid, Table};
