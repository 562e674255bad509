//! C and C++: writes out each header that the judge lacks.
//!
//! Sources need not be UTF-8, so each byte is held as one `char` of the same number.

use crate::compile::c::Headers;
use crate::util::{paths, text};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// Headers that include each other without guards can grow without bound.
const MOST_BYTES: usize = 16 << 20;
const MOST_DEPTH: usize = 200;

/// What `__has_include` is to say of a header that is written out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HeaderTests {
    AsAtJudge,
    AsHere,
}

/// What is done to save bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thrift {
    None,
    /// The headers lose their comments, and those that the preprocessor never opened are left out.
    Most,
}

pub struct Inlined {
    pub text: Vec<u8>,
    /// Those that it was made of, the solution first.
    pub files: Vec<PathBuf>,
    /// The user's headers that `__has_include` will not find.
    pub optional: BTreeSet<PathBuf>,
}

pub fn inline(
    source: &Path,
    headers: &Headers,
    tests: HeaderTests,
    thrift: Thrift,
) -> Result<Inlined> {
    let mut inliner = Inliner {
        headers,
        tests,
        thrift,
        source: paths::canonical(source)?,
        text: String::new(),
        bytes_read: 0,
        files: vec![source.to_owned()],
        optional: BTreeSet::new(),
        open: Vec::new(),
        settled: HashSet::new(),
        once: Vec::new(),
        macros: HashMap::new(),
    };
    for header in &headers.forced {
        inliner.write_file(header, Inclusion::Certain)?;
    }
    inliner.write_file(&inliner.source.clone(), Inclusion::Certain)?;
    Ok(Inlined { text: to_bytes(&inliner.text), files: inliner.files, optional: inliner.optional })
}

fn to_bytes(text: &str) -> Vec<u8> {
    text.chars().map(|letter| letter as u8).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Inclusion {
    Certain,
    /// Under an `#if` that is not an include guard.
    Conditional,
}

struct Inliner<'a> {
    headers: &'a Headers,
    tests: HeaderTests,
    thrift: Thrift,
    source: PathBuf,
    text: String,
    bytes_read: usize,
    files: Vec<PathBuf>,
    optional: BTreeSet<PathBuf>,
    /// The files being written, outermost first.
    open: Vec<PathBuf>,
    /// Guarded headers that have certainly been included.
    settled: HashSet<PathBuf>,
    /// Headers with `#pragma once`, which becomes a guard named by the place in this list.
    once: Vec<PathBuf>,
    /// What follows each name in its latest `#define`.
    macros: HashMap<String, String>,
}

/// A line as the preprocessor sees it: those that end in a backslash are joined to the next.
struct Line {
    written: String,
    /// With its comments and raw strings blanked.
    code: String,
    /// The number of its last line in the file, from 1.
    number: usize,
}

impl Line {
    /// Its words, if it is a preprocessor line.
    fn directive(&self) -> Vec<&str> {
        let rest = self.code.trim_ascii_start().strip_prefix('#').unwrap_or_default();
        let words = rest.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        words.filter(|word| !word.is_empty()).collect()
    }
}

