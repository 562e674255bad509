//! Kattis and ICPC problem packages, in the legacy format and in 2025-09.

mod data;
mod legacy_scores;
mod package;
mod programs;
mod scores;

use super::naming;
use super::source::Source;
use crate::model::Protocol;
use crate::util::text;
use crate::workspace::{Content, Draft, Provenance};
use anyhow::Result;
use data::Folder;
use package::Package;
use std::path::Path;

/// What a package may hold. All that changes a verdict is read or named.
const PARTS: [&str; 27] = [
    "problem.yaml",
    "domjudge-problem.ini",
    "data",
    "statement",
    "problem_statement",
    "solution",
    "attachments",
    "generators",
    "submissions",
    "include",
    "graders",
    "input_validators",
    "input_format_validators",
    "answer_validators",
    "output_validator",
    "output_validators",
    "static_validator",
    "input_visualizer",
    "output_visualizer",
    "visualizers",
    "problem_slide",
    "problem.pdf",
    "problem.html",
    "problem.txt",
    "README.md",
    "LICENSE",
    "Makefile",
];

pub fn read(source: &Source) -> Result<Draft> {
    let folder = &source.folder;
    let mut package = Package::read(folder)?;
    let name = source.name();
    let provenance = package.uuid.clone().map_or_else(|| source.provenance(), Provenance::Unique);
    let mut draft = naming::draft(&name, package.title.as_ref().unwrap_or(&name), None, provenance);
    draft.manifest.protocol = Some(Protocol::Kattis);
    programs::add_validators(folder, &package, &mut draft)?;
    programs::add_included(folder, &mut draft)?;
    package.set_limits(folder, &mut draft)?;

    let mut data = Folder::read(&folder.join("data"), &package, &mut draft)?;
    if package.is_legacy || package.is_scored() && data.has_legacy_scores() {
        legacy_scores::add(&mut data, &package, &mut draft)?;
    } else if package.is_scored() {
        draft.manifest.groups = scores::groups(&mut data, &mut draft)?;
    }
    data.finish(&mut draft);

    let statements = ["statement/problem.en.md", "statement/problem.md"];
    if let Some(statement) = statements.iter().find(|name| source.has(name)) {
        draft.copy(&folder.join(statement), Path::new("statement.md"))?;
    }
    fill_in_constants(&package, &mut draft);
    if source.has("static_validator") {
        draft.lacks("the static validator is not run");
    }
    source.name_other_parts(&PARTS, &mut draft);
    package.finish(&mut draft);
    Ok(draft)
}

fn fill_in_constants(package: &Package, draft: &mut Draft) {
    for (_, content) in &mut draft.files {
        let Content::Copy(file) = content else { continue };
        let Ok(text) = text::read(file) else { continue };
        let filled = package.with_constants(&text);
        if filled != text {
            let is_script = filled.starts_with("#!");
            *content = if is_script { Content::Script(filled) } else { Content::Text(filled) };
        }
    }
}
