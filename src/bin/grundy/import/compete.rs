//! cargo-compete packages: a contest's cases, its solutions and their crates.

use super::naming::{self, slug};
use super::{read_text, read_yaml};
use crate::problem::parse_toml;
use crate::workspace::{Content, Draft};
use crate::{files, text};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Suite {
    #[serde(rename = "type")]
    kind: String,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    rule: serde_norway::Value,
    cases: Vec<Case>,
    extend: Vec<Extension>,
}

#[derive(Deserialize)]
struct Case {
    name: Option<String>,
    #[serde(rename = "in")]
    input: String,
    out: Option<String>,
}

#[derive(Deserialize)]
struct Extension {
    path: Option<PathBuf>,
    #[serde(rename = "in")]
    input: Option<String>,
    out: Option<String>,
}

pub fn is_package(folder: &Path) -> bool {
    read_text(&folder.join("Cargo.toml")).is_ok_and(|text| text.contains("cargo-compete"))
}

fn at<'a>(value: &'a Value, keys: &str) -> Option<&'a Value> {
    keys.split('.').try_fold(value, |value, key| value.get(key))
}

pub fn read(folder: &Path) -> Result<Vec<Result<Draft>>> {
    let path = folder.join("Cargo.toml");
    let manifest: Value = parse_toml::<Table>(&read_text(&path)?, &path)?.into();
    let bins = at(&manifest, "package.metadata.cargo-compete.bin").and_then(Value::as_table);
    let bins = bins
        .filter(|it| !it.is_empty())
        .with_context(|| format!("{} lists no problems", text::shown(&path)))?;
    Ok(bins
        .iter()
        .map(|(bin, entry)| problem(folder, &manifest, bin, entry).context(bin.clone()))
        .collect())
}

fn problem(folder: &Path, manifest: &Value, bin: &str, entry: &Value) -> Result<Draft> {
    let contest = at(manifest, "package.name").and_then(Value::as_str).unwrap_or_default();
    let alias = entry.get("alias").and_then(Value::as_str).unwrap_or(bin);
    let url = at(entry, "problem.url")
        .or(entry.get("problem"))
        .and_then(Value::as_str)
        .unwrap_or_default();
    let mut draft =
        naming::draft(&format!("{contest}_{alias}"), &format!("{contest} {alias}"), url);
    if draft.text("contest").is_none() {
        draft.set("contest", slug(contest));
    }
    draft.set("letter", slug(alias));

    let mut targets = manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
    let target = targets.find(|it| it.get("name").and_then(Value::as_str) == Some(bin));
    let stated = target.and_then(|it| it.get("path")?.as_str());
    let source = folder.join(stated.map_or_else(|| format!("src/bin/{alias}.rs"), str::to_owned));
    if source.is_file() {
        draft.copy(&source, Path::new("main.rs"))?;
    }
    for (name, requirement) in
        manifest.get("dependencies").and_then(Value::as_table).into_iter().flatten()
    {
        let mut requirement = requirement.clone();
        if let Some(Value::String(path)) = requirement.get_mut("path") {
            *path = std::path::absolute(folder.join(&path))?.to_string_lossy().into();
        }
        if requirement.get("workspace").is_none() {
            draft.crates.insert(name.clone(), requirement);
        }
    }

    let path = suite_path(
        folder,
        [("contest", contest), ("bin_alias", alias), ("bin_name", bin), ("problem", alias)],
    )?;
    ensure!(path.is_file(), "there is no file {}", text::shown(&path));
    let suite: Suite = read_yaml(&path)?;
    if suite.kind == "Interactive" {
        draft.set("interactive", true);
    }
    let limit = suite.timelimit.as_deref().map(humantime::parse_duration).transpose();
    draft.set_limit(
        "time-limit",
        limit.with_context(|| text::shown(&path))?.map(|it| it.as_secs_f64()),
    );
    set_rule(&suite.rule, &mut draft);
    for (number, case) in (1..).zip(suite.cases) {
        let name = slug(&case.name.unwrap_or_default());
        let name = if name.is_empty() || name.starts_with("sample") {
            format!("sample-{number}")
        } else {
            format!("{name}-{number}")
        };
        match case.out.or_else(|| draft.text("checker").map(|_| String::new())) {
            Some(out) => draft.add_case(&name, Content::Text(case.input), Some(Content::Text(out))),
            None => draft.notes.push(format!("the case {name} has no answer, and is left out")),
        }
    }
    suite.extend.iter().try_for_each(|extension| extend(&path, extension, &mut draft))?;
    Ok(draft)
}

