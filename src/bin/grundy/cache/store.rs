//! A store of folders named by a hash, bounded in size and safe to share between runs.
//!
//! An entry is filled under a temporary name and renamed into place, and never changes after
//! that. Whoever uses one holds a shared lock on it; only unlocked entries are evicted.

use crate::model::{Mebibytes, Size};
use crate::platform;
use crate::util::digest::Digest;
use crate::util::{files, paths};
use anyhow::{Context, Result};
use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use std::{env, io};
use tempfile::TempDir;
use walkdir::WalkDir;

const DEFAULT_CAPACITY: Size = Size::mib(1024);
/// In each entry that never changes: how many bytes it has.
const SIZE: &str = ".size";
/// Beside the entries: a line with the size of each that has come since they were last measured.
const ARRIVALS: &str = "arrivals.txt";
/// This part of the capacity is left free for arrivals, so that few runs measure all the entries.
const SPARE_PARTS: u64 = 16;

pub struct Cache {
    folder: PathBuf,
    capacity: Size,
    has_grown: AtomicBool,
}

/// A folder in the cache, which stays there for as long as this lives.
pub struct Entry {
    path: PathBuf,
    /// Deletes the folder, unless it has been published.
    draft: Option<TempDir>,
    lock: EntryLock,
}

/// A lock on the file `NAME.lock`, whose date is the entry's last use. It lies beside the entry,
/// since Windows cannot rename a folder that holds an open file.
struct EntryLock {
    file: File,
    path: PathBuf,
}

impl EntryLock {
    fn open(entry: &Path) -> io::Result<EntryLock> {
        let path = entry.with_extension("lock");
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        Ok(EntryLock { file, path })
    }

    fn shared(entry: &Path) -> io::Result<EntryLock> {
        loop {
            let lock = EntryLock::open(entry)?;
            lock.file.lock_shared()?;
            // An eviction may have deleted the file between the opening and the locking.
            if platform::is_same_file(&lock.file, &lock.path) {
                let _ = lock.file.set_modified(SystemTime::now());
                return Ok(lock);
            }
        }
    }

    /// `None` if the entry is in use.
    fn exclusive(entry: &Path) -> Option<EntryLock> {
        let lock = EntryLock::open(entry).ok()?;
        lock.file.try_lock().ok()?;
        platform::is_same_file(&lock.file, &lock.path).then_some(lock)
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        if self.draft.take().is_some() {
            let _ = fs::remove_file(&self.lock.path);
        }
    }
}

impl Entry {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Cache {
    pub fn from_environment() -> Result<Cache> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let folder = match (variable("GRUNDY_CACHE_DIR"), variable("XDG_CACHE_HOME")) {
            (Some(folder), _) => PathBuf::from(folder),
            (None, Some(caches)) => Path::new(&caches).join("grundy"),
            (None, None) => platform::user_cache()
                .context("there is no home folder to keep the cache in; set GRUNDY_CACHE_DIR")?
                .join("grundy"),
        };
        let capacity = match variable("GRUNDY_CACHE_MIB") {
            Some(text) => {
                text.to_string_lossy().parse::<Mebibytes>().context("GRUNDY_CACHE_MIB")?.0
            }
            None => DEFAULT_CAPACITY,
        };
        let folder = std::path::absolute(folder)?.join("grundy-entries-2");
        Ok(Cache { folder, capacity, has_grown: AtomicBool::new(false) })
    }

    pub fn get(&self, key: &Digest) -> Option<Entry> {
        let path = self.place_of(key);
        if !path.is_dir() {
            return None;
        }
        let lock = EntryLock::shared(&path).ok()?;
        // It may have been evicted before it was locked.
        path.is_dir().then_some(Entry { path, lock, draft: None })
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
    pub fn file(&self, name: &str, text: &[u8]) -> Result<(PathBuf, Entry)> {
        let write = |folder: &Path| Ok(fs::write(folder.join(name), text)?);
        let entry = self.get_or_fill(&Digest::of([name.as_bytes(), text]), write)?;
        Ok((entry.path.join(name), entry))
    }

    /// An entry that may change, for a program that does its own locking.
    pub fn mutable_entry(&self, key: &Digest) -> Result<Entry> {
        let entry = self.get_or_fill(key, |_| Ok(()))?;
        // With no size on record, it is measured whenever that matters.
        let _ = fs::remove_file(entry.path.join(SIZE));
        let _ = fs::remove_file(self.folder.join(ARRIVALS));
        Ok(entry)
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.folder)
    }

