//! The description that is being drafted. A condition gets in only if the samples keep it.

use std::collections::BTreeSet;

use super::mentions::{self, Extent, Mention};
use super::naming::Naming;
use super::statement::{Part, Sentence};
use super::tokens::{Name, Token};
use crate::input::bounds::Bounds;
use crate::input::expr::{Id, Range};
use crate::input::observed::Observed;
use crate::input::{infer, syntax};

/// A statement that makes more is not read further.
const MOST_CONDITIONS: usize = 150;

pub struct Sheet<'a> {
    pub observed: &'a Observed<'a>,
    pub sentences: &'a [Sentence],
    pub names: Vec<String>,
    pub mentions: Vec<Option<Mention>>,
    pub words: BTreeSet<Id>,
    /// The sentences that have given a condition.
    pub used: BTreeSet<usize>,
    /// The sentences with a comparison that could not be read, or that a sample breaks.
    pub missed: BTreeSet<usize>,
    /// The same for a comparison that is no bound.
    pub doubtful: BTreeSet<usize>,
    lines: String,
    conditions: Vec<String>,
}

impl<'a> Sheet<'a> {
    pub fn new(observed: &'a Observed<'a>, naming: Naming, sentences: &'a [Sentence]) -> Self {
        let names = naming.names(observed);
        Sheet {
            lines: infer::written(&observed.outline, &names),
            observed,
            sentences,
            names,
            mentions: naming.mentions,
            words: BTreeSet::new(),
            used: BTreeSet::new(),
            missed: BTreeSet::new(),
            doubtful: BTreeSet::new(),
            conditions: Vec::new(),
        }
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.names.len()
    }

    pub fn text(&self) -> String {
        let conditions: String = self.conditions.iter().map(|it| format!("  {it}\n")).collect();
        format!("{}where\n{conditions}", self.lines)
    }

    /// Until a variable has its pattern or is known to be a decimal, it may be any word.
    fn with(&self, condition: &str) -> String {
        let mut text = format!("{}where\n", self.lines);
        for id in self.ids() {
            if self.words.contains(&id) {
                text += &format!("{} is word\n", self.names[id]);
            } else if self.observed.is_decimal(id) {
                text += &format!("{} is decimal\n", self.names[id]);
            }
        }
        format!("{text}{}\n{condition}", self.conditions.join("\n"))
    }

    pub fn admits(&self, condition: &str) -> bool {
        self.conditions.len() < MOST_CONDITIONS && self.observed.admits(&self.with(condition))
    }

    /// Tells whether the samples keep it.
    pub fn add(&mut self, condition: &str) -> bool {
        let is_known = self.conditions.iter().any(|known| known == condition);
        let is_kept = is_known || self.admits(condition);
        if is_kept && !is_known {
            self.conditions.push(condition.to_owned());
        }
        is_kept
    }

    pub fn add_from(&mut self, sentence: usize, condition: &str) -> bool {
        let is_kept = self.add(condition);
        if is_kept {
            self.used.insert(sentence);
        }
        is_kept
    }

    pub fn guess(&mut self, condition: &str) -> bool {
        self.add(&format!("{condition}  # a guess"))
    }

    /// For each variable, what the conditions so far leave for it.
    pub fn ranges(&self) -> Vec<Range> {
        let bounds = syntax::parse(&self.with("")).and_then(|spec| Bounds::of(&spec));
        bounds.map_or(vec![Range::ALL; self.names.len()], |bounds| bounds.ranges)
    }

    /// `n`, or `len(s)`.
    pub fn size_of(&self, id: Id) -> String {
        if self.words.contains(&id) {
            format!("len({})", self.names[id])
        } else {
            self.names[id].clone()
        }
    }

    /// The variables that give the length of a list or a loop.
    pub fn counters(&self) -> BTreeSet<Id> {
        let spec = &self.observed.loose;
        let counts = spec.variables.iter().filter_map(|it| spec.count_of(it.series()?));
        counts.flat_map(|count| count.ids()).collect()
    }

    pub fn depth(&self, id: Id) -> usize {
        self.observed.loose.variables[id].scope.len()
    }

    /// The variables that a name in a formula stands for, with no two of one name.
    pub fn meant_by(&self, name: &Name) -> Vec<Id> {
        let matching = |fits: &dyn Fn(&Mention) -> bool| -> Vec<Id> {
            let is_first = |id: &Id| !self.names[..*id].contains(&self.names[*id]);
            self.ids()
                .filter(|&id| self.mentions[id].as_ref().is_some_and(fits))
                .filter(is_first)
                .collect()
        };
        let is_own = |it: &Mention| {
            it.base == name.base
                && (it.suffix == name.suffix() || it.suffix == name.index.replace(',', ""))
        };
        let ways = [
            matching(&|it| is_own(it) && (it.extent != Extent::Single) == name.has_running_index()),
            matching(&is_own),
            matching(&|it| {
                it.base == name.base && (it.extent != Extent::Single || name.suffix().is_empty())
            }),
            matching(&|it| it.base.eq_ignore_ascii_case(&name.base) && it.suffix == name.suffix()),
        ];
        ways.into_iter().find(|ids| !ids.is_empty()).unwrap_or_default()
    }

