//! Packages from Codeforces' Polygon.

use super::settings_file::{DEEPEST, mebibytes, read_text, seconds};
use super::source::Source;
use super::{naming, testlib};
use crate::cases::Stored;
use crate::model::{Commands, FileName};
use crate::util::{paths, text};
use crate::workspace::{Draft, Provenance};
use anyhow::{Context, Result, anyhow, ensure};
use roxmltree::{Document, Node};
use std::path::Path;

pub fn read(source: &Source) -> Result<Draft> {
    let path = source.folder.join("problem.xml");
    let xml = read_text(&path)?;
    ensure!(!is_too_deep(&xml), "{} is nested more than {DEEPEST} deep", text::shown(&path));
    let document = Document::parse(&xml).with_context(|| text::shown(&path))?;
    let root = document.root_element();

    let name = root.attribute("short-name").map_or_else(|| source.name(), str::to_owned);
    let title = find(root, "name").and_then(|node| node.attribute("value")).unwrap_or(&name);
    let provenance = root
        .attribute("url")
        .map_or_else(|| source.provenance(), |url| Provenance::Unique(url.to_owned()));
    let mut draft = naming::draft(&name, title, None, provenance);

    let judging = find(root, "judging").unwrap_or(root);
    ensure!(
        judging.attribute("run-count").is_none_or(|count| count == "1"),
        "problem.xml: problems that run a solution more than once are not supported"
    );
    draft.manifest.input_file = named_file(judging, "input-file", "stdin")?;
    draft.manifest.output_file = named_file(judging, "output-file", "stdout")?;
    let testsets: Vec<Node> =
        judging.descendants().filter(|node| node.has_tag_name("testset")).collect();
    let main = testsets.iter().find(|set| set.attribute("name") == Some("tests"));
    add_tests(source, *main.or(testsets.first()).unwrap_or(&judging), &mut draft)?;
    for name in testsets.iter().filter_map(|set| set.attribute("name")) {
        // Pretests are among the tests.
        if main.is_some() && !["tests", "pretests"].contains(&name) {
            draft.lacks(format!("the testset `{name}` is left out"));
        }
    }

    draft.manifest.checker = copy_program(source, root, "checker", &mut draft)?.map(Commands::One);
    draft.manifest.interactor = copy_program(source, root, "interactor", &mut draft)?;
    let is_for_solutions =
        |node: Node| node.has_tag_name("asset") && node.attribute("name") == Some("solution");
    if root.descendants().any(is_for_solutions) {
        draft.lacks("its grader is not built with the solution");
    }
    Ok(draft)
}

fn find<'a>(outer: Node<'a, 'a>, tag: &str) -> Option<Node<'a, 'a>> {
    outer.descendants().find(|node| node.has_tag_name(tag))
}

fn is_too_deep(xml: &str) -> bool {
    let mut depth = 0_usize;
    for tag in xml.split('<').skip(1) {
        let inside = tag.split('>').next().unwrap_or_default();
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.starts_with(['?', '!']) && !inside.ends_with('/') {
            depth += 1;
        }
        if depth > DEEPEST {
            return true;
        }
    }
    false
}

fn named_file(judging: Node, key: &str, standard: &str) -> Result<Option<FileName>> {
    match judging.attribute(key) {
        Some(name) if !name.is_empty() && name != standard => {
            name.parse().map(Some).map_err(|reason| anyhow!("problem.xml, {key}: {reason}"))
        }
        _ => Ok(None),
    }
}

fn add_tests(source: &Source, testset: Node, draft: &mut Draft) -> Result<()> {
    let text_of = |tag| find(testset, tag).and_then(|node| node.text()).map(str::trim);
    let number = |tag| {
        text_of(tag)
            .map(str::parse::<f64>)
            .transpose()
            .with_context(|| format!("problem.xml, {tag}"))
    };
    draft.manifest.time_limit = seconds(number("time-limit")?.map(|millis| millis / 1000.0))?;
    draft.manifest.memory_limit =
        mebibytes(number("memory-limit")?.map(|bytes| bytes / f64::from(1 << 20)))?;

    let tests: Vec<Node> = testset.descendants().filter(|node| node.has_tag_name("test")).collect();
    let count = tests.len().max(number("test-count")?.unwrap_or(0.0) as usize);
    let pattern = Path::new(text_of("input-path-pattern").unwrap_or("tests/%02d"));
    let folder =
        paths::within(paths::folder(pattern)).context("the tests lie outside the package")?;
    let folder = source.folder.join(folder);
    let cases = if folder.is_dir() { Stored::in_folder(&folder)?.cases } else { Vec::new() };
    ensure!(
        cases.len() >= count.max(1),
        "the package holds {} of its {count} tests; download the full one",
        cases.len()
    );
    if tests.iter().any(|test| test.has_attribute("points")) {
        draft.lacks("scoring is not supported, so each case just passes or fails");
    }
    for (index, mut case) in cases.into_iter().enumerate() {
        if tests.get(index).is_some_and(|test| test.attribute("sample") == Some("true")) {
            case.name.insert_str(0, "sample-");
        }
        draft.copy_case(case);
    }
    Ok(())
}

fn copy_program(
    source: &Source,
    root: Node,
    role: &str,
    draft: &mut Draft,
) -> Result<Option<String>> {
    let Some(program) = find(root, role) else { return Ok(None) };
    let Some(stated) = find(program, "source").and_then(|node| node.attribute("path")) else {
        draft.lacks(format!("the package has no source for its {role}"));
        return Ok(None);
    };
    let path = paths::within(Path::new(stated))
        .with_context(|| format!("the {role} lies outside the package"))?;
    testlib::copy_program(&source.folder, &path, role, draft).map(Some)
}
