//! Takes a crate's files apart into modules and items.

use super::cfg;
use super::file::{File, Overlay};
use super::let_chains;
use super::mentions::{Mentions, plain_name};
use super::tree::{CrateId, Folders, Function, Item, ItemId, Kind, Module, ModuleId, Tree};
use crate::util::text;
use anyhow::{Context, Result, bail, ensure};
use proc_macro2::Span;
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

/// Adds the items in the text, which a macro call gives, and switches the call off. `None` if the
/// text cannot stand for it.
pub fn replace_call(tree: &mut Tree, call: ItemId, text: String) -> Result<Option<Vec<ItemId>>> {
    let Item { module, parent, .. } = tree[call];
    let Some((file, syntax)) = parse_expansion(tree, call, text) else { return Ok(None) };
    let mut loader = Loader { krate: tree.crate_of(call), tree, depth: 0 };
    let given = match parent {
        Some(parent) => loader.add_members(parent, &file, &syntax.items[0]),
        None => loader.add_items(module, &file, 0, &syntax.items)?,
    };
    for item in [vec![call], tree[call].children.clone()].concat() {
        tree[item].kind = Kind::Excluded;
        tree[item].mentions = Mentions::default();
        tree[item].is_root = false;
    }
    Ok(Some(given))
}

/// Members come inside a block like their own. Each item gets the conditions of the call.
fn parse_expansion(tree: &Tree, call: ItemId, text: String) -> Option<(Rc<File>, syn::File)> {
    let mut text = match tree[call].parent.map(|parent| &tree[parent].kind) {
        None => text,
        Some(Kind::Impl { is_inherent: true, .. }) => format!("impl A {{{text}}}"),
        Some(Kind::Impl { .. }) => format!("impl T for A {{{text}}}"),
        Some(_) => format!("trait T {{{text}}}"),
    };
    if tree[call].is_conditional() {
        let syntax = syn::parse_file(&text).ok()?;
        let mut spans: Vec<Span> = syntax.items.iter().map(Spanned::span).collect();
        if tree[call].parent.is_some() {
            spans = members(&syntax.items[0]).into_iter().map(|(span, _)| span).collect();
        }
        for span in spans.into_iter().rev() {
            text.insert_str(span.byte_range().start, &tree[call].conditions);
        }
    }
    let file = File::lex(text).ok()?;
    let syntax = file.parse().ok()?;
    Some((Rc::new(file), syntax))
}

struct Loader<'a> {
    tree: &'a mut Tree,
    krate: CrateId,
    depth: usize,
}

/// What the syntax of an item or a member says.
struct Outline<'a> {
    attributes: &'a [Attribute],
    kind: Kind,
    function: Option<(&'a Signature, &'a Block)>,
    call: Option<&'a syn::Macro>,
}

impl<'a> Outline<'a> {
    fn new(attributes: &'a [Attribute], kind: Kind) -> Self {
        Outline { attributes, kind, function: None, call: None }
    }

    fn call(attributes: &'a [Attribute], kind: Kind, call: &'a syn::Macro) -> Self {
        Outline { call: Some(call), ..Outline::new(attributes, kind) }
    }

    fn method(
        attributes: &'a [Attribute],
        signature: &'a Signature,
        body: Option<&'a Block>,
    ) -> Self {
        let function = body.map(|body| (signature, body));
        Outline { function, ..Outline::new(attributes, Kind::Member(name(&signature.ident))) }
    }
}

