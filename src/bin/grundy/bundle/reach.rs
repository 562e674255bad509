//! Which items a solution reaches.
//!
//! Paths are resolved. Methods are not, since that takes types: a method stays if its type does
//! and its name is called anywhere. A trait's `impl` stays if all that its heading names does.

use super::names::{Meaning, Names, Scope};
use crate::source::mentions::{Binding, Import, Mentions};
use crate::source::{ItemId, Kind, ModuleId, Tree};
use std::collections::{HashMap, HashSet};

/// A comment before a `mod` whose impls nothing names, and that few solutions need.
const OPTIONAL: &str = "// bundle: only if needed";

/// From the smallest bundle to the safest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pruning {
    Items,
    ItemsAndOptional,
    Modules,
    Nothing,
}

impl Pruning {
    pub const ALL: [Pruning; 4] =
        [Pruning::Items, Pruning::ItemsAndOptional, Pruning::Modules, Pruning::Nothing];

    pub fn note(self) -> Option<String> {
        let kept = match self {
            Pruning::Items | Pruning::ItemsAndOptional => return None,
            Pruning::Modules => "whole modules",
            Pruning::Nothing => "whole libraries",
        };
        Some(format!("the bundle did not build with unused items left out, so it keeps {kept}"))
    }
}

pub struct Kept<'a> {
    pub items: HashSet<ItemId>,
    pub names: Names<'a>,
}

pub fn kept(tree: &Tree, pruning: Pruning) -> Kept<'_> {
    let names = Names::new(tree);
    let mut walk = Walk {
        tree,
        names: &names,
        pruning,
        kept: HashSet::new(),
        pending: Vec::new(),
        visited: HashSet::new(),
        members: HashSet::new(),
        live: HashSet::new(),
    };
    let is_in_entry = |item: ItemId| tree.is_in_entry_file(tree[item].module);
    tree.items()
        .filter(|&item| pruning == Pruning::Nothing || is_in_entry(item))
        .for_each(|item| walk.keep(item));

    let subjects: HashMap<ItemId, Vec<Vec<ItemId>>> =
        tree.items().filter_map(|item| Some((item, walk.subjects(item)?))).collect();
    while !walk.pending.is_empty() {
        while let Some((item, scope)) = walk.pending.pop() {
            walk.visit(item, scope);
        }
        let implied: Vec<ItemId> =
            tree.items().filter(|&item| walk.is_implied(item, &subjects)).collect();
        let traits: Vec<ItemId> =
            walk.live.iter().flat_map(|&module| walk.traits_in_use(module)).collect();
        implied.into_iter().chain(traits).for_each(|item| walk.keep(item));
    }
    Kept { items: walk.kept, names }
}

struct Walk<'a> {
    tree: &'a Tree,
    names: &'a Names<'a>,
    pruning: Pruning,
    kept: HashSet<ItemId>,
    pending: Vec<(ItemId, Scope)>,
    visited: HashSet<(ItemId, Scope)>,
    /// Every name that kept code may use as a method.
    members: HashSet<&'a str>,
    /// The modules that hold kept code, and not only imports.
    live: HashSet<ModuleId>,
}

impl<'a> Walk<'a> {
    fn keep(&mut self, item: ItemId) {
        if !matches!(self.tree[item].kind, Kind::Excluded) && self.kept.insert(item) {
            self.pending.push((item, self.names.scope_of(item)));
        }
    }

    fn visit(&mut self, id: ItemId, scope: Scope) {
        let (tree, item) = (self.tree, &self.tree[id]);
        if !self.visited.insert((id, scope)) {
            return;
        }
        item.parent
            .into_iter()
            .chain(tree[item.module].declaration)
            .for_each(|outer| self.keep(outer));
        match item.kind {
            Kind::Use { .. } | Kind::Module { .. } => {}
            Kind::Import(_) | Kind::ExternCrate { .. } => {
                self.names.resolve_import(id).trail.into_iter().for_each(|item| self.keep(item));
            }
            _ => {
                self.live.insert(item.module);
                let own_imports = item
                    .children
                    .iter()
                    .filter(|&&child| matches!(tree[child].kind, Kind::Import(_)));
                own_imports.for_each(|&import| self.keep(import));
                self.follow(&item.mentions, scope);
            }
        }
    }

    fn follow(&mut self, mentions: &'a Mentions, scope: Scope) {
        self.members.extend(mentions.members.iter().map(String::as_str));
        for path in &mentions.paths {
            let found = self.names.resolve(scope, path);
            for called in
                found.items().filter(|&item| matches!(self.tree[item].kind, Kind::Macro { .. }))
            {
                // A macro's names are read where it is called.
                self.pending.push((called, Scope { krate: self.tree.crate_of(called), ..scope }));
            }
            found.trail.into_iter().for_each(|item| self.keep(item));
        }
    }

