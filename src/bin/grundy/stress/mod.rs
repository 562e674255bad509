//! Searches for an input on which a solution fails, and shrinks it. It prints nothing.

mod choices;
mod grammar;
mod helpers;
mod infer;
mod search;
mod shape;
mod shrink;
mod trial;

pub use helpers::Helpers;
pub use search::{Counterexample, Failure, Stress};
