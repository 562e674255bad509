//! Plain folders of cases, with the solution that lies beside them.

use super::source::Source;
use super::{luogu, naming};
use crate::cases::Stored;
use crate::model::{Answer, Case, Group, Languages};
use crate::util::{files, paths, text};
use crate::workspace::{Content, Draft};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// The programs that `stress` finds by their names.
const HELPERS: [&str; 4] = ["gen", "generator", "brute", "validator"];

pub fn read(source: &Source) -> Result<Draft> {
    let name = source.name();
    let mut draft = naming::draft(&name, &name, None, source.provenance());
    let cases = add_cases(source, &mut draft)?;
    luogu::add(source, &cases, &mut draft)?;
    if draft.manifest.groups.is_empty() {
        draft.manifest.groups =
            Group::named_by(&cases.into_iter().map(|case| case.name).collect::<Vec<_>>());
        if !draft.manifest.groups.is_empty() {
            let advice = "`score` in problem.toml changes that";
            draft.notes.push(format!("the cases' names show subtasks, and not their worth, so these share 100 equally; {advice}"));
        }
    }
    add_sources(source, &mut draft)?;
    Ok(draft)
}

pub fn add_cases(source: &Source, draft: &mut Draft) -> Result<Vec<Case>> {
    let stored = Stored::in_folder(&source.folder)?;
    ensure!(!stored.cases.is_empty(), "no problem and no cases found in {}", source.shown());
    for warning in stored.warnings {
        draft.lacks(warning);
    }
    for case in &stored.cases {
        if case.answer == Answer::Lost {
            draft.notes.push(format!("the case {} has no answer file", case.name));
        }
        draft.copy_case(case.clone());
    }
    Ok(stored.cases)
}

/// The only source, or the one called `main`, becomes the solution.
fn add_sources(source: &Source, draft: &mut Draft) -> Result<()> {
    let languages = Languages::default();
    let mut sources: Vec<PathBuf> = Vec::new();
    for file in files::entries(&source.folder) {
        let name = paths::name(&file);
        if !file.is_file()
            || !languages.is_source(&file)
            || [luogu::CHECKER, luogu::LIBRARY].contains(&name.as_str())
        {
            continue;
        }
        if HELPERS.contains(&paths::stem(&file).as_str()) {
            draft.copy(&file, Path::new(&name))?;
        } else {
            sources.push(file);
        }
    }
    let is_main = |file: &PathBuf| paths::stem(file).eq_ignore_ascii_case("main");
    let is_judges = |file: &PathBuf| {
        ["check", "interact", "grader", "spj"]
            .iter()
            .any(|word| paths::stem(file).starts_with(word))
    };
    let only = (sources.len() == 1 && !is_judges(&sources[0])).then_some(0);
    if let Some(position) = sources.iter().position(is_main).or(only) {
        let file = sources.remove(position);
        draft.solution =
            Some((Path::new("main").with_extension(paths::extension(&file)), Content::Copy(file)));
    }
    if !sources.is_empty() {
        let names =
            text::some_of(&sources.iter().map(|file| paths::name(file)).collect::<Vec<_>>());
        draft.notes.push(format!("these sources are left where they are: {names}"));
    }
    Ok(())
}
