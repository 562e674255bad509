//! From a statement's formulas to conditions.

use super::formulas::{Chain, Term, is_constant};
use super::sheet::Sheet;
use super::statement::Part;
use super::tokens::Token;
use crate::input::expr::Id;

pub fn read(sheet: &mut Sheet) {
    for (index, sentence) in sheet.sentences.iter().enumerate().filter(|(_, it)| it.is_binding()) {
        // What holds for a part of the tests, or for a part of the input, bounds nothing.
        if sentence.says("subtask|subtasks|%|worth|hack|hacks") {
            continue;
        }
        for chain in &sentence.chains {
            let before = &sentence.tokens[..chain.span.start];
            let clause =
                before.rsplit(|token| token.is_among(", ; ( : then")).next().unwrap_or_default();
            let is_condition = clause.iter().any(|token| token.is_among("if when unless"));
            let is_case = before.iter().any(|token| token.is_among("if when unless such"));
            let is_bound = chain.relations.iter().any(|relation| !"=≠".contains(*relation));
            let is_definition = chain.relations == ['=']
                && sentence.part != Part::Constraints
                && !sentence.says("guaranteed");
            let is_example =
                !is_bound && before.iter().any(|token| token.is_among("such exists some"));
            let is_explained = sentence
                .tokens
                .get(chain.span.end)
                .is_some_and(|next| next.is_among("means denotes indicates"));
            if is_explained
                || is_condition
                || is_definition
                || is_example
                || is_for_subtask(sheet, chain)
            {
                continue;
            }
            let is_total = before.iter().rev().take(3).any(|token| token.is("sum"));
            let found = conditions(sheet, chain).filter(|_| !is_total);
            if found.is_none() && (is_case || is_total)
                || found.is_some_and(|found| add_all(sheet, index, &found))
            {
                continue;
            }
            if !is_bound {
                sheet.doubtful.insert(index);
                continue;
            }
            sheet.missed.insert(index);
            for (at, &relation) in chain.relations.iter().enumerate() {
                let link = Chain {
                    sides: chain.sides[at..at + 2].to_vec(),
                    relations: vec![relation],
                    span: 0..0,
                };
                add_all(sheet, index, &conditions(sheet, &link).unwrap_or_default());
            }
        }
    }
}

/// Whether another sentence lets the same things be larger.
fn is_for_subtask(sheet: &Sheet, chain: &Chain) -> bool {
    let limited = |chain: &Chain| {
        let [.., subjects, limit] = &chain.sides[..] else { return None };
        let ([Token::Number(limit)], Some('≤' | '<')) = (&limit[0][..], chain.relations.last())
        else {
            return None;
        };
        Some((subjects.clone(), limit.parse::<f64>().ok()?))
    };
    let Some((subjects, limit)) = limited(chain) else { return false };
    let others = sheet.sentences.iter().filter(|it| it.is_binding()).flat_map(|it| &it.chains);
    others.filter_map(limited).any(|(own, higher)| own == subjects && higher > limit)
}

/// Takes from the legend what bounds a variable that still lacks a bound.
pub fn read_legend(sheet: &mut Sheet) {
    for (index, sentence) in
        sheet.sentences.iter().enumerate().filter(|(_, it)| it.part == Part::Legend)
    {
        for chain in sentence.chains.iter().filter(|chain| !chain.relations.contains(&'=')) {
            let ranges = sheet.ranges();
            let named = sheet.named_in(&sentence.tokens[chain.span.clone()]);
            if named.iter().any(|&id| !ranges[id].has_low() || !ranges[id].has_high()) {
                add_all(sheet, index, &conditions(sheet, chain).unwrap_or_default());
            }
        }
    }
}

/// The ways to read one condition, the likeliest first.
type Ways = Vec<String>;

/// Tells whether the samples keep them all.
fn add_all(sheet: &mut Sheet, sentence: usize, found: &[Ways]) -> bool {
    let mut has_all = true;
    for ways in found {
        has_all &= ways.iter().any(|way| sheet.add_from(sentence, way));
    }
    has_all
}

