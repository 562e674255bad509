//! Which items a solution reaches.
//!
//! Paths are resolved. Methods are not, since that takes types: a method stays if its type does
//! and its name is called anywhere. A trait's `impl` stays if all that its heading names does.
//! Given a [`Usage`], those that the compiler did not instantiate are withheld all the same.

use super::callbacks;
use super::names::{Meaning, Names, Resolution, Scope};
use super::subjects::{self, Subjects};
use super::syntax::mentions::{Binding, Import, Mentions};
use super::syntax::{CrateId, ItemId, Kind, ModuleId, Tree};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Methods of std's traits that an `impl` may leave out.
const PROVIDED_BY_STD: [&str; 15] = [
    "size_hint",
    "fold",
    "rfold",
    "nth",
    "nth_back",
    "count",
    "last",
    "for_each",
    "clone_from",
    "lt",
    "le",
    "gt",
    "ge",
    "ne",
    "collect",
];

/// The least that is kept or dropped as a whole, from the smallest bundle to the safest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Granularity {
    Items,
    Modules,
    Crates,
}

impl Granularity {
    pub fn note(self) -> Option<String> {
        let kept = match self {
            Granularity::Items => return None,
            Granularity::Modules => "whole modules",
            Granularity::Crates => "whole libraries",
        };
        Some(format!("the bundle did not build with unused items left out, so it keeps {kept}"))
    }
}

pub struct Usage {
    /// What the compiler instantiated.
    pub live: HashSet<ItemId>,
    /// What it needs all the same, to check the types.
    pub restored: HashSet<ItemId>,
}

pub struct Kept {
    pub granularity: Granularity,
    pub items: HashSet<ItemId>,
    /// The functions among them that lose their bodies.
    pub emptied: HashSet<ItemId>,
    /// What names alone would have kept next.
    pub withheld: HashSet<ItemId>,
}

impl Kept {
    /// Those of which anything is kept.
    pub fn crates(&self, tree: &Tree) -> BTreeSet<CrateId> {
        self.items.iter().map(|&item| tree.crate_of(item)).collect()
    }
}

pub fn by_names(names: &Names, granularity: Granularity) -> Kept {
    Walk::new(names, granularity, None).run()
}

pub fn by_usage(names: &Names, granularity: Granularity, usage: &Usage) -> Kept {
    Walk::new(names, granularity, Some(usage)).run()
}

struct Walk<'a> {
    tree: &'a Tree,
    names: &'a Names<'a>,
    usage: Option<&'a Usage>,
    kept: Kept,
    pending: Vec<(ItemId, Scope)>,
    visited: HashSet<(ItemId, Scope)>,
    /// Every name that kept code may use as a method.
    called: HashSet<&'a str>,
    /// The functions that code which is kept whole defines. Their traits must go on declaring them.
    defined: HashSet<&'a str>,
    /// The functions that another machine may run, whatever this one instantiated.
    pinned: HashSet<&'a str>,
    subjects: HashMap<ItemId, Subjects>,
    /// The modules that hold kept code, and not only imports.
    modules_in_use: HashSet<ModuleId>,
    /// Those in which a macro looks up one of its arguments.
    searched: HashSet<ModuleId>,
}

impl<'a> Walk<'a> {
    fn new(names: &'a Names, granularity: Granularity, usage: Option<&'a Usage>) -> Self {
        let tree = names.tree;
        let kept = Kept {
            granularity,
            items: HashSet::new(),
            emptied: HashSet::new(),
            withheld: HashSet::new(),
        };
        Walk {
            tree,
            names,
            usage,
            kept,
            pending: Vec::new(),
            visited: HashSet::new(),
            called: HashSet::new(),
            defined: HashSet::new(),
            pinned: HashSet::new(),
            subjects: tree
                .items()
                .filter_map(|item| Some((item, subjects::of(names, item)?)))
                .collect(),
            modules_in_use: HashSet::new(),
            searched: HashSet::new(),
        }
    }