    /// For an item that nothing names: groups of types and traits. It is needed once something
    /// in every group is.
    fn subjects(&self, id: ItemId) -> Option<Vec<Vec<ItemId>>> {
        let tree = self.tree;
        let defined = |scope: Scope, mentions: &'a Mentions| {
            mentions.paths.iter().map(move |path| {
                let is_subject = |&item: &ItemId| {
                    matches!(tree[item].kind, Kind::Type(_) | Kind::Trait { .. } | Kind::Expansion)
                };
                self.names.resolve(scope, path).items().filter(is_subject).collect::<Vec<_>>()
            })
        };
        let scope = self.names.scope_of(id);
        let groups: Vec<Vec<ItemId>> = match &tree[id].kind {
            Kind::Impl { subject, .. } => defined(scope, subject).collect(),
            Kind::Expansion => {
                let parts = self.names.with_macros(id);
                let makes_impl = |&part: &ItemId| {
                    let file = tree.file_of(part);
                    file.within(tree[part].bytes.clone()).any(|index| file.word(index) == "impl")
                };
                let in_part = |&part: &ItemId| {
                    defined(Scope { krate: tree.crate_of(part), ..scope }, &tree[part].mentions)
                };
                parts
                    .iter()
                    .any(makes_impl)
                    .then(|| vec![parts.iter().flat_map(in_part).flatten().collect()])?
            }
            _ => return None,
        };
        Some(groups.into_iter().filter(|group| !group.is_empty()).collect())
    }

    fn is_implied(&self, id: ItemId, subjects: &HashMap<ItemId, Vec<Vec<ItemId>>>) -> bool {
        let item = &self.tree[id];
        let has_subjects = |id| {
            let is_kept = |group: &Vec<ItemId>| group.iter().any(|item| self.kept.contains(item));
            subjects.get(&id).is_some_and(|groups| groups.iter().all(is_kept))
        };
        if self.kept.contains(&id)
            || self.pruning == Pruning::Items && self.is_optional(item.module)
        {
            return false;
        }
        match (&item.kind, item.parent) {
            (Kind::Module { .. }, _) => false,
            _ if self.pruning == Pruning::Modules && self.is_reached(item.module) => true,
            (Kind::Member(name), Some(parent)) => {
                self.members.contains(name.as_str()) && has_subjects(parent)
            }
            (Kind::Impl { is_inherent: true, .. }, _) => false,
            _ => has_subjects(id),
        }
    }

    fn is_reached(&self, module: ModuleId) -> bool {
        let has_submodules = || {
            self.tree[module]
                .items
                .iter()
                .any(|&item| matches!(self.tree[item].kind, Kind::Module { .. }))
        };
        let is_declared =
            self.tree[module].declaration.is_some_and(|item| self.kept.contains(&item));
        self.live.contains(&module) || is_declared && !has_submodules()
    }

    fn is_optional(&self, module: ModuleId) -> bool {
        self.tree[module].declaration.is_some_and(|item| match &self.tree[item].kind {
            Kind::Module { head, .. } => {
                self.tree.file_of(item).text[head.clone()].contains(OPTIONAL)
            }
            _ => false,
        })
    }

    /// A trait is used by being in scope when a method is called, without being named.
    fn traits_in_use(&self, module: ModuleId) -> Vec<ItemId> {
        let is_called = |item: ItemId| match &self.tree[item].kind {
            Kind::Trait { members, .. } => {
                members.iter().any(|member| self.members.contains(member.as_str()))
            }
            _ => false,
        };
        let may_be_used = |&item: &ItemId| match &self.tree[item].kind {
            Kind::Import(Import { path, binding }) => {
                let meanings = self.names.imported(item);
                let is_local_module =
                    meanings.iter().any(|meaning| matches!(meaning, Meaning::Module(_)));
                match binding {
                    // What comes from an enum or from outside is not known by name.
                    Binding::Glob => !is_local_module,
                    _ if meanings.is_empty() => path.segments.last().is_some_and(|name| {
                        name.starts_with(char::is_uppercase) && !name.starts_with("Range")
                    }),
                    _ => meanings
                        .iter()
                        .any(|&meaning| matches!(meaning, Meaning::Item(item) if is_called(item))),
                }
            }
            _ => is_called(item),
        };
        let is_shared = |&item: &ItemId| {
            self.tree[item]
                .parent
                .is_none_or(|parent| matches!(self.tree[parent].kind, Kind::Use { .. }))
        };
        let pick = |module| {
            self.names
                .contents(module)
                .iter()
                .copied()
                .filter(is_shared)
                .filter(may_be_used)
                .collect()
        };
        let (items, globs) = self.names.visible(module, &pick);
        [items, globs].concat()
    }
}
