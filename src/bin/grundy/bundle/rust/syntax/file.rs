//! One source file and its tokens.

use super::tokens::{self, PLAIN_MACROS, Token, TokenKind};
use crate::util::text;
use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{Literal, TokenStream};
use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub struct File {
    pub text: String,
    pub tokens: Vec<Token>,
    /// The files that the text comes from.
    pub origins: Vec<PathBuf>,
}

type Environment = BTreeMap<String, String>;

/// What a crate's files are read with.
#[derive(Clone, Copy)]
pub struct Overlay<'a> {
    /// What `env!` gives.
    pub environment: &'a Environment,
    /// To read in place of the files with these canonical paths.
    pub texts: &'a BTreeMap<PathBuf, String>,
}

impl File {
    /// The file with LF line breaks, and with whatever it includes written out in place.
    pub fn read(path: &Path, overlay: Overlay) -> Result<File> {
        File::read_nested(path, overlay, 0)
            .with_context(|| format!("cannot read {}", text::shown(path)))
    }

    pub fn lex(text: String) -> Result<File> {
        let stream: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
            anyhow!("line {}: an unbalanced bracket, quote or comment", error.span().start().line)
        })?;
        let too_deep = |line| anyhow!("line {line}: it nests too deeply");
        let tokens = tokens::flatten(stream, &text).map_err(too_deep)?;
        Ok(File { text, tokens, origins: Vec::new() })
    }

    pub fn parse(&self) -> Result<syn::File> {
        parse_text(&self.text)
    }

    /// As `parse`, but much quicker, since functions have nothing between their braces.
    pub fn parse_outline(&self) -> Result<syn::File> {
        parse_text(&self.outline())
    }

    /// The text with the bodies of functions blanked, so that all else keeps its place.
    fn outline(&self) -> String {
        let mut outline = String::new();
        for index in 0..self.tokens.len() {
            let Some(body) = self.body_of_function(index) else { continue };
            if body.start < outline.len() {
                continue;
            }
            outline += &self.text[outline.len()..body.start];
            for byte in self.text[body].bytes() {
                outline.push(if byte == b'\n' { '\n' } else { ' ' });
            }
        }
        let rest = &self.text[outline.len()..];
        outline + rest
    }

    /// If a function's `fn` is here, the bytes between its braces.
    fn body_of_function(&self, index: usize) -> Option<Range<usize>> {
        // The type `fn()` has no name.
        if self.word(index) != "fn" || self.kind(index + 1) != Some(TokenKind::Word) {
            return None;
        }
        let ends_signature = |&it: &usize| matches!(self.word(it), "{" | ";" | "}" | ")" | "]");
        let open = self.siblings(index).find(ends_signature)?;
        let Some(TokenKind::Open(close)) = self.kind(open) else { return None };
        // An inner attribute belongs to the function itself.
        if self.has(open + 1, &["#", "!"]) {
            return None;
        }
        Some(self.tokens[open].bytes.end..self.tokens[close].bytes.start)
    }

    /// The token's text; empty past either end, so that `index.wrapping_sub(1)` is safe.
    pub fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.bytes.clone()])
    }

    pub fn kind(&self, index: usize) -> Option<TokenKind> {
        self.tokens.get(index).map(|token| token.kind)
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
        if let Some(TokenKind::Open(close)) = self.kind(index) { close + 1 } else { index + 1 }
    }

    /// This token and those after it, passing over what lies in brackets.
    pub fn siblings(&self, first: usize) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(first), |&index| Some(self.after(index)));
        all.take_while(|&index| index < self.tokens.len())
    }

    /// If a call of a macro that may read its arguments in any way starts here, their tokens.
    pub fn opaque_arguments(&self, index: usize) -> Option<Range<usize>> {
        let name = self.word(index);
        let is_call = self.kind(index) == Some(TokenKind::Word)
            && self.word(index + 1) == "!"
            && !tokens::is_keyword(name);
        match self.kind(index + 2) {
            Some(TokenKind::Open(close)) if is_call && !PLAIN_MACROS.contains(&name) => {
                Some(index + 3..close)
            }
            _ => None,
        }
    }

    /// If `cfg(`, `cfg!(` or `cfg_attr(` starts here, the tokens of its condition.
    pub fn condition_at(&self, index: usize) -> Option<Range<usize>> {
        let open = index + 1 + usize::from(self.word(index + 1) == "!");
        let is_attribute = matches!(self.word(index.wrapping_sub(1)), "[" | "," | "(");
        if !matches!(self.word(index), "cfg" | "cfg_attr") || !is_attribute && open == index + 1 {
            return None;
        }
        let Some(TokenKind::Open(close)) = self.kind(open) else { return None };
        // What follows a comma is an attribute.
        let mut end = open + 1;
        while end < close && self.word(end) != "," {
            end = self.after(end);
        }
        Some(open + 1..end)
    }

    /// The indices of the tokens within these bytes.
    pub fn within(&self, bytes: Range<usize>) -> Range<usize> {
        let index = |offset| self.tokens.partition_point(|token| token.bytes.start < offset);
        index(bytes.start)..index(bytes.end)
    }

    /// The text of these tokens, with what lies between them.
    pub fn text_of(&self, tokens: Range<usize>) -> &str {
        if tokens.is_empty() {
            return "";
        }
        &self.text[self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end]
    }

    fn read_nested(path: &Path, overlay: Overlay, depth: usize) -> Result<File> {
        ensure!(depth < 32, "it includes itself");
        let Overlay { environment, texts } = overlay;
        let mut text = match texts.get(&fs::canonicalize(path)?) {
            Some(text) => text.replace("\r\n", "\n"),
            None => text::read(path)?.replace("\r\n", "\n"),
        };
        if text.starts_with("#!/") {
            text.replace_range(..2, "//");
        }
        let file = File::lex(text)?;
        let mut origins = vec![path.to_owned()];
        let mut expanded = String::new();
        let mut copied = 0;
        for index in 0..file.tokens.len() {
            let is_candidate = file.word(index).starts_with("include") || file.word(index) == "env";
            if !is_candidate || file.tokens[index].bytes.start < copied {
                continue;
            }
            let Some(arguments) = file.opaque_arguments(index) else { continue };
            let mut last = arguments.end;
            let content = if file.word(index) == "env" {
                let Some(value) = file.constant_text(index, environment) else { continue };
                Literal::string(&value).to_string()
            } else {
                let name = file.constant_text(arguments.start, environment);
                // A file that is not there may be needed only by code that is switched off.
                let target = name.map(|name| path.with_file_name(name)).filter(|it| it.is_file());
                let Some(target) = target else { continue };
                origins.push(target.clone());
                match file.word(index) {
                    "include_str" => Literal::string(&fs::read_to_string(target)?).to_string(),
                    "include_bytes" => Literal::byte_string(&fs::read(target)?).to_string(),
                    "include" => {
                        let included = File::read_nested(&target, overlay, depth + 1)?;
                        origins.extend_from_slice(&included.origins);
                        if included.parse().is_ok() {
                            last += usize::from(file.word(last + 1) == ";");
                            included.text + "\n"
                        } else {
                            format!("({}\n)", included.text)
                        }
                    }
                    _ => continue,
                }
            };
            let is_from = |name| file.has(index.wrapping_sub(3), &[name, ":", ":"]);
            let first = if is_from("std") || is_from("core") { index - 3 } else { index };
            expanded += &file.text[copied..file.tokens[first].bytes.start];
            expanded += &content;
            copied = file.tokens[last].bytes.end;
        }
        let file = if copied == 0 { file } else { File::lex(expanded + &file.text[copied..])? };
        Ok(File { origins, ..file })
    }

    /// The value of a string literal here, or of an `env!` or a `concat!` of such.
    fn constant_text(&self, index: usize, environment: &Environment) -> Option<String> {
        let Some(arguments) = self.opaque_arguments(index) else {
            return Some(syn::parse_str::<syn::LitStr>(self.word(index)).ok()?.value());
        };
        if self.word(index) == "env" {
            return environment.get(&self.constant_text(arguments.start, environment)?).cloned();
        }
        if self.word(index) != "concat" {
            return None;
        }
        let mut text = String::new();
        let mut next = arguments.start;
        while next < arguments.end {
            text += &self.constant_text(next, environment)?;
            let last = self.opaque_arguments(next).map_or(next, |inner| inner.end);
            // Past the comma.
            next = last + 2;
        }
        Some(text)
    }
}