    fn run(mut self) -> Kept {
        let tree = self.tree;
        for item in tree.items() {
            if self.kept.granularity == Granularity::Crates
                || self.is_in_entry(item)
                || tree[item].is_root
            {
                self.keep(item);
            }
        }
        while !self.pending.is_empty() {
            while let Some((item, scope)) = self.pending.pop() {
                self.visit(item, scope);
            }
            for item in tree.items() {
                self.reconsider(item);
            }
            let traits: Vec<ItemId> =
                self.modules_in_use.iter().flat_map(|&it| self.traits_in_use(it)).collect();
            for item in traits {
                self.keep(item);
            }
        }
        self.kept
    }

    fn keep(&mut self, item: ItemId) {
        if !matches!(self.tree[item].kind, Kind::Excluded) && self.kept.items.insert(item) {
            self.kept.withheld.remove(&item);
            self.pending.push((item, self.names.scope_of(item)));
        }
    }

    fn reconsider(&mut self, item: ItemId) {
        if self.kept.emptied.contains(&item) && self.is_pinned(item) {
            self.kept.emptied.remove(&item);
            let scope = self.names.scope_of(item);
            self.visited.remove(&(item, scope));
            self.pending.push((item, scope));
        } else if !self.kept.items.contains(&item) && self.is_implied(item) {
            if self.is_withheld(item) {
                self.kept.withheld.insert(item);
            } else {
                self.keep(item);
            }
        }
    }

    fn visit(&mut self, id: ItemId, scope: Scope) {
        let tree = self.tree;
        let item = &tree[id];
        if !self.visited.insert((id, scope)) {
            return;
        }
        for outer in item.parent.into_iter().chain(tree[item.module].declaration) {
            self.keep(outer);
        }
        match item.kind {
            Kind::Use { .. } | Kind::Module { .. } => return,
            Kind::Import(_) | Kind::ExternCrate { .. } => {
                return self.keep_trail(self.names.resolve_import(id));
            }
            _ => {}
        }
        self.modules_in_use.insert(item.module);
        if let Some(function) = &item.function
            && !function.returns_opaque_type
            && !self.may_run(id)
        {
            self.kept.emptied.insert(id);
            return self.follow(&function.signature, scope);
        }
        for &child in &item.children {
            if matches!(tree[child].kind, Kind::Import(_) | Kind::Associated) {
                self.keep(child);
            }
        }
        self.follow(&item.mentions, scope);
        if !matches!(item.kind, Kind::Member(_)) || self.is_in_entry(id) {
            self.defined.extend(item.mentions.functions.iter().map(String::as_str));
        }
        if matches!(item.kind, Kind::Macro { .. } | Kind::Expansion | Kind::Associated) {
            // A macro may take the name of a function from its arguments.
            self.defined.extend(item.mentions.members.iter().map(String::as_str));
        }
        if self.usage.is_some() && self.is_pinned(id) {
            self.pinned.extend(item.mentions.members.iter().map(String::as_str));
            let names = item.mentions.paths.iter().filter_map(|path| path.segments.last());
            self.pinned.extend(names.map(String::as_str));
        }
    }

    fn follow(&mut self, mentions: &'a Mentions, scope: Scope) {
        self.called.extend(mentions.members.iter().map(String::as_str));
        for path in mentions.paths.iter().chain(&callbacks::among(self.names, scope, mentions)) {
            let found = self.names.resolve(scope, path);
            for item in found.items() {
                if matches!(self.tree[item].kind, Kind::Macro { .. }) {
                    // A macro's names are read where it is called.
                    self.pending.push((item, Scope { krate: self.tree.crate_of(item), ..scope }));
                }
            }
            self.keep_trail(found);
        }
    }

    fn keep_trail(&mut self, found: Resolution) {
        self.searched.extend(found.searched);
        for step in found.trail {
            if !self.is_inner_import(step) {
                self.keep(step);
            }
        }
    }

