//! Adds drafts to a workspace.

use super::draft::{self, Added, Content, Draft};
use super::history::{Event, History};
use super::identity::{self, Known};
use super::ledger::{Edits, Ledger, Staged};
use super::root::Workspace;
use super::targets::CargoTargets;
use super::{removed, renames, template};
use crate::model::{Language, Limits, Manifest, Problem};
use crate::util::files::{self, Lock};
use crate::util::{paths, text, toml_file};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;

/// The keys that importing again leaves to the user without a word.
const DESCRIPTIVE: [&str; 5] = ["title", "source", "contest", "letter", "judges"];

/// Holds the workspace's lock. Call [`finish`](Self::finish) after the last draft.
pub struct Importer<'a> {
    workspace: &'a Workspace,
    language: &'a Language,
    /// Read when they are first needed.
    known: Option<Known>,
    /// The contest that was imported last.
    contest: Option<String>,
    /// What the solutions so far need in `Cargo.toml`.
    crates: toml::Table,
    _lock: Lock,
}

impl<'a> Importer<'a> {
    /// `language` is that of blank solutions.
    pub fn new(workspace: &'a Workspace, language: Option<&str>) -> Result<Self> {
        let lock = workspace.lock()?;
        renames::follow(workspace)?;
        let language = workspace.settings.language(language)?;
        let contest = History::of(workspace).contests()?.pop().map(|(contest, _)| contest);
        Ok(Importer {
            workspace,
            language,
            known: None,
            contest,
            crates: toml::Table::new(),
            _lock: lock,
        })
    }

    /// Adds it under its name, which must be free.
    pub fn add(mut self, draft: Draft) -> Result<Added> {
        self.workspace.require_free(&draft.name)?;
        let added = self.create(draft)?;
        self.finish()?;
        Ok(added)
    }

    /// Tells cargo of the new solutions. Doing that for each would take quadratic time.
    pub fn finish(self) -> Result<()> {
        CargoTargets::of(self.workspace).update(&self.crates)
    }

    /// Adds it under its name or one like it; or, if it has been imported before, refreshes what
    /// was imported and keeps everything else. If `is_named`, the user chose the name.
    pub fn import(&mut self, mut draft: Draft, is_named: bool) -> Result<Added> {
        let root = &self.workspace.root;
        draft.manifest.identity =
            draft.provenance.as_ref().map(|provenance| provenance.stored(root));
        let contest = draft.manifest.contest.clone();
        let added = match self.earlier_import(&draft, is_named)? {
            Some(name) => self.refresh(draft, &name)?,
            None => {
                draft.name = self.free_name(&draft.name)?;
                self.create(draft)?
            }
        };
        self.known.get_or_insert_default().add(self.workspace.problem(&added.problem.name)?);
        if let Some(contest) = contest
            && self.contest.as_ref() != Some(&contest)
        {
            self.contest = Some(contest.clone());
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
        let known = self.known.get_or_insert_with(|| Known::of(workspace));
        for problem in known.candidates(draft) {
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

    fn create(&mut self, mut draft: Draft) -> Result<Added> {
        let problem = self.workspace.problem_with(&draft.name, draft.manifest.clone());
        let staged = if draft.provenance.is_some() {
            Staged::new(
                &problem.folder,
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
        files::publish(staged, &problem.folder)?;
        Ok(self.added(draft, problem, put_aside, false))
    }

    fn refresh(&mut self, mut draft: Draft, name: &str) -> Result<Added> {
        let problem = self.workspace.problem(name)?;
        let before = Ledger::read(&problem.folder)?.manifest;
        let before = before.unwrap_or_else(|| placeholders(&problem.manifest));
        let other_contest = stay_in_contests(&problem.manifest, &mut draft.manifest);
        let after = toml::Table::try_from(&draft.manifest)?;
        let staged = Staged::new(&problem.folder, &draft.files, Some(after))?;
        if identity::replaces_every_case(&draft, &problem)? {
            let copy = removed::copy_cases(self.workspace, &problem)?;
            draft.notes.push(format!(
                "no case is as it was, so the old ones are kept in {}",
                text::shown(&copy)
            ));
        }
        let mut put_aside = install_cases(&draft, &problem)?;
        draft.notes.extend(merge_manifest(&problem, before, &draft.manifest)?);
        put_aside.extend(staged.install(&problem.folder, Edits::Stay)?);
        if let Some(contest) = other_contest {
            keep_second_solution(&mut draft, &problem, &contest)?;
        }
        Ok(self.added(draft, self.workspace.problem(name)?, put_aside, true))
    }

    fn added(
        &mut self,
        draft: Draft,
        problem: Problem,
        put_aside: Vec<PathBuf>,
        is_refreshed: bool,
    ) -> Added {
        for (name, requirement) in draft.crates {
            self.crates.entry(name).or_insert(requirement);
        }
        let mut notes = draft.notes;
        notes.extend(problem.manifest.caveats());
        notes.extend(
            put_aside.iter().map(|file| format!("your version is kept as {}", text::shown(file))),
        );
        Added { problem, is_refreshed, notes }
    }
}

/// The limits that `grundy new` once wrote, and that the user never chose.
fn placeholders(manifest: &Manifest) -> toml::Table {
    let mut keys = toml::Table::new();
    if let Some(limit) = manifest.time_limit.filter(|limit| limit.0 == Limits::DEFAULT.cpu) {
        keys.insert("time-limit".to_owned(), limit.into());
    }
    if let Some(limit) = manifest.memory_limit.filter(|limit| limit.0 == Limits::DEFAULT.memory) {
        keys.insert("memory-limit".to_owned(), limit.into());
    }
    keys
}

/// A task that two contests share stays in the first. Gives the import's contest, if that is another.
fn stay_in_contests(old: &Manifest, new: &mut Manifest) -> Option<String> {
    new.other_contests = old.other_contests.clone();
    if old.contest.is_none() || old.contest == new.contest {
        return None;
    }
    let contest = std::mem::replace(&mut new.contest, old.contest.clone());
    let letter = std::mem::replace(&mut new.letter, old.letter.clone());
    new.other_contests.insert(contest.clone()?, letter.unwrap_or_default());
    contest
}

fn keep_second_solution(draft: &mut Draft, problem: &Problem, contest: &str) -> Result<()> {
    let Some((name, content)) = &draft.solution else { return Ok(()) };
    let text = content.bytes()?;
    let holds_it = |file: &PathBuf| fs::read(file).is_ok_and(|found| found == text);
    if files::entries(&problem.folder).iter().any(holds_it) {
        return Ok(());
    }
    let file = problem.folder.join(format!("from-{contest}.{}", paths::extension(name)));
    if file.exists() {
        draft.notes.push(format!(
            "its solution in {contest} is left out, since {} is there",
            text::shown(&file)
        ));
    } else {
        files::create(&file, &text)?;
        draft.notes.push(format!("its solution in {contest} is kept as {}", text::shown(&file)));
    }
    Ok(())
}

fn install_cases(draft: &Draft, problem: &Problem) -> Result<Vec<PathBuf>> {
    let folder = problem.cases_folder.clone();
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
