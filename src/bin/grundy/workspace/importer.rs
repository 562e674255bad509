//! Adds drafts to a workspace.

use super::draft::{self, Added, Content, Draft};
use super::history::{Event, History};
use super::ledger::{Edits, Ledger, Staged};
use super::root::Workspace;
use super::targets::CargoTargets;
use super::{identity, renames, template};
use crate::model::{Language, Manifest, Problem};
use crate::util::files::{self, Lock};
use crate::util::{text, toml_file};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;

/// The keys that importing again leaves to the user without a word.
const DESCRIPTIVE: [&str; 5] = ["title", "source", "contest", "letter", "judges"];

/// Holds the workspace's lock.
pub struct Importer<'a> {
    workspace: &'a Workspace,
    language: &'a Language,
    /// Read when they are first needed.
    known: Option<Vec<Problem>>,
    _lock: Lock,
}

impl<'a> Importer<'a> {
    /// `language` is that of blank solutions.
    pub fn new(workspace: &'a Workspace, language: Option<&str>) -> Result<Self> {
        let lock = workspace.lock()?;
        renames::follow(workspace)?;
        let language = workspace.settings.language(language)?;
        Ok(Importer { workspace, language, known: None, _lock: lock })
    }

    /// Adds it under its name, which must be free.
    pub fn add(&mut self, draft: Draft) -> Result<Added> {
        self.workspace.require_free(&draft.name)?;
        self.create(draft)
    }

    /// Adds it under its name or one like it; or, if it has been imported before, refreshes what
    /// was imported and keeps everything else. If `is_named`, the user chose the name.
    pub fn import(&mut self, mut draft: Draft, is_named: bool) -> Result<Added> {
        let root = &self.workspace.root;
        draft.manifest.identity =
            draft.provenance.as_ref().map(|provenance| provenance.stored(root));
        let added = match self.earlier_import(&draft, is_named)? {
            Some(name) => self.refresh(draft, &name)?,
            None => {
                draft.name = self.free_name(&draft.name)?;
                self.create(draft)?
            }
        };
        let known = self.known.get_or_insert_default();
        known.retain(|problem| problem.name != added.problem.name);
        known.push(self.workspace.problem(&added.problem.name)?);
        if let Some(contest) = added.problem.manifest.contest.clone()
            && History::of(self.workspace).last_contest()?.as_ref() != Some(&contest)
        {
            History::of(self.workspace).append(&Event::Imported { contest })?;
        }
        Ok(added)
    }

    fn earlier_import(&mut self, draft: &Draft, is_named: bool) -> Result<Option<String>> {
        let workspace = self.workspace;
        if workspace.has(&draft.name) {
            // Were it broken, it could not be recognised.
            workspace.problem(&draft.name)?;
        }
        let read_all =
            || workspace.problem_names().iter().flat_map(|name| workspace.problem(name)).collect();
        for problem in self.known.get_or_insert_with(read_all) {
            if (!is_named || problem.name == draft.name) && identity::is_same(draft, problem)? {
                return Ok(Some(problem.name.clone()));
            }
        }
        Ok(None)
    }

    fn free_name(&self, wanted: &str) -> Result<String> {
        let mut name = wanted.to_owned();
        let mut count = 1;
        while draft::is_reserved(&name) || self.workspace.root.join("problems").join(&name).exists()
        {
            count += 1;
            name = format!("{wanted}-{count}");
        }
        draft::require_plain(&name)?;
        Ok(name)
    }

    fn create(&self, mut draft: Draft) -> Result<Added> {
        let problem = self.workspace.problem_with(&draft.name, draft.manifest.clone());
        let staged = if draft.provenance.is_some() {
            Staged::new(
                &problem.folder(),
                &draft.files,
                Some(toml::Table::try_from(&draft.manifest)?),
            )?
            .folder
        } else {
            let folder = files::draft_folder(&self.workspace.root.join("problems"))?;
            for (name, content) in &draft.files {
                content.write(folder.path(), name)?;
            }
            folder
        };
        let (name, solution) = match draft.solution.take() {
            Some(solution) => solution,
            None => {
                let text = template::filled(&problem, self.language, &self.workspace.settings)?;
                (template::file_name(self.language), Content::Text(text))
            }
        };
        solution.write(staged.path(), &name)?;
        fs::write(staged.path().join("problem.toml"), toml::to_string(&draft.manifest)?)?;
        let put_aside = install_cases(&draft, &problem)?;
        files::publish(staged, &problem.folder())?;
        self.finish(draft, problem, put_aside, false)
    }

    fn refresh(&self, mut draft: Draft, name: &str) -> Result<Added> {
        let problem = self.workspace.problem(name)?;
        let before = Ledger::read(&problem.folder())?.manifest;
        let after = toml::Table::try_from(&draft.manifest)?;
        let staged = Staged::new(&problem.folder(), &draft.files, Some(after))?;
        let mut put_aside = install_cases(&draft, &problem)?;
        draft.notes.extend(merge_manifest(&problem, before.unwrap_or_default(), &draft.manifest)?);
        put_aside.extend(staged.install(&problem.folder(), Edits::Stay)?);
        self.finish(draft, self.workspace.problem(name)?, put_aside, true)
    }

    fn finish(
        &self,
        draft: Draft,
        problem: Problem,
        put_aside: Vec<PathBuf>,
        is_refreshed: bool,
    ) -> Result<Added> {
        CargoTargets::of(self.workspace).update(&draft.crates)?;
        let mut notes = draft.notes;
        notes.extend(problem.manifest.caveats());
        notes.extend(
            put_aside.iter().map(|file| format!("your version is kept as {}", text::shown(file))),
        );
        Ok(Added { problem, is_refreshed, notes })
    }
}

fn install_cases(draft: &Draft, problem: &Problem) -> Result<Vec<PathBuf>> {
    let folder = problem.cases_folder();
    if draft.cases.is_empty() {
        fs::create_dir_all(folder)?;
        return Ok(Vec::new());
    }
    Staged::new(&folder, &draft.cases, None)?.install(&folder, Edits::ArePutAside)
}

/// Takes each key from the new import, unless the user has changed it since the one `before`.
/// Gives a note for each such key that the import now has otherwise.
fn merge_manifest(problem: &Problem, before: toml::Table, new: &Manifest) -> Result<Vec<String>> {
    let ours = toml::Table::try_from(&problem.manifest)?;
    let theirs = toml::Table::try_from(new)?;
    let written: toml_edit::DocumentMut = toml::to_string(new)?.parse()?;
    let mut notes = Vec::new();
    toml_file::edit(&problem.manifest_path(), |document| {
        let dropped = before.keys().filter(|key| !theirs.contains_key(*key));
        for key in theirs.keys().chain(dropped) {
            if ours.get(key) == theirs.get(key) || before.get(key) == theirs.get(key) {
                continue;
            }
            if ours.get(key) != before.get(key) && key != "identity" {
                if !DESCRIPTIVE.contains(&key.as_str()) {
                    let value = theirs.get(key).map_or("none".to_owned(), ToString::to_string);
                    notes.push(format!("your `{key}` is kept; the import has {value}"));
                }
            } else if let Some(item) = written.get(key) {
                toml_file::set(document, key, item.clone());
            } else {
                document.remove(key);
            }
        }
        Ok(())
    })?;
    Ok(notes)
}
