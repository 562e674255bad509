//! What a word may look like: `[a-z]+`, `[#.]{w}`, `"L" | "R"`.

use super::expr::{Expr, INFINITY, Operator};

#[derive(Clone, Debug)]
pub struct Pattern {
    /// Never empty.
    pub choices: Vec<Vec<Piece>>,
}

/// Some letters from one set.
#[derive(Clone, Debug)]
pub struct Piece {
    pub letters: Letters,
    pub least: Expr,
    pub most: Expr,
}

#[derive(Clone, Debug)]
pub struct Letters {
    /// As they were written, and never empty.
    pub listed: Vec<u8>,
    has: Box<[bool; 256]>,
}

impl Letters {
    pub fn of(bytes: impl IntoIterator<Item = u8>) -> Letters {
        let mut letters = Letters { listed: Vec::new(), has: Box::new([false; 256]) };
        for byte in bytes {
            if !std::mem::replace(&mut letters.has[usize::from(byte)], true) {
                letters.listed.push(byte);
            }
        }
        letters
    }

    /// What stands between the brackets of `[a-z_]`.
    pub fn parse(class: &str) -> Result<Letters, String> {
        let mut bytes = Vec::new();
        let mut rest = class.as_bytes();
        if !class.is_ascii() || class.is_empty() {
            return Err("a set of letters needs at least one, and only ASCII".to_owned());
        }
        while !rest.is_empty() {
            rest = match rest {
                [b'\\', byte, others @ ..] => {
                    bytes.push(*byte);
                    others
                }
                [first, b'-', last, others @ ..] => {
                    if first > last {
                        return Err(format!(
                            "`{}-{}` runs backwards; put a `-` last",
                            *first as char, *last as char
                        ));
                    }
                    bytes.extend(*first..=*last);
                    others
                }
                _ => {
                    bytes.push(rest[0]);
                    &rest[1..]
                }
            };
        }
        Ok(Letters::of(bytes))
    }

    pub fn has(&self, byte: u8) -> bool {
        self.has[usize::from(byte)]
    }
}

impl Piece {
    pub fn once(letters: Letters) -> Piece {
        Piece { letters, least: Expr::Number(1), most: Expr::Number(1) }
    }
}

impl Pattern {
    /// Any word is read as one, and those that are made have small letters.
    pub fn any() -> Pattern {
        let mut letters = Letters::of(b'a'..=b'z');
        for byte in b'!'..=u8::MAX {
            letters.has[usize::from(byte)] = true;
        }
        Pattern {
            choices: vec![vec![Piece { most: Expr::Number(INFINITY), ..Piece::once(letters) }]],
        }
    }

    /// Whether it takes the rest of its line.
    pub fn has_blanks(&self) -> bool {
        self.choices.iter().flatten().any(|piece| piece.letters.has(b' '))
    }

    /// The least and the greatest length.
    pub fn lengths(&self) -> [Expr; 2] {
        let total = |pieces: &Vec<Piece>, side: fn(&Piece) -> &Expr| {
            let lengths = pieces.iter().map(|piece| side(piece).clone());
            lengths.reduce(|a, b| Expr::of(Operator::Add, a, b)).unwrap_or(Expr::Number(0))
        };
        let over_choices = |operator, side| {
            let totals = self.choices.iter().map(|pieces| total(pieces, side));
            totals.reduce(|a, b| Expr::of(operator, a, b)).unwrap_or(Expr::Number(0))
        };
        [
            over_choices(Operator::Min, |piece| &piece.least),
            over_choices(Operator::Max, |piece| &piece.most),
        ]
    }

    /// Each piece takes all that it can, short of what the later ones need.
    pub fn matches(&self, word: &[u8], evaluate: &impl Fn(&Expr) -> i128) -> bool {
        self.choices.iter().any(|pieces| {
            let mut needed: i128 =
                pieces.iter().map(|piece| evaluate(&piece.least).clamp(0, 1 << 60)).sum();
            let mut rest = word;
            for piece in pieces {
                let least = evaluate(&piece.least).clamp(0, 1 << 60);
                needed -= least;
                let room = (rest.len() as i128 - needed).min(evaluate(&piece.most)).max(0);
                let taken = rest[..room as usize]
                    .iter()
                    .take_while(|&&byte| piece.letters.has(byte))
                    .count();
                if (taken as i128) < least {
                    return false;
                }
                rest = &rest[taken..];
            }
            rest.is_empty()
        })
    }
}
