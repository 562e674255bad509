//! Hydro's test data, alone or in the package that it exports.

use super::keys::Keys;
use super::settings_file::{mebibytes, seconds};
use super::source::Source;
use super::{bare, naming, shares, testlib};
use crate::model::{
    Answer, Case, CaseRules, Commands, Group, Mebibytes, Mode, Points, Protocol, Rule, Seconds,
};
use crate::util::{paths, text};
use crate::workspace::Draft;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub const CONFIG: &str = "config.yaml";
const HARMLESS: [&str; 5] = ["langs", "detail", "validator", "judge_extra_files", "subType"];

pub fn is_package(source: &Source) -> bool {
    source.has(CONFIG)
        || source.has("problem.yaml") && source.has("testdata") && !source.has("data")
}

pub fn read(source: &Source) -> Result<Draft> {
    let name = source.name();
    // The other keys of this file only describe the problem.
    let title = Keys::read(&source.folder, "problem.yaml")?.text("title")?;
    let mut draft =
        naming::draft(&name, title.as_ref().unwrap_or(&name), None, source.provenance());
    let data = if source.has(CONFIG) { source.clone() } else { source.child("testdata") };
    let mut keys = Keys::read(&data.folder, CONFIG)?;
    let manifest = &mut draft.manifest;
    manifest.time_limit = time(&mut keys)?.or(seconds(Some(1.0))?);
    manifest.memory_limit = memory(&mut keys)?.or(mebibytes(Some(256.0))?);
    if let Some(stem) = keys.text("filename")?.filter(|stem| !stem.is_empty()) {
        let named =
            |end| format!("{stem}.{end}").parse().map_err(|reason| anyhow!("{CONFIG}: {reason}"));
        manifest.input_file = Some(named("in")?);
        manifest.output_file = Some(named("out")?);
    }
    manifest.passes = keys.take("multi_pass")?;
    add_programs(&data.folder, &mut keys, &mut draft)?;
    add_subtasks(&data, &mut keys, &mut draft)?;
    keys.finish(&HARMLESS, &mut draft);
    Ok(draft)
}

fn add_programs(folder: &Path, keys: &mut Keys, draft: &mut Draft) -> Result<()> {
    let checker = program(keys, "checker")?;
    let interactor = program(keys, "interactor")?;
    match keys.text("type")?.as_deref() {
        None | Some("default") => {}
        Some("interactive") => {
            let file = interactor.with_context(|| format!("{CONFIG} names no interactor"))?;
            draft.manifest.interactor =
                Some(testlib::copy_program(folder, &file, "interactor", draft)?);
        }
        Some(other) => bail!("{CONFIG}: problems of the type {other} are not supported"),
    }
    match keys.text("checker_type")?.as_deref() {
        None | Some("default") => draft.manifest.compare = Some(Mode::Lines),
        Some("strict") => draft.manifest.compare = Some(Mode::Exact),
        Some(kind @ ("testlib" | "kattis")) => {
            let file = checker.with_context(|| format!("{CONFIG} names no checker"))?;
            draft.manifest.checker =
                Some(Commands::One(testlib::copy_program(folder, &file, "checker", draft)?));
            draft.manifest.protocol = (kind == "kattis").then_some(Protocol::Kattis);
        }
        Some(other) => bail!("{CONFIG}: checkers of the type {other} are not supported"),
    }
    for name in keys.words("user_extra_files")?.unwrap_or_default() {
        if ["h", "hpp"].contains(&paths::extension(Path::new(&name)).as_str()) {
            draft.copy(
                &folder.join(inside(&name)?),
                &Path::new("grader").join(paths::name(Path::new(&name))),
            )?;
            draft.manifest.grader = Some(Commands::One("grader".to_owned()));
            draft.manifest.grader_is_optional = true;
        } else {
            draft.lacks(format!("{name} is not put beside the solution"));
        }
    }
    Ok(())
}

fn program(keys: &mut Keys, key: &str) -> Result<Option<PathBuf>> {
    let Some(stated) = keys.take::<Value>(key)? else { return Ok(None) };
    let name = stated.get("file").unwrap_or(&stated).as_str();
    inside(name.with_context(|| format!("{CONFIG}, `{key}`: expected a file's name"))?).map(Some)
}

fn inside(name: &str) -> Result<PathBuf> {
    paths::within(Path::new(name))
        .with_context(|| format!("{CONFIG}: {name} lies outside the package"))
}

