//! What a statement says that the input holds, in reading order.

use super::formulas;
use super::statement::{Part, Sentence};
use super::tokens::{self, Name, Token};
use crate::input::infer::Forms;

const NUMBER_NOUNS: &str = "integer integers number numbers value values int ints real reals";
const TEXT_NOUNS: &str =
    "string strings word words character characters letter letters symbols name char digits";
const OTHER_COUNTED: &str = "lines line rows row pairs elements queries edges test blocks columns";
/// In a format block these stand for lines that are shown later.
const PLACEHOLDERS: [&str; 7] = ["case", "test", "testcase", "query", "event", "operation", "op"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It may be only spoken of.
    Passing,
    /// A line is described, and nothing on it is named.
    Nameless,
    Bounded,
    Declared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Single,
    /// `a_i`.
    Indexed,
    /// `a_1 … a_n`, or "n integers".
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noun {
    Number,
    Text,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Mention {
    /// Empty if it has no name.
    pub base: String,
    /// The 2 of `x_2`.
    pub suffix: String,
    pub weight: Weight,
    pub extent: Extent,
    pub noun: Noun,
    /// `None` if the statement does not show it.
    pub starts_line: Option<bool>,
    /// The names that are said to count it, or its lines.
    pub counters: Vec<String>,
    /// The index of the first element.
    pub first_index: Option<i32>,
    pub sentence: usize,
    pub position: usize,
}

impl Mention {
    pub fn nameless(sentence: usize) -> Mention {
        Mention {
            base: String::new(),
            suffix: String::new(),
            weight: Weight::Nameless,
            extent: Extent::Single,
            noun: Noun::Unknown,
            starts_line: None,
            counters: Vec::new(),
            first_index: None,
            sentence,
            position: 0,
        }
    }

    fn is_same(&self, other: &Mention) -> bool {
        let is_single = |it: &Mention| it.extent == Extent::Single;
        let are_both_declared = self.weight.min(other.weight) == Weight::Declared;
        !self.base.is_empty()
            && self.base == other.base
            && (self.suffix == other.suffix
                || [self.extent, other.extent].contains(&Extent::Run) && !are_both_declared)
            && (is_single(self) == is_single(other) || !are_both_declared)
    }
}

pub fn all(sentences: &[Sentence]) -> Vec<Mention> {
    let in_block = |it: &&Sentence| {
        it.part == Part::Format && it.tokens.iter().any(|token| token.name().is_some())
    };
    let has_block = sentences.iter().any(|it| in_block(&it));
    let has_prose = sentences
        .iter()
        .any(|it| it.part == Part::Input && it.says("first line contains|first line of"));
    let mut found = if has_block && !has_prose { of_block(sentences) } else { of_prose(sentences) };
    for mention in found.iter_mut().filter(|it| it.weight == Weight::Passing) {
        let is_named = |token: &Token| token.name().is_some_and(|name| name.base == mention.base);
        let mut chains = sentences.iter().filter(|it| it.is_binding()).flat_map(|it| &it.chains);
        if chains.any(|chain| chain.sides.iter().flatten().flatten().any(is_named)) {
            mention.weight = Weight::Bounded;
        }
    }
    // Each name stays where it is declared, or else where it first stands.
    let mut kept: Vec<Mention> = Vec::new();
    for mention in found {
        match kept.iter().position(|earlier| earlier.is_same(&mention)) {
            Some(at) if kept[at].weight >= mention.weight => {
                kept[at].extent = widest(&kept[at], &mention)
            }
            Some(at) => {
                kept.remove(at);
                kept.push(mention);
            }
            None => kept.push(mention),
        }
    }
    kept
}

fn widest(kept: &Mention, other: &Mention) -> Extent {
    if kept.extent == Extent::Single && kept.sentence == other.sentence {
        other.extent
    } else {
        kept.extent
    }
}

/// What the names with this base show, taken together.
struct Family {
    is_run: bool,
    has_running_index: bool,
    /// Whether one with a running index is numbered too.
    has_suffix: bool,
    first_index: Option<i32>,
    /// The letters in their indices.
    counters: Vec<String>,
}

impl Family {
    fn of<'a>(base: &str, sentences: impl Iterator<Item = &'a Sentence>) -> Family {
        let mut family = Family {
            is_run: false,
            has_running_index: false,
            has_suffix: false,
            first_index: None,
            counters: Vec::new(),
        };
        for sentence in sentences {
            for (at, token) in sentence.tokens.iter().enumerate() {
                let Some(name) = token.name().filter(|it| it.base == base && !it.index.is_empty())
                else {
                    continue;
                };
                if sentence.is_in_chain(at) {
                    continue;
                }
                family.is_run |= sentence.tokens[at..].iter().take(3).any(|next| next.is("…"));
                family.has_running_index |= name.has_running_index();
                family.has_suffix |= name.has_running_index() && !name.suffix().is_empty();
                family.first_index = family.first_index.or(name.index.parse().ok());
                let letters = name.index.split(|it: char| !it.is_alphabetic());
                family
                    .counters
                    .extend(letters.filter(|it| !["", "i", "j"].contains(it)).map(str::to_owned));
            }
        }
        family
    }

    /// `None` for an element that a later one stands for, as `x_{n,2}` does for `x_{1,2}`.
    fn mention(&self, name: &Name, sentence: usize, position: usize) -> Option<Mention> {
        let mut mention =
            Mention { base: name.base.clone(), position, ..Mention::nameless(sentence) };
        if name.index.is_empty() {
            return Some(mention);
        }
        mention.first_index = self.first_index;
        mention.counters = self.counters.clone();
        if self.is_run {
            mention.extent = Extent::Run;
        } else if name.has_running_index() {
            mention.extent = Extent::Indexed;
            mention.suffix = name.suffix().to_owned();
        } else if self.has_suffix {
            return None;
        } else if self.has_running_index {
            mention.extent = Extent::Indexed;
        } else {
            mention.suffix = name.index.replace(',', "");
        }
        Some(mention)
    }
}

fn of_block(sentences: &[Sentence]) -> Vec<Mention> {
    let lines = || sentences.iter().filter(|it| it.part == Part::Format);
    let mut mentions = Vec::new();
    for (index, line) in sentences.iter().enumerate().filter(|(_, it)| it.part == Part::Format) {
        if matches!(line.tokens[..], [Token::Number(_) | Token::Sign('"'), _, ..]) {
            continue;
        }
        for (at, token) in line.tokens.iter().enumerate() {
            let Some(name) = token.name() else { continue };
            if PLACEHOLDERS.contains(&name.base.to_lowercase().as_str()) {
                continue;
            }
            if let Some(mention) = Family::of(&name.base, lines()).mention(name, index, at) {
                mentions.push(Mention {
                    weight: Weight::Declared,
                    starts_line: Some(at == 0),
                    ..mention
                });
            }
        }
    }
    mentions
}

fn of_prose(sentences: &[Sentence]) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    // "Then m lines follow" counts what the next sentence names.
    let mut pending = Vec::new();
    for (index, sentence) in sentences.iter().enumerate() {
        if !matches!(sentence.part, Part::Input | Part::Format) {
            continue;
        }
        let mut found = in_sentence(sentence, index);
        found.retain(|it| it.weight == Weight::Declared || !is_length(sentence, &it.base));
        let is_new = |it: &Mention| {
            it.weight >= Weight::Bounded
                && !mentions.iter().any(|old| old.is_same(it) && old.weight >= it.weight)
        };
        let has_new = found.iter().any(is_new);
        let describes_line = sentence.says("line|lines|row|rows|follow|follows")
            && sentence.tokens.iter().any(|it| {
                it.is_among(NUMBER_NOUNS)
                    || it.is_among(TEXT_NOUNS)
                    || it.is_among("grid matrix field map table board")
            })
            && !sentence.says("guaranteed");
        let counters = counters_in(&sentence.tokens);
        if !has_new && describes_line {
            found.insert(0, nameless(sentence, index));
        }
        for mention in &mut found {
            mention.counters.extend(counters_in(&sentence.tokens[..mention.position]));
            mention.counters.extend(pending.clone());
            if mention.base.is_empty() {
                mention.counters.extend(counters.clone());
            }
        }
        if has_new {
            pending.clear();
        } else if !counters.is_empty() {
            pending = counters;
        }
        mentions.extend(found);
    }
    mentions
}

