//! One source file and its tokens.

use super::tokens::{self, PLAIN_MACROS, Sort, Token};
use crate::text;
use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{Literal, TokenStream};
use std::fs;
use std::ops::Range;
use std::path::Path;

pub struct File {
    pub text: String,
    pub tokens: Vec<Token>,
    stream: TokenStream,
}

impl File {
    /// The file with LF line breaks, and with whatever it includes written out in place.
    pub fn read(path: &Path) -> Result<File> {
        File::read_nested(path, 0).with_context(|| format!("cannot read {}", text::shown(path)))
    }

    pub fn lex(text: String) -> Result<File> {
        let stream: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
            anyhow!("line {}: an unbalanced bracket, quote or comment", error.span().start().line)
        })?;
        let mut tokens = Vec::new();
        tokens::flatten(stream.clone(), &text, &mut tokens);
        Ok(File { text, tokens, stream })
    }

    pub fn parse(&self) -> Result<syn::File> {
        syn::parse2(self.stream.clone())
            .map_err(|error| anyhow!("line {}: {error}", error.span().start().line))
    }

    /// The token's text; empty past either end, so that `index.wrapping_sub(1)` is safe.
    pub fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.bytes.clone()])
    }

    pub fn sort(&self, index: usize) -> Option<Sort> {
        self.tokens.get(index).map(|token| token.sort)
    }

    /// Whether these tokens come next, from `index`.
    pub fn has(&self, index: usize, words: &[&str]) -> bool {
        words.iter().enumerate().all(|(step, word)| self.word(index.wrapping_add(step)) == *word)
    }

    /// Whether this operator of several marks starts at `index`.
    pub fn has_operator(&self, index: usize, operator: &str) -> bool {
        self.tokens
            .get(index)
            .is_some_and(|token| self.text[token.bytes.start..].starts_with(operator))
    }

    /// The index after the token, or after the group that it opens.
    pub fn after(&self, index: usize) -> usize {
        if let Some(Sort::Open(close)) = self.sort(index) { close + 1 } else { index + 1 }
    }

    /// If a call of a macro that may read its arguments in any way starts here, their tokens.
    pub fn opaque_arguments(&self, index: usize) -> Option<Range<usize>> {
        let name = self.word(index);
        let is_call = self.sort(index) == Some(Sort::Word)
            && self.word(index + 1) == "!"
            && !super::mentions::is_keyword(name);
        match self.sort(index + 2) {
            Some(Sort::Open(close)) if is_call && !PLAIN_MACROS.contains(&name) => {
                Some(index + 3..close)
            }
            _ => None,
        }
    }

    /// The indices of the tokens within these bytes.
    pub fn within(&self, bytes: Range<usize>) -> Range<usize> {
        let index = |offset| self.tokens.partition_point(|token| token.bytes.start < offset);
        index(bytes.start)..index(bytes.end)
    }

    fn read_nested(path: &Path, depth: usize) -> Result<File> {
        ensure!(depth < 32, "it includes itself");
        let mut text = text::read(path)?.replace("\r\n", "\n");
        if text.starts_with("#!/") {
            text.replace_range(..2, "//");
        }
        let file = File::lex(text)?;
        let calls = (0..file.tokens.len())
            .filter_map(|index| file.inclusion(index, path, depth).transpose());
        let inclusions = calls.collect::<Result<Vec<_>>>()?;
        if inclusions.is_empty() {
            return Ok(file);
        }
        let mut text = file.text;
        for (bytes, content) in inclusions.into_iter().rev() {
            text.replace_range(bytes, &content);
        }
        File::lex(text)
    }

    /// The bytes of an `include!`, `include_str!` or `include_bytes!` here, and what they mean.
    fn inclusion(
        &self,
        index: usize,
        path: &Path,
        depth: usize,
    ) -> Result<Option<(Range<usize>, String)>> {
        let arguments =
            self.opaque_arguments(index).filter(|_| self.word(index).starts_with("include"));
        let Some(arguments) = arguments else { return Ok(None) };
        let name = syn::parse_str::<syn::LitStr>(self.word(arguments.start));
        // A file that is not there may be needed only by code that is switched off.
        let Some(target) =
            name.ok().map(|name| path.with_file_name(name.value())).filter(|path| path.is_file())
        else {
            return Ok(None);
        };
        let mut last = arguments.end;
        let content = match self.word(index) {
            "include_str" => Literal::string(&fs::read_to_string(target)?).to_string(),
            "include_bytes" => Literal::byte_string(&fs::read(target)?).to_string(),
            "include" => match File::read_nested(&target, depth + 1)? {
                file if file.parse().is_err() => format!("({}\n)", file.text),
                items => {
                    last += usize::from(self.word(last + 1) == ";");
                    items.text + "\n"
                }
            },
            _ => return Ok(None),
        };
        let first =
            if self.has(index.wrapping_sub(3), &["std", ":", ":"]) { index - 3 } else { index };
        Ok(Some((self.tokens[first].bytes.start..self.tokens[last].bytes.end, content)))
    }
}
