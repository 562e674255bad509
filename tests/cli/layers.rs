//! The tool's modules use each other one way, in the order that docs/architecture.md gives.

use crate::support::ROOT;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn tool() -> PathBuf {
    Path::new(ROOT).join("src/bin/grundy")
}

/// Each file of a module, with its code up to its tests, and without comments.
fn sources() -> Vec<(PathBuf, String)> {
    let mut sources = Vec::new();
    for file in walkdir::WalkDir::new(tool()).min_depth(2).into_iter().flatten() {
        if file.path().extension() == Some("rs".as_ref()) {
            let text = fs::read_to_string(file.path()).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code: Vec<&str> =
                lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            sources.push((file.into_path(), code.join("\n")));
        }
    }
    sources
}

/// The modules that the code names after `prefix::`, alone or in braces.
fn named_after(code: &str, prefix: &str) -> BTreeSet<String> {
    let first_word = |text: &str| {
        text.trim_start().chars().take_while(|it| it.is_alphanumeric() || *it == '_').collect()
    };
    let mut names = BTreeSet::new();
    for (at, start) in code.match_indices(&format!("{prefix}::")) {
        let rest = &code[at + start.len()..];
        if code[..at].ends_with(['"', '$', ':']) {
            continue;
        }
        match rest.strip_prefix('{') {
            Some(list) => names.extend(list[..list.find("};").unwrap()].split(',').map(first_word)),
            None => drop(names.insert(first_word(rest))),
        }
    }
    names
}

#[test]
fn no_module_uses_a_later_one() {
    let page = fs::read_to_string(format!("{ROOT}/docs/architecture.md")).unwrap();
    let order: Vec<&str> =
        page.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    let rank = |module: &str| order.iter().position(|known| *known == module);
    let mut uses = 0;
    for (file, code) in sources() {
        let module = file.strip_prefix(tool()).unwrap().iter().next().unwrap().to_str().unwrap();
        assert!(rank(module).is_some(), "docs/architecture.md does not list {module}");
        for used in named_after(&code, "crate") {
            assert!(rank(&used) <= rank(module), "{} uses {used}", file.display());
            uses += 1;
        }
    }
    assert!(uses > 100);
}

#[test]
fn no_files_of_a_module_use_each_other_in_a_circle() {
    let mut uses = BTreeMap::<PathBuf, BTreeSet<PathBuf>>::new();
    for (file, code) in sources() {
        let module = if file.ends_with("mod.rs") {
            file.parent().unwrap().to_owned()
        } else {
            file.with_extension("")
        };
        let siblings = named_after(&code, "super")
            .into_iter()
            .map(|name| module.with_file_name(name))
            .collect();
        uses.insert(module, siblings);
    }
    loop {
        let left: BTreeSet<PathBuf> = uses.keys().cloned().collect();
        uses.retain(|_, used| !used.is_disjoint(&left));
        if uses.len() == left.len() {
            break;
        }
    }
    assert!(uses.is_empty(), "{:#?}", uses.keys());
}
