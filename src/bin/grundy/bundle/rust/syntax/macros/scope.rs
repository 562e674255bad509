//! Which macro a call means.

use crate::bundle::rust::syntax::tree::{CrateId, ItemId, Kind, Tree};
use std::collections::HashMap;

/// The macros of one crate, at a point of a walk through it in the order of its text.
pub struct Scope {
    krate: CrateId,
    /// The last of a name hides the others.
    above: Vec<Definition>,
    /// Those that a path or an import may lead to.
    by_name: HashMap<String, Vec<ItemId>>,
}

struct Definition {
    name: String,
    item: ItemId,
    /// Then another machine may have another in its place.
    is_conditional: bool,
}

impl Scope {
    pub fn of(tree: &Tree, krate: CrateId) -> Scope {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for item in tree.items() {
            if let Kind::Macro { name, is_exported } = &tree[item].kind
                && (*is_exported || tree.crate_of(item) == krate)
            {
                by_name.entry(name.clone()).or_default().push(item);
            }
        }
        Scope { krate, above: Vec::new(), by_name }
    }

    pub fn define(&mut self, tree: &Tree, item: ItemId) {
        let name = tree[item].kind.name().unwrap_or_default().to_owned();
        let known = self.by_name.entry(name.clone()).or_default();
        if !known.contains(&item) {
            known.push(item);
        }
        self.above.push(Definition { name, item, is_conditional: tree[item].is_conditional() });
    }

    /// Gives what [`leave`](Self::leave) takes.
    pub fn enter(&self) -> usize {
        self.above.len()
    }

    pub fn leave(&mut self, tree: &Tree, module: ItemId, outside: usize) {
        if !matches!(tree[module].kind, Kind::Module { has_macro_use: true, .. }) {
            self.above.truncate(outside);
        }
        for definition in &mut self.above[outside..] {
            definition.is_conditional |= tree[module].is_conditional();
        }
    }

    /// `None` unless there is one macro that the path can mean.
    pub fn find(&self, tree: &Tree, path: &[String]) -> Option<ItemId> {
        let (name, before) = path.split_last()?;
        if before.is_empty()
            && let Some(definition) = self.above.iter().rfind(|it| it.name == *name)
        {
            return (!definition.is_conditional).then_some(definition.item);
        }
        let mut candidates = self.by_name.get(name)?.clone();
        let first = before.first().map_or("", String::as_str);
        if matches!(first, "std" | "core" | "alloc") {
            return None;
        }
        let owner = tree[self.krate].inlined.get(first).copied().unwrap_or(self.krate);
        if candidates.iter().any(|&item| tree.crate_of(item) == owner) {
            candidates.retain(|&item| tree.crate_of(item) == owner);
        }
        match candidates[..] {
            [only] if !tree[only].is_conditional() => Some(only),
            _ => None,
        }
    }
}
