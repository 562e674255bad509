//! Takes a crate's files apart into modules and items.

use super::cfg;
use super::file::File;
use super::mentions::{Mentions, plain_name};
use super::tree::{CrateId, Function, Item, ItemId, Kind, Module, ModuleId, Tree};
use crate::util::text;
use anyhow::{Context, Result, bail, ensure};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use syn::spanned::Spanned;
use syn::{Attribute, Block, Ident, ImplItem, Item as Syntax, Signature, TraitItem};

/// Attributes that give an item an effect though nothing names it.
const ROOT_ATTRIBUTES: [&str; 5] =
    ["global_allocator", "no_mangle", "export_name", "used", "link_section"];

pub fn load(tree: &mut Tree, krate: CrateId) -> Result<()> {
    let root = tree[krate].unit.root.clone();
    Loader { tree, krate, depth: 0 }.file(&root, root.with_file_name(""))?;
    Ok(())
}

struct Loader<'a> {
    tree: &'a mut Tree,
    krate: CrateId,
    depth: usize,
}

/// Where a module's `mod` items look for their files.
struct Folders {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
}

/// What the syntax of an item or a member says.
struct Outline<'a> {
    attributes: &'a [Attribute],
    kind: Kind,
    function: Option<(&'a Signature, &'a Block)>,
}

impl<'a> Outline<'a> {
    fn new(attributes: &'a [Attribute], kind: Kind) -> Self {
        Outline { attributes, kind, function: None }
    }

    fn method(
        attributes: &'a [Attribute],
        signature: &'a Signature,
        body: Option<&'a Block>,
    ) -> Self {
        let function = body.map(|body| (signature, body));
        Outline { attributes, kind: Kind::Member(name(&signature.ident)), function }
    }
}

