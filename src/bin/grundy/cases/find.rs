//! The cases that a run is to judge: stored, unzipped or generated.

use super::archive;
use super::kit::Kit;
use super::stored::Stored;
use crate::cache::Entry;
use crate::compile::Builder;
use crate::model::{Case, Problem, Recipe, Selection};
use crate::util::{parallel, text};
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::path::Path;
use tempfile::TempDir;

pub struct CaseSet {
    pub cases: Vec<Case>,
    pub warnings: Vec<String>,
    /// Keeps the generated cases in the cache.
    _generated: Vec<Entry>,
    _unzipped: Option<TempDir>,
}

impl CaseSet {
    /// The selected cases in a folder or a zip file.
    pub fn in_folder(place: &Path, selection: &Selection) -> Result<CaseSet> {
        let unzipped = if place.is_file() { Some(archive::unpack(place)?) } else { None };
        let stored = Stored::in_folder(unzipped.as_ref().map_or(place, TempDir::path))?;
        check_selection(selection, &stored.names(), place)?;
        let Stored { mut cases, warnings } = stored;
        cases.retain(|case| selection.has(&case.name));
        Ok(CaseSet { cases, warnings, _generated: Vec::new(), _unzipped: unzipped })
    }

    /// Of the cases that this name selected, the one whose whole name it is, or else the first.
    pub fn called(&self, name: &str) -> &Case {
        self.cases.iter().find(|case| case.name == name).unwrap_or(&self.cases[0])
    }

    /// The problem's selected cases: the stored ones, then the generated ones.
    pub fn of_problem(
        problem: &Problem,
        selection: &Selection,
        builder: &Builder,
    ) -> Result<CaseSet> {
        let manifest = &problem.manifest;
        let stored = Stored::of_problem(problem)?;
        let mut names = stored.names();
        for name in manifest.generated.iter().map(Recipe::name) {
            ensure!(!names.contains(&name), "{} has two cases called `{name}`", problem.name);
            names.push(name);
        }
        check_selection(selection, &names, &problem.cases_folder())?;
        let Stored { mut cases, warnings } = stored;
        cases.retain(|case| selection.has(&case.name));

        let kit = Kit::of(problem, builder);
        let recipes = manifest.generated.iter().filter(|recipe| selection.has(&recipe.name()));
        let mut entries = Vec::new();
        for (case, entry) in parallel::try_map(recipes, parallel::cores(), |it| kit.case(it))? {
            cases.push(case);
            entries.push(entry);
        }
        for case in &mut cases {
            case.stricter_because = manifest.stricter_than_judge.get(&case.name).cloned();
            case.arguments = manifest.arguments_for(&case.name);
        }
        Ok(CaseSet { cases, warnings, _generated: entries, _unzipped: None })
    }
}

impl Stored {
    /// Its own cases, then the others of the catalogue problem that it practises.
    pub fn of_problem(problem: &Problem) -> Result<Stored> {
        let folder = problem.cases_folder();
        let mut stored = Stored::default();
        if folder.exists() {
            stored = Stored::in_folder(&folder)?;
        }
        if let Some(original) = &problem.original {
            let own: HashSet<String> = stored.names().into_iter().collect();
            let others = Stored::of_problem(original)?.cases;
            stored.cases.extend(others.into_iter().filter(|case| !own.contains(&case.name)));
        }
        Ok(stored)
    }

    /// The judge's samples, of which there may be none.
    pub fn samples(problem: &Problem) -> Result<Vec<Case>> {
        let mut cases = Stored::of_problem(problem)?.cases;
        cases.retain(|case| Case::is_sample(&case.name));
        Ok(cases)
    }
}

/// Fails unless something in `names` is selected, and each name that is asked for is there.
fn check_selection(selection: &Selection, names: &[String], place: &Path) -> Result<()> {
    let place = text::shown(place);
    ensure!(
        !names.is_empty(),
        "no cases found in {place}; a case is two files such as 1.in and 1.ans"
    );
    let known = text::some_of(names);
    match selection {
        Selection::All => {}
        Selection::Samples => ensure!(
            names.iter().any(|name| Case::is_sample(name)),
            "no case in {place} is named as a sample or an example; there are: {known}"
        ),
        Selection::Named(all_wanted) => {
            for wanted in all_wanted {
                let is_there = names.iter().any(|name| Case::is_called(name, wanted));
                ensure!(is_there, "no case is called `{wanted}`; there are: {known}");
            }
        }
    }
    Ok(())
}