    pub fn named_in(&self, tokens: &[Token]) -> Vec<Id> {
        let mut ids = Vec::new();
        for id in tokens.iter().flat_map(Token::name).flat_map(|name| self.meant_by(name)) {
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        ids
    }

    /// What a sentence is about if it names nothing: what was last brought in, up to this token.
    pub fn latest(&self, sentence: usize, position: usize, fits: impl Fn(Id) -> bool) -> Vec<Id> {
        // Constraints may stand before the lines that they are about.
        let sentence =
            if self.sentences[sentence].part == Part::Input { sentence } else { usize::MAX };
        let place = |id: Id| self.mentions[id].as_ref().map(|it| (it.sentence, it.position));
        let earlier: Vec<Id> = self
            .ids()
            .filter(|&id| fits(id) && place(id).is_none_or(|it| it <= (sentence, position)))
            .collect();
        let Some(&last) = earlier.last() else { return Vec::new() };
        let variables = &self.observed.loose.variables;
        let is_alongside = |id: Id| {
            variables[id].scope == variables[last].scope
                && place(id)
                    .map(|it| it.0)
                    .is_none_or(|own| place(last).is_none_or(|it| it.0 == own))
        };
        earlier.into_iter().filter(|&id| is_alongside(id)).collect()
    }

    /// An expression in the notation of descriptions; `None` if it names what is no variable.
    pub fn written(&self, term: &[Token]) -> Option<String> {
        let mut text = String::new();
        let mut at = 0;
        while let Some(token) = term.get(at) {
            let follows_operand = text
                .ends_with(|last: char| last.is_alphanumeric() || ")_".contains(last))
                && !term[at - 1].is_among("min max len");
            let (piece, size) = match &term[at..] {
                [Token::Sign('|'), Token::Name(name), Token::Sign('|'), ..] => {
                    (self.length(name)?, 3)
                }
                [Token::Word(word), Token::Sign('('), Token::Name(name), Token::Sign(')'), ..]
                    if word == "len" =>
                {
                    (self.length(name)?, 4)
                }
                [Token::Sign('('), Token::Number(digits), Token::Sign(')'), ..] => {
                    (short(digits), 3)
                }
                [Token::Name(name), ..] => (self.operand(name)?, 1),
                // What is left of a fraction that was copied from a page.
                [Token::Number(digits), ..] if follows_operand => (format!(" / {digits}"), 1),
                [Token::Number(digits), ..] => (short(digits), 1),
                [Token::Word(word), ..] => (word.clone(), 1),
                [Token::Sign(sign @ ('+' | '-' | '*' | '/')), ..] if follows_operand => {
                    (format!(" {sign} "), 1)
                }
                [Token::Sign(','), ..] => (", ".to_owned(), 1),
                [Token::Sign(sign @ ('-' | '^' | '(' | ')')), ..] => (sign.to_string(), 1),
                _ => return None,
            };
            if follows_operand && !piece.starts_with(' ') && !token.is_among(", ^ )") {
                text += " * ";
            }
            text += &piece;
            at += size;
        }
        Some(text)
    }

    fn length(&self, name: &Name) -> Option<String> {
        let id = *self.meant_by(name).first().filter(|id| self.words.contains(id))?;
        Some(self.size_of(id))
    }

    /// The word that is said to be of length `name`.
    fn word_of_length(&self, name: &Name) -> Option<Id> {
        let says_so = |it: &Sentence| it.is_binding() && mentions::is_length(it, &name.base);
        let sentence = self.sentences.iter().position(says_so)?;
        let is_there =
            |id: &&Id| self.mentions[**id].as_ref().is_some_and(|it| it.sentence == sentence);
        self.words.iter().find(is_there).or(self.words.first()).copied()
    }

    fn operand(&self, name: &Name) -> Option<String> {
        if let Some(&id) = self.meant_by(name).first() {
            return (!self.words.contains(&id)).then(|| self.names[id].clone());
        }
        if let Some(id) = self.word_of_length(name) {
            return Some(self.size_of(id));
        }
        if name.is_place() {
            return Some("i".to_owned());
        }
        let plain = |base: String| {
            self.meant_by(&Name { base, index: String::new() })
                .first()
                .map(|&id| self.names[id].clone())
        };
        match (name.base.len(), name.index.as_str()) {
            // `n2` was n², and `nm` is a product.
            (1, "2" | "3") => Some(format!("{}^{}", plain(name.base.clone())?, name.index)),
            (2 | 3, "") => Some(
                name.base
                    .chars()
                    .map(|letter| plain(letter.into()))
                    .collect::<Option<Vec<_>>>()?
                    .join(" * "),
            ),
            _ => None,
        }
    }
}

/// `2e5`, for 200000.
fn short(digits: &str) -> String {
    let head = digits.trim_end_matches('0');
    let zeros = digits.len() - head.len();
    if zeros >= 4 && head.len() == 1 { format!("{head}e{zeros}") } else { digits.to_owned() }
}
