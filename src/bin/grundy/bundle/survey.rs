//! The names that a file defines, and as what.

use std::collections::HashSet;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Variable,
    Field,
    Item,
    /// Of an inherent `impl`.
    Method,
    /// Something outside may see the name: a derive, the linker, or the users of a trait.
    Fixed,
}

#[derive(Default)]
pub struct Survey {
    definitions: HashSet<(String, Role)>,
    /// In bytes, each before those inside it.
    functions: Vec<Range<usize>>,
}

impl Survey {
    pub fn of(file: &syn::File) -> Survey {
        let mut survey = Survey::default();
        survey.visit_file(file);
        survey
    }

    pub fn has(&self, name: &str, role: Role) -> bool {
        self.definitions.contains(&(name.to_owned(), role))
    }

    pub fn defines(&self, name: &str) -> bool {
        self.has(name, Role::Variable) || !self.is_local(name)
    }

    pub fn is_local(&self, name: &str) -> bool {
        ![Role::Field, Role::Item, Role::Method].iter().any(|&role| self.has(name, role))
    }

    pub fn names(&self, role: Role) -> impl Iterator<Item = &str> {
        self.definitions.iter().filter(move |it| it.1 == role).map(|it| it.0.as_str())
    }

    /// The outermost function around this byte.
    pub fn function_at(&self, offset: usize) -> Option<usize> {
        self.functions.iter().position(|bytes| bytes.contains(&offset))
    }

    fn define(&mut self, name: &Ident, role: Role) {
        self.definitions.insert((name.to_string(), role));
    }

    fn fields(&mut self, fields: &syn::Fields, owner: &[Attribute]) {
        let role = if shows_names(owner) { Role::Fixed } else { Role::Field };
        fields.iter().flat_map(|field| &field.ident).for_each(|name| self.define(name, role));
    }
}

/// Whether the attributes may print or export the names of what they are on.
fn shows_names(attributes: &[Attribute]) -> bool {
    const BLIND: &str = "allow cfg cold inline must_use non_exhaustive repr target_feature \
        track_caller macro_export macro_use Clone Copy Default Eq Hash Ord PartialEq PartialOrd";
    let is_blind = |path: &syn::Path| BLIND.split(' ').any(|name| path.is_ident(name));
    attributes.iter().any(|attribute| match attribute.path().is_ident("derive") {
        true => attribute
            .parse_nested_meta(|it| if is_blind(&it.path) { Ok(()) } else { Err(it.error("")) })
            .is_err(),
        false => !is_blind(attribute.path()),
    })
}

impl Visit<'_> for Survey {
    fn visit_item(&mut self, item: &Item) {
        let named = match item {
            Item::Const(it) if it.ident != "_" => Some((&it.ident, &it.attrs[..])),
            Item::Fn(it) => Some((&it.sig.ident, &it.attrs[..])),
            Item::Macro(it) => it.ident.as_ref().map(|name| (name, &it.attrs[..])),
            Item::Mod(it) => Some((&it.ident, &it.attrs[..])),
            Item::Static(it) => Some((&it.ident, &it.attrs[..])),
            Item::Struct(it) => Some((&it.ident, &it.attrs[..])),
            Item::Trait(it) => Some((&it.ident, &it.attrs[..])),
            Item::Type(it) => Some((&it.ident, &it.attrs[..])),
            // `Debug` prints only the variant.
            Item::Enum(it) => Some((&it.ident, &[][..])),
            _ => None,
        };
        if let Some((name, attributes)) = named {
            self.define(name, Role::Item);
            if shows_names(attributes) {
                self.define(name, Role::Fixed);
            }
        }
        match item {
            Item::Fn(it) => self.functions.push(it.span().byte_range()),
            Item::Struct(it) => self.fields(&it.fields, &it.attrs),
            Item::Enum(it) => it.variants.iter().for_each(|variant| {
                self.define(&variant.ident, Role::Fixed);
                self.fields(&variant.fields, &it.attrs);
            }),
            Item::Impl(it) => {
                for member in &it.items {
                    if let syn::ImplItem::Fn(member) = member {
                        let role = if it.trait_.is_some() { Role::Fixed } else { Role::Method };
                        self.define(&member.sig.ident, role);
                        self.functions.push(member.span().byte_range());
                    }
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_trait_item_fn(&mut self, it: &syn::TraitItemFn) {
        self.define(&it.sig.ident, Role::Fixed);
        visit::visit_trait_item_fn(self, it);
    }

    fn visit_foreign_item_fn(&mut self, it: &syn::ForeignItemFn) {
        self.define(&it.sig.ident, Role::Fixed);
    }

    fn visit_pat_ident(&mut self, it: &syn::PatIdent) {
        if it.ident != "self" && it.ident.to_string().starts_with(char::is_lowercase) {
            self.define(&it.ident, Role::Variable);
        }
        visit::visit_pat_ident(self, it);
    }
}
