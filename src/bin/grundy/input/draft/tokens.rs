//! The words, names, numbers and signs of a statement.

use std::collections::HashSet;

use super::plain::pattern;

/// Short words that are no names, even beside a formula.
const ENGLISH: &str = "an and are as at be but by for has if in is it its let no not of on one or per so \
    the to two up use we all any end min max sum len mod with where that then each";

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// In lower case.
    Word(String),
    Name(Name),
    Number(String),
    Sign(char),
    /// A line break between two formulas.
    Break,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub base: String,
    /// `i`, `i,j` or `n-1`; empty if it has none.
    pub index: String,
}

impl Token {
    pub fn is(&self, wanted: &str) -> bool {
        match self {
            Token::Word(text) | Token::Number(text) => text == wanted,
            Token::Name(name) => name.base == wanted && name.index.is_empty(),
            Token::Sign(sign) => wanted.chars().eq([*sign]),
            Token::Break => false,
        }
    }

    /// `words` has blanks between them.
    pub fn is_among(&self, words: &str) -> bool {
        words.split(' ').any(|word| self.is(word))
    }

    pub fn name(&self) -> Option<&Name> {
        if let Token::Name(name) = self { Some(name) } else { None }
    }

    pub fn is_relation(&self) -> bool {
        matches!(self, Token::Sign('<' | '≤' | '=' | '≠' | '≥' | '>'))
    }
}

impl Name {
    pub fn is_place(&self) -> bool {
        self.index.is_empty() && ["i", "j"].contains(&self.base.as_str())
    }

    /// Whether its index changes from one element to the next.
    pub fn has_running_index(&self) -> bool {
        self.index.contains(char::is_alphabetic)
    }

    /// The part of its index that tells it from its neighbours on a line: 2, of `x_{i,2}`.
    pub fn suffix(&self) -> &str {
        if self.index.contains(['-', '+']) || pattern!(r"^\d[A-Z]|^\d[nm]").is_match(&self.index) {
            return "";
        }
        pattern!(r"\d+").find_iter(&self.index).last().map_or("", |found| found.as_str())
    }
}

/// Where each of the phrases ends, with where it starts, in order. `|` parts the phrases.
pub fn find(tokens: &[Token], phrases: &str) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    for phrase in phrases.split('|') {
        let words: Vec<&str> = phrase.split_whitespace().collect();
        for (start, window) in tokens.windows(words.len()).enumerate() {
            if window.iter().zip(&words).all(|(token, word)| token.is(word)) {
                found.push((start, start + words.len()));
            }
        }
    }
    found.sort_unstable();
    found
}

/// Knows which words of one statement are names.
pub struct Lexicon {
    names: HashSet<String>,
    /// The names that have numbered elements.
    lists: HashSet<String>,
}

impl Lexicon {
    /// A word is a name if it stands somewhere beside a comparison, or in a list that does.
    pub fn of(text: &str) -> Lexicon {
        let mut names = HashSet::new();
        let beside = pattern!(
            r"[≤<≠] ?\|?[A-Za-z]+\d?(\|?, ?\|?[A-Za-z]+\d?)*\|? ?[≤<]|\b[A-Za-z]{2,3}\|? ?[≤<≠≥∈]|[≤<≠≥*+] ?[A-Za-z]{2}\b|\b[HWNMK]{2}\b"
        );
        for found in beside.find_iter(text) {
            let words = found.as_str().split(|letter: char| !letter.is_ascii_alphanumeric());
            names.extend(words.filter(|word| !is_english(word)).map(str::to_owned));
        }
        let numbered = pattern!(r"([A-Za-z]+) ?_ ?\{?[0-9ijk]").captures_iter(text);
        Lexicon { names, lists: numbered.map(|found| found[1].to_owned()).collect() }
    }

