//! Bounds that a statement gives in words.

use super::formulas;
use super::sheet::Sheet;
use super::statement::{Part, Sentence};
use super::tokens::{self, Token};
use crate::input::expr::Id;

const AT_MOST: &str = "not exceed|no exceed|t exceed|not exceeding|at most|no more than|not more than|not greater than|no greater than|\
    not larger than|no larger than|no longer than|not longer than|up to|or equal to|never exceeds|never exceed|not be greater than|not be more than|bounded by";
const BELOW: &str = "less than|smaller than|fewer than";
const AT_LEAST: &str = "at least|no less than|not less than";

/// The expression that starts here, after any words that only lead up to it, and where it ends.
pub fn amount(sheet: &Sheet, tokens: &[Token], start: usize) -> Option<(String, usize)> {
    let start = start
        + tokens.get(start..)?.iter().take_while(|it| it.is_among("the value \" exactly")).count();
    let spelled =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    if let Some(number) =
        spelled.iter().position(|word| tokens.get(start).is_some_and(|it| it.is(word)))
    {
        return Some((number.to_string(), start + 1));
    }
    let end = formulas::term_end(tokens, start)?;
    Some((sheet.written(&tokens[start..end])?, end))
}

/// "The sum of n over all test cases does not exceed 2e5."
pub fn read_sums(sheet: &mut Sheet) {
    for (index, sentence) in sheet.sentences.iter().enumerate().filter(|(_, it)| it.is_binding()) {
        let tokens = &sentence.tokens;
        let mut done = 0;
        for (at, end) in tokens::find(tokens, &format!("{AT_MOST}|{BELOW}|≤")) {
            let opening = tokens::find(&tokens[..at], "sum|sums|total")
                .into_iter()
                .find(|(start, _)| *start >= done);
            let (Some((_, start)), Some((limit, after))) = (opening, amount(sheet, tokens, end))
            else {
                continue;
            };
            if tokens[at].is("≤")
                && sentence.chains.iter().any(|it| it.span.contains(&at) && it.relations.len() > 1)
            {
                continue;
            }
            done = after;
            let is_over_tests = sentence.says("test|tests|cases|testcases|input|file")
                && !sentence.says("each test case|one test case");
            if sheet.observed.loose.tests().is_some()
                && sheet.observed.loose.variables.iter().any(|it| it.scope.len() > 1)
                && !is_over_tests
                && sheet.named_in(&tokens[start..at]).iter().any(|&id| sheet.depth(id) > 1)
            {
                continue;
            }
            let terms = summed(sheet, &tokens[start..at], index);
            if terms.is_empty() && is_over_tests {
                sheet.missed.insert(index);
            } else if terms.is_empty() {
                sheet.doubtful.insert(index);
            }
            for term in terms {
                if !sheet.add_from(index, &format!("sum {term} <= {limit}")) {
                    sheet.missed.insert(index);
                }
            }
        }
    }
}

fn summed(sheet: &Sheet, tokens: &[Token], sentence: usize) -> Vec<String> {
    let mut terms = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        if tokens[at].is_among("over across for in among") && !terms.is_empty() {
            break;
        }
        let end = formulas::term_end(tokens, at).unwrap_or(at + 1);
        let term = &tokens[at..end];
        let ids = sheet.named_in(term);
        match ids[..] {
            _ if term.iter().all(|token| token.name().is_none()) => {}
            [id] if sheet.words.contains(&id) => terms.push(sheet.size_of(id)),
            [id] if sheet.depth(id) == 0 => {}
            _ => terms.extend(sheet.written(term)),
        }
        at = end;
    }
    if terms.is_empty() && tokens.iter().any(|token| token.is_among("cells")) {
        terms.extend(sheet.names.get(1..3).map(|sides| sides.join(" * ")));
    } else if terms.is_empty()
        && tokens.iter().any(|token| token.is_among("length lengths characters letters"))
    {
        let words = sheet.latest(sentence, usize::MAX, |id| sheet.words.contains(&id));
        let lengths: Vec<String> = words.iter().map(|&id| sheet.size_of(id)).collect();
        terms.extend(Some(lengths.join(" + ")).filter(|it| !it.is_empty()));
    }
    if terms.is_empty() && tokens.first().is_some_and(|it| it.is_among("length number size")) {
        terms.extend(only_inner_count(sheet));
    }
    terms
}