impl Loader<'_> {
    fn file(&mut self, path: &Path, by_name: PathBuf) -> Result<ModuleId> {
        ensure!(self.depth < 64, "{} is a module of itself", text::shown(path));
        let environment = &self.tree[self.krate].unit.environment;
        let file = Rc::new(File::read(path, environment)?);
        self.tree.files.extend_from_slice(&file.origins);
        let syntax = file.parse().with_context(|| format!("cannot parse {}", text::shown(path)))?;
        let items = if self.excludes(&syntax.attrs) { &[] } else { &syntax.items[..] };
        let folders = Folders { by_name, by_path_attribute: path.with_file_name("") };
        self.depth += 1;
        let module = self.module(&file, 0..file.text.len(), &syntax.attrs, items, &folders)?;
        self.depth -= 1;
        if items.is_empty() {
            self.tree[module].preamble = 0..0;
            self.tree[module].ending = 0..0;
        }
        Ok(module)
    }

    fn module(
        &mut self,
        file: &Rc<File>,
        body: Range<usize>,
        attributes: &[Attribute],
        items: &[Syntax],
        folders: &Folders,
    ) -> Result<ModuleId> {
        let mut start = end_of(attributes).max(body.start);
        let module = self.tree.add_module(Module {
            krate: self.krate,
            declaration: None,
            file: file.clone(),
            preamble: body.start..start,
            ending: body,
            items: Vec::new(),
        });
        for syntax in items {
            let bytes = start..with_trailing_comment(file, syntax.span().byte_range().end);
            start = bytes.end;
            let outline = self.outline(file, bytes.start, syntax, folders)?;
            let item = self.add(module, None, bytes, outline);
            self.tree[module].items.push(item);
            self.add_members(item, syntax);
        }
        self.tree[module].ending.start = start;
        Ok(module)
    }

    /// `start` is where the item's bytes start.
    fn outline<'s>(
        &mut self,
        file: &Rc<File>,
        start: usize,
        syntax: &'s Syntax,
        folders: &Folders,
    ) -> Result<Outline<'s>> {
        let through_brace = |braces: &syn::token::Brace| start..braces.span.open().byte_range().end;
        let (attributes, kind) = match syntax {
            Syntax::Fn(it) => {
                let outline = Outline::new(&it.attrs, Kind::Named(name(&it.sig.ident)));
                return Ok(Outline { function: Some((&it.sig, &it.block)), ..outline });
            }
            Syntax::Struct(it) => (&it.attrs, Kind::Type(name(&it.ident))),
            Syntax::Enum(it) => (&it.attrs, Kind::Type(name(&it.ident))),
            Syntax::Union(it) => (&it.attrs, Kind::Type(name(&it.ident))),
            Syntax::Const(it) if it.ident == "_" => (&it.attrs, Kind::Expansion),
            Syntax::Const(it) => (&it.attrs, Kind::Named(name(&it.ident))),
            Syntax::Static(it) => (&it.attrs, Kind::Named(name(&it.ident))),
            Syntax::Type(it) => (&it.attrs, Kind::Named(name(&it.ident))),
            Syntax::Trait(it) => {
                let head = through_brace(&it.brace_token);
                (&it.attrs, Kind::Trait { name: name(&it.ident), head })
            }
            Syntax::Macro(syn::ItemMacro { attrs, ident: Some(ident), .. }) => {
                let is_exported = find(attrs, "macro_export").is_some();
                (attrs, Kind::Macro { name: name(ident), is_exported })
            }
            Syntax::Macro(it) => (&it.attrs, Kind::Expansion),
            Syntax::ForeignMod(it) => (&it.attrs, Kind::Expansion),
            Syntax::Use(it) => {
                (&it.attrs, Kind::Use { head: start..it.use_token.span.byte_range().end })
            }
            Syntax::ExternCrate(it) => {
                let alias = name(it.rename.as_ref().map_or(&it.ident, |(_, alias)| alias));
                let has_macro_use = find(&it.attrs, "macro_use").is_some();
                (&it.attrs, Kind::ExternCrate { name: name(&it.ident), alias, has_macro_use })
            }
            Syntax::Impl(it) => {
                let mut subject = it.self_ty.span().byte_range();
                if let Some((_, path, _)) = &it.trait_ {
                    subject.start = path.span().byte_range().start;
                }
                let subject = Mentions::scan(file, file.within(subject));
                let head = through_brace(&it.brace_token);
                (&it.attrs, Kind::Impl { head, subject, is_inherent: it.trait_.is_none() })
            }
            Syntax::Mod(it) => {
                let head = start..it.ident.span().byte_range().end;
                match self.declared_module(file, it, folders)? {
                    Some(id) => (&it.attrs, Kind::Module { name: name(&it.ident), head, id }),
                    None => (&it.attrs, Kind::Excluded),
                }
            }
            _ => return Ok(Outline::new(&[], Kind::Expansion)),
        };
        Ok(Outline::new(attributes, kind))
    }

    fn add_members(&mut self, parent: ItemId, syntax: &Syntax) {
        let (Kind::Impl { head, .. } | Kind::Trait { head, .. }) = &self.tree[parent].kind else {
            return;
        };
        let mut start = head.end;
        let mut members = Vec::new();
        if let Syntax::Impl(block) = syntax {
            for member in &block.items {
                members.push((member.span(), impl_member(member, block.trait_.is_none())));
            }
        } else if let Syntax::Trait(block) = syntax {
            members.extend(block.items.iter().map(|member| (member.span(), trait_member(member))));
        }
        let module = self.tree[parent].module;
        for (span, outline) in members {
            let bytes =
                start..with_trailing_comment(&self.tree[module].file, span.byte_range().end);
            start = bytes.end;
            self.add(module, Some(parent), bytes, outline);
        }
    }

    /// Adds the item, with a child for each name that it imports.
    fn add(
        &mut self,
        module: ModuleId,
        parent: Option<ItemId>,
        bytes: Range<usize>,
        outline: Outline,
    ) -> ItemId {
        let file = self.tree[module].file.clone();
        let scan = |bytes: Range<usize>| Mentions::scan(&file, file.within(bytes));
        let kind = if self.excludes(outline.attributes) { Kind::Excluded } else { outline.kind };
        let mentions = match &kind {
            Kind::Excluded | Kind::Module { .. } | Kind::ExternCrate { .. } => Mentions::default(),
            Kind::Impl { head, .. } | Kind::Trait { head, .. } => scan(head.clone()),
            _ => scan(bytes.clone()),
        };
        let function = outline.function.map(|(signature, body)| {
            let body = body.brace_token.span.join().byte_range();
            let mut result = file.within(signature.output.span().byte_range());
            let returns_impl = result.any(|index| file.word(index) == "impl");
            Function {
                signature: scan(bytes.start..body.start),
                body,
                is_const: signature.constness.is_some(),
                returns_opaque_type: returns_impl || signature.asyncness.is_some(),
            }
        });
        let mut attribute_tokens =
            file.within(bytes.start..end_of(outline.attributes).max(bytes.start));
        let is_root = attribute_tokens.any(|index| ROOT_ATTRIBUTES.contains(&file.word(index)));
        let imports = mentions.imports.clone();
        let children = Vec::new();
        let item = Item { module, parent, children, bytes, kind, mentions, function, is_root };
        let item = self.tree.add_item(item);

        if let Kind::Module { id, .. } = self.tree[item].kind {
            self.tree[id].declaration = Some(item);
        }
        for import in imports.into_iter().filter(|import| !import.path.segments.is_empty()) {
            self.add(module, Some(item), 0..0, Outline::new(&[], Kind::Import(import)));
        }
        item
    }

    /// `None` for a module that is switched off, or is conditional and has no file.
    fn declared_module(
        &mut self,
        file: &Rc<File>,
        syntax: &syn::ItemMod,
        folders: &Folders,
    ) -> Result<Option<ModuleId>> {
        if self.excludes(&syntax.attrs) {
            return Ok(None);
        }
        let in_force = self.tree[self.krate].unit.conditions.in_force(&syntax.attrs);
        let given =
            in_force.iter().find(|it| it.path().is_ident("path")).and_then(cfg::string_value);
        let given = given.map(|path| folders.by_path_attribute.join(path));
        let folder = folders.by_name.join(name(&syntax.ident));
        if let Some((braces, items)) = &syntax.content {
            let body = braces.span.open().byte_range().end..braces.span.close().byte_range().start;
            let folder = given.unwrap_or(folder);
            let folders = Folders { by_name: folder.clone(), by_path_attribute: folder };
            return self.module(file, body, &syntax.attrs, items, &folders).map(Some);
        }
        let (path, by_name) = match given {
            Some(path) => (path.clone(), path.with_file_name("")),
            None if folder.join("mod.rs").is_file() => (folder.join("mod.rs"), folder),
            None => (folder.with_extension("rs"), folder),
        };
        if path.is_file() {
            self.file(&path, by_name).map(Some)
        } else if find(&syntax.attrs, "cfg").is_some() {
            Ok(None)
        } else {
            bail!("the module `{}` has no file {}", syntax.ident, text::shown(&path))
        }
    }

    fn excludes(&self, attributes: &[Attribute]) -> bool {
        self.tree[self.krate].unit.conditions.exclude(attributes)
    }
}

