//! Kattis and ICPC problem packages, in the legacy format and in 2025-09.

use super::naming;
use super::settings_file::{mebibytes, read_text, read_yaml, seconds};
use super::source::Source;
use crate::cases::Stored;
use crate::model::{Case, Commands, Comparison, Protocol};
use crate::util::{files, paths, text};
use crate::workspace::{Content, Draft, Provenance};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_norway::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The keys of `problem.yaml` that change no verdict.
const DESCRIPTIVE: [&str; 14] = [
    "version",
    "credits",
    "author",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "embargo_until",
    "keywords",
    "languages",
    "allow_file_writing",
    "scoring",
    "grading",
    "libraries",
];
const DEFAULT_MEMORY_MIB: f64 = 2048.0;
const DEFAULT_VALIDATION_SECONDS: f64 = 60.0;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    problem_format_version: Value,
    name: Value,
    uuid: Option<String>,
    #[serde(rename = "type")]
    kind: Value,
    validation: Value,
    validator_flags: Value,
    limits: Option<Limits>,
    constants: Option<BTreeMap<String, Value>>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Limits {
    time_limit: Option<f64>,
    memory: Option<f64>,
    output: Option<f64>,
    validation_time: Option<f64>,
}

/// The settings of a group of cases, or of one.
#[derive(Default, Deserialize)]
struct Group {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Value>,
    args: Option<Value>,
}

/// The words of a string, or the items of a list.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(str::to_owned).collect(),
        Value::Sequence(items) => items.iter().filter_map(scalar).collect(),
        other => scalar(other).into_iter().collect(),
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

impl Package {
    fn is(&self, kind: &str) -> bool {
        [&self.kind, &self.validation].into_iter().flat_map(words).any(|word| word == kind)
    }

    fn title(&self) -> Option<&str> {
        match self.name.as_mapping() {
            Some(names) => names.get("en").or(names.values().next())?.as_str(),
            None => self.name.as_str(),
        }
    }

    /// The text with each `{{name}}` and `{{name.variant}}` replaced by its constant.
    fn with_constants(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (name, constant) in self.constants.iter().flatten() {
            if let Some(value) = scalar(constant.get("value").unwrap_or(constant)) {
                text = text.replace(&format!("{{{{{name}}}}}"), &value);
                text = text.replace(&format!("{{{{{name}.value}}}}"), &value);
            }
            for (variant, value) in constant.as_mapping().into_iter().flatten() {
                if let (Some(variant), Some(value)) = (variant.as_str(), scalar(value)) {
                    text = text.replace(&format!("{{{{{name}.{variant}}}}}"), &value);
                }
            }
        }
        text
    }
}

pub fn read(source: &Source) -> Result<Draft> {
    let folder = &source.folder;
    let package: Package = read_yaml(&folder.join("problem.yaml"))?;
    let version = words(&package.problem_format_version).concat();
    let is_legacy = version.is_empty() || version.starts_with("legacy");
    let is_known = is_legacy || version.starts_with("2023-07") || version.starts_with("2025-09");
    ensure!(is_known, "problem.yaml: the format version {version} is not one that grundy knows");
    for kind in ["multi-pass", "submit-answer"] {
        ensure!(!package.is(kind), "problem.yaml: {kind} problems are not supported");
    }

    let name = source.name();
    let provenance = package.uuid.clone().map_or_else(|| source.provenance(), Provenance::Unique);
    let mut draft = naming::draft(&name, package.title().unwrap_or(&name), None, provenance);
    draft.manifest.protocol = Some(Protocol::Kattis);
    let mut validators = Vec::new();
    if !is_legacy || package.is("custom") {
        validators = copy_validators(folder, &mut draft)?;
    }
    let uses_default = validators.is_empty();
    use_validators(&package, validators, &mut draft)?;
    set_limits(folder, package.limits.unwrap_or_default(), uses_default, &mut draft)?;
    add_cases(folder, &package, uses_default, &mut draft)?;
    let statements =
        ["statement/problem.en.md", "statement/problem.md"].map(|name| folder.join(name));
    if let Some(statement) = statements.iter().find(|file| file.is_file()) {
        draft.copy(statement, Path::new("statement.md"))?;
    }
    fill_in_constants(&package, &mut draft);
    name_what_is_left_out(source, &package, &mut draft);
    Ok(draft)
}

fn name_what_is_left_out(source: &Source, package: &Package, draft: &mut Draft) {
    if package.is("scoring") || package.is("score") {
        draft.lacks("scoring is not supported, so each case just passes or fails");
    }
    if source.has("include") {
        draft.lacks("the files in include/ are not added to the solution");
    }
    if source.has("static_validator") {
        draft.lacks("the static validator is not run");
    }
    if source.has("graders") {
        draft.lacks("its grader is not run, so every case must pass");
    }
    for key in package.others.keys().filter(|key| !DESCRIPTIVE.contains(&key.as_str())) {
        draft.lacks(format!("`{key}` in problem.yaml is not known, and is passed over"));
    }
}

fn fill_in_constants(package: &Package, draft: &mut Draft) {
    for (_, content) in &mut draft.files {
        if let Content::Copy(file) = content
            && let Ok(text) = text::read(file)
            && let filled = package.with_constants(&text)
            && filled != text
        {
            *content = if filled.starts_with("#!") {
                Content::Script(filled)
            } else {
                Content::Text(filled)
            };
        }
    }
}