fn parse_text(text: &str) -> Result<syn::File> {
    syn::parse_str(text).map_err(|error| anyhow!("line {}: {error}", error.span().start().line))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case("fn a() {'é'} struct B { c: u8 }", "fn a() {    } struct B { c: u8 }")]
    #[case("impl A { fn b() {fn c() {1}\n} }", "impl A { fn b() {          \n} }")]
    #[case("impl A for fn() { const B: u8 = 1; }", "impl A for fn() { const B: u8 = 1; }")]
    #[case("fn a(); b!(fn c); struct D { e: u8 }", "fn a(); b!(fn c); struct D { e: u8 }")]
    #[case("fn a() { #![cfg(b)] 1 }", "fn a() { #![cfg(b)] 1 }")]
    fn an_outline_lacks_only_the_bodies_of_functions(#[case] text: &str, #[case] outline: &str) {
        assert_eq!(File::lex(text.to_owned()).unwrap().outline(), outline);
    }

    #[test]
    fn what_a_file_includes_is_written_out() {
        let folder = tempfile::tempdir().unwrap();
        let main = folder.path().join("a.rs");
        fs::write(folder.path().join("made.rs"), "const A: &str = env!(\"NAME\");").unwrap();
        fs::write(&main, r#"include!(concat!(env!("OUT"), "/made.rs"));"#).unwrap();
        let environment = [("OUT", folder.path().to_str().unwrap()), ("NAME", "x")];
        let environment = environment.map(|(name, value)| (name.to_owned(), value.to_owned()));
        let overlay = Overlay { environment: &environment.into(), texts: &BTreeMap::new() };
        let file = File::read(&main, overlay).unwrap();
        assert_eq!(file.text.trim(), "const A: &str = \"x\";");
        assert!(
            file.origins.contains(&main) && file.origins.iter().any(|it| it.ends_with("made.rs"))
        );
    }
}
