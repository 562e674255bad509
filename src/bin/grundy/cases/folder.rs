//! The source files in a problem's folder.

use crate::model::Problem;
use crate::util::{files, paths, text};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// `main.rs`, or `main` in another language.
pub fn solution(problem: &Problem) -> Result<PathBuf> {
    let mut sources = sources_in(problem, &problem.folder);
    sources.retain(|path| paths::stem(path).eq_ignore_ascii_case("main"));
    match &sources[..] {
        [only] => Ok(only.clone()),
        [] => bail!("{} has no main.rs", text::shown(&problem.folder)),
        [first, second, ..] => bail!(
            "both {} and {} could be the solution; choose with --solution",
            text::shown(first),
            text::shown(second)
        ),
    }
}

/// The source with this name, in any language: `brute.py`.
pub fn source_called(problem: &Problem, stem: &str) -> Option<PathBuf> {
    sources_in(problem, &problem.folder).into_iter().find(|path| paths::stem(path) == stem)
}

pub fn wrong_solutions(problem: &Problem) -> Vec<PathBuf> {
    sources_in(problem, &problem.author_folder().join("wrong"))
}

fn sources_in(problem: &Problem, folder: &Path) -> Vec<PathBuf> {
    let mut sources = files::entries(folder);
    sources.retain(|path| problem.languages.is_source(path));
    sources
}
