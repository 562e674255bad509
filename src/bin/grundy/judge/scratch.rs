//! Temporary files for cases. Each is deleted when its case is over.

use crate::model::Size;
use crate::platform;
use crate::util::text::{self, LastLine};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use tempfile::TempDir;

pub struct Scratch {
    folder: TempDir,
    /// Folders that solutions ran in and left empty.
    spare_folders: Mutex<Vec<PathBuf>>,
    files_made: AtomicU64,
    was_full: AtomicBool,
}

/// A path to read, deleted with this value if the file is a temporary one.
pub struct CaseFile<'a> {
    path: PathBuf,
    owner: Option<&'a Scratch>,
}

impl Scratch {
    pub fn new() -> Result<Scratch> {
        let folder = TempDir::with_prefix("grundy-")
            .context("cannot make a temporary folder (TMPDIR moves it)")?;
        Ok(Scratch {
            folder,
            spare_folders: Mutex::default(),
            files_made: AtomicU64::new(0),
            was_full: AtomicBool::new(false),
        })
    }

    /// A name that no file has yet.
    pub fn file(&self) -> CaseFile<'_> {
        let number = self.files_made.fetch_add(1, Ordering::Relaxed);
        CaseFile { path: self.folder.path().join(number.to_string()), owner: Some(self) }
    }

    pub fn folder(&self) -> Result<TempDir> {
        TempDir::new_in(&self.folder).context("cannot make a temporary folder")
    }

    pub(super) fn take_empty_folder(&self) -> Result<PathBuf> {
        if let Some(spare) = self.spare_folders.lock().ok().and_then(|mut spares| spares.pop()) {
            return Ok(spare);
        }
        // One level down, so that not even `..` holds the files of other cases.
        let folder = self.folder()?.keep().join("work");
        fs::create_dir(&folder).context("cannot make a temporary folder")?;
        Ok(folder)
    }

    pub(super) fn give_back(&self, folder: PathBuf) {
        let is_empty = fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none());
        if is_empty && let Ok(mut spares) = self.spare_folders.lock() {
            spares.push(folder);
        } else if let Some(outer) = folder.parent() {
            let _ = fs::remove_dir_all(outer);
        }
    }

    /// A file with this content.
    pub fn holding(&self, content: &[u8]) -> Result<CaseFile<'_>> {
        let file = self.file();
        fs::write(&*file, content).with_context(|| format!("cannot write {}", file.display()))?;
        Ok(file)
    }

    /// The file itself if it is plain LF text, else a copy that is.
    pub fn plain(&self, path: &Path, last_line: LastLine) -> Result<CaseFile<'_>> {
        let is_plain = text::is_plain(path, last_line)
            .with_context(|| format!("cannot read {}", text::shown(path)))?;
        if is_plain && platform::any_program_can_open(path) {
            return Ok(CaseFile { path: path.to_owned(), owner: None });
        }
        let copy = self.file();
        text::copy_plain(path, &copy, last_line)
            .with_context(|| format!("cannot copy {} to {}", text::shown(path), copy.display()))?;
        Ok(copy)
    }

    /// Fails if the disk is full or has been, since then a solution's writes may have failed.
    pub fn require_room(&self) -> Result<()> {
        self.probe();
        ensure!(
            !self.was_full.load(Ordering::Relaxed),
            "the disk that holds {} is full; free some space, or set TMPDIR to another",
            self.folder.path().parent().unwrap_or(self.folder.path()).display()
        );
        Ok(())
    }

    /// Only writing tells for sure, given quotas and space reserved for root.
    fn probe(&self) {
        let probe = tempfile::tempfile_in(&self.folder);
        if probe.and_then(|mut file| std::io::Write::write_all(&mut file, &[1; 1 << 16])).is_err() {
            self.was_full.store(true, Ordering::Relaxed);
        }
    }
}

impl Deref for CaseFile<'_> {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

impl Drop for CaseFile<'_> {
    fn drop(&mut self) {
        let Some(scratch) = self.owner else { return };
        // Deleting this file would hide from a case running beside it that the disk was full.
        if platform::free_space(scratch.folder.path()).is_some_and(|free| free < Size::mib(1)) {
            scratch.probe();
        }
        let _ = fs::remove_file(&self.path);
    }
}
