//! Bundles behave as their programs did. These need g++, Python and crates.io.

mod bundles;
#[path = "../support/mod.rs"]
mod support;
