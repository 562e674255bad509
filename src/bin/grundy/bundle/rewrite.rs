//! The changes that code needs when its crate becomes a module of another.

use super::emit::exported_name;
use super::names::Names;
use crate::source::mentions::{Mentions, Path};
use crate::source::tokens::Sort;
use crate::source::{File, Kind, ModuleId, Tree};
use std::collections::BTreeMap;
use std::ops::Range;

/// What `#[fastout]` means. A stand-in cannot be an attribute, so this opens the function's body.
const FAST_OUTPUT: &str = "{ #[allow(unused_mut)] let mut __out = ::std::io::BufWriter::new(::std::io::stdout().lock()); \
    #[allow(unused_macros)] macro_rules! print { ($($text:tt)*) => { ::std::io::Write::write_fmt(&mut __out, format_args!($($text)*)).unwrap() } } \
    #[allow(unused_macros)] macro_rules! println { ($($text:tt)*) => {{ use ::std::io::Write; writeln!(__out, $($text)*).unwrap() }} }";

pub struct Rewriter<'a> {
    pub tree: &'a Tree,
    pub names: &'a Names<'a>,
    pub module: ModuleId,
}

/// By its first token: the token after an edit, and the text that stands for those between.
type Edits = BTreeMap<usize, (usize, String)>;

impl Rewriter<'_> {
    pub fn text(&self, bytes: Range<usize>) -> String {
        let file = self.file();
        let tokens = file.within(bytes.clone());
        let edits = self.edits(tokens.clone());
        // Tabs keep a library readable at a quarter of the bytes.
        let gap = |range: Range<usize>| match self.is_entry() {
            true => file.text[range].to_owned(),
            false => file.text[range].replace("    ", "\t"),
        };
        let (mut text, mut written, mut index) = (String::new(), bytes.start, tokens.start);
        while index < tokens.end {
            text += &gap(written..file.tokens[index].bytes.start);
            let (next, replacement) =
                edits.get(&index).map_or((index + 1, file.word(index)), |(next, new)| (*next, new));
            text += replacement;
            (written, index) = (file.tokens[next - 1].bytes.end.min(bytes.end), next);
            if replacement.is_empty() {
                written = bytes.end - file.text[written..bytes.end].trim_start().len();
            }
        }
        text + &gap(written..bytes.end)
    }

    /// What the path's first segment must become.
    pub fn new_root(&self, path: &Path) -> Option<String> {
        let (tree, krate) = (self.tree, self.tree[self.module].krate);
        let first = path.segments.first()?;
        if first == "crate" {
            return (krate != Tree::SOLUTION).then(|| format!("crate::{}", tree[krate].name));
        }
        let is_absolute = path.root.len() > 1;
        let used = &tree[*tree[krate]
            .local
            .get(first)
            .filter(|_| is_absolute || !tree.hides_crate(self.module, first))?];
        let is_in_reach =
            tree[Tree::SOLUTION].root == Some(self.module) && used.name == *first && !is_absolute;
        (!is_in_reach).then(|| format!("crate::{}", used.name))
    }

    fn edits(&self, tokens: Range<usize>) -> Edits {
        let (file, mut edits) = (self.file(), Edits::new());
        let mentions = Mentions::scan(file, tokens.clone());
        for path in
            mentions.paths.iter().filter(|path| path.is_macro_call && path.segments.len() == 1)
        {
            edits.extend(
                self.exported_macro(&path.segments[0])
                    .map(|new| (path.root.start, (path.root.end, new))),
            );
        }
        let used = mentions.paths.iter().filter(|path| path.segments.len() > 1);
        for path in used.chain(mentions.imports.iter().map(|import| &import.path)) {
            edits.extend(self.new_root(path).map(|new| {
                (
                    path.root.start,
                    (path.root.end, format!("{}{new}", if path.root.len() > 1 { " " } else { "" })),
                )
            }));
        }
        let mut condition_end = 0;
        for index in tokens {
            let word = file.word(index);
            if file.sort(index) == Some(Sort::DocComment) {
                // The solution keeps its words, as an ordinary comment.
                let comment = format!("{} {}", &word[..2], word[3..].trim_start_matches(' '));
                edits.insert(
                    index,
                    (index + 1, if self.is_entry() { comment } else { String::new() }),
                );
            } else if word == "#" {
                self.edit_attribute(index, &mut edits);
            } else if matches!(word, "cfg" | "cfg_attr") {
                condition_end = file.after(index + 1 + usize::from(file.word(index + 1) == "!"));
            } else if index < condition_end && file.has(index, &["feature", "="]) {
                let is_on = self.tree[self.tree[self.module].krate]
                    .unit
                    .features
                    .contains(file.word(index + 2).trim_matches('"'));
                edits.insert(index, (index + 3, if is_on { "all()" } else { "any()" }.to_owned()));
            }
        }
        edits
    }

    fn edit_attribute(&self, hash: usize, edits: &mut Edits) {
        let (file, krate) = (self.file(), self.tree[self.module].krate);
        let open = hash + 1 + usize::from(file.word(hash + 1) == "!");
        if file.word(open) != "[" {
            return;
        }
        let end = file.after(open);
        let mut outer_tokens = std::iter::successors(Some(end), |&index| Some(file.after(index)))
            .take_while(|&index| index < file.tokens.len());
        let is_fastout =
            file.word(end - 2) == "fastout" && self.tree[krate].local.contains_key("proconio");
        match file.word(open + 1) {
            "doc" | "path" | "clippy" | "rustfmt" => {}
            "macro_export" if krate != Tree::SOLUTION => {
                let name = outer_tokens
                    .find(|&index| file.word(index) == "macro_rules")
                    .map(|index| index + 2);
                edits.extend(name.map(|name| {
                    (name, (name + 1, exported_name(self.tree, krate, file.word(name))))
                }));
                edits.insert(hash, (end, "#[macro_export]".to_owned()));
                return;
            }
            _ if is_fastout => {
                let body = outer_tokens.find(|&index| file.word(index) == "{");
                edits.extend(body.map(|body| (body, (body + 1, FAST_OUTPUT.to_owned()))));
            }
            _ => return,
        }
        edits.insert(hash, (end, String::new()));
    }

    /// The path to a library's exported macro that `name!` calls without an import.
    fn exported_macro(&self, name: &str) -> Option<String> {
        let tree = self.tree;
        let first = *self.names.macros_in_scope(tree[self.module].krate, name).first()?;
        let is_moved = matches!(tree[first].kind, Kind::Macro { is_exported: true, .. })
            && tree.crate_of(first) != Tree::SOLUTION;
        is_moved.then(|| format!("crate::{}::{name}", tree[tree.crate_of(first)].name))
    }

    fn file(&self) -> &File {
        &self.tree[self.module].file
    }

    fn is_entry(&self) -> bool {
        self.tree.is_in_entry_file(self.module)
    }
}
