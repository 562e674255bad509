//! The crates that a solution uses, with their modules and items.

use super::file::File;
use super::mentions::{Binding, Import, Mentions};
use crate::crates::Unit;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut, Range};
use std::path::PathBuf;
use std::rc::Rc;

#[derive(Default)]
pub struct Tree {
    /// The solution comes first.
    crates: Vec<Crate>,
    modules: Vec<Module>,
    items: Vec<Item>,
    /// Those that were read.
    pub files: Vec<PathBuf>,
}

macro_rules! index_by_id {
    ($($id:ident in $list:ident: $type:ident,)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $id(pub usize);

        impl Index<$id> for Tree {
            type Output = $type;

            fn index(&self, id: $id) -> &$type {
                &self.$list[id.0]
            }
        }

        impl IndexMut<$id> for Tree {
            fn index_mut(&mut self, id: $id) -> &mut $type {
                &mut self.$list[id.0]
            }
        }
    )*};
}

index_by_id! {
    CrateId in crates: Crate,
    ModuleId in modules: Module,
    ItemId in items: Item,
}

pub struct Crate {
    /// Unique in the tree.
    pub name: String,
    pub unit: Unit,
    pub root: ModuleId,
    /// The crates that it uses, by its names for them: those in the tree, and the others.
    pub inlined: BTreeMap<String, CrateId>,
    pub external: BTreeMap<String, Unit>,
}

pub struct Module {
    pub krate: CrateId,
    /// The `mod` item that declares it.
    pub declaration: Option<ItemId>,
    pub file: Rc<File>,
    /// In bytes, from its start to its first item.
    pub preamble: Range<usize>,
    /// In bytes, from its last item to its end.
    pub ending: Range<usize>,
    pub items: Vec<ItemId>,
    pub folders: Folders,
}

/// Where a module's `mod` items look for their files.
#[derive(Clone)]
pub struct Folders {
    pub by_name: PathBuf,
    pub by_path_attribute: PathBuf,
}

pub struct Item {
    pub module: ModuleId,
    /// The `impl`, trait, `use` or function that it is part of.
    pub parent: Option<ItemId>,
    pub children: Vec<ItemId>,
    /// Its module's, unless a macro gave it.
    pub file: Rc<File>,
    /// With the comments that belong to it.
    pub bytes: Range<usize>,
    pub kind: Kind,
    /// What it refers to, apart from what its members do.
    pub mentions: Mentions,
    /// If it is a function with a body.
    pub function: Option<Function>,
    /// Whether it must stay though nothing names it, as a global allocator must.
    pub is_root: bool,
    /// Its `cfg` attributes that are left to the judge's compiler, as text.
    pub conditions: String,
    /// Whether a condition in it, or in its heading if it has parts, may differ on the judge's machine.
    pub depends_on_machine: bool,
    /// If it is a call of a macro, the names in that macro's path.
    pub macro_path: Option<Vec<String>>,
}

impl Item {
    pub fn is_conditional(&self) -> bool {
        !self.conditions.is_empty()
    }
}

pub struct Function {
    /// In bytes, with its braces.
    pub body: Range<usize>,
    /// What it refers to outside its body.
    pub signature: Mentions,
    /// Then the compiler may run it without instantiating it.
    pub is_const: bool,
    /// Then its body decides its type.
    pub returns_opaque_type: bool,
}

/// Each `head` is the item's bytes up to where its parts begin.
pub enum Kind {
    /// A struct, an enum or a union.
    Type(String),
    /// A function, a constant, a static or an alias.
    Named(String),
    Trait {
        name: String,
        head: Range<usize>,
    },
    Macro {
        name: String,
        is_exported: bool,
    },
    Module {
        name: String,
        head: Range<usize>,
        id: ModuleId,
        has_macro_use: bool,
    },
    /// `subject` names its trait and its type.
    Impl {
        head: Range<usize>,
        subject: Mentions,
        /// How many of the subject's last paths the compiler may infer from this `impl` alone.
        inferable: usize,
        is_inherent: bool,
    },
    /// A function of an `impl` or a trait, or a constant of an inherent `impl`.
    Member(String),
    /// Anything else in an `impl` or a trait. It stays or goes with that.
    Associated,
    /// Its leaves are its children.
    Use {
        head: Range<usize>,
    },
    Import(Import),
    ExternCrate {
        name: String,
        alias: String,
        has_macro_use: bool,
    },
    /// A macro called where an item goes, or anything else that may define anything.
    Expansion,
    /// A test, an item that is switched off, or a call that was replaced by what it gives.
    Excluded,
}

