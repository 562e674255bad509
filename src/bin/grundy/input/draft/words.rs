//! Which variables are words, and what they look like.

use std::collections::BTreeSet;

use super::mentions::{self, Extent, Noun};
use super::plain::pattern;
use super::sheet::Sheet;
use super::statement::{Part, Sentence};
use super::tokens::{self, Token};
use crate::input::expr::Id;
use crate::input::infer::Step;
use crate::input::syntax::MOST_DIGITS;

/// The words that name a set of letters.
const ALPHABETS: [(&str, &str); 7] = [
    ("lowercase|lower case|lower - case|small|a — z|a - z", "a-z"),
    ("uppercase|upper case|upper - case|capital|A — Z|A - Z", "A-Z"),
    ("digits|digit|0 , … , 9", "0-9"),
    ("binary|bit string|bits", "01"),
    ("bracket sequence|parentheses", "()"),
    ("latin letters|english letters|english alphabet", "a-zA-Z"),
    ("alphanumeric", "a-zA-Z0-9"),
];

/// Says which are words. Digits may be one too, if the statement speaks of them so.
pub fn find(sheet: &mut Sheet) {
    for id in sheet.ids() {
        let observed = sheet.observed;
        if !observed.loose.variables[id].is_word() {
            continue;
        }
        let is_number = observed.range(id).is_some() || observed.is_decimal(id);
        let is_digits =
            observed.tokens[id].iter().all(|token| token.bytes().all(|byte| byte.is_ascii_digit()));
        if !is_number || is_digits && is_called_text(sheet, id) {
            let name = &sheet.names[id];
            let namesakes: Vec<Id> =
                sheet.ids().filter(|&other| sheet.names[other] == *name).collect();
            sheet.words.extend(namesakes);
        }
    }
    for id in sheet.ids() {
        if let Some((sentence, digits)) = huge_bound(sheet, id) {
            sheet.words.insert(id);
            let name = &sheet.names[id];
            let ways = [
                format!("{name} is [1-9][0-9]{{0, {}}}", digits - 1),
                format!("{name} is [0-9]{{1, {digits}}}"),
            ];
            ways.iter().any(|way| sheet.add_from(sentence, way));
        }
    }
}

/// The sentence that bounds it by a power of ten too large for a number, and that power.
fn huge_bound(sheet: &Sheet, id: Id) -> Option<(usize, usize)> {
    for (index, sentence) in sheet.sentences.iter().enumerate().filter(|(_, it)| it.is_binding()) {
        for chain in &sentence.chains {
            let tokens = &sentence.tokens[chain.span.clone()];
            if let Some(Token::Number(limit)) = tokens.last()
                && let Some(digits) = limit.strip_prefix("1e").and_then(|power| power.parse().ok())
                && digits >= MOST_DIGITS
                && sheet.named_in(tokens).contains(&id)
            {
                return Some((index, digits));
            }
        }
    }
    None
}

fn is_called_text(sheet: &Sheet, id: Id) -> bool {
    let Some(mention) = &sheet.mentions[id] else { return false };
    let variable = &sheet.observed.loose.variables[id];
    let is_short = sheet.observed.tokens[id].iter().all(|token| token.len() == 1);
    let is_own = |token: &Token| token.name().is_some_and(|name| name.base == mention.base);
    let is_called_string = sheet.sentences.iter().filter(|it| it.part != Part::Other).any(|it| {
        let follows_noun =
            it.tokens.windows(2).any(|pair| pair[0].is_among("string strings") && is_own(&pair[1]));
        let is_subject = it.tokens.iter().take(3).any(is_own)
            && it.says("string|strings|consists of|consist of|consisting of")
            && it.part == Part::Constraints;
        follows_noun || is_subject
    });
    let is_list = sheet.observed.outline.iter().any(|step| matches!(step, Step::Line(_, Some(_))));
    let is_in_block =
        sheet.sentences.get(mention.sentence).is_some_and(|it| it.part == Part::Format);
    let is_row = mention.extent == Extent::Run
        && is_in_block
        && !is_short
        && !is_list
        && variable.scope.len() < 2;
    let has_digits = sheet.sentences.iter().any(|it| {
        it.is_binding()
            && it.tokens.iter().any(is_own)
            && it.says("consists of exactly")
            && it.says("digits")
    });
    has_digits
        || mention.noun == Noun::Text && !is_short
        || mention.noun != Noun::Number && (is_called_string || is_row)
}

