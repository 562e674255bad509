//! Folders under `problems/` that were made, renamed or deleted by hand.

use super::history::{Event, History};
use super::ledger::Ledger;
use super::root::Workspace;
use super::targets::CargoTargets;
use crate::cases::folder;
use crate::model::Problem;
use crate::sites::Address;
use crate::util::digest::Digest;
use crate::util::{files, paths};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

/// Whether that may have happened to the problem. This is quick. In grundy's own source, `verify`
/// does the catching up.
pub fn is_out_of_step(workspace: &Workspace, problem: &Problem) -> bool {
    let target = format!("problems/{}/main.rs", problem.name);
    let is_unlisted =
        workspace.root.join(&target).is_file() && !workspace.binaries.contains(&target);
    !workspace.is_clone() && (is_unlisted || !problem.cases_folder.exists())
}

/// Brings the cases, the history and `Cargo.toml` into step with the folders.
pub fn catch_up(workspace: &Workspace) -> Result<()> {
    let _lock = workspace.lock()?;
    follow(workspace)?;
    CargoTargets::of(workspace).update(&toml::Table::new())
}

/// The caller holds the lock.
pub(super) fn follow(workspace: &Workspace) -> Result<()> {
    for (new, old) in former_names(workspace)? {
        finish(workspace, &old, &new)?;
    }
    Ok(())
}

/// By its present name, the vanished problem that each one has been. Such a one has no history, and
/// the same solution, or a record of the old name. Nothing is written.
pub fn former_names(workspace: &Workspace) -> Result<BTreeMap<String, String>> {
    let standings = History::of(workspace).standings()?.by_problem;
    let listed = CargoTargets::of(workspace).problems()?;
    let with_cases: Vec<String> =
        files::entries(&workspace.root.join("testdata")).iter().map(|it| paths::name(it)).collect();
    let mut vanished =
        BTreeSet::from_iter(listed.iter().chain(standings.keys()).chain(&with_cases));
    vanished.retain(|name| !workspace.root.join("problems").join(name).exists());
    let mut former = BTreeMap::new();
    if vanished.is_empty() {
        return Ok(former);
    }
    for name in workspace.problem_names() {
        if standings.contains_key(&name) {
            continue;
        }
        let Ok(problem) = workspace.problem(&name) else { continue };
        let solution = folder::solution(&problem).ok().and_then(|file| Digest::of_file(&file).ok());
        // Then a solution was only copied into it.
        let has_kept_name = problem.title() == name || listed.contains(&name);
        let given = given_name(&problem).filter(|_| !problem.cases_folder.exists());
        let was = |old: &&&String| {
            let is_titled = problem.title() == **old && problem.manifest.source.is_none();
            let judged = standings.get(**old).and_then(|standing| standing.solution.as_ref());
            is_titled
                || given.as_ref() == Some(**old)
                || !has_kept_name && judged.is_some() && judged == solution.as_ref()
        };
        if let Some(&old) = vanished.iter().find(was) {
            vanished.remove(old);
            former.insert(name, old.clone());
        }
    }
    Ok(former)
}

/// The name that it was imported or practised under.
fn given_name(problem: &Problem) -> Option<String> {
    let recorded = Ledger::read(&problem.folder).ok()?.name;
    let by_address = || Some(Address::of(problem.url())?.name.to_lowercase());
    recorded.or(problem.manifest.catalogue.clone()).or_else(by_address)
}

/// The problem's own folder has its new name already.
pub(super) fn finish(workspace: &Workspace, old: &str, new: &str) -> Result<()> {
    let old_cases = workspace.root.join("testdata").join(old);
    let new_cases = workspace.root.join("testdata").join(new);
    if old_cases.exists() && files::entries(&new_cases).is_empty() {
        let _ = fs::remove_dir(&new_cases);
        files::rename(&old_cases, &new_cases)?;
    }
    Ledger::note_name(&workspace.root.join("problems").join(new))?;
    History::of(workspace).append(&Event::Renamed { problem: old.to_owned(), to: new.to_owned() })
}
