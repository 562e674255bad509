//! Brings the files that grundy supplied up to this release, and keeps the user's edits.

use super::root::Workspace;
use super::supplied::{self, PRISTINE, Supplied};
use crate::compile::{Builder, rust};
use crate::util::{files, paths, text};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const LIBRARY: &str = "src/";
const MARKER: &str = "<<<<<<< ";

pub struct Change {
    /// From the workspace's root.
    pub path: String,
    pub action: Action,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Action {
    /// Each of these five has the text to write.
    Add(String),
    Replace(String),
    Merge(String),
    /// A settled conflict that later edits do not merge with. The file is put aside first.
    Displace(String),
    /// The text has conflict markers, and goes into [`merge_file`].
    Conflict(String),
    Remove,
    /// The library would not build with this change, until a conflict is settled.
    Wait,
}

/// Where the user settles a conflict in this file.
pub fn merge_file(path: &str) -> String {
    format!("{path}.merge")
}

/// Where the file is kept as it was when its conflict was written.
fn conflicted_copy(path: &str) -> String {
    format!(".grundy/conflicted/{path}.txt")
}

pub fn plan(workspace: &Workspace, builder: &Builder) -> Result<Vec<Change>> {
    ensure!(!workspace.is_clone(), "this is grundy's own source; use git to bring it up to date");
    let base = supplied::base_of(&workspace.root)?;
    let current = supplied::current();
    let mut changes = Vec::new();
    for path in base.keys().chain(current.keys()).collect::<BTreeSet<_>>() {
        if let Some(action) = action_for(&workspace.root, path, base.get(path), current.get(path))?
        {
            changes.push(Change { path: path.clone(), action });
        }
    }
    keep_library_whole(workspace, builder, &mut changes)?;
    Ok(changes)
}

fn action_for(
    root: &Path,
    path: &str,
    base: Option<&String>,
    new: Option<&String>,
) -> Result<Option<Action>> {
    let read = |path: &str| -> Result<Option<String>> {
        let file = root.join(path);
        if !file.exists() {
            return Ok(None);
        }
        Ok(Some(text::load(&file)?.replace("\r\n", "\n")))
    };
    let ours = read(path)?;
    if base == new || ours.as_ref() == new {
        return Ok(None);
    }
    let Some(ours) = ours else {
        // The user may do without a template, but the library needs all its files.
        let is_needed = base.is_none() || path.starts_with(LIBRARY);
        return Ok(new.filter(|_| is_needed).cloned().map(Action::Add));
    };
    if Some(&ours) == base {
        return Ok(Some(new.cloned().map_or(Action::Remove, Action::Replace)));
    }
    if let Some(settled) = read(&merge_file(path))?.filter(|text| !text.contains(MARKER)) {
        // The file may have been edited since the conflict was written.
        let then = read(&conflicted_copy(path))?;
        let merged = then.and_then(|then| diffy::merge(&then, &ours, &settled).ok());
        return Ok(Some(merged.map_or(Action::Displace(settled), Action::Merge)));
    }
    let [base, new] = [base, new].map(|text| text.map_or("", String::as_str));
    Ok(Some(diffy::merge(base, &ours, new).map_or_else(Action::Conflict, Action::Merge)))
}

/// Holds back more and more of the library, until what is left of the upgrade builds.
fn keep_library_whole(
    workspace: &Workspace,
    builder: &Builder,
    changes: &mut [Change],
) -> Result<()> {
    let in_library = |change: &&Change| change.path.starts_with(LIBRARY);
    let conflicts =
        changes.iter().filter(in_library).filter(|it| matches!(it.action, Action::Conflict(_)));
    let folders: Vec<PathBuf> =
        conflicts.map(|it| paths::folder(Path::new(&it.path)).to_owned()).collect();
    let Some(refusal) = refusal_after(workspace, builder, changes)? else { return Ok(()) };
    // A library that uses other crates cannot be checked alone.
    if folders.is_empty() && refusal_after(workspace, builder, &[])?.is_some() {
        return Ok(());
    }
    ensure!(
        !folders.is_empty(),
        "your own code in src/ does not build with the new library, so nothing was changed:\n{refusal}"
    );
    for held in [folders, vec![LIBRARY.into()]] {
        for change in changes.iter_mut() {
            let is_held = held.iter().any(|folder| Path::new(&change.path).starts_with(folder));
            if is_held && !matches!(change.action, Action::Conflict(_)) {
                change.action = Action::Wait;
            }
        }
        if refusal_after(workspace, builder, changes)?.is_none() {
            break;
        }
    }
    Ok(())
}

/// What the compiler says against the library as these changes would leave it.
fn refusal_after(
    workspace: &Workspace,
    builder: &Builder,
    changes: &[Change],
) -> Result<Option<String>> {
    let copy = builder.cache.draft()?;
    let library = workspace.root.join(LIBRARY);
    if library.is_dir() {
        for file in files::under(&library)? {
            files::copy(&library.join(&file), &copy.path().join(LIBRARY).join(file))?;
        }
    }
    for change in changes.iter().filter(|change| change.path.starts_with(LIBRARY)) {
        apply_one(copy.path(), change)?;
    }
    let refusal = rust::check_library(builder, &copy.path().join("src/lib.rs"))?;
    Ok(refusal.map(|refusal| refusal.message.replace(&format!("{}/", copy.path().display()), "")))
}

pub fn apply(workspace: &Workspace, changes: &[Change]) -> Result<()> {
    let _lock = workspace.lock()?;
    let base = supplied::base_of(&workspace.root)?;
    let mut pristine: Supplied = supplied::current();
    for change in changes {
        apply_one(&workspace.root, change)?;
        if matches!(change.action, Action::Conflict(_) | Action::Wait) {
            pristine.remove(&change.path);
            pristine.extend(base.get(&change.path).map(|text| (change.path.clone(), text.clone())));
        }
    }
    fs::create_dir_all(paths::folder(&workspace.root.join(PRISTINE)))?;
    files::replace(&workspace.root.join(PRISTINE), supplied::pristine(pristine)?.as_bytes())
}

fn apply_one(root: &Path, change: &Change) -> Result<()> {
    let file = root.join(&change.path);
    let merge = root.join(merge_file(&change.path));
    match &change.action {
        Action::Add(text) => files::create(&file, text.as_bytes())?,
        Action::Replace(text) => files::replace(&file, text.as_bytes())?,
        Action::Merge(text) | Action::Displace(text) => {
            let has_crlf = text::read(&file)?.contains("\r\n");
            let text = if has_crlf { text.replace('\n', "\r\n") } else { text.clone() };
            if matches!(change.action, Action::Displace(_)) {
                files::put_aside(&file)?;
            }
            files::replace(&file, text.as_bytes())?;
            if text::read(&merge).is_ok_and(|settled| !settled.contains(MARKER)) {
                fs::remove_file(merge)?;
                let _ = fs::remove_file(root.join(conflicted_copy(&change.path)));
            }
        }
        Action::Conflict(text) if !merge.exists() => {
            files::copy(&file, &root.join(conflicted_copy(&change.path)))?;
            files::create(&merge, text.as_bytes())?;
        }
        Action::Remove => fs::remove_file(file)?,
        Action::Conflict(_) | Action::Wait => {}
    }
    Ok(())
}

/// Whether the compiler misses a name of the library, and the one in `root` is not this release's.
pub fn may_help(root: &Path, compiler_message: &str) -> bool {
    let misses_name = ["unresolved", "cannot find", "not found", "no method named"];
    compiler_message.contains("grundy")
        && misses_name.iter().any(|words| compiler_message.contains(words))
        && root.join("tests/cases.rs").is_file()
        && supplied::base_of(root).is_ok_and(|base| base != supplied::current())
}
