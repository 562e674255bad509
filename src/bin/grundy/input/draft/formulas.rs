//! Finds the comparisons in a sentence: `1 ≤ l, r ≤ n`.

use std::ops::Range;

use super::tokens::Token;

const DEEPEST: usize = 8;

/// The tokens of one expression.
pub type Term = Vec<Token>;

#[derive(Clone, Debug, Default)]
pub struct Chain {
    /// One more than there are relations. None is empty.
    pub sides: Vec<Vec<Term>>,
    pub relations: Vec<char>,
    pub span: Range<usize>,
}

pub fn is_constant(term: &[Token]) -> bool {
    term.iter().all(|token| token.name().is_none() && !token.is("…"))
}

/// Where the expression that starts here ends.
pub fn term_end(tokens: &[Token], start: usize) -> Option<usize> {
    expression(tokens, start, 0)
}

fn expression(tokens: &[Token], start: usize, depth: usize) -> Option<usize> {
    let mut end = operand(tokens, start, depth)?;
    while let Some(next) = tokens.get(end) {
        let is_product = match next {
            Token::Name(_) | Token::Sign('(') => !tokens[end - 1].is("…"),
            Token::Number(digits) => tokens[end - 1].is(")") && digits == "2",
            _ => false,
        };
        let has_operator = next.is_among("+ - * / ^");
        let further = operand(tokens, end + usize::from(has_operator), depth);
        match further.filter(|_| has_operator || is_product) {
            Some(further) => end = further,
            None => break,
        }
    }
    Some(end)
}

fn operand(tokens: &[Token], start: usize, depth: usize) -> Option<usize> {
    let token = tokens.get(start).filter(|_| depth < DEEPEST)?;
    let closed = |end: usize, sign: &str| tokens.get(end)?.is(sign).then_some(end + 1);
    match token {
        Token::Name(_) | Token::Number(_) | Token::Sign('…') => Some(start + 1),
        Token::Sign('-' | '∑') => operand(tokens, start + 1, depth + 1),
        Token::Word(word) if ["min", "max", "len"].contains(&word.as_str()) => {
            operand(tokens, start + 1, depth + 1)
        }
        Token::Sign('|') => closed(expression(tokens, start + 1, depth + 1)?, "|"),
        Token::Sign('(') => {
            let mut end = expression(tokens, start + 1, depth + 1)?;
            while tokens.get(end)?.is(",") {
                end = expression(tokens, end + 1, depth + 1)?;
            }
            closed(end, ")")
        }
        _ => None,
    }
}

pub fn chains(tokens: &[Token]) -> Vec<Chain> {
    let mut chains = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let (chain, end) = chain_at(tokens, at);
        if !chain.relations.is_empty() {
            chains.push(chain);
        }
        at = end.max(at + 1);
    }
    chains
}

/// The expressions from here on that commas part, each with its place.
fn listed(tokens: &[Token], mut at: usize) -> Vec<Range<usize>> {
    let mut terms = Vec::new();
    while let Some(end) = term_end(tokens, at) {
        terms.push(at..end);
        if !tokens.get(end).is_some_and(|next| next.is(",")) {
            break;
        }
        at = end + 1;
    }
    terms
}

/// Also gives where to look for the next.
fn chain_at(tokens: &[Token], start: usize) -> (Chain, usize) {
    let relation_at = |at: usize| match tokens.get(at) {
        Some(token @ Token::Sign(sign)) if token.is_relation() => Some(*sign),
        _ => None,
    };
    let terms_of =
        |places: &[Range<usize>]| places.iter().map(|it| tokens[it.clone()].to_vec()).collect();
    let mut first = listed(tokens, start);
    // In "contains n, 1 ≤ n", the chain starts with the number.
    if let Some(number) = first.iter().rposition(|it| is_constant(&tokens[it.clone()])) {
        first.drain(..(number + 1).min(first.len() - 1));
    }
    let Some(mut end) = first.last().map(|last| last.end) else { return (Chain::default(), start) };
    let mut chain = Chain { sides: vec![terms_of(&first)], ..Chain::default() };
    while let Some(relation) = relation_at(end) {
        let mut side = listed(tokens, end + 1);
        let Some(last) = side.last() else { break };
        let next = relation_at(last.end);
        let is_new = |place: &Range<usize>| {
            let term = &tokens[place.clone()];
            !is_constant(term) && !chain.sides.iter().flatten().any(|earlier| earlier == term)
        };
        let starts_with_bound =
            chain.relations.is_empty() && !matches!(chain.sides[0][0][..], [Token::Name(_)]);
        let limit = term_end(tokens, last.end + 1).filter(|&end| relation_at(end).is_none());
        let ends_with_number = limit.is_some_and(|end| is_constant(&tokens[last.end + 1..end]));
        let runs_on = match next {
            Some(next) => {
                rises(next).is_some()
                    && rises(next) == rises(relation)
                    && (starts_with_bound || ends_with_number)
            }
            None => starts_with_bound,
        };
        // The comma starts another chain.
        if !(runs_on && side.iter().all(is_new)) {
            side.truncate(1);
        }
        end = side[side.len() - 1].end;
        chain.relations.push(relation);
        chain.sides.push(terms_of(&side));
    }
    chain.span = first[0].start..end;
    (chain, end)
}

fn rises(relation: char) -> Option<bool> {
    match relation {
        '<' | '≤' => Some(true),
        '>' | '≥' => Some(false),
        _ => None,
    }
}
