//! A user's own cases in `testdata/`.

use super::draft::require_plain;
use super::root::Workspace;
use crate::cases::{Stored, layout};
use crate::model::{Answer, Case, Format, Problem, Recipe};
use crate::util::{files, text, toml_file};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

#[derive(Clone, Copy)]
pub enum CaseName<'a> {
    Exactly(&'a str),
    /// This, a dash and the next free number; or an old name, if the same case is there already.
    Numbered(&'a str),
}

pub const OWN: CaseName = CaseName::Numbered("own");
pub const FROM_STRESS: CaseName = CaseName::Numbered("stress");
pub const FROM_PROBE: CaseName = CaseName::Numbered("probe");
/// What people and tools start the name of a case with, when it is not the judge's.
const OWN_PREFIXES: [&str; 5] = ["own", "stress", "probe", "custom", "my"];
const OWN_LIST: &str = ".own.toml";

/// The cases that the user added under names of their own.
#[derive(Default, Serialize, Deserialize)]
struct OwnList {
    format: Format,
    cases: BTreeSet<String>,
}

impl OwnList {
    fn read(folder: &Path) -> Result<OwnList> {
        let path = folder.join(OWN_LIST);
        if path.exists() { toml_file::read(&path) } else { Ok(OwnList::default()) }
    }
}

/// Gives the name that it has. With no answer, it is stored as having none.
pub fn add(
    workspace: &Workspace,
    problem: &Problem,
    name: CaseName,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<String> {
    problem.require_own()?;
    let _lock = workspace.lock()?;
    let folder = problem.cases_folder.clone();
    let stored = Stored::of_problem(problem)?;
    let mut taken = stored.names();
    taken.extend(problem.manifest.generated.iter().map(Recipe::name));
    let is_free =
        |name: &String| !taken.contains(name) && !folder.join(format!("{name}.ans")).exists();
    let name = match name {
        CaseName::Exactly(name) => name.to_owned(),
        CaseName::Numbered(stem) => {
            let is_same = |case: &&Case| {
                let has_answer =
                    |answer| case.answer.file().is_some_and(|file| holds(file, answer));
                holds(&case.input, input) && answer.map_or(case.answer != Answer::Lost, has_answer)
            };
            if let Some(case) = stored.cases.iter().find(is_same) {
                return Ok(case.name.clone());
            }
            (1..)
                .map(|number| format!("{stem}-{number}"))
                .find(is_free)
                .context("no name is free")?
        }
    };
    require_plain(&name)?;
    ensure!(is_free(&name), "{} already has a case called {name}", problem.name);
    match answer {
        Some(answer) => files::create(&folder.join(format!("{name}.ans")), answer)?,
        None => files::create(
            &folder.join(format!("{name}.{}", layout::NO_ANSWER)),
            layout::NO_ANSWER_TEXT.as_bytes(),
        )?,
    }
    if !has_own_prefix(&name) {
        let mut list = OwnList::read(&folder)?;
        list.cases.insert(name.clone());
        files::replace(&folder.join(OWN_LIST), toml::to_string(&list)?.as_bytes())?;
    }
    // The input last, since without it there is no case.
    files::create(&folder.join(format!("{name}.in")), input)?;
    Ok(name)
}

fn has_own_prefix(name: &str) -> bool {
    let word =
        name.rsplit('/').next().and_then(|file| file.split(|it: char| !it.is_alphabetic()).next());
    OWN_PREFIXES.contains(&word.unwrap_or_default())
}

fn holds(file: &Path, content: &[u8]) -> bool {
    let is_as_long = file.metadata().is_ok_and(|found| found.len() == content.len() as u64);
    is_as_long && fs::read(file).is_ok_and(|found| found == content)
}

/// The stored case with this name, which must be in the problem's own folder.
pub fn removable(problem: &Problem, name: &str) -> Result<Case> {
    problem.require_own()?;
    let stored = Stored::of_problem(problem)?;
    let exact = stored.cases.iter().find(|case| case.name == name);
    let similar: Vec<&Case> =
        stored.cases.iter().filter(|case| Case::is_called(&case.name, name)).collect();
    let case = match (exact, &similar[..]) {
        (Some(case), _) | (None, &[case]) => case,
        (None, []) => bail!(
            "no stored case is called `{name}`; there are: {}",
            text::some_of(&stored.names())
        ),
        (None, [first, second, ..]) => bail!("`{name}` may mean {} or {}", first.name, second.name),
    };
    ensure!(
        case.input.starts_with(problem.cases_folder.clone()),
        "the case {name} is the catalogue's, and cannot be removed"
    );
    Ok(case.clone())
}

pub fn remove(workspace: &Workspace, case: &Case) -> Result<()> {
    let _lock = workspace.lock()?;
    let mark = Some(case.input.with_extension(layout::NO_ANSWER)).filter(|file| file.exists());
    for file in [case.input.as_path()].into_iter().chain(case.answer.file()).chain(mark.as_deref())
    {
        fs::remove_file(file).with_context(|| format!("cannot remove {}", text::shown(file)))?;
    }
    Ok(())
}

/// What a problem's cases can show.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Coverage {
    /// Only the samples, and the user's own cases.
    Samples,
    Full,
}

impl Coverage {
    pub fn of(problem: &Problem) -> Result<Coverage> {
        let own = OwnList::read(&problem.cases_folder)?.cases;
        let is_judges = |Case { name, answer, .. }: &Case| {
            !Case::is_sample(name)
                && !has_own_prefix(name)
                && !own.contains(name)
                && *answer != Answer::Unknown
        };
        let is_full = !problem.manifest.generated.is_empty()
            || Stored::of_problem(problem)?.cases.iter().any(is_judges);
        Ok(if is_full { Coverage::Full } else { Coverage::Samples })
    }
}
