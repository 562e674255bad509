//! Whether an import is of a problem that the workspace has already. Two different problems must
//! never be taken for one, since the second would replace the cases of the first.

use super::draft::{Contents, Draft};
use super::ledger::Ledger;
use super::provenance::{FROM_PATH, Provenance};
use super::root::Workspace;
use crate::cases::Stored;
use crate::model::{Manifest, Problem};
use crate::util::digest::Digest;
use crate::util::paths;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

/// A workspace's problems, by all that an import may have in common with one.
#[derive(Default)]
pub struct Known {
    problems: HashMap<String, Problem>,
    names_by_clue: HashMap<String, BTreeSet<String>>,
}

impl Known {
    pub fn of(workspace: &Workspace) -> Known {
        let mut known = Known::default();
        for problem in workspace.problem_names().iter().flat_map(|name| workspace.problem(name)) {
            known.add(problem);
        }
        known
    }

    pub fn add(&mut self, problem: Problem) {
        for clue in clues(&problem.name, &problem.manifest) {
            self.names_by_clue.entry(clue).or_default().insert(problem.name.clone());
        }
        self.problems.insert(problem.name.clone(), problem);
    }

    /// Those that [`is_same`] might take the draft for.
    pub fn candidates(&self, draft: &Draft) -> Vec<&Problem> {
        let mut found = Vec::new();
        for clue in clues(&draft.name, &draft.manifest) {
            let names = self.names_by_clue.get(&clue).into_iter().flatten();
            found.extend(names.map(|name| &self.problems[name]));
        }
        found
    }
}

/// The surest first.
fn clues(name: &str, manifest: &Manifest) -> Vec<String> {
    let identity = manifest.identity.clone().or_else(|| page_identity(manifest));
    [identity, Some(name.to_owned()), manifest.source.clone()].into_iter().flatten().collect()
}

/// Whether a folder that was imported before now holds wholly other cases.
pub fn replaces_every_case(draft: &Draft, problem: &Problem) -> Result<bool> {
    let is_by_place = matches!(draft.provenance, Some(Provenance::Place { .. }));
    let had_cases = !Ledger::read(&problem.cases_folder)?.files.is_empty();
    Ok(is_by_place && had_cases && !draft.cases.is_empty() && !shares_a_case(draft, problem)?)
}

/// The draft must have its `identity`.
pub fn is_same(draft: &Draft, problem: &Problem) -> Result<bool> {
    let old = &problem.manifest;
    let new = &draft.manifest;
    if old.catalogue.is_some() {
        return Ok(false);
    }
    let is_same_title = old.source.is_some() && old.source == new.source;
    let Some(identity) = &old.identity else {
        if old.source.is_none() {
            // Made by hand, to be filled by this import.
            let is_unique = matches!(draft.provenance, Some(Provenance::Unique(_)));
            return Ok(problem.name == draft.name
                && (is_unique || Stored::of_problem(problem)?.cases.is_empty()));
        }
        // An earlier release kept only a page or a title.
        return match page_identity(old) {
            Some(identity) if Some(&identity) == new.identity.as_ref() => Ok(true),
            _ => Ok(is_same_title && shares_a_case(draft, problem)?),
        };
    };
    if Some(identity) == new.identity.as_ref() {
        let is_download = matches!(&draft.provenance, Some(Provenance::Place { path, .. })
            if Provenance::is_common_name(&paths::stem(path)));
        return Ok(!is_download || shares_a_case(draft, problem)?);
    }
    let old_place = identity.strip_prefix(FROM_PATH).map(|way| problem.root.join(way));
    let has_moved =
        old_place.is_some_and(|place| !place.exists() && !place.ancestors().any(Path::is_file));
    Ok(has_moved && is_same_title && shares_a_case(draft, problem)?)
}

fn page_identity(manifest: &Manifest) -> Option<String> {
    let url = manifest.judges.first().map(|listing| &listing.url);
    let url = url.or(manifest.source.as_ref().filter(|source| source.contains("://")))?;
    Some(
        Provenance::of_page(url, manifest.title.as_deref().unwrap_or_default())
            .stored(Path::new("")),
    )
}

/// Whether some input, with its answer, is as the last import left it.
fn shares_a_case(draft: &Draft, problem: &Problem) -> Result<bool> {
    let old = whole_cases(Ledger::read(&problem.cases_folder)?.files);
    Ok(!old.is_disjoint(&whole_cases(hashes_of(&draft.cases)?)))
}

fn hashes_of(contents: &Contents) -> Result<BTreeMap<String, Digest>> {
    let mut hashes = BTreeMap::new();
    for (name, content) in contents {
        hashes.insert(paths::portable(name), Digest::of_bytes(&content.bytes()?));
    }
    Ok(hashes)
}

fn whole_cases(files: BTreeMap<String, Digest>) -> HashSet<(Digest, Option<Digest>)> {
    let mut cases = HashSet::new();
    for (name, input) in &files {
        if let Some(stem) = name.strip_suffix(".in") {
            cases.insert((input.clone(), files.get(&format!("{stem}.ans")).cloned()));
        }
    }
    cases
}
