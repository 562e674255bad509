//! The words of a description.

use crate::input::spec::DECIMAL_SCALE;
use std::fmt;

/// The most digits in a number, of a description or of an input.
pub const MOST_DIGITS: usize = 32;

/// Each with what it stands for. Longer ones come first.
const SYMBOLS: [(&str, &str); 28] = [
    ("<=", "<="),
    (">=", ">="),
    ("!=", "!="),
    ("==", "="),
    ("**", "^"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("·", "*"),
    ("×", "*"),
    ("−", "-"),
    ("<", "<"),
    (">", ">"),
    ("=", "="),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    ("{", "{"),
    ("}", "}"),
    (",", ","),
    ("|", "|"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word {
    Name(String),
    Number(i128),
    /// Times [`DECIMAL_SCALE`].
    Fraction(i128),
    Quoted(String),
    /// What stands in the brackets of a pattern.
    Class(String),
    Symbol(&'static str),
    /// A line break or a `;`.
    Break,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub word: Word,
    pub line: usize,
    pub column: usize,
    /// Its place in the text.
    pub bytes: std::ops::Range<usize>,
}

/// What is wrong with a description, and where.
#[derive(Debug)]
pub struct Mistake {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for Mistake {}

/// The last is [`Word::End`].
pub fn tokens(text: &str) -> Result<Vec<Token>, Mistake> {
    let mut tokens = Vec::new();
    let mut at = 0;
    let mut line = 1;
    let mut column = 1;
    let mut is_in_pattern = false;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let scanned = scan(first, rest, is_in_pattern);
        let (word, size) = scanned.map_err(|message| Mistake { line, column, message })?;
        if let Some(word) = word {
            is_in_pattern =
                word != Word::Break && (is_in_pattern || word == Word::Name("is".into()));
            tokens.push(Token { word, line, column, bytes: at..at + size });
        }
        column += rest[..size].chars().count();
        if first == '\n' || first == '\r' && !rest.starts_with("\r\n") {
            line += 1;
            column = 1;
        }
        at += size;
    }
    tokens.push(Token { word: Word::End, line, column, bytes: at..at });
    Ok(tokens)
}

/// The word that the text starts with, if that is no blank or comment, and its size.
fn scan(first: char, text: &str, is_in_pattern: bool) -> Result<(Option<Word>, usize), String> {
    let line = text.split(['\n', '\r']).next().unwrap_or_default();
    let (word, size) = match first {
        '\n' | '\r' | ';' => (Word::Break, 1),
        '#' => return Ok((None, line.len())),
        _ if first.is_whitespace() => return Ok((None, first.len_utf8())),
        '"' | '\'' => {
            let size = line[1..].find(first).ok_or("this quote is not closed")?;
            (Word::Quoted(line[1..=size].to_owned()), size + 2)
        }
        '[' if is_in_pattern => {
            let is_end = |&at: &usize| {
                line[..at].bytes().rev().take_while(|&it| it == b'\\').count() % 2 == 0
            };
            let end = line
                .match_indices(']')
                .map(|(at, _)| at)
                .find(is_end)
                .ok_or("this `[` is not closed")?;
            (Word::Class(line[1..end].to_owned()), end + 1)
        }
        '0'..='9' => number(line)?,
        _ if first.is_alphabetic() || first == '_' => {
            let size =
                line.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(line.len());
            (Word::Name(line[..size].to_owned()), size)
        }
        _ => {
            let found = SYMBOLS.iter().find(|(written, _)| line.starts_with(written));
            let (written, meant) = found.ok_or(format!("{first:?} means nothing here"))?;
            (Word::Symbol(meant), written.len())
        }
    };
    Ok((Some(word), size))
}

/// `12`, `200_000`, `2e5`, `2.5e5`, `0.5` or `1e-3`.
fn number(text: &str) -> Result<(Word, usize), String> {
    let digits_at =
        |at: usize| text[at..].bytes().take_while(|it| it.is_ascii_digit() || *it == b'_').count();
    let mut size = digits_at(0);
    let mut digits = text[..size].to_owned();
    let mut exponent = 0;
    if text[size..].starts_with('.') && digits_at(size + 1) > 0 {
        let fraction = text[size + 1..][..digits_at(size + 1)].replace('_', "");
        exponent = -(fraction.len() as i64);
        digits += &fraction;
        size += 1 + digits_at(size + 1);
    }
    let too_large =
        || format!("a number may have up to {MOST_DIGITS} digits; describe a longer one as a word");
    for mark in ["e-", "e+", "e", "E"] {
        if text[size..].starts_with(mark) && digits_at(size + mark.len()) > 0 {
            let end = size + mark.len() + digits_at(size + mark.len());
            exponent += i64::from(text[size + 1..end].parse::<i16>().map_err(|_| too_large())?);
            size = end;
            break;
        }
    }
    let digits = digits.replace('_', "");
    if digits.len() as i64 + exponent.max(0) > MOST_DIGITS as i64 {
        return Err(too_large());
    }
    let value: i128 = digits.parse().map_err(|_| too_large())?;
    let power = 10_i128.saturating_pow(exponent.unsigned_abs() as u32);
    let word = match exponent {
        0.. => Word::Number(value * power),
        _ if value % power == 0 => Word::Number(value / power),
        _ => Word::Fraction(value.checked_mul(DECIMAL_SCALE).ok_or_else(too_large)? / power),
    };
    Ok((word, size))
}