    /// An empty entry that no one else can find.
    pub fn draft(&self) -> Result<Entry> {
        let create = || -> io::Result<Entry> {
            fs::create_dir_all(&self.folder)?;
            let draft = TempDir::with_prefix_in("draft-", &self.folder)?;
            let lock = EntryLock::shared(draft.path())?;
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
        let place = self.place_of(key);
        let size = size_of(&entry.path);
        let _ = fs::write(entry.path.join(SIZE), size.to_string());
        if let Ok(lock) = EntryLock::shared(&place)
            && fs::rename(&entry.path, &place).is_ok()
        {
            let _ = fs::remove_file(&entry.lock.path);
            entry.lock = lock;
            entry.path = place;
            entry.draft.take().map(TempDir::keep);
            self.has_grown.store(true, Ordering::Relaxed);
            if let Ok(mut arrivals) = File::options().append(true).open(self.folder.join(ARRIVALS))
            {
                let _ = arrivals.write_all(format!("{size}\n").as_bytes());
            }
        }
        entry
    }

    /// The bytes that have come since the entries were last measured; `None` if that is not known.
    fn arrived(&self) -> Option<u64> {
        let arrivals = fs::read_to_string(self.folder.join(ARRIVALS)).ok()?;
        arrivals.lines().map(|line| line.parse::<u64>().ok()).sum()
    }

    /// Evicts the least recently used entries until the rest fit. Failing to is harmless.
    pub fn trim(&self) {
        if !self.has_grown.swap(false, Ordering::Relaxed) {
            return;
        }
        let spare = self.capacity.0 / SPARE_PARTS;
        if self.arrived().is_some_and(|bytes| bytes < spare) {
            return;
        }
        let _ = fs::write(self.folder.join(ARRIVALS), "");
        let mut entries = Vec::new();
        for path in files::entries(&self.folder).into_iter().filter(|it| it.extension().is_none()) {
            let recorded = fs::read_to_string(path.join(SIZE)).ok();
            let size =
                recorded.and_then(|size| size.parse().ok()).unwrap_or_else(|| size_of(&path));
            entries.push((path, size));
        }
        // Cargo's folder may grow so large, and would then push out all that is built from it.
        let is_huge = |size: u64| size > self.capacity.0 / 2;
        entries.sort_by_cached_key(|(path, size)| {
            (is_huge(*size), Reverse(date_of(&path.with_extension("lock"))))
        });
        let mut total = 0;
        for (path, size) in entries {
            total += size;
            if total > self.capacity.0 - spare && !is_being_made(&path) {
                self.evict(&path);
            }
        }
    }

    fn evict(&self, entry: &Path) {
        let Some(lock) = EntryLock::exclusive(entry) else { return };
        // Moved first, so that an interruption leaves no half of an entry under its name.
        if let Ok(bin) = TempDir::with_prefix_in("evicted-", &self.folder)
            && fs::rename(entry, bin.path().join("entry")).is_ok()
        {
            let _ = fs::remove_file(&lock.path);
        }
    }

    fn place_of(&self, key: &Digest) -> PathBuf {
        self.folder.join(&key.as_str()[..32])
    }
}

/// Whether it is a folder that another run has just made, and not yet locked.
fn is_being_made(entry: &Path) -> bool {
    let age = date_of(entry).and_then(|date| date.elapsed().ok());
    let is_new = age.is_none_or(|age| age < Duration::from_secs(3600));
    is_new && paths::name(entry).contains('-')
}

fn date_of(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

fn size_of(folder: &Path) -> u64 {
    let files = WalkDir::new(folder).into_iter().flatten();
    files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_too_small_to_be_measured_each_time_still_keep_to_the_capacity() {
        let folder = tempfile::tempdir().unwrap();
        let capacity = Size(80 * 60_000);
        let cache = Cache { folder: folder.path().into(), capacity, has_grown: false.into() };
        for number in 0..200 {
            cache.file("text", format!("{number:60000}").as_bytes()).unwrap();
            cache.trim();
            let kept = files::entries(folder.path()).iter().filter(|path| path.is_dir()).count();
            assert!(kept <= 80 && kept > number.min(65), "{kept} of {number}");
        }
    }
}
