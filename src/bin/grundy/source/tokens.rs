//! Rust text as a flat list of tokens. Ordinary comments lie in the gaps between them.

use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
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
    pub sort: Sort,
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

pub fn flatten(stream: TokenStream, text: &str, tokens: &mut Vec<Token>) {
    for tree in stream {
        let bytes = tree.span().byte_range();
        // A doc comment arrives as the tokens of an attribute, each spanning the whole comment.
        if tokens.last().is_some_and(|last| last.sort == Sort::DocComment && last.bytes == bytes) {
            continue;
        }
        let sort = match tree {
            TokenTree::Ident(_) => Sort::Word,
            TokenTree::Literal(_) => Sort::Literal,
            TokenTree::Punct(mark)
                if mark.as_char() == '#' && text[bytes.start..].starts_with('/') =>
            {
                Sort::DocComment
            }
            TokenTree::Punct(_) => Sort::Mark,
            TokenTree::Group(group) => {
                let open = tokens.len();
                tokens.push(Token { sort: Sort::Close, bytes: bytes.start..bytes.start + 1 });
                flatten(group.stream(), text, tokens);
                tokens[open].sort = Sort::Open(tokens.len());
                tokens.push(Token { sort: Sort::Close, bytes: bytes.end - 1..bytes.end });
                continue;
            }
        };
        tokens.push(Token { sort, bytes });
    }
}