    /// Whether it lies in a function or a macro, with which it stays or goes.
    fn is_inner_import(&self, id: ItemId) -> bool {
        let has_own_scope = |parent: ItemId| {
            let parent = &self.tree[parent];
            parent.function.is_some() || matches!(parent.kind, Kind::Macro { .. })
        };
        matches!(self.tree[id].kind, Kind::Import(_))
            && self.tree[id].parent.is_some_and(has_own_scope)
    }

    /// Whether names alone say that the item is needed, though no path leads to it.
    fn is_implied(&self, id: ItemId) -> bool {
        let item = &self.tree[id];
        let is_module_whole =
            self.kept.granularity == Granularity::Modules && self.is_reached(item.module);
        if self.searched.contains(&item.module)
            && item.kind.name().is_some_and(|name| self.called.contains(name))
        {
            return true;
        }
        match (&item.kind, item.parent) {
            (Kind::Module { .. } | Kind::Excluded, _) => false,
            // An `impl` in its body counts though it never runs.
            (Kind::Member(_) | Kind::Associated, _) if self.has_subjects(id) => true,
            (Kind::Member(name), Some(parent)) => match self.tree[parent].kind {
                Kind::Impl { is_inherent: true, .. } => {
                    is_module_whole
                        || self.called.contains(name.as_str()) && self.has_subjects(parent)
                }
                _ if !self.kept.items.contains(&parent) => false,
                Kind::Impl { .. } => {
                    self.declaration_of(parent, name).is_none_or(|it| self.kept.items.contains(&it))
                }
                _ => self.called.contains(name.as_str()) || self.defined.contains(name.as_str()),
            },
            _ if is_module_whole => true,
            (Kind::Associated, Some(parent)) => {
                matches!(self.tree[parent].kind, Kind::Impl { is_inherent: true, .. })
                    && self.has_subjects(parent)
            }
            (Kind::Impl { is_inherent: true, .. }, _) => false,
            _ => self.has_subjects(id),
        }
    }

    /// Whether the compiler showed that an item which names imply gives no code.
    fn is_withheld(&self, id: ItemId) -> bool {
        let Some(usage) = self.usage.filter(|usage| !usage.restored.contains(&id)) else {
            return false;
        };
        let item = &self.tree[id];
        match (&item.kind, item.parent.map(|parent| (parent, &self.tree[parent].kind))) {
            (Kind::Member(name), Some((parent, Kind::Trait { .. }))) => {
                let implementations = self.names.implementations(parent, name);
                !self.may_run(id)
                    && !self.defined.contains(name.as_str())
                    && !implementations.iter().any(|&it| self.may_run(it))
            }
            (Kind::Member(name), Some((parent, Kind::Impl { is_inherent: false, .. }))) => {
                let is_optional = match self.declaration_of(parent, name) {
                    Some(declaration) => self.tree[declaration].function.is_some(),
                    None => PROVIDED_BY_STD.contains(&name.as_str()),
                };
                is_optional && !self.may_run(id)
            }
            (Kind::Member(_), _) => item.function.is_some() && !self.may_run(id),
            (Kind::Impl { .. }, _) => {
                let mut functions =
                    item.children.iter().filter(|&&it| self.tree[it].function.is_some()).peekable();
                functions.peek().is_some() && !functions.any(|&it| self.may_run(it))
            }
            (Kind::Expansion, _) => {
                let is_live =
                    self.names.with_macros(id).into_iter().any(|it| usage.live.contains(&it));
                !is_live && !self.is_pinned(id)
            }
            _ => false,
        }
    }

    fn may_run(&self, id: ItemId) -> bool {
        let is_const = self.tree[id].function.as_ref().is_some_and(|function| function.is_const);
        let is_live = self.usage.is_none_or(|usage| usage.live.contains(&id));
        let is_fixed = self.is_in_entry(id) || self.tree[id].is_root;
        is_live || is_const || is_fixed || self.is_pinned(id)
    }

