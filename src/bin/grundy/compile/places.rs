//! Turns places in a bundle, or in a copy of a source, into places in the user's own files.
//!
//! A line is found by its text and that of its neighbours, so no pass of a bundler has to keep a map.

use crate::util::{paths, text};
use std::path::{Path, PathBuf};

/// How many lines before and after one help to tell it from others like it.
const NEIGHBOURS: usize = 6;
/// The most places that are looked up in one message.
const MOST_PLACES: usize = 20;

#[derive(Clone)]
pub struct Places {
    /// What the compiler was given.
    pub built: PathBuf,
    /// What that was made of, the solution first.
    pub originals: Vec<PathBuf>,
}

impl Places {
    pub fn translate(&self, message: &str) -> String {
        let name = paths::name(&self.built);
        if !message.contains(&name) {
            return message.to_owned();
        }
        let message = self.without_folder(message, &name);
        let built = lines_of(&self.built);
        let originals: Vec<Vec<String>> = self.originals.iter().map(|it| lines_of(it)).collect();
        let mut pieces = message.splitn(MOST_PLACES + 1, &name);
        let mut translated = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let starts_name =
                !translated.ends_with(|last: char| last.is_alphanumeric() || last == '/');
            if starts_name
                && let Some((mark, number, rest)) = line_number(piece)
                && let Some((file, line)) = best_match(&built, number - 1, &originals)
            {
                translated +=
                    &format!("{}{mark}{}{rest}", text::shown(&self.originals[file]), line + 1);
            } else {
                translated += &format!("{name}{piece}");
            }
        }
        translated
    }

    /// A cache entry is built under one name and run under another, so any of them goes.
    fn without_folder(&self, message: &str, name: &str) -> String {
        let cache = paths::folder(paths::folder(&self.built)).to_string_lossy();
        let mut pieces = message.split(&*cache);
        let mut shorter = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.splitn(3, std::path::is_separator).nth(2) {
                Some(rest) if rest.starts_with(name) => shorter += rest,
                _ => shorter += &format!("{cache}{piece}"),
            }
        }
        shorter
    }
}

/// For the text after a file's name: what introduces the line's number, that, and the rest.
fn line_number(text: &str) -> Option<(&'static str, usize, &str)> {
    for mark in [":line ", ":", "\", line ", "("] {
        if let Some(after) = text.strip_prefix(mark) {
            let rest = after.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let number = after[..after.len() - rest.len()].parse().ok()?;
            return (number > 0).then_some((mark, number, rest));
        }
    }
    None
}

/// Without what a bundler may change: blanks, comments, and the paths to a crate's items.
fn lines_of(file: &Path) -> Vec<String> {
    let bytes = text::read_bytes(file).unwrap_or_default();
    let mut lines = Vec::new();
    for line in String::from_utf8_lossy(&bytes).lines() {
        let mut plain = String::new();
        for part in line.split("//").next().unwrap_or_default().split_inclusive("::") {
            let kept = match part.strip_suffix("::") {
                Some(path) => path.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_'),
                None => part,
            };
            plain.extend(kept.split_whitespace());
        }
        lines.push(plain);
    }
    lines
}

/// The file and the line, from 0, that read as this line does and have most of its neighbours.
fn best_match(built: &[String], line: usize, originals: &[Vec<String>]) -> Option<(usize, usize)> {
    let wanted = built.get(line)?;
    let mut best = None;
    for (file, lines) in originals.iter().enumerate() {
        if lines == built {
            return Some((file, line));
        }
        for place in (0..lines.len()).filter(|&place| lines[place] == *wanted) {
            let before = alike(built[..line].iter().rev(), lines[..place].iter().rev());
            let after = alike(built[line + 1..].iter(), lines[place + 1..].iter());
            let is_unmoved = file == 0 && place == line;
            let score = (before + after, is_unmoved);
            if best.is_none_or(|(highest, _)| score > highest) {
                best = Some((score, (file, place)));
            }
        }
    }
    best.map(|(_, found)| found)
}

fn alike<'a>(a: impl Iterator<Item = &'a String>, b: impl Iterator<Item = &'a String>) -> usize {
    let pairs = a.filter(|line| !line.is_empty()).zip(b.filter(|line| !line.is_empty()));
    pairs.take(NEIGHBOURS).take_while(|(a, b)| a == b).count()
}
