//! A bundle has one edition, the judge's. The compiler says what an older crate must change for it,
//! as it does for `cargo fix --edition`.

use super::super::finish::Finisher;
use crate::compile::rust::Linker;
use crate::compile::{CompileError, Profile};
use crate::model::Edition;
use crate::source::{Graph, Tree, Unit, UnitId};
use crate::util::parallel;
use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

/// The lints for what each edition refuses, or reads in another way.
const LINTS: [(Edition, &[&str]); 3] = [
    (Edition(2018), &["anonymous_parameters", "keyword_idents"]),
    (Edition::E2021, &["rust_2021_compatibility"]),
    (
        Edition(2024),
        &[
            "boxed_slice_into_iter",
            "dependency_on_unit_never_type_fallback",
            "deprecated_safe_2024",
            "if_let_rescope",
            "impl_trait_overcaptures",
            "missing_unsafe_on_extern",
            "rust_2024_guarded_string_incompatible_syntax",
            "rust_2024_incompatible_pat",
            "rust_2024_prelude_collisions",
            "unsafe_attr_outside_unsafe",
        ],
    ),
];

/// Brings those of these crates that are older up to the judge's edition.
pub fn migrate(graph: Graph, units: &[UnitId], finisher: &Finisher) -> Result<Graph> {
    let wanted = finisher.record.editions[0];
    let mut older = Vec::new();
    for &id in units {
        let Unit { package, edition, .. } = &graph.units[id];
        if let Some(edition) = edition.filter(|&edition| package.is_some() && edition < wanted) {
            older.push((id, edition));
        }
    }
    if older.is_empty() {
        return Ok(graph);
    }
    let linker = Linker::new(&finisher.builder.with(Profile::Local), graph)?;
    let texts = parallel::try_map(older.iter(), parallel::cores(), |&(id, edition)| {
        new_texts(&linker, id, edition, wanted)
    })?;
    let mut graph = linker.into_graph();
    for ((id, _), texts) in older.into_iter().zip(texts) {
        graph.units[id].changed_files = texts;
    }
    Ok(graph)
}

/// A line for each crate of a newer edition than the judge has, which may be why a bundle fails.
pub fn too_new(tree: &Tree, finisher: &Finisher) -> String {
    let Some(&newest) = finisher.record.editions.iter().max() else { return String::new() };
    let mut lines = String::new();
    for id in tree.crates() {
        let Unit { package, edition, .. } = &tree[id].unit;
        if let (Some(package), Some(edition)) = (package, edition)
            && *edition > newest
        {
            lines += &format!(
                "\nnote: `{}` is written for edition {edition}, and {} has only {newest}",
                package.name, finisher.site
            );
        }
    }
    lines
}

/// Of each file of the unit that must change, by its canonical path.
fn new_texts(
    linker: &Linker,
    unit: UnitId,
    from: Edition,
    to: Edition,
) -> Result<BTreeMap<PathBuf, String>> {
    let mut lints = Vec::new();
    for (edition, names) in LINTS {
        if from < edition && edition <= to {
            lints.extend(names);
        }
    }
    let warnings = match linker.warnings(unit, from, &lints) {
        // Most crates need no change, and the bundle is built in any case.
        Err(error) if error.is::<CompileError>() => Vec::new(),
        warnings => warnings?,
    };
    let mut changes = BTreeMap::<&str, Vec<&DiagnosticSpan>>::new();
    for parts in warnings.iter().filter_map(sure_fix) {
        let taken = changes.entry(&parts[0].file_name).or_default();
        // Each call of a macro warns of the same place.
        if !parts.iter().any(|part| taken.iter().any(|other| collide(part, other))) {
            taken.extend(parts);
        }
    }

    let mut texts = BTreeMap::new();
    for (file, mut parts) in changes {
        let mut text = fs::read_to_string(file)?;
        parts.sort_by_key(|part| (part.byte_start, part.byte_end));
        for part in parts.into_iter().rev() {
            let bytes = part.byte_start as usize..part.byte_end as usize;
            text.replace_range(bytes, part.suggested_replacement.as_deref().unwrap_or_default());
        }
        texts.insert(fs::canonicalize(file)?, text.trim_start_matches('\u{feff}').to_owned());
    }
    Ok(texts)
}

/// The parts of the first change that the compiler is sure of, if they lie in one file.
fn sure_fix(warning: &Diagnostic) -> Option<&[DiagnosticSpan]> {
    let is_sure = |parts: &&[DiagnosticSpan]| {
        let is_sure = |part: &DiagnosticSpan| {
            part.suggestion_applicability == Some(Applicability::MachineApplicable)
                && part.file_name == parts[0].file_name
        };
        !parts.is_empty() && parts.iter().all(is_sure)
    };
    warning.children.iter().map(|help| &help.spans[..]).find(is_sure)
}

fn collide(a: &DiagnosticSpan, b: &DiagnosticSpan) -> bool {
    let is_same = (a.byte_start, a.byte_end) == (b.byte_start, b.byte_end);
    is_same || a.byte_start < b.byte_end && b.byte_start < a.byte_end
}