    fn is_pinned(&self, id: ItemId) -> bool {
        let item = &self.tree[id];
        if let Kind::Named(name) | Kind::Member(name) | Kind::Macro { name, .. } = &item.kind
            && self.pinned.contains(name.as_str())
        {
            return true;
        }
        let is_live = self.usage.is_some_and(|usage| usage.live.contains(&id));
        // A module or an `impl` for another machine has nothing live here.
        let is_elsewhere = |outer: ItemId| {
            let is_outer_live = self.usage.is_some_and(|usage| usage.live.contains(&outer));
            !is_outer_live && self.tree[outer].depends_on_machine
        };
        item.depends_on_machine || !is_live && self.names.enclosing(id).any(is_elsewhere)
    }

    /// The member of the trait, if that is ours, that this member of an `impl` implements.
    fn declaration_of(&self, block: ItemId, name: &str) -> Option<ItemId> {
        let members = &self.tree[self.names.trait_of(block)?].children;
        members
            .iter()
            .copied()
            .find(|&it| matches!(&self.tree[it].kind, Kind::Member(own) if own == name))
    }

    fn has_subjects(&self, id: ItemId) -> bool {
        let is_kept = |group: &Vec<ItemId>| group.iter().any(|item| self.kept.items.contains(item));
        self.subjects.get(&id).is_some_and(|groups| groups.iter().all(is_kept))
    }

    fn is_in_entry(&self, item: ItemId) -> bool {
        self.tree.is_in_entry_file(self.tree[item].module)
    }

    fn is_reached(&self, id: ModuleId) -> bool {
        let module = &self.tree[id];
        let is_leaf = || {
            !module.items.iter().any(|&item| matches!(self.tree[item].kind, Kind::Module { .. }))
        };
        let is_declared = module.declaration.is_some_and(|item| self.kept.items.contains(&item));
        self.modules_in_use.contains(&id) || is_declared && is_leaf()
    }

    /// A trait is used by being in scope when a method is called, without being named.
    fn traits_in_use(&self, module: ModuleId) -> Vec<ItemId> {
        let pick = |module| {
            let mut items = self.names.contents(module).to_vec();
            items.retain(|&item| self.is_module_wide(item) && self.may_bring_trait(item));
            items
        };
        let found = self.names.visible(module, &pick);
        [found.items, found.globs].concat()
    }

    fn is_module_wide(&self, item: ItemId) -> bool {
        self.tree[item]
            .parent
            .is_none_or(|parent| matches!(self.tree[parent].kind, Kind::Use { .. }))
    }

    fn may_bring_trait(&self, item: ItemId) -> bool {
        let Kind::Import(Import { path, binding }) = &self.tree[item].kind else {
            return self.is_called_trait(item);
        };
        let meanings = self.names.imported(item);
        if *binding == Binding::Glob {
            // What comes from an enum or from outside is not known by name.
            return !meanings.iter().any(|meaning| matches!(meaning, Meaning::Module(_)));
        }
        if meanings.is_empty() {
            let name = &path.segments[path.segments.len() - 1];
            return name.starts_with(char::is_uppercase);
        }
        meanings
            .iter()
            .any(|&meaning| matches!(meaning, Meaning::Item(item) if self.is_called_trait(item)))
    }

    fn is_called_trait(&self, id: ItemId) -> bool {
        let item = &self.tree[id];
        let is_called = |name: &String| self.called.contains(name.as_str());
        match &item.kind {
            Kind::Trait { .. } => {
                item.children.iter().any(|&member| match &self.tree[member].kind {
                    Kind::Member(name) => is_called(name),
                    Kind::Associated => {
                        self.tree.words_of(member).any(|word| self.called.contains(word))
                    }
                    _ => false,
                })
            }
            Kind::Expansion => self.names.may_define_trait(id),
            _ => false,
        }
    }
}
