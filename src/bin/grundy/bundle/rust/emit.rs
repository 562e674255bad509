//! Writes the kept items: the solution first, then each crate as a module.

use super::attributes::exported_name;
use super::callbacks;
use super::evidence::{ITEM_END, ITEM_START};
use super::minify::{self, LineBreaks};
use super::names::Names;
use super::reach::Kept;
use super::rewrite::{Rewriter, Spacing, spelled};
use super::syntax::mentions::{Binding, Import};
use super::syntax::tokens::separates_words;
use super::syntax::{CrateId, ItemId, Kind, ModuleId, Tree};
use crate::crates::Machines;
use crate::model::Edition;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

const ALLOW: &str = "#[allow(warnings)]";
/// Cargo silences every lint in such a crate, even these, which are errors.
const ALLOW_IN_DOWNLOADED: &str = "#[allow(bindings_with_variant_name, \
    dangerous_implicit_autorefs, invalid_reference_casting, overflowing_literals)]";
const PROCESSOR_CHECK: &str =
    "\n#[cfg(not(target_arch = \"x86_64\"))] compile_error!(\"bundled for x86-64\");";
/// What the prelude gained in 2021, as code uses it.
const NEWER_PRELUDE: [&str; 6] =
    ["TryFrom", "TryInto", "FromIterator", "try_from", "try_into", "from_iter"];
/// Before 2021, `array.into_iter()` gives references, unless a trait like this is in scope.
const ARRAYS_BY_VALUE: &str = "\ntrait __ByValue: IntoIterator + Sized { \
    fn into_iter(self) -> Self::IntoIter { IntoIterator::into_iter(self) } }\n\
    impl<T, const N: usize> __ByValue for [T; N] {}";

pub struct Emitter<'a> {
    tree: &'a Tree,
    names: &'a Names<'a>,
    kept: &'a Kept,
    /// The judge's.
    edition: Edition,
    marks_items: bool,
    spacing: Spacing,
}

impl<'a> Emitter<'a> {
    pub fn new(names: &'a Names, kept: &'a Kept, edition: Edition) -> Self {
        Emitter {
            tree: names.tree,
            names,
            kept,
            edition,
            marks_items: false,
            spacing: Spacing::AsWritten,
        }
    }

    /// Puts each item between lines that give its number.
    pub fn marked(self) -> Self {
        Emitter { marks_items: true, ..self }
    }

    pub fn dense(self) -> Self {
        Emitter { spacing: Spacing::Dense, ..self }
    }

    pub fn bundle(&self) -> String {
        let used = self.kept.crates(self.tree);
        let (full, empty): (Vec<_>, Vec<_>) =
            self.tree.crates().partition(|id| *id == Tree::SOLUTION || used.contains(id));
        let text: String = full.into_iter().map(|id| self.krate(id)).collect();
        // An import may name a crate and take nothing from it.
        let words: HashSet<&str> = text.split(separates_words).collect();
        let named = empty.into_iter().filter(|&id| words.contains(self.tree[id].name.as_str()));
        let placeholders: String = named.map(|id| self.krate(id)).collect();
        text + &placeholders
    }

    /// A line for each of the modules that take the most bytes.
    pub fn largest_modules(&self) -> String {
        let mut sizes = BTreeMap::<ModuleId, usize>::new();
        for id in self.tree.items().filter(|&id| self.has(id)) {
            let item = &self.tree[id];
            if item.parent.is_none() && !matches!(item.kind, Kind::Module { .. }) {
                *sizes.entry(item.module).or_default() += self.item(id).len();
            }
        }
        let mut sizes = Vec::from_iter(sizes);
        sizes.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        let line = |&(module, size): &(ModuleId, usize)| {
            format!("{size:>9} bytes  {}", self.names.path_of(module))
        };
        sizes.iter().take(8).map(line).collect::<Vec<_>>().join("\n")
    }

