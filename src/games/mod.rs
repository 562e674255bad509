//! Games for two players. Unless a module says otherwise, both have the same moves, and whoever
//! cannot move loses.
//!
//! Each classic game is a module with its `outcome` and a `winning_move`. [`Subtraction`] and
//! [`Octal`] games prove their own periods, and [`sum`] plays several games side by side.
//!
//! | a game of your own, in which | is solved by |
//! |---|---|
//! | a move leads to one position | [`Search`], given a closure ([`from_fn`]) or a [`Game`] |
//! | a move may split the position | [`SplitSearch`] |
//! | play can repeat | [`loopy`] |
//! | the players collect points | [`Minimax`] |
//! | the players have different moves | [`partizan`] |
//!
//! ```
//! use grundy::games::{Outcome, Take, nim};
//!
//! assert_eq!(nim::outcome(&[1, 2, 3]), Outcome::Loss);
//! assert_eq!(nim::winning_move(&[3, 4, 5]), Some(Take { heap: 0, count: 2 }));
//! ```

pub mod bash;
mod blocks;
mod closure;
pub mod coins;
mod cycle;
pub mod euclid;
pub mod fibonacci_nim;
mod fusion;
pub mod geography;
pub mod hackenbush;
pub mod lasker;
pub mod loopy;
mod mex;
mod minimax;
pub mod moore;
pub mod multiple_nim;
pub mod nim;
pub mod nimber;
mod octal;
mod outcome;
pub mod partizan;
mod period;
mod probes;
mod search;
mod sieve;
mod split_search;
mod splits;
pub mod staircase;
mod subtraction;
pub mod sum;
mod table;
pub mod wythoff;

pub use self::closure::from_fn;
pub use self::cycle::Cycle;
pub use self::mex::mex;
pub use self::minimax::Minimax;
pub use self::octal::Octal;
pub use self::outcome::{Outcome, Split, Take};
pub use self::period::Period;
pub use self::search::{Game, Search};
pub use self::split_search::SplitSearch;
pub use self::subtraction::{OutOfReach, Subtraction};
pub use self::table::{Grid, Table};
