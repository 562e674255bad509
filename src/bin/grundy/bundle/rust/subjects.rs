//! What keeps an `impl`, which nothing names: the types and traits that it adds to.

use super::names::{Names, Scope};
use super::syntax::mentions::Mentions;
use super::syntax::{ItemId, Kind};

/// The item is needed once something in every group is. With no groups, it always is.
pub type Subjects = Vec<Vec<ItemId>>;

/// `None` if it neither is nor holds an `impl` that counts outside it.
pub fn of(names: &Names, id: ItemId) -> Option<Subjects> {
    let tree = names.tree;
    let scope = names.scope_of(id);
    let mut groups = match &tree[id].kind {
        Kind::Impl { head, subject, .. } if hides_its_types(names, id, head, subject) => Vec::new(),
        Kind::Impl { subject, is_inherent: true, .. } => {
            // In `impl Door<Open>`, a method may be all that leads to `Open`.
            let mut groups = types_in(names, subject, scope);
            groups.truncate(1);
            groups
        }
        Kind::Impl { subject, inferable, .. } => {
            let mut groups = types_in(names, subject, scope);
            let named = groups.len().saturating_sub(*inferable);
            // Not for `Vec<Big>`: a type from outside would always seem to be in use.
            if groups[..named].last().is_some_and(|own_type| !own_type.is_empty()) {
                groups.truncate(named);
            }
            groups
        }
        Kind::Expansion => {
            let parts = names.with_macros(id);
            if !parts.iter().any(|&part| tree.words_of(part).any(|word| word == "impl")) {
                return None;
            }
            vec![any_type_in(names, id)]
        }
        Kind::Named(_) | Kind::Member(_) | Kind::Type(_) | Kind::Associated
            if holds_outer_impl(names, id) =>
        {
            vec![any_type_in(names, id)]
        }
        _ => return None,
    };
    groups.retain(|group| !group.is_empty());
    Some(groups)
}

/// In `<A as B>::C`, `{ A::N }` or `m!(A)`, the type that is meant may be in use though `A` is not.
fn hides_its_types(
    names: &Names,
    id: ItemId,
    head: &std::ops::Range<usize>,
    subject: &Mentions,
) -> bool {
    let file = names.tree.file_of(id);
    let mut words =
        file.within(head.clone()).map(|index| file.word(index)).take_while(|&it| it != "where");
    let is_in_heading = subject
        .paths
        .iter()
        .any(|path| path.is_absolute() && file.word(path.root.start - 1) == ">");
    let has_expression =
        file.within(head.clone()).rev().skip(1).any(|index| file.word(index) == "{");
    is_in_heading && words.any(|word| word == "as")
        || has_expression
        || subject.paths.iter().any(|it| it.is_macro_call)
}

/// Whether its body has, or calls a macro that has, an `impl` for a type from outside that body.
fn holds_outer_impl(names: &Names, id: ItemId) -> bool {
    for part in names.with_macros(id) {
        let words: Vec<&str> = names.tree.words_of(part).collect();
        let declarations =
            words.windows(2).filter(|it| matches!(it[0], "struct" | "enum" | "trait"));
        let local: Vec<&str> = declarations
            .skip(usize::from(matches!(names.tree[part].kind, Kind::Type(_))))
            .map(|it| it[1])
            .collect();
        for index in 1..words.len() {
            if words[index] == "impl"
                && matches!(words[index - 1], "{" | "}" | "]" | ";" | "unsafe")
            {
                let mut heading = words[index..].iter().take_while(|&&word| word != "{");
                if !heading.any(|word| local.contains(word)) {
                    return true;
                }
            }
        }
    }
    false
}

/// Those that the item and its macros name.
fn any_type_in(names: &Names, id: ItemId) -> Vec<ItemId> {
    let tree = names.tree;
    let mut all = Vec::new();
    for part in names.with_macros(id) {
        let scope = Scope { krate: tree.crate_of(part), ..names.scope_of(id) };
        all.extend(types_in(names, &tree[part].mentions, scope).concat());
    }
    // By the orphan rule, each `impl` is for a type or a trait of its own crate.
    let is_own = |item: &ItemId| tree.crate_of(*item) == tree.crate_of(id);
    if all.iter().any(is_own) {
        all.retain(is_own);
    }
    all
}

/// For each path, the types and traits that it may mean.
fn types_in(names: &Names, mentions: &Mentions, scope: Scope) -> Vec<Vec<ItemId>> {
    let mut groups = Vec::new();
    for path in &mentions.paths {
        let mut items = names.resolve(scope, path).items();
        items.retain(|&it| {
            matches!(names.tree[it].kind, Kind::Type(_) | Kind::Trait { .. } | Kind::Expansion)
        });
        groups.push(items);
    }
    groups
}
