//! Packages from Codeforces' Polygon.

use super::settings_file::{mebibytes, read_text, seconds};
use super::source::Source;
use super::{naming, testlib};

use crate::model::{
    Answer, Case, CaseRules, Commands, FileName, Group, Handover, PointScale, Points, Rule,
};
use crate::util::{files, paths, text};
use crate::workspace::{Draft, Provenance};
use anyhow::{Context, Result, anyhow, bail, ensure};
use roxmltree::{Document, Node};
use std::num::NonZero;
use std::path::{Path, PathBuf};

/// The parser recurses on nesting.
const DEEPEST: usize = 128;

/// The elements whose content may change a verdict, each with the names that it may hold.
const KNOWN: [(&str, &str); 7] = [
    (
        "problem",
        "revision short-name url names statements tutorials judging files assets properties stresses tags documents materials",
    ),
    (
        "judging",
        "cpu-name cpu-speed input-file output-file run-count treat-points-from-checker-as-percent testset",
    ),
    (
        "testset",
        "name time-limit memory-limit test-count input-path-pattern answer-path-pattern output-path-pattern tests groups",
    ),
    ("test", "method cmd from-file sample description points group verdict"),
    ("group", "name points points-policy feedback-policy dependencies"),
    ("assets", "checker interactor validator validators solutions programs"),
    ("interactor", "source binary runs"),
];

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
    add_grader(source, root, &mut draft)?;
    set_passes(root, judging, &mut draft)?;
    let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    if is_percent || !draft.manifest.groups.is_empty() {
        draft.manifest.points =
            Some(if is_percent { PointScale::Percent } else { PointScale::Absolute });
    }
    name_unknown(root, &mut draft);
    Ok(draft)
}

fn name_unknown(root: Node, draft: &mut Draft) {
    for node in root.descendants() {
        let tag = node.tag_name().name();
        let Some((_, known)) = KNOWN.iter().find(|(name, _)| *name == tag) else { continue };
        let children =
            node.children().filter(Node::is_element).map(|child| child.tag_name().name());
        for name in node.attributes().map(|attribute| attribute.name()).chain(children) {
            if !known.split(' ').any(|known| known == name) {
                draft.lacks(format!(
                    "`{name}` in problem.xml's <{tag}> is not known, and is passed over"
                ));
            }
        }
    }
}

/// The draft has its interactor already.
fn set_passes(root: Node, judging: Node, draft: &mut Draft) -> Result<()> {
    let is_tagged =
        |node: Node| node.has_tag_name("tag") && node.attribute("value") == Some("run-twice");
    match judging.attribute("run-count") {
        None | Some("1") if !root.descendants().any(is_tagged) => return Ok(()),
        None | Some("1" | "2") => {}
        Some(count) => bail!("problem.xml: a run-count of {count} is not supported"),
    }
    let runs =
        find(root, "runs").map(|runs| runs.children().filter_map(|run| run.text()).map(str::trim));
    let runs: Vec<&str> = runs.into_iter().flatten().filter(|run| !run.is_empty()).collect();
    draft.manifest.passes = NonZero::new(2);
    draft.manifest.handover = Some(match runs[..] {
        _ if draft.manifest.interactor.is_none() => Handover::Checker,
        [] | ["1"] => Handover::InteractorOnce,
        ["1", "2"] => Handover::Interactor,
        _ => bail!("problem.xml: an interactor for the runs {} is not supported", runs.join(", ")),
    });
    Ok(())
}

/// The resources that are for solutions.
fn add_grader(source: &Source, root: Node, draft: &mut Draft) -> Result<()> {
    let resources = find(root, "resources").into_iter().flat_map(|node| node.children());
    for file in resources {
        let has = |tag: &str, name| {
            file.descendants().any(|it| it.has_tag_name(tag) && it.attribute("name") == Some(name))
        };
        let Some(stated) = file.attribute("path").filter(|_| has("asset", "solution")) else {
            continue;
        };
        if has("stage", "run") && !has("stage", "compile") {
            draft.lacks(format!("{stated} is not put beside the solution as it runs"));
            continue;
        }
        let path = inside(stated)?;
        draft.copy(&source.folder.join(&path), &Path::new("grader").join(paths::name(&path)))?;
        draft.manifest.grader = Some(Commands::One("grader".to_owned()));
    }
    Ok(())
}

