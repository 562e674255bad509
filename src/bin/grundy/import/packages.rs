//! Folders of cases: bare, from Luogu, from Library Checker and from Polygon.

use super::{naming, read_text, read_yaml};
use crate::archive;
use crate::problem::{CaseSet, parse_toml};
use crate::text;
use crate::workspace::Draft;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::path::Path;

/// `origin` is the folder or the zip file that the user named.
pub fn bare_cases(folder: &Path, name: &str, origin: &Path) -> Result<Draft> {
    // `abc400_a/test` is a problem called abc400_a.
    let is_generic =
        ["test", "tests", "testcases", "testdata", "cases", "data", "samples"].contains(&name);
    let outer = origin.parent().and_then(Path::file_name).filter(|_| is_generic && origin.is_dir());
    let name = &outer
        .map(|it| it.to_string_lossy())
        .filter(|it| !it.starts_with('.'))
        .unwrap_or(name.into());
    let mut draft = naming::draft(name, name, "");
    add_cases(folder, origin, &mut draft)?;
    if folder.join("checker.cpp").is_file() {
        copy_program(folder, Path::new("checker.cpp"), "checker", &mut draft)?;
    }
    // Luogu has limits for each case, in milliseconds and KB.
    let config: serde_norway::Mapping = read_yaml(&folder.join("config.yml"))?;
    let largest =
        |key: &str| config.values().filter_map(|case| case.get(key)?.as_f64()).reduce(f64::max);
    draft.set_limit("time-limit", largest("timeLimit").map(|millis| millis / 1000.0));
    draft.set_limit("memory-limit", largest("memoryLimit").map(|kib| kib / 1024.0));
    Ok(draft)
}

pub fn library_checker(folder: &Path, name: &str) -> Result<Draft> {
    #[derive(Deserialize)]
    struct Info {
        title: String,
        timelimit: f64,
    }
    let path = folder.join("info.toml");
    let info: Info = parse_toml(&read_text(&path)?, &path)?;
    ensure!(
        folder.join("in").is_dir(),
        "{} has no cases yet; its generate.py makes them",
        text::shown(folder)
    );
    let mut draft =
        naming::draft(name, &info.title, &format!("https://judge.yosupo.jp/problem/{name}"));
    draft.set_limit("time-limit", Some(info.timelimit));
    draft.set("memory-limit", 1024);
    add_cases(folder, folder, &mut draft)?;
    copy_program(folder, Path::new("checker.cpp"), "checker", &mut draft)?;
    Ok(draft)
}

pub fn polygon(folder: &Path, name: &str) -> Result<Draft> {
    let path = folder.join("problem.xml");
    let text = read_text(&path)?;
    let document = roxmltree::Document::parse(&text).with_context(|| text::shown(&path))?;
    let root = document.root_element();
    let find = |tag: &str| root.descendants().find(|node| node.has_tag_name(tag));
    let number = |tag: &str| find(tag).and_then(|node| node.text()?.trim().parse::<f64>().ok());
    let name = root.attribute("short-name").unwrap_or(name);
    let mut draft = naming::draft(
        name,
        find("name").and_then(|node| node.attribute("value")).unwrap_or(name),
        "",
    );
    draft.set_limit("time-limit", number("time-limit").map(|millis| millis / 1000.0));
    draft.set_limit("memory-limit", number("memory-limit").map(|bytes| bytes / f64::from(1 << 20)));
    for role in ["checker", "interactor"] {
        let source = find(role).and_then(|node| {
            node.children().find(|it| it.has_tag_name("source"))?.attribute("path")
        });
        if let Some(source) = source {
            let source = archive::within(Path::new(source))
                .with_context(|| format!("the {role} lies outside the package"))?;
            copy_program(folder, &source, role, &mut draft)?;
        }
    }
    let tests: Vec<_> = find("tests")
        .iter()
        .flat_map(|node| node.children().filter(|it| it.is_element()))
        .collect();
    let cases = CaseSet::stored(&folder.join("tests"))?.cases;
    ensure!(
        cases.len() >= tests.len().max(1),
        "the package holds {} of its {} tests; download the full one",
        cases.len(),
        tests.len()
    );
    for (index, case) in cases.into_iter().enumerate() {
        let is_sample =
            tests.get(index).is_some_and(|test| test.attribute("sample") == Some("true"));
        draft.copy_case(&format!("{}{}", if is_sample { "sample-" } else { "" }, case.name), case);
    }
    Ok(draft)
}

fn add_cases(folder: &Path, origin: &Path, draft: &mut Draft) -> Result<()> {
    let set = CaseSet::stored(folder)?;
    ensure!(!set.cases.is_empty(), "no problem and no cases found in {}", text::shown(origin));
    draft.notes.extend(set.warnings);
    for case in set.cases {
        if case.answer.is_none() {
            draft.notes.push(format!("the case {} has no answer file", case.name));
        }
        draft.copy_case(&case.name.clone(), case);
    }
    Ok(())
}

/// Copies a testlib program with the headers that such packages keep for it.
fn copy_program(folder: &Path, source: &Path, role: &str, draft: &mut Draft) -> Result<()> {
    let copy = Path::new(role).with_extension(source.extension().unwrap_or_default());
    draft.copy(&folder.join(source), &copy)?;
    draft.set(role, &*copy.to_string_lossy());
    for header in ["testlib.h", "params.h"] {
        let mut places =
            ["", "files", "../../common"].iter().map(|place| folder.join(place).join(header));
        if let Some(found) = places.find(|it| it.is_file()) {
            draft.copy(&found, Path::new(header))?;
        }
    }
    Ok(())
}
