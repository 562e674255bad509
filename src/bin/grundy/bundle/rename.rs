//! Gives short names to what a bundle defines, where that cannot be noticed.
//!
//! A spelling is replaced everywhere or nowhere, so every name still means what it meant. If some
//! use of it was for a name from outside after all, the result does not compile.

use super::survey::{Role, Survey};
use crate::source::File;
use crate::source::mentions::{Binding, Mentions, captured_names, is_keyword};
use crate::source::tokens::Sort;
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// Names that `std` may answer to before an item of ours does: through a smart pointer, a blanket
/// trait or a trait that our type has. After renaming, ours would answer.
const SHARED_WITH_STD: &str = "add all any as_mut as_ptr as_ref borrow borrow_mut by_ref bytes \
    chain clamp clear clone clone_from cloned cmp collect contains copied count cycle deref div \
    downgrade end enumerate eq extend filter find first flatten flush fmt fold for_each ge get \
    get_mut gt hash index insert into into_inner into_iter is_empty iter last le len lines lock \
    lt main map max min mul ne neg next not nth partial_cmp partition pop position product push \
    read read_line reduce rem remove replace rev scan set shl shr skip split start step_by sub \
    sum swap take to_owned to_string try_into type_id update write zip";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renaming {
    Everything,
    Variables,
}

pub fn with_short_names(text: &str, renaming: Renaming) -> Result<String> {
    let file = File::lex(text.to_owned())?;
    let survey = Survey::of(&file.parse()?);
    let mentions = Mentions::scan(&file, 0..file.tokens.len());
    let words: HashSet<&str> = (0..file.tokens.len()).map(|index| file.word(index)).collect();
    let is_outside = |root: &String| {
        !survey.has(root, Role::Item) && !["crate", "self", "super", "Self"].contains(&&**root)
    };
    // What such a glob brings in is not known, and these print the names of items.
    let has_unknowns = (mentions.imports.iter())
        .any(|it| it.binding == Binding::Glob && it.path.segments.first().is_some_and(is_outside));
    let shows_items = words.iter().any(|word| word.contains("type_name") || *word == "module_path");
    let renames_items = renaming == Renaming::Everything && !has_unknowns && !shows_items;

    let mut fixed = spelled_names(&file);
    fixed.extend(survey.names(Role::Fixed));
    let qualified = mentions.paths.iter().filter(|it| it.segments.len() > 1 || it.root.len() > 1);
    let outside = (qualified.chain(mentions.imports.iter().map(|import| &import.path)))
        .filter(|path| path.root.len() > 1 || path.segments.first().is_some_and(is_outside));
    let outside = outside.flat_map(|path| &path.segments).map(String::as_str);
    // A variable is never a member or part of a path, but it may hide an import for a while.
    fixed.extend(outside.chain(SHARED_WITH_STD.split(' ')).filter(|name| !survey.is_local(name)));
    fixed.extend(mentions.imports.iter().filter_map(|import| match &import.binding {
        Binding::Name(name) if survey.is_local(name) => Some(name.as_str()),
        _ => None,
    }));
    if !renames_items {
        fixed.extend([Role::Item, Role::Method].into_iter().flat_map(|role| survey.names(role)));
    }

    let mut uses = BTreeMap::<(Space, &str), Vec<usize>>::new();
    for index in (0..file.tokens.len()).filter(|&index| file.sort(index) == Some(Sort::Word)) {
        let name = file.word(index);
        let space = space_of(&file, index, &survey);
        if let Some(space) = space.filter(|&it| it == Space::Macro || !fixed.contains(name)) {
            uses.entry((space, name)).or_default().push(index);
        }
    }
    let renamed: HashSet<usize> = uses.values().flatten().copied().collect();
    let kept = (0..file.tokens.len()).filter(|index| !renamed.contains(index));
    let taken: HashSet<&str> = kept.map(|index| file.word(index)).chain(fixed).collect();
    let short_names: Vec<String> = short_names()
        .filter(|name| !taken.contains(&**name) && !is_keyword(name) && name != "do")
        .filter(|name| !has_unknowns || !name.contains(char::is_uppercase))
        .collect();

    let mut uses: Vec<_> = uses.into_iter().collect();
    uses.sort_by_key(|(_, places)| Reverse(places.len()));
    let (mut holders, mut new_names) = (HashMap::<_, Vec<Extent>>::new(), BTreeMap::new());
    for ((space, name), places) in uses {
        let functions = places.iter().map(|&at| survey.function_at(file.tokens[at].bytes.start));
        let extent = Extent(functions.collect::<Option<_>>().filter(|_| survey.is_local(name)));
        let is_free = |short: &&String| {
            holders.get(&(space, *short)).into_iter().flatten().all(|it| it.is_apart(&extent))
        };
        let Some(short) = short_names.iter().find(is_free) else { return Ok(file.text) };
        holders.entry((space, short)).or_default().push(extent);
        new_names.extend(places.into_iter().map(|index| (index, short)));
    }
    let mut text = file.text.clone();
    for (index, short) in new_names.into_iter().rev() {
        text.replace_range(file.tokens[index].bytes.clone(), short);
    }
    Ok(format!("#![allow(warnings)]{text}"))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Space {
    Code,
    /// A macro's `$variable`.
    Macro,
}

/// `None` if the word here is not one of the bundle's own names.
fn space_of(file: &File, index: usize, survey: &Survey) -> Option<Space> {
    let (before, name) = (file.word(index.wrapping_sub(1)), file.word(index));
    let is_member = before == "." && !file.has_operator(index.wrapping_sub(2), "..");
    let is_in_path =
        file.has_operator(index.wrapping_sub(2), "::") || file.has_operator(index + 1, "::");
    let is_ours = match (file.word(index + 1), file.sort(index + 2)) {
        _ if before == "$" => return (name != "crate").then_some(Space::Macro),
        _ if before == "'" => false,
        ("(" | ":", _) if is_member => survey.has(name, Role::Method),
        ("!", Some(Sort::Open(_))) => survey.has(name, Role::Item),
        _ if is_member || is_in_path => !survey.is_local(name),
        _ => survey.defines(name),
    };
    is_ours.then_some(Space::Code)
}

/// The functions in which a name is used; `None` if it means something outside them too.
struct Extent(Option<BTreeSet<usize>>);

impl Extent {
    fn is_apart(&self, other: &Extent) -> bool {
        self.0.as_ref().zip(other.0.as_ref()).is_some_and(|(a, b)| a.is_disjoint(b))
    }
}

fn short_names() -> impl Iterator<Item = String> {
    let letters = || ('a'..='z').chain('A'..='Z');
    let pairs = letters().flat_map(move |a| letters().map(move |b| format!("{a}{b}")));
    letters().map(String::from).chain(pairs)
}

/// Names whose spelling may matter: in format strings, in attributes, and in unknown macros.
fn spelled_names(file: &File) -> HashSet<&str> {
    let mut names = HashSet::new();
    for index in 0..file.tokens.len() {
        if file.sort(index) == Some(Sort::Literal) {
            names.extend(captured_names(file.word(index)));
        }
        let inner = match file.word(index) {
            "#" => index..file.after(index + 1 + usize::from(file.word(index + 1) == "!")),
            _ => file.opaque_arguments(index).unwrap_or_default(),
        };
        names.extend(
            inner.filter(|&at| file.word(at.wrapping_sub(1)) != "$").map(|at| file.word(at)),
        );
    }
    names
}
