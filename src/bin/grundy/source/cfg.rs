//! Conditional compilation, as far as it can be settled before the judge's compiler runs.

use std::collections::BTreeSet;
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

/// Whether an item with these attributes is a test, or is switched off in any build of a solution.
pub fn excludes(attributes: &[Attribute], features: &BTreeSet<String>) -> bool {
    attributes.iter().any(|attribute| match attribute.path().get_ident() {
        Some(name) if name == "cfg" => {
            attribute.parse_args().is_ok_and(|condition| holds(&condition, features) == Some(false))
        }
        Some(name) => name == "test" || name == "bench",
        None => false,
    })
}

/// `None` if it depends on the machine or on flags.
fn holds(condition: &Meta, features: &BTreeSet<String>) -> Option<bool> {
    let name = condition.path().get_ident()?.to_string();
    match (condition, name.as_str()) {
        (Meta::Path(_), "test" | "doc" | "doctest") => Some(false),
        (Meta::NameValue(_), "feature") => Some(features.contains(&string_value(condition)?)),
        (Meta::List(list), operator) => {
            let operands =
                list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
            let values: Vec<_> = operands.iter().map(|operand| holds(operand, features)).collect();
            let decisive = match operator {
                "not" => return values.first()?.map(|value| !value),
                "any" => true,
                "all" => false,
                _ => return None,
            };
            if values.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!values.contains(&None)).then_some(!decisive)
            }
        }
        _ => None,
    }
}

/// The text in `name = "text"`.
pub fn string_value(meta: &Meta) -> Option<String> {
    match &meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}
