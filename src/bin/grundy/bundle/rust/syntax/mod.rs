//! Rust sources as the compiler would find them: crates, modules and items.
//!
//! Items are byte ranges of the original text, so that a bundle keeps comments and layout.

mod cfg;
mod file;
mod inlining;
mod let_chains;
mod loader;
mod macros;
pub mod mentions;
pub mod tokens;
mod tree;

pub use file::File;
pub use macros::Expansion;
pub use tree::{CrateId, ItemId, Kind, ModuleId, Tree};
