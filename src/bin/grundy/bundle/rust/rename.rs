//! Gives short names to what a bundle defines, where that cannot be noticed.
//!
//! A spelling is replaced everywhere or nowhere, so every name still means what it meant. If some
//! use of it was for a name from outside after all, the result does not compile, unless that use is
//! a pattern; so no name that a pattern could get from outside is changed. Methods and fields
//! keep their names, since which one a call means depends on types; so does whatever a macro, an
//! attribute or a format string spells.

use super::survey::{NameKind, Survey};
use super::syntax::File;
use super::syntax::mentions::{Binding, Mentions, captured_names};
use super::syntax::tokens::{TokenKind, is_keyword};
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renaming {
    /// And variables.
    Items,
    Variables,
}

/// The functions in which a name is used; `None` if it means something outside them too.
type Extent = Option<BTreeSet<usize>>;

pub fn with_short_names(text: &str, renaming: Renaming) -> Result<String> {
    let file = File::lex(text.to_owned())?;
    let survey = Survey::of(&file.parse()?);
    let mentions = Mentions::scan(&file, 0..file.tokens.len());
    let fixed = fixed_names(&file, &survey, &mentions, renaming);

    let mut uses = BTreeMap::<&str, Vec<usize>>::new();
    let mut taken = HashSet::new();
    for index in 0..file.tokens.len() {
        let name = file.word(index);
        if !fixed.contains(name) && is_ours(&file, index, &survey) {
            uses.entry(name).or_default().push(index);
        } else {
            taken.insert(name);
        }
    }
    let mut short_names = short_names();
    short_names.retain(|name| !taken.contains(&**name) && !fixed.contains(&**name));

    let mut uses = Vec::from_iter(uses);
    uses.sort_by_key(|(_, places)| Reverse(places.len()));
    let mut holders = HashMap::<&str, Vec<Extent>>::new();
    let mut new_names = BTreeMap::new();
    for (name, places) in uses {
        let mut extent: Extent = None;
        if !survey.has(name, NameKind::Item) {
            extent =
                places.iter().map(|&at| survey.function_at(file.tokens[at].bytes.start)).collect();
        }
        let is_apart = |other: &Extent| match (&extent, other) {
            (Some(ours), Some(theirs)) => ours.is_disjoint(theirs),
            _ => false,
        };
        let is_free =
            |short: &&String| holders.get(short.as_str()).into_iter().flatten().all(is_apart);
        let Some(short) = short_names.iter().find(is_free) else { return Ok(file.text) };
        holders.entry(short).or_default().push(extent);
        new_names.extend(places.into_iter().map(|index| (index, short)));
    }

    let mut renamed = "#![allow(warnings)]".to_owned();
    let mut copied = 0;
    for (index, short) in new_names {
        renamed += &file.text[copied..file.tokens[index].bytes.start];
        renamed += short;
        copied = file.tokens[index].bytes.end;
    }
    Ok(renamed + &file.text[copied..])
}

