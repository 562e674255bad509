//! `.grundy/removed/`, where a problem goes when it is removed, and from where it can come back.
//!
//! Each removal has a numbered folder there, laid out as a workspace is.

use super::history::{Event, History};
use super::root::Workspace;
use super::targets::CargoTargets;
use crate::model::Problem;
use crate::util::{files, paths, text};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

const REMOVED: &str = ".grundy/removed";
const TOPS: [&str; 2] = ["problems", "testdata"];

/// The oldest first.
fn removals(workspace: &Workspace) -> Vec<(u64, PathBuf)> {
    let mut found = Vec::new();
    for folder in files::entries(&workspace.root.join(REMOVED)) {
        found.extend(paths::name(&folder).parse().ok().map(|number| (number, folder)));
    }
    found.sort();
    found
}

fn next_folder(workspace: &Workspace) -> PathBuf {
    let last = removals(workspace).last().map_or(0, |(number, _)| *number);
    workspace.root.join(REMOVED).join((last + 1).to_string())
}

fn move_problem(name: &str, from: &Path, to: &Path) -> Result<()> {
    for top in TOPS {
        let folder = from.join(top).join(name);
        if folder.exists() {
            files::rename(&folder, &to.join(top).join(name))?;
        }
    }
    Ok(())
}

pub fn remove(workspace: &Workspace, problem: &Problem) -> Result<()> {
    problem.require_own()?;
    let _lock = workspace.lock()?;
    move_problem(&problem.name, &workspace.root, &next_folder(workspace))?;
    History::of(workspace).append(&Event::Removed { problem: problem.name.clone() })?;
    CargoTargets::of(workspace).update(&toml::Table::new())
}

/// The problems that can be brought back, the latest first.
pub fn names(workspace: &Workspace) -> Vec<String> {
    let folders = removals(workspace).into_iter().rev();
    folders
        .flat_map(|(_, it)| files::entries(&it.join("problems")))
        .map(|it| paths::name(&it))
        .collect()
}

/// Brings back the problem that last had this name.
pub fn restore(workspace: &Workspace, name: &str) -> Result<()> {
    let _lock = workspace.lock()?;
    workspace.require_free(name)?;
    let has_it = |(_, folder): &(u64, PathBuf)| folder.join("problems").join(name).is_dir();
    let unknown =
        || format!("no problem called `{name}` has been removed; `grundy restore` lists them");
    let (_, folder) = removals(workspace).into_iter().rfind(has_it).with_context(unknown)?;
    let cases = workspace.root.join("testdata").join(name);
    ensure!(!cases.exists(), "{} exists, and will not be overwritten", text::shown(&cases));
    move_problem(name, &folder, &workspace.root)?;
    History::of(workspace).append(&Event::Restored { problem: name.to_owned() })?;
    CargoTargets::of(workspace).update(&toml::Table::new())
}

/// Keeps a copy of the problem's cases, and gives its place. The caller holds the lock.
pub(super) fn copy_cases(workspace: &Workspace, problem: &Problem) -> Result<PathBuf> {
    let copy = next_folder(workspace).join("testdata").join(&problem.name);
    for file in files::under(&problem.cases_folder)? {
        files::copy(&problem.cases_folder.join(&file), &copy.join(file))?;
    }
    Ok(copy)
}
