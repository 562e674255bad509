//! Kattis and ICPC problem packages, in the legacy format and in 2025-09.

use super::{naming, read_text, read_yaml};
use crate::judge::Comparison;
use crate::problem::CaseSet;
use crate::text;
use crate::workspace::Draft;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_norway::Value;
use std::fs;
use std::path::Path;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    problem_format_version: Value,
    name: Value,
    #[serde(rename = "type")]
    kind: Value,
    validation: Value,
    validator_flags: Value,
    limits: Option<Limits>,
}

#[derive(Default, Deserialize)]
struct Limits {
    time_limit: Option<f64>,
    memory: Option<f64>,
    output: Option<f64>,
}

/// The settings of a group of cases, or of one.
#[derive(Default, Deserialize)]
struct Group {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Value>,
}

/// The words of a string, or the items of a list.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(str::to_owned).collect(),
        Value::Sequence(items) => items
            .iter()
            .flat_map(|it| it.as_str().map_or_else(|| words(it), |text| vec![text.to_owned()]))
            .collect(),
        Value::Number(number) => vec![number.to_string()],
        _ => Vec::new(),
    }
}

pub fn read(folder: &Path, name: &str) -> Result<Draft> {
    let package: Package = read_yaml(&folder.join("problem.yaml"))?;
    let version = words(&package.problem_format_version).concat();
    let is_known = version.is_empty()
        || ["legacy", "2023-07", "2025-09"].iter().any(|it| version.starts_with(it));
    ensure!(is_known, "problem.yaml: the format version {version} is not one that grundy knows");
    let kinds = [words(&package.kind), words(&package.validation)].concat();
    let is = |kind: &str| kinds.iter().any(|word| word == kind);
    if let Some(kind) = ["multi-pass", "submit-answer"].into_iter().find(|kind| is(kind)) {
        bail!("problem.yaml: {kind} problems are not supported");
    }
    let names = package.name.as_mapping();
    let title = names.and_then(|it| it.get("en").or(it.values().next())).unwrap_or(&package.name);
    let mut draft = naming::draft(name, title.as_str().unwrap_or(name), "");
    if is("scoring") || is("score") {
        draft.notes.push("scoring is not supported, so each case just passes or fails".to_owned());
    }

    let limits = package.limits.unwrap_or_default();
    let seconds = stated_time_limit(folder)?;
    if limits.time_limit.or(seconds).is_none() {
        draft.notes.push("the package has no time limit, so it is 2 s; set one with `test --time-limit S --save`".to_owned());
    }
    draft.set_limit("time-limit", limits.time_limit.or(seconds));
    draft.set_limit("memory-limit", limits.memory.or(Some(2048.0)));
    draft.set_limit("output-limit", limits.output);
    draft.set("protocol", "kattis");

    let is_legacy = version.is_empty() || version.starts_with("legacy");
    let validators =
        if is_legacy && !is("custom") { Vec::new() } else { copy_validators(folder, &mut draft)? };
    match (&validators[..], is("interactive")) {
        ([], false) if !is("custom") => draft.set("ignore-case", true),
        ([], _) => bail!("problem.yaml asks for an output validator, and the package has none"),
        ([only], true) => draft.set("interactor", only),
        (_, true) => bail!("an interactive problem can have only one output validator"),
        ([only], false) => draft.set("checker", only),
        (all, false) => draft.set("checker", toml_edit::Array::from_iter(all)),
    }
    add_cases(folder, &words(&package.validator_flags), validators.is_empty(), &mut draft)?;
    let mut statements =
        ["statement/problem.en.md", "statement/problem.md"].iter().map(|it| folder.join(it));
    if let Some(statement) = statements.find(|it| it.is_file()) {
        draft.copy(&statement, Path::new("statement.md"))?;
    }
    Ok(draft)
}

/// The limit in the files that DOMjudge reads.
fn stated_time_limit(folder: &Path) -> Result<Option<f64>> {
    let (plain, ini) = (folder.join(".timelimit"), folder.join("domjudge-problem.ini"));
    let (path, number) = if plain.exists() {
        (&plain, Some(read_text(&plain)?))
    } else if ini.exists() {
        let text = read_text(&ini)?;
        let setting = text
            .lines()
            .filter_map(|line| line.split_once('='))
            .find(|it| it.0.trim() == "timelimit");
        (&ini, setting.map(|it| it.1.to_owned()))
    } else {
        return Ok(None);
    };
    let seconds = number.map(|it| it.trim().trim_matches(['"', '\'']).parse()).transpose();
    seconds.with_context(|| format!("the time limit in {}", text::shown(path)))
}

/// Gives their paths in the problem's folder.
fn copy_validators(folder: &Path, draft: &mut Draft) -> Result<Vec<String>> {
    let single = "output_validator";
    if folder.join(single).is_dir() {
        draft.copy(&folder.join(single), Path::new(single))?;
        return Ok(vec![single.to_owned()]);
    }
    let several = Path::new("output_validators");
    let entries = fs::read_dir(folder.join(several)).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        entries.map(|entry| entry.file_name().to_string_lossy().into()).collect();
    names.retain(|name| !name.starts_with(['.', '-']));
    names.sort();
    names
        .iter()
        .try_for_each(|name| draft.copy(&folder.join(several).join(name), &several.join(name)))?;
    names.retain(|name| !name.ends_with(".h") && !name.ends_with(".md"));
    Ok(names.iter().map(|name| format!("output_validators/{name}")).collect())
}

fn add_cases(
    folder: &Path,
    common: &[String],
    uses_default: bool,
    draft: &mut Draft,
) -> Result<()> {
    let data = folder.join("data");
    let mut set = |cases: &Path, files: &[&Path]| -> Result<()> {
        let mut own = (cases == Path::new("")).then(Vec::new);
        for file in files {
            own = read_yaml::<Group>(&data.join(file))?
                .output_validator_args
                .as_ref()
                .map(words)
                .or(own);
        }
        if let Some(arguments) = own.map(|own| [common, &own].concat()) {
            if uses_default {
                Comparison::default()
                    .with_kattis_flags(&arguments)
                    .context("the package's validator flags")?;
            }
            draft.set_validator_args(&cases.to_string_lossy(), arguments);
        }
        Ok(())
    };
    let mut cases = CaseSet::stored(&data)?.cases;
    cases.retain(|case| {
        (case.name.starts_with("sample/") || case.name.starts_with("secret/"))
            && !case.name.contains("/-")
            && case.input.extension().is_some_and(|end| end == "in")
    });
    ensure!(!cases.is_empty(), "{} has no cases in sample/ or secret/", text::shown(&data));
    let groups: std::collections::BTreeSet<&Path> =
        cases.iter().flat_map(|case| Path::new(&case.name).ancestors().skip(1)).collect();
    for group in groups {
        set(group, &[&group.join("testdata.yaml"), &group.join("test_group.yaml")])?;
    }
    for case in &cases {
        set(Path::new(&case.name), &[Path::new(&format!("{}.yaml", case.name))])?;
    }
    cases.into_iter().for_each(|case| draft.copy_case(&case.name.clone(), case));
    Ok(())
}