    fn krate(&self, id: CrateId) -> String {
        let tree = self.tree;
        let root = tree[id].root;
        if id == Tree::SOLUTION {
            let ending = self.module_text(root, &tree[root].ending);
            return format!("{}{}\n", self.module(root), ending.trim_end());
        }
        let mut exports = BTreeSet::new();
        for item in tree.items().filter(|&item| self.has(item) && tree.crate_of(item) == id) {
            if let Kind::Macro { name, is_exported: true } = &tree[item].kind {
                exports.insert(format!(
                    "\npub use crate::{} as {name};",
                    exported_name(tree, id, name)
                ));
            }
        }
        let mut body = self.module(root) + &String::from_iter(exports);
        if self.assumes_processor(id) {
            body += PROCESSOR_CHECK;
        }
        // The marks are comments, which must stay.
        if self.spacing == Spacing::Dense && !self.marks_items {
            body = minify::minified(&body, LineBreaks::AfterStatements).unwrap_or(body);
        }
        let mut more = String::new();
        if tree[id].unit.package.as_ref().is_some_and(|it| it.is_downloaded) {
            more += ALLOW_IN_DOWNLOADED;
        }
        if self.edition >= Edition(2024) && body.contains("static mut") {
            more += "#[allow(static_mut_refs)]";
        }
        format!("\n{ALLOW}{more}\npub mod {} {{\n{}\n}}\n", tree[id].name, body.trim())
    }

    /// Whether the crate has code for other processors, which was left out.
    fn assumes_processor(&self, krate: CrateId) -> bool {
        let tree = self.tree;
        let mut items = tree.items().filter(|&item| tree.crate_of(item) == krate);
        let asks = |item: ItemId| {
            let text = &tree[item].file.text[tree[item].bytes.clone()];
            self.has(item)
                && (text.contains("target_arch") || text.contains("target_pointer_width"))
        };
        tree[krate].unit.conditions.machines == Machines::OnlyX86_64 && items.any(asks)
    }

    fn module(&self, id: ModuleId) -> String {
        let module = &self.tree[id];
        let is_library = module.krate != Tree::SOLUTION;
        let mut text = String::new();
        // A library's own crate attributes would not be valid on a module.
        if !is_library || module.declaration.is_some() {
            text = self.module_text(id, &module.preamble);
        }
        let items = self.list(&module.items);
        let is_newer = self.tree[module.krate].unit.edition >= Some(Edition::E2021);
        if is_library && is_newer && self.edition < Edition::E2021 {
            if NEWER_PRELUDE.iter().any(|it| items.contains(it)) {
                text += "\nuse ::std::prelude::rust_2021::*;";
            }
            if items.contains(".into_iter(") {
                text += &self.arrays_by_value(id);
            }
        }
        text + &items + &self.callback_imports(id)
    }

    /// A module's text holds that of the modules inside it, so if one needs the trait, the root has it.
    fn arrays_by_value(&self, module: ModuleId) -> String {
        if self.tree[module].declaration.is_none() {
            return ARRAYS_BY_VALUE.to_owned();
        }
        format!("\nuse {}::__ByValue;", self.names.path_in_bundle(self.tree[module].krate))
    }

    fn callback_imports(&self, module: ModuleId) -> String {
        let tree = self.tree;
        let krate = tree[module].krate;
        let mut passed = BTreeSet::new();
        for &item in self.names.contents(module).iter().filter(|&&item| self.has(item)) {
            let scope = self.names.scope_of(item);
            for call in callbacks::among(self.names, scope, &tree[item].mentions) {
                passed.extend(call.segments);
            }
        }
        let mut text = String::new();
        for name in passed {
            if let Some(owner) = self.names.exporter_of(krate, &name)
                && self.has(self.names.macros_in_scope(krate, &name)[0])
                && !self.already_has(module, &name, owner)
            {
                let exported = exported_name(tree, owner, &name);
                text += &format!("\n#[allow(unused_imports)] use crate::{exported} as {name};");
            }
        }
        text
    }

