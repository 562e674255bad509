//! The changes that code needs when its crate becomes a module of another.

use super::attributes::Attributes;
use super::callbacks;
use super::edits::{Edits, replace};
use super::names::{Names, Scope};
use super::syntax::mentions::{Mentions, Path};
use super::syntax::tokens::TokenKind;
use super::syntax::{CrateId, File, ModuleId, Tree};
use crate::crates::Conditions;
use crate::model::Edition;
use std::ops::Range;

/// The name, as a raw identifier if it is a keyword.
pub fn spelled(name: &str) -> String {
    let is_plain = syn::parse_str::<syn::Ident>(name).is_ok() && name != "gen"
        || ["self", "super", "crate", "_"].contains(&name);
    if is_plain { name.to_owned() } else { format!("r#{name}") }
}

pub struct Rewriter<'a> {
    tree: &'a Tree,
    names: &'a Names<'a>,
    module: ModuleId,
    krate: CrateId,
    file: &'a File,
    spacing: Spacing,
}

/// Of everything but the solution's own file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    AsWritten,
    /// The same lines, with no comments, indentation or empty lines.
    Dense,
}

impl<'a> Rewriter<'a> {
    pub fn new(names: &'a Names, module: ModuleId, file: &'a File, spacing: Spacing) -> Self {
        let tree = names.tree;
        Rewriter { tree, names, module, krate: tree[module].krate, file, spacing }
    }

    pub fn text(&self, bytes: Range<usize>) -> String {
        let file = self.file;
        let tokens = file.within(bytes.clone());
        let edits = self.edits(tokens.clone());
        let mut text = String::new();
        let mut written = bytes.start;
        let mut index = tokens.start;
        let mut follows_deletion = false;
        while index < tokens.end {
            if !follows_deletion {
                text += &self.gap(written..file.tokens[index].bytes.start);
            }
            let (replacement, next) = match edits.get(&index) {
                Some(edit) => (edit.text.as_str(), edit.end),
                None => (file.word(index), index + 1),
            };
            text += replacement;
            written = file.tokens[next - 1].bytes.end.min(bytes.end);
            index = next;
            follows_deletion = replacement.is_empty() && !self.is_entry();
        }
        text + &self.gap(written..bytes.end)
    }

    /// The blanks and comments between two tokens.
    fn gap(&self, bytes: Range<usize>) -> String {
        let gap = &self.file.text[bytes];
        if self.is_entry() {
            return gap.to_owned();
        }
        if self.spacing == Spacing::Dense && !gap.is_empty() {
            return if gap.contains('\n') { "\n" } else { " " }.to_owned();
        }
        // Tabs keep a library readable at a quarter of the bytes.
        let gap = gap.replace("    ", "\t");
        if self.tree[self.krate].unit.package.is_none() {
            return gap;
        }
        // No one reads the comments of a whole other crate in a submission.
        match gap.rsplit_once('\n') {
            Some((_, last_line)) if last_line.trim().is_empty() => format!("\n{last_line}"),
            _ if gap.is_empty() => gap,
            _ => " ".to_owned(),
        }
    }

    /// What the first segment of an imported path must become.
    pub fn new_import_root(&self, path: &Path) -> Option<String> {
        self.new_root(path).or_else(|| self.root_in_2015(path))
    }

    /// In the edition of 2015, imports and paths with `::` before them start at the crate's root.
    fn root_in_2015(&self, path: &Path) -> Option<String> {
        let first = path.segments.first()?;
        let is_2015 = self.tree[self.krate].unit.edition == Some(Edition::E2015);
        let is_relative = !is_2015 || matches!(first.as_str(), "self" | "super" | "std" | "core");
        if is_relative {
            return None;
        }
        Some(format!("{}::{}", self.names.path_in_bundle(self.krate), spelled(first)))
    }

    /// What the path's first segment must become.
    fn new_root(&self, path: &Path) -> Option<String> {
        let tree = self.tree;
        let first = path.segments.first()?;
        let is_solution = self.krate == Tree::SOLUTION;
        if first == "crate" {
            return (!is_solution).then(|| self.names.path_in_bundle(self.krate));
        }
        if !path.is_absolute() && tree.hides_crate(self.module, first) {
            return None;
        }
        // `extern crate a as b` at a crate's root gives all its modules the name.
        let name = self.names.crate_behind(self.krate, first);
        match (tree[self.krate].inlined.get(name), name) {
            (Some(&used), _) => {
                let is_at_top = tree[Tree::SOLUTION].root == self.module && !path.is_absolute();
                let is_in_reach = is_at_top && tree[used].name == *first;
                (!is_in_reach).then(|| self.names.path_in_bundle(used))
            }
            _ if is_solution => None,
            (None, "alloc") if self.names.declares_crate(self.krate, first) => {
                Some("::std".to_owned())
            }
            (None, "self") if name != first => Some(self.names.path_in_bundle(self.krate)),
            (None, _) => (name != first).then(|| format!("::{name}")),
        }
    }