/// The length of the lists in a loop, if there is one such variable.
fn only_inner_count(sheet: &Sheet) -> Option<String> {
    let mut ids = Vec::from_iter(sheet.counters());
    ids.retain(|&id| sheet.depth(id) > 0);
    let [id] = ids[..] else { return None };
    Some(sheet.names[id].clone())
}

/// A bound in words, and where its phrase starts.
struct Phrase {
    at: usize,
    low: Option<String>,
    high: Option<String>,
    end: usize,
}

fn phrases(sheet: &Sheet, sentence: &Sentence) -> Vec<Phrase> {
    let tokens = &sentence.tokens;
    let mut found = Vec::new();
    for (at, start) in
        tokens::find(tokens, "between|from|range|interval|∈|range [|interval [|∈ [|range of")
    {
        if let Some((low, middle)) = amount(sheet, tokens, start)
            && tokens.get(middle).is_some_and(|it| it.is_among("and to , through … ;"))
            && let Some((high, end)) = amount(sheet, tokens, middle + 1)
            && !low.starts_with(char::is_alphabetic)
        {
            let (high, end) = last_of_set(sheet, tokens, high, end);
            found.push(Phrase { at, low: Some(low), high: Some(high), end });
        }
    }
    for (at, start) in tokens::find(tokens, "is|either|are|be|=|equal to|equals") {
        if let Some((low, middle)) = amount(sheet, tokens, start)
            && let (high, end) = last_of_set(sheet, tokens, low.clone(), middle)
            && tokens[middle..end].iter().any(|it| it.is("or"))
            && let (Ok(a), Ok(b)) = (low.parse::<i32>(), high.parse::<i32>())
        {
            found.push(Phrase {
                at,
                low: Some(a.min(b).to_string()),
                high: Some(a.max(b).to_string()),
                end,
            });
        }
    }
    for (words, less) in [(AT_MOST, ""), (BELOW, " - 1")] {
        for (at, start) in tokens::find(tokens, words) {
            let is_negated = words == BELOW && at > 0 && tokens[at - 1].is_among("no not");
            if let Some((high, end)) = amount(sheet, tokens, start).filter(|_| !is_negated) {
                let low = sentence.says("absolute|modulus|magnitude").then(|| format!("-{high}"));
                found.push(Phrase { at, low, high: Some(high + less), end });
            }
        }
    }
    for (at, start) in tokens::find(tokens, AT_LEAST) {
        found.extend(amount(sheet, tokens, start).map(|(low, end)| Phrase {
            at,
            low: Some(low),
            high: None,
            end,
        }));
    }
    found.sort_by_key(|phrase| phrase.at);
    found
}

/// Goes on to the end of "1, 2 or 3".
fn last_of_set(
    sheet: &Sheet,
    tokens: &[Token],
    mut last: String,
    mut end: usize,
) -> (String, usize) {
    loop {
        let gap = tokens[end..].iter().take_while(|it| it.is_among(", or \"")).count();
        // As in "a = 0 or a = 5".
        let is_restated = tokens.get(end + gap + 1).is_some_and(|it| it.is("="))
            && gap > 0
            && tokens[end + gap - 1].is("or");
        let gap = gap + if is_restated { 2 } else { 0 };
        match amount(sheet, tokens, end + gap) {
            Some((next, after))
                if gap > 0
                    && next.parse::<i32>().is_ok()
                    && !tokens.get(after).is_some_and(Token::is_relation) =>
            {
                (last, end) = (next, after)
            }
            _ => return (last, end),
        }
    }
}