/// The sentences that speak of it.
fn about(sheet: &Sheet, id: Id) -> Vec<usize> {
    let mut found = Vec::new();
    for (index, sentence) in sheet.sentences.iter().enumerate().filter(|(_, it)| it.is_binding()) {
        let named = sheet.named_in(&sentence.tokens);
        let names_a_word = named.iter().any(|other| sheet.words.contains(other));
        let is_latest =
            sheet.latest(index, usize::MAX, |other| sheet.words.contains(&other)).contains(&id);
        if named.contains(&id) || !names_a_word && (is_latest || sentence.says("both|all|strings"))
        {
            found.push(index);
        }
    }
    found
}

pub fn describe(sheet: &mut Sheet) {
    for id in sheet.ids() {
        let name = sheet.names[id].clone();
        if sheet.observed.is_decimal(id) && !sheet.words.contains(&id) {
            let places = sheet.observed.tokens[id]
                .iter()
                .filter_map(|token| Some(token.split_once('.')?.1.len()))
                .max();
            sheet.add(&format!("{name} is decimal {}", places.unwrap_or(1).clamp(1, 15)));
        }
        if !sheet.words.contains(&id) || sheet.text().contains(&format!("  {name} is ")) {
            continue;
        }
        let own = about(sheet, id);
        if let Some(choices) = keywords(sheet, id) {
            sheet.add(&format!("{name} is \"{}\"", choices.join("\" | \"")));
            sheet
                .used
                .extend(own.iter().filter(|&&it| sheet.sentences[it].text.contains(&choices[0])));
            continue;
        }
        let length = length(sheet, id, &own);
        let others = (0..sheet.sentences.len())
            .filter(|&it| !matches!(sheet.sentences[it].part, Part::Other | Part::Output));
        let mut stated = None;
        for sentences in [own.clone(), others.collect()] {
            stated = stated.or_else(|| alphabet(sheet, id, &sentences));
        }
        let is_described =
            stated.is_some_and(|letters| sheet.add(&format!("{name} is [{letters}]{length}")));
        if is_described {
            sheet.used.extend(own.iter().filter(|&&it| {
                sheet.sentences[it]
                    .says("consists|consisting|consist|only|is|are|letters|characters")
                    && !sheet.sentences[it].says("least one|exactly one|there|exists|distinct")
            }));
        } else if !sheet.guess(&format!("{name} is [{}]{length}", seen_letters(sheet, id))) {
            sheet.guess(&format!("{name} is word"));
        }
    }
}

