//! One description of an input, and all that comes from it: checking, making, shrinking, finding
//! sub-tests, and code that reads it.

mod bounds;
pub mod code;
pub mod draft;
mod expr;
pub mod file;
mod infer;
pub mod make;
pub mod observed;
mod pattern;
pub mod read;
pub mod shrink;
pub mod spec;
mod state;
pub mod subtests;
pub mod syntax;
#[cfg(test)]
mod tests;

pub use bounds::Bounds;
pub use expr::{Expr, Id};
pub use spec::Spec;
