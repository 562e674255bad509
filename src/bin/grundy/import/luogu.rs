//! The files that Luogu adds to a plain folder of cases.

use super::keys::Keys;
use super::settings_file::{mebibytes, seconds};
use super::source::Source;
use super::{shares, testlib};
use crate::model::{Case, CaseRules, Commands, Group, Mode, PointScale, Points, Rule};
use crate::util::{paths, text};
use crate::workspace::Draft;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::Path;

pub const CHECKER: &str = "checker.cpp";
pub const LIBRARY: &str = "interactive_lib.cpp";
pub const CONFIG: &str = "config.yml";

/// What `config.yml` says of one case.
#[derive(Default)]
struct Stated {
    rules: CaseRules,
    score: Option<f64>,
    subtask: Option<u32>,
}

pub fn add(source: &Source, cases: &[Case], draft: &mut Draft) -> Result<()> {
    let library = source.folder.join(LIBRARY);
    if library.is_file() && !text::read_bytes(&library)?.trim_ascii().is_empty() {
        draft.copy(&library, &Path::new("grader").join(LIBRARY))?;
        draft.manifest.grader = Some(Commands::One("grader".to_owned()));
    }
    if source.has(CHECKER) {
        let role = if library.is_file() { "interactor" } else { "checker" };
        let copy = testlib::copy_program(&source.folder, Path::new(CHECKER), role, draft)?;
        if library.is_file() {
            draft.manifest.interactor = Some(copy);
        } else {
            draft.manifest.checker = Some(Commands::One(copy));
        }
    } else if library.is_file() && draft.manifest.grader.is_none() {
        draft.manifest.interactive = true;
    }
    if !source.has(CONFIG) {
        return Ok(());
    }
    draft.manifest.compare = Some(Mode::Lines);
    draft.manifest.points = source.has(CHECKER).then_some(PointScale::Fraction);
    let mut config = Keys::read(&source.folder, CONFIG)?;
    let mut stated = Vec::new();
    for case in cases {
        stated.push(Stated::of(case, &mut config, draft)?);
    }
    config.finish(&[], draft);
    share_limits(&mut stated, draft);
    if stated.iter().any(|case| case.score.is_some() || case.subtask.is_some()) {
        add_groups(cases, &mut stated, draft)?;
    }
    for (case, Stated { rules, .. }) in cases.iter().zip(stated) {
        if rules.score.is_some() || rules.time_limit.is_some() || rules.memory_limit.is_some() {
            draft.manifest.cases.insert(case.name.clone(), rules);
        }
    }
    Ok(())
}

impl Stated {
    /// It goes by the name of its input or of its answer. Limits are in milliseconds and KB.
    fn of(case: &Case, config: &mut Keys, draft: &mut Draft) -> Result<Stated> {
        let mut stated = Stated::default();
        for file in [Some(case.input.as_path()), case.answer.file()].into_iter().flatten() {
            let mut keys = config.inner(&paths::name(file))?;
            let time = seconds(keys.number("timeLimit")?.map(|millis| millis / 1000.0))?;
            let memory = mebibytes(keys.number("memoryLimit")?.map(|kib| kib / 1024.0))?;
            stated.rules.time_limit = stated.rules.time_limit.or(time);
            stated.rules.memory_limit = stated.rules.memory_limit.or(memory);
            stated.score = stated.score.or(keys.number("score")?);
            stated.subtask = stated.subtask.or(keys.take("subtaskId")?);
            keys.finish(&["isPretest"], draft);
        }
        Ok(stated)
    }
}

/// A limit that every case states becomes the problem's, and only the lower ones stay with cases.
fn share_limits(stated: &mut [Stated], draft: &mut Draft) {
    let times: Option<Vec<_>> = stated.iter().map(|case| case.rules.time_limit).collect();
    let memories: Option<Vec<_>> = stated.iter().map(|case| case.rules.memory_limit).collect();
    let time = times.and_then(|all| all.into_iter().max_by_key(|limit| limit.0));
    let memory = memories.and_then(|all| all.into_iter().max_by_key(|limit| limit.0));
    for Stated { rules, .. } in stated {
        rules.time_limit.take_if(|own| time.is_some_and(|all| all.0 == own.0));
        rules.memory_limit.take_if(|own| memory.is_some_and(|all| all.0 == own.0));
    }
    if time.is_none() || memory.is_none() {
        draft.notes.push(format!("where {CONFIG} states no limit, a case gets grundy's default, which may not be the site's"));
    }
    draft.manifest.time_limit = time;
    draft.manifest.memory_limit = memory;
}

fn add_groups(cases: &[Case], stated: &mut [Stated], draft: &mut Draft) -> Result<()> {
    let scores = shares::filled(&stated.iter().map(|case| case.score).collect::<Vec<_>>(), 100.0);
    let mut subtasks = BTreeMap::<u32, Vec<usize>>::new();
    for (index, case) in stated.iter().enumerate() {
        subtasks.entry(case.subtask.unwrap_or(0)).or_default().push(index);
    }
    // The file does not say how a subtask is scored. Where the least counts, setters give each of
    // its cases the subtask's whole worth.
    let is_even = |members: &Vec<usize>| members.iter().all(|&it| scores[it] == scores[members[0]]);
    let takes_least = scores.iter().sum::<f64>() > 100.0
        && subtasks.values().all(is_even)
        && subtasks.values().map(|members| scores[members[0]]).sum::<f64>() == 100.0;
    if subtasks.len() > 1 || takes_least {
        let rule = if takes_least { "the least of its cases" } else { "the sum of its cases" };
        draft.notes.push(format!("{CONFIG} does not say how a subtask is scored, so each gets {rule}; `rule` in problem.toml changes that"));
    }
    for (id, members) in subtasks {
        let mut group = Group { name: format!("subtask{id}"), ..Group::default() };
        group.rule = if takes_least { Rule::Least } else { Rule::Sum };
        for index in members {
            let score = Points::try_from(scores[index])?;
            group.cases.push(cases[index].name.clone());
            if takes_least {
                group.score = score;
            } else {
                group.score.0 += score.0;
                stated[index].rules.score = Some(score);
            }
        }
        draft.manifest.groups.push(group);
    }
    Ok(())
}
