//! Writes the kept items: the solution first, then each crate as a module.

use super::reach::Kept;
use super::rewrite::Rewriter;
use crate::source::mentions::{Binding, Import};
use crate::source::{CrateId, ItemId, Kind, ModuleId, Tree};
use std::ops::Range;

const ALLOW: &str = "#[allow(warnings)]";

pub fn bundle(tree: &Tree, kept: &Kept) -> String {
    let emitter = Emitter { tree, kept };
    tree.crates().filter_map(|id| Some(emitter.krate(id, tree[id].root?))).collect()
}

/// What an exported macro is called at the root of the bundle, where they all meet.
pub fn exported_name(tree: &Tree, krate: CrateId, name: &str) -> String {
    format!("__{}_{name}", tree[krate].name)
}

struct Emitter<'a> {
    tree: &'a Tree,
    kept: &'a Kept<'a>,
}

impl Emitter<'_> {
    fn krate(&self, id: CrateId, root: ModuleId) -> String {
        let tree = self.tree;
        if id == Tree::SOLUTION {
            let ending = self.text(root, tree[root].ending.clone());
            return format!("{}{}\n", self.module(root), ending.trim_end());
        }
        let exports = tree.items().filter(|&item| self.has(item) && tree.crate_of(item) == id);
        let mut exports: Vec<String> = (exports.filter_map(|item| match &tree[item].kind {
            Kind::Macro { name, is_exported: true } => {
                Some(format!("\npub use crate::{} as {name};", exported_name(tree, id, name)))
            }
            _ => None,
        }))
        .collect();
        exports.dedup();
        format!(
            "\n{ALLOW}\npub mod {} {{\n{}\n}}\n",
            tree[id].name,
            (self.module(root) + &exports.concat()).trim()
        )
    }

    fn module(&self, id: ModuleId) -> String {
        let module = &self.tree[id];
        // A library's own crate attributes would not be valid on a module.
        let is_library_root = module.krate != Tree::SOLUTION && module.declaration.is_none();
        let preamble =
            if is_library_root { String::new() } else { self.text(id, module.preamble.clone()) };
        preamble + &self.list(&module.items)
    }

    fn list(&self, items: &[ItemId]) -> String {
        let mut text = String::new();
        for item in items.iter().filter(|&&item| self.has(item)).filter_map(|&item| self.item(item))
        {
            // What stood between the two may be gone, and the first may end in a comment.
            if !item.starts_with('\n')
                && text.rsplit('\n').next().is_some_and(|line| line.contains("//"))
            {
                text.push('\n');
            }
            text += &item;
        }
        text
    }

    fn item(&self, id: ItemId) -> Option<String> {
        let item = &self.tree[id];
        let text = |bytes: &Range<usize>| self.text(item.module, bytes.clone());
        let block = |head: String, body: String| {
            format!("{head}\n{}\n}}", body.trim_start_matches('\n').trim_end())
        };
        Some(match &item.kind {
            Kind::Module { head, id, .. } => {
                let head = text(head);
                let is_outermost =
                    self.tree.is_in_entry_file(item.module) && !self.tree.is_in_entry_file(*id);
                let (gap, head) = head.split_at(head.len() - head.trim_start().len());
                let allow = if is_outermost { format!("{ALLOW}\n") } else { String::new() };
                block(format!("{gap}{allow}{head} {{"), self.module(*id))
            }
            Kind::Impl { head, is_inherent: true, .. } => {
                block(text(head), self.list(&item.children))
            }
            Kind::Use { head } => {
                let leaves: Vec<&Import> =
                    item.children.iter().filter_map(|&leaf| self.import(leaf)).collect();
                match leaves.len() {
                    0 => return None,
                    count if count == item.children.len() => text(&item.bytes),
                    _ => format!("{} {};", text(head), self.use_tree(item.module, &leaves)),
                }
            }
            Kind::ExternCrate { name, alias, .. } => {
                match self.tree[self.tree.crate_of(id)].local.get(name) {
                    Some(&used)
                        if self.tree[used].name == *alias
                            && self.tree[Tree::SOLUTION].root == Some(item.module) =>
                    {
                        return None;
                    }
                    Some(&used) => format!("\nuse crate::{} as {alias};", self.tree[used].name),
                    None => text(&item.bytes),
                }
            }
            _ => text(&item.bytes),
        })
    }

    /// The import, unless it is not needed or would clash in a bundle.
    fn import(&self, leaf: ItemId) -> Option<&Import> {
        let Kind::Import(import) = &self.tree[leaf].kind else { return None };
        let (segments, module) = (&import.path.segments, self.tree[leaf].module);
        let is_of_bundled = self.tree[self.tree.crate_of(leaf)].local.contains_key(&segments[0]);
        let is_crate_itself =
            segments.len() == 1 && import.binding == Binding::Name(segments[0].clone());
        let is_redundant = is_crate_itself && self.tree[Tree::SOLUTION].root == Some(module)
            || segments[..] == ["proconio", "fastout"];
        Some(import).filter(|_| self.has(leaf) && !(is_of_bundled && is_redundant))
    }

    fn use_tree(&self, module: ModuleId, leaves: &[&Import]) -> String {
        let rewriter = Rewriter { tree: self.tree, names: &self.kept.names, module };
        let full = |Import { path, binding }: &&Import| {
            let raw = |name: &String| {
                if syn::parse_str::<syn::Ident>(name).is_ok()
                    || ["self", "super", "crate", "_"].contains(&&**name)
                {
                    name.clone()
                } else {
                    format!("r#{name}")
                }
            };
            let mut segments: Vec<String> = path.segments.iter().map(raw).collect();
            if let Some(root) = rewriter.new_root(path) {
                segments[0] = root;
            }
            match binding {
                Binding::Glob => segments.join("::") + "::*",
                Binding::Name(name) if path.segments.last() == Some(name) => segments.join("::"),
                Binding::Name(name) => format!("{} as {}", segments.join("::"), raw(name)),
            }
        };
        let paths: Vec<String> = leaves.iter().map(full).collect();
        if let [only] = &paths[..] {
            return only.clone();
        }
        let prefixes = paths[0].match_indices("::").map(|(at, _)| &paths[0][..at + 2]);
        let shared = prefixes
            .filter(|prefix| paths.iter().all(|path| path.starts_with(prefix)))
            .last()
            .unwrap_or_default();
        format!(
            "{shared}{{{}}}",
            paths.iter().map(|path| &path[shared.len()..]).collect::<Vec<_>>().join(", ")
        )
    }

    fn has(&self, item: ItemId) -> bool {
        self.kept.items.contains(&item)
    }

    fn text(&self, module: ModuleId, bytes: Range<usize>) -> String {
        Rewriter { tree: self.tree, names: &self.kept.names, module }.text(bytes)
    }
}
