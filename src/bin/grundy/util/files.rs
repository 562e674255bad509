//! Users' files: listing them, and the one way to write them.
//!
//! A file is written under a hidden name and then renamed, so that an interruption leaves nothing
//! half done. Whoever reads a file in order to change it holds a [`Lock`].

use super::{paths, text};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempDir};
use walkdir::{DirEntry, WalkDir};

/// Starts the name of whatever is still being written.
const DRAFT: &str = ".grundy-";

/// Makes processes take turns, for as long as it lives.
pub struct Lock {
    _file: File,
}

impl Lock {
    pub fn wait_for(path: &Path) -> Result<Lock> {
        let take = || {
            fs::create_dir_all(paths::folder(path))?;
            let file = File::options().create(true).truncate(false).write(true).open(path)?;
            file.lock()?;
            std::io::Result::Ok(Lock { _file: file })
        };
        take().with_context(|| format!("cannot lock {}", text::shown(path)))
    }
}

/// Creates or replaces the file in one step. It keeps its mode, and a link stays a link.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        // A device or a pipe, such as /dev/stdout, cannot be replaced.
        if path.exists() && !path.is_file() {
            return Ok(fs::write(path, content)?);
        }
        let path = paths::canonical(path).or_else(|_| std::path::absolute(path))?;
        let draft = draft(&path, content)?;
        if let Ok(old) = path.metadata() {
            fs::set_permissions(draft.path(), old.permissions())?;
        }
        draft.persist(&path).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", text::shown(path)))
}

/// Fails if a file is there that is not an earlier `what`: `--junit main.rs` must not destroy a solution.
pub fn require_replaceable(path: &Path, what: &str, is_ours: impl Fn(&[u8]) -> bool) -> Result<()> {
    let content = if path.is_file() { text::read_bytes(path)? } else { Vec::new() };
    let shown = text::shown(path);
    ensure!(
        content.is_empty() || is_ours(&content),
        "{shown} is not an earlier {what}, so it will not be overwritten"
    );
    Ok(())
}

/// Creates the file and its folder, and fails if the file exists.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        fs::create_dir_all(paths::folder(path))?;
        draft(path, content)?.persist_noclobber(path).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot create {}", text::shown(path)))
}

fn draft(path: &Path, content: &[u8]) -> Result<NamedTempFile<()>> {
    let write = |draft: &Path| File::create_new(draft)?.write_all(content);
    Ok(tempfile::Builder::new().prefix(DRAFT).make_in(paths::folder(path), write)?)
}

/// Renames the file to `NAME.bak`, or to a longer name if that is taken, and gives the new path.
pub fn put_aside(path: &Path) -> Result<PathBuf> {
    let mut name = path.as_os_str().to_owned();
    while Path::new(&name).exists() {
        name.push(".bak");
    }
    rename(path, Path::new(&name))?;
    Ok(name.into())
}

/// Moves a file or a folder, making the folder for it.
pub fn rename(from: &Path, to: &Path) -> Result<()> {
    let cannot_move = || format!("cannot move {} to {}", text::shown(from), text::shown(to));
    fs::create_dir_all(paths::folder(to)).with_context(cannot_move)?;
    fs::rename(from, to).with_context(cannot_move)
}

/// A hidden folder in `parent`, to fill and then rename.
pub fn draft_folder(parent: &Path) -> Result<TempDir> {
    let cannot_write = || format!("cannot write in {}", text::shown(parent));
    fs::create_dir_all(parent).with_context(cannot_write)?;
    TempDir::with_prefix_in(DRAFT, parent).with_context(cannot_write)
}

/// Gives a draft folder its name, and the permissions of the folder around it.
pub fn publish(draft: TempDir, path: &Path) -> Result<()> {
    fs::set_permissions(&draft, paths::folder(path).metadata()?.permissions())?;
    fs::rename(&draft, path).with_context(|| format!("cannot create {}", text::shown(path)))?;
    drop(draft.keep());
    Ok(())
}

/// Deletes the draft folders that a killed run left. The caller holds the lock that it held.
pub fn remove_drafts(parent: &Path) {
    for path in entries(parent) {
        if paths::name(&path).starts_with(DRAFT) {
            let _ = fs::remove_dir_all(path);
        }
    }
}

/// Copies a file, making the folder for it.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let cannot_copy = || format!("cannot copy {}", text::shown(from));
    fs::create_dir_all(paths::folder(to)).with_context(cannot_copy)?;
    fs::copy(from, to).with_context(cannot_copy)?;
    Ok(())
}

/// What the folder holds, in order; nothing if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let Ok(listing) = fs::read_dir(folder) else { return Vec::new() };
    let mut paths: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Every file that is not hidden, in order, by its path under the folder.
pub fn under(folder: &Path) -> Result<Vec<PathBuf>> {
    under_except(folder, |_| false)
}

pub fn under_except(folder: &Path, skips: fn(&DirEntry) -> bool) -> Result<Vec<PathBuf>> {
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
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
