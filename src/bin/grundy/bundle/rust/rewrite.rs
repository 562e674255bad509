//! The changes that code needs when its crate becomes a module of another.

use super::callbacks;
use super::names::{Names, Scope};
use crate::model::Edition;
use crate::source::mentions::{Mentions, Path};
use crate::source::tokens::TokenKind;
use crate::source::{Conditions, CrateId, File, ModuleId, Tree};
use std::collections::BTreeMap;
use std::ops::Range;

/// What `#[fastout]` means. A stand-in cannot be an attribute, so this opens the function's body.
const FAST_OUTPUT: &str = "{ #[allow(unused_mut)] let mut __out = ::std::io::BufWriter::new(::std::io::stdout().lock()); \
    #[allow(unused_macros)] macro_rules! print { ($($text:tt)*) => { ::std::io::Write::write_fmt(&mut __out, format_args!($($text)*)).unwrap() } } \
    #[allow(unused_macros)] macro_rules! println { ($($text:tt)*) => {{ use ::std::io::Write; writeln!(__out, $($text)*).unwrap() }} }";
/// Attributes that mean nothing in a bundle.
const FOR_TOOLS: [&str; 4] = ["doc", "path", "clippy", "rustfmt"];
/// Attributes that mean nothing in a library whose warnings are off.
const FOR_WARNINGS: [&str; 7] =
    ["must_use", "deprecated", "allow", "expect", "warn", "deny", "forbid"];

pub const DEBUG_ASSERTIONS: [&str; 3] = ["debug_assert", "debug_assert_eq", "debug_assert_ne"];

/// What an exported macro is called at the root of the bundle, where they all meet.
pub fn exported_name(tree: &Tree, krate: CrateId, name: &str) -> String {
    format!("__{}_{name}", tree[krate].name)
}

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

/// Tokens to replace, by the first of them.
type Edits = BTreeMap<usize, Edit>;

struct Edit {
    /// The token after them.
    end: usize,
    text: String,
}

fn replace(edits: &mut Edits, tokens: Range<usize>, text: impl Into<String>) {
    edits.insert(tokens.start, Edit { end: tokens.end, text: text.into() });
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
                && let Some(bang) = self.siblings(path.root.end).find(|&at| file.word(at) == "!")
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
                    self.edit_attribute(index, &mut edits);
                }
            } else if let Some(condition) = file.condition_at(index) {
                condition_end = condition.end;
            } else if index < condition_end && file.kind(index) == Some(TokenKind::Word) {
                self.edit_condition(index, &mut edits);
            } else if self.is_idle_assertion(index) {
                let end = file.after(index + 2);
                let starts_statement = matches!(file.word(index.wrapping_sub(1)), "{" | "}" | ";");
                if starts_statement && file.word(end) == ";" {
                    replace(&mut edits, index..end + 1, "");
                } else {
                    replace(&mut edits, index..end, "{}");
                }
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

    /// Whether a library's `debug_assert!` starts here, and the judge will not run it.
    fn is_idle_assertion(&self, index: usize) -> bool {
        let file = self.file;
        let is_call = DEBUG_ASSERTIONS.contains(&file.word(index))
            && file.word(index + 1) == "!"
            && !matches!(file.word(index.wrapping_sub(1)), ":" | "$");
        // A macro's repetition may need the variables.
        is_call
            && !self.is_entry()
            && self.conditions().unset.contains("debug_assertions")
            && (index..file.after(index + 2)).all(|inner| file.word(inner) != "$")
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

    fn edit_attribute(&self, hash: usize, edits: &mut Edits) {
        let file = self.file;
        let open = hash + 1 + usize::from(file.word(hash + 1) == "!");
        if file.word(open) != "[" {
            return;
        }
        let end = file.after(open);
        let name = file.word(open + 1);
        // In a macro's pattern, or with a part that the macro supplies.
        let has_variable = (open..end).any(|index| file.word(index) == "$");
        let mut holds = Some(true);
        let mut last = end - 2;
        if matches!(name, "cfg" | "cfg_attr") {
            let arguments = open + 3..end - 2;
            let comma = self
                .siblings(arguments.start)
                .find(|&at| at >= arguments.end || file.word(at) == ",");
            holds = self
                .conditions()
                .hold_text(file.text_of(arguments.start..comma.unwrap_or(arguments.end)));
            last = end - 3;
        }

        if name == "macro_export" && self.krate != Tree::SOLUTION {
            if let Some(keyword) =
                self.siblings(end).find(|&index| file.word(index) == "macro_rules")
            {
                let new_name = exported_name(self.tree, self.krate, file.word(keyword + 2));
                replace(edits, keyword + 2..keyword + 3, new_name);
            }
            return replace(edits, hash..end, "#[macro_export]");
        }
        match self.names.stand_in_attribute(self.module, file.word(last)) {
            Some("fastout") => {
                let body = self.siblings(end).find(|&index| file.word(index) == "{");
                if let Some(body) = body.filter(|_| holds == Some(true)) {
                    replace(edits, body..body + 1, FAST_OUTPUT);
                }
                return replace(edits, hash..end, "");
            }
            Some(_) => return self.call_derive_readable(hash..end, edits),
            None => {}
        }
        let is_settled =
            name == "cfg" && holds == Some(true) || name == "cfg_attr" && holds == Some(false);
        let is_idle = !self.is_entry()
            && (is_settled || FOR_WARNINGS.contains(&name) && !self.is_lint_for_errors(open..end));
        if !has_variable && (is_idle || FOR_TOOLS.contains(&name)) {
            replace(edits, hash..end, "");
        }
    }

    /// `allow(warnings)` does not cover the lints that are errors by default.
    fn is_lint_for_errors(&self, tokens: Range<usize>) -> bool {
        let for_errors = [
            "overflowing_literals",
            "arithmetic_overflow",
            "unconditional_panic",
            "static_mut_refs",
        ];
        tokens.into_iter().any(|index| for_errors.contains(&self.file.word(index)))
    }

    /// Makes the struct with this attribute the argument of the stand-in's macro.
    fn call_derive_readable(&self, attribute: Range<usize>, edits: &mut Edits) {
        let file = self.file;
        let mut first = attribute.start;
        while file.word(first.wrapping_sub(1)) == "]" {
            first = (0..first)
                .rfind(|&at| file.word(at) == "#" && file.after(at + 1) == first)
                .unwrap_or(0);
        }
        let Some(end) = self.siblings(attribute.end).find(|&at| matches!(file.word(at), "{" | ";"))
        else {
            return;
        };
        let last = file.after(end) - 1;
        let call = "crate::proconio::derive_readable! {";
        replace(edits, attribute.clone(), "");
        if first == attribute.start {
            replace(edits, attribute, call);
        } else {
            replace(edits, first..first + 1, format!("{call} #"));
        }
        replace(edits, last..last + 1, format!("{} }}", file.word(last)));
    }

    /// This token and those after it, passing over what lies in brackets.
    fn siblings(&self, first: usize) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(first), |&index| Some(self.file.after(index)));
        all.take_while(|&index| index < self.file.tokens.len())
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