fn inside(stated: &str) -> Result<PathBuf> {
    paths::within(Path::new(stated))
        .with_context(|| format!("problem.xml: {stated} lies outside the package"))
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
    let inputs = text_of("input-path-pattern").unwrap_or("tests/%02d");
    let answers = text_of("answer-path-pattern").map_or(format!("{inputs}.a"), str::to_owned);
    let mut cases = Vec::new();
    for number in 1..=count {
        let input = source.folder.join(numbered(inputs, number)?);
        if !input.is_file() {
            break;
        }
        let is_sample =
            tests.get(number - 1).is_some_and(|test| test.attribute("sample") == Some("true"));
        let name = format!("{}{}", if is_sample { "sample-" } else { "" }, paths::name(&input));
        let answer =
            Some(source.folder.join(numbered(&answers, number)?)).filter(|it| it.is_file());
        cases.push(Case::new(name, input, answer.map_or(Answer::Lost, Answer::File)));
    }
    ensure!(
        cases.len() >= count.max(1),
        "the package holds {} of its {count} tests; download the full one",
        cases.len()
    );
    let lost = cases.iter().filter(|case| case.answer == Answer::Lost).count();
    ensure!(
        lost == 0 || find(testset.document().root(), "interactor").is_some(),
        "{lost} of its {count} tests have no answer file; download the full package, or make the answers with its main solution"
    );
    let held = files::entries(paths::folder(&cases[0].input)).len();
    if held > 2 * count - lost {
        draft.notes.push(format!(
            "the folder of tests holds more than the {count} that problem.xml lists"
        ));
    }
    add_groups(testset, &tests, &cases, draft)?;
    for case in cases {
        draft.copy_case(case);
    }
    Ok(())
}

/// The path that a pattern such as `tests/%02d` gives.
fn numbered(pattern: &str, number: usize) -> Result<PathBuf> {
    let parts =
        pattern.split_once('%').and_then(|(start, rest)| Some((start, rest.split_once('d')?)));
    let (start, (width, end)) =
        parts.with_context(|| format!("problem.xml: {pattern} has no %d"))?;
    let width = usize::from(width.parse::<u8>().unwrap_or(0));
    inside(&format!("{start}{number:0width$}{end}"))
}

/// There are none unless something has points.
fn add_groups(testset: Node, tests: &[Node], cases: &[Case], draft: &mut Draft) -> Result<()> {
    let points = |node: Node| -> Result<Option<Points>> {
        let Some(stated) = node.attribute("points") else { return Ok(None) };
        Ok(Some(stated.parse::<f64>().context("problem.xml, points")?.try_into()?))
    };
    let listed: Vec<Node> = testset.descendants().filter(|it| it.has_tag_name("group")).collect();
    let mut groups: Vec<Group> = Vec::new();
    let mut rules = std::collections::BTreeMap::new();
    for (test, case) in tests.iter().zip(cases) {
        let name = test.attribute("group").unwrap_or("tests");
        let stated = listed.iter().copied().find(|it| it.attribute("name") == Some(name));
        let position = groups.iter().position(|group| group.name == name).unwrap_or(groups.len());
        if position == groups.len() {
            groups.push(group_of(name, stated)?);
        }
        let group = &mut groups[position];
        let score = points(*test)?.unwrap_or_default();
        group.cases.push(case.name.clone());
        group.score.0 += score.0;
        if group.rule == Rule::Sum {
            rules.insert(
                case.name.clone(),
                CaseRules { score: Some(score), ..CaseRules::default() },
            );
        } else if let Some(whole) = stated.map(points).transpose()?.flatten() {
            group.score = whole;
        }
    }
    if groups.iter().any(|group| group.score.0 > 0.0) {
        draft.manifest.groups = groups;
        draft.manifest.cases = rules;
    }
    Ok(())
}

fn group_of(name: &str, stated: Option<Node>) -> Result<Group> {
    let rule = match stated.and_then(|node| node.attribute("points-policy")) {
        None | Some("each-test") => Rule::Sum,
        Some("complete-group") => Rule::All,
        Some(other) => bail!("problem.xml: the points-policy {other} is not known"),
    };
    let dependencies = stated.into_iter().flat_map(|node| node.descendants());
    let needs =
        dependencies.filter_map(|node| node.attribute("group")).map(str::to_owned).collect();
    Ok(Group { name: name.to_owned(), rule, needs, ..Group::default() })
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
    testlib::copy_program(&source.folder, &inside(stated)?, role, draft).map(Some)
}
