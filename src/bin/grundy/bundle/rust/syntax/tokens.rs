//! Rust text as a flat list of tokens. Ordinary comments lie in the gaps between them.

use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

const MOST_DEPTH: usize = 200;
const MOST_OPERATORS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Literal,
    /// One character of punctuation.
    Mark,
    /// With the index of the token that closes it.
    Open(usize),
    Close,
    DocComment,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub bytes: Range<usize>,
}

/// Macros of `std` that neither print their arguments' spelling nor do anything odd with names.
pub const PLAIN_MACROS: [&str; 12] = [
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "matches",
    "panic",
    "print",
    "println",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

const KEYWORDS: [&str; 28] = [
    "as", "break", "const", "dyn", "else", "enum", "fn", "for", "if", "impl", "in", "let", "loop",
    "match", "mod", "move", "mut", "pub", "ref", "return", "static", "struct", "trait", "type",
    "unsafe", "use", "where", "while",
];

/// Whether the word cannot start a path.
pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word)
}

/// Whether the character cannot be part of a name.
pub fn separates_words(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

/// Whether the word names a built-in type.
pub fn is_primitive(word: &str) -> bool {
    let width = word.strip_prefix(['i', 'u', 'f']).unwrap_or_default();
    matches!(width, "8" | "16" | "32" | "64" | "128" | "size")
        || matches!(word, "bool" | "char" | "str")
}

/// Fails with the line at which the text nests too deeply to be parsed on any sane stack.
pub fn flatten(stream: TokenStream, text: &str) -> Result<Vec<Token>, usize> {
    let mut tokens = Vec::new();
    flatten_into(stream, text, 0, &mut tokens)?;
    Ok(tokens)
}

fn flatten_into(
    stream: TokenStream,
    text: &str,
    depth: usize,
    tokens: &mut Vec<Token>,
) -> Result<(), usize> {
    // A parser recurses for each operator of a long expression, too.
    let mut operators = 0;
    for tree in stream {
        let bytes = tree.span().byte_range();
        if depth > MOST_DEPTH || operators > MOST_OPERATORS {
            return Err(tree.span().start().line);
        }
        // A doc comment arrives as the tokens of an attribute, each spanning the whole comment.
        let last = tokens.last().filter(|last| last.kind == TokenKind::DocComment);
        if last.is_some_and(|comment| comment.bytes == bytes) {
            continue;
        }
        let kind = match tree {
            TokenTree::Ident(word) => {
                let follows_block = tokens.last().is_some_and(|it| &text[it.bytes.clone()] == "}");
                if follows_block && word != "as" && word != "else" {
                    operators = 0;
                }
                TokenKind::Word
            }
            TokenTree::Literal(_) => TokenKind::Literal,
            TokenTree::Punct(mark) => {
                operators = if ",;#".contains(mark.as_char()) { 0 } else { operators + 1 };
                let is_comment = mark.as_char() == '#' && text[bytes.start..].starts_with('/');
                if is_comment { TokenKind::DocComment } else { TokenKind::Mark }
            }
            TokenTree::Group(group) => {
                let open = tokens.len();
                tokens.push(Token { kind: TokenKind::Close, bytes: bytes.start..bytes.start + 1 });
                // While the group lives, walking its tokens would copy them.
                let inside = group.stream();
                drop(group);
                flatten_into(inside, text, depth + 1, tokens)?;
                tokens[open].kind = TokenKind::Open(tokens.len());
                tokens.push(Token { kind: TokenKind::Close, bytes: bytes.end - 1..bytes.end });
                continue;
            }
        };
        tokens.push(Token { kind, bytes });
    }
    Ok(())
}
