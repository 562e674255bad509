//! Which crates go into a bundle: those that the judge lacks, if they can.

use super::super::finish::Finisher;
use super::reach::Kept;
use super::syntax::{Kind, Tree};
use crate::crates::{Package, Unit};
use crate::sites::SiteRecord;
use anyhow::{Result, bail};

/// proconio's crates, as code names them.
pub const PROCONIO: [&str; 2] = ["proconio", "proconio_derive"];
/// The crates that bind to one system's libraries.
const BINDINGS: [&str; 4] = ["libc", "winapi", "windows-sys", "windows-targets"];

pub fn is_inlined(record: &SiteRecord, name: &str, unit: &Unit) -> bool {
    unit.package.as_ref().and_then(obstacle).is_none() && !has_crate(record, name, unit)
}

/// What the package is, if that keeps it out of a bundle.
fn obstacle(package: &Package) -> Option<&'static str> {
    if package.is_procedural_macro {
        return Some("the procedural macro");
    }
    let is_binding = package.is_from_registry && BINDINGS.contains(&package.name.as_str());
    is_binding.then_some("the system bindings of")
}

/// Whether the judge has this crate under this name, in a version that can stand for ours.
pub fn has_crate(record: &SiteRecord, name: &str, unit: &Unit) -> bool {
    let Some(package) = unit.package.as_ref().filter(|it| it.is_from_registry) else {
        return false;
    };
    let Some(requirement) = record.crates.get(&package.name) else { return false };
    let stated = requirement.get("version").unwrap_or(requirement).as_str().unwrap_or_default();
    let is_compatible =
        series(stated.trim_start_matches(['=', '^', '~'])) == series(&package.version);
    name == unit.name && (is_compatible || stated == "*" || PROCONIO.contains(&name))
}

/// The part of a version that cargo does not let differ: `2` of 2.1.1, and `0.14` of 0.14.0.
fn series(version: &str) -> Vec<&str> {
    let parts: Vec<&str> = version.split('.').collect();
    let zeros = parts.iter().take_while(|&&part| part == "0").count();
    parts[..parts.len().min(zeros + 1)].to_vec()
}

/// Fails if the kept code needs a crate that cannot be inlined, and that the judge lacks.
pub fn require_inlinable(tree: &Tree, kept: &Kept, finisher: &Finisher) -> Result<()> {
    for item in tree.items().filter(|item| kept.items.contains(item)) {
        let roots: Vec<&String> = match &tree[item].kind {
            Kind::Use { .. } => continue,
            Kind::Import(import) => vec![&import.path.segments[0]],
            Kind::ExternCrate { name, .. } => vec![name],
            _ => {
                let mentions = match &tree[item].function {
                    Some(function) if kept.emptied.contains(&item) => &function.signature,
                    _ => &tree[item].mentions,
                };
                mentions.qualified_paths().map(|path| &path.segments[0]).collect()
            }
        };
        for name in roots {
            if let Some(unit) = tree[tree.crate_of(item)].external.get(name)
                && let Some(package) = &unit.package
                && let Some(obstacle) = obstacle(package)
                && !has_crate(&finisher.record, name, unit)
            {
                bail!(
                    "it needs {obstacle} `{}`, which cannot be inlined, and which the judge {} does not have",
                    package.name,
                    finisher.site
                );
            }
        }
    }
    Ok(())
}
