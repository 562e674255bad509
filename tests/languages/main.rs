//! The languages other than Rust, and the cache of builds. They need each compiler.

mod as_at_judge;
mod builds;
#[path = "../support/mod.rs"]
mod support;
