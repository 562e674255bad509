//! Matches a macro's arguments against a rule's pattern.
//!
//! The code is known to compile, so what the compiler would call ambiguous does not occur.

use super::rules::{self, Fragment, Node, Repetition};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use std::collections::HashMap;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Pat};

pub type Bindings = HashMap<Ident, Binding>;

#[derive(Clone)]
pub enum Binding {
    /// A fragment that the compiler keeps whole is one group without brackets.
    Trees(Vec<TokenTree>),
    Repeated(Vec<Binding>),
}

pub fn bind(pattern: &[Node], arguments: TokenStream) -> Option<Bindings> {
    let whole = |input: ParseStream| match sequence(pattern, input, &|rest| rest.is_empty()) {
        Some(bindings) => Ok(bindings),
        None => Err(input.error("no match")),
    };
    whole.parse2(arguments).ok()
}

/// Matches the nodes so that `may_follow` accepts what is left.
fn sequence(
    nodes: &[Node],
    input: ParseStream,
    may_follow: &dyn Fn(ParseStream) -> bool,
) -> Option<Bindings> {
    let mut bindings = Bindings::new();
    for (index, node) in nodes.iter().enumerate() {
        match node {
            Node::Token(wanted) => expect(wanted, input)?,
            Node::Group(wanted, inner) => {
                let [TokenTree::Group(group)] = &next_token(input)?[..] else { return None };
                if group.delimiter() != wanted.delimiter() {
                    return None;
                }
                bindings.extend(bind(inner, group.stream())?);
            }
            Node::Capture(name, kind) => {
                let is_before_bar = matches!(nodes.get(index + 1),
                    Some(Node::Token(next)) if next[0].to_string() == "|");
                // Only before 2021 may a `|` follow a pattern, and then it is not part of it.
                let is_single = *kind == Fragment::Pattern && is_before_bar;
                let kind = if is_single { Fragment::SinglePattern } else { *kind };
                bindings.insert(name.clone(), Binding::Trees(capture(kind, input)?));
            }
            Node::Repetition(repetition) => {
                bindings.extend(repeat(repetition, &nodes[index + 1..], input, may_follow)?);
                return Some(bindings);
            }
            Node::Variable(..) => return None,
        }
    }
    may_follow(input).then_some(bindings)
}

/// Repeats as often as lets the nodes `after` it match.
fn repeat(
    repetition: &Repetition,
    after: &[Node],
    input: ParseStream,
    may_follow: &dyn Fn(ParseStream) -> bool,
) -> Option<Bindings> {
    let mut rounds = Vec::new();
    let mut ends = vec![input.fork()];
    while rounds.len() < repetition.most {
        let start = &ends[rounds.len()];
        let ahead = start.fork();
        let needs_separator = !rounds.is_empty() && !repetition.separator.is_empty();
        if needs_separator && expect(&repetition.separator, &ahead).is_none() {
            break;
        }
        let has_moved = |rest: ParseStream| rest.cursor() != start.cursor();
        let Some(round) = sequence(&repetition.nodes, &ahead, &has_moved) else { break };
        rounds.push(round);
        ends.push(ahead);
    }
    for count in (repetition.least..ends.len()).rev() {
        let Some(mut bindings) = sequence(after, &ends[count], may_follow) else { continue };
        for name in repetition.names() {
            let each = rounds[..count].iter_mut().filter_map(|round| round.remove(name));
            bindings.insert(name.clone(), Binding::Repeated(each.collect()));
        }
        input.advance_to(&ends[count]);
        return Some(bindings);
    }
    None
}

fn expect(wanted: &[TokenTree], input: ParseStream) -> Option<()> {
    let found = next_token(input)?;
    let is_same = |(found, wanted): (&TokenTree, &TokenTree)| {
        !matches!(found, TokenTree::Group(_)) && found.to_string() == wanted.to_string()
    };
    (found.len() == wanted.len() && found.iter().zip(wanted).all(is_same)).then_some(())
}

fn next_token(input: ParseStream) -> Option<Vec<TokenTree>> {
    let mut ahead = Vec::new();
    let mut cursor = input.cursor();
    while ahead.len() < 3
        && let Some((tree, next)) = cursor.token_tree()
    {
        ahead.push(tree);
        cursor = next;
    }
    (0..rules::token_length(&ahead)).map(|_| input.parse().ok()).collect()
}

fn capture(kind: Fragment, input: ParseStream) -> Option<Vec<TokenTree>> {
    let start = input.cursor();
    let mut delimiter = Delimiter::None;
    match kind {
        Fragment::Tree => return next_token(input),
        Fragment::Identifier => {
            let is_name = |it: &Vec<TokenTree>| matches!(&it[0], TokenTree::Ident(it) if it != "_");
            return next_token(input).filter(is_name);
        }
        Fragment::Lifetime => return next_token(input).filter(|it| it[0].to_string() == "'"),
        Fragment::Expression => {
            if !binds_tightly(&input.parse().ok()?) {
                delimiter = Delimiter::Parenthesis;
            }
        }
        Fragment::Literal => drop(input.parse::<syn::Lit>().ok()?),
        Fragment::Block => drop(input.parse::<syn::Block>().ok()?),
        Fragment::Item => drop(input.parse::<syn::Item>().ok()?),
        Fragment::Meta => drop(input.parse::<syn::Meta>().ok()?),
        Fragment::Path => drop(input.parse::<syn::TypePath>().ok()?),
        Fragment::Pattern => drop(Pat::parse_multi_with_leading_vert(input).ok()?),
        Fragment::SinglePattern => drop(Pat::parse_single(input).ok()?),
        Fragment::Type => drop(input.parse::<syn::Type>().ok()?),
        Fragment::Visibility => drop(input.parse::<syn::Visibility>().ok()?),
    }
    let mut trees = Vec::new();
    let mut cursor = start;
    while cursor < input.cursor() {
        let (tree, next) = cursor.token_tree()?;
        trees.push(tree);
        cursor = next;
    }
    if kind == Fragment::Literal && trees[0].to_string() == "-" {
        delimiter = Delimiter::Parenthesis;
    }
    let mut stream = TokenStream::from_iter(trees);
    if delimiter == Delimiter::Parenthesis {
        stream = TokenTree::from(Group::new(delimiter, stream)).into();
    }
    Some(vec![Group::new(Delimiter::None, stream).into()])
}

/// Whether the expression stays whole beside any operator, without brackets.
fn binds_tightly(expression: &Expr) -> bool {
    matches!(
        expression,
        Expr::Array(_)
            | Expr::Lit(_)
            | Expr::Call(_)
            | Expr::Group(_)
            | Expr::Index(_)
            | Expr::Macro(_)
            | Expr::MethodCall(_)
            | Expr::Paren(_)
            | Expr::Path(_)
            | Expr::Repeat(_)
            | Expr::Tuple(_)
    )
}