    /// Whether the module exports or imports the macro `name` of `owner` anyway.
    fn already_has(&self, module: ModuleId, name: &str, owner: CrateId) -> bool {
        let tree = self.tree;
        let mut leaves = tree[module].items.iter().flat_map(|&item| &tree[item].children);
        let imports_it = |&leaf: &ItemId| {
            let is_in_use =
                tree[leaf].parent.is_some_and(|it| matches!(tree[it].kind, Kind::Use { .. }));
            is_in_use && self.has(leaf) && tree[leaf].kind.name() == Some(name)
        };
        tree[owner].root == module || leaves.any(imports_it)
    }

    fn list(&self, items: &[ItemId]) -> String {
        let mut text = String::new();
        for &id in items.iter().filter(|&&id| self.has(id)) {
            let item = self.item(id);
            if self.marks_items {
                let macros = self.own_copies_of_macros(id);
                text += &format!("\n{ITEM_START}{}\n{macros}{item}\n{ITEM_END}\n", id.0);
                continue;
            }
            // What stood between the two may be gone, and the first may end in a comment.
            let last_line = text.rsplit('\n').next().unwrap_or_default();
            if !item.is_empty() && !item.starts_with('\n') && last_line.contains("//") {
                text.push('\n');
            }
            text += &item;
        }
        text
    }

    /// The compiler places a function that a macro defines in the macro. With copies of its own, each
    /// call of the macro is told apart from the others.
    fn own_copies_of_macros(&self, call: ItemId) -> String {
        let mut copies = String::new();
        if !matches!(self.tree[call].kind, Kind::Expansion) || self.tree[call].parent.is_some() {
            return copies;
        }
        for id in self.names.with_macros(call) {
            let is_private = matches!(self.tree[id].kind, Kind::Macro { is_exported: false, .. });
            let siblings = &self.tree[self.tree[call].module].items;
            let is_above = siblings.iter().take_while(|&&it| it != call).any(|&it| it == id);
            if is_private && is_above {
                copies += &self.item(id);
                copies.push('\n');
            }
        }
        copies
    }

    fn item(&self, id: ItemId) -> String {
        let item = &self.tree[id];
        let text = |bytes: &Range<usize>| self.rewriter(id).text(bytes.clone());
        let is_in_entry = self.tree.is_in_entry_file(item.module);
        let block = |head: &str, body: String| {
            let head = head.trim_end();
            if body.trim().is_empty() {
                return format!("{head}}}");
            }
            format!("{head}\n{}\n}}", body.trim_start_matches('\n').trim_end())
        };
        match &item.kind {
            Kind::Module { head, id, .. } => {
                let head = text(head);
                let (gap, head) = head.split_at(head.len() - head.trim_start().len());
                let is_outermost = is_in_entry && !self.tree.is_in_entry_file(*id);
                let allow = if is_outermost { format!("{ALLOW}\n") } else { String::new() };
                block(&format!("{gap}{allow}{head} {{"), self.module(*id))
            }
            Kind::Impl { head, .. } | Kind::Trait { head, .. } => {
                let members = item.children.iter().copied();
                let members: Vec<ItemId> =
                    members.filter(|&it| !matches!(self.tree[it].kind, Kind::Import(_))).collect();
                if is_in_entry && members.iter().all(|&member| self.has(member)) {
                    return text(&item.bytes);
                }
                block(&text(head), self.list(&members))
            }
            Kind::Use { head } => {
                let leaves: Vec<&Import> =
                    item.children.iter().filter_map(|&leaf| self.import(leaf)).collect();
                let is_2015 =
                    self.tree[self.tree.crate_of(id)].unit.edition == Some(Edition::E2015);
                if leaves.is_empty() {
                    String::new()
                } else if leaves.len() == item.children.len() && !is_2015 {
                    text(&item.bytes)
                } else {
                    format!("{} {};", text(head), self.use_tree(id, &leaves))
                }
            }
            Kind::ExternCrate { name, alias, .. } => self.extern_crate(id, name, alias),
            // A copy under its own name lets the compiler choose between it and its rivals, as before.
            Kind::Macro { name, is_exported: true }
                if self.names.has_rival(self.tree.crate_of(id), name) =>
            {
                let exported = text(&item.bytes);
                let new_name = exported_name(self.tree, self.tree.crate_of(id), name);
                let copy = exported.replacen("#[macro_export]", "", 1).replacen(&new_name, name, 1);
                format!("{exported}\n{copy}")
            }
            _ => match &item.function {
                Some(function) if self.kept.emptied.contains(&id) => {
                    let head = text(&(item.bytes.start..function.body.start));
                    head.replace("#[inline]", "").replace("#[inline(always)]", "") + "{ panic!() }"
                }
                _ => text(&item.bytes),
            },
        }
    }

