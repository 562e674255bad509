//! The names that a file defines, and as what.

use std::collections::HashSet;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item};

/// Attributes and derives that neither print nor export the name of what they are on.
const BLIND: [&str; 17] = [
    "allow",
    "cfg",
    "cold",
    "inline",
    "must_use",
    "non_exhaustive",
    "repr",
    "target_feature",
    "track_caller",
    "Clone",
    "Copy",
    "Default",
    "Eq",
    "Hash",
    "Ord",
    "PartialEq",
    "PartialOrd",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NameKind {
    Variable,
    Item,
    /// A member, a field or a variant; or a name that a derive or the linker sees.
    Fixed,
}

#[derive(Default)]
pub struct Survey {
    definitions: HashSet<(String, NameKind)>,
    /// In bytes, each before those inside it.
    functions: Vec<Range<usize>>,
}

impl Survey {
    pub fn of(file: &syn::File) -> Survey {
        let mut survey = Survey::default();
        survey.visit_file(file);
        survey
    }

    pub fn has(&self, name: &str, kind: NameKind) -> bool {
        self.definitions.contains(&(name.to_owned(), kind))
    }

    pub fn names(&self, wanted: NameKind) -> impl Iterator<Item = &str> {
        let definitions = self.definitions.iter().filter(move |(_, kind)| *kind == wanted);
        definitions.map(|(name, _)| name.as_str())
    }

    /// The outermost function around this byte.
    pub fn function_at(&self, offset: usize) -> Option<usize> {
        self.functions.iter().position(|bytes| bytes.contains(&offset))
    }

    fn define(&mut self, name: &Ident, kind: NameKind) {
        self.definitions.insert((name.to_string(), kind));
    }

    fn define_item(&mut self, name: &Ident, attributes: &[Attribute]) {
        self.define(name, NameKind::Item);
        if attributes.iter().any(shows_name) {
            self.define(name, NameKind::Fixed);
        }
    }
}

fn shows_name(attribute: &Attribute) -> bool {
    let is_blind = |path: &syn::Path| BLIND.iter().any(|name| path.is_ident(name));
    if !attribute.path().is_ident("derive") {
        return !is_blind(attribute.path());
    }
    let check = |meta: syn::meta::ParseNestedMeta| {
        if is_blind(&meta.path) { Ok(()) } else { Err(meta.error("")) }
    };
    attribute.parse_nested_meta(check).is_err()
}

impl Visit<'_> for Survey {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Const(it) if it.ident != "_" => self.define_item(&it.ident, &it.attrs),
            Item::Fn(it) => {
                self.define_item(&it.sig.ident, &it.attrs);
                self.functions.push(it.span().byte_range());
            }
            Item::Mod(it) => self.define_item(&it.ident, &it.attrs),
            Item::Static(it) => self.define_item(&it.ident, &it.attrs),
            Item::Struct(it) => self.define_item(&it.ident, &it.attrs),
            Item::Trait(it) => self.define_item(&it.ident, &it.attrs),
            Item::Type(it) => self.define_item(&it.ident, &it.attrs),
            // `Debug` prints only the variant.
            Item::Enum(it) => self.define_item(&it.ident, &[]),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, member: &syn::ImplItem) {
        match member {
            syn::ImplItem::Fn(it) => {
                self.define(&it.sig.ident, NameKind::Fixed);
                self.functions.push(it.span().byte_range());
            }
            syn::ImplItem::Const(it) => self.define(&it.ident, NameKind::Fixed),
            syn::ImplItem::Type(it) => self.define(&it.ident, NameKind::Fixed),
            _ => {}
        }
        visit::visit_impl_item(self, member);
    }

    fn visit_trait_item(&mut self, member: &syn::TraitItem) {
        match member {
            syn::TraitItem::Fn(it) => self.define(&it.sig.ident, NameKind::Fixed),
            syn::TraitItem::Const(it) => self.define(&it.ident, NameKind::Fixed),
            syn::TraitItem::Type(it) => self.define(&it.ident, NameKind::Fixed),
            _ => {}
        }
        visit::visit_trait_item(self, member);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        if let Some(name) = &field.ident {
            self.define(name, NameKind::Fixed);
        }
        visit::visit_field(self, field);
    }

    /// A field of a struct from outside, as in `Range { start, end }`.
    fn visit_member(&mut self, member: &syn::Member) {
        if let syn::Member::Named(name) = member {
            self.define(name, NameKind::Fixed);
        }
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.define(&variant.ident, NameKind::Fixed);
        visit::visit_variant(self, variant);
    }

    fn visit_foreign_item_fn(&mut self, it: &syn::ForeignItemFn) {
        self.define(&it.sig.ident, NameKind::Fixed);
    }

    fn visit_pat_ident(&mut self, it: &syn::PatIdent) {
        if it.ident != "self" && it.ident.to_string().starts_with(char::is_lowercase) {
            self.define(&it.ident, NameKind::Variable);
        }
        visit::visit_pat_ident(self, it);
    }
}
