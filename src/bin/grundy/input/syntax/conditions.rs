//! The second part of a description: its conditions, as they are written.

use super::cursor::{Cursor, Mention};
use super::lexer::{Mistake, Word};
use crate::input::expr::{Expr, INFINITY, Operator, Relation};
use crate::input::pattern::{Letters, Pattern, Piece};
use crate::input::spec::{Kind, Law, Traits, Wording};

const USUAL_PLACES: u32 = 6;
const MOST_PLACES: i128 = 15;
const LONGEST_PATTERN: usize = 500;

/// Its expressions still count the cursor's mentions.
pub enum Condition {
    Comparison(Side, Relation, Side),
    Kind(Mention, Kind),
    Structure(Vec<Mention>, Law),
    Graph(Vec<Mention>, Traits),
}

#[derive(Clone)]
pub enum Side {
    Whole(Expr),
    /// Times the scale of decimals.
    Fraction(i128),
    Sum(Expr),
}

/// Each, with the text that it is part of.
pub fn all(cursor: &mut Cursor) -> Result<Vec<(Condition, Wording)>, Mistake> {
    let mut conditions = Vec::new();
    loop {
        cursor.skip_breaks();
        if *cursor.peek() == Word::End {
            return Ok(conditions);
        }
        let start = cursor.position();
        let found = one(cursor)?;
        if !matches!(cursor.peek(), Word::Break | Word::End) {
            return Err(cursor.expected("the end of the condition"));
        }
        conditions.extend(found.into_iter().map(|condition| (condition, cursor.since(start))));
    }
}

fn one(cursor: &mut Cursor) -> Result<Vec<Condition>, Mistake> {
    let is_comparison = cursor
        .ahead()
        .any(|word| matches!(word, Word::Symbol(sign) if Relation::of(sign).is_some()));
    if cursor.ahead().any(|word| *word == Word::Name("is".into())) {
        let subjects = names(cursor)?;
        cursor.require("is")?;
        if cursor.sees("even") || cursor.sees("odd") {
            let is_odd = cursor.sees("odd");
            cursor.advance();
            return Ok(parity(cursor, subjects, is_odd));
        }
        let kind = kind(cursor)?;
        return Ok(subjects.into_iter().map(|it| Condition::Kind(it, kind.clone())).collect());
    }
    if is_comparison { chain(cursor) } else { worded(cursor) }
}

/// A condition that starts with what it says.
fn worded(cursor: &mut Cursor) -> Result<Vec<Condition>, Mistake> {
    let laws = [
        ("permutation", Law::Permutation(1)),
        ("distinct", Law::Distinct),
        ("sorted", Law::Ordered(Relation::AtMost)),
        ("increasing", Law::Ordered(Relation::Less)),
        ("nonincreasing", Law::Ordered(Relation::AtLeast)),
        ("decreasing", Law::Ordered(Relation::Greater)),
    ];
    if let Some((_, law)) = laws.into_iter().find(|(word, _)| cursor.takes(word)) {
        if matches!(law, Law::Distinct) && cursor.sees("(") {
            return Ok(vec![Condition::Structure(tuple(cursor)?, law)]);
        }
        return Ok(names(cursor)?
            .into_iter()
            .map(|it| Condition::Structure(vec![it], law.clone()))
            .collect());
    }
    for word in ["even", "odd"] {
        if cursor.takes(word) {
            let subjects = names(cursor)?;
            return Ok(parity(cursor, subjects, word == "odd"));
        }
    }
    let mut traits = Traits::default();
    let start = cursor.position();
    while let Some(word) =
        ["simple", "connected", "acyclic", "forest", "tree"].into_iter().find(|it| cursor.takes(it))
    {
        traits.is_simple |= word == "simple";
        traits.is_connected |= word == "connected" || word == "tree";
        traits.is_acyclic |= word == "acyclic";
        traits.is_forest |= word == "forest" || word == "tree";
    }
    if cursor.position() == start {
        return Err(
            cursor.expected("a condition, such as `1 <= n <= 9`, `distinct a` or `tree (u, v)`")
        );
    }
    Ok(vec![Condition::Graph(tuple(cursor)?, traits)])
}

fn parity(cursor: &mut Cursor, subjects: Vec<Mention>, is_odd: bool) -> Vec<Condition> {
    let mut conditions = Vec::new();
    for subject in subjects {
        let remainder = Expr::of(Operator::Remainder, cursor.mention(subject), Expr::Number(2));
        conditions.push(Condition::Comparison(
            Side::Whole(remainder),
            Relation::Equal,
            Side::Whole(Expr::Number(is_odd.into())),
        ));
    }
    conditions
}

