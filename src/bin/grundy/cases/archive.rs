//! Zip files. They are unpacked into a temporary folder, and nothing lands outside it.

use crate::platform::interrupt;
use crate::util::{files, paths, text};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;
use tempfile::TempDir;

const MOST_GIB: u64 = 2;
const MOST_ENTRIES: usize = 100_000;

pub fn unpack(zip: &Path) -> Result<TempDir> {
    let folder = TempDir::with_prefix("grundy-zip-").context("cannot make a temporary folder")?;
    unpack_into(zip, folder.path())
        .with_context(|| format!("cannot unzip {}", text::shown(zip)))?;
    Ok(folder)
}

fn unpack_into(zip: &Path, folder: &Path) -> Result<()> {
    let mut archive = zip::ZipArchive::new(BufReader::new(File::open(zip)?))?;
    ensure!(archive.len() <= MOST_ENTRIES, "it has more than {MOST_ENTRIES} entries");
    let mut room = MOST_GIB << 30;
    let mut spend = |bytes: u64| {
        room = room
            .checked_sub(bytes)
            .with_context(|| format!("it unpacks to more than {MOST_GIB} GiB"))?;
        anyhow::Ok(())
    };
    for index in 0..archive.len() {
        spend(archive.by_index_raw(index)?.size())?;
    }
    let mut links = Vec::new();
    for index in 0..archive.len() {
        interrupt::check()?;
        let entry = archive.by_index(index)?;
        // Many zips hold UTF-8 names without saying so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name()?.replace('\\', "/"),
        };
        let shown = text::escaped(name.as_bytes());
        let path = paths::within(Path::new(&name))
            .with_context(|| format!("the entry {shown} leads outside it"))?;
        let size = entry.size();
        if entry.is_symlink() {
            let target = path.with_file_name(io::read_to_string(entry.take(4096))?);
            let target = paths::within(&target)
                .with_context(|| format!("the link {shown} leads outside it"))?;
            links.push((folder.join(target), folder.join(path)));
        } else if !name.ends_with('/') {
            fs::create_dir_all(folder.join(&path).with_file_name(""))?;
            let mut file = File::create_new(folder.join(path))
                .with_context(|| format!("the entry {shown}"))?;
            ensure!(
                io::copy(&mut entry.take(size + 1), &mut file)? == size,
                "the entry {shown} is not of its stated size"
            );
        }
    }
    // Links become copies, so that no later path can go through one.
    for (target, link) in links {
        let mut pairs = Vec::new();
        if target.is_dir() {
            for file in files::under(&target)? {
                pairs.push((target.join(&file), link.join(&file)));
            }
        } else {
            pairs.push((target, link));
        }
        for (from, to) in pairs {
            files::copy(&from, &to)?;
            spend(to.metadata()?.len() + 4096)?;
        }
    }
    Ok(())
}
