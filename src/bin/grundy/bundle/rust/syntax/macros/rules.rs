//! The rules of a `macro_rules!`, taken apart.

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream, TokenTree};

/// The operators of several marks. Each is one token to the compiler.
const OPERATORS: [&str; 25] = [
    "<<=", ">>=", "...", "..=", "&&", "||", "<<", ">>", "==", "!=", "<=", ">=", "+=", "-=", "*=",
    "/=", "%=", "^=", "&=", "|=", "..", "::", "->", "=>", "<-",
];

pub struct Rule {
    pub pattern: Vec<Node>,
    pub template: Vec<Node>,
}

pub enum Node {
    /// An operator or a lifetime has several trees.
    Token(Vec<TokenTree>),
    Group(Group, Vec<Node>),
    /// `$name:kind`, in a pattern.
    Capture(Ident, Fragment),
    /// `$name`, in a template.
    Variable(Punct, Ident),
    Repetition(Repetition),
}

impl Node {
    /// The nodes, with the contents of each group and repetition in its place.
    pub fn leaves(nodes: &[Node]) -> Vec<&Node> {
        let mut leaves = Vec::new();
        for node in nodes {
            match node {
                Node::Group(_, inner) => leaves.extend(Node::leaves(inner)),
                Node::Repetition(repetition) => leaves.extend(Node::leaves(&repetition.nodes)),
                leaf => leaves.push(leaf),
            }
        }
        leaves
    }

    pub fn name(&self) -> Option<&Ident> {
        match self {
            Node::Capture(name, _) | Node::Variable(_, name) => Some(name),
            _ => None,
        }
    }
}

pub struct Repetition {
    pub nodes: Vec<Node>,
    pub separator: Vec<TokenTree>,
    pub least: usize,
    pub most: usize,
}

impl Repetition {
    pub fn names(&self) -> Vec<&Ident> {
        Node::leaves(&self.nodes).into_iter().filter_map(Node::name).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fragment {
    Block,
    Expression,
    Identifier,
    Item,
    Lifetime,
    Literal,
    Meta,
    Path,
    Pattern,
    /// Without `|` at its top.
    SinglePattern,
    Tree,
    Type,
    Visibility,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Pattern,
    Template,
}

/// `None` if a rule has a form that is not understood.
pub fn parse(body: TokenStream) -> Option<Vec<Rule>> {
    let trees = Vec::from_iter(body);
    let mut rules = Vec::new();
    // (pattern) = > {template} ;
    for rule in trees.chunks(5) {
        let [TokenTree::Group(pattern), _, _, TokenTree::Group(template), ..] = rule else {
            return None;
        };
        let pattern = nodes(pattern, Side::Pattern)?;
        let template = nodes(template, Side::Template)?;
        rules.push(Rule { pattern, template });
    }
    Some(rules)
}

/// How many of the trees make up the first token.
pub fn token_length(trees: &[TokenTree]) -> usize {
    let mut marks = String::new();
    for tree in trees.iter().take(3) {
        let TokenTree::Punct(mark) = tree else { break };
        marks.push(mark.as_char());
        if mark.spacing() == Spacing::Alone {
            break;
        }
    }
    if marks.starts_with('\'') {
        return trees.len().min(2);
    }
    OPERATORS.iter().find(|&operator| marks.starts_with(operator)).map_or(1, |it| it.len())
}

fn nodes(group: &Group, side: Side) -> Option<Vec<Node>> {
    let trees = Vec::from_iter(group.stream());
    let mut rest = &trees[..];
    let mut nodes = Vec::new();
    while !rest.is_empty() {
        let (node, length) = first_node(rest, side)?;
        nodes.push(node);
        rest = &rest[length..];
    }
    Some(nodes)
}

/// With the number of trees that it takes.
fn first_node(trees: &[TokenTree], side: Side) -> Option<(Node, usize)> {
    match trees {
        [TokenTree::Punct(dollar), TokenTree::Ident(name), rest @ ..]
            if dollar.as_char() == '$' =>
        {
            if side == Side::Template {
                return Some((Node::Variable(dollar.clone(), name.clone()), 2));
            }
            let kind = fragment(&rest.get(1)?.to_string())?;
            Some((Node::Capture(name.clone(), kind), 4))
        }
        [TokenTree::Punct(dollar), TokenTree::Group(group), rest @ ..]
            if dollar.as_char() == '$' && group.delimiter() == Delimiter::Parenthesis =>
        {
            let mut separator = rest.get(..token_length(rest))?;
            if separator.len() == 1 && bounds(&separator[0]).is_some() {
                separator = &[];
            }
            let (least, most) = bounds(rest.get(separator.len())?)?;
            let nodes = nodes(group, side)?;
            let repetition = Repetition { nodes, separator: separator.to_vec(), least, most };
            Some((Node::Repetition(repetition), separator.len() + 3))
        }
        [TokenTree::Group(group), ..] => Some((Node::Group(group.clone(), nodes(group, side)?), 1)),
        _ => {
            let length = token_length(trees);
            Some((Node::Token(trees[..length].to_vec()), length))
        }
    }
}

/// The least and the most times that a `*`, a `+` or a `?` allows.
fn bounds(tree: &TokenTree) -> Option<(usize, usize)> {
    match tree.to_string().as_str() {
        "*" => Some((0, usize::MAX)),
        "+" => Some((1, usize::MAX)),
        "?" => Some((0, 1)),
        _ => None,
    }
}

fn fragment(name: &str) -> Option<Fragment> {
    Some(match name {
        "block" => Fragment::Block,
        "expr" | "expr_2021" => Fragment::Expression,
        "ident" => Fragment::Identifier,
        "item" => Fragment::Item,
        "lifetime" => Fragment::Lifetime,
        "literal" => Fragment::Literal,
        "meta" => Fragment::Meta,
        "pat" => Fragment::Pattern,
        "pat_param" => Fragment::SinglePattern,
        "path" => Fragment::Path,
        "tt" => Fragment::Tree,
        "ty" => Fragment::Type,
        "vis" => Fragment::Visibility,
        _ => return None,
    })
}
