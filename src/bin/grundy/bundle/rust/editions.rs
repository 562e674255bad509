//! A bundle has one edition. The compiler says what an older crate must change for it, as it does for
//! `cargo fix --edition`. Code that would mean something else, and that has no such fix, is refused.

use super::super::finish::Finisher;
use super::reach::Kept;
use super::syntax::{ItemId, Kind, Tree};
use crate::compile::rust::{self, Linker};
use crate::compile::{CompileError, Profile};
use crate::crates::{Graph, Unit, UnitId};
use crate::model::Edition;
use crate::util::{parallel, paths, text};
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

/// The lints for code that builds both before and from each edition, and does something else.
const CHANGES_OF_MEANING: [(Edition, &[&str]); 2] = [
    (Edition::E2021, &["rust_2021_incompatible_closure_captures"]),
    (Edition::E2024, &["if_let_rescope", "tail_expr_drop_order"]),
];

/// A place in one of the user's crates whose meaning would change, and that the compiler cannot mend.
pub struct Doubt {
    file: PathBuf,
    line: usize,
    reason: String,
}

/// What one crate needs for a later edition.
#[derive(Default)]
struct Migration {
    /// Of each file that must change, by its canonical path.
    texts: BTreeMap<PathBuf, String>,
    doubts: Vec<Doubt>,
}

/// The lints for what each edition refuses, or reads in another way.
const LINTS: [(Edition, &[&str]); 3] = [
    (Edition(2018), &["anonymous_parameters", "keyword_idents"]),
    (Edition::E2021, &["rust_2021_compatibility"]),
    (
        Edition::E2024,
        &[
            "boxed_slice_into_iter",
            "dependency_on_unit_never_type_fallback",
            "deprecated_safe_2024",
            "edition_2024_expr_fragment_specifier",
            "if_let_rescope",
            "impl_trait_overcaptures",
            "missing_unsafe_on_extern",
            "rust_2024_guarded_string_incompatible_syntax",
            "rust_2024_incompatible_pat",
            "rust_2024_prelude_collisions",
            "tail_expr_drop_order",
            "unsafe_attr_outside_unsafe",
        ],
    ),
];

/// Brings those of these crates that are older up to this edition.
pub fn migrate(
    graph: Graph,
    units: &[UnitId],
    finisher: &Finisher,
    wanted: Edition,
) -> Result<(Graph, Vec<Doubt>)> {
    let mut older = Vec::new();
    for &id in units {
        if let Some(edition) = graph.units[id].edition.filter(|&edition| edition < wanted) {
            older.push((id, edition));
        }
    }
    if older.is_empty() {
        return Ok((graph, Vec::new()));
    }
    let linker = Linker::new(&finisher.builder.with(Profile::Local), graph)?;
    let migrations = parallel::try_map(older.iter(), parallel::cores(), |&(id, edition)| {
        migration(&linker, id, edition, wanted)
    })?;
    let mut graph = linker.into_graph();
    let mut doubts = Vec::new();
    for ((id, _), migration) in older.into_iter().zip(migrations) {
        graph.units[id].changed_files = migration.texts;
        if is_users(&graph.units[id]) {
            doubts.extend(migration.doubts);
        }
    }
    Ok((graph, doubts))
}

/// The lints also warn of each generic type that might have a `Drop`, which would refuse most
/// published crates. Their bundles are compared on the cases instead.
fn is_users(unit: &Unit) -> bool {
    unit.package.as_ref().is_none_or(|package| !package.is_downloaded)
}

pub fn has_changed(tree: &Tree, kept: &Kept, edition: Edition) -> bool {
    kept.crates(tree).into_iter().any(|id| tree[id].unit.edition.is_some_and(|own| own != edition))
}

/// Fails if code of an older edition is kept that would mean something else.
pub fn require_no_doubt(
    doubts: &[Doubt],
    tree: &Tree,
    kept: &Kept,
    edition: Edition,
) -> Result<()> {
    for Doubt { file, line, reason } in doubts {
        let holds_it = |&id: &ItemId| {
            let item = &tree[id];
            let is_block =
                matches!(item.kind, Kind::Module { .. } | Kind::Impl { .. } | Kind::Trait { .. });
            let line_at = |offset: usize| item.file.text[..offset].matches('\n').count() + 1;
            let is_in_file =
                item.file.origins.first().and_then(|it| paths::canonical(it).ok()).as_ref()
                    == Some(file);
            !is_block
                && is_in_file
                && (line_at(item.bytes.start)..=line_at(item.bytes.end)).contains(line)
        };
        if kept.items.difference(&kept.emptied).any(holds_it) {
            bail!(
                "{}:{line} would mean something else in Rust {edition}, which the judge has: {reason}. \
                 Put the last expression of its block in a `let`",
                text::shown(file)
            );
        }
    }
    Ok(())
}

