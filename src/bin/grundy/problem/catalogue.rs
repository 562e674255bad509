//! The problems built into the binary. They are unpacked into the cache as a workspace, so that
//! compilers and the rest of the tool see plain files.

use super::{Origin, Settings, Workspace};
use crate::cache::{Cache, Entry};
use crate::digest::Digest;
use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry, include_dir};
use std::fs;
use std::path::{Path, PathBuf};

static PROBLEMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");
static FOLDERS: [(&str, &Dir); 5] = [
    ("problems", &PROBLEMS),
    ("testdata", &include_dir!("$CARGO_MANIFEST_DIR/testdata")),
    ("src/games", &include_dir!("$CARGO_MANIFEST_DIR/src/games")),
    ("src/io", &include_dir!("$CARGO_MANIFEST_DIR/src/io")),
    ("src/kit", &include_dir!("$CARGO_MANIFEST_DIR/src/kit")),
];

pub struct Catalogue {
    pub workspace: Workspace,
    _unpacked: Entry,
}

impl Catalogue {
    pub fn unpack(cache: &Cache) -> Result<Catalogue> {
        let files = files();
        let parts =
            files.iter().flat_map(|(path, text)| [path.as_os_str().as_encoded_bytes(), text]);
        let entry = cache.get_or_fill(&Digest::of(parts), |root| {
            files.iter().try_for_each(|(path, text)| {
                let path = root.join(path);
                fs::create_dir_all(path.parent().unwrap_or(root))
                    .and_then(|()| fs::write(&path, text))
                    .with_context(|| format!("cannot write {}", path.display()))
            })
        })?;
        let workspace = Workspace {
            root: entry.path().to_owned(),
            origin: Origin::Catalogue,
            settings: Settings::default(),
        };
        Ok(Catalogue { workspace, _unpacked: entry })
    }
}

pub fn reference_solution(problem: &str) -> Option<&'static [u8]> {
    Some(PROBLEMS.get_file(Path::new(problem).join("main.rs"))?.contents())
}

fn files() -> Vec<(PathBuf, &'static [u8])> {
    let mut files = vec![
        (PathBuf::from("Cargo.toml"), &b"[package]\nname = \"grundy\"\nedition = \"2021\"\n"[..]),
        (PathBuf::from("src/lib.rs"), include_bytes!("../../../lib.rs")),
    ];
    let mut folders = FOLDERS.to_vec();
    while let Some((top, folder)) = folders.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => folders.push((top, inner)),
                DirEntry::File(file) => {
                    files.push((Path::new(top).join(file.path()), file.contents()))
                }
            }
        }
    }
    files
}
