//! Fills in a rule's template, and writes the result as text.

use super::matching::{Binding, Bindings};
use super::rules::{Node, Repetition};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use std::collections::HashMap;

type Scope<'a> = HashMap<&'a Ident, &'a Binding>;

/// `own_crate` is what `$crate` becomes.
pub fn fill(template: &[Node], bindings: &Bindings, own_crate: &str) -> Option<TokenStream> {
    let mut trees = Vec::new();
    add_nodes(template, &bindings.iter().collect(), own_crate, &mut trees)?;
    Some(trees.into_iter().collect())
}

fn add_nodes(
    nodes: &[Node],
    scope: &Scope,
    own_crate: &str,
    trees: &mut Vec<TokenTree>,
) -> Option<()> {
    for node in nodes {
        match node {
            Node::Token(token) => trees.extend_from_slice(token),
            Node::Group(written, inner) => {
                let mut contents = Vec::new();
                add_nodes(inner, scope, own_crate, &mut contents)?;
                let mut group = Group::new(written.delimiter(), contents.into_iter().collect());
                group.set_span(written.span());
                trees.push(group.into());
            }
            Node::Variable(_, name) if name == "crate" => {
                trees.push(Ident::new(own_crate, name.span()).into());
            }
            Node::Variable(dollar, name) => match scope.get(name) {
                Some(Binding::Trees(bound)) => trees.extend_from_slice(bound),
                Some(Binding::Repeated(_)) => return None,
                // It belongs to a macro that this one defines.
                None => trees.extend([dollar.clone().into(), name.clone().into()]),
            },
            Node::Repetition(repetition) => add_repetition(repetition, scope, own_crate, trees)?,
            Node::Capture(..) => return None,
        }
    }
    Some(())
}

fn add_repetition(
    repetition: &Repetition,
    scope: &Scope,
    own_crate: &str,
    trees: &mut Vec<TokenTree>,
) -> Option<()> {
    let mut lists = Vec::new();
    for name in repetition.names() {
        if let Some(Binding::Repeated(list)) = scope.get(name) {
            lists.push((name, list));
        }
    }
    let mut inner = scope.clone();
    for round in 0..lists.first()?.1.len() {
        if round > 0 {
            trees.extend_from_slice(&repetition.separator);
        }
        for &(name, list) in &lists {
            inner.insert(name, list.get(round)?);
        }
        add_nodes(&repetition.nodes, &inner, own_crate, trees)?;
    }
    Some(())
}

/// Tokens touch only where they touched in their source.
pub fn text_of(stream: TokenStream) -> String {
    let mut writer = Writer::default();
    writer.stream(stream);
    writer.text
}

fn is_less(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Punct(mark) if mark.as_char() == '<')
}

#[derive(Default)]
struct Writer {
    text: String,
    previous: Option<Span>,
}

impl Writer {
    fn stream(&mut self, stream: TokenStream) {
        let mut trees = stream.into_iter().peekable();
        while let Some(tree) = trees.next() {
            let TokenTree::Group(group) = tree else {
                self.token(&tree.to_string(), tree.span());
                continue;
            };
            let [open, close] = match group.delimiter() {
                Delimiter::Parenthesis => ["(", ")"],
                Delimiter::Brace => ["{", "}"],
                Delimiter::Bracket => ["[", "]"],
                // In `1 as u8 << 2`, the type would seem to have arguments.
                Delimiter::None
                    if self.text.ends_with(" as") && trees.peek().is_some_and(is_less) =>
                {
                    ["(", ")"]
                }
                Delimiter::None => {
                    self.stream(group.stream());
                    continue;
                }
            };
            self.token(open, group.span_open());
            self.stream(group.stream());
            self.token(close, group.span_close());
        }
    }

    fn token(&mut self, word: &str, span: Span) {
        let touches = |previous: Span| {
            previous.byte_range().end == span.byte_range().start && previous.join(span).is_some()
        };
        let is_tight = self.text.ends_with(['(', '[']) || matches!(word, ")" | "]" | "," | ";");
        if !is_tight && !self.previous.is_some_and(touches) {
            self.text.push(if self.text.ends_with([';', '{', '}']) { '\n' } else { ' ' });
        }
        self.text += word;
        self.previous = Some(span);
    }
}
