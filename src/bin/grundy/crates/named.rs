//! Finds the names in a source that may be other crates, so that only those are fetched and built.
//!
//! It reads tokens and parses nothing. A name too many costs a build; the compiler judges the rest.

use crate::util::{files, paths, text};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The compiler gives up long before this.
const MOST_DEPTH: usize = 200;
/// What is imported from these is no crate.
const INSIDE: [&str; 6] = ["std", "core", "crate", "self", "super", "grundy"];

#[derive(Default)]
pub struct Named {
    pub names: BTreeSet<String>,
    /// Those that were read.
    pub files: BTreeSet<PathBuf>,
}

/// What one module says.
#[derive(Default)]
struct Module {
    path_starts: BTreeSet<String>,
    /// Its modules, and what it imports from inside.
    own_names: BTreeSet<String>,
}

impl Named {
    /// In the crate with this root, whatever features it gets.
    pub fn in_crate(root: &Path) -> Named {
        let mut named = Named::default();
        named.file(root, paths::folder(root));
        named
    }

    /// `folder` holds the files of its modules.
    fn file(&mut self, path: &Path, folder: &Path) {
        let (Ok(code), Ok(real)) = (text::read(path), paths::canonical(path)) else { return };
        if !self.files.insert(real) {
            return;
        }
        match code.parse() {
            Ok(tokens) => self.module(tokens, path, folder, 0),
            // The compiler will say what is wrong, and should not also miss the crates.
            Err(_) => {
                let imports = code.lines().filter_map(|line| line.trim().strip_prefix("use "));
                self.names
                    .extend(imports.filter_map(|rest| Some(rest.split_once("::")?.0.to_owned())));
                self.names.insert("grundy".to_owned());
            }
        }
    }

    fn module(&mut self, tokens: TokenStream, file: &Path, folder: &Path, depth: usize) {
        let mut module = Module::default();
        self.tokens(tokens, &mut module, file, folder, depth);
        self.names.extend(module.path_starts.difference(&module.own_names).cloned());
    }

    fn tokens(
        &mut self,
        tokens: TokenStream,
        module: &mut Module,
        file: &Path,
        folder: &Path,
        depth: usize,
    ) {
        if depth > MOST_DEPTH {
            return;
        }
        let trees = Vec::from_iter(tokens);
        let words: Vec<String> = trees.iter().map(word_of).collect();
        for (index, tree) in trees.iter().enumerate() {
            let near = |step: isize| words.get(index.wrapping_add_signed(step)).map_or("", |it| it);
            match tree {
                TokenTree::Group(group)
                    if near(-2) == "mod" && group.delimiter() == Delimiter::Brace =>
                {
                    self.module(group.stream(), file, &folder.join(near(-1)), depth + 1);
                }
                TokenTree::Group(group) => {
                    self.tokens(group.stream(), module, file, folder, depth + 1)
                }
                // As in `#[path = "a.rs"]` and `include!("a.rs")`.
                TokenTree::Literal(_) if near(0).ends_with(".rs\"") => {
                    let named = file.with_file_name(near(0).trim_matches('"'));
                    self.file(&named, paths::folder(&named));
                }
                TokenTree::Ident(_) if near(0) == "mod" && near(1) == "$" => {
                    self.every_file_in(folder)
                }
                TokenTree::Ident(_) if near(-1) == "mod" => {
                    module.own_names.insert(near(0).to_owned());
                    let inner = folder.join(near(0));
                    self.file(&inner.with_extension("rs"), &inner);
                    self.file(&inner.join("mod.rs"), &inner);
                }
                TokenTree::Ident(_) if near(0) == "use" => add_import(&trees[index + 1..], module),
                TokenTree::Ident(_) => {
                    let follows_colons = near(-1) == ":" && near(-2) == ":";
                    let is_absolute = follows_colons && !is_path_segment(near(-3));
                    if is_absolute || near(-2) == "extern" {
                        self.names.insert(near(0).to_owned());
                    } else if !follows_colons && near(1) == ":" && near(2) == ":" {
                        module.path_starts.insert(near(0).to_owned());
                    }
                }
                _ => {}
            }
        }
    }

    /// A macro may declare any of them as a module.
    fn every_file_in(&mut self, folder: &Path) {
        let is_elsewhere =
            |entry: &walkdir::DirEntry| entry.file_name() == "target" || entry.file_name() == "bin";
        for file in files::under_except(folder, is_elsewhere).unwrap_or_default() {
            if paths::extension(&file) == "rs" {
                self.file(&folder.join(&file), &folder.join(file).with_extension(""));
            }
        }
    }
}

fn word_of(tree: &TokenTree) -> String {
    match tree {
        TokenTree::Group(_) => String::new(),
        other => other.to_string().trim_start_matches("r#").to_owned(),
    }
}

/// Whether a `::` after this word goes on with a path, and does not start one.
fn is_path_segment(word: &str) -> bool {
    let is_keyword =
        ["use", "as", "in", "for", "impl", "dyn", "mut", "return", "if", "match"].contains(&word);
    word == ">"
        || !is_keyword && word.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// `trees` start after a `use`.
fn add_import(trees: &[TokenTree], module: &mut Module) {
    let end = trees.iter().position(|tree| word_of(tree) == ";").unwrap_or(trees.len());
    match trees.first() {
        Some(TokenTree::Group(group)) => {
            let inner = Vec::from_iter(group.stream());
            for part in inner.split(|tree| word_of(tree) == ",") {
                module.path_starts.extend(part.first().map(word_of));
            }
        }
        Some(first) => {
            module.path_starts.insert(word_of(first));
            if INSIDE.contains(&word_of(first).as_str()) {
                add_leaves(&trees[1..end.max(1)], &mut module.own_names, 0);
            }
        }
        None => {}
    }
}

fn add_leaves(trees: &[TokenTree], names: &mut BTreeSet<String>, depth: usize) {
    for part in trees.split(|tree| word_of(tree) == ",") {
        match part.last() {
            Some(TokenTree::Group(group)) if depth < MOST_DEPTH => {
                add_leaves(&Vec::from_iter(group.stream()), names, depth + 1);
            }
            last => names.extend(last.map(word_of)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    fn names_in(files: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Vec::from_iter(Named::in_crate(&folder.path().join(files[0].0)).names)
    }

    #[test]
    fn a_crate_is_named_by_a_path_and_not_by_a_variable_or_a_module() {
        let main = "mod rand; use std::{ascii, io}; fn main() { let num = rand::seed(ascii::A); }";
        let names = names_in(&[("a.rs", main), ("rand.rs", "use itertools::Itertools;")]);
        assert_eq!(names, ["itertools", "std"]);
    }

    #[test]
    fn a_source_that_does_not_parse_still_names_its_imports() {
        assert!(
            names_in(&[("a.rs", "use proconio::input;\nfn main() { ( }")])
                .contains(&"proconio".into())
        );
    }

    #[test]
    fn deep_nesting_does_not_overflow_the_stack() {
        let deep = format!("fn main() {{ a::b{}1{} }}", "(".repeat(200_000), ")".repeat(200_000));
        assert_eq!(names_in(&[("a.rs", &deep)]), ["a"]);
    }
}
