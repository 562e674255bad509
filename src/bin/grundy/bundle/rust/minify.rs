//! Drops comments, and every blank that no token needs.

use super::syntax::File;
use super::syntax::tokens::TokenKind;
use anyhow::Result;

/// Marks that would become one token, or start a comment, if they touched.
const JOINING: [&str; 25] = [
    "&&", "||", "<<", ">>", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
    "..", ".=", "::", "->", "=>", "<-", "//", "/*", "##",
];
const ALLOW: [&str; 7] = ["#", "[", "allow", "(", "warnings", ")", "]"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineBreaks {
    Dropped,
    /// Those between two statements or items.
    AfterStatements,
}

pub fn minified(text: &str, line_breaks: LineBreaks) -> Result<String> {
    let file = File::lex(text.to_owned())?;
    let allows_all = file.has(0, &["#", "!", "[", "allow", "(", "warnings", ")"]);
    let mut small = String::new();
    let mut previous = None;
    // `stringify!` tells `a + b` from `a+b`, and any unknown macro may call it.
    let mut spelled = 0..0;
    let mut index = 0;
    while index < file.tokens.len() {
        if allows_all && file.has(index, &ALLOW) {
            index += ALLOW.len();
            continue;
        }
        if file.kind(index) != Some(TokenKind::DocComment) {
            if let Some(previous) = previous.replace(index) {
                let gap = &text[file.tokens[previous].bytes.end..file.tokens[index].bytes.start];
                let ends_line = gap.contains('\n')
                    && matches!(file.word(previous), ";" | "}")
                    && file.word(index) != "}";
                let is_needed = spelled.contains(&previous) || would_join(&file, previous, index);
                if ends_line && line_breaks == LineBreaks::AfterStatements {
                    small.push('\n');
                } else if is_needed && !gap.is_empty() {
                    small.push(' ');
                }
            }
            small += file.word(index);
        }
        if index >= spelled.end {
            spelled = file.opaque_arguments(index).unwrap_or(spelled);
        }
        index += 1;
    }
    Ok(small)
}

fn would_join(file: &File, first: usize, second: usize) -> bool {
    let left = file.word(first);
    let right = file.word(second);
    let is_literal = |index| file.kind(index) == Some(TokenKind::Literal);
    let is_wordlike = |index| is_literal(index) || file.kind(index) == Some(TokenKind::Word);
    match (is_wordlike(first), is_wordlike(second)) {
        (true, true) => true,
        // Prefixes such as `b'` and `r#`, and numbers such as `1.`.
        (true, false) => matches!(right, "'" | "#") || right == "." && is_literal(first),
        (false, true) => left == "#" || left == "." && is_literal(second),
        (false, false) => JOINING.contains(&format!("{left}{right}").as_str()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case("let a = 1_000 ; // why", "let a=1_000;")]
    #[case("a < - b & & c / * d", "a< -b& &c/ *d")]
    #[case("for i in 0 .. n", "for i in 0 ..n")]
    #[case("show!(a + b, c)", "show!(a + b, c)")]
    fn keeps_every_token_and_what_a_macro_may_see(#[case] text: &str, #[case] small: &str) {
        assert_eq!(minified(text, LineBreaks::Dropped).unwrap(), small);
    }
}
