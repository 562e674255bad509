//! Searches for an input on which a solution fails, and shrinks it. It prints nothing.

mod choices;
mod helpers;
pub mod probe;
mod search;

pub use helpers::{BruteForce, Helpers};
pub use search::{Counterexample, Failure, Inputs, Stress};
