//! Whether an expansion means the same once it is plain text.
//!
//! The compiler knows two things that text does not: whether a variable is the macro's or its
//! caller's, and where a captured fragment begins and ends.

use super::matching::{self, Binding};
use super::rules::{Fragment, Node, Rule};
use super::template;
use crate::bundle::rust::syntax::mentions::captured_names;
use crate::bundle::rust::syntax::tokens::{is_keyword, is_primitive};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use std::collections::HashSet;
use std::rc::Rc;

/// Whether the macro and its caller, whose tokens lie in the text of `call`, may each mean a
/// variable or a label of their own by one name.
pub fn mixes_variables(expansion: TokenStream, call: Span) -> bool {
    let mut variables = Vec::new();
    add_variables(expansion, &mut variables);
    let mut callers = HashSet::new();
    let mut own = HashSet::new();
    let mut bindable = HashSet::new();
    for variable in &variables {
        let owner = if variable.span.join(call).is_some() { &mut callers } else { &mut own };
        owner.insert(&variable.name);
        if !variable.is_called {
            bindable.insert(&variable.name);
        }
    }
    own.intersection(&callers).any(|name| bindable.contains(name))
}

struct Variable {
    name: String,
    span: Span,
    /// Then this is not where it is bound.
    is_called: bool,
}

fn add_variables(stream: TokenStream, variables: &mut Vec<Variable>) {
    let trees = opened(stream);
    let word = |index: usize| match trees.get(index) {
        None | Some(TokenTree::Group(_)) => String::new(),
        Some(tree) => tree.to_string(),
    };
    let words: Vec<String> = (0..trees.len()).map(word).collect();
    for (index, tree) in trees.iter().enumerate() {
        let near = |step: isize| words.get(index.wrapping_add_signed(step)).map_or("", |it| it);
        let is_called = matches!(trees.get(index + 1),
            Some(TokenTree::Group(next)) if next.delimiter() == Delimiter::Parenthesis);
        let variable =
            |name: &str| Variable { name: name.to_owned(), span: tree.span(), is_called };
        match tree {
            TokenTree::Group(_) if near(-1) == "#" => {}
            TokenTree::Group(group) => add_variables(group.stream(), variables),
            TokenTree::Literal(_) => variables.extend(captured_names(near(0)).map(variable)),
            TokenTree::Ident(_) if may_be_variable(&near) => variables.push(variable(near(0))),
            _ => {}
        }
    }
}

/// `near` gives the words around an identifier, which is at 0.
fn may_be_variable<'a>(near: &dyn Fn(isize) -> &'a str) -> bool {
    let name = near(0);
    if near(-1) == "'" {
        return matches!(near(-2), "break" | "continue")
            || matches!(near(2), "loop" | "while" | "for");
    }
    let is_member = near(-1) == "." && near(-2) != ".";
    let is_in_path = [near(-2), near(-1)] == [":", ":"] || [near(1), near(2)] == [":", ":"];
    let is_macro = near(1) == "!" && near(2) != "=";
    let is_item = matches!(near(-1), "fn" | "mod") || is_member || is_in_path || is_macro;
    let is_reserved = is_keyword(name)
        || is_primitive(name)
        || matches!(name, "_" | "self" | "super" | "crate" | "true" | "false" | "extern");
    let is_cased = !name.starts_with(char::is_uppercase) || near(-1) == "let";
    is_cased && !is_item && !is_reserved
}

/// The trees, with those of each captured fragment in its place.
fn opened(stream: TokenStream) -> Vec<TokenTree> {
    let mut trees = Vec::new();
    for tree in stream {
        match tree {
            TokenTree::Group(group) if is_fragment(&group) => trees.extend(opened(group.stream())),
            other => trees.push(other),
        }
    }
    trees
}

type RulesOf<'a> = &'a dyn Fn(&Ident) -> Option<Rc<Vec<Rule>>>;