/// Whether the sentence has a "string of length n" for this name, which the input need not hold.
pub fn is_length(sentence: &Sentence, base: &str) -> bool {
    let is_it = |token: &Token| token.name().is_some_and(|name| name.base == base);
    sentence.tokens.windows(2).any(|pair| pair[0].is("length") && is_it(&pair[1]))
        && sentence.says("string|word|text")
}

fn nameless(sentence: &Sentence, index: usize) -> Mention {
    let has = |nouns| sentence.tokens.iter().any(|token| token.is_among(nouns));
    let noun = if has(TEXT_NOUNS) {
        Noun::Text
    } else if has(NUMBER_NOUNS) {
        Noun::Number
    } else {
        Noun::Unknown
    };
    Mention { noun, starts_line: Some(true), ..Mention::nameless(index) }
}

fn in_sentence(sentence: &Sentence, index: usize) -> Vec<Mention> {
    let tokens = &sentence.tokens;
    let mut mentions: Vec<Mention> = Vec::new();
    // What the list of names that is being read is made of.
    let mut listing = (sentence.part == Part::Format).then_some(Noun::Unknown);
    let mut starts_line = None;
    let mut is_explaining = false;
    let is_promise = sentence.says("guaranteed");
    let mut brackets = 0;
    for (at, token) in tokens.iter().enumerate() {
        brackets += i32::from(token.is("(")) - i32::from(token.is(")"));
        if brackets <= 0 && !token.is(")") && !sentence.is_in_chain(at) && token.name().is_none() {
            is_explaining |= token.is_among(
                "— denoting representing meaning where indicating describing means denotes which",
            );
            if token.is_among("line lines") {
                starts_line = Some(true);
                is_explaining = false;
            }
            listing = opens_list(tokens, at)
                .or(listing.filter(|_| token.is_among(", and … : \" — then")));
        }
        let Some(name) = token.name().filter(|_| !is_end_of_alphabet(tokens, at)) else { continue };
        let is_count =
            counted_noun(tokens, at).is_some() || tokens.get(at + 2).is_some_and(|it| it.is("th"));
        let has_own_bounds =
            tokens.get(at + 1).is_some_and(|next| next.is("(")) && sentence.is_in_chain(at + 2);
        let starts_run = !name.index.is_empty() && tokens[at..].iter().take(5).any(|it| it.is("…"));
        let weight = if sentence.is_in_chain(at) {
            Weight::Bounded
        } else if !is_count
            && brackets <= 0
            && (has_own_bounds
                || (listing.is_some() || starts_run) && !is_explaining && !is_promise)
        {
            Weight::Declared
        } else {
            Weight::Passing
        };
        let is_listed = has_own_bounds
            || tokens.get(at + 1).is_some_and(|next| next.is_among(", and"))
            || name.base == "j" && mentions.iter().any(|it| it.base == "i");
        if name.is_place() && (weight != Weight::Declared || listing.is_none() || !is_listed) {
            continue;
        }
        let Some(mut mention) =
            Family::of(&name.base, [sentence].into_iter()).mention(name, index, at)
        else {
            continue;
        };
        let is_numbered = |it: &Mention| it.base == name.base && !it.suffix.is_empty();
        if weight != Weight::Declared
            && mention.suffix.is_empty()
            && mentions.iter().any(is_numbered)
        {
            continue;
        }
        mention.weight = weight;
        if weight == Weight::Declared {
            mention.noun = listing.unwrap_or(Noun::Unknown);
            mention.starts_line = starts_line;
            starts_line = starts_line.and(Some(false));
        }
        mentions.push(mention);
    }
    mentions
}

