//! Users' files: listing them, and writing them so that an interruption leaves nothing half done.

use crate::text;
use anyhow::{Context, Result};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempDir};
use walkdir::WalkDir;

const DRAFT: &str = ".grundy-";

/// Creates or replaces the file in one step.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        // A device or a pipe, such as /dev/stdout, cannot be replaced.
        if path.exists() && !path.is_file() {
            return Ok(fs::write(path, content)?);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        Ok(draft(&path, content)?.persist(&path).map_err(|failure| failure.error)?)
    };
    write().with_context(|| format!("cannot write {}", text::shown(path)))
}

/// Creates the file and its folder, and fails if the file exists.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        fs::create_dir_all(path.with_file_name(""))?;
        Ok(draft(path, content)?.persist_noclobber(path).map_err(|failure| failure.error)?)
    };
    write().with_context(|| format!("cannot create {}", text::shown(path)))
}

fn draft(path: &Path, content: &[u8]) -> Result<NamedTempFile<()>> {
    let folder = path.parent().context("it has no folder")?;
    let write = |draft: &Path| fs::File::create_new(draft)?.write_all(content);
    Ok(tempfile::Builder::new().prefix(DRAFT).make_in(folder, write)?)
}

/// A hidden folder in `parent`, to fill and then rename.
pub fn draft_folder(parent: &Path) -> Result<TempDir> {
    (fs::create_dir_all(parent).and_then(|()| TempDir::with_prefix_in(DRAFT, parent)))
        .with_context(|| format!("cannot write in {}", text::shown(parent)))
}

/// Gives a draft folder its name, and the permissions of the folder around it.
pub fn publish(draft: TempDir, path: &Path) -> Result<()> {
    fs::set_permissions(&draft, path.with_file_name("").metadata()?.permissions())?;
    fs::rename(&draft, path).with_context(|| format!("cannot create {}", text::shown(path)))?;
    drop(draft.keep());
    Ok(())
}

/// Copies a file, making the folder for it.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    (fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::copy(from, to).map(drop)))
        .with_context(|| format!("cannot copy {}", text::shown(from)))
}

/// Every file that is not hidden, in order, by its path under the folder.
pub fn under(folder: &Path) -> Result<Vec<PathBuf>> {
    under_except(folder, |_| false)
}

pub fn under_except(folder: &Path, skips: fn(&walkdir::DirEntry) -> bool) -> Result<Vec<PathBuf>> {
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_hidden(entry) && !skips(entry)) {
        let entry = entry.with_context(|| format!("cannot read {}", text::shown(folder)))?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}
