//! The notices that other people's crates carry into a bundle.

use super::reach::Kept;
use super::syntax::Tree;
use crate::crates::Package;
use crate::util::{files, paths, text};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// A comment line for each crate that is used and has a licence: its name, its licence and who
/// holds the copyright.
pub fn of_crates(tree: &Tree, kept: &Kept) -> String {
    let mut lines = String::new();
    for package in kept.crates(tree).into_iter().filter_map(|id| tree[id].unit.package.as_ref()) {
        let mut copyrights = copyrights(package);
        if package.licence.is_none() && copyrights.is_empty() {
            continue;
        }
        if copyrights.is_empty() && !package.authors.is_empty() {
            copyrights.insert(format!("By {}", package.authors.join(", ")));
        }
        let licence = package.licence.as_deref().unwrap_or("in its source");
        let mut line = format!("Includes {} {}, licence {licence}", package.name, package.version);
        for copyright in copyrights {
            line += &format!(". {}", copyright.trim_end_matches('.'));
        }
        lines += &format!("\n// {}.", text::label(&line));
    }
    lines
}

pub fn licence_files(package: &Package) -> Vec<PathBuf> {
    let mut files = files::entries(&package.folder);
    files.retain(|file| {
        let name = paths::name(file).to_uppercase();
        ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|it| name.starts_with(it))
    });
    files
}

fn copyrights(package: &Package) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for file in licence_files(package) {
        for line in text::read(&file).unwrap_or_default().lines().map(str::trim) {
            // The Apache licence has a form to fill in, and CC0 a sentence that starts so.
            let is_claim = line.contains("(c)") || line.contains(['©', '1', '2']);
            if line.starts_with("Copyright ") && is_claim && !line.contains("yyyy") {
                found.insert(line.to_owned());
            }
        }
    }
    found
}
