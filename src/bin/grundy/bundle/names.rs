//! Resolves paths to items. Where it cannot tell which item is meant, it gives all that may be.

use crate::source::mentions::{Binding, Import, Path, plain_name};
use crate::source::tokens::Sort;
use crate::source::{CrateId, ItemId, Kind, ModuleId, Tree};
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Module(ModuleId),
    Item(ItemId),
}

/// Where a path is read. The two differ in the body of a macro called from another crate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope {
    pub module: ModuleId,
    pub krate: CrateId,
}

#[derive(Default)]
pub struct Resolution {
    /// Empty if the path leads outside the tree, or to a local variable.
    pub meanings: Vec<Meaning>,
    /// The items and imports on the way there, which must exist for the path to resolve.
    pub trail: Vec<ItemId>,
}

pub struct Names<'a> {
    tree: &'a Tree,
    /// Each module's items and imports. Imports inside functions count as the module's.
    contents: HashMap<ModuleId, Vec<ItemId>>,
    by_name: HashMap<(ModuleId, String), Vec<ItemId>>,
    macros: HashMap<(CrateId, &'a str), Vec<ItemId>>,
    imported: RefCell<HashMap<ItemId, Vec<Meaning>>>,
}

impl<'a> Names<'a> {
    pub fn new(tree: &'a Tree) -> Names<'a> {
        let mut names = Names {
            tree,
            contents: HashMap::new(),
            by_name: HashMap::new(),
            macros: HashMap::new(),
            imported: RefCell::default(),
        };
        for item in tree.items() {
            let (module, krate) = (tree[item].module, tree.crate_of(item));
            names.contents.entry(module).or_default().push(item);
            if let Some(name) = tree[item].kind.name() {
                names.define(module, name, item);
            }
            if let Kind::Macro { name, is_exported } = &tree[item].kind {
                names.macros.entry((krate, name)).or_default().push(item);
                if let Some(root) = tree[krate].root.filter(|_| *is_exported) {
                    names.define(root, name, item);
                }
            }
        }
        for item in tree.items().filter(|&item| matches!(tree[item].kind, Kind::Expansion)) {
            for name in names.names_made_by(item) {
                names.define(tree[item].module, &name, item);
            }
        }
        // Found before every name was known.
        names.imported.take();
        names
    }

    fn define(&mut self, module: ModuleId, name: &str, item: ItemId) {
        self.by_name.entry((module, name.to_owned())).or_default().push(item);
    }

    pub fn scope_of(&self, item: ItemId) -> Scope {
        Scope { module: self.tree[item].module, krate: self.tree.crate_of(item) }
    }

    pub fn resolve(&self, scope: Scope, path: &Path) -> Resolution {
        let mut found = Resolution::default();
        let Some((first, rest)) = path.segments.split_first() else { return found };
        let root_of = |krate: CrateId| self.tree[krate].root.map(Meaning::Module);
        match first.as_str() {
            "crate" => found.meanings.extend(root_of(scope.krate)),
            name => self.step(scope.module, name, &mut found),
        }
        let other_crate = self.tree[scope.krate]
            .local
            .get(first)
            .filter(|_| !self.tree.hides_crate(scope.module, first));
        found.meanings.extend(other_crate.copied().and_then(root_of));
        if rest.is_empty() && path.is_macro_call {
            found
                .meanings
                .extend(self.macros_in_scope(scope.krate, first).into_iter().map(Meaning::Item));
        }
        for name in rest {
            for meaning in std::mem::take(&mut found.meanings) {
                match meaning {
                    Meaning::Module(module) => self.step(module, name, &mut found),
                    // The rest of the path names a member or a variant of this.
                    Meaning::Item(item) => found.trail.push(item),
                }
            }
        }
        found.trail.extend(found.items().collect::<Vec<_>>());
        found
    }

    /// What an import leads to.
    pub fn imported(&self, item: ItemId) -> Vec<Meaning> {
        if let Some(known) = self.imported.borrow().get(&item) {
            return known.clone();
        }
        // Meanwhile it leads nowhere, which ends cycles.
        self.imported.borrow_mut().insert(item, Vec::new());
        let meanings = self.resolve_import(item).meanings;
        self.imported.borrow_mut().insert(item, meanings.clone());
        meanings
    }

    pub fn resolve_import(&self, item: ItemId) -> Resolution {
        let path = match &self.tree[item].kind {
            // `pub(crate) use name;` may mean a macro that is only in textual scope.
            Kind::Import(Import { path, .. }) => Path { is_macro_call: true, ..path.clone() },
            Kind::ExternCrate { name, .. } => {
                Path { segments: vec![name.clone()], ..Path::default() }
            }
            _ => Path::default(),
        };
        self.resolve(self.scope_of(item), &path)
    }

    /// The items that a module sees, its own and through globs, that `pick` chooses from each
    /// module; and the globs that lead to them.
    pub fn visible(
        &self,
        module: ModuleId,
        pick: &dyn Fn(ModuleId) -> Vec<ItemId>,
    ) -> (Vec<ItemId>, Vec<ItemId>) {
        let (mut items, mut globs) = (Vec::new(), Vec::new());
        let (mut pending, mut seen) = (vec![(module, Vec::new())], HashSet::from([module]));
        while let Some((module, route)) = pending.pop() {
            let picked = pick(module);
            if !picked.is_empty() {
                globs.extend(&route);
            }
            items.extend(picked);
            for &glob in self.contents(module) {
                if let Kind::Import(Import { binding: Binding::Glob, .. }) = self.tree[glob].kind {
                    for meaning in self.imported(glob) {
                        if let Meaning::Module(inner) = meaning
                            && seen.insert(inner)
                        {
                            pending.push((inner, [&route[..], &[glob]].concat()));
                        }
                    }
                }
            }
        }
        (items, globs)
    }

    pub fn contents(&self, module: ModuleId) -> &[ItemId] {
        self.contents.get(&module).map_or(&[], Vec::as_slice)
    }

    /// The macros that `name!` may call with no import: the crate's own, and `#[macro_use]` ones.
    pub fn macros_in_scope(&self, krate: CrateId, name: &str) -> Vec<ItemId> {
        let root = self.tree[krate].root.iter().flat_map(|&root| &self.tree[root].items);
        let lenders = root.filter_map(|&item| match &self.tree[item].kind {
            Kind::ExternCrate { name, has_macro_use: true, .. } => {
                self.tree[krate].local.get(name).copied()
            }
            _ => None,
        });
        [krate]
            .into_iter()
            .chain(lenders)
            .filter_map(|owner| self.macros.get(&(owner, name)))
            .flatten()
            .copied()
            .collect()
    }

    /// The item, and the macros that it calls, and so on.
    pub fn with_macros(&self, item: ItemId) -> Vec<ItemId> {
        let mut items = vec![item];
        let mut visited = 0;
        while let Some(&caller) = items.get(visited) {
            let calls = self.tree[caller].mentions.paths.iter().filter(|path| path.is_macro_call);
            for called in calls.flat_map(|path| {
                self.resolve(self.scope_of(caller), path).items().collect::<Vec<_>>()
            }) {
                if matches!(self.tree[called].kind, Kind::Macro { .. }) && !items.contains(&called)
                {
                    items.push(called);
                }
            }
            visited += 1;
        }
        items
    }

    fn step(&self, module: ModuleId, name: &str, found: &mut Resolution) {
        let parent =
            || self.tree[module].declaration.map(|item| Meaning::Module(self.tree[item].module));
        match name {
            "self" => found.meanings.push(Meaning::Module(module)),
            "super" => found.meanings.extend(parent()),
            _ => {
                let named = |module| {
                    self.by_name.get(&(module, name.to_owned())).cloned().unwrap_or_default()
                };
                let (items, globs) = self.visible(module, &named);
                found.trail.extend(items.iter().chain(&globs));
                for item in items {
                    found.meanings.extend(match self.tree[item].kind {
                        Kind::Module { id, .. } => vec![Meaning::Module(id)],
                        Kind::Import(_) | Kind::ExternCrate { .. } => self.imported(item),
                        _ => vec![Meaning::Item(item)],
                    });
                }
            }
        }
    }

    /// The names that a macro call may define: those after `fn`, `struct` and the like in it or
    /// in its macros, and all its arguments if a macro takes such a name from them.
    fn names_made_by(&self, call: ItemId) -> Vec<String> {
        const INTRODUCERS: [&str; 11] = [
            "fn", "struct", "enum", "union", "trait", "type", "const", "static", "mod", "ref",
            "mut",
        ];
        let words = |item: ItemId| {
            let file = self.tree.file_of(item);
            file.within(self.tree[item].bytes.clone()).map(move |index| (file, index))
        };
        let mut names = Vec::new();
        for (file, index) in self.with_macros(call).into_iter().flat_map(words) {
            let word = file.word(index);
            let is_modifier =
                matches!(word, "ref" | "mut") && file.word(index.wrapping_sub(1)) != "static";
            if !INTRODUCERS.contains(&word) || is_modifier {
                continue;
            }
            names.push(plain_name(file.word(index + 1)));
            if file.word(index + 1) == "$" {
                let arguments =
                    words(call).filter(|(file, index)| file.sort(*index) == Some(Sort::Word));
                names.extend(arguments.map(|(file, index)| plain_name(file.word(index))));
            }
        }
        names.retain(|name| name != "_");
        names
    }
}

impl Resolution {
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        self.meanings.iter().filter_map(|meaning| match meaning {
            Meaning::Item(item) => Some(*item),
            Meaning::Module(_) => None,
        })
    }
}
