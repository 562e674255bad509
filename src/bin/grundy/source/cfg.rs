//! Conditional compilation, as far as it can be settled before the judge's compiler runs.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

/// Names that no build of a solution sets.
const NEVER_SET: [&str; 6] = ["test", "doc", "doctest", "docsrs", "miri", "clippy"];

/// What is known of a crate's `cfg`s.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conditions {
    /// `None` until cargo has been asked.
    pub features: Option<BTreeSet<String>>,
    /// By its build script, each as `name` or `name="value"`.
    pub set: BTreeSet<String>,
    /// Names that are known not to be set.
    pub unset: BTreeSet<String>,
}

impl Conditions {
    /// Whether an item with these attributes is a test, or is switched off.
    pub fn exclude(&self, attributes: &[Attribute]) -> bool {
        attributes.iter().any(|attribute| {
            let path = attribute.path();
            if path.is_ident("cfg") {
                attribute.parse_args().is_ok_and(|condition| self.hold(&condition) == Some(false))
            } else {
                path.is_ident("test") || path.is_ident("bench")
            }
        })
    }

    /// The attributes, with each `cfg_attr` that is known to hold replaced by what it gives.
    pub fn in_force(&self, attributes: &[Attribute]) -> Vec<Meta> {
        let mut in_force = Vec::new();
        for attribute in attributes {
            if !attribute.path().is_ident("cfg_attr") {
                in_force.push(attribute.meta.clone());
            } else if let Ok(parts) =
                attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
                && parts.first().is_some_and(|condition| self.hold(condition) == Some(true))
            {
                in_force.extend(parts.into_iter().skip(1));
            }
        }
        in_force
    }

    /// Like [`hold`](Self::hold), for the text of a condition.
    pub fn hold_text(&self, condition: &str) -> Option<bool> {
        self.hold(&syn::parse_str(condition).ok()?)
    }

    /// `None` if it depends on the machine or on flags.
    pub fn hold(&self, condition: &Meta) -> Option<bool> {
        let name = condition.path().get_ident()?.to_string();
        match condition {
            Meta::Path(_) if self.set.contains(&name) => Some(true),
            Meta::Path(_) if NEVER_SET.contains(&&*name) || self.unset.contains(&name) => {
                Some(false)
            }
            Meta::Path(_) => None,
            Meta::NameValue(_) => {
                let value = string_value(condition)?;
                if name == "feature" {
                    return Some(self.features.as_ref()?.contains(&value));
                }
                self.set.contains(&format!("{name}={value:?}")).then_some(true)
            }
            Meta::List(list) => {
                let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
                let operands = list.parse_args_with(parser).ok()?;
                let values: Vec<_> = operands.iter().map(|operand| self.hold(operand)).collect();
                combine(&name, &values)
            }
        }
    }
}

fn combine(operator: &str, values: &[Option<bool>]) -> Option<bool> {
    let decisive = match operator {
        "not" => return values.first()?.map(|value| !value),
        "any" => true,
        "all" => false,
        _ => return None,
    };
    if values.contains(&Some(decisive)) {
        Some(decisive)
    } else if values.contains(&None) {
        None
    } else {
        Some(!decisive)
    }
}

/// The text in `name = "text"`.
pub fn string_value(meta: &Meta) -> Option<String> {
    match &meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case(r#"feature = "wide""#, Some(true))]
    #[case(r#"not(feature = "other")"#, Some(true))]
    #[case("any(test, windows)", None)]
    #[case("all(test, windows)", Some(false))]
    #[case("any(has_cmp, windows)", Some(true))]
    #[case("LOCAL", Some(false))]
    fn a_condition_is_settled_only_if_every_machine_agrees(
        #[case] condition: &str,
        #[case] holds: Option<bool>,
    ) {
        let names = |name: &str| BTreeSet::from([name.to_owned()]);
        let known = Conditions {
            features: Some(names("wide")),
            set: names("has_cmp"),
            unset: names("LOCAL"),
        };
        assert_eq!(known.hold_text(condition), holds);
    }
}
