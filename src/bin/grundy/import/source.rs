//! A folder that is being imported, and where it really lies.

use crate::util::{files, paths, text};
use crate::workspace::{Draft, Provenance};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Source {
    /// Where its files can be read, which for a zip file is a temporary folder.
    pub folder: PathBuf,
    /// The folder or the zip file on the user's disk.
    pub origin: PathBuf,
    /// Its path inside that zip file.
    pub part: PathBuf,
}

impl Source {
    pub fn child(&self, name: &str) -> Source {
        let mut child = self.clone();
        child.folder.push(name);
        if self.origin.is_dir() {
            child.origin.push(name);
        } else {
            child.part.push(name);
        }
        child
    }

    pub fn has(&self, name: &str) -> bool {
        self.folder.join(name).exists()
    }

    /// What the user calls it: `abc400_a/test` is a problem called abc400_a.
    pub fn name(&self) -> String {
        let path = self.path();
        let is_zip = paths::extension(&path) == "zip" || path.is_file();
        let name = if is_zip { paths::stem(&path) } else { paths::name(&path) };
        let outer = paths::name(paths::folder(&path));
        let is_outer_better = !path.is_file() && !outer.is_empty() && !outer.starts_with('.');
        if Provenance::is_common_name(&name) && is_outer_better { outer } else { name }
    }

    /// What the user calls the folder or the zip file around it.
    pub fn outer_name(&self) -> String {
        let path = self.path();
        let own =
            path.ancestors().find(|it| paths::name(it).starts_with(&self.name())).unwrap_or(&path);
        let outer = paths::folder(own);
        if outer.is_file() { paths::stem(outer) } else { paths::name(outer) }
    }

    /// Names what it holds besides these parts of its format.
    pub fn name_other_parts(&self, known: &[&str], draft: &mut Draft) {
        let mut names: Vec<String> =
            files::entries(&self.folder).iter().map(|it| paths::name(it)).collect();
        names.retain(|name| !name.starts_with('.') && !known.contains(&name.as_str()));
        if !names.is_empty() {
            let names = text::some_of(&names);
            draft.notes.push(format!("these are no part of the format, and are left out: {names}"));
        }
    }

    pub fn shown(&self) -> String {
        text::shown(&self.path())
    }

    pub fn provenance(&self) -> Provenance {
        Provenance::Place { path: self.origin.clone(), part: self.part.clone() }
    }

    fn path(&self) -> PathBuf {
        if self.part == Path::new("") { self.origin.clone() } else { self.origin.join(&self.part) }
    }
}