    fn edits(&self, tokens: Range<usize>) -> Edits {
        let file = self.file;
        let mut edits = Edits::new();
        let mentions = Mentions::scan(file, tokens.clone());
        let mut set_root = |path: &Path, root: Option<String>| {
            // `x: ::a::b` must not become `x:crate::a::b` by losing its blank, nor gain a third colon.
            let needs_blank =
                path.is_absolute() || file.word(path.root.start.wrapping_sub(1)) == ":";
            if let Some(root) = root {
                replace(
                    &mut edits,
                    path.root.clone(),
                    if needs_blank { format!(" {root}") } else { root },
                );
            }
        };
        let scope = Scope { module: self.module, krate: self.krate };
        let mut callbacks_end = 0;
        for path in &mentions.paths {
            if path.segments.len() == 1 && path.is_macro_call && !path.is_absolute() {
                if path.root.start >= callbacks_end {
                    set_root(path, self.exported_macro(&path.segments[0]));
                }
            } else if path.segments.len() > 1 {
                let follows_type = file.word(path.root.start.wrapping_sub(1)) == ">";
                let starts_at_root = path.is_absolute() && !follows_type;
                set_root(
                    path,
                    if starts_at_root { self.new_import_root(path) } else { self.new_root(path) },
                );
            }
            if callbacks::takes_one(self.names, scope, path)
                && let Some(bang) = file.siblings(path.root.end).find(|&at| file.word(at) == "!")
            {
                callbacks_end = callbacks_end.max(file.after(bang + 1));
            }
        }
        for import in &mentions.imports {
            set_root(&import.path, self.new_import_root(&import.path));
        }

        let mut condition_end = 0;
        let mut macro_call_end = 0;
        for index in tokens {
            let word = file.word(index);
            if word == "!"
                && file.kind(index.wrapping_sub(1)) == Some(TokenKind::Word)
                && index >= macro_call_end
            {
                macro_call_end = file.after(index + 1);
            }
            // A macro's pattern may ask for a condition or a doc comment, which it sees as attributes.
            let may_be_matched = index < macro_call_end;
            if file.kind(index) == Some(TokenKind::DocComment) {
                replace(
                    &mut edits,
                    index..index + 1,
                    self.in_place_of_doc_comment(index, may_be_matched),
                );
            } else if word == "#" {
                if !(may_be_matched && matches!(file.word(index + 2), "doc" | "cfg")) {
                    Attributes { names: self.names, module: self.module, file }
                        .edit(index, &mut edits);
                }
            } else if let Some(condition) = file.condition_at(index) {
                condition_end = condition.end;
            } else if index < condition_end && file.kind(index) == Some(TokenKind::Word) {
                self.edit_condition(index, &mut edits);
            } else if word == "gen"
                && self.tree[self.krate].unit.edition < Some(Edition(2024))
                && !self.is_entry()
            {
                // A keyword from 2024 on.
                replace(&mut edits, index..index + 1, "r#gen");
            }
        }
        edits
    }

    fn in_place_of_doc_comment(&self, index: usize, may_be_matched: bool) -> String {
        let comment = self.file.word(index);
        let is_first = self.file.kind(index.wrapping_sub(1)) != Some(TokenKind::DocComment);
        let mut text = String::new();
        if may_be_matched && is_first && !comment[2..].starts_with('!') {
            text += "#[doc = \"\"]";
        }
        // The solution keeps its words, as an ordinary comment.
        if self.is_entry() {
            text += &format!("{} {}", &comment[..2], comment[3..].trim_start_matches(' '));
        }
        text
    }

    /// Writes out a condition that only cargo knew, such as a feature.
    fn edit_condition(&self, index: usize, edits: &mut Edits) {
        // A macro's variable, or its kind.
        if matches!(self.file.word(index - 1), "$" | ":") {
            return;
        }
        let end = match self.file.word(index + 1) {
            "(" => return,
            "=" => index + 3,
            _ => index + 1,
        };
        let is_known_to_judge =
            self.conditions().unset.contains(self.file.word(index)) && self.is_entry();
        if let Some(holds) = self.conditions().hold_text(self.file.text_of(index..end))
            && !is_known_to_judge
        {
            replace(edits, index..end, if holds { "all()" } else { "any()" });
        }
    }

    /// The path to a library's exported macro that `name!` calls without an import.
    fn exported_macro(&self, name: &str) -> Option<String> {
        let owner = self.names.exporter_of(self.krate, name)?;
        Some(format!("{}::{name}", self.names.path_in_bundle(owner)))
    }

    fn conditions(&self) -> &Conditions {
        &self.tree[self.krate].unit.conditions
    }

    fn is_entry(&self) -> bool {
        self.tree.is_in_entry_file(self.module)
    }
}