fn add_subtasks(data: &Source, keys: &mut Keys, draft: &mut Draft) -> Result<()> {
    let mut subtasks = keys.list("subtasks")?;
    let each = keys.number("score")?;
    // An early form, for one subtask whose cases add up.
    if let Some(cases) = keys.take::<Vec<Value>>("cases")?.filter(|_| subtasks.is_empty()) {
        let score = each.map(|each| each * cases.len() as f64);
        let subtask = serde_json::json!({ "type": "sum", "score": score, "cases": cases });
        subtasks.push(Keys::new(CONFIG.to_owned(), serde_json::from_value(subtask)?));
    }
    if subtasks.is_empty() {
        bare::add_cases(data, draft)?;
        let cases = vec!["*".to_owned()];
        draft.manifest.groups = vec![Group {
            name: "all".into(),
            cases,
            score: Points(100.0),
            rule: Rule::Sum,
            ..Group::default()
        }];
        return Ok(());
    }
    let scores: Vec<_> = subtasks.iter_mut().map(|it| it.number("score")).collect::<Result<_>>()?;
    let mut added = HashSet::new();
    for (number, (mut keys, score)) in
        (1..).zip(subtasks.into_iter().zip(shares::filled(&scores, 100.0)))
    {
        let name_of = |id: &String| format!("subtask{id}");
        let mut group = Group {
            name: name_of(&keys.text("id")?.unwrap_or(format!("{number}"))),
            score: score.try_into()?,
            rule: match keys.text("type")?.as_deref() {
                None | Some("min") => Rule::Least,
                Some("max") => Rule::Best,
                Some("sum") => Rule::Sum,
                Some(other) => bail!("{CONFIG}: `{other}` is not a type of subtask"),
            },
            needs: keys.words("if")?.unwrap_or_default().iter().map(name_of).collect(),
            time_limit: time(&mut keys)?,
            memory_limit: memory(&mut keys)?,
            ..Group::default()
        };
        add_cases(&data.folder, keys.list("cases")?, &mut group, &mut added, draft)?;
        keys.finish(&[], draft);
        draft.manifest.groups.push(group);
    }
    let stored = crate::cases::Stored::in_folder(&data.folder)?.cases;
    let mut unused: Vec<String> = stored.into_iter().map(|case| case.name).collect();
    unused.retain(|name| !added.contains(name));
    if !unused.is_empty() {
        draft.notes.push(format!(
            "no subtask has these, so they are left out: {}",
            text::some_of(&unused)
        ));
    }
    Ok(())
}

/// A case that several subtasks list is stored once for each, since its worth and limits may differ.
fn add_cases(
    folder: &Path,
    mut cases: Vec<Keys>,
    group: &mut Group,
    added: &mut HashSet<String>,
    draft: &mut Draft,
) -> Result<()> {
    ensure!(!cases.is_empty(), "{CONFIG}: {} lists no cases", group.name);
    let scores: Vec<_> = cases.iter_mut().map(|it| it.number("score")).collect::<Result<_>>()?;
    let scores = shares::filled(&scores, group.score.0);
    if group.rule == Rule::Sum {
        group.score = Points(scores.iter().sum());
    }
    for (mut keys, score) in cases.into_iter().zip(scores) {
        let input = inside(
            &keys.text("input")?.with_context(|| format!("{CONFIG}: a case has no input"))?,
        )?;
        let mut name = crate::cases::layout::case_name(&input);
        while !added.insert(name.clone()) {
            name = format!("{}/{name}", group.name);
        }
        let mut answer = Answer::Lost;
        if let Some(output) = keys.text("output")?.filter(|name| name != "/dev/null") {
            answer = Answer::File(folder.join(inside(&output)?));
        }
        draft.copy_case(Case::new(name.clone(), folder.join(input), answer));
        let score = if group.rule == Rule::Sum { Some(score.try_into()?) } else { None };
        let rules =
            CaseRules { score, time_limit: time(&mut keys)?, memory_limit: memory(&mut keys)? };
        if rules.score.is_some() || rules.time_limit.is_some() || rules.memory_limit.is_some() {
            draft.manifest.cases.insert(name.clone(), rules);
        }
        group.cases.push(name);
        keys.finish(&["id"], draft);
    }
    Ok(())
}

/// `1s` or `500ms`. A bare number is milliseconds, but seconds if it is in quotes.
fn time(keys: &mut Keys) -> Result<Option<Seconds>> {
    let limit = match keys.take::<Value>("time")? {
        Some(Value::Number(millis)) => millis.as_f64().map(|millis| millis / 1e3),
        Some(other) => {
            Some(with_unit(&other, &[("ms", 1e-3), ("us", 1e-6), ("s", 1.0), ("", 1.0)])?)
        }
        None => None,
    };
    seconds(limit)
}

fn memory(keys: &mut Keys) -> Result<Option<Mebibytes>> {
    let units = [("k", 1.0 / 1024.0), ("m", 1.0), ("g", 1024.0), ("", 1.0)];
    mebibytes(keys.take::<Value>("memory")?.map(|stated| with_unit(&stated, &units)).transpose()?)
}

fn with_unit(stated: &Value, units: &[(&str, f64)]) -> Result<f64> {
    let text = super::keys::scalar(stated).unwrap_or_default().to_lowercase();
    for (unit, size) in units {
        let number = text.trim_end_matches("ib").trim_end_matches('b').strip_suffix(unit);
        if let Some(number) = number.and_then(|number| number.trim().parse::<f64>().ok()) {
            return Ok(number * size);
        }
    }
    bail!("{CONFIG}: {stated} is not a limit")
}