/// Where the `compete.toml` above the package says that a problem's cases are.
fn suite_path(folder: &Path, variables: [(&str, &str); 4]) -> Result<PathBuf> {
    let config = folder.ancestors().map(|it| it.join("compete.toml")).find(|it| it.is_file());
    let settings =
        config.as_ref().map(|it| parse_toml::<Table>(&read_text(it)?, it)).transpose()?;
    let stated = settings.as_ref().and_then(|it| it.get("test-suite")?.as_str());
    let mut pieces =
        stated.unwrap_or("{{ manifest_dir }}/testcases/{{ bin_alias }}.yml").split("{{");
    let mut path = pieces.next().unwrap_or_default().to_owned();
    for (inside, after) in pieces.filter_map(|piece| piece.split_once("}}")) {
        let name = inside.split('|').next().unwrap_or_default().trim();
        let known = variables.iter().find(|it| it.0 == name).map(|it| it.1.into());
        path += &known
            .or((name == "manifest_dir").then(|| folder.to_string_lossy()))
            .with_context(|| format!("compete.toml: `{name}` is not known"))?;
        path += after;
    }
    Ok(config.map_or_else(|| path.clone().into(), |it| it.with_file_name(&path)))
}

fn set_rule(rule: &serde_norway::Value, draft: &mut Draft) {
    let part = |name: &str| match rule {
        serde_norway::Value::Tagged(tagged) => Some(&tagged.value).filter(|_| tagged.tag == name),
        _ => rule.get(name),
    };
    match (rule.as_str(), part("Float"), part("Checker").and_then(|it| it.get("cmd")?.as_str())) {
        (Some("Exact"), ..) => draft.set("compare", "exact"),
        (Some("Lines"), ..) => draft.set("compare", "lines"),
        (_, Some(errors), _) => {
            let flag = |kind| {
                Some([
                    format!("float_{kind}_tolerance"),
                    format!("{:e}", errors.get(format!("{kind}_error"))?.as_f64()?),
                ])
            };
            draft.set_validator_args(
                "",
                ["absolute", "relative"].into_iter().filter_map(flag).flatten().collect(),
            );
        }
        (.., Some(command)) => {
            let variables = r#"INPUT="$1" ACTUAL_OUTPUT="$2" EXPECTED_OUTPUT="$3""#;
            let script = format!(
                "#!/bin/sh\n{variables} bash -c {} || exit 1\n",
                shell_words::quote(command)
            );
            draft.files.push(("checker.sh".into(), Content::Script(script)));
            draft.set("checker", "checker.sh");
        }
        _ => {}
    }
}

/// Adds the files that match two patterns, each with one `*`.
fn extend(suite: &Path, extension: &Extension, draft: &mut Draft) -> Result<()> {
    fn halves(pattern: &Option<String>) -> Option<(&str, &str)> {
        pattern.as_ref()?.trim_start_matches('/').split_once('*')
    }
    let folder = extension
        .path
        .as_ref()
        .map(|it| suite.with_file_name("").join(it))
        .filter(|it| it.is_dir());
    let (Some(folder), Some(input), Some(out)) =
        (folder, halves(&extension.input), halves(&extension.out))
    else {
        return Ok(());
    };
    for file in files::under(&folder)? {
        if let Some(name) =
            file.to_str().and_then(|it| it.strip_prefix(input.0)?.strip_suffix(input.1))
        {
            let answer =
                Some(folder.join(format!("{}{name}{}", out.0, out.1))).filter(|it| it.is_file());
            draft.add_case(
                &format!("more/{name}"),
                Content::Copy(folder.join(&file)),
                answer.map(Content::Copy),
            );
        }
    }
    Ok(())
}