impl Inliner<'_> {
    fn write_file(&mut self, path: &Path, inclusion: Inclusion) -> Result<()> {
        if self.settled.contains(path) {
            return Ok(());
        }
        let shown = text::shown(path);
        let bytes = text::read_bytes(path).with_context(|| format!("cannot read {shown}"))?;
        self.bytes_read += bytes.len() + 1000;
        ensure!(
            self.bytes_read <= MOST_BYTES,
            "with {shown}, the headers pass {} MiB",
            MOST_BYTES >> 20
        );
        let text: String = bytes.into_iter().map(char::from).collect();
        let is_trimmed = self.thrift == Thrift::Most && path != self.source;
        let lines = lines_of(&text, is_trimmed);
        let has_once = lines.iter().any(|line| line.directive() == ["pragma", "once"]);
        let has_guard = has_include_guard(&lines);
        let times_open = self.open.iter().filter(|open| *open == path).count();
        if (has_once || has_guard) && times_open > 0 {
            return Ok(());
        }
        ensure!(times_open < 2, "{shown} includes itself");
        ensure!(self.open.len() < MOST_DEPTH, "{shown} is included too deeply");
        if (has_once || has_guard) && inclusion == Inclusion::Certain {
            self.settled.insert(path.to_owned());
        }

        if has_once {
            self.once.push(path.to_owned());
            let number = self.once.iter().take_while(|known| *known != path).count();
            self.text += &format!("#ifndef BUNDLED_{number}\n#define BUNDLED_{number}\n");
        }
        self.open.push(path.to_owned());
        if path != self.source && !self.files.iter().any(|file| file == path) {
            self.files.push(path.to_owned());
        }
        let mut depth = if has_guard { -1 } else { 0 };
        for line in &lines {
            depth += nesting(&line.directive());
            self.write_line(
                path,
                line,
                if depth > 0 { Inclusion::Conditional } else { inclusion },
            )?;
        }
        self.open.pop();
        if has_once {
            self.text += "#endif\n";
        }
        Ok(())
    }

    fn write_line(&mut self, path: &Path, line: &Line, inclusion: Inclusion) -> Result<()> {
        let directive = line.directive();
        if let ["define", name, ..] = directive[..]
            && let Some(start) = line.code.find(['"', '<'])
        {
            self.macros.insert(name.to_owned(), line.code[start..].to_owned());
        }
        let mut header = match directive.first() {
            // The bundle can include itself as well as the solution could.
            _ if directive == ["include", "__FILE__"] && path == self.source => None,
            Some(&"include" | &"import") => self.header_of(path, line),
            Some(&"include_next") => {
                self.headers.included.get(&(path.to_owned(), line.number)).cloned()
            }
            _ => None,
        };
        if self.thrift == Thrift::Most {
            header.take_if(|header| !self.headers.included.values().any(|opened| opened == header));
        }
        if header.is_none() && directive != ["pragma", "once"] {
            let written = self.with_header_tests(path, line);
            self.text += &written;
            self.text.push('\n');
            return Ok(());
        }
        // A comment that ends on the line must still end, and one that starts there must start.
        let hash = line.code.chars().take_while(|&letter| letter != '#').count();
        let before: String = line.written.chars().take(hash).collect();
        if before.contains("*/") {
            self.text += &format!("{before}\n");
        }
        if let Some(header) = header {
            self.write_file(&header, inclusion)?;
        }
        let rest = &line.written[before.len()..];
        if let Some(start) = rest.find("/*").filter(|&start| !rest[..start].contains("//")) {
            self.text += &format!("{}\n", &rest[start..]);
        }
        Ok(())
    }

    fn header_of(&self, path: &Path, line: &Line) -> Option<PathBuf> {
        match line.code.find(['"', '<']) {
            Some(start) if !line.code[..start].contains('(') => {
                self.find(path, &line.code[start..])
            }
            // A macro names it. The compiler tells which it opened, unless it had read it before.
            _ => self
                .headers
                .included
                .get(&(path.to_owned(), line.number))
                .cloned()
                .or_else(|| self.find(path, self.macros.get(*line.directive().get(1)?)?)),
        }
    }

    /// `text` starts with a header's name, in quotes or in angle brackets.
    fn find(&self, path: &Path, text: &str) -> Option<PathBuf> {
        let (name, beside) = match text.strip_prefix('"') {
            Some(rest) => (rest.split('"').next()?, Some(paths::folder(path))),
            None => (text.strip_prefix('<')?.split('>').next()?, None),
        };
        self.headers.find(&String::from_utf8(to_bytes(name)).ok()?, beside)
    }

    fn with_header_tests(&mut self, path: &Path, line: &Line) -> String {
        let mut written = line.written.clone();
        if line.directive().is_empty() {
            return written;
        }
        for (start, word) in line.code.match_indices("__has_include") {
            let Some(end) = line.code[start..].find(')') else { break };
            let argument = line.code[start + word.len()..].trim_start_matches([' ', '(']);
            let Some(header) = self.find(path, argument) else { continue };
            match self.tests {
                HeaderTests::AsHere => {
                    written = written.replace(&line.code[start..=start + end], "1")
                }
                HeaderTests::AsAtJudge => drop(self.optional.insert(header)),
            }
        }
        written
    }
}

fn nesting(directive: &[&str]) -> i32 {
    match directive.first() {
        Some(&("if" | "ifdef" | "ifndef")) => 1,
        Some(&"endif") => -1,
        _ => 0,
    }
}

/// Whether all of the file lies in `#ifndef X`, `#define X`, ..., `#endif`.
fn has_include_guard(lines: &[Line]) -> bool {
    let filled = lines.iter().filter(|line| !line.code.trim_ascii().is_empty());
    let directives: Vec<Vec<&str>> = filled.map(Line::directive).collect();
    let directives: Vec<&[&str]> = directives.iter().map(Vec::as_slice).collect();
    let [["ifndef", name], ["define", defined, ..], inside @ .., ["endif", ..]] = &directives[..]
    else {
        return false;
    };
    let mut depth = 0;
    for words in inside {
        depth += nesting(words);
        if depth < 0 || depth == 0 && matches!(words.first(), Some(&("else" | "elif"))) {
            return false;
        }
    }
    name == defined
}

