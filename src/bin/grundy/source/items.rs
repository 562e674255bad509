//! Takes a crate's files apart into modules and items.

use super::mentions::{Mentions, plain_name};
use super::tree::{CrateId, Item, ItemId, Kind, Module, ModuleId, Tree};
use super::{File, cfg};
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use syn::spanned::Spanned;
use syn::{Attribute, Ident, ImplItem, TraitItem};

pub struct Loader<'a> {
    tree: &'a mut Tree,
    krate: CrateId,
    depth: usize,
}

/// Where a module's `mod` items look for their files.
struct Folders {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
}

impl Folders {
    fn both(folder: PathBuf) -> Folders {
        Folders { by_name: folder.clone(), by_path_attribute: folder }
    }
}

impl Loader<'_> {
    pub fn load(tree: &mut Tree, krate: CrateId) -> Result<ModuleId> {
        let root = tree[krate].unit.root.clone();
        Loader { tree, krate, depth: 0 }.file(&root, root.with_file_name(""))
    }

    fn file(&mut self, path: &Path, by_name: PathBuf) -> Result<ModuleId> {
        ensure!(self.depth < 64, "{} is a module of itself", text::shown(path));
        let file = Rc::new(File::read(path)?);
        let syntax = file.parse().with_context(|| format!("cannot parse {}", text::shown(path)))?;
        let items = if self.excludes(&syntax.attrs) { &[] } else { &syntax.items[..] };
        let folders = Folders { by_name, by_path_attribute: path.with_file_name("") };
        self.depth += 1;
        let module = self.module(&file, 0..file.text.len(), &syntax.attrs, items, &folders);
        self.depth -= 1;
        let module = module?;
        if items.is_empty() {
            (self.tree[module].preamble, self.tree[module].ending) = (0..0, 0..0);
        }
        Ok(module)
    }

    fn module(
        &mut self,
        file: &Rc<File>,
        body: Range<usize>,
        attributes: &[Attribute],
        items: &[syn::Item],
        folders: &Folders,
    ) -> Result<ModuleId> {
        let attribute_ends = attributes.iter().map(|attribute| attribute.span().byte_range().end);
        let mut start = attribute_ends.fold(body.start, usize::max);
        let (preamble, ending) = (body.start..start, body.clone());
        let module = Module {
            krate: self.krate,
            declaration: None,
            file: file.clone(),
            preamble,
            ending,
            items: Vec::new(),
        };
        let module = self.tree.add_module(module);
        for syntax in items {
            let bytes = start..with_trailing_comment(file, syntax.span().byte_range().end);
            start = bytes.end;
            let item = self.item(module, bytes, syntax, folders)?;
            self.tree[module].items.push(item);
        }
        self.tree[module].ending.start = start;
        Ok(module)
    }

    fn item(
        &mut self,
        module: ModuleId,
        bytes: Range<usize>,
        syntax: &syn::Item,
        folders: &Folders,
    ) -> Result<ItemId> {
        use syn::Item as Syntax;
        let file = self.tree[module].file.clone();
        let scan = |bytes: Range<usize>| Mentions::scan(&file, file.within(bytes));
        let (attributes, kind) = match syntax {
            Syntax::Struct(it) => (&it.attrs, Kind::Type(name(&it.ident))),
            Syntax::Enum(it) => (&it.attrs, Kind::Type(name(&it.ident))),
            Syntax::Union(it) => (&it.attrs, Kind::Type(name(&it.ident))),
            Syntax::Fn(it) => (&it.attrs, Kind::Named(name(&it.sig.ident))),
            Syntax::Const(it) if it.ident == "_" => (&it.attrs, Kind::Expansion),
            Syntax::Const(it) => (&it.attrs, Kind::Named(name(&it.ident))),
            Syntax::Static(it) => (&it.attrs, Kind::Named(name(&it.ident))),
            Syntax::Type(it) => (&it.attrs, Kind::Named(name(&it.ident))),
            Syntax::Trait(it) => {
                let members = it.items.iter().filter_map(trait_member).collect();
                (&it.attrs, Kind::Trait { name: name(&it.ident), members })
            }
            Syntax::Macro(syn::ItemMacro { attrs, ident: Some(ident), .. }) => (
                attrs,
                Kind::Macro {
                    name: name(ident),
                    is_exported: find(attrs, "macro_export").is_some(),
                },
            ),
            Syntax::Macro(it) => (&it.attrs, Kind::Expansion),
            Syntax::ForeignMod(it) => (&it.attrs, Kind::Expansion),
            Syntax::Use(it) => {
                (&it.attrs, Kind::Use { head: bytes.start..it.use_token.span.byte_range().end })
            }
            Syntax::ExternCrate(it) => {
                let alias = name(it.rename.as_ref().map_or(&it.ident, |(_, alias)| alias));
                let has_macro_use = find(&it.attrs, "macro_use").is_some();
                (&it.attrs, Kind::ExternCrate { name: name(&it.ident), alias, has_macro_use })
            }
            Syntax::Impl(it) => {
                let own_type = it.self_ty.span().byte_range();
                let start = it
                    .trait_
                    .as_ref()
                    .map_or(own_type.start, |(_, path, _)| path.span().byte_range().start);
                let head = bytes.start..it.brace_token.span.open().byte_range().end;
                let is_plain = it.items.iter().all(|member| impl_member(member).is_some());
                (
                    &it.attrs,
                    Kind::Impl {
                        head,
                        subject: scan(start..own_type.end),
                        is_inherent: it.trait_.is_none() && is_plain,
                    },
                )
            }
            Syntax::Mod(it) if self.excludes(&it.attrs) => (&it.attrs, Kind::Excluded),
            Syntax::Mod(it) => {
                let head = bytes.start..it.ident.span().byte_range().end;
                let id = self.declared_module(&file, it, folders)?;
                (
                    &it.attrs,
                    id.map_or(Kind::Excluded, |id| Kind::Module {
                        name: name(&it.ident),
                        head,
                        id,
                    }),
                )
            }
            _ => (&Vec::new(), Kind::Expansion),
        };
        let kind = if self.excludes(attributes) { Kind::Excluded } else { kind };
        let own_bytes = match &kind {
            Kind::Excluded | Kind::Module { .. } | Kind::ExternCrate { .. } => 0..0,
            Kind::Impl { head, is_inherent: true, .. } => head.clone(),
            _ => bytes.clone(),
        };
        let item = self.add(module, None, bytes, kind, scan(own_bytes));
        match (&self.tree[item].kind, syntax) {
            (&Kind::Module { id, .. }, _) => self.tree[id].declaration = Some(item),
            (Kind::Impl { head, is_inherent: true, .. }, Syntax::Impl(it)) => {
                self.members(item, head.end, &it.items)
            }
            _ => {}
        }
        Ok(item)
    }

    fn members(&mut self, parent: ItemId, mut start: usize, members: &[ImplItem]) {
        let module = self.tree[parent].module;
        let file = self.tree[module].file.clone();
        for (syntax, (attributes, ident)) in
            members.iter().filter_map(|member| Some((member, impl_member(member)?)))
        {
            let bytes = start..with_trailing_comment(&file, syntax.span().byte_range().end);
            start = bytes.end;
            let (kind, mentions) = match self.excludes(attributes) {
                true => (Kind::Excluded, Mentions::default()),
                false => {
                    (Kind::Member(name(ident)), Mentions::scan(&file, file.within(bytes.clone())))
                }
            };
            self.add(module, Some(parent), bytes, kind, mentions);
        }
    }

    /// Adds the item, with a child for each name that it imports.
    fn add(
        &mut self,
        module: ModuleId,
        parent: Option<ItemId>,
        bytes: Range<usize>,
        kind: Kind,
        mentions: Mentions,
    ) -> ItemId {
        let imports = mentions.imports.clone();
        let item = self.tree.add_item(Item {
            module,
            parent,
            children: Vec::new(),
            bytes,
            kind,
            mentions,
        });
        if let Some(parent) = parent {
            self.tree[parent].children.push(item);
        }
        for import in imports.into_iter().filter(|import| !import.path.segments.is_empty()) {
            self.add(module, Some(item), 0..0, Kind::Import(import), Mentions::default());
        }
        item
    }

    /// `None` for a conditional module whose file is not there.
    fn declared_module(
        &mut self,
        file: &Rc<File>,
        syntax: &syn::ItemMod,
        folders: &Folders,
    ) -> Result<Option<ModuleId>> {
        let given =
            find(&syntax.attrs, "path").and_then(|attribute| cfg::string_value(&attribute.meta));
        let given = given.map(|path| folders.by_path_attribute.join(path));
        let folder = folders.by_name.join(name(&syntax.ident));
        if let Some((braces, items)) = &syntax.content {
            let body = braces.span.open().byte_range().end..braces.span.close().byte_range().start;
            return self
                .module(file, body, &syntax.attrs, items, &Folders::both(given.unwrap_or(folder)))
                .map(Some);
        }
        let (path, by_name) = match given {
            Some(path) => (path.clone(), path.with_file_name("")),
            None if folder.join("mod.rs").is_file() => (folder.join("mod.rs"), folder),
            None => (folder.with_extension("rs"), folder),
        };
        match path.is_file() {
            true => self.file(&path, by_name).map(Some),
            false if find(&syntax.attrs, "cfg").is_some() => Ok(None),
            false => bail!("the module `{}` has no file {}", syntax.ident, text::shown(&path)),
        }
    }

    fn excludes(&self, attributes: &[Attribute]) -> bool {
        cfg::excludes(attributes, &self.tree[self.krate].unit.features)
    }
}

fn name(ident: &Ident) -> String {
    plain_name(&ident.to_string())
}

fn find<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

fn trait_member(member: &TraitItem) -> Option<String> {
    match member {
        TraitItem::Fn(it) => Some(name(&it.sig.ident)),
        TraitItem::Const(it) => Some(name(&it.ident)),
        _ => None,
    }
}

fn impl_member(member: &ImplItem) -> Option<(&[Attribute], &Ident)> {
    match member {
        ImplItem::Fn(it) => Some((&it.attrs, &it.sig.ident)),
        ImplItem::Const(it) => Some((&it.attrs, &it.ident)),
        _ => None,
    }
}

/// The end of an item that ends at `end`, counting a `//` comment on its last line.
fn with_trailing_comment(file: &File, end: usize) -> usize {
    let rest = file.text[end..].lines().next().unwrap_or_default();
    let is_comment =
        rest.trim_start().starts_with("//") && file.within(end..end + rest.len()).is_empty();
    if is_comment { end + rest.len() } else { end }
}
