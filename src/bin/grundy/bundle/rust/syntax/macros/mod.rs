//! Replaces calls of `macro_rules!` macros, where an item or a member goes, by what they give.
//!
//! Only then can the modules that they declare be inlined, and their items be pruned one by one.
//! The compiler cannot be asked: its expansion is unstable, and not valid Rust. A call is left as
//! it is wherever there is doubt of its macro or of its meaning.

mod fidelity;
mod matching;
mod rules;
mod scope;
mod template;

use super::loader;
use super::tree::{CrateId, ItemId, Kind, ModuleId, Tree};
use anyhow::Result;
use proc_macro2::Ident;
use rules::Rule;
use scope::Scope;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// The compiler's own limit.
const MOST_DEPTH: usize = 128;
/// Longer than any judge takes.
const MOST_BYTES: usize = 4_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Expansion {
    /// Only calls that declare a module with a file, or make up a `cfg`. The rest is shorter and
    /// plainer as written.
    Least,
    /// All calls outside the solution's own file.
    Full,
}

pub fn expand(tree: &mut Tree, krate: CrateId, expansion: Expansion) -> Result<()> {
    let root = tree[krate].root;
    let scope = Scope::of(tree, krate);
    Expander { tree, krate, expansion, scope, rules: RefCell::default(), bytes: 0 }.module(root)
}

struct Expander<'a> {
    tree: &'a mut Tree,
    krate: CrateId,
    expansion: Expansion,
    scope: Scope,
    rules: RefCell<HashMap<ItemId, Option<Rc<Vec<Rule>>>>>,
    /// Of all expansions so far.
    bytes: usize,
}

