//! The ways people name case files: which are inputs, and which answer goes with which.

use crate::model::Languages;
use crate::util::paths;
use std::path::Path;

/// Best first, for when a case has several answer files.
const ANSWER_MARKS: [&str; 8] = ["ans", "answer", "expected", "a", "ok", "sol", "out", "output"];
/// The extension of a file that says that its case has no answer.
pub const NO_ANSWER: &str = "no-answer";
pub const NO_ANSWER_TEXT: &str =
    "# This case has no known answer. An .ans file beside it would give it one.\nformat = 1\n";
/// These mark an answer only as an extension.
const WEAK_MARKS: [&str; 3] = ["a", "ok", "sol"];

#[derive(Debug, PartialEq, Eq)]
pub enum FileKind {
    Input,
    /// The lowest rank wins.
    Answer {
        rank: usize,
    },
    NoAnswer,
}

/// What an input and its answer have in common: their path, with `*` for the part that differs.
pub type Pairing = String;

/// The part that a file plays, from its path under the cases folder.
pub fn classify(path: &Path) -> Option<(FileKind, Pairing)> {
    let mut folders: Vec<String> = path.iter().map(|part| part.to_string_lossy().into()).collect();
    let file = folders.pop()?;
    let mut by_folder = None;
    for folder in folders.iter_mut().rev() {
        by_folder = kind_of_folder(&folder.to_ascii_lowercase());
        if by_folder.is_some() {
            *folder = "*".to_owned();
            break;
        }
    }
    let (kind, name) = match (kind_of_file(&file), by_folder) {
        (Some(named), None) => named,
        (Some((kind @ FileKind::Answer { .. }, name)), Some(_)) if name.ends_with(".*") => {
            (kind, name)
        }
        (Some((_, name)), Some(kind)) => (kind, name),
        (None, Some(kind)) => {
            (kind, format!("{}.*", strip_extension(&file, "txt").unwrap_or(&file)))
        }
        // Polygon: `01` and `01.a`.
        (None, None) if is_number(&file) => (FileKind::Input, format!("{file}.*")),
        (None, None) => return None,
    };
    Some((kind, format!("{}/{name}", folders.join("/"))))
}

/// The name of the case with this input: its path without the extension, unless that is a number.
pub fn case_name(input: &Path) -> String {
    let path = paths::portable(input);
    let path = strip_extension(&path, "txt").unwrap_or(&path);
    strip_extension(path, "in").or(strip_extension(path, "input")).unwrap_or(path).to_owned()
}

/// Whether it is neither a source nor a known kind of document.
pub fn may_be_data(path: &Path) -> bool {
    const NOT_CASES: [&str; 21] = [
        "bak",
        "class",
        "desc",
        "exe",
        "h",
        "hint",
        "hpp",
        "html",
        "interaction",
        "jpg",
        "json",
        "md",
        "pdf",
        "png",
        "sh",
        "svg",
        "tex",
        "toml",
        "xml",
        "yaml",
        "yml",
    ];
    !Languages::default().is_source(path) && !NOT_CASES.contains(&paths::extension(path).as_str())
}

/// Whether the name of a file that [`classify`] passes over suggests a case all the same.
pub fn looks_like_case(path: &Path) -> bool {
    let name = paths::name(path).to_ascii_lowercase();
    let mut words = name.split(|letter: char| !letter.is_ascii_alphabetic());
    let has_mark = words.any(|word| kind_of_word(word).is_some() || word.starts_with("test"));
    has_mark || name.contains(|letter: char| letter.is_ascii_digit())
}

fn kind_of_folder(name: &str) -> Option<FileKind> {
    let word = name.strip_prefix("test_").unwrap_or(name);
    kind_of_word(word).or_else(|| kind_of_word(word.strip_suffix('s')?))
}

fn kind_of_file(file: &str) -> Option<(FileKind, String)> {
    // Notepad adds `.txt` to `1.in`.
    let name = strip_extension(file, "txt").unwrap_or(file);
    if let Some((stem, extension)) = name.rsplit_once('.') {
        if let Some(kind) = kind_of_mark(&extension.to_ascii_lowercase()) {
            return Some((kind, format!("{stem}.*")));
        }
        // COCI: `sum.in.1a` and `sum.out.1a`.
        if let Some((task, mark)) = stem.rsplit_once('.')
            && let Some(kind) = kind_of_word(&mark.to_ascii_lowercase())
            && extension.starts_with(|first: char| first.is_ascii_digit())
        {
            return Some((kind, format!("{task}.*.{extension}")));
        }
        // USACO: `I.1` and `O.1`.
        match stem {
            "I" | "i" if is_number(extension) => {
                return Some((FileKind::Input, format!("*.{extension}")));
            }
            "O" | "o" if is_number(extension) => {
                return Some((FileKind::Answer { rank: 0 }, format!("*.{extension}")));
            }
            _ if !is_number(extension) && name == file => return None,
            _ => {}
        }
    }
    // A word of the name tells: `in1.txt`, `input00.txt`, `sample_output_2.txt`, `input.3`.
    let is_case_like = name != file || name.ends_with(|last: char| last.is_ascii_digit());
    if !is_case_like {
        return None;
    }
    let mut start = 0;
    for word in name.split(|letter: char| !letter.is_ascii_alphabetic()) {
        if let Some(kind) = kind_of_word(&word.to_ascii_lowercase()) {
            return Some((kind, format!("{}*{}", &name[..start], &name[start + word.len()..])));
        }
        start += word.len();
        start += name[start..].chars().next().map_or(0, char::len_utf8);
    }
    None
}

fn kind_of_word(word: &str) -> Option<FileKind> {
    kind_of_mark(word).filter(|_| !WEAK_MARKS.contains(&word))
}

fn kind_of_mark(mark: &str) -> Option<FileKind> {
    match mark {
        "in" | "input" => Some(FileKind::Input),
        NO_ANSWER => Some(FileKind::NoAnswer),
        _ => ANSWER_MARKS
            .iter()
            .position(|known| *known == mark)
            .map(|rank| FileKind::Answer { rank }),
    }
}

fn strip_extension<'a>(name: &'a str, extension: &str) -> Option<&'a str> {
    name.rsplit_once('.')
        .filter(|(_, end)| end.eq_ignore_ascii_case(extension))
        .map(|(stem, _)| stem)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
