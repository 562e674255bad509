//! The blank solutions that are built in. They build, and print nothing.

use crate::model::Language;
use include_dir::{Dir, include_dir};

/// Some end in `.txt`, since a formatter or a linter would refuse them as they stand.
static BLANKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/assets/blanks");

pub fn ordinary(language: &Language) -> Option<&'static str> {
    called("main", language)
}

/// One that flushes each query, and reads no further than each reply.
pub fn interactive(language: &Language) -> Option<&'static str> {
    called("interactive", language)
}

fn called(stem: &str, language: &Language) -> Option<&'static str> {
    let name = format!("{stem}.{}", language.extension());
    BLANKS.get_file(&name).or_else(|| BLANKS.get_file(name + ".txt"))?.contents_utf8()
}
