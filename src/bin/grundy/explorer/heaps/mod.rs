//! Impartial games of heaps: their values, their positions, and play.

mod amounts;
mod misere;
mod moves;
mod playing;
mod rules;
mod solution;
mod solve;
mod tables;
#[cfg(test)]
mod tests;
mod typed;
mod values;

pub use amounts::Amounts;
#[cfg(test)]
use rules::Position;
pub use rules::{Ending, Explorer, Rules};
pub use solution::{Solution, why_sum};
pub use values::{Periodicity, Values};
