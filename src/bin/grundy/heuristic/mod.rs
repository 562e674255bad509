//! Heuristic contests: many inputs, a score for each, and runs that are kept and compared.

mod inputs;
pub mod runs;
mod standing;

pub use inputs::{Inputs, Seeds};
pub use standing::{Difference, Standing};
