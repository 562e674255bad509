//! Changing a problem that a workspace has: its settings or its name.

use super::renames;
use super::root::Workspace;
use super::targets::CargoTargets;
use crate::model::{Problem, RuleFlags};
use crate::util::{files, paths, text, toml_file};
use anyhow::{Result, ensure};

use std::path::Path;

/// Sets the flags' keys in the problem's `problem.toml`, keeping its comments.
pub fn save_flags(workspace: &Workspace, problem: &Problem, flags: &RuleFlags) -> Result<()> {
    let folder = paths::canonical(&problem.folder)?;
    let root = paths::canonical(&workspace.root)?;
    let mut flags = flags.clone();
    for line in [&mut flags.checker, &mut flags.interactor].into_iter().flatten() {
        *line = from_folder(line, &folder, &root)?;
    }
    let _lock = workspace.lock()?;
    set_keys(problem, &flags)
}

/// The caller holds the lock.
pub(super) fn set_keys(problem: &Problem, keys: &impl serde::Serialize) -> Result<()> {
    let keys: toml_edit::DocumentMut = toml::to_string(keys)?.parse()?;
    toml_file::edit(&problem.manifest_path(), |document| {
        for (key, item) in keys.iter() {
            toml_file::set(document, key, item.clone());
        }
        Ok(())
    })
}

/// The command with its paths starting from `folder`, if they lie under `root`.
pub(super) fn from_folder(line: &str, folder: &Path, root: &Path) -> Result<String> {
    let moved = |word: &str| match paths::canonical(Path::new(word)) {
        Ok(path) if path.starts_with(root) => paths::portable(&paths::relative(folder, &path)),
        Ok(path) => paths::portable(&path),
        Err(_) => word.to_owned(),
    };
    if Path::new(line).exists() {
        return Ok(moved(line));
    }
    Ok(shell_words::join(text::split_words(line)?.iter().map(|word| moved(word))))
}

pub fn rename(workspace: &Workspace, problem: &Problem, name: &str) -> Result<()> {
    problem.require_own()?;
    let _lock = workspace.lock()?;
    workspace.require_free(name)?;
    let renamed = workspace.problem_with(name, problem.manifest.clone());
    let cases = renamed.cases_folder.clone();
    ensure!(
        files::entries(&cases).is_empty(),
        "{} exists, and will not be overwritten",
        text::shown(&cases)
    );
    files::rename(&problem.folder, &renamed.folder)?;
    renames::finish(workspace, &problem.name, name)?;
    CargoTargets::of(workspace).update(&toml::Table::new())
}
