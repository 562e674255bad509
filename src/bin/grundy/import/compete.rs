//! cargo-compete packages: a contest's cases, its solutions and their crates.

use super::keys::Keys;
use super::naming::{self, slug};
use super::settings_file::{read_text, read_yaml, seconds};
use super::source::Source;
use crate::model::{CaseRules, Commands, Mode, Seconds};
use crate::util::{files, paths, text, toml_file};
use crate::workspace::{Content, Draft, Provenance};
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value as Yaml;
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
    #[serde(flatten)]
    others: Others,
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
    #[serde(flatten)]
    others: Others,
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
    #[serde(flatten)]
    others: Others,
}

/// The keys that nothing here reads.
type Others = serde_json::Map<String, Yaml>;

const OWN_RULES: &str = "some cases have their own `match`, and get the problem's";

pub fn is_package(folder: &Path) -> bool {
    read_text(&folder.join("Cargo.toml")).is_ok_and(|text| text.contains("cargo-compete"))
}

fn at<'a>(value: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().try_fold(value, |value, key| value.get(key))
}

/// There are none in a package that is only a library.
pub fn read(source: &Source) -> Result<Vec<Result<Draft>>> {
    let path = source.folder.join("Cargo.toml");
    let manifest: Value = toml_file::parse::<Table>(&read_text(&path)?, &path)?.into();
    let mut drafts = Vec::new();
    for kind in ["bin", "example"] {
        let listed = at(&manifest, &["package", "metadata", "cargo-compete", kind]);
        for (key, entry) in listed.and_then(Value::as_table).into_iter().flatten() {
            drafts.push(problem(source, &manifest, kind, key, entry).context(key.clone()));
        }
    }
    Ok(drafts)
}

/// `kind` is that of its cargo target.
fn problem(
    source: &Source,
    manifest: &Value,
    kind: &str,
    key: &str,
    entry: &Value,
) -> Result<Draft> {
    let folder = &source.folder;
    let contest = at(manifest, &["package", "name"]).and_then(Value::as_str).unwrap_or_default();
    // The key is the target's name; in early versions it was the alias.
    let bin = entry.get("name").and_then(Value::as_str).unwrap_or(key);
    let alias = entry.get("alias").and_then(Value::as_str).unwrap_or(key);
    let url = at(entry, &["problem", "url"]).or(entry.get("problem")).and_then(Value::as_str);
    // `cargo compete migrate` leaves a blank to fill in.
    let url = url.filter(|url| !url.contains("<FIXME"));
    let place = Provenance::Place { path: source.origin.clone(), part: source.part.join(key) };
    let mut draft =
        naming::draft(&format!("{contest}_{alias}"), &format!("{contest} {alias}"), url, place);
    draft.manifest.contest.get_or_insert(slug(contest));
    draft.manifest.letter = Some(slug(alias));

    let mut targets = manifest.get(kind).and_then(Value::as_array).into_iter().flatten();
    let target = targets.find(|target| target.get("name").and_then(Value::as_str) == Some(bin));
    let stated = target.and_then(|target| target.get("path")?.as_str()).map(str::to_owned);
    let usual = if kind == "bin" { "src/bin" } else { "examples" };
    let mut places =
        stated.into_iter().chain([alias, bin].map(|name| format!("{usual}/{name}.rs")));
    match places.find(|place| folder.join(place).is_file()) {
        Some(place) => draft.solution = Some(("main.rs".into(), Content::Copy(folder.join(place)))),
        None => draft.notes.push("its solution was not found".to_owned()),
    }
    if folder.join("src/lib.rs").is_file() {
        draft.notes.push("its package's src/lib.rs is left where it is".to_owned());
    }
    add_crates(folder, manifest, &mut draft)?;

    let variables =
        [("contest", contest), ("bin_alias", alias), ("bin_name", bin), ("problem", alias)];
    let path = suite_path(folder, &variables)?;
    if path.is_file() {
        add_suite(&path, folder, &mut draft).with_context(|| text::shown(&path))?;
    } else {
        draft.notes.push(format!("it has no cases, since there is no {}", text::shown(&path)));
    }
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
    draft.manifest.time_limit = time_limit(&suite.timelimit)?;
    name_unknown(suite.others, &[], draft);
    set_rule(&suite.rule, package, draft)?;
    for (number, case) in (1..).zip(suite.cases) {
        let mut name = slug(&case.name.unwrap_or_default());
        if name.is_empty() || name.starts_with("sample") {
            name = "sample".to_owned();
        }
        let name = format!("{name}-{number}");
        if case.rule.is_some() {
            draft.lacks(OWN_RULES);
        }
        name_unknown(case.others, &[], draft);
        limit_case(&name, &case.timelimit, draft)?;
        let answer = case.out.or(draft.manifest.checker.as_ref().map(|_| String::new()));
        if answer.is_none() {
            draft.mark_unanswered(&name);
        }
        draft.add_case(&name, Content::Text(case.input), answer.map(Content::Text));
    }
    for extension in &suite.extend {
        extend(path, extension, draft)?;
    }
    Ok(())
}

fn time_limit(stated: &Option<String>) -> Result<Option<Seconds>> {
    let duration = stated.as_deref().map(humantime::parse_duration).transpose()?;
    seconds(duration.map(|duration| duration.as_secs_f64()))
}

fn limit_case(name: &str, stated: &Option<String>, draft: &mut Draft) -> Result<()> {
    if let time_limit @ Some(_) = time_limit(stated)? {
        draft
            .manifest
            .cases
            .insert(name.to_owned(), CaseRules { time_limit, ..CaseRules::default() });
    }
    Ok(())
}

fn name_unknown(others: Others, harmless: &[&str], draft: &mut Draft) {
    Keys::new("its file of cases".to_owned(), others).finish(harmless, draft);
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
    // Written as a tag, `!Float`, the name does not reach us, and only the keys tell.
    let part = |name: &str, key: &str| rule.get(name).or(rule.get(key).map(|_| rule));
    if let Some(errors) = part("Float", "absolute_error").or(part("Float", "relative_error")) {
        let mut flags = Vec::new();
        for kind in ["absolute", "relative"] {
            if let Some(error) = errors.get(format!("{kind}_error")).and_then(Yaml::as_f64) {
                flags.extend([format!("float_{kind}_tolerance"), format!("{error:e}")]);
            }
        }
        draft.manifest.validator_args.insert(String::new(), flags);
    } else if let Some(command) =
        part("Checker", "cmd").and_then(|checker| checker.get("cmd")?.as_str())
    {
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
    name_unknown(extension.others.clone(), &["type", "problem"], draft);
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
    if extension.rule.is_some() {
        draft.lacks(OWN_RULES);
    }
    for file in files::under(&folder)? {
        let path = paths::portable(&file);
        if let Some(name) = path.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)) {
            let answer = folder.join(format!("{}{name}{}", answer.0, answer.1));
            let answer = answer.is_file().then_some(Content::Copy(answer));
            let name = format!("more/{name}");
            limit_case(&name, &extension.timelimit, draft)?;
            if answer.is_none() {
                draft.mark_unanswered(&name);
            }
            draft.add_case(&name, Content::Copy(folder.join(&file)), answer);
        }
    }
    Ok(())
}

fn halves(pattern: &Option<String>) -> Option<(&str, &str)> {
    pattern.as_ref()?.trim_start_matches('/').split_once('*')
}
