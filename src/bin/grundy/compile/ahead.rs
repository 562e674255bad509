//! Builds ahead what the first test on a machine would wait for: the libraries and the headers.

use super::builder::{Builder, Profile};
use super::source;
use crate::model::Language;
use crate::util::files;
use anyhow::Result;

/// By extension, programs that use what solutions use. A header is precompiled only when a second
/// build wants it, so there are two in C++.
const PROGRAMS: [(&str, &str); 5] = [
    ("rs", "fn main() { grundy::io::Output::stdout().line(0); }"),
    ("cpp", "#include <bits/stdc++.h>\nint main() { return 0; }"),
    ("cpp", "#include <bits/stdc++.h>\nint main() { return 1; }"),
    ("rs", "fn main() { proconio::input! { _n: u8 } }"),
    ("rs", "fn main() { proconio::input! { n: u8 } grundy::io::Output::stdout().line(n); }"),
];

/// Tells whether the language has anything to build ahead.
pub fn build(builder: &Builder, language: &Language) -> Result<bool> {
    let mut has_built = false;
    for (extension, text) in PROGRAMS {
        if language.extension() != extension {
            continue;
        }
        let (mut path, _entry) =
            builder.cache.file(&format!("ahead.{extension}"), text.as_bytes())?;
        // Inside a workspace, it gets the crates that the workspace's solutions do.
        if builder.root.join("Cargo.toml").is_file() {
            let copy = builder.root.join("target").join(format!("ahead.{extension}"));
            files::copy(&path, &copy)?;
            path = copy;
        }
        source::build(&Builder { grader: None, ..builder.with(Profile::Local) }, &path)?;
        has_built = true;
    }
    Ok(has_built)
}
