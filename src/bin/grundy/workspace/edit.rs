//! Changing a problem that a workspace has: its settings, its name, or whether it is there.

use super::history::Event;
use super::root::Workspace;
use crate::cases::folder;
use crate::model::{Problem, RuleFlags};
use crate::util::digest::Digest;
use crate::util::{files, paths, text, toml_file};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

/// Sets the flags' keys in the problem's `problem.toml`, keeping its comments.
pub fn save_flags(workspace: &Workspace, problem: &Problem, flags: &RuleFlags) -> Result<()> {
    let folder = paths::canonical(&problem.folder())?;
    let root = paths::canonical(&workspace.root)?;
    let mut flags = flags.clone();
    for line in [&mut flags.checker, &mut flags.interactor].into_iter().flatten() {
        *line = from_folder(line, &folder, &root)?;
    }
    let _lock = workspace.lock()?;
    set_keys(problem, &flags)
}

/// The caller holds the lock.
pub(super) fn set_keys(problem: &Problem, flags: &RuleFlags) -> Result<()> {
    let keys: toml_edit::DocumentMut = toml::to_string(flags)?.parse()?;
    toml_file::edit(&problem.manifest_path(), |document| {
        for (key, item) in keys.iter() {
            toml_file::set(document, key, item.clone());
        }
        Ok(())
    })
}

/// The command with its paths starting from `folder`, if they lie under `root`.
fn from_folder(line: &str, folder: &Path, root: &Path) -> Result<String> {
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
    let cases = renamed.cases_folder();
    ensure!(
        files::entries(&cases).is_empty(),
        "{} exists, and will not be overwritten",
        text::shown(&cases)
    );
    files::rename(&problem.folder(), &renamed.folder())?;
    workspace.finish_rename(&problem.name, &renamed)?;
    workspace.update_manifest(&toml::Table::new())
}

pub fn remove(workspace: &Workspace, problem: &Problem) -> Result<()> {
    problem.require_own()?;
    let _lock = workspace.lock()?;
    for folder in [problem.folder(), problem.cases_folder()] {
        if folder.exists() {
            fs::remove_dir_all(&folder)
                .with_context(|| format!("cannot remove {}", text::shown(&folder)))?;
        }
    }
    workspace.record(&Event::Removed { problem: problem.name.clone() })?;
    workspace.update_manifest(&toml::Table::new())
}

/// Catches up with folders that were made, renamed or deleted by hand.
pub fn synchronise(workspace: &Workspace) -> Result<()> {
    let _lock = workspace.lock()?;
    workspace.follow_renames()?;
    workspace.update_manifest(&toml::Table::new())
}

impl Workspace {
    /// Gives the history and the cases of each problem that has vanished to the one that it has
    /// become: a problem with no history, and the same solution or the old name for a title.
    pub(super) fn follow_renames(&self) -> Result<()> {
        let standings = self.history()?.standings;
        let mut vanished = self.vanished_problems();
        vanished.extend(
            standings
                .keys()
                .filter(|name| !self.root.join("problems").join(name).exists())
                .cloned(),
        );
        vanished.sort();
        vanished.dedup();
        if vanished.is_empty() {
            return Ok(());
        }
        let mut names = self.problem_names();
        names.retain(|name| !standings.contains_key(name));
        let mut candidates: Vec<Problem> =
            names.iter().flat_map(|name| self.problem(name)).collect();
        for old in vanished {
            let judged = standings.get(&old).and_then(|standing| standing.solution.as_ref());
            let has_solution = |problem: &Problem| {
                let hash =
                    folder::solution(problem).ok().and_then(|file| Digest::of_file(&file).ok());
                judged.is_some() && hash.as_ref() == judged
            };
            let is_it = |problem: &Problem| {
                let is_titled = problem.manifest.title.as_ref() == Some(&old)
                    && problem.manifest.source.is_none();
                is_titled || has_solution(problem) && !self.is_known_as_itself(problem)
            };
            if let Some(position) = candidates.iter().position(is_it) {
                self.finish_rename(&old, &candidates.remove(position))?;
            }
        }
        Ok(())
    }

    /// Whether it has had this name all along, so that a solution was only copied into it.
    fn is_known_as_itself(&self, problem: &Problem) -> bool {
        let has_rust = problem.folder().join("main.rs").is_file();
        problem.title() == problem.name || has_rust && self.is_registered(&problem.name)
    }

    /// The problem's own folder has its new name already.
    fn finish_rename(&self, old: &str, problem: &Problem) -> Result<()> {
        let old_cases = self.root.join("testdata").join(old);
        if old_cases.exists() && files::entries(&problem.cases_folder()).is_empty() {
            let _ = fs::remove_dir(problem.cases_folder());
            files::rename(&old_cases, &problem.cases_folder())?;
        }
        self.record(&Event::Renamed { problem: old.to_owned(), to: problem.name.clone() })
    }
}