/// Only a variable that formulas have left open gets a bound from words.
pub fn read_bounds(sheet: &mut Sheet) {
    for (index, sentence) in sheet.sentences.iter().enumerate().filter(|(_, it)| it.is_binding()) {
        if sentence.says("sum|total") && sheet.used.contains(&index) && sentence.chains.is_empty() {
            continue;
        }
        for phrase in phrases(sheet, sentence) {
            let ranges = sheet.ranges();
            let is_open = |id: Id| {
                phrase.high.is_some() && !ranges[id].has_high()
                    || phrase.low.is_some() && !ranges[id].has_low()
            };
            for id in subjects(sheet, index, &phrase, is_open) {
                let mut condition = sheet.size_of(id);
                if let Some(low) = &phrase.low {
                    condition = format!("{low} <= {condition}");
                }
                if let Some(high) = &phrase.high {
                    condition = format!("{condition} <= {high}");
                }
                sheet.add_from(index, &condition);
            }
        }
    }
}

fn subjects(sheet: &Sheet, index: usize, phrase: &Phrase, is_open: impl Fn(Id) -> bool) -> Vec<Id> {
    let sentence = &sheet.sentences[index];
    let around = &sentence.tokens[..(phrase.end + 4).min(sentence.tokens.len())];
    let is_of_length = around
        .iter()
        .any(|it| it.is_among("length lengths characters letters long symbols digits longer"));
    let is_of_decimals =
        sentence.tokens[phrase.end..].iter().take(4).any(|it| it.is_among("decimal after places"));
    let fits = |id: Id| is_open(id) && sheet.words.contains(&id) == is_of_length && !is_of_decimals;
    let mut named = sheet.named_in(&sentence.tokens[..phrase.at]);
    named.retain(|&id| fits(id));
    if !named.is_empty() {
        return named;
    }
    if sentence.says("all the numbers|all numbers|all integers|all values|all coordinates|all the given|all input|all strings") || sentence.part == Part::Constraints && sheet.named_in(&sentence.tokens).is_empty() {
        return sheet.ids().filter(|&id| fits(id)).collect();
    }
    sheet.latest(index, phrase.at, fits)
}

/// Gives each number that lacks a least value the one that the words, or else the samples, suggest.
pub fn close_open_ends(sheet: &mut Sheet) {
    for id in sheet.ids() {
        let name = sheet.size_of(id);
        let text = sheet.text();
        // A sum bounds what is summed, and how many of those there are.
        let is_count = !sheet.observed.loose.variables[id].is_word();
        let start = if is_count { "sum ".to_owned() } else { format!("sum {name} ") };
        let total =
            text.lines().find_map(|line| line.trim().strip_prefix(&start)?.split_once("= "));
        if let Some((_, limit)) = total.filter(|_| !sheet.ranges()[id].has_high()) {
            sheet.add(&format!("{name} <= {limit}"));
        }
        let range = sheet.ranges()[id];
        let is_stated = range.has_low() && !(is_count && range.low == 0 && !text.contains("0 <"));
        if is_stated || !range.has_high() {
            continue;
        }
        let is_about = |(index, it): &(usize, &Sentence)| {
            let is_own =
                sheet.mentions[id].as_ref().is_some_and(|mention| mention.sentence == *index);
            it.is_binding()
                && (is_own || it.says("all|each|every") || sheet.named_in(&it.tokens).contains(&id))
        };
        let says = |words| {
            sheet.sentences.iter().enumerate().filter(is_about).any(|(_, it)| it.says(words))
        };
        let stated = [("positive|natural", 1), ("non - negative|nonnegative", 0)]
            .into_iter()
            .filter(|(words, _)| says(words));
        let lows: Vec<i32> = stated.map(|(_, low)| low).collect();
        if !lows.iter().any(|low| sheet.add(&format!("{low} <= {name}"))) {
            let least = sheet.observed.range(id).map_or(1, |seen| seen.low.min(1));
            sheet.guess(&format!("{least} <= {name}"));
        }
    }
}