    pub fn tokens(&self, text: &str) -> Vec<Token> {
        let piece = pattern!(
            r"([A-Za-z]+\d*)('\B)?(?: ?_ ?(?:\{((?:[^{}]|\{[^{}]*\})*)\}|([A-Za-z0-9]+)))?|(\d+(?:\.\d+)?(?:e-?\d+)?)|[^ {}]"
        );
        let mut tokens = Vec::new();
        for found in piece.captures_iter(text) {
            let end = found.get(0).map_or(0, |whole| whole.end());
            if let Some(word) = found.get(1) {
                match found.get(3).or(found.get(4)) {
                    Some(index) => tokens.push(self.with_index(word.as_str(), index.as_str())),
                    None => tokens.push(self.word(word.as_str(), &tokens, &text[end..])),
                }
                if let (Some(Token::Name(name)), Some(_)) = (tokens.last_mut(), found.get(2))
                    && !text[..end - found[0].len()].ends_with(['\'', '"'])
                {
                    name.base.push('p');
                }
            } else if found.get(5).is_some() {
                tokens.push(Token::Number(found[0].to_owned()));
            } else if &found[0] == "\n" {
                tokens.push(Token::Break);
            } else {
                tokens.extend(found[0].chars().map(Token::Sign));
            }
        }
        without_idle_breaks(&tokens)
    }

    /// In `s_x` the index is only a part of the name.
    fn with_index(&self, base: &str, index: &str) -> Token {
        let is_label = index.chars().all(char::is_alphabetic)
            && (!self.lists.contains(base) || ["x", "y", "s", "g"].contains(&index));
        if is_label { indexed(&format!("{base}{index}"), "") } else { indexed(base, index) }
    }

    fn word(&self, word: &str, before: &[Token], after: &str) -> Token {
        let (first, rest) = word.split_at(1);
        let plain = || Token::Name(Name { base: word.to_owned(), index: String::new() });
        let near = &before[before.len().saturating_sub(2)..];
        let ends_run = near.iter().any(|token| token.is("…"))
            && before.iter().rev().take(8).flat_map(Token::name).any(|name| name.base == first);
        let has_index = ["i", "j", "ij"].contains(&rest)
            && (self.names.contains(word) || !["hi", "pi"].contains(&word));
        if has_index
            || ends_run && (1..=3).contains(&rest.len())
            || pattern!(r"^(i?\d\d?|\di)$").is_match(rest)
        {
            return indexed(first, rest);
        }
        let is_article = ["a", "A", "I"].contains(&word)
            && pattern!(r#"^\s+([A-Za-z]{2}|["']?\d+[a-z"' -]|["'])"#).is_match(after)
            && !pattern!(r"^\s+(and|or|is|are|to|of|consists|consisting|has|in)\b").is_match(after);
        let is_possessive =
            near.last().is_some_and(|token| token.is("'")) && ["s", "t"].contains(&word);
        let is_abbreviation = pattern!(r"^\.[eg]\.").is_match(after)
            || near.last().is_some_and(|token| token.is(".")) && after.starts_with('.');
        if rest.is_empty() && !is_article && !is_possessive && !is_abbreviation
            || word.len() > 1 && self.names.contains(word)
        {
            return plain();
        }
        Token::Word(word.to_lowercase())
    }
}

fn is_english(word: &str) -> bool {
    ENGLISH.split_whitespace().any(|known| {
        known.eq_ignore_ascii_case(word) && (word.len() < 3 || word.contains(char::is_lowercase))
    })
}

fn indexed(base: &str, index: &str) -> Token {
    Token::Name(Name { base: base.to_owned(), index: index.replace([' ', '{', '}', '\n'], "") })
}

/// Keeps only the line breaks without which two formulas would run together.
fn without_idle_breaks(tokens: &[Token]) -> Vec<Token> {
    let is_operand = |token: &Token| matches!(token, Token::Name(_) | Token::Number(_));
    let mut kept: Vec<Token> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let goes_on =
            tokens.get(at + 1).is_some_and(|next| is_operand(next) || next.is_among("- |"));
        if *token != Token::Break
            || goes_on && kept.last().is_some_and(|last| is_operand(last) || last.is(")"))
        {
            kept.push(token.clone());
        }
    }
    kept
}
