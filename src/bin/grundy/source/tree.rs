//! The crates that a solution uses, with their modules and items.

use super::items::Loader;
use super::mentions::{Binding, Import, Mentions};
use super::{Dependency, File, Registered, Unit};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut, Range};
use std::path::Path;
use std::rc::Rc;
use walkdir::WalkDir;

#[derive(Default)]
pub struct Tree {
    /// The solution comes first.
    crates: Vec<Crate>,
    modules: Vec<Module>,
    items: Vec<Item>,
    /// Why some source could not be taken apart. The compiler will say it better.
    pub unreadable: Option<anyhow::Error>,
}

macro_rules! ids {
    ($($id:ident $list:ident $type:ident $add:ident,)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(usize);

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

        impl Tree {
            #[allow(dead_code, reason = "nothing walks every module")]
            pub fn $list(&self) -> impl Iterator<Item = $id> + use<> {
                (0..self.$list.len()).map($id)
            }

            pub(super) fn $add(&mut self, value: $type) -> $id {
                self.$list.push(value);
                $id(self.$list.len() - 1)
            }
        }
    )*};
}

ids! {
    CrateId crates Crate add_crate,
    ModuleId modules Module add_module,
    ItemId items Item add_item,
}

pub struct Crate {
    /// Unique in the tree.
    pub name: String,
    pub unit: Unit,
    /// `None` if it was not read.
    pub root: Option<ModuleId>,
    /// The crates that it does use, by its names for them.
    pub local: BTreeMap<String, CrateId>,
    pub registered: BTreeMap<String, Registered>,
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
}

pub struct Item {
    pub module: ModuleId,
    /// The `impl`, `use` or function that it is part of.
    pub parent: Option<ItemId>,
    pub children: Vec<ItemId>,
    /// With the comments that belong to it.
    pub bytes: Range<usize>,
    pub kind: Kind,
    /// What it refers to, apart from what its children do.
    pub mentions: Mentions,
}

pub enum Kind {
    /// A struct, an enum or a union.
    Type(String),
    /// A function, a constant, a static or an alias.
    Named(String),
    Trait {
        name: String,
        members: Vec<String>,
    },
    Macro {
        name: String,
        is_exported: bool,
    },
    /// `head` is its bytes up to its name.
    Module {
        name: String,
        head: Range<usize>,
        id: ModuleId,
    },
    /// `head` is its bytes up to its `{`, and `subject` names its trait and its type. Only an
    /// inherent one has children.
    Impl {
        head: Range<usize>,
        subject: Mentions,
        is_inherent: bool,
    },
    /// An item of an inherent `impl`.
    Member(String),
    /// `head` is its bytes up to the word `use`. Its leaves are its children.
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
    /// A test, or an item that is switched off.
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Read only what tells which crates to link.
    Crates,
    Items,
}

impl Tree {
    pub const SOLUTION: CrateId = CrateId(0);

    /// Reads the solution and the crates that it uses. `adapt` may change what each may use.
    pub fn load(mut solution: Unit, depth: Depth, adapt: &dyn Fn(&mut Unit)) -> Result<Tree> {
        let mut tree = Tree::default();
        adapt(&mut solution);
        tree.load_crate("solution", solution, depth, adapt)?;
        Ok(tree)
    }

    pub fn file_of(&self, item: ItemId) -> &File {
        &self[self[item].module].file
    }

    /// Whether the module is written in the solution's own file.
    pub fn is_in_entry_file(&self, module: ModuleId) -> bool {
        self[Tree::SOLUTION]
            .root
            .is_some_and(|root| Rc::ptr_eq(&self[root].file, &self[module].file))
    }

    pub fn crate_of(&self, item: ItemId) -> CrateId {
        self[self[item].module].krate
    }

    /// Whether `name` means a module of this one or of `std` there, and so not a crate.
    pub fn hides_crate(&self, module: ModuleId, name: &str) -> bool {
        let items = self[module]
            .items
            .iter()
            .flat_map(|&item| self[item].children.iter().copied().chain([item]));
        items.filter(|&item| self[item].kind.name() == Some(name)).any(|item| {
            match &self[item].kind {
                Kind::Import(import) => {
                    matches!(&*import.path.segments[0], "std" | "core" | "super" | "self" | "crate")
                }
                kind => matches!(kind, Kind::Module { .. }),
            }
        })
    }

    /// The names in this crate that can only be other crates, or modules that a glob brings in.
    pub fn outside_names(&self, krate: CrateId) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for item in self.items.iter().filter(|item| self[item.module].krate == krate) {
            let used = item.mentions.paths.iter().filter(|path| path.segments.len() > 1);
            let paths = used.chain(item.mentions.imports.iter().map(|import| &import.path));
            let roots = paths.filter_map(|path| path.segments.first());
            names.extend(roots.filter(|name| !self.hides_crate(item.module, name)).cloned());
            if let Kind::ExternCrate { name, .. } = &item.kind {
                names.insert(name.clone());
            }
        }
        names
    }

    fn load_crate(
        &mut self,
        name: &str,
        unit: Unit,
        depth: Depth,
        adapt: &dyn Fn(&mut Unit),
    ) -> Result<CrateId> {
        if let Some(known) = self.crates().skip(1).find(|&known| self[known].unit.root == unit.root)
        {
            return Ok(known);
        }
        let is_taken = self.crates.iter().any(|other| other.name == name);
        let name = if is_taken { format!("{name}_{}", self.crates.len()) } else { name.to_owned() };
        let mut dependencies = unit.dependencies.clone();
        let id = self.add_crate(Crate {
            name,
            unit,
            root: None,
            local: BTreeMap::new(),
            registered: BTreeMap::new(),
        });
        if depth == Depth::Crates && id != Tree::SOLUTION {
            dependencies.retain(|name, _| may_mention(&self[id].unit.root, name));
        }
        if depth == Depth::Items || !dependencies.is_empty() {
            match Loader::load(self, id) {
                Ok(root) => {
                    self[id].root = Some(root);
                    let used = self.outside_names(id);
                    dependencies.retain(|name, _| used.contains(name));
                }
                Err(error) => {
                    self.unreadable.get_or_insert(error);
                    dependencies
                        .retain(|_, dependency| !matches!(dependency, Dependency::Registered(_)));
                }
            }
        }
        for (name, dependency) in dependencies {
            let mut unit = match dependency {
                Dependency::Local { folder, features } => Unit::library(&folder, &features)?,
                Dependency::File(root) => Unit::alone(&root),
                Dependency::Registered(registered) => {
                    self[id].registered.insert(name, registered);
                    continue;
                }
            };
            adapt(&mut unit);
            let used = self.load_crate(&name, unit, depth, adapt)?;
            self[id].local.insert(name, used);
        }
        Ok(id)
    }
}

/// False only if no file of the library can hold the name. Searching is far quicker than parsing.
fn may_mention(root: &Path, name: &str) -> bool {
    // The others can bring in a file from another folder.
    let words = [name, "path = \"", "path=\"", "include!"];
    let holds_one = |text: String| {
        let mut code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        code.any(|line| words.iter().any(|word| line.contains(word)))
    };
    let files = WalkDir::new(root.with_file_name(".")).follow_links(true).into_iter().flatten();
    files
        .filter(|file| file.path().extension().is_some_and(|end| end == "rs"))
        .any(|file| std::fs::read_to_string(file.path()).map_or(true, holds_one))
}
