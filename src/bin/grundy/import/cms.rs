//! Tasks in the format that CMS and task-maker read.

use super::keys::Keys;
use super::settings_file::{mebibytes, read_text, seconds};
use super::source::Source;
use super::{naming, testlib};
use crate::model::{
    Answer, Case, Commands, FileName, Group, Languages, Mode, Points, Protocol, Rule,
};
use crate::util::{files, paths};
use crate::workspace::Draft;
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::path::Path;

const HARMLESS: [&str; 12] = [
    "public_testcases",
    "risultati",
    "token_*",
    "max_*",
    "min_*",
    "feedback_level",
    "score_mode",
    "score_precision",
    "primary_language",
    "difficulty",
    "syllabuslevel",
    "tags",
];
const PARTS: [&str; 14] = [
    "task.yaml",
    "task.yaml.orig",
    "input",
    "output",
    "gen",
    "sol",
    "check",
    "cor",
    "att",
    "statement",
    "testo",
    "bin",
    "README.md",
    "Makefile",
];

pub fn read(source: &Source) -> Result<Draft> {
    let mut keys = Keys::read(&source.folder, "task.yaml")?;
    let name = keys.text("name")?.or(keys.text("nome_breve")?).unwrap_or(source.name());
    let title = keys.text("title")?.or(keys.text("nome")?).unwrap_or(name.clone());
    let is_output_only =
        keys.text("output_only")?.is_some_and(|it| it.eq_ignore_ascii_case("true"));
    ensure!(!is_output_only, "task.yaml: output-only tasks are not supported");
    let has_manager =
        ["check", "cor"].iter().any(|folder| program(source, folder, "manager").is_some());
    ensure!(!has_manager, "it has a manager, and communication tasks are not supported");

    let mut draft = naming::draft(&name, &title, None, source.provenance());
    let manifest = &mut draft.manifest;
    manifest.time_limit = seconds(keys.number("time_limit")?.or(keys.number("timeout")?))?;
    manifest.memory_limit = mebibytes(keys.number("memory_limit")?.or(keys.number("memlimit")?))?;
    manifest.input_file = named_file(&mut keys, "infile", "input.txt")?;
    manifest.output_file = named_file(&mut keys, "outfile", "output.txt")?;
    manifest.compare = Some(Mode::WhiteDiff);
    if let Some(checker) =
        program(source, "check", "checker").or(program(source, "cor", "correttore"))
    {
        let copy =
            testlib::copy_program(&source.folder, Path::new(&checker), "checker", &mut draft)?;
        draft.manifest.checker = Some(Commands::One(copy));
        draft.manifest.protocol = Some(Protocol::Cms);
    }
    add_grader(source, &name, &mut draft)?;
    let cases = add_cases(source, &mut draft)?;
    draft.manifest.groups = groups(source, &mut keys, &cases)?;
    keys.finish(&HARMLESS, &mut draft);
    source.name_other_parts(&PARTS, &mut draft);
    Ok(draft)
}

/// Its source if there is one, since a binary may be for another machine.
fn program(source: &Source, folder: &str, stem: &str) -> Option<String> {
    let mut found = files::entries(&source.folder.join(folder));
    found.retain(|file| paths::stem(file) == stem);
    let languages = Languages::default();
    let best = found.iter().find(|file| languages.is_source(file)).or(found.first())?;
    Some(format!("{folder}/{}", paths::name(best)))
}

fn named_file(keys: &mut Keys, key: &str, usual: &str) -> Result<Option<FileName>> {
    let is_stated = keys.names().contains(&key.to_owned());
    let name = if is_stated { keys.text(key)?.unwrap_or_default() } else { usual.to_owned() };
    if name.is_empty() {
        return Ok(None);
    }
    name.parse().map(Some).map_err(|reason| anyhow::anyhow!("task.yaml, `{key}`: {reason}"))
}

fn add_grader(source: &Source, task: &str, draft: &mut Draft) -> Result<()> {
    let sol = files::entries(&source.folder.join("sol"));
    if !sol.iter().any(|file| paths::stem(file) == "grader") {
        return Ok(());
    }
    for file in sol {
        if paths::stem(&file) == "grader"
            || ["h", "hpp"].contains(&paths::extension(&file).as_str())
        {
            draft.copy(&file, &Path::new("grader").join(paths::name(&file)))?;
        }
    }
    draft.manifest.grader = Some(Commands::One("grader".to_owned()));
    draft.manifest.solution_name = task.parse().ok();
    Ok(())
}

