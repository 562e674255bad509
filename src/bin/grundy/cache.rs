//! A store of folders named by a hash, bounded in size and safe to share between runs.
//!
//! An entry is filled under a temporary name and renamed into place, and never changes after
//! that. Whoever uses one holds a shared lock on it; only unlocked entries are evicted.

use crate::digest::Digest;
use crate::limits::{Mebibytes, Size};
use crate::platform;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use std::{env, io};
use tempfile::TempDir;
use walkdir::WalkDir;

const DEFAULT_CAPACITY: Size = Size::mib(1024);
/// Each entry's lock. Its date is the entry's last use, and it holds the entry's size.
const LOCK: &str = ".lock";

pub struct Cache {
    folder: PathBuf,
    capacity: Size,
    has_grown: AtomicBool,
}

/// A folder in the cache, which stays there for as long as this lives.
pub struct Entry {
    path: PathBuf,
    lock: File,
    /// Deletes the folder, unless it has been published.
    draft: Option<TempDir>,
}

impl Entry {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Cache {
    pub fn from_environment() -> Result<Cache> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let folder = (variable("GRUNDY_CACHE_DIR").map(PathBuf::from))
            .or_else(|| Some(Path::new(&variable("XDG_CACHE_HOME")?).join("grundy")))
            .or_else(|| Some(env::home_dir()?.join(platform::USER_CACHE).join("grundy")))
            .context("there is no home folder to keep the cache in; set GRUNDY_CACHE_DIR")?;
        let capacity = match variable("GRUNDY_CACHE_MIB") {
            Some(text) => {
                text.to_string_lossy().parse::<Mebibytes>().context("GRUNDY_CACHE_MIB")?.0
            }
            None => DEFAULT_CAPACITY,
        };
        let folder = std::path::absolute(folder)?.join("grundy-entries-1");
        Ok(Cache { folder, capacity, has_grown: AtomicBool::new(false) })
    }

    pub fn get(&self, key: &Digest) -> Option<Entry> {
        let path = self.place_of(key);
        let lock = File::open(path.join(LOCK)).ok()?;
        lock.lock_shared().ok()?;
        // It may have been evicted between the opening and the locking.
        if !platform::is_same_file(&lock, &path.join(LOCK)) {
            return None;
        }
        let _ = lock.set_modified(SystemTime::now());
        Some(Entry { path, lock, draft: None })
    }

    pub fn get_or_fill(
        &self,
        key: &Digest,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Entry> {
        if let Some(entry) = self.get(key) {
            return Ok(entry);
        }
        let draft = self.draft()?;
        fill(draft.path())?;
        Ok(self.publish(key, draft))
    }

    /// A file with this name and text, alone in a folder.
    pub fn file(&self, name: &str, text: &str) -> Result<(PathBuf, Entry)> {
        let write = |folder: &Path| Ok(fs::write(folder.join(name), text)?);
        let entry = self.get_or_fill(&Digest::of([name, text]), write)?;
        Ok((entry.path.join(name), entry))
    }

    /// An entry that may change, for a program that does its own locking.
    pub fn workshop(&self, key: &Digest) -> Result<Entry> {
        let entry = self.get_or_fill(key, |_| Ok(()))?;
        // With no size on record, it is measured whenever that matters.
        fs::write(entry.path.join(LOCK), "")?;
        Ok(entry)
    }

    /// An empty entry that no one else can find.
    pub fn draft(&self) -> Result<Entry> {
        let create = || -> io::Result<Entry> {
            fs::create_dir_all(&self.folder)?;
            let draft = TempDir::with_prefix_in("draft-", &self.folder)?;
            // Locked before it gets its name, so that it is never seen unlocked.
            let lock = File::create(draft.path().join(".new"))?;
            lock.lock_shared()?;
            fs::rename(draft.path().join(".new"), draft.path().join(LOCK))?;
            Ok(Entry { path: draft.path().to_owned(), lock, draft: Some(draft) })
        };
        create().with_context(|| {
            format!(
                "cannot write to the cache {} (GRUNDY_CACHE_DIR moves it)",
                self.folder.display()
            )
        })
    }

    /// Stores the draft under `key`. If another run got there first, it stays a draft.
    pub fn publish(&self, key: &Digest, mut entry: Entry) -> Entry {
        let size = size_of(&entry.path).to_string();
        let is_sized = io::Write::write_all(&mut entry.lock, size.as_bytes()).is_ok();
        if is_sized && fs::rename(&entry.path, self.place_of(key)).is_ok() {
            entry.path = self.place_of(key);
            entry.draft.take().map(TempDir::keep);
            self.has_grown.store(true, Ordering::Relaxed);
        }
        entry
    }

    /// Evicts the least recently used entries until the rest fit. Failing to is harmless.
    pub fn trim(&self) {
        if !self.has_grown.swap(false, Ordering::Relaxed) {
            return;
        }
        let date = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
        let folders = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut entries: Vec<_> = folders.map(|folder| folder.path()).collect();
        entries.sort_by_cached_key(|path| std::cmp::Reverse(date(&path.join(LOCK))));
        let mut total = 0;
        for path in entries {
            let recorded = fs::read_to_string(path.join(LOCK)).ok();
            total += recorded.and_then(|size| size.parse().ok()).unwrap_or_else(|| size_of(&path));
            let Ok(lock) = File::open(path.join(LOCK)) else {
                // Another run is just making or deleting it, or was killed while it did.
                let age = date(&path).and_then(|date| date.elapsed().ok());
                if age > Some(Duration::from_secs(3600)) {
                    let _ = fs::remove_dir_all(&path);
                }
                continue;
            };
            if total > self.capacity.0
                && lock.try_lock().is_ok()
                && platform::is_same_file(&lock, &path.join(LOCK))
                && let Ok(bin) = TempDir::with_prefix_in("evicted-", &self.folder)
            {
                let _ = fs::rename(&path, bin.path().join("entry"));
            }
        }
    }

    fn place_of(&self, key: &Digest) -> PathBuf {
        self.folder.join(&key.as_str()[..32])
    }
}

fn size_of(folder: &Path) -> u64 {
    let files = WalkDir::new(folder).into_iter().flatten();
    files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
}
