//! Partizan games: Left and Right have different moves, and whoever cannot move loses.
//!
//! Each game that ends has one simplest form, its [`Value`] (Conway, *On Numbers and Games*,
//! chapters 7 to 10). Values add as games are played side by side, and their sign says who wins.
//!
//! ```
//! use grundy::games::partizan::{Player, Search};
//!
//! // Left takes 1 or 2 from a heap, and Right takes 1 or 3.
//! let mut search = Search::new(|&heap: &u32, player| {
//!     let amounts = if player == Player::Left { [1, 2] } else { [1, 3] };
//!     amounts.iter().filter(|&&amount| amount <= heap).map(|amount| [heap - amount]).collect::<Vec<_>>()
//! });
//! assert_eq!([1, 2, 3].map(|heap| search.value(&heap).to_string()), ["*", "↑", "↑*"]);
//! ```

mod notation;
mod search;
mod store;
mod value;

pub use self::search::Search;
pub use self::value::{Player, Value, Winner};
