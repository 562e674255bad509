//! Reads tokens one by one, and expressions from them.

use super::lexer::{Mistake, Token, Word};
use crate::input::expr::{Expr, Operator};
use crate::input::spec::Wording;

/// Expressions recurse, so one may have only so many parts.
const MOST_PARTS: usize = 200;
pub const KEYWORDS: [&str; 8] = ["times", "until", "where", "is", "sum", "len", "min", "max"];

/// A name in an expression. Until it is resolved, `Expr::Value` counts these and not variables.
#[derive(Clone)]
pub struct Mention {
    pub name: String,
    pub is_length: bool,
    pub at: Wording,
}

pub struct Cursor<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    at: usize,
    parts: usize,
    pub mentions: Vec<Mention>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, tokens: Vec<Token>) -> Self {
        Cursor { text, tokens, at: 0, parts: 0, mentions: Vec::new() }
    }

    pub fn peek(&self) -> &Word {
        &self.tokens[self.at].word
    }

    /// What is left of the line.
    pub fn ahead(&self) -> impl Iterator<Item = &Word> {
        let words = self.tokens[self.at..].iter().map(|token| &token.word);
        words.take_while(|word| !matches!(word, Word::Break | Word::End))
    }

    pub fn advance(&mut self) {
        self.at = (self.at + 1).min(self.tokens.len() - 1);
    }

    pub fn sees(&self, wanted: &str) -> bool {
        match self.peek() {
            Word::Name(name) => name == wanted,
            Word::Symbol(symbol) => *symbol == wanted,
            _ => false,
        }
    }

    pub fn takes(&mut self, wanted: &str) -> bool {
        let is_there = self.sees(wanted);
        if is_there {
            self.advance();
        }
        is_there
    }

    pub fn require(&mut self, wanted: &str) -> Result<(), Mistake> {
        if self.takes(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    pub fn skip_breaks(&mut self) {
        while *self.peek() == Word::Break {
            self.advance();
        }
    }

    pub fn position(&self) -> usize {
        self.at
    }

    /// What has been read since this position.
    pub fn since(&self, position: usize) -> Wording {
        let first = &self.tokens[position];
        let end = self.tokens[self.at.max(position + 1) - 1].bytes.end;
        Wording {
            line: first.line,
            column: first.column,
            text: self.text[first.bytes.start..end].to_owned(),
        }
    }

    pub fn mistake(&self, message: String) -> Mistake {
        mistake(&self.since(self.at), message)
    }

    pub fn expected(&self, what: &str) -> Mistake {
        let found = match self.peek() {
            Word::Break => "the end of the line".to_owned(),
            Word::End => "the end of the description".to_owned(),
            _ => format!("`{}`", self.since(self.at).text),
        };
        self.mistake(format!("expected {what}, found {found}"))
    }

    pub fn name(&mut self) -> Result<Mention, Mistake> {
        let at = self.since(self.at);
        match self.peek().clone() {
            Word::Name(name) if !KEYWORDS.contains(&name.as_str()) => {
                self.advance();
                Ok(Mention { name, is_length: false, at })
            }
            _ => Err(self.expected("a name")),
        }
    }

    pub fn expression(&mut self) -> Result<Expr, Mistake> {
        self.parts = 0;
        self.terms()
    }

    fn terms(&mut self) -> Result<Expr, Mistake> {
        let mut total = self.factors()?;
        while self.sees("+") || self.sees("-") {
            let operator = if self.sees("+") { Operator::Add } else { Operator::Subtract };
            self.advance();
            total = Expr::of(operator, total, self.factors()?);
        }
        Ok(total)
    }

    fn factors(&mut self) -> Result<Expr, Mistake> {
        let mut product = self.power()?;
        loop {
            // As in `2n` and `n(n - 1)`.
            let is_adjacent = self.tokens[self.at].bytes.start
                == self.tokens[self.at - 1].bytes.end
                && (self.sees("(") || matches!(self.peek(), Word::Name(_)));
            let operator = if self.takes("/") {
                Operator::Divide
            } else if self.takes("%") {
                Operator::Remainder
            } else if self.takes("*") || is_adjacent {
                Operator::Multiply
            } else {
                return Ok(product);
            };
            product = Expr::of(operator, product, self.power()?);
        }
    }

    fn power(&mut self) -> Result<Expr, Mistake> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(self.mistake(format!("an expression may have up to {MOST_PARTS} parts")));
        }
        if self.takes("-") {
            return Ok(Expr::of(Operator::Subtract, Expr::Number(0), self.power()?));
        }
        let base = self.atom()?;
        if self.takes("^") { Ok(Expr::of(Operator::Power, base, self.power()?)) } else { Ok(base) }
    }

    fn atom(&mut self) -> Result<Expr, Mistake> {
        if let Word::Number(number) = *self.peek() {
            self.advance();
            return Ok(Expr::Number(number));
        }
        if self.takes("(") {
            let inner = self.terms()?;
            self.require(")")?;
            return Ok(inner);
        }
        if self.sees("min") || self.sees("max") {
            return self.extreme();
        }
        if !self.sees("len") && !self.sees("|") && !matches!(self.peek(), Word::Name(_)) {
            return Err(self.expected("a whole number or a name"));
        }
        let mut closer = self.takes("|").then_some("|");
        if closer.is_none() && self.takes("len") {
            self.require("(")?;
            closer = Some(")");
        }
        let mention = Mention { is_length: closer.is_some(), ..self.name()? };
        if self.sees("[") {
            return Err(
                self.mistake(format!("write `{}` alone; it stands for each element", mention.name))
            );
        }
        if let Some(closer) = closer {
            self.require(closer)?;
        }
        Ok(self.mention(mention))
    }

    pub fn mention(&mut self, mention: Mention) -> Expr {
        self.mentions.push(mention);
        Expr::Value(self.mentions.len() - 1)
    }

    fn extreme(&mut self) -> Result<Expr, Mistake> {
        let operator = if self.sees("min") { Operator::Min } else { Operator::Max };
        self.advance();
        self.require("(")?;
        let mut result = self.terms()?;
        self.require(",")?;
        loop {
            result = Expr::of(operator, result, self.terms()?);
            if !self.takes(",") {
                break;
            }
        }
        self.require(")")?;
        Ok(result)
    }
}

pub fn mistake(at: &Wording, message: String) -> Mistake {
    Mistake { line: at.line, column: at.column, message }
}
