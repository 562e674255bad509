//! Resolves paths to items. Where it cannot tell which item is meant, it gives all that may be.

use super::syntax::mentions::{ANY_NAME, Binding, Import, Path, plain_name};
use super::syntax::{CrateId, ItemId, Kind, ModuleId, Tree};
use crate::model::Edition;
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The words that come before the name of something that is being defined.
const INTRODUCERS: [&str; 9] =
    ["fn", "struct", "enum", "union", "trait", "type", "const", "static", "mod"];

const STANDARD_MACROS: [&str; 20] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "matches",
    "panic",
    "print",
    "println",
    "todo",
    "unimplemented",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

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

/// Of a name in its path.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Segment {
    Qualifier,
    Last,
}

#[derive(Default)]
pub struct Resolution {
    /// Empty if the path leads outside the tree, or to a local variable.
    pub meanings: Vec<Meaning>,
    /// The items and imports on the way there, which must exist for the path to resolve.
    pub trail: Vec<ItemId>,
    /// The modules in which a macro looks up one of its arguments.
    pub searched: Vec<ModuleId>,
}

impl Resolution {
    pub fn items(&self) -> Vec<ItemId> {
        let item = |meaning: &Meaning| match meaning {
            Meaning::Item(item) => Some(*item),
            Meaning::Module(_) => None,
        };
        self.meanings.iter().filter_map(item).collect()
    }
}

#[derive(Default)]
pub struct Visible {
    pub items: Vec<ItemId>,
    /// Those that lead to them.
    pub globs: Vec<ItemId>,
}

