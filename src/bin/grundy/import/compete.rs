//! cargo-compete packages: a contest's cases, its solutions and their crates.

use super::naming::{self, slug};
use super::settings_file::{read_text, read_yaml, seconds};
use super::source::Source;
use crate::model::{Commands, Mode};
use crate::util::{files, paths, text, toml_file};
use crate::workspace::{Content, Draft, Provenance};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_norway::Value as Yaml;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Suite {
    #[serde(rename = "type")]
    kind: String,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    rule: Yaml,
    cases: Vec<Case>,
    extend: Vec<Extension>,
}

#[derive(Deserialize)]
struct Case {
    name: Option<String>,
    #[serde(rename = "in")]
    input: String,
    out: Option<String>,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    rule: Option<Yaml>,
}

#[derive(Deserialize)]
struct Extension {
    path: Option<PathBuf>,
    #[serde(rename = "in")]
    input: Option<String>,
    out: Option<String>,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    rule: Option<Yaml>,
}

const OWN_RULES: &str = "some cases have their own `timelimit` or `match`, and get the problem's";

pub fn is_package(folder: &Path) -> bool {
    read_text(&folder.join("Cargo.toml")).is_ok_and(|text| text.contains("cargo-compete"))
}

fn at<'a>(value: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().try_fold(value, |value, key| value.get(key))
}

pub fn read(source: &Source) -> Result<Vec<Result<Draft>>> {
    let path = source.folder.join("Cargo.toml");
    let manifest: Value = toml_file::parse::<Table>(&read_text(&path)?, &path)?.into();
    let bins =
        at(&manifest, &["package", "metadata", "cargo-compete", "bin"]).and_then(Value::as_table);
    let bins = bins
        .filter(|bins| !bins.is_empty())
        .with_context(|| format!("{} lists no problems", text::shown(&path)))?;
    Ok(bins
        .iter()
        .map(|(bin, entry)| problem(source, &manifest, bin, entry).context(bin.clone()))
        .collect())
}

fn problem(source: &Source, manifest: &Value, bin: &str, entry: &Value) -> Result<Draft> {
    let folder = &source.folder;
    let contest = at(manifest, &["package", "name"]).and_then(Value::as_str).unwrap_or_default();
    let alias = entry.get("alias").and_then(Value::as_str).unwrap_or(bin);
    let url = at(entry, &["problem", "url"]).or(entry.get("problem")).and_then(Value::as_str);
    let place = Provenance::Place { path: source.origin.clone(), part: source.part.join(bin) };
    let mut draft =
        naming::draft(&format!("{contest}_{alias}"), &format!("{contest} {alias}"), url, place);
    draft.manifest.contest.get_or_insert(slug(contest));
    draft.manifest.letter = Some(slug(alias));

    let mut targets = manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
    let target = targets.find(|target| target.get("name").and_then(Value::as_str) == Some(bin));
    let stated = target.and_then(|target| target.get("path")?.as_str());
    let solution = folder.join(stated.map_or_else(|| format!("src/bin/{alias}.rs"), str::to_owned));
    if solution.is_file() {
        draft.solution = Some(("main.rs".into(), Content::Copy(solution)));
    }
    add_crates(folder, manifest, &mut draft)?;

    let variables =
        [("contest", contest), ("bin_alias", alias), ("bin_name", bin), ("problem", alias)];
    let path = suite_path(folder, &variables)?;
    ensure!(path.is_file(), "there is no file {}", text::shown(&path));
    add_suite(&path, folder, &mut draft).with_context(|| text::shown(&path))?;
    Ok(draft)
}

fn add_crates(folder: &Path, manifest: &Value, draft: &mut Draft) -> Result<()> {
    for (name, requirement) in
        manifest.get("dependencies").and_then(Value::as_table).into_iter().flatten()
    {
        let mut requirement = requirement.clone();
        if let Some(Value::String(path)) = requirement.get_mut("path") {
            *path = paths::portable(&std::path::absolute(folder.join(&path))?);
        }
        if requirement.get("workspace").is_some() {
            draft
                .notes
                .push(format!("{name} comes from its Cargo workspace; add it with `cargo add`"));
        } else {
            draft.crates.insert(name.clone(), requirement);
        }
    }
    Ok(())
}

fn add_suite(path: &Path, package: &Path, draft: &mut Draft) -> Result<()> {
    let suite: Suite = read_yaml(path)?;
    draft.manifest.interactive = suite.kind == "Interactive";
    if let Some(limit) = &suite.timelimit {
        draft.manifest.time_limit = seconds(Some(humantime::parse_duration(limit)?.as_secs_f64()))?;
    }
    set_rule(&suite.rule, package, draft)?;
    for (number, case) in (1..).zip(suite.cases) {
        let mut name = slug(&case.name.unwrap_or_default());
        if name.is_empty() || name.starts_with("sample") {
            name = "sample".to_owned();
        }
        let name = format!("{name}-{number}");
        if case.timelimit.is_some() || case.rule.is_some() {
            draft.lacks(OWN_RULES);
        }
        if case.out.is_some() || draft.manifest.checker.is_some() {
            draft.add_case(
                &name,
                Content::Text(case.input),
                Some(Content::Text(case.out.unwrap_or_default())),
            );
        } else {
            draft.lacks(format!("the case {name} has no answer, and is left out"));
        }
    }
    for extension in &suite.extend {
        extend(path, extension, draft)?;
    }
    Ok(())
}

