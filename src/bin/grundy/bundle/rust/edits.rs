//! Changes to the tokens of a file.

use std::collections::BTreeMap;
use std::ops::Range;

/// Tokens to replace, by the first of them.
pub type Edits = BTreeMap<usize, Edit>;

pub struct Edit {
    /// The token after them.
    pub end: usize,
    pub text: String,
}

pub fn replace(edits: &mut Edits, tokens: Range<usize>, text: impl Into<String>) {
    edits.insert(tokens.start, Edit { end: tokens.end, text: text.into() });
}