/// Either letter of "A-Z".
fn is_end_of_alphabet(tokens: &[Token], at: usize) -> bool {
    let ranges = tokens::find(tokens, "A — Z|A - Z|a — z|a - z");
    ranges.iter().any(|&(start, end)| (start..end).contains(&at))
}

/// If names that follow this token are being declared, what they are.
fn opens_list(tokens: &[Token], at: usize) -> Option<Noun> {
    let before = &tokens[at.saturating_sub(3)..at];
    let is_spoken_of = before.iter().rev().take(2).any(|it| it.is_among("of in"))
        && !before.iter().any(|it| it.is_among("consists consisting consist pair list sequence"));
    match &tokens[at] {
        token if token.is_among("contains contain containing given has holds with gives") => {
            Some(Noun::Unknown)
        }
        _ if is_spoken_of => None,
        token
            if token.is_among("character letter")
                && before.last().is_some_and(|it| it.is_among("each th")) =>
        {
            None
        }
        token if token.is_among(NUMBER_NOUNS) => Some(Noun::Number),
        token if token.is_among(TEXT_NOUNS) => Some(Noun::Text),
        token
            if token.is_among("array sequence permutation")
                || token.is("line") && before.last().is_some_and(|it| it.is("single")) =>
        {
            Some(Noun::Unknown)
        }
        _ => None,
    }
}

