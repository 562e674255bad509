//! Conditional compilation, as far as it can be settled before the judge's compiler runs.

use super::file::File;
use crate::crates::{Conditions, Machines};
use std::env::consts;
use std::ops::Range;
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

/// Names that no build of a solution sets.
const NEVER_SET: [&str; 6] = ["test", "doc", "doctest", "docsrs", "miri", "clippy"];

/// The bare names that the compiler itself may set.
const SET_BY_COMPILER: [&str; 4] = ["unix", "windows", "debug_assertions", "overflow_checks"];
/// Every value that these have on a judge, or where grundy runs.
const POSSIBLE: [(&str, &[&str]); 7] = [
    ("target_arch", &["x86", "x86_64", "aarch64", consts::ARCH]),
    ("target_os", &["linux", "windows", consts::OS]),
    ("target_family", &["unix", "windows"]),
    ("target_env", &["", "gnu", "musl", "msvc"]),
    ("target_vendor", &["unknown", "pc", "apple"]),
    ("target_pointer_width", &["32", "64"]),
    ("target_endian", &["little", if cfg!(target_endian = "big") { "big" } else { "little" }]),
];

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

    /// Whether this is a `cfg` attribute that depends on the machine or on flags.
    pub fn leaves_open(&self, attribute: &Attribute) -> bool {
        attribute.path().is_ident("cfg")
            && !attribute.parse_args().is_ok_and(|condition| self.hold(&condition).is_some())
    }

    /// Whether these tokens name a condition that may differ between machines.
    pub fn ask_of_machine(&self, file: &File, tokens: Range<usize>) -> bool {
        let mut settled_until = 0;
        for index in tokens {
            if let Some(condition) = file.condition_at(index)
                && self.hold_text(file.text_of(condition.clone())).is_some()
            {
                settled_until = condition.end;
            }
            let word = file.word(index);
            let is_of_machine = POSSIBLE.iter().any(|(name, _)| *name == word)
                || matches!(word, "unix" | "windows" | "target_feature");
            // Not `#[target_feature(...)]`, nor a slice's `windows`.
            if is_of_machine && index >= settled_until && file.word(index + 1) != "(" {
                return true;
            }
        }
        false
    }

    /// The attributes, with each `cfg_attr` that is known to hold replaced by what it gives.
    pub fn in_force(&self, attributes: &[Attribute]) -> Vec<Meta> {
        let mut in_force = Vec::new();
        for attribute in attributes {
            if !attribute.path().is_ident("cfg_attr") {
                in_force.push(attribute.meta.clone());
            } else if let Some((Some(true), given)) = self.conditional(attribute) {
                in_force.extend(given);
            }
        }
        in_force
    }

    /// Whether this is a `cfg_attr` that is known not to hold.
    pub fn switch_off(&self, attribute: &Attribute) -> bool {
        attribute.path().is_ident("cfg_attr")
            && matches!(self.conditional(attribute), Some((Some(false), _)))
    }

    /// Whether a `cfg_attr` holds, and what it gives then.
    fn conditional(&self, attribute: &Attribute) -> Option<(Option<bool>, Vec<Meta>)> {
        let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
        let mut parts = attribute.parse_args_with(parser).ok()?.into_iter();
        let holds = self.hold(&parts.next()?);
        Some((holds, parts.collect()))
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
            Meta::Path(_)
                if self.machines != Machines::Any && !SET_BY_COMPILER.contains(&&*name) =>
            {
                Some(false)
            }
            Meta::Path(_) => None,
            Meta::NameValue(_) => {
                let value = string_value(condition)?;
                if name == "feature" {
                    return Some(self.features.as_ref()?.contains(&value));
                }
                if self.set.contains(&format!("{name}={value:?}")) {
                    return Some(true);
                }
                self.machines.agree_on(&name, &value)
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

impl Machines {
    /// Whether `name = "value"` holds, if it is the same on all of them.
    fn agree_on(self, name: &str, value: &str) -> Option<bool> {
        match (self, name) {
            (Machines::Any, _) => return None,
            (Machines::OnlyX86_64, "target_arch") => return Some(value == "x86_64"),
            (Machines::OnlyX86_64, "target_pointer_width") => return Some(value == "64"),
            (Machines::OnlyX86_64, "target_feature") if matches!(value, "sse" | "sse2") => {
                return Some(true);
            }
            (_, "target_has_atomic") if value != "128" => return Some(true),
            _ => {}
        }
        let Some((_, possible)) = POSSIBLE.iter().find(|(known, _)| *known == name) else {
            let is_compilers = name.starts_with("target_") || name == "panic";
            return (!is_compilers).then_some(false);
        };
        if !possible.contains(&value) {
            return Some(false);
        }
        possible.iter().all(|other| *other == value).then_some(true)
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
    use std::collections::BTreeSet;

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
            machines: Machines::Any,
        };
        assert_eq!(known.hold_text(condition), holds);
    }

    #[rstest]
    #[case("kani", [None, Some(false), Some(false)])]
    #[case("windows", [None, None, None])]
    #[case(r#"target_os = "haiku""#, [None, Some(false), Some(false)])]
    #[case(r#"target_pointer_width = "64""#, [None, None, Some(true)])]
    #[case(r#"target_feature = "avx2""#, [None, None, None])]
    fn fewer_machines_settle_more(#[case] condition: &str, #[case] holds: [Option<bool>; 3]) {
        let on = |machines| Conditions { machines, ..Conditions::default() }.hold_text(condition);
        assert_eq!([Machines::Any, Machines::Judges, Machines::OnlyX86_64].map(on), holds);
    }
}
