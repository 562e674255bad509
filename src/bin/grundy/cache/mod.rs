//! Work that is kept between runs: builds, generated cases and cargo's answers.

mod store;
mod tracked;

pub use store::{Cache, Entry};
pub use tracked::{Artifact, Inputs};
