//! The cases that a run is to judge: stored, unzipped or generated.

use super::archive;
use super::kit::Kit;
use super::stored::Stored;
use crate::cache::Entry;
use crate::compile::Builder;
use crate::model::{Case, Group, OwnLimits, Problem, Recipe, Selection};
use crate::util::{parallel, text};
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::path::Path;
use tempfile::TempDir;

pub struct CaseSet {
    pub cases: Vec<Case>,
    /// Of all that there are, selected or not.
    pub all_names: Vec<String>,
    pub groups: Vec<Group>,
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
        let all_names = stored.names();
        let Stored { mut cases, mut warnings } = stored;
        let groups = subtasks_named_by(&all_names, &mut warnings);
        let selection = &checked(selection, &all_names, &groups, place)?;
        cases.retain(|case| selection.has(&case.name));
        Ok(CaseSet {
            cases,
            all_names,
            groups,
            warnings,
            _generated: Vec::new(),
            _unzipped: unzipped,
        })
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
        let Stored { mut cases, mut warnings } = stored;
        let mut groups = manifest.groups.clone();
        // An import has stated its groups, if it has any.
        if groups.is_empty() && manifest.source.is_none() {
            groups = subtasks_named_by(&names, &mut warnings);
        }
        let selection = &checked(selection, &names, &groups, &problem.cases_folder)?;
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
            if let Some(rules) = manifest.cases.get(&case.name) {
                case.limits = OwnLimits { time: rules.time_limit, memory: rules.memory_limit };
            }
        }
        Ok(CaseSet {
            cases,
            all_names: names,
            groups,
            warnings,
            _generated: entries,
            _unzipped: None,
        })
    }
}

impl Stored {
    /// Its own cases, then the others of the catalogue problem that it practises.
    pub fn of_problem(problem: &Problem) -> Result<Stored> {
        let folder = problem.cases_folder.clone();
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

fn subtasks_named_by(names: &[String], warnings: &mut Vec<String>) -> Vec<Group> {
    let groups = Group::named_by(names);
    if !groups.is_empty() {
        warnings.push(
            "the cases' names show subtasks, and not their worth, so these share 100 equally"
                .into(),
        );
    }
    groups
}

/// The selection, with each group's name replaced by its cases'. Fails unless something in `names`
/// is selected, and each name that is asked for is there.
fn checked(
    selection: &Selection,
    names: &[String],
    groups: &[Group],
    place: &Path,
) -> Result<Selection> {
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
            let mut chosen = Vec::new();
            for wanted in all_wanted {
                if let Some(group) =
                    groups.iter().find(|group| Case::is_called(&group.name, wanted))
                    && !names.contains(wanted)
                {
                    chosen.extend(names.iter().filter(|name| group.has(name)).cloned());
                    continue;
                }
                let before = chosen.len();
                chosen.extend(names.iter().filter(|name| Case::is_called(name, wanted)).cloned());
                ensure!(chosen.len() > before, "no case is called `{wanted}`; there are: {known}");
            }
            ensure!(!chosen.is_empty(), "that group has no case in {place}");
            return Ok(Selection::Exactly(chosen.into_iter().collect()));
        }
        Selection::Exactly(_) => {}
    }
    Ok(selection.clone())
}
