//! A Rust solution as the compiler would find it: its packages, crates, modules and items.
//!
//! Items are byte ranges of the original text, so that a bundle keeps comments and layout.

pub mod cargo;
mod cfg;
mod crates;
mod file;
mod graph;
mod inlining;
mod let_chains;
mod loader;
mod macros;
pub mod mentions;
pub mod tokens;
mod tree;
mod unit;

pub use cfg::{Conditions, Machines};
pub use file::File;
pub use graph::Graph;
pub use macros::Expansion;
pub use tree::{CrateId, ItemId, Kind, ModuleId, Tree};
pub use unit::{Package, Unit, UnitId};