/// Fails if the bundle has code of a newer edition that means something else in this one.
pub fn require_same_meaning(
    finisher: &Finisher,
    tree: &Tree,
    bundle: &str,
    edition: Edition,
) -> Result<()> {
    for id in tree.crates() {
        let unit = &tree[id].unit;
        let Some(own) = unit.edition.filter(|&own| own > edition && is_users(unit)) else {
            continue;
        };
        let Some(start) = bundle.find(&format!("\npub mod {} {{\n", tree[id].name)) else {
            continue;
        };
        let later_crates = tree
            .crates()
            .filter_map(|it| bundle.find(&format!("\npub mod {} {{\n", tree[it].name)));
        let end = later_crates.filter(|&at| at > start).min().unwrap_or(bundle.len());

        let (path, _entry) = finisher.store(bundle.as_bytes())?;
        let linker = rust::alone(&finisher.builder, &path, edition)?;
        for warning in linker.warnings(
            Graph::SOLUTION,
            edition,
            &lints_between(&CHANGES_OF_MEANING, edition, own),
        )? {
            let is_in_crate = |span: &&DiagnosticSpan| {
                span.is_primary && (start..end).contains(&(span.byte_start as usize))
            };
            if let Some(span) = warning.spans.iter().find(is_in_crate) {
                bail!(
                    "`{}` is written for Rust {own}, and this would mean something else in {edition}, which {} has:\n  {}\n{}",
                    unit.name,
                    finisher.site,
                    span.text.first().map_or("", |line| line.text.trim()),
                    warning.message
                );
            }
        }
    }
    Ok(())
}

fn lints_between(
    table: &[(Edition, &[&'static str])],
    older: Edition,
    newer: Edition,
) -> Vec<&'static str> {
    let mut lints = Vec::new();
    for (edition, names) in table {
        if older < *edition && *edition <= newer {
            lints.extend_from_slice(names);
        }
    }
    lints
}

/// A line for each crate of a newer edition than the judge has, which may be why a bundle fails.
pub fn too_new(tree: &Tree, finisher: &Finisher) -> String {
    let Some(&newest) = finisher.record.editions.iter().max() else { return String::new() };
    let mut lines = String::new();
    for id in tree.crates() {
        let Unit { name, edition, .. } = &tree[id].unit;
        if let Some(edition) = edition
            && *edition > newest
        {
            lines += &format!(
                "\nnote: `{}` is written for edition {edition}, and {} has only {newest}",
                name, finisher.site
            );
        }
    }
    lines
}

fn migration(linker: &Linker, unit: UnitId, from: Edition, to: Edition) -> Result<Migration> {
    let lints = lints_between(&LINTS, from, to);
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

    let mut migration = Migration::default();
    for warning in warnings.iter().filter(|warning| sure_fix(warning).is_none()) {
        let lints = lints_between(&CHANGES_OF_MEANING, from, to);
        if warning.code.as_ref().is_some_and(|code| lints.contains(&code.code.as_str()))
            && let Some(span) = warning.spans.iter().find(|span| span.is_primary)
            && let Ok(file) = paths::canonical(span.file_name.as_ref())
        {
            migration.doubts.push(Doubt {
                file,
                line: span.line_start,
                reason: warning.message.clone(),
            });
        }
    }
    for (file, mut parts) in changes {
        let mut text = fs::read_to_string(file)?;
        parts.sort_by_key(|part| (part.byte_start, part.byte_end));
        for part in parts.into_iter().rev() {
            let bytes = part.byte_start as usize..part.byte_end as usize;
            text.replace_range(bytes, part.suggested_replacement.as_deref().unwrap_or_default());
        }
        migration
            .texts
            .insert(fs::canonicalize(file)?, text.trim_start_matches('\u{feff}').to_owned());
    }
    Ok(migration)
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