impl Kind {
    /// The name that it adds to its module.
    pub fn name(&self) -> Option<&str> {
        match self {
            Kind::Type(name)
            | Kind::Named(name)
            | Kind::Trait { name, .. }
            | Kind::Macro { name, .. }
            | Kind::Module { name, .. }
            | Kind::ExternCrate { alias: name, .. }
            | Kind::Import(Import { binding: Binding::Name(name), .. }) => Some(name),
            _ => None,
        }
    }
}

impl Tree {
    pub const SOLUTION: CrateId = CrateId(0);

    pub fn crates(&self) -> impl Iterator<Item = CrateId> + use<> {
        (0..self.crates.len()).map(CrateId)
    }

    pub fn items(&self) -> impl Iterator<Item = ItemId> + use<> {
        (0..self.items.len()).map(ItemId)
    }

    /// The next module to be added must be its root.
    pub(super) fn add_crate(&mut self, unit: Unit) -> CrateId {
        let id = CrateId(self.crates.len());
        let is_crate = self.crates.iter().any(|other| other.name == unit.name);
        // In a bundle it becomes a module beside the solution's own items.
        let is_own_item = |&item: &ItemId| {
            let kind = &self[item].kind;
            kind.name() == Some(&unit.name) && matches!(kind, Kind::Module { .. })
        };
        let own_items = self.modules.first().map_or(&[][..], |root| &root.items);
        let is_taken = is_crate || own_items.iter().any(is_own_item);
        let name = if is_taken { format!("{}_{}", unit.name, id.0) } else { unit.name.clone() };
        let root = ModuleId(self.modules.len());
        self.crates.push(Crate {
            name,
            unit,
            root,
            inlined: BTreeMap::new(),
            external: BTreeMap::new(),
        });
        id
    }

    pub(super) fn add_module(&mut self, module: Module) -> ModuleId {
        self.modules.push(module);
        ModuleId(self.modules.len() - 1)
    }

    pub(super) fn add_item(&mut self, item: Item) -> ItemId {
        let id = ItemId(self.items.len());
        if let Some(parent) = item.parent {
            self[parent].children.push(id);
        }
        self.items.push(item);
        id
    }

    /// The first name of a path from one crate into another, which need not be its dependency.
    pub(super) fn name_for(&mut self, user: CrateId, used: CrateId) -> String {
        if user == used {
            return "crate".to_owned();
        }
        let name = format!("__{}", self[used].name);
        self[user].inlined.insert(name.clone(), used);
        name
    }

    pub fn file_of(&self, item: ItemId) -> &File {
        &self[item].file
    }

    pub fn crate_of(&self, item: ItemId) -> CrateId {
        self[self[item].module].krate
    }

    /// The item's tokens, as text.
    pub fn words_of(&self, item: ItemId) -> impl Iterator<Item = &str> {
        let file = self.file_of(item);
        file.within(self[item].bytes.clone()).map(|index| file.word(index))
    }

    /// Whether the module is written in the solution's own file.
    pub fn is_in_entry_file(&self, module: ModuleId) -> bool {
        Rc::ptr_eq(&self[self[Tree::SOLUTION].root].file, &self[module].file)
    }

    /// Whether `name` means a module of this crate or of `std` there, and so not a crate.
    pub fn hides_crate(&self, module: ModuleId, name: &str) -> bool {
        let hides = |item: &ItemId| match &self[*item].kind {
            kind if kind.name() != Some(name) => false,
            Kind::Import(import) => {
                matches!(&*import.path.segments[0], "std" | "core" | "super" | "self" | "crate")
            }
            kind => matches!(kind, Kind::Module { .. }),
        };
        self[module].items.iter().any(|item| hides(item) || self[*item].children.iter().any(hides))
    }

    /// The names in this crate that can only be other crates, or modules that are imported.
    pub fn outside_names(&self, krate: CrateId) -> BTreeSet<String> {
        let mut roots = BTreeSet::new();
        let mut names = BTreeSet::new();
        for item in self.items.iter().filter(|item| self[item.module].krate == krate) {
            for path in item.mentions.qualified_paths() {
                if path.is_absolute() {
                    names.insert(path.segments[0].clone());
                }
                roots.insert((item.module, &path.segments[0]));
            }
            if let Kind::ExternCrate { name, .. } = &item.kind {
                names.insert(name.clone());
            }
        }
        roots.retain(|&(module, name)| !self.hides_crate(module, name));
        names.extend(roots.into_iter().map(|(_, name)| name.clone()));
        names
    }
}
