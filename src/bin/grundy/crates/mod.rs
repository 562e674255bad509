//! The crates that a Rust solution is built with, as cargo describes them.

pub mod cargo;
mod graph;
mod named;
mod unit;

pub use graph::Graph;
pub use unit::{Conditions, Machines, Package, Unit, UnitId};