fn fixed_names<'a>(
    file: &'a File,
    survey: &'a Survey,
    mentions: &'a Mentions,
    renaming: Renaming,
) -> HashSet<&'a str> {
    let mut fixed = spelled_names(file);
    // In a pattern, a renamed `None` of the prelude would become a variable.
    fixed.extend(["main", "None"]);
    fixed.extend(survey.names(NameKind::Fixed));
    let is_unknown = |root: &str| {
        !survey.has(root, NameKind::Item) && !["crate", "self", "super"].contains(&root)
    };
    // One module may define what another imports from outside, under the same name.
    let mut imported = HashSet::from(["Option", "Result"]);
    for import in &mentions.imports {
        if let (Binding::Name(name), Some(root)) = (&import.binding, import.path.segments.first())
            && is_unknown(root)
        {
            imported.insert(name.as_str());
        }
    }
    let is_outside = |root: &str| is_unknown(root) || imported.contains(root);
    for path in mentions.qualified_paths() {
        if path.is_absolute() || is_outside(&path.segments[0]) {
            // A variable is never part of a path.
            let segments = path.segments.iter().map(String::as_str);
            fixed.extend(segments.filter(|name| survey.has(name, NameKind::Item)));
        }
    }
    let mut has_unknown_glob = false;
    for import in &mentions.imports {
        match &import.binding {
            // A variable may hide an import for a while.
            Binding::Name(name) if !survey.has(name, NameKind::Item) => drop(fixed.insert(name)),
            Binding::Name(_) => {}
            Binding::Glob => {
                let path = &import.path.segments;
                // Its names start with an underscore, so none of ours is taken for one.
                let is_intrinsics = path.last().is_some_and(|it| it == "x86_64");
                has_unknown_glob |= !is_intrinsics && path.first().is_some_and(|it| is_outside(it));
            }
        }
    }
    let prints_items = (0..file.tokens.len())
        .any(|index| file.word(index).contains("type_name") || file.word(index) == "module_path");
    if renaming == Renaming::Variables || has_unknown_glob || prints_items {
        fixed.extend(survey.names(NameKind::Item));
    }
    fixed
}

/// Whether the token is a use of a variable or an item that the bundle defines.
fn is_ours(file: &File, index: usize, survey: &Survey) -> bool {
    let name = file.word(index);
    let before = file.word(index.wrapping_sub(1));
    let is_member = before == "." && !file.has_operator(index.wrapping_sub(2), "..");
    if file.kind(index) != Some(TokenKind::Word) || is_member || before == "'" {
        return false;
    }
    let is_in_path =
        file.has_operator(index.wrapping_sub(2), "::") || file.has_operator(index + 1, "::");
    let is_macro =
        file.word(index + 1) == "!" && matches!(file.kind(index + 2), Some(TokenKind::Open(_)));
    survey.has(name, NameKind::Item)
        || !is_in_path && !is_macro && survey.has(name, NameKind::Variable)
}

/// All in lower case first, since a glob may bring in constants, which a pattern would then mean.
fn short_names() -> Vec<String> {
    let mut names: Vec<String> = ('a'..='z').map(String::from).collect();
    for first in 'a'..='z' {
        let seconds = ('a'..='z').chain('A'..='Z').chain('0'..='9');
        names.extend(seconds.map(|second| format!("{first}{second}")));
    }
    names.retain(|name| !is_keyword(name) && !["do", "i8", "u8"].contains(&name.as_str()));
    names
}

/// Names whose spelling may matter: in format strings, in attributes, and in macros.
fn spelled_names(file: &File) -> HashSet<&str> {
    let mut names = HashSet::new();
    for index in 0..file.tokens.len() {
        if file.kind(index) == Some(TokenKind::Literal) {
            names.extend(captured_names(file.word(index)));
        }
        let inner = match file.word(index) {
            "#" => index..file.after(index + 1 + usize::from(file.word(index + 1) == "!")),
            "macro_rules" => index + 2..file.after(index + 3),
            _ => file.opaque_arguments(index).unwrap_or_default(),
        };
        names.extend(inner.map(|at| file.word(at)));
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case::variable("fn main() { let total = 1; total.max(total); }", "total", false)]
    #[case::function("fn helper() {} fn main() { helper() }", "helper", false)]
    #[case::method("struct S; impl S { fn peekable(&self) {} } fn main() {}", "peekable", true)]
    #[case::captured(r#"fn main() { let total = 1; println!("{total}") }"#, "total", true)]
    #[case::in_macro(
        "macro_rules! m { () => { struct P { total: u8 } } } fn f(total: u8) {}",
        "(total",
        true
    )]
    #[case::printed("#[derive(Debug)] struct Shown; fn main() {}", "Shown", true)]
    fn a_name_stays_if_its_spelling_may_matter(
        #[case] text: &str,
        #[case] name: &str,
        #[case] stays: bool,
    ) {
        assert_eq!(with_short_names(text, Renaming::Items).unwrap().contains(name), stays);
    }
}