/// If `is_trimmed`, without comments, indentation and empty lines, wherever that is safe.
fn lines_of(text: &str, is_trimmed: bool) -> Vec<Line> {
    let code = without_comments(text);
    let is_trimmed = is_trimmed && !text.contains("R\"");
    let mut lines: Vec<Line> = Vec::new();
    let mut is_continued = false;
    for (index, (written, code)) in text.split('\n').zip(code.split('\n')).enumerate() {
        let code = code.trim_end_matches('\r');
        let written = if is_trimmed { code } else { written.trim_end_matches('\r') };
        match lines.last_mut() {
            Some(line) if is_continued => {
                line.written += &format!("\n{written}");
                line.code = format!("{}{code}", line.code.trim_end_matches('\\'));
                line.number = index + 1;
            }
            _ => lines.push(Line {
                written: written.to_owned(),
                code: code.to_owned(),
                number: index + 1,
            }),
        }
        is_continued = code.ends_with('\\');
    }
    lines.pop_if(|line| line.written.is_empty());
    if is_trimmed {
        lines.retain(|line| !line.code.trim_ascii().is_empty());
        for line in &mut lines {
            line.written = line.code.trim_ascii().to_owned();
        }
    }
    lines
}

/// The text with comments and raw strings blanked, letter for letter.
fn without_comments(text: &str) -> String {
    let mut code = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let hidden = hidden_len(rest);
        // In `1'000` the quote separates digits.
        let follows_digit = code.ends_with(|last: char| last.is_ascii_hexdigit());
        let len = if hidden > 0 {
            code.extend(
                rest[..hidden].chars().map(|letter| if letter == '\n' { '\n' } else { ' ' }),
            );
            hidden
        } else {
            let is_quote = first == '"' || first == '\'' && !follows_digit;
            let len = if is_quote { quoted_len(rest, first) } else { first.len_utf8() };
            code += &rest[..len];
            len
        };
        rest = &rest[len..];
    }
    code
}

/// The length of the comment or the raw string that the text starts with, if it does.
fn hidden_len(text: &str) -> usize {
    let through = |end: &str| text[2..].find(end).map_or(text.len(), |at| 2 + at + end.len());
    if text.starts_with("/*") {
        return through("*/");
    }
    if text.starts_with("//") {
        return through("\n");
    }
    // A raw string's tag has at most 16 letters.
    let start: String = text.strip_prefix("R\"").unwrap_or_default().chars().take(17).collect();
    start.split_once('(').map_or(0, |(tag, _)| through(&format!("){tag}\"")))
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

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;
    use std::fs;

    fn inlined(files: &[(&str, &[u8])], thrift: Thrift) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir()?;
        for (name, text) in files {
            fs::write(folder.path().join(name), text)?;
        }
        let headers = Headers { angled: vec![folder.path().to_owned()], ..Headers::default() };
        inline(&folder.path().join(files[0].0), &headers, HeaderTests::AsHere, thrift)
            .map(|it| it.text)
    }

    #[test]
    fn a_header_is_found_however_it_is_named() {
        let main = b"#if 1\n# include \\\n <b.h> /* x\n*/\n#endif\n// \xc4\xe3\n";
        let text = inlined(&[("a.c", main), ("b.h", b"int b;\n")], Thrift::None);
        assert_eq!(text.unwrap(), b"#if 1\nint b;\n/* x\n*/\n#endif\n// \xc4\xe3\n");
    }

    #[test]
    fn a_macro_may_name_a_header_that_was_read_before() {
        let main = b"#include <b.h>\n#define B <b.h>\n#include B\n";
        let text = inlined(&[("a.c", main), ("b.h", b"#pragma once\n")], Thrift::None).unwrap();
        assert!(text.ends_with(b"#endif\n#define B <b.h>\n"), "{}", text.escape_ascii());
    }

    #[test]
    fn headers_that_double_at_each_level_are_refused() {
        let texts: Vec<String> =
            (1..60).map(|next| format!("#include \"{next}\"\n").repeat(2)).collect();
        let names: Vec<String> = (0..59).map(|level| level.to_string()).collect();
        let files: Vec<_> = names.iter().zip(&texts).map(|(a, b)| (&**a, b.as_bytes())).collect();
        assert!(inlined(&files, Thrift::None).unwrap_err().to_string().contains("16 MiB"));
    }

    const PIECES: [&[u8]; 18] = [
        b"#",
        b"include",
        b"pragma",
        b" ",
        b"\n",
        b"\\",
        b"\"",
        b"'",
        b"/*",
        b"*/",
        b"//",
        b"R\"",
        b"(",
        b")",
        b"<",
        b"\xa0",
        b"if ",
        b"__has_include",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_source_with_no_header_is_unchanged(pieces in prop::collection::vec(select(&PIECES[..]), 0..40)) {
            let text = [&pieces.concat()[..], b";\n"].concat();
            prop_assert_eq!(inlined(&[("a.c", &text)], Thrift::None).unwrap(), text);
        }
    }
}