impl Expander<'_> {
    fn module(&mut self, module: ModuleId) -> Result<()> {
        let items = self.tree[module].items.clone();
        self.tree[module].items = self.list(items, 0)?;
        Ok(())
    }

    /// The items, with each call that can be expanded replaced.
    fn list(&mut self, items: Vec<ItemId>, depth: usize) -> Result<Vec<ItemId>> {
        let mut replaced = Vec::new();
        for item in items {
            match self.tree[item].kind {
                Kind::Macro { .. } => self.scope.define(self.tree, item),
                Kind::Module { id, .. } => {
                    let outside = self.scope.enter();
                    self.module(id)?;
                    self.scope.leave(self.tree, item, outside);
                }
                Kind::Impl { .. } | Kind::Trait { .. } => {
                    let members = self.tree[item].children.clone();
                    self.tree[item].children = self.list(members, depth)?;
                }
                Kind::Expansion | Kind::Associated if depth < MOST_DEPTH => {
                    if let Some(given) = self.replace(item)? {
                        replaced.extend(self.list(given, depth + 1)?);
                        continue;
                    }
                }
                _ => {}
            }
            replaced.push(item);
        }
        Ok(replaced)
    }

    fn replace(&mut self, call: ItemId) -> Result<Option<Vec<ItemId>>> {
        let Some(text) = self.text_for(call) else { return Ok(None) };
        self.bytes += text.len();
        loader::replace_call(self.tree, call, text)
    }

    /// What the item gives, if it is a call to expand.
    fn text_for(&mut self, call: ItemId) -> Option<String> {
        let path = self.tree[call].macro_path.clone()?;
        let definition = self.scope.find(self.tree, &path)?;
        let is_in_entry = self.tree.is_in_entry_file(self.tree[call].module);
        let is_wanted = self.expansion == Expansion::Full && !is_in_entry
            || self.declares_module(call)
            || self.declares_module(definition)
            || self.builds_condition(definition);
        if !is_wanted || self.bytes > MOST_BYTES {
            return None;
        }
        let own_crate = self.tree.name_for(self.krate, self.tree.crate_of(definition));
        let rules = self.rules_of(definition)?;
        let syntax = self.syntax_of(call)?;
        let arguments = &syntax.tokens;
        let (rule, bindings) = rules
            .iter()
            .find_map(|rule| Some((rule, matching::bind(&rule.pattern, arguments.clone())?)))?;
        let given = template::fill(&rule.template, &bindings, &own_crate)?;

        let rules_of =
            |name: &Ident| self.rules_of(self.scope.find(self.tree, &[name.to_string()])?);
        let is_changed = fidelity::mixes_variables(given.clone(), syntax.bang_token.span)
            || fidelity::loses_fragments(given.clone(), &rules_of, MOST_DEPTH);
        (!is_changed).then(|| template::text_of(given))
    }

    /// Whether the item has `mod name;` or `mod $name;` in it.
    fn declares_module(&self, item: ItemId) -> bool {
        let words: Vec<&str> = self.tree.words_of(item).filter(|&word| word != "$").collect();
        words.windows(3).any(|triple| triple[0] == "mod" && triple[2] == ";")
    }

    /// Whether a `cfg` in the macro is made of its arguments. A feature there must be written out.
    fn builds_condition(&self, definition: ItemId) -> bool {
        let file = self.tree.file_of(definition);
        let tokens = file.within(self.tree[definition].bytes.clone());
        let mut in_conditions = tokens.filter_map(|index| file.condition_at(index)).flatten();
        in_conditions.any(|index| file.word(index) == "$")
    }

    fn rules_of(&self, definition: ItemId) -> Option<Rc<Vec<Rule>>> {
        let parse = || Some(Rc::new(rules::parse(self.syntax_of(definition)?.tokens)?));
        self.rules.borrow_mut().entry(definition).or_insert_with(parse).clone()
    }

    /// Each item is read as a text of its own, so that a token's span tells whose it is.
    fn syntax_of(&self, item: ItemId) -> Option<syn::Macro> {
        let text = &self.tree[item].file.text[self.tree[item].bytes.clone()];
        Some(syn::parse_str::<syn::ItemMacro>(text).ok()?.mac)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crates::Unit;
    use rstest::rstest;
    use std::fs;

    /// The items of a module with this text, but for macros, with no blanks.
    fn expanded(text: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.rs"), "mod part;").unwrap();
        fs::write(folder.path().join("part.rs"), text).unwrap();
        let mut tree = Tree::default();
        let krate = tree.add_crate(Unit::alone("a", &folder.path().join("a.rs"), None));
        loader::load(&mut tree, krate).unwrap();
        expand(&mut tree, krate, Expansion::Full).unwrap();
        let mut items = tree[ModuleId(0)].items.clone();
        items.extend(&tree[ModuleId(1)].items);
        items.retain(|&item| !matches!(tree[item].kind, Kind::Macro { .. } | Kind::Module { .. }));
        items.into_iter().flat_map(|item| tree.words_of(item)).collect()
    }

    #[rstest]
    #[case::second_rule("(a) => { struct A; }; (b) => { struct B; }", "b", "struct B;")]
    #[case::nested_repetition(
        "($($name:ident: $($field:ty),*);* $(;)?) => { $(struct $name($($field),*);)* }",
        "A: u8, Vec<u8>; B:;",
        "struct A(u8, Vec<u8>); struct B();"
    )]
    #[case::recursion(
        "() => {}; ($first:ident $($rest:tt)*) => { struct $first; m!($($rest)*); }",
        "A B",
        "struct A; struct B;"
    )]
    #[case::operator_is_one_tree(
        "($operator:tt) => { const A: u8 = 1 $operator 2; }",
        "<<",
        "const A: u8 = 1 << 2;"
    )]
    #[case::precedence(
        "($n:expr) => { const A: u8 = $n * 2; }",
        "1 + 2",
        "const A: u8 = (1 + 2) * 2;"
    )]
    #[case::negative_literal(
        "($n:literal) => { const A: i8 = $n.abs(); }",
        "-1",
        "const A: i8 = (-1).abs();"
    )]
    #[case::cast(
        "($t:ty) => { const A: $t = 1 as $t << 2; }",
        "u8",
        "const A: u8 = 1 as (u8) << 2;"
    )]
    #[case::own_crate("() => { use $crate::B; }", "", "use crate::B;")]
    fn a_call_gives_what_the_compiler_would(
        #[case] rules: &str,
        #[case] arguments: &str,
        #[case] items: &str,
    ) {
        let text = format!("macro_rules! m {{ {rules} }} m!({arguments});");
        assert_eq!(expanded(&text), items.replace(' ', ""));
    }

    #[rstest]
    #[case::two_variables_of_one_name(
        "macro_rules! m { ($name:ident) => { fn f($name: u8) -> u8 { let x = 1; $name + x } } }"
    )]
    #[case::a_fragment_that_would_match_as_text(
        "macro_rules! is_x { (x) => { 1 }; ($other:expr) => { 2 } }
         macro_rules! m { ($value:expr) => { const A: u8 = is_x!($value); } }"
    )]
    #[case::another_machine_has_another_macro(
        "macro_rules! m { (x) => { struct A; } } #[cfg(windows)] macro_rules! m { (x) => {} }"
    )]
    #[case::endless("macro_rules! m { (x) => { m!(x); } }")]
    fn a_call_is_left_where_text_would_mean_something_else(#[case] macros: &str) {
        assert_eq!(expanded(&format!("{macros} m!(x);")), "m!(x);");
    }

    #[test]
    fn a_fragment_does_not_become_the_arguments_of_a_call() {
        let text = "macro_rules! m {
            ($n:expr) => { const A: u8 = $n; };
            (half $n:expr) => { const A: u8 = $n / 2; };
            (@ $n:expr) => { m!(half $n); };
        } m!(@ 1 + 3);";
        assert_eq!(expanded(text), "m!(@1+3);");
    }

    #[test]
    fn each_item_gets_the_condition_of_its_call() {
        let text = "macro_rules! m { () => { struct A; struct B; } } #[cfg(unix)] m!();";
        assert_eq!(expanded(text), "#[cfg(unix)]structA;#[cfg(unix)]structB;");
    }
}