/// Whether a fragment is handed to a macro that would read its bare tokens otherwise. Calls are
/// followed at most `depth` deep.
pub fn loses_fragments(expansion: TokenStream, rules_of: RulesOf, depth: usize) -> bool {
    let trees = Vec::from_iter(expansion);
    for (index, tree) in trees.iter().enumerate() {
        let TokenTree::Group(group) = tree else { continue };
        if let [.., TokenTree::Ident(name), TokenTree::Punct(mark)] = &trees[..index]
            && mark.as_char() == '!'
            && has_fragment(group.stream())
        {
            let is_read_alike = match rules_of(name) {
                Some(rules) => is_read_alike(&rules, group.stream(), rules_of, depth),
                None => name != "stringify" || !has_added_brackets(group.stream()),
            };
            if !is_read_alike {
                return true;
            }
        }
        if loses_fragments(group.stream(), rules_of, depth) {
            return true;
        }
    }
    false
}

fn is_read_alike(rules: &[Rule], arguments: TokenStream, rules_of: RulesOf, depth: usize) -> bool {
    if reads_as_call(arguments.clone()) {
        return false;
    }
    let bare = without_fragments(arguments.clone());
    for rule in rules {
        let matches_text = matching::bind(&rule.pattern, bare.clone()).is_some();
        let bindings = matching::bind(&rule.pattern, arguments.clone());
        if matches_text != bindings.is_some() {
            return false;
        }
        let Some(bindings) = bindings else { continue };
        // As a `tt`, a fragment goes on as it is.
        let is_passed_on = |name| bindings.get(name).is_some_and(holds_fragment);
        if !tree_captures(&rule.pattern).into_iter().any(is_passed_on) {
            return true;
        }
        let given = template::fill(&rule.template, &bindings, "crate");
        return depth > 0 && given.is_some_and(|it| !loses_fragments(it, rules_of, depth - 1));
    }
    true
}

/// Whether a fragment in brackets follows a name, as in `half (1 + 2)`. The parser here would join
/// the two even while the fragment is whole.
fn reads_as_call(arguments: TokenStream) -> bool {
    Vec::from_iter(arguments).windows(2).any(|pair| match pair {
        [TokenTree::Ident(name), TokenTree::Group(group)] if is_fragment(group) => {
            let starts_with_bracket =
                matches!(opened(group.stream())[..], [TokenTree::Group(_), ..]);
            starts_with_bracket && !is_keyword(&name.to_string())
        }
        _ => false,
    })
}

fn tree_captures(pattern: &[Node]) -> Vec<&Ident> {
    let mut captures = Node::leaves(pattern);
    captures.retain(|node| matches!(node, Node::Capture(_, Fragment::Tree)));
    captures.into_iter().filter_map(Node::name).collect()
}

fn holds_fragment(binding: &Binding) -> bool {
    match binding {
        Binding::Trees(trees) => has_fragment(trees.iter().cloned().collect()),
        Binding::Repeated(list) => list.iter().any(holds_fragment),
    }
}

fn is_fragment(group: &Group) -> bool {
    group.delimiter() == Delimiter::None
}

fn has_fragment(stream: TokenStream) -> bool {
    stream.into_iter().any(|tree| {
        matches!(tree, TokenTree::Group(group) if is_fragment(&group) || has_fragment(group.stream()))
    })
}

/// Those that keep an expression whole. They come from no text.
fn has_added_brackets(stream: TokenStream) -> bool {
    opened(stream).into_iter().any(|tree| {
        matches!(tree, TokenTree::Group(group)
            if group.span().byte_range().is_empty() || has_added_brackets(group.stream()))
    })
}

fn without_fragments(stream: TokenStream) -> TokenStream {
    let mut trees = opened(stream);
    for tree in &mut trees {
        if let TokenTree::Group(group) = tree {
            *group = Group::new(group.delimiter(), without_fragments(group.stream()));
        }
    }
    trees.into_iter().collect()
}
