//! Pairs the files in a folder into cases.

use super::layout::{self, FileKind, Pairing};
use crate::model::{Answer, Case};
use crate::util::{files, paths, text};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use walkdir::DirEntry;

#[derive(Default)]
pub struct Stored {
    /// Samples first, then in natural order.
    pub cases: Vec<Case>,
    /// About files that look like cases and are not among them.
    pub warnings: Vec<String>,
}

impl Stored {
    pub fn in_folder(folder: &Path) -> Result<Stored> {
        Ok(Stored::among(folder, files_under(folder)?))
    }

    /// `files` are paths under the folder.
    pub fn among(folder: &Path, files: BTreeSet<PathBuf>) -> Stored {
        let mut inputs = Vec::new();
        let mut answers = BTreeMap::<Pairing, Vec<(usize, PathBuf)>>::new();
        let mut without_answer = HashSet::new();
        let mut others = Vec::new();
        for path in &files {
            match classify(path, &files) {
                Some((FileKind::Input, pairing)) => inputs.push((path, pairing)),
                Some((FileKind::Answer { rank }, pairing)) => {
                    let ranked = answers.entry(pairing).or_insert_with(|| Vec::with_capacity(1));
                    ranked.push((rank, path.clone()));
                }
                Some((FileKind::NoAnswer, pairing)) => drop(without_answer.insert(pairing)),
                None => others.push(path.as_path()),
            }
        }
        let unread = maybe_cases(&others);

        let mut uses = HashMap::<String, usize>::new();
        for (path, _) in &inputs {
            *uses.entry(layout::case_name(path)).or_default() += 1;
        }
        let mut stored = Stored::default();
        for (path, pairing) in &inputs {
            let mut name = layout::case_name(path);
            if uses[&name] > 1 {
                name = paths::portable(path);
            }
            let best_answer = answers.get(pairing).and_then(|ranked| ranked.iter().min());
            let answer = match best_answer {
                Some((_, path)) => Answer::File(folder.join(path)),
                None if without_answer.contains(pairing) => Answer::Unknown,
                None => Answer::Lost,
            };
            stored.cases.push(Case::new(name, folder.join(path), answer));
        }
        stored.cases.sort_by(|a, b| {
            let samples_first = Case::is_sample(&b.name).cmp(&Case::is_sample(&a.name));
            samples_first.then_with(|| text::natural_order(&a.name, &b.name))
        });

        for (_, pairing) in &inputs {
            answers.remove(pairing);
        }
        for (_, path) in answers.into_values().flatten() {
            if !path.ends_with("a.out") {
                stored.warnings.push(format!("{} has no input file", path.display()));
            }
        }
        if !unread.is_empty() {
            let names = text::some_of(&unread);
            stored.warnings.push(format!(
                "these may be cases, but are not named in a way that grundy knows, and are not judged: {names}"
            ));
        }
        stored
    }

    pub fn names(&self) -> Vec<String> {
        self.cases.iter().map(|case| case.name.clone()).collect()
    }
}

/// `1.in` beside its answer is an input, whatever its folders are called.
fn classify(path: &Path, all: &BTreeSet<PathBuf>) -> Option<(FileKind, Pairing)> {
    let has = |extension| all.contains(&path.with_extension(extension));
    if !(has("in") && ["ans", "out", layout::NO_ANSWER].into_iter().any(has)) {
        return layout::classify(path);
    }
    let (kind, pairing) = layout::classify(Path::new(path.file_name()?))?;
    Some((kind, format!("{}{pairing}", paths::portable(path.parent()?))))
}

/// Of files that play no known part: those whose names say so, and pairs such as `big.i` and `big.o`.
fn maybe_cases(others: &[&Path]) -> Vec<String> {
    let mut namesakes = HashMap::<PathBuf, usize>::new();
    for path in others.iter().filter(|path| layout::may_be_data(path)) {
        *namesakes.entry(path.with_extension("")).or_default() += 1;
    }
    let mut names = Vec::new();
    for path in others.iter().filter(|path| layout::may_be_data(path)) {
        let has_partner = namesakes[&path.with_extension("")] > 1;
        if has_partner || layout::looks_like_case(path) && paths::extension(path) != "o" {
            names.push(paths::portable(path));
        }
    }
    names
}

/// Every file that may belong to a case, by its path under the folder.
fn files_under(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let shown = text::shown(folder);
    let found = folder.metadata().with_context(|| format!("cannot read the cases in {shown}"))?;
    ensure!(found.is_dir(), "{shown} is not a folder");
    Ok(files::under_except(folder, is_ignored)?.into_iter().collect())
}

/// The folders of problem packages and projects that only look like cases.
fn is_ignored(entry: &DirEntry) -> bool {
    if !entry.file_type().is_dir() {
        return false;
    }
    let is_beside = |marker: &str| entry.path().with_file_name(marker).exists();
    match paths::name(entry.path()).as_str() {
        "__MACOSX" | "invalid_input" | "invalid_inputs" | "invalid_output" | "valid_output" => true,
        "gen" => is_beside("info.toml"),
        "target" => is_beside("Cargo.toml"),
        "data" | "tests" | "pretests" => false,
        name => {
            let is_in_kattis = is_beside("problem.yaml") && is_beside("data");
            let is_in_polygon = is_beside("problem.xml") && is_beside("tests");
            name.ends_with(".files") || is_in_kattis || is_in_polygon
        }
    }
}
