//! Drops comments, and every blank that no token needs.

use crate::source::File;
use crate::source::tokens::Sort;
use anyhow::Result;

/// Marks that would become one token, or start a comment, if they touched.
const JOINING: [&str; 24] = [
    "&&", "||", "<<", ">>", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
    "..", ".=", "::", "->", "=>", "<-", "//", "/*",
];

pub fn minified(text: &str) -> Result<String> {
    let file = File::lex(text.to_owned())?;
    let (mut small, mut previous) = (String::new(), None);
    // `stringify!` tells `a + b` from `a+b`, and any unknown macro may call it.
    let mut spelled = 0..0;
    let allows_all = file.has(0, &["#", "!", "[", "allow", "(", "warnings", ")"]);
    let mut skipped = 0..0;
    for index in 0..file.tokens.len() {
        if allows_all && file.has(index, &["#", "[", "allow", "(", "warnings", ")", "]"]) {
            skipped = index..index + 7;
        }
        if skipped.contains(&index) || file.sort(index) == Some(Sort::DocComment) {
            continue;
        }
        if let Some(previous) = previous.replace(index) {
            let was_apart = file.tokens[previous].bytes.end < file.tokens[index].bytes.start;
            if was_apart && (spelled.contains(&previous) || would_join(&file, previous, index)) {
                small.push(' ');
            }
        }
        small +=
            &if index < spelled.end { file.word(index).to_owned() } else { shortest(&file, index) };
        if index >= spelled.end {
            spelled = file.opaque_arguments(index).unwrap_or(spelled);
        }
    }
    Ok(small)
}

/// The token, without a number's `_` marks and leading zeros.
fn shortest(file: &File, index: usize) -> String {
    let word = file.word(index);
    if !word.starts_with(|first: char| first.is_ascii_digit()) {
        return word.to_owned();
    }
    let number = word.replace('_', "");
    match number.strip_prefix("0x").map(|digits| digits.trim_start_matches('0')) {
        Some(rest) if rest.starts_with(|first: char| first.is_ascii_hexdigit()) => {
            format!("0x{rest}")
        }
        _ => number,
    }
}

fn would_join(file: &File, first: usize, second: usize) -> bool {
    let (left, right) = (file.word(first), file.word(second));
    let is_wordlike = |index| matches!(file.sort(index), Some(Sort::Word | Sort::Literal));
    match (is_wordlike(first), is_wordlike(second)) {
        (true, true) => true,
        // Prefixes such as `b'` and `r#`, and numbers such as `1.`.
        (true, false) => {
            matches!(right, "'" | "#") || right == "." && file.sort(first) == Some(Sort::Literal)
        }
        (false, true) => left == "#" || left == "." && file.sort(second) == Some(Sort::Literal),
        (false, false) => {
            (left, right) == ("#", "#") || JOINING.contains(&&*format!("{left}{right}"))
        }
    }
}