/// `None` if it cannot be read.
fn conditions(sheet: &Sheet, chain: &Chain) -> Option<Vec<Ways>> {
    let tokens: Vec<Token> = chain.sides.concat().concat();
    let is_of_places = tokens
        .iter()
        .flat_map(Token::name)
        .any(|it| (it.is_place() || it.base == "k") && sheet.meant_by(it).is_empty());
    let has_element = tokens.iter().flat_map(Token::name).any(|it| !it.index.is_empty());
    let is_huge = |token: &Token| matches!(token, Token::Number(it) if it.parse::<f64>().is_ok_and(|it| it >= 1e32));
    if is_of_places && !has_element
        || is_constant(&tokens)
        || tokens.iter().any(is_huge)
            && sheet.named_in(&tokens).iter().all(|id| sheet.words.contains(id))
    {
        return Some(Vec::new());
    }
    if let Some(found) = distinctness(sheet, chain).or_else(|| total(sheet, chain)) {
        return Some(vec![vec![found]]);
    }
    let mut found = Vec::new();
    let chain = without_orders(sheet, chain, &mut found);
    if chain.relations.is_empty() {
        return Some(found);
    }
    if let Some(both_signs) = absolute(sheet, &chain) {
        found.push(vec![both_signs]);
        return Some(found);
    }
    let mut text = side(sheet, &chain.sides[0])?;
    for (relation, terms) in chain.relations.iter().zip(&chain.sides[1..]) {
        text += &format!(" {} {}", sign(*relation), side(sheet, terms)?);
    }
    found.push(readings(sheet, &tokens, text));
    Some(found)
}

pub fn sign(relation: char) -> &'static str {
    match relation {
        '<' => "<",
        '≤' => "<=",
        '≥' => ">=",
        '>' => ">",
        '≠' => "!=",
        _ => "=",
    }
}

fn side(sheet: &Sheet, terms: &[Term]) -> Option<String> {
    let mut texts = Vec::new();
    for term in terms {
        let own = match &term[..] {
            [Token::Sign('…')] => Vec::new(),
            // The second half of an index, as in `ai,j`.
            [Token::Name(name)]
                if name.is_place() && terms.len() > 1 && sheet.meant_by(name).is_empty() =>
            {
                Vec::new()
            }
            [Token::Name(name)] if sheet.meant_by(name).len() > 1 => {
                sheet.meant_by(name).iter().map(|&id| sheet.names[id].clone()).collect()
            }
            _ => vec![sheet.written(term)?],
        };
        for text in own {
            if !texts.contains(&text) {
                texts.push(text);
            }
        }
    }
    (!texts.is_empty()).then(|| texts.join(", "))
}

/// In a description `i` counts from 1, and on a copied page `n2` may have been n/2.
fn readings(sheet: &Sheet, tokens: &[Token], text: String) -> Ways {
    let names = || tokens.iter().flat_map(Token::name);
    if names().any(|name| name.is_place() && sheet.meant_by(name).is_empty()) {
        let ids = sheet.named_in(tokens);
        let first =
            ids.iter().find_map(|&id| sheet.mentions[id].as_ref()?.first_index).unwrap_or(1);
        let place = super::plain::pattern!(r"\bi\b");
        let shifted = |first: i32| match first {
            0 => place.replace_all(&text, "i - 1").into_owned(),
            2 => place.replace_all(&text, "i + 1").into_owned(),
            _ => text.clone(),
        };
        return vec![shifted(first), shifted(first + 1)];
    }
    let has_lost_fraction =
        names().any(|name| name.index == "2" && sheet.meant_by(name).is_empty());
    if has_lost_fraction && text.contains("^2") {
        return vec![text.replace("^2", " / 2") + "  # a guess", text];
    }
    let as_power =
        super::plain::pattern!(r"\b2 \* ([a-z])\b").replace_all(&text, "2^$1").into_owned();
    let is_surely_power = super::plain::pattern!(r"< 2 \* [a-z]$|2 \* [a-z] - 1$").is_match(&text)
        && text.starts_with("0 ");
    if is_surely_power { vec![as_power, text] } else { vec![text, as_power] }
}

/// The one variable that a side names, if it is nothing but an element of a list.
fn element(sheet: &Sheet, terms: &[Term]) -> Option<Id> {
    let name = match terms {
        [term] if term.len() == 1 => term[0].name()?,
        // `a_{i+1}` is copied as `ai+1`.
        [term] if term.len() == 3 && term[2].is("1") => term[0].name()?,
        _ => return None,
    };
    let [id] = sheet.meant_by(name)[..] else { return None };
    (!name.index.is_empty() && sheet.depth(id) > 0).then_some(id)
}

