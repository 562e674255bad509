//! Finds the problems in a file or a folder, and tells their formats.

use super::source::Source;
use super::{
    bare, cms, companion, compete, hydro, kattis, library_checker, luogu, naming, polygon,
};
use crate::cases::archive;
use crate::cases::layout::{self, FileKind};
use crate::platform::interrupt;
use crate::util::{files, paths, text};
use crate::workspace::{Draft, Provenance};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// How many folders deep a problem may lie in a collection.
const DEEPEST: usize = 4;
/// Folders whose names start so hold some of one problem's cases.
const GROUP_WORDS: [&str; 20] = [
    "sample", "example", "secret", "subtask", "sub", "group", "batch", "case", "pretest", "test",
    "small", "large", "big", "random", "hand", "hack", "hidden", "public", "private", "extra",
];
const MARKERS: [&str; 5] = ["Cargo.toml", "problem.yaml", "problem.xml", "info.toml", "task.yaml"];

/// How many problems a folder of folders of cases is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    One,
    AsItLooks,
}

#[derive(Default)]
pub struct Import {
    pub drafts: Vec<Result<Draft>>,
    /// About what was passed over.
    pub notes: Vec<String>,
    /// The drafts point into these.
    unzipped: Vec<TempDir>,
}

pub fn read(path: &Path, count: Count) -> Result<Import> {
    let mut path =
        paths::canonical(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut import = Import::default();
    if path.is_file() && ["prob", "json"].contains(&paths::extension(&path).as_str()) {
        import.drafts.push(companion::from_file(&path));
        return Ok(import);
    }
    if MARKERS.contains(&paths::name(&path).as_str()) {
        path.pop();
    }
    let source =
        import.opened(Source { folder: path.clone(), origin: path, part: PathBuf::new() })?;
    import.add(&source, count, 0)?;
    ensure!(!import.drafts.is_empty(), "{} lists no problems", source.shown());
    Ok(import)
}

impl Import {
    /// The source, unpacked if it is a zip file.
    fn opened(&mut self, mut source: Source) -> Result<Source> {
        if source.folder.is_file() {
            let unzipped = archive::unpack(&source.folder)?;
            source.folder = match &visible_entries(unzipped.path())[..] {
                [only] if only.is_dir() && !only.ends_with("data") => only.clone(),
                _ => unzipped.path().to_owned(),
            };
            self.unzipped.push(unzipped);
        }
        Ok(source)
    }

    fn add(&mut self, source: &Source, count: Count, depth: usize) -> Result<()> {
        interrupt::check()?;
        let placed =
            |draft: Result<Draft>| if depth == 0 { draft } else { draft.context(source.shown()) };
        if let Some(drafts) = package(source) {
            if drafts.is_empty() {
                self.notes
                    .push(format!("{} lists no problems, and is passed over", source.shown()));
            }
            self.drafts.extend(drafts.into_iter().map(placed));
            return Ok(());
        }
        let members = members(&source.folder, count, depth);
        if members.is_empty() {
            self.drafts.push(bare::read(source).map(|draft| in_its_contest(draft, source, depth)));
        }
        for member in members {
            match self.opened(source.child(&paths::name(&member))) {
                Ok(member) => self.add(&member, count, depth + 1)?,
                Err(error) => self.drafts.push(Err(error)),
            }
        }
        Ok(())
    }
}

/// `abc400/A` is the problem `a` of the contest abc400. A problem that is imported alone may lie
/// anywhere, so then the folder around it must be named as contests are.
fn in_its_contest(mut draft: Draft, source: &Source, depth: usize) -> Draft {
    let contest = naming::slug(&source.outer_name());
    let mut letters = draft.name.chars();
    let is_letter = letters.next().is_some_and(|first| first.is_ascii_alphabetic())
        && letters.all(|it| it.is_ascii_digit())
        && draft.name.len() <= 2;
    let number = contest.trim_start_matches(|letter: char| letter.is_alphabetic() || letter == '_');
    let is_contest =
        depth > 0 || is_letter && number.trim_start_matches('-').parse::<u32>().is_ok();
    if is_contest && !contest.is_empty() {
        draft.manifest.letter = Some(draft.name.clone());
        if is_letter {
            draft.name = format!("{contest}_{}", draft.name);
        }
        draft.manifest.contest = Some(contest);
    }
    draft
}

/// `None` unless the folder is in one of the formats that say what they are.
fn package(source: &Source) -> Option<Vec<Result<Draft>>> {
    let saved_by_cph = cph_files(&source.folder);
    let drafts = if hydro::is_package(source) {
        vec![hydro::read(source)]
    } else if source.has("task.yaml") {
        vec![cms::read(source)]
    } else if source.has("problem.yaml") || source.has("data/secret") {
        vec![kattis::read(source)]
    } else if source.has("problem.xml") {
        vec![polygon::read(source)]
    } else if source.has("info.toml") {
        vec![library_checker::read(source)]
    } else if compete::is_package(&source.folder) {
        compete::read(source).unwrap_or_else(|error| vec![Err(error)])
    } else if !saved_by_cph.is_empty() {
        saved_by_cph.iter().map(|file| companion::from_file(file)).collect()
    } else {
        return None;
    };
    Some(drafts)
}

fn cph_files(folder: &Path) -> Vec<PathBuf> {
    let mut found = files::entries(folder);
    found.extend(files::entries(&folder.join(".cph")));
    found.retain(|file| paths::extension(file) == "prob");
    found
}

/// The folders and zip files in it that hold problems; none if it is one problem itself.
fn members(folder: &Path, count: Count, depth: usize) -> Vec<PathBuf> {
    if depth >= DEEPEST {
        return Vec::new();
    }
    let entries = visible_entries(folder);
    let is_input = |path: &Path| matches!(layout::classify(path), Some((FileKind::Input, _)));
    let has_own_cases =
        entries.iter().any(|entry| entry.is_file() && is_input(Path::new(&paths::name(entry))));
    if has_own_cases || folder.join(luogu::CHECKER).exists() || folder.join(luogu::CONFIG).exists()
    {
        return Vec::new();
    }
    let is_zip = |entry: &PathBuf| paths::extension(entry) == "zip";
    let has_cases = |entry: &PathBuf| {
        let name = PathBuf::from(paths::name(entry));
        files::under(entry).unwrap_or_default().iter().any(|file| is_input(&name.join(file)))
    };
    let is_packed = |entry: &PathBuf| is_zip(entry) || holds_package(entry, depth + 1);
    let members: Vec<PathBuf> =
        entries.into_iter().filter(|it| is_packed(it) || has_cases(it)).collect();
    let is_one_problem =
        count == Count::One || members.len() < 2 || members.iter().any(|it| is_group(it));
    if is_one_problem && !members.iter().any(is_packed) {
        return Vec::new();
    }
    members
}

fn holds_package(folder: &Path, depth: usize) -> bool {
    let is_package = MARKERS[1..].iter().any(|marker| folder.join(marker).is_file())
        || folder.join("data/secret").is_dir()
        || compete::is_package(folder)
        || !cph_files(folder).is_empty();
    is_package
        || depth < DEEPEST
            && visible_entries(folder).iter().any(|it| it.is_dir() && holds_package(it, depth + 1))
}

/// Whether the folder is named as a part of one problem's cases is. A CSES problem is a number
/// too, but one of four digits.
fn is_group(folder: &Path) -> bool {
    let name = paths::name(folder).to_lowercase();
    let word = name.trim_matches(|letter: char| !letter.is_alphabetic());
    let is_input_folder = layout::classify(&Path::new(&name).join("x.txt")).is_some();
    let is_group_word =
        GROUP_WORDS.iter().any(|known| word == *known || word.strip_suffix('s') == Some(known));
    is_input_folder
        || is_group_word
        || Provenance::is_common_name(word)
        || word.is_empty() && name.len() < 4
}

fn visible_entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries = files::entries(folder);
    entries.retain(|entry| !paths::name(entry).starts_with('.') && !entry.ends_with("__MACOSX"));
    entries.sort_by(|a, b| text::natural_order(&paths::name(a), &paths::name(b)));
    entries
}