/// The noun that the expression which starts here counts, as in "n - 1 distinct integers".
pub fn counted_noun(tokens: &[Token], start: usize) -> Option<&Token> {
    const BETWEEN: &str = "space - separated distinct positive non negative more following next subsequent different \
        lowercase uppercase latin english small pairwise capital further integer real binary ) other";
    let end = formulas::term_end(tokens, start)?;
    let is_noun = |token: &Token| {
        [NUMBER_NOUNS, TEXT_NOUNS, OTHER_COUNTED].iter().any(|nouns| token.is_among(nouns))
    };
    tokens[end..].iter().find(|token| !token.is_among(BETWEEN)).filter(|token| is_noun(token))
}

fn counters_in(tokens: &[Token]) -> Vec<String> {
    let mut counters = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if let Some(name) = token.name().filter(|name| !name.is_place())
            && counted_noun(tokens, at).is_some()
        {
            counters.push(name.base.clone());
        }
    }
    counters
}

/// The names that are said to count lines.
pub fn line_counters(sentences: &[Sentence]) -> Vec<&str> {
    let mut counters = Vec::new();
    for Sentence { tokens, .. } in sentences.iter().filter(|it| it.part == Part::Input) {
        for (at, token) in tokens.iter().enumerate() {
            if counted_noun(tokens, at).is_some_and(|noun| noun.is("lines")) {
                counters.extend(token.name().map(|name| name.base.as_str()));
            }
        }
    }
    counters
}

/// The names that follow this word where the statement shows a kind of query.
pub fn of_form(sentences: &[Sentence], key: &str, width: usize) -> Option<Vec<Name>> {
    let key = key.to_lowercase();
    for sentence in sentences.iter().filter(|it| !matches!(it.part, Part::Other | Part::Output)) {
        for (_, end) in tokens::find(&sentence.tokens, &format!("{key}|{}", key.to_uppercase())) {
            let names = names_from(&sentence.tokens[end..]);
            if names.len() == width && !sentence.is_in_chain(end) {
                return Some(names);
            }
        }
    }
    None
}

fn names_from(tokens: &[Token]) -> Vec<Name> {
    let unquoted = tokens.iter().filter(|token| !token.is("\"") && **token != Token::Break);
    unquoted.map_while(|token| token.name().filter(|it| it.base.len() < 6).cloned()).collect()
}

/// Kinds of queries that are shown as `1 l r`, if there are several.
pub fn forms(sentences: &[Sentence]) -> Option<Forms> {
    let mut forms = Forms::new();
    for sentence in sentences.iter().filter(|it| !matches!(it.part, Part::Other | Part::Output)) {
        for (at, token) in sentence.tokens.iter().enumerate() {
            let Token::Number(key) = token else { continue };
            let names = names_from(&sentence.tokens[at + 1..]);
            let is_set_apart = at == 0
                || sentence.tokens[at - 1].is_among("\" : or format form")
                || sentence.tokens[at - 1] == Token::Break;
            let is_bare = sentence.part == Part::Format && sentence.tokens.len() == 1;
            if key.len() == 1
                && is_set_apart
                && !sentence.is_in_chain(at)
                && (is_bare || !names.is_empty())
            {
                forms.entry(key.clone()).or_insert(names.len());
            }
        }
    }
    (forms.len() > 1).then_some(forms)
}