/// Gives their names, in order.
fn add_cases(source: &Source, draft: &mut Draft) -> Result<Vec<String>> {
    let mut names = Vec::new();
    loop {
        let number = names.len();
        let input = source.folder.join(format!("input/input{number}.txt"));
        if !input.is_file() {
            break;
        }
        let answer = source.folder.join(format!("output/output{number}.txt"));
        ensure!(answer.is_file(), "there is no output/output{number}.txt");
        names.push(format!("input{number}"));
        draft.copy_case(Case::new(names[number].clone(), input, Answer::File(answer)));
    }
    ensure!(
        !names.is_empty(),
        "{} has no input/input0.txt yet; generate its cases first",
        source.shown()
    );
    let all = files::under(&source.folder.join("input"))?.len();
    if all > names.len() {
        draft.lacks(format!(
            "input/ holds {all} files, and only {} are numbered from 0 on",
            names.len()
        ));
    }
    Ok(names)
}

/// A subtask as `gen/GEN` or `task.yaml` states it.
#[derive(Default)]
struct Subtask {
    score: f64,
    count: usize,
    name: String,
    /// The names of earlier ones whose cases it has too.
    includes: Vec<String>,
}

fn groups(source: &Source, keys: &mut Keys, cases: &[String]) -> Result<Vec<Group>> {
    let count = keys.take::<usize>("n_input")?;
    let mut total = keys.number("total_value")?.unwrap_or(100.0);
    let mut rule = Rule::Least;
    let mut subtasks = Vec::new();
    let mut stated = count;
    match (keys.text("score_type")?.as_deref(), keys.take::<Value>("score_type_parameters")?, count)
    {
        (Some("Sum"), Some(each), Some(count)) => {
            total = count as f64 * each.as_f64().context("task.yaml: Sum needs a number")?;
        }
        (Some(kind @ ("GroupMin" | "GroupMul")), Some(parameters), Some(_)) => {
            rule = if kind == "GroupMul" { Rule::Product } else { Rule::Least };
            let pairs: Vec<(f64, usize)> = serde_json::from_value(parameters)
                .context("task.yaml: subtasks are supported only as [score, number of cases]")?;
            for (score, count) in pairs {
                subtasks.push(Subtask { score, count, ..Subtask::default() });
            }
        }
        (Some(other), Some(_), Some(_)) => {
            bail!("task.yaml: the score type {other} is not supported")
        }
        _ if source.has("gen/GEN") => {
            let listed;
            (subtasks, listed) = subtasks_in(&read_text(&source.folder.join("gen/GEN"))?)?;
            stated = Some(listed);
        }
        _ => {}
    }
    if !subtasks.is_empty() {
        stated = Some(subtasks.iter().fold(0, |sum, subtask| subtask.count.saturating_add(sum)));
    }
    let stated = stated.unwrap_or(cases.len());
    ensure!(stated == cases.len(), "it states {stated} cases, and input/ holds {}", cases.len());
    if subtasks.is_empty() {
        let cases = vec!["input*".to_owned()];
        return Ok(vec![Group {
            name: "all".into(),
            cases,
            score: total.try_into()?,
            rule: Rule::Sum,
            ..Group::default()
        }]);
    }

    let mut groups: Vec<Group> = Vec::new();
    let mut rest = cases.iter().cloned();
    for (number, subtask) in (1..).zip(&subtasks) {
        let mut cases: Vec<String> = rest.by_ref().take(subtask.count).collect();
        for name in &subtask.includes {
            let earlier = subtasks.iter().zip(&groups).find(|(other, _)| other.name == *name);
            cases.extend(
                earlier
                    .with_context(|| format!("gen/GEN: no earlier subtask is called {name}"))?
                    .1
                    .cases
                    .clone(),
            );
        }
        ensure!(!cases.is_empty(), "subtask {number} has no case");
        let score = Points::try_from(subtask.score)?;
        groups.push(Group {
            name: format!("subtask{number}"),
            cases,
            score,
            rule,
            ..Group::default()
        });
    }
    Ok(groups)
}

/// Also gives the number of cases.
fn subtasks_in(text: &str) -> Result<(Vec<Subtask>, usize)> {
    let mut subtasks: Vec<Subtask> = Vec::new();
    let mut total = 0;
    for (number, line) in (1..).zip(text.lines()) {
        let (arguments, comment) = line.split_once('#').unwrap_or((line, ""));
        let (word, value) = comment.trim().split_once(':').unwrap_or_default();
        let is_case = !arguments.trim().is_empty() || word == "COPY";
        total += usize::from(is_case);
        if word == "ST" {
            ensure!(
                total == 0 || !subtasks.is_empty(),
                "gen/GEN has cases before its first subtask"
            );
            let score = value.trim().parse().with_context(|| format!("gen/GEN, line {number}"))?;
            subtasks.push(Subtask { score, ..Subtask::default() });
        }
        let Some(subtask) = subtasks.last_mut() else { continue };
        subtask.count += usize::from(is_case);
        match word {
            "STNAME" => subtask.name = value.trim().to_owned(),
            "STDEP" => subtask.includes.extend(value.split_whitespace().map(str::to_owned)),
            _ => {}
        }
    }
    Ok((subtasks, total))
}
