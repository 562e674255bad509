//! The ways people name case files: which are inputs, and which answer goes with which.

use std::path::Path;

/// Best first, for when a case has several answer files.
const ANSWER_MARKS: [&str; 8] = ["ans", "answer", "expected", "a", "ok", "sol", "out", "output"];
/// These mark an answer only as an extension.
const WEAK_MARKS: [&str; 3] = ["a", "ok", "sol"];

#[derive(Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    /// The lowest rank wins.
    Answer {
        rank: usize,
    },
}

/// What an input and its answer have in common: their path, with `*` for the part that differs.
pub type Pairing = String;

/// The part that a file plays, from its path under the cases folder.
pub fn classify(path: &Path) -> Option<(Role, Pairing)> {
    let mut folders: Vec<String> = path.iter().map(|part| part.to_string_lossy().into()).collect();
    let file = folders.pop()?;
    let by_folder = folders.iter_mut().rev().find_map(|folder| {
        let role = role_of_folder(&folder.to_ascii_lowercase())?;
        *folder = "*".to_owned();
        Some(role)
    });
    let (role, name) = match (role_of_file(&file), by_folder) {
        (Some(named), None) => named,
        (Some((role @ Role::Answer { .. }, name)), Some(_)) if name.ends_with(".*") => (role, name),
        (Some((_, name)), Some(role)) => (role, name),
        (None, Some(role)) => {
            (role, format!("{}.*", strip_extension(&file, "txt").unwrap_or(&file)))
        }
        // Polygon: `01` and `01.a`.
        (None, None) if is_number(&file) => (Role::Input, format!("{file}.*")),
        (None, None) => return None,
    };
    Some((role, format!("{}/{name}", folders.join("/"))))
}

/// The name of the case with this input: its path without the extension, unless that is a number.
pub fn case_name(input: &Path) -> String {
    let path = input.to_string_lossy();
    let path = strip_extension(&path, "txt").unwrap_or(&path);
    strip_extension(path, "in").or(strip_extension(path, "input")).unwrap_or(path).to_owned()
}

fn role_of_folder(name: &str) -> Option<Role> {
    let word = name.strip_prefix("test_").unwrap_or(name);
    role_of_word(word).or_else(|| role_of_word(word.strip_suffix('s')?))
}

fn role_of_file(file: &str) -> Option<(Role, String)> {
    // Notepad adds `.txt` to `1.in`.
    let name = strip_extension(file, "txt").unwrap_or(file);
    if let Some((stem, extension)) = name.rsplit_once('.') {
        if let Some(role) = role_of_mark(&extension.to_ascii_lowercase()) {
            return Some((role, format!("{stem}.*")));
        }
        // USACO: `I.1` and `O.1`.
        match stem {
            "I" | "i" if is_number(extension) => {
                return Some((Role::Input, format!("*.{extension}")));
            }
            "O" | "o" if is_number(extension) => {
                return Some((Role::Answer { rank: 0 }, format!("*.{extension}")));
            }
            _ if !is_number(extension) && name == file => return None,
            _ => {}
        }
    }
    // A word of the name tells: `in1.txt`, `input00.txt`, `sample_output_2.txt`, `input.3`.
    let is_case_like = name != file || name.ends_with(|last: char| last.is_ascii_digit());
    let mut start = 0;
    for word in name.split(|letter: char| !letter.is_ascii_alphabetic()) {
        if let Some(role) = role_of_word(&word.to_ascii_lowercase()).filter(|_| is_case_like) {
            return Some((role, format!("{}*{}", &name[..start], &name[start + word.len()..])));
        }
        start += word.len();
        start += name[start..].chars().next().map_or(0, char::len_utf8);
    }
    None
}

fn role_of_word(word: &str) -> Option<Role> {
    role_of_mark(word).filter(|_| !WEAK_MARKS.contains(&word))
}

fn role_of_mark(mark: &str) -> Option<Role> {
    match mark {
        "in" | "input" => Some(Role::Input),
        _ => ANSWER_MARKS.iter().position(|known| *known == mark).map(|rank| Role::Answer { rank }),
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
