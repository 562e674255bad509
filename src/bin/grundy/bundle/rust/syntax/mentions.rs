//! The names that a stretch of tokens may refer to. Working on tokens sees into macros too.

use super::file::File;
use super::tokens::{TokenKind, is_keyword, separates_words};
use std::ops::Range;

/// A segment that a macro takes from its arguments.
pub const ANY_NAME: &str = "$";

#[derive(Clone, Debug, Default)]
pub struct Path {
    pub segments: Vec<String>,
    /// The tokens of the first segment, with a `::` before it if there is one.
    pub root: Range<usize>,
    pub is_macro_call: bool,
}

impl Path {
    /// Whether it starts with `::`.
    pub fn is_absolute(&self) -> bool {
        self.root.len() > 1
    }
}

/// One leaf of a `use` tree.
#[derive(Clone, Debug)]
pub struct Import {
    pub path: Path,
    pub binding: Binding,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Binding {
    Name(String),
    Glob,
}

#[derive(Debug, Default)]
pub struct Mentions {
    pub paths: Vec<Path>,
    /// Names that may be methods, or other items of a type or trait.
    pub members: Vec<String>,
    pub imports: Vec<Import>,
    /// The functions that it defines.
    pub functions: Vec<String>,
}

pub fn plain_name(word: &str) -> String {
    word.trim_start_matches("r#").to_owned()
}

/// The names that a literal would capture if it were a format string: `{name}`, `{:width$}`.
pub fn captured_names(literal: &str) -> impl Iterator<Item = &str> {
    let fields = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = fields.flat_map(|field| field.split(separates_words));
    words.map(|word| word.trim_start_matches('0')).filter(|word| !word.is_empty())
}

impl Mentions {
    pub fn scan(file: &File, tokens: Range<usize>) -> Mentions {
        let mut found = Mentions::default();
        let mut index = tokens.start;
        while index < tokens.end {
            index = match file.kind(index) {
                Some(TokenKind::Word) => found.word(file, index),
                Some(TokenKind::Literal) => {
                    let single =
                        |name: &str| Path { segments: vec![name.to_owned()], ..Path::default() };
                    found.paths.extend(captured_names(file.word(index)).map(single));
                    index + 1
                }
                _ => index + 1,
            };
        }
        // A macro may turn any of its arguments into a method call.
        for index in tokens.filter_map(|index| file.opaque_arguments(index)).flatten() {
            if file.kind(index) == Some(TokenKind::Word) {
                found.members.push(plain_name(file.word(index)));
            }
        }
        found
    }

    /// The paths whose first name may be a crate: those of several names, and all imports.
    pub fn qualified_paths(&self) -> impl Iterator<Item = &Path> {
        let used = self.paths.iter().filter(|path| path.segments.len() > 1);
        let imported = self.imports.iter().map(|import| &import.path);
        used.chain(imported).filter(|path| !path.segments.is_empty())
    }

    /// Takes in what starts with the word at `index`, and gives the index after it.
    fn word(&mut self, file: &File, index: usize) -> usize {
        let word = file.word(index);
        let before = file.word(index.wrapping_sub(1));
        if word == "use" && file.word(index + 1) != "<" {
            return self.use_tree(file, index + 1, Path::default());
        }
        if before == "." && !file.has_operator(index.wrapping_sub(2), "..") {
            if matches!(file.word(index + 1), "(" | ":") {
                self.members.push(plain_name(word));
            }
            return index + 1;
        }
        if before == "fn" {
            self.functions.push(plain_name(word));
        }
        if is_keyword(word) || matches!(before, "'" | "fn") {
            return index + 1;
        }
        let follows_colons = file.has_operator(index.wrapping_sub(2), "::");
        let mut path = Path {
            root: if follows_colons { index - 2 } else { index }..index + 1,
            ..Path::default()
        };
        let mut end = index + 1;
        path.segments.push(plain_name(word));
        while file.has_operator(end, "::") && file.kind(end + 2) == Some(TokenKind::Word) {
            path.segments.push(plain_name(file.word(end + 2)));
            end += 3;
        }
        if file.has_operator(end, "::") && file.word(end + 2) == "$" {
            path.segments.push(ANY_NAME.to_owned());
        }
        path.is_macro_call =
            file.word(end) == "!" && matches!(file.kind(end + 1), Some(TokenKind::Open(_)));
        // `Vec::<T>::new` and `::std::mem` cannot be told apart here, so such a name is both.
        self.members.extend(path.segments[usize::from(!follows_colons)..].iter().cloned());
        if before != "$" || word == "crate" {
            self.paths.push(path);
        }
        end
    }

    fn use_tree(&mut self, file: &File, mut index: usize, mut path: Path) -> usize {
        let start = index;
        loop {
            match (file.word(index), file.kind(index)) {
                (":" | "$", _) => index += 1,
                ("*", _) => {
                    self.imports.push(Import { path, binding: Binding::Glob });
                    return index + 1;
                }
                ("{", Some(TokenKind::Open(close))) => {
                    while index + 1 < close {
                        index = self.use_tree(file, index + 1, path.clone());
                    }
                    return close + 1;
                }
                (word, Some(TokenKind::Word)) => {
                    if path.segments.is_empty() {
                        path.root = if file.word(start) == ":" { start } else { index }..index + 1;
                    }
                    if file.word(index - 1) == "$" && !path.segments.is_empty() {
                        path.segments.push(ANY_NAME.to_owned());
                    } else if word != "self" || path.segments.is_empty() {
                        path.segments.push(plain_name(word));
                    }
                    index += 1;
                    if !file.has_operator(index, "::") {
                        break;
                    }
                }
                _ => return index,
            }
        }
        let is_renamed = file.word(index) == "as";
        let name = if is_renamed {
            plain_name(file.word(index + 1))
        } else {
            path.segments[path.segments.len() - 1].clone()
        };
        self.imports.push(Import { path, binding: Binding::Name(name) });
        index + 2 * usize::from(is_renamed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scan(code: &str) -> Mentions {
        let file = File::lex(code.to_owned()).unwrap();
        Mentions::scan(&file, 0..file.tokens.len())
    }

    #[test]
    fn a_use_tree_has_a_path_for_each_leaf() {
        let found = scan("use a::{self, b::*, c as d};");
        let leaves: Vec<_> = found
            .imports
            .iter()
            .map(|it| (it.path.segments.join("::"), it.binding.clone()))
            .collect();
        let name = |name: &str| Binding::Name(name.to_owned());
        let wanted = [("a", name("a")), ("a::b", Binding::Glob), ("a::c", name("d"))];
        assert_eq!(leaves, wanted.map(|(path, binding)| (path.to_owned(), binding)));
    }

    #[test]
    fn a_method_is_a_member_and_a_field_is_not() {
        let found = scan(r#"fn f() { x.field.method(); T::made(); println!("{LIMIT}") }"#);
        assert_eq!(found.members, ["method", "made"]);
        assert_eq!(found.functions, ["f"]);
        assert!(found.paths.iter().any(|path| path.segments == ["LIMIT"]));
    }
}
