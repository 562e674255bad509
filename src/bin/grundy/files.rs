//! Writing users' files so that an interruption leaves nothing half-written.

use crate::text;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

/// Creates or replaces the file in one step.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        // A device or a pipe, such as /dev/stdout, cannot be replaced.
        if path.exists() && !path.is_file() {
            return Ok(fs::write(path, content)?);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().context("it has no folder")?;
        let draft = tempfile::Builder::new().prefix(".grundy-").make_in(folder, |draft| {
            std::io::Write::write_all(&mut fs::File::create_new(draft)?, content)
        })?;
        Ok(draft.persist(&path).map_err(|failure| failure.error)?)
    };
    write().with_context(|| format!("cannot write {}", text::shown(path)))
}