/// Where the `compete.toml` above the package says that a problem's cases are.
fn suite_path(folder: &Path, variables: &[(&str, &str)]) -> Result<PathBuf> {
    let config =
        folder.ancestors().map(|outer| outer.join("compete.toml")).find(|file| file.is_file());
    let mut settings = Table::new();
    if let Some(config) = &config {
        settings = toml_file::parse(&read_text(config)?, config)?;
    }
    let stated = settings.get("test-suite").and_then(Value::as_str);
    let mut pieces =
        stated.unwrap_or("{{ manifest_dir }}/testcases/{{ bin_alias }}.yml").split("{{");
    let mut path = pieces.next().unwrap_or_default().to_owned();
    for (inside, after) in pieces.filter_map(|piece| piece.split_once("}}")) {
        let name = inside.split('|').next().unwrap_or_default().trim();
        match variables.iter().find(|(known, _)| *known == name) {
            Some((_, value)) => path += value,
            None if name == "manifest_dir" => path += &folder.to_string_lossy(),
            None => bail!("compete.toml: `{name}` is not known"),
        }
        path += after;
    }
    Ok(config.map_or_else(|| path.clone().into(), |config| config.with_file_name(&path)))
}

fn set_rule(rule: &Yaml, package: &Path, draft: &mut Draft) -> Result<()> {
    let part = |name: &str| match rule {
        Yaml::Tagged(tagged) if tagged.tag == name => Some(&tagged.value),
        _ => rule.get(name),
    };
    if let Some(errors) = part("Float") {
        let mut flags = Vec::new();
        for kind in ["absolute", "relative"] {
            if let Some(error) = errors.get(format!("{kind}_error")).and_then(Yaml::as_f64) {
                flags.extend([format!("float_{kind}_tolerance"), format!("{error:e}")]);
            }
        }
        draft.manifest.validator_args.insert(String::new(), flags);
    } else if let Some(command) = part("Checker").and_then(|checker| checker.get("cmd")?.as_str()) {
        draft.files.push(("checker.sh".into(), Content::Script(checker_script(command, package))));
        draft.manifest.checker = Some(Commands::One("checker.sh".to_owned()));
    } else {
        draft.manifest.compare = match rule.as_str() {
            Some("Exact") => Some(Mode::Exact),
            Some("Lines") => Some(Mode::Lines),
            Some("SplitWhitespace") => None,
            None if rule.is_null() => None,
            _ => bail!("`match` is not a rule that grundy knows"),
        };
    }
    Ok(())
}

/// cargo-compete runs the command in the package, and tells it the files in variables.
fn checker_script(command: &str, package: &Path) -> String {
    let package = paths::portable(package);
    let package = shell_words::quote(&package);
    let command = shell_words::quote(command);
    format!(
        "#!/bin/sh\nexport INPUT=\"$1\" ACTUAL_OUTPUT=\"$2\" EXPECTED_OUTPUT=\"$3\"\n\
         [ ! -d {package} ] || cd {package}\nbash -c {command}\n\
         case $? in 0) exit 0 ;; 126 | 127) exit 3 ;; *) exit 1 ;; esac\n"
    )
}

/// Adds the files that match two patterns, each with one `*`.
fn extend(suite: &Path, extension: &Extension, draft: &mut Draft) -> Result<()> {
    let Some(path) = &extension.path else {
        draft.notes.push(
            "the judge's own cases, which cargo-compete can download, are not imported".to_owned(),
        );
        return Ok(());
    };
    let folder = paths::folder(suite).join(path);
    if !folder.is_dir() {
        return Ok(());
    }
    let (Some((before, after)), Some(answer)) = (halves(&extension.input), halves(&extension.out))
    else {
        draft.lacks(format!(
            "the cases in {} are left out: a pattern of theirs has no `*`",
            path.display()
        ));
        return Ok(());
    };
    if extension.timelimit.is_some() || extension.rule.is_some() {
        draft.lacks(OWN_RULES);
    }
    for file in files::under(&folder)? {
        let path = paths::portable(&file);
        if let Some(name) = path.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)) {
            let answer = folder.join(format!("{}{name}{}", answer.0, answer.1));
            let answer = answer.is_file().then_some(Content::Copy(answer));
            draft.add_case(&format!("more/{name}"), Content::Copy(folder.join(&file)), answer);
        }
    }
    Ok(())
}

fn halves(pattern: &Option<String>) -> Option<(&str, &str)> {
    pattern.as_ref()?.trim_start_matches('/').split_once('*')
}