fn impl_member(member: &ImplItem, is_inherent: bool) -> Outline<'_> {
    match member {
        ImplItem::Fn(it) => Outline::method(&it.attrs, &it.sig, Some(&it.block)),
        ImplItem::Const(it) if is_inherent => {
            Outline::new(&it.attrs, Kind::Member(name(&it.ident)))
        }
        ImplItem::Const(it) => Outline::new(&it.attrs, Kind::Fixture),
        ImplItem::Type(it) => Outline::new(&it.attrs, Kind::Fixture),
        ImplItem::Macro(it) => Outline::new(&it.attrs, Kind::Fixture),
        _ => Outline::new(&[], Kind::Fixture),
    }
}

fn trait_member(member: &TraitItem) -> Outline<'_> {
    match member {
        TraitItem::Fn(it) => Outline::method(&it.attrs, &it.sig, it.default.as_ref()),
        TraitItem::Const(it) => Outline::new(&it.attrs, Kind::Fixture),
        TraitItem::Type(it) => Outline::new(&it.attrs, Kind::Fixture),
        TraitItem::Macro(it) => Outline::new(&it.attrs, Kind::Fixture),
        _ => Outline::new(&[], Kind::Fixture),
    }
}

fn name(ident: &Ident) -> String {
    plain_name(&ident.to_string())
}

fn find<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

fn end_of(attributes: &[Attribute]) -> usize {
    attributes.iter().map(|attribute| attribute.span().byte_range().end).max().unwrap_or(0)
}

/// The end of an item that ends at `end`, counting a `//` comment on its last line.
fn with_trailing_comment(file: &File, end: usize) -> usize {
    let rest = file.text[end..].lines().next().unwrap_or_default();
    let is_comment =
        rest.trim_start().starts_with("//") && file.within(end..end + rest.len()).is_empty();
    if is_comment { end + rest.len() } else { end }
}
