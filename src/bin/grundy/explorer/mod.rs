//! The games that `grundy game` knows by name, and guessing a formula for any other. It prints
//! nothing.

pub mod coins;
mod domineering;
mod game;
pub mod guess;
pub mod heaps;
pub mod partizan;
mod play;

pub use game::Game;
pub use play::{Playable, Step};