pub struct Names<'a> {
    pub tree: &'a Tree,
    /// Each module's items and imports. Imports inside functions count as the module's.
    contents: HashMap<ModuleId, Vec<ItemId>>,
    globs: HashMap<ModuleId, Vec<ItemId>>,
    by_name: HashMap<String, HashMap<ModuleId, Vec<ItemId>>>,
    macros: HashMap<(CrateId, &'a str), Vec<ItemId>>,
    /// The names of the macros that each crate defines and does not export, inside functions too.
    private_macros: HashSet<(CrateId, &'a str)>,
    /// Those with a `$name!` in them.
    pub macros_that_call_back: HashSet<ItemId>,
    /// The `extern crate` items at each crate's root.
    extern_crates: HashMap<CrateId, Vec<ItemId>>,
    /// By `impl`, its trait if that is in the tree; and the other way.
    traits: HashMap<ItemId, ItemId>,
    impls: HashMap<ItemId, Vec<ItemId>>,
    imported: RefCell<HashMap<ItemId, Vec<Meaning>>>,
    imports_in_progress: Cell<usize>,
    looked_up: RefCell<HashMap<(ModuleId, String), Rc<Visible>>>,
}

impl<'a> Names<'a> {
    pub fn new(tree: &'a Tree) -> Names<'a> {
        let mut names = Names {
            tree,
            contents: HashMap::new(),
            globs: HashMap::new(),
            by_name: HashMap::new(),
            macros: HashMap::new(),
            private_macros: HashSet::new(),
            macros_that_call_back: HashSet::new(),
            extern_crates: HashMap::new(),
            traits: HashMap::new(),
            impls: HashMap::new(),
            imported: RefCell::default(),
            imports_in_progress: Cell::new(0),
            looked_up: RefCell::default(),
        };
        for item in tree.items() {
            names.index(item);
        }
        for item in tree.items().filter(|&item| matches!(tree[item].kind, Kind::Expansion)) {
            for name in names.names_made_by(item) {
                names.define(tree[item].module, &name, item);
            }
        }
        // Found before every name was known.
        names.imported.take();
        names.looked_up.take();
        for item in tree.items() {
            if let Kind::Impl { subject, is_inherent: false, .. } = &tree[item].kind
                && let Some(path) = subject.paths.first()
                && let found = names.resolve(names.scope_of(item), path).items()
                && let Some(&owner) =
                    found.iter().find(|&&it| matches!(tree[it].kind, Kind::Trait { .. }))
            {
                names.traits.insert(item, owner);
                names.impls.entry(owner).or_default().push(item);
            }
        }
        names
    }

    fn index(&mut self, item: ItemId) {
        let tree = self.tree;
        let module = tree[item].module;
        let krate = tree.crate_of(item);
        self.contents.entry(module).or_default().push(item);
        if tree[item].parent.is_none()
            && !matches!(tree[item].kind, Kind::Module { .. } | Kind::Excluded)
        {
            let words: Vec<&str> = tree.words_of(item).collect();
            let defined =
                words.windows(3).filter(|it| it[0] == "macro_rules").map(|it| (krate, it[2]));
            let is_exported = matches!(tree[item].kind, Kind::Macro { is_exported: true, .. });
            self.private_macros.extend(defined.skip(usize::from(is_exported)));
        }
        if let Some(name) = tree[item].kind.name() {
            self.define(module, name, item);
        }
        match &tree[item].kind {
            Kind::Macro { name, is_exported } => {
                self.macros.entry((krate, name)).or_default().push(item);
                if *is_exported {
                    self.define(tree[krate].root, name, item);
                }
                let words: Vec<&str> = tree.words_of(item).collect();
                if words.windows(4).any(|it| matches!(it, ["$", _, "!", "(" | "[" | "{"])) {
                    self.macros_that_call_back.insert(item);
                }
            }
            Kind::Import(Import { binding: Binding::Glob, .. }) => {
                self.globs.entry(module).or_default().push(item)
            }
            Kind::ExternCrate { .. } if module == tree[krate].root => {
                self.extern_crates.entry(krate).or_default().push(item);
            }
            _ => {}
        }
    }

    fn define(&mut self, module: ModuleId, name: &str, item: ItemId) {
        let items = self.by_name.entry(name.to_owned()).or_default().entry(module).or_default();
        if items.last() != Some(&item) {
            items.push(item);
        }
    }

    pub fn scope_of(&self, item: ItemId) -> Scope {
        Scope { module: self.tree[item].module, krate: self.tree.crate_of(item) }
    }

    pub fn resolve(&self, scope: Scope, path: &Path) -> Resolution {
        let tree = self.tree;
        let mut found = Resolution::default();
        let Some((first, rest)) = path.segments.split_first() else { return found };
        let own_root = tree[scope.krate].root;
        let place = |index| if index == rest.len() { Segment::Last } else { Segment::Qualifier };
        let crate_name = self.crate_behind(scope.krate, first);
        if first == "crate" || first != "self" && crate_name == "self" {
            found.meanings.push(Meaning::Module(own_root));
        } else {
            self.step(scope.module, first, place(0), &mut found);
        }
        // Then a path may start at the root.
        if tree[scope.krate].unit.edition == Some(Edition::E2015) && scope.module != own_root {
            self.step(own_root, first, place(0), &mut found);
        }
        if let Some(&other) = tree[scope.krate].inlined.get(crate_name)
            && (path.is_absolute() || !tree.hides_crate(scope.module, first))
        {
            found.meanings.push(Meaning::Module(tree[other].root));
        }
        if rest.is_empty() && path.is_macro_call {
            found
                .meanings
                .extend(self.macros_in_scope(scope.krate, first).into_iter().map(Meaning::Item));
        }
        for (index, name) in rest.iter().enumerate() {
            for meaning in std::mem::take(&mut found.meanings) {
                match meaning {
                    Meaning::Module(module) => {
                        self.step(module, name, place(index + 1), &mut found)
                    }
                    // The rest of the path names a member or a variant of this.
                    Meaning::Item(item) => found.trail.push(item),
                }
            }
        }
        found.trail.extend(found.items());
        found
    }

    /// What an import leads to.
    pub fn imported(&self, item: ItemId) -> Vec<Meaning> {
        if let Some(known) = self.imported.borrow().get(&item) {
            return known.clone();
        }
        // Meanwhile it leads nowhere, which ends cycles.
        self.imported.borrow_mut().insert(item, Vec::new());
        self.imports_in_progress.update(|count| count + 1);
        let found = self.resolve_import(item);
        self.imports_in_progress.update(|count| count - 1);
        let mut meanings = Vec::new();
        for meaning in found.meanings {
            if !meanings.contains(&meaning) {
                meanings.push(meaning);
            }
        }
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

    /// What `pick` chooses from a module, and from each module that its globs lead to.
    pub fn visible(&self, module: ModuleId, pick: &dyn Fn(ModuleId) -> Vec<ItemId>) -> Visible {
        let mut items = Vec::new();
        let mut globs = Vec::new();
        let mut pending = vec![(module, Vec::new())];
        let mut seen = HashSet::from([module]);
        while let Some((module, route)) = pending.pop() {
            let picked = pick(module);
            if !picked.is_empty() {
                globs.extend(&route);
            }
            items.extend(picked);
            for &glob in self.globs.get(&module).into_iter().flatten() {
                for meaning in self.imported(glob) {
                    if let Meaning::Module(inner) = meaning
                        && seen.insert(inner)
                    {
                        pending.push((inner, [&route[..], &[glob]].concat()));
                    }
                }
            }
        }
        Visible { items, globs }
    }

    pub fn contents(&self, module: ModuleId) -> &[ItemId] {
        self.contents.get(&module).map_or(&[], Vec::as_slice)
    }

    /// The macros that `name!` may call with no import: the crate's own, and `#[macro_use]` ones.
    pub fn macros_in_scope(&self, krate: CrateId, name: &str) -> Vec<ItemId> {
        let mut macros = self.macros.get(&(krate, name)).cloned().unwrap_or_default();
        for &item in self.extern_crates.get(&krate).into_iter().flatten() {
            if let Kind::ExternCrate { name: lender, has_macro_use: true, .. } =
                &self.tree[item].kind
                && let Some(&lender) = self.tree[krate].inlined.get(lender)
            {
                macros.extend(self.macros.get(&(lender, name)).into_iter().flatten());
            }
        }
        macros
    }

    /// The crate whose exported macro `name!` calls with no import, unless that is the solution.
    pub fn exporter_of(&self, krate: CrateId, name: &str) -> Option<CrateId> {
        let first = *self.macros_in_scope(krate, name).first()?;
        let owner = self.tree.crate_of(first);
        let is_exported = matches!(self.tree[first].kind, Kind::Macro { is_exported: true, .. });
        let is_certain = if owner == krate {
            !self.has_rival(krate, name)
        } else {
            !self.private_macros.contains(&(krate, name))
        };
        (is_exported && owner != Tree::SOLUTION && is_certain).then_some(owner)
    }

    /// Whether `name!`, in the library that exports a macro of that name, may mean another.
    pub fn has_rival(&self, krate: CrateId, name: &str) -> bool {
        let tree = self.tree;
        let is_own = |meaning: &Meaning| matches!(meaning, Meaning::Item(it) if tree.crate_of(*it) == krate && tree[*it].kind.name() == Some(name));
        let imports_another = |&item: &ItemId| {
            tree.crate_of(item) == krate
                && matches!(tree[item].kind, Kind::Import(_))
                && !self.imported(item).iter().any(is_own)
        };
        let mut namesakes = self.by_name.get(name).into_iter().flat_map(HashMap::values).flatten();
        krate != Tree::SOLUTION
            && (STANDARD_MACROS.contains(&name)
                || [krate, Tree::SOLUTION]
                    .iter()
                    .any(|&it| self.private_macros.contains(&(it, name)))
                || namesakes.any(imports_another))
    }

    /// The item, and the macros that it calls, and so on.
    pub fn with_macros(&self, item: ItemId) -> Vec<ItemId> {
        let mut items = vec![item];
        let mut visited = 0;
        while let Some(&caller) = items.get(visited) {
            for path in self.tree[caller].mentions.paths.iter().filter(|path| path.is_macro_call) {
                for called in self.resolve(self.scope_of(caller), path).items() {
                    if matches!(self.tree[called].kind, Kind::Macro { .. })
                        && !items.contains(&called)
                    {
                        items.push(called);
                    }
                }
            }
            visited += 1;
        }
        items
    }

    fn step(&self, module: ModuleId, name: &str, place: Segment, found: &mut Resolution) {
        if name == "self" {
            return found.meanings.push(Meaning::Module(module));
        }
        if name == "super" {
            let parent = self.tree[module].declaration.map(|item| self.tree[item].module);
            return found.meanings.extend(parent.map(Meaning::Module));
        }
        if name == ANY_NAME {
            return found.searched.push(module);
        }
        let Visible { items, globs } = &*self.look_up(module, name);
        found.trail.extend(globs);
        for &item in items {
            // In `rng::Rng`, a function `rng` is not meant.
            if place == Segment::Qualifier && self.is_function(item) {
                continue;
            }
            found.trail.push(item);
            match self.tree[item].kind {
                Kind::Module { id, .. } => found.meanings.push(Meaning::Module(id)),
                Kind::Import(_) | Kind::ExternCrate { .. } => {
                    found.meanings.extend(self.imported(item))
                }
                _ => found.meanings.push(Meaning::Item(item)),
            }
        }
    }

    /// Whether it is one, or imports nothing else.
    fn is_function(&self, item: ItemId) -> bool {
        if !matches!(self.tree[item].kind, Kind::Import(_)) {
            return self.tree[item].function.is_some();
        }
        let is_function =
            |meaning: &Meaning| matches!(meaning, Meaning::Item(it) if self.is_function(*it));
        let meanings = self.imported(item);
        !meanings.is_empty() && meanings.iter().all(is_function)
    }

    fn look_up(&self, module: ModuleId, name: &str) -> Rc<Visible> {
        let key = (module, name.to_owned());
        if let Some(known) = self.looked_up.borrow().get(&key) {
            return known.clone();
        }
        let mut found = Visible::default();
        if let Some(places) = self.by_name.get(name) {
            found =
                self.visible(module, &|module| places.get(&module).cloned().unwrap_or_default());
        }
        if found.items.is_empty() {
            // It may come from a glob whose names are not known.
            let unknown = self.visible(module, &|module| self.globs_from_outside(module));
            found.globs = [unknown.items, unknown.globs].concat();
        }
        let found = Rc::new(found);
        // While an import is being resolved, some lead nowhere yet.
        if self.imports_in_progress.get() == 0 {
            self.looked_up.borrow_mut().insert(key, found.clone());
        }
        found
    }

    fn globs_from_outside(&self, module: ModuleId) -> Vec<ItemId> {
        let mut globs = self.globs.get(&module).cloned().unwrap_or_default();
        globs.retain(|&glob| self.imported(glob).is_empty());
        globs
    }

    /// The names that a macro call may define: those after `fn`, `struct` and the like in it or
    /// in its macros, and all its arguments if a macro takes such a name from them.
    fn names_made_by(&self, call: ItemId) -> Vec<String> {
        let mut names = Vec::new();
        for part in self.with_macros(call) {
            let mut words: Vec<&str> = self.tree.words_of(part).collect();
            words.retain(|&word| word != "ref" && word != "mut");
            // What an `impl` holds is not the module's.
            let mut depth = 0;
            let mut impl_depth = None;
            for triple in words.windows(3) {
                let [before, word, next] = [triple[0], triple[1], triple[2]];
                match word {
                    "{" => depth += 1,
                    "}" => {
                        depth -= 1;
                        impl_depth = impl_depth.filter(|&outer| outer < depth);
                    }
                    "impl" if matches!(before, "{" | "}" | "]" | ";" | "unsafe") => {
                        impl_depth = impl_depth.or(Some(depth))
                    }
                    _ if impl_depth.is_some() || before == "'" || !INTRODUCERS.contains(&word) => {}
                    _ if next == "$" => names.extend(self.tree.words_of(call).map(plain_name)),
                    _ => names.push(plain_name(next)),
                }
            }
        }
        names.retain(|name| name != "_");
        names
    }

    pub fn may_define_trait(&self, call: ItemId) -> bool {
        self.with_macros(call)
            .into_iter()
            .any(|part| self.tree.words_of(part).any(|word| word == "trait"))
    }

    pub fn trait_of(&self, block: ItemId) -> Option<ItemId> {
        self.traits.get(&block).copied()
    }

    /// The functions of this name in the trait's `impl`s.
    pub fn implementations(&self, owner: ItemId, name: &str) -> Vec<ItemId> {
        let members =
            self.impls.get(&owner).into_iter().flatten().flat_map(|&it| &self.tree[it].children);
        members
            .copied()
            .filter(|&it| matches!(&self.tree[it].kind, Kind::Member(own) if own == name))
            .collect()
    }

    /// The blocks and modules around the item, from the innermost.
    pub fn enclosing(&self, item: ItemId) -> impl Iterator<Item = ItemId> {
        let outer = |&item: &ItemId| {
            self.tree[item].parent.or(self.tree[self.tree[item].module].declaration)
        };
        std::iter::successors(outer(&item), outer)
    }

    /// The crate that `extern crate ... as name` at the root gives this name, or else the name.
    pub fn crate_behind<'n>(&'n self, krate: CrateId, name: &'n str) -> &'n str {
        self.extern_crate(krate, name).unwrap_or(name)
    }

    pub fn declares_crate(&self, krate: CrateId, name: &str) -> bool {
        self.extern_crate(krate, name).is_some()
    }

    fn extern_crate(&self, krate: CrateId, wanted: &str) -> Option<&'a str> {
        self.extern_crates.get(&krate)?.iter().find_map(|&item| match &self.tree[item].kind {
            Kind::ExternCrate { name, alias, .. } if alias == wanted => Some(name.as_str()),
            _ => None,
        })
    }

    /// `fastout` or `derive_readable`, if the name means that attribute of proconio's stand-in.
    pub fn stand_in_attribute(&self, module: ModuleId, name: &str) -> Option<&'static str> {
        let krate = &self.tree[self.tree[module].krate];
        if !krate.inlined.values().any(|&used| self.tree[used].unit.name == "proconio") {
            return None;
        }
        let mut original = name;
        for &item in
            self.by_name.get(name).and_then(|places| places.get(&module)).into_iter().flatten()
        {
            if let Kind::Import(import) = &self.tree[item].kind {
                original = import.path.segments.last()?;
            }
        }
        ["fastout", "derive_readable"].into_iter().find(|&known| known == original)
    }

    /// `crate::itertools`.
    pub fn path_in_bundle(&self, krate: CrateId) -> String {
        if krate == Tree::SOLUTION {
            "crate".to_owned()
        } else {
            format!("crate::{}", self.tree[krate].name)
        }
    }

    /// `itertools::adaptors::map`.
    pub fn path_of(&self, module: ModuleId) -> String {
        let Some(item) = self.tree[module].declaration else {
            return self.tree[self.tree[module].krate].name.clone();
        };
        format!(
            "{}::{}",
            self.path_of(self.tree[item].module),
            self.tree[item].kind.name().unwrap_or_default()
        )
    }
}
