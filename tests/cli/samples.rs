//! Every solver on its samples. Each problem's folder gives a test, so `cargo test wythoff` works.

use crate::support::{Desk, name_of};
use rstest::rstest;
use std::path::PathBuf;

#[rstest]
fn are_accepted(#[files("problems/*/problem.toml")] manifest: PathBuf) {
    Desk::new().grundy(&format!("test {} --samples", name_of(&manifest))).expect(0, &["accepted"]);
}
