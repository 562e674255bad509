//! C and C++: writes out each `#include "file"` that lies beside the file that includes it.

use crate::text;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub fn inline_headers(source: &Path) -> Result<String> {
    Inliner::default().file(&source.canonicalize()?, Inclusion::Certain)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Inclusion {
    Certain,
    /// Under an `#if` that is not an include guard.
    Conditional,
}

#[derive(Default)]
struct Inliner {
    /// The files being written, outermost first.
    open: Vec<PathBuf>,
    /// Guarded headers that have certainly been included.
    settled: HashSet<PathBuf>,
    /// Headers with `#pragma once`, which becomes a guard named by the place in this list.
    once: Vec<PathBuf>,
}

impl Inliner {
    fn file(&mut self, path: &Path, inclusion: Inclusion) -> Result<String> {
        let text = text::load(path)?;
        let code = without_comments(&text);
        let directives: Vec<Vec<&str>> = code.lines().map(directive).collect();
        let has_once = directives.iter().any(|words| words[..] == ["pragma", "once"]);
        let has_guard = has_include_guard(&code, &directives);
        let times_open = self.open.iter().filter(|open| *open == path).count();
        if (has_once || has_guard) && (times_open > 0 || self.settled.contains(path)) {
            return Ok(String::new());
        }
        ensure!(times_open < 2, "{} includes itself", text::shown(path));
        if (has_once || has_guard) && inclusion == Inclusion::Certain {
            self.settled.insert(path.to_owned());
        }

        self.open.push(path.to_owned());
        let (mut out, mut depth) = (String::new(), -i32::from(has_guard));
        for ((line, bare), words) in text.lines().zip(code.lines()).zip(&directives) {
            depth += nesting(words);
            let header = bare.split('"').nth(1).filter(|_| words.first() == Some(&"include"));
            let header = header.and_then(|name| path.with_file_name(name).canonicalize().ok());
            // A comment that starts on the line must still start.
            let rest = || line.find("/*").map_or("", |at| &line[at..]);
            out += &match header.filter(|header| header.is_file()) {
                Some(header) => {
                    self.file(&header, if depth > 0 { Inclusion::Conditional } else { inclusion })?
                        + rest()
                }
                None if words[..] == ["pragma", "once"] => rest().to_owned(),
                None => line.to_owned(),
            };
            out.push('\n');
        }
        self.open.pop();
        Ok(if has_once { self.guarded(path, &out) } else { out })
    }

    fn guarded(&mut self, path: &Path, text: &str) -> String {
        self.once.push(path.to_owned());
        let number = self.once.iter().take_while(|known| *known != path).count();
        format!("#ifndef BUNDLED_{number}\n#define BUNDLED_{number}\n{}\n#endif\n", text.trim())
    }
}

/// The words of a preprocessor line; none for any other.
fn directive(line: &str) -> Vec<&str> {
    let rest = line.trim_start().strip_prefix('#').unwrap_or_default();
    rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
        .collect()
}

fn nesting(directive: &[&str]) -> i32 {
    match directive.first() {
        Some(&("if" | "ifdef" | "ifndef")) => 1,
        Some(&"endif") => -1,
        _ => 0,
    }
}

/// Whether all of the file lies in `#ifndef X`, `#define X`, ..., `#endif`.
fn has_include_guard(code: &str, directives: &[Vec<&str>]) -> bool {
    let filled: Vec<&[&str]> = code
        .lines()
        .zip(directives)
        .filter(|(line, _)| !line.trim().is_empty())
        .map(|(_, words)| &words[..])
        .collect();
    let [["ifndef", name], ["define", defined, ..], inside @ .., ["endif", ..]] = &filled[..]
    else {
        return false;
    };
    let mut depth = 0;
    name == defined
        && inside.iter().all(|words| {
            depth += nesting(words);
            depth > 0 || depth == 0 && !matches!(words.first(), Some(&("else" | "elif")))
        })
}

/// The text with comments and raw strings blanked, line for line.
fn without_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let through = |from: usize, end: &str| {
            rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
        };
        let raw_end = rest
            .strip_prefix("R\"")
            .and_then(|raw| raw.split_once('('))
            .map(|(tag, _)| format!("){tag}\""));
        let hidden = match raw_end {
            Some(end) => through(2, &end),
            None if rest.starts_with("/*") => through(2, "*/"),
            None if rest.starts_with("//") => through(2, "\n"),
            None => 0,
        };
        code.extend(rest[..hidden].chars().map(|letter| if letter == '\n' { '\n' } else { ' ' }));
        let is_quote =
            first == '"' || first == '\'' && !code.ends_with(|last: char| last.is_ascii_hexdigit());
        let shown = if hidden > 0 {
            0
        } else if is_quote {
            quoted_len(rest, first)
        } else {
            first.len_utf8()
        };
        code += &rest[..shown];
        rest = &rest[hidden + shown..];
    }
    code
}

fn quoted_len(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '\n' => return at,
            _ if letter == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}