impl Loader<'_> {
    fn file(&mut self, path: &Path, by_name: PathBuf) -> Result<ModuleId> {
        ensure!(self.depth < 64, "{} is a module of itself", text::shown(path));
        let (file, syntax) = self.read(path)?;
        let file = Rc::new(file);
        let items = if self.excludes(&syntax.attrs) { &[] } else { &syntax.items[..] };
        let folders = Folders { by_name, by_path_attribute: path.with_file_name("") };
        self.depth += 1;
        let module = self.module(&file, 0..file.text.len(), &syntax.attrs, items, folders)?;
        self.depth -= 1;
        if items.is_empty() {
            self.tree[module].preamble = 0..0;
            self.tree[module].ending = 0..0;
        }
        Ok(module)
    }

    fn read(&mut self, path: &Path) -> Result<(File, syn::File)> {
        let unit = &self.tree[self.krate].unit;
        let loses_let_chains = unit.loses_let_chains;
        let overlay = Overlay { environment: &unit.environment, texts: &unit.changed_files };
        let mut file = File::read(path, overlay)?;
        self.tree.files.extend_from_slice(&file.origins);
        let failure = || format!("cannot parse {}", text::shown(path));
        if loses_let_chains && let_chains::may_be_in(&file) {
            let whole = file.parse().with_context(failure)?;
            if let Some(text) = let_chains::removed(&file.text, &whole) {
                file = File::lex(text).with_context(failure)?;
            }
        }
        let syntax = file.parse_outline().with_context(failure)?;
        Ok((file, syntax))
    }

    fn module(
        &mut self,
        file: &Rc<File>,
        body: Range<usize>,
        attributes: &[Attribute],
        items: &[Syntax],
        folders: Folders,
    ) -> Result<ModuleId> {
        let start = end_of(attributes).max(body.start);
        let module = self.tree.add_module(Module {
            krate: self.krate,
            declaration: None,
            file: file.clone(),
            preamble: body.start..start,
            ending: body,
            items: Vec::new(),
            folders,
        });
        let items = self.add_items(module, file, start, items)?;
        self.tree[module].ending.start = items.last().map_or(start, |&it| self.tree[it].bytes.end);
        self.tree[module].items = items;
        Ok(module)
    }

    /// `start` is where the first item's bytes start.
    fn add_items(
        &mut self,
        module: ModuleId,
        file: &Rc<File>,
        mut start: usize,
        items: &[Syntax],
    ) -> Result<Vec<ItemId>> {
        let folders = self.tree[module].folders.clone();
        let mut added = Vec::new();
        for syntax in items {
            let bytes = start..with_trailing_comment(file, syntax.span().byte_range().end);
            start = bytes.end;
            let outline = self.outline(file, bytes.start, syntax, &folders)?;
            let item = self.add(module, None, file, bytes, outline);
            if !matches!(self.tree[item].kind, Kind::Excluded) {
                self.add_members(item, file, syntax);
            }
            added.push(item);
        }
        Ok(added)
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
            Syntax::Macro(it) => return Ok(Outline::call(&it.attrs, Kind::Expansion, &it.mac)),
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
                let subject = Mentions::scan(file, file.within(subject_of(it)));
                let head = through_brace(&it.brace_token);
                let inferable = inferable_arguments(it)
                    .map_or(0, |bytes| Mentions::scan(file, file.within(bytes)).paths.len());
                let is_inherent = it.trait_.is_none();
                (&it.attrs, Kind::Impl { head, subject, inferable, is_inherent })
            }
            Syntax::Mod(it) => {
                let head = start..it.ident.span().byte_range().end;
                match self.declared_module(file, it, folders)? {
                    Some(id) => {
                        let name = name(&it.ident);
                        let inside = &self.tree[id];
                        let mut preamble = inside.file.within(inside.preamble.clone());
                        let has_macro_use = find(&it.attrs, "macro_use").is_some()
                            || preamble.any(|index| inside.file.word(index) == "macro_use");
                        (&it.attrs, Kind::Module { name, head, id, has_macro_use })
                    }
                    None => (&it.attrs, Kind::Excluded),
                }
            }
            _ => return Ok(Outline::new(&[], Kind::Expansion)),
        };
        Ok(Outline::new(attributes, kind))
    }

    fn add_members(&mut self, parent: ItemId, file: &Rc<File>, block: &Syntax) -> Vec<ItemId> {
        let (Syntax::Impl(syn::ItemImpl { brace_token, .. })
        | Syntax::Trait(syn::ItemTrait { brace_token, .. })) = block
        else {
            return Vec::new();
        };
        let mut start = brace_token.span.open().byte_range().end;
        let mut added = Vec::new();
        for (span, outline) in members(block) {
            let bytes = start..with_trailing_comment(file, span.byte_range().end);
            start = bytes.end;
            added.push(self.add(self.tree[parent].module, Some(parent), file, bytes, outline));
        }
        added
    }

    /// Adds the item, with a child for each name that it imports.
    fn add(
        &mut self,
        module: ModuleId,
        parent: Option<ItemId>,
        file: &Rc<File>,
        bytes: Range<usize>,
        outline: Outline,
    ) -> ItemId {
        let scan = |bytes: Range<usize>| Mentions::scan(file, file.within(bytes));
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
        let known = &self.tree[self.krate].unit.conditions;
        let mut is_root = false;
        for attribute in outline.attributes.iter().filter(|it| !known.switch_off(it)) {
            let mut tokens = file.within(attribute.span().byte_range());
            is_root |= tokens.any(|index| ROOT_ATTRIBUTES.contains(&file.word(index)));
        }
        let imports = mentions.imports.clone();
        let mut conditions = String::new();
        for attribute in outline.attributes.iter().filter(|it| known.leaves_open(it)) {
            conditions += &file.text[attribute.span().byte_range()];
        }
        let own_bytes = match &kind {
            Kind::Module { head, .. } | Kind::Impl { head, .. } | Kind::Trait { head, .. } => head,
            _ => &bytes,
        };
        let depends_on_machine = known.ask_of_machine(file, file.within(own_bytes.clone()));
        let names =
            |call: &syn::Macro| call.path.segments.iter().map(|it| name(&it.ident)).collect();
        let item = self.tree.add_item(Item {
            module,
            parent,
            children: Vec::new(),
            file: file.clone(),
            bytes,
            kind,
            mentions,
            function,
            is_root,
            conditions,
            depends_on_machine,
            macro_path: outline.call.map(names),
        });

        if let Kind::Module { id, .. } = self.tree[item].kind {
            self.tree[id].declaration = Some(item);
        }
        for import in imports.into_iter().filter(|import| !import.path.segments.is_empty()) {
            self.add(module, Some(item), file, 0..0, Outline::new(&[], Kind::Import(import)));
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
            return self.module(file, body, &syntax.attrs, items, folders).map(Some);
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

/// The bytes of its trait and its type. For `impl<T> Trait<Marker> for T`, just those of `Trait`:
/// the compiler may infer the marker, so that nothing else names it.
fn subject_of(block: &syn::ItemImpl) -> Range<usize> {
    let own_type = block.self_ty.span().byte_range();
    let Some((_, path, _)) = &block.trait_ else { return own_type };
    let start = path.span().byte_range().start;
    if let syn::Type::Path(named) = &*block.self_ty
        && block.generics.type_params().any(|parameter| named.path.is_ident(&parameter.ident))
        && let Some(last) = path.segments.last()
    {
        return start..last.ident.span().byte_range().end;
    }
    start..own_type.end
}

/// The bytes of `<Fast>` in `impl Default for Tree<Fast>`. A call of a function without `self`, as
/// `Tree::default()`, may be all that leads to `Fast`.
fn inferable_arguments(block: &syn::ItemImpl) -> Option<Range<usize>> {
    let syn::Type::Path(named) = &*block.self_ty else { return None };
    let arguments = &named.path.segments.last()?.arguments;
    let lacks_self = |item: &syn::ImplItem| match item {
        syn::ImplItem::Fn(function) => function.sig.receiver().is_none(),
        other => matches!(other, syn::ImplItem::Const(_)),
    };
    let is_inferable = !arguments.is_none() && block.items.iter().any(lacks_self);
    is_inferable.then(|| arguments.span().byte_range())
}

fn members(block: &Syntax) -> Vec<(Span, Outline<'_>)> {
    match block {
        Syntax::Impl(block) => {
            let is_inherent = block.trait_.is_none();
            block.items.iter().map(|it| (it.span(), impl_member(it, is_inherent))).collect()
        }
        Syntax::Trait(block) => {
            block.items.iter().map(|it| (it.span(), trait_member(it))).collect()
        }
        _ => Vec::new(),
    }
}

fn impl_member(member: &ImplItem, is_inherent: bool) -> Outline<'_> {
    match member {
        ImplItem::Fn(it) => Outline::method(&it.attrs, &it.sig, Some(&it.block)),
        ImplItem::Const(it) if is_inherent => {
            Outline::new(&it.attrs, Kind::Member(name(&it.ident)))
        }
        ImplItem::Const(it) => Outline::new(&it.attrs, Kind::Associated),
        ImplItem::Type(it) => Outline::new(&it.attrs, Kind::Associated),
        ImplItem::Macro(it) => Outline::call(&it.attrs, Kind::Associated, &it.mac),
        _ => Outline::new(&[], Kind::Associated),
    }
}

fn trait_member(member: &TraitItem) -> Outline<'_> {
    match member {
        TraitItem::Fn(it) => Outline::method(&it.attrs, &it.sig, it.default.as_ref()),
        TraitItem::Const(it) => Outline::new(&it.attrs, Kind::Associated),
        TraitItem::Type(it) => Outline::new(&it.attrs, Kind::Associated),
        TraitItem::Macro(it) => Outline::call(&it.attrs, Kind::Associated, &it.mac),
        _ => Outline::new(&[], Kind::Associated),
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
