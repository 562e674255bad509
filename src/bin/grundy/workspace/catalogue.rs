//! The problems built into the binary. They are unpacked into the cache as a workspace, so that
//! compilers and the rest of the tool see plain files.

use super::root::Workspace;
use crate::cache::{Cache, Entry};
use crate::model::{Origin, Problem, Settings};
use crate::util::digest::Digest;
use crate::util::{paths, text};
use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry, include_dir};
use std::fs;
use std::path::{Path, PathBuf};

static PROBLEMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");
static TESTDATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/testdata");
static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/games");
static IO: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/io");
static KIT: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/kit");

/// Files by their paths in a workspace.
pub type Files = Vec<(PathBuf, &'static [u8])>;

pub struct Catalogue {
    pub workspace: Workspace,
    _unpacked: Entry,
}

impl Catalogue {
    pub fn unpack(cache: &Cache) -> Result<Catalogue> {
        let mut files = library();
        add_files(&mut files, "problems", &PROBLEMS);
        add_files(&mut files, "testdata", &TESTDATA);
        let parts =
            files.iter().flat_map(|(path, text)| [path.as_os_str().as_encoded_bytes(), text]);
        let entry = cache.get_or_fill(&Digest::of(parts), |root| {
            for (path, text) in &files {
                let path = root.join(path);
                fs::create_dir_all(paths::folder(&path))
                    .and_then(|()| fs::write(&path, text))
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
            Ok(())
        })?;
        let workspace = Workspace {
            root: entry.path().to_owned(),
            origin: Origin::Catalogue,
            settings: Settings::default(),
            binaries: Default::default(),
        };
        Ok(Catalogue { workspace, _unpacked: entry })
    }
}

/// The library of this release.
pub fn library() -> Files {
    let mut files: Files = vec![("src/lib.rs".into(), include_bytes!("../../../lib.rs"))];
    add_files(&mut files, "src/games", &GAMES);
    add_files(&mut files, "src/io", &IO);
    add_files(&mut files, "src/kit", &KIT);
    files
}

fn add_files(files: &mut Files, top: &str, folder: &'static Dir) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => add_files(files, top, inner),
            DirEntry::File(file) => files.push((Path::new(top).join(file.path()), file.contents())),
        }
    }
}

/// Whether the source is the catalogue's own solution of the problem.
pub fn is_reference(problem: &Problem, source: &Path) -> bool {
    let Some(reference) = PROBLEMS.get_file(Path::new(&problem.name).join("main.rs")) else {
        return false;
    };
    problem.original.is_none() && fs::read(source).is_ok_and(|text| text == reference.contents())
}

/// Names a source file for a report, and says so if it is the catalogue's own solution.
pub fn describe(problem: &Problem, source: &Path) -> String {
    let shown = match source.strip_prefix(&problem.root) {
        Ok(inside) if problem.origin == Origin::Catalogue => inside.display().to_string(),
        _ => text::shown(source),
    };
    if is_reference(problem, source) { shown + " (the reference solution)" } else { shown }
}

pub fn has(name: &str) -> bool {
    PROBLEMS.contains(name)
}
