//! The files that a task builds with a solution, where the task supplies `main`.

use crate::model::{Driver, Language, Languages, Problem};
use crate::util::{files, paths, text};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Grader {
    /// Files or folders.
    places: Vec<PathBuf>,
    /// What a grader imports the solution as.
    pub solution_name: String,
    /// Whether a solution with a `main` of its own is built without it.
    pub is_optional: bool,
}

impl Grader {
    pub fn of(problem: &Problem) -> Option<Grader> {
        let manifest = &problem.manifest;
        let names = manifest.grader.as_ref()?.lines();
        Some(Grader {
            places: names.iter().map(|name| problem.folder.join(name)).collect(),
            solution_name: manifest
                .solution_name
                .as_ref()
                .map_or("solution", |it| &it.0)
                .to_owned(),
            is_optional: manifest.grader_is_optional,
        })
    }

    pub fn made_optional(self) -> Grader {
        Grader { is_optional: true, ..self }
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut all = Vec::new();
        for place in &self.places {
            ensure!(place.exists(), "the grader {} is not there", text::shown(place));
            if place.is_dir() {
                all.extend(files::under(place)?.iter().map(|file| place.join(file)));
            } else {
                all.push(place.clone());
            }
        }
        Ok(all)
    }

    /// Those to build with this solution, the one with `main` first.
    pub(super) fn sources_for(&self, solution: &Path, language: &Language) -> Result<Vec<PathBuf>> {
        let mut sources = self.files()?;
        sources.retain(|file| language.extensions.contains(&paths::extension(file)));
        sources.sort_by_key(|file| !is_entry(file));
        if self.is_optional && is_whole_program(solution, language) {
            sources.clear();
        }
        Ok(sources)
    }

    /// Its files that are no sources, such as headers.
    pub fn headers(&self, languages: &Languages) -> Result<Vec<PathBuf>> {
        let mut headers = self.files()?;
        headers.retain(|file| !languages.is_source(file));
        Ok(headers.iter().flat_map(|file| paths::canonical(file)).collect())
    }

    /// The folders that a C or C++ solution finds its headers in.
    pub(super) fn folders(&self) -> Result<Vec<PathBuf>> {
        let mut folders: Vec<PathBuf> =
            self.files()?.iter().map(|it| paths::folder(it).into()).collect();
        folders.dedup();
        Ok(folders)
    }
}

pub(super) fn is_entry(file: &Path) -> bool {
    ["grader", "main", "__main__", "driver", "stub"]
        .contains(&paths::stem(file).to_lowercase().as_str())
}

fn is_whole_program(source: &Path, language: &Language) -> bool {
    let code = String::from_utf8_lossy(&text::read_bytes(source).unwrap_or_default()).into_owned();
    let signs: &[&str] = match (language.driver, language.name.as_str()) {
        (Driver::Python, _) | (_, "js") => &["input(", "stdin", "open(0", "Sync(0"],
        _ => &[" main(", " main (", "\nmain(", " Main("],
    };
    signs.iter().any(|sign| code.contains(sign))
}