/// `a_i ≠ a_j`, and `(x_i, y_i) ≠ (x_j, y_j)`.
fn distinctness(sheet: &Sheet, chain: &Chain) -> Option<String> {
    let ([left, right], ['≠']) = (&chain.sides[..], &chain.relations[..]) else { return None };
    let ids = sheet.named_in(&left[0]);
    let is_other_element = right[0]
        .iter()
        .flat_map(Token::name)
        .all(|name| name.has_running_index() && !name.index.contains(['+', '-']));
    if ids.is_empty()
        || ids != sheet.named_in(&right[0])
        || !is_other_element
        || left[0].len() != right[0].len()
    {
        return None;
    }
    let names: Vec<&str> = ids.iter().map(|&id| sheet.names[id].as_str()).collect();
    Some(if let [only] = names[..] {
        format!("distinct {only}")
    } else {
        format!("distinct ({})", names.join(", "))
    })
}

/// `∑ n ≤ 2e5`, and `a_1 + … + a_n ≤ 2e5`.
fn total(sheet: &Sheet, chain: &Chain) -> Option<String> {
    let is_sum = |terms: &Vec<Term>| {
        terms[0][0].is("∑") || terms[0].windows(2).any(|pair| pair[0].is("+") && pair[1].is("…"))
    };
    let at = chain.sides.iter().position(is_sum).filter(|at| at + 2 == chain.sides.len())?;
    let mut summed = Vec::new();
    for term in &chain.sides[at] {
        let first = if term[0].is("∑") {
            &term[1..]
        } else {
            term.split(|token| token.is("+")).next()?
        };
        summed.push(sheet.written(first)?);
    }
    let limit = sheet.written(&chain.sides[at + 1][0])?;
    Some(format!("sum {} {} {limit}", summed.join(", "), sign(chain.relations[at])))
}

/// Folds `a_1 < a_2 < … < a_n` into one side, and adds the order to `found`.
fn without_orders(sheet: &Sheet, chain: &Chain, found: &mut Vec<Ways>) -> Chain {
    let mut folded = Chain { sides: vec![chain.sides[0].clone()], ..Chain::default() };
    for (&relation, terms) in chain.relations.iter().zip(&chain.sides[1..]) {
        let last = &folded.sides[folded.sides.len() - 1];
        let is_dots = terms[0] == [Token::Sign('…')];
        match element(sheet, last) {
            Some(id) if relation != '≠' && (is_dots || element(sheet, terms) == Some(id)) => {
                let orders = if "<>".contains(relation) {
                    ["increasing", "decreasing"]
                } else {
                    ["sorted", "nonincreasing"]
                };
                found.push(orders.map(|order| format!("{order} {}", sheet.names[id])).to_vec());
                let at = folded.sides.len() - 1;
                folded.sides[at][0].truncate(1);
            }
            _ => {
                folded.relations.push(relation);
                folded.sides.push(terms.clone());
            }
        }
    }
    folded
}

/// `|x|, |y| ≤ 9`, of numbers.
fn absolute(sheet: &Sheet, chain: &Chain) -> Option<String> {
    let [.., inside, limit] = &chain.sides[..] else { return None };
    let mut names = Vec::new();
    for term in inside {
        let [Token::Sign('|'), Token::Name(name), Token::Sign('|')] = &term[..] else {
            return None;
        };
        let ids = sheet.meant_by(name);
        if ids.is_empty() || ids.iter().any(|id| sheet.words.contains(id)) {
            return None;
        }
        names.extend(ids.iter().map(|&id| sheet.names[id].clone()));
    }
    let relation = sign(*chain.relations.last().filter(|it| "<≤".contains(**it))?);
    let limit = sheet.written(&limit[0])?;
    let lowest = if limit.contains(' ') { format!("-({limit})") } else { format!("-{limit}") };
    let mut text = format!("{lowest} {relation} {} {relation} {limit}", names.join(", "));
    if chain.sides.len() == 3 && (chain.sides[0][0][0].is("1") || chain.relations[0] == '<') {
        text += &format!("; {} != 0", names.join(", "));
    }
    Some(text)
}