fn set_limits(folder: &Path, limits: Limits, uses_default: bool, draft: &mut Draft) -> Result<()> {
    let manifest = &mut draft.manifest;
    manifest.time_limit = seconds(limits.time_limit.or(domjudge_time_limit(folder)?))?;
    manifest.memory_limit = mebibytes(limits.memory.or(Some(DEFAULT_MEMORY_MIB)))?;
    manifest.output_limit = mebibytes(limits.output)?;
    if !uses_default {
        manifest.checker_time_limit =
            seconds(limits.validation_time.or(Some(DEFAULT_VALIDATION_SECONDS)))?;
    }
    if manifest.time_limit.is_none() {
        draft.notes.push("the package has no time limit, so it is 2 s; set one with `test --time-limit S --save`".to_owned());
    }
    Ok(())
}

fn domjudge_time_limit(folder: &Path) -> Result<Option<f64>> {
    let parse = |number: &str, path: &Path| {
        let number = number.trim().trim_matches(['"', '\'']);
        number.parse().map(Some).with_context(|| format!("the time limit in {}", text::shown(path)))
    };
    let plain = folder.join(".timelimit");
    if plain.exists() {
        return parse(&read_text(&plain)?, &plain);
    }
    let ini = folder.join("domjudge-problem.ini");
    if ini.exists() {
        for line in read_text(&ini)?.lines() {
            if let Some((key, number)) = line.split_once('=')
                && key.trim() == "timelimit"
            {
                return parse(number, &ini);
            }
        }
    }
    Ok(None)
}

/// Gives their paths in the problem's folder.
fn copy_validators(folder: &Path, draft: &mut Draft) -> Result<Vec<String>> {
    let single = "output_validator";
    if folder.join(single).is_dir() {
        draft.copy(&folder.join(single), Path::new(single))?;
        return Ok(vec![single.to_owned()]);
    }
    let mut validators = Vec::new();
    for entry in files::entries(&folder.join("output_validators")) {
        let name = paths::name(&entry);
        if name.starts_with(['.', '-']) {
            continue;
        }
        let copy = format!("output_validators/{name}");
        draft.copy(&entry, Path::new(&copy))?;
        if !["h", "hpp", "md", "txt"].contains(&paths::extension(&entry).as_str()) {
            validators.push(copy);
        }
    }
    Ok(validators)
}

fn use_validators(package: &Package, validators: Vec<String>, draft: &mut Draft) -> Result<()> {
    let manifest = &mut draft.manifest;
    match (&validators[..], package.is("interactive")) {
        ([], false) if !package.is("custom") => manifest.ignore_case = Some(true),
        ([], _) => bail!("problem.yaml asks for an output validator, and the package has none"),
        ([only], true) => manifest.interactor = Some(only.clone()),
        (_, true) => bail!("an interactive problem can have only one output validator"),
        ([only], false) => manifest.checker = Some(Commands::One(only.clone())),
        (_, false) => manifest.checker = Some(Commands::Several(validators)),
    }
    Ok(())
}

fn add_cases(
    folder: &Path,
    package: &Package,
    uses_default: bool,
    draft: &mut Draft,
) -> Result<()> {
    let data = folder.join("data");
    let is_judged = |case: &Case| {
        (case.name.starts_with("sample/") || case.name.starts_with("secret/"))
            && !case.name.contains("/-")
            && paths::extension(&case.input) == "in"
    };
    let (cases, others): (Vec<Case>, Vec<Case>) =
        Stored::in_folder(&data)?.cases.into_iter().partition(is_judged);
    ensure!(!cases.is_empty(), "{} has no cases in sample/ or secret/", text::shown(&data));
    if !others.is_empty() {
        let names: Vec<String> = others.into_iter().map(|case| case.name).collect();
        draft.notes.push(format!(
            "the format does not judge these, so they are left out: {}",
            text::some_of(&names)
        ));
    }

    // Each group or case, with the files that may hold its settings.
    let mut settings = Vec::new();
    let groups: BTreeSet<&Path> =
        cases.iter().flat_map(|case| Path::new(&case.name).ancestors().skip(1)).collect();
    for group in groups {
        settings.push((
            paths::portable(group),
            vec![group.join("testdata.yaml"), group.join("test_group.yaml")],
        ));
    }
    for case in &cases {
        settings.push((case.name.clone(), vec![format!("{}.yaml", case.name).into()]));
        if data.join(format!("{}.files", case.name)).is_dir() {
            draft.lacks("the files in its cases' .files folders are not put beside the solution");
        }
    }
    for (name, files) in settings {
        let mut own = name.is_empty().then(Vec::new);
        for file in files {
            let group: Group = read_yaml(&data.join(file))?;
            own = group.output_validator_args.as_ref().map(words).or(own);
            if group.args.is_some_and(|args| !words(&args).is_empty()) {
                draft.lacks("its cases' `args` are not passed to the solution");
            }
        }
        let Some(own) = own else { continue };
        let stated = words(&package.validator_flags).into_iter().chain(own);
        let arguments: Vec<String> = stated.map(|word| package.with_constants(&word)).collect();
        if uses_default {
            Comparison::default()
                .with_kattis_flags(&arguments)
                .context("the package's validator flags")?;
        }
        draft.manifest.validator_args.insert(name, arguments);
    }

    for case in cases {
        draft.copy_case(case);
    }
    for file in files::entries(&data.join("sample")) {
        if paths::extension(&file) == "interaction" {
            draft.cases.push((Path::new("sample").join(paths::name(&file)), Content::Copy(file)));
        }
    }
    Ok(())
}
