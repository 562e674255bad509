//! Bundles behave as their programs did. These need g++, Python and crates.io.

mod bundles;
mod differential;
#[path = "../support/mod.rs"]
mod support;