fn quoted(sentence: &Sentence) -> Vec<&str> {
    let quotes = pattern!(r#"['"]+ ?([^'" ]{1,20}) ?['"]"#).captures_iter(&sentence.text);
    quotes.flat_map(|found| Some(found.get(1)?.as_str())).collect()
}

/// The few words that it may be, if the statement lists those that the samples have.
fn keywords(sheet: &Sheet, id: Id) -> Option<Vec<String>> {
    let seen: BTreeSet<&str> = sheet.observed.tokens[id].iter().copied().collect();
    if seen.iter().all(|word| word.len() == 1) || seen.iter().any(|word| word.contains('"')) {
        return None;
    }
    for sentence in
        sheet.sentences.iter().filter(|it| it.is_binding() && it.says("or|one of|either"))
    {
        let mut listed = quoted(sentence);
        if listed.is_empty() {
            listed =
                sentence.text.split([' ', ',', '.']).filter(|word| seen.contains(word)).collect();
        }
        if listed.len() > 1 && seen.iter().all(|word| listed.contains(word)) {
            return Some(BTreeSet::from_iter(listed).into_iter().map(str::to_owned).collect());
        }
    }
    None
}

/// `{n}`, `+`, or nothing for one letter.
fn length(sheet: &Sheet, id: Id, own: &[usize]) -> String {
    let mut stated = Vec::new();
    for sentence in own.iter().map(|&index| &sheet.sentences[index]) {
        let tokens = &sentence.tokens;
        let mut starts: Vec<usize> =
            tokens::find(tokens, "length|length of|length is|length exactly|size")
                .iter()
                .map(|it| it.1)
                .collect();
        starts.extend((0..tokens.len()).filter(|&at| {
            let is_limit = at > 0 && tokens[at - 1].is_among("most than to and least exceed");
            let noun = mentions::counted_noun(tokens, at).or(tokens.get(at + 1));
            !is_limit && noun.is_some_and(|noun| noun.is_among("characters letters symbols digits"))
        }));
        for start in starts {
            stated.extend(super::phrases::amount(sheet, tokens, start).map(|(length, _)| length));
        }
    }
    let tokens = &sheet.observed.tokens[id];
    let is_one_letter = tokens.iter().all(|token| token.len() == 1);
    let has_own_length = sheet.ranges()[id].has_high();
    let has_total = sheet.text().contains(&format!("sum {}", sheet.size_of(id)));
    if !has_own_length && !is_one_letter && !has_total {
        stated.extend(
            (0..id)
                .rev()
                .filter(|other| !sheet.words.contains(other))
                .map(|other| sheet.names[other].clone()),
        );
    }
    let name = &sheet.names[id];
    stated.retain(|length| *length != sheet.size_of(id));
    match stated.iter().find(|length| sheet.admits(&format!("len({name}) = {length}"))) {
        Some(length) => format!("{{{length}}}"),
        None if is_one_letter && !has_own_length => String::new(),
        None => "+".to_owned(),
    }
}

fn letters_of(sheet: &Sheet, id: Id) -> BTreeSet<char> {
    sheet.observed.tokens[id].iter().flat_map(|token| token.chars()).collect()
}

/// The letters that these sentences allow, if those are all that the samples have.
fn alphabet(sheet: &Sheet, id: Id, sentences: &[usize]) -> Option<String> {
    let seen = letters_of(sheet, id);
    let sentences: Vec<&Sentence> =
        sentences.iter().map(|&index| &sheet.sentences[index]).collect();
    let mut listed = BTreeSet::new();
    for sentence in &sentences {
        let singles = quoted(sentence)
            .into_iter()
            .filter(|it| {
                it.len() == 1 && (*it != "," || seen.contains(&','))
                    || it.len() < 6 && it.chars().collect::<BTreeSet<_>>() == seen
            })
            .flat_map(str::chars);
        listed.extend(singles);
        // A page that is copied loses the type that sets letters apart.
        for found in pattern!(r"(?:of|is|are|either|only|characters|letters|digits) ((?:[^ ],? )+(?:(?:and|or|and/or) )?[^ ])(?:[ .,)]|$)").captures_iter(&sentence.text) {
            listed.extend(found[1].split(' ').filter(|it| it.len() == 1 || it.len() == 2 && it.ends_with(',')).flat_map(|it| it.chars().next()));
        }
    }
    let says = |words| sentences.iter().any(|sentence| sentence.says(words));
    let is_range = says("from|between|…")
        && [['a', 'z'], ['A', 'Z'], ['0', '9']]
            .iter()
            .any(|ends| ends.iter().all(|end| listed.contains(end)));
    if seen.is_subset(&listed)
        && !is_range
        && !says("lowercase english letters|lowercase latin letters|lowercase letters")
    {
        return Some(class(&listed));
    }
    let mut letters = String::new();
    for (words, set) in ALPHABETS {
        let is_seen = seen.iter().any(|letter| {
            expanded(set).contains(letter)
                && !expanded(&letters).contains(letter)
                && (letters.is_empty() || !listed.contains(letter))
        });
        let is_narrowed = set == "0-9" && says("binary");
        if says(words) && is_seen && !is_narrowed {
            letters += set;
        }
    }
    let mut rest = &listed - &expanded(&letters);
    rest.retain(|letter| !letter.is_alphanumeric() || seen.contains(letter));
    let is_whole = !letters.is_empty() && seen.is_subset(&(&expanded(&letters) | &rest));
    is_whole.then(|| letters + &class(&rest))
}

fn expanded(set: &str) -> BTreeSet<char> {
    let letters =
        crate::input::pattern::Letters::parse(set).map(|it| it.listed).unwrap_or_default();
    letters.into_iter().map(char::from).collect()
}

fn class(letters: &BTreeSet<char>) -> String {
    let escaped = |letter: &char| {
        if "]\\-".contains(*letter) { format!("\\{letter}") } else { letter.to_string() }
    };
    letters.iter().map(escaped).collect()
}

/// The samples' letters; where there are many of a kind, all of that kind.
fn seen_letters(sheet: &Sheet, id: Id) -> String {
    const FEW: usize = 4;
    let mut seen = letters_of(sheet, id);
    let mut letters = String::new();
    for set in ["a-z", "A-Z", "0-9"] {
        if (&seen & &expanded(set)).len() > FEW {
            seen = &seen - &expanded(set);
            letters += set;
        }
    }
    letters + &class(&seen)
}
