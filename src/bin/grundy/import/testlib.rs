//! Copies a package's testlib programs.

use crate::util::{files, paths};
use crate::workspace::Draft;
use anyhow::Result;
use std::path::Path;

/// Copies the program as `role`, with the headers that such packages keep for it, and gives its
/// new name.
pub fn copy_program(folder: &Path, source: &Path, role: &str, draft: &mut Draft) -> Result<String> {
    let source = folder.join(source);
    let copy = Path::new(role).with_extension(paths::extension(&source));
    draft.copy(&source, &copy)?;
    // A later header replaces an earlier one of the same name.
    let mut headers = vec![folder.join("../../common/testlib.h")];
    for place in [folder.join("files"), folder.to_owned(), paths::folder(&source).to_owned()] {
        headers.extend(files::entries(&place));
    }
    for header in headers {
        if header.is_file() && ["h", "hpp", "hh"].contains(&paths::extension(&header).as_str()) {
            draft.copy(&header, Path::new(&paths::name(&header)))?;
        }
    }
    Ok(paths::name(&copy))
}
