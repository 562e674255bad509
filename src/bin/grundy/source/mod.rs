//! A Rust solution as the compiler would find it: its packages, crates, modules and items.
//!
//! Items are byte ranges of the original text, so that a bundle keeps comments and layout.

mod cfg;
mod file;
mod items;
pub mod mentions;
mod package;
pub mod tokens;
mod tree;

pub use file::File;
pub use package::{Dependency, Edition, Registered, Unit, without_bins};
pub use tree::{CrateId, Depth, ItemId, Kind, ModuleId, Tree};
