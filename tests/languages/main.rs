//! The languages other than Rust, and the cache of builds. They need each compiler.

mod as_at_judge;
mod builds;
mod generated;
mod others;
#[path = "../support/mod.rs"]
mod support;