    fn extern_crate(&self, id: ItemId, name: &str, alias: &str) -> String {
        let module = self.tree[id].module;
        let is_at_top = self.tree[Tree::SOLUTION].root == module;
        let visibility = if self.tree.words_of(id).any(|word| word == "pub") { "pub " } else { "" };
        match self.tree[self.tree.crate_of(id)].inlined.get(name) {
            Some(&used) if is_at_top && self.tree[used].name == alias => String::new(),
            Some(&used) => format!("\n{visibility}use crate::{} as {alias};", self.tree[used].name),
            None if is_at_top => self.rewriter(id).text(self.tree[id].bytes.clone()),
            // `#[macro_use]` is allowed only at the top.
            None if name == "self" => {
                format!("\nuse crate::{} as {alias};", self.tree[self.tree.crate_of(id)].name)
            }
            None => format!("\n{visibility}extern crate {name} as {alias};"),
        }
    }

    /// The import, unless it is not needed or would clash in a bundle.
    fn import(&self, leaf: ItemId) -> Option<&Import> {
        let Kind::Import(import) = &self.tree[leaf].kind else { return None };
        let first = &import.path.segments[0];
        let is_inlined = self.tree[self.tree.crate_of(leaf)].inlined.contains_key(first);
        let is_crate_itself =
            import.path.segments.len() == 1 && import.binding == Binding::Name(first.clone());
        let is_at_top = self.tree[Tree::SOLUTION].root == self.tree[leaf].module;
        let would_clash = is_inlined && is_crate_itself && is_at_top;
        (self.has(leaf) && !would_clash).then_some(import)
    }

    fn use_tree(&self, item: ItemId, leaves: &[&Import]) -> String {
        let paths: Vec<String> = leaves.iter().map(|leaf| self.use_path(item, leaf)).collect();
        if let [only] = &paths[..] {
            return only.clone();
        }
        let mut shared = "";
        for (at, _) in paths[0].match_indices("::") {
            let prefix = &paths[0][..at + 2];
            if paths.iter().all(|path| path.starts_with(prefix)) {
                shared = prefix;
            }
        }
        let rests: Vec<&str> = paths.iter().map(|path| &path[shared.len()..]).collect();
        format!("{shared}{{{}}}", rests.join(", "))
    }

    fn use_path(&self, item: ItemId, Import { path, binding }: &Import) -> String {
        let mut segments: Vec<String> = path.segments.iter().map(|name| spelled(name)).collect();
        match self.rewriter(item).new_import_root(path) {
            Some(root) => segments[0] = root,
            None if path.is_absolute() => segments[0].insert_str(0, "::"),
            None => {}
        }
        let text = segments.join("::");
        match binding {
            Binding::Glob => text + "::*",
            Binding::Name(name) if text.rsplit("::").next() == Some(&spelled(name)) => text,
            Binding::Name(name) => format!("{text} as {}", spelled(name)),
        }
    }

    fn has(&self, item: ItemId) -> bool {
        self.kept.items.contains(&item)
    }

    fn rewriter(&self, item: ItemId) -> Rewriter<'_> {
        Rewriter::new(self.names, self.tree[item].module, &self.tree[item].file, self.spacing)
    }

    /// Of what lies before or after a module's items.
    fn module_text(&self, module: ModuleId, bytes: &Range<usize>) -> String {
        Rewriter::new(self.names, module, &self.tree[module].file, self.spacing).text(bytes.clone())
    }
}