fn names(cursor: &mut Cursor) -> Result<Vec<Mention>, Mistake> {
    let mut names = vec![cursor.name()?];
    while cursor.takes(",") {
        names.push(cursor.name()?);
    }
    Ok(names)
}

fn tuple(cursor: &mut Cursor) -> Result<Vec<Mention>, Mistake> {
    cursor.require("(")?;
    let names = names(cursor)?;
    cursor.require(")")?;
    Ok(names)
}

/// `1 <= x, y <= n`.
fn chain(cursor: &mut Cursor) -> Result<Vec<Condition>, Mistake> {
    let mut conditions = Vec::new();
    let mut before = sides(cursor)?;
    let mut links = 0;
    while let Word::Symbol(sign) = cursor.peek()
        && let Some(relation) = Relation::of(sign)
    {
        cursor.advance();
        let start = cursor.position();
        let after = sides(cursor)?;
        links += 1;
        let goes_on = matches!(cursor.peek(), Word::Symbol(sign) if Relation::of(sign).is_some());
        let has_number = after.iter().any(|side| matches!(side, Side::Whole(Expr::Number(_))));
        if after.len() > 1 && goes_on && (has_number || links > 1 && cursor.sees("!=")) {
            return Err(super::cursor::mistake(
                &cursor.since(start),
                "put `;` between two conditions, and not a comma".into(),
            ));
        }
        for left in &before {
            for right in &after {
                conditions.push(Condition::Comparison(left.clone(), relation, right.clone()));
            }
        }
        before = after;
    }
    if conditions.is_empty() { Err(cursor.expected("a comparison")) } else { Ok(conditions) }
}

fn sides(cursor: &mut Cursor) -> Result<Vec<Side>, Mistake> {
    let mut sides = Vec::new();
    let mut is_sum = false;
    loop {
        is_sum |= cursor.takes("sum");
        let is_negative = cursor.sees("-");
        let next = cursor.ahead().nth(usize::from(is_negative)).cloned();
        if let Some(Word::Fraction(scaled)) = next {
            cursor.takes("-");
            cursor.advance();
            sides.push(Side::Fraction(if is_negative { -scaled } else { scaled }));
        } else {
            let expr = cursor.expression()?;
            sides.push(if is_sum { Side::Sum(expr) } else { Side::Whole(expr) });
        }
        if sides.len() > 50 || !cursor.takes(",") {
            return Ok(sides);
        }
    }
}

fn kind(cursor: &mut Cursor) -> Result<Kind, Mistake> {
    if cursor.takes("decimal") {
        let Word::Number(places @ 0..=MOST_PLACES) = *cursor.peek() else {
            return Ok(Kind::Decimal { places: USUAL_PLACES });
        };
        cursor.advance();
        return Ok(Kind::Decimal { places: places as u32 });
    }
    if cursor.takes("word") {
        return Ok(Kind::Word(Pattern::any()));
    }
    let mut choices = vec![pieces(cursor)?];
    while cursor.takes("|") {
        choices.push(pieces(cursor)?);
    }
    if choices.iter().map(Vec::len).sum::<usize>() > LONGEST_PATTERN {
        return Err(cursor.mistake(format!("a pattern may have up to {LONGEST_PATTERN} parts")));
    }
    Ok(Kind::Word(Pattern { choices }))
}

fn pieces(cursor: &mut Cursor) -> Result<Vec<Piece>, Mistake> {
    let mut pieces = Vec::new();
    loop {
        match cursor.peek().clone() {
            Word::Quoted(text) => {
                cursor.advance();
                pieces.extend(text.bytes().map(|byte| Piece::once(Letters::of([byte]))));
            }
            Word::Class(class) => {
                let letters = Letters::parse(&class).map_err(|message| cursor.mistake(message))?;
                cursor.advance();
                let [least, most] = repeats(cursor)?;
                pieces.push(Piece { letters, least, most });
            }
            _ if pieces.is_empty() => {
                return Err(cursor.expected(
                    "a pattern such as `[a-z]+`, or `word`, `decimal`, `even` or `odd`",
                ));
            }
            _ => return Ok(pieces),
        }
    }
}

fn repeats(cursor: &mut Cursor) -> Result<[Expr; 2], Mistake> {
    if cursor.takes("+") {
        return Ok([1, INFINITY].map(Expr::Number));
    }
    if cursor.takes("*") {
        return Ok([0, INFINITY].map(Expr::Number));
    }
    if !cursor.takes("{") {
        return Ok([1, 1].map(Expr::Number));
    }
    let least = cursor.expression()?;
    let most = if cursor.takes(",") { cursor.expression()? } else { least.clone() };
    cursor.require("}")?;
    Ok([least, most])
}
