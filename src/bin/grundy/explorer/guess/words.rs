//! A guess, as a person reads it.

use super::formula::{Formula, Guess, Sequence};
use super::operators::{CALL, DIVIDE, Unary};
use super::table::Entries;
use std::fmt;

impl Entries {
    pub fn word(self, value: u64) -> String {
        match (self, value) {
            (Entries::Numbers, _) => value.to_string(),
            (Entries::Outcomes, 0) => "L".to_owned(),
            (Entries::Outcomes, _) => "W".to_owned(),
        }
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(summary) = &self.summary {
            return formatter.write_str(&summary.words);
        }
        let mut writer = Writer { guess: self, functions: Vec::new(), sequence: None };
        let mut text = writer.statement(&self.formula);
        let exception = |&(point, value): &([u64; 2], u64)| {
            let heaps: Vec<String> =
                point[..self.heap_names().len()].iter().map(u64::to_string).collect();
            format!("g({}) = {}", heaps.join(", "), self.entries.word(value))
        };
        if !self.exceptions.is_empty() {
            text += &format!(
                "; but {}",
                self.exceptions.iter().map(exception).collect::<Vec<_>>().join(", ")
            );
        }
        if let Some(sequence) = writer.sequence {
            text += &format!("; the terms are {}", terms(sequence));
        }
        for function in writer.functions.iter().filter(|function| !function.meaning.is_empty()) {
            text += &format!(" ({}: {})", function.name, function.meaning);
        }
        formatter.write_str(&text)
    }
}

impl Guess {
    pub(super) fn heap_names(&self) -> &'static [&'static str] {
        if self.is_grid { &["a", "b"] } else { &["n"] }
    }
}

/// Collects what needs explaining afterwards.
struct Writer<'a> {
    guess: &'a Guess,
    functions: Vec<&'static Unary>,
    sequence: Option<&'a Sequence>,
}

impl<'a> Writer<'a> {
    fn statement(&mut self, formula: &'a Formula) -> String {
        if self.guess.entries == Entries::Outcomes {
            if let Formula::If(parts) = formula
                && let [condition, Formula::Number(then), Formula::Number(_)] = &**parts
            {
                return format!(
                    "{} exactly when {}",
                    if *then == 0 { "lost" } else { "won" },
                    self.words(condition, 0)
                );
            }
            if !matches!(formula, Formula::If(_) | Formula::Number(_)) {
                return format!("lost exactly when {} = 0", self.words(formula, 3));
            }
        }
        format!("g({}) = {}", self.guess.heap_names().join(", "), self.cases(formula))
    }

    fn cases(&mut self, formula: &'a Formula) -> String {
        match (formula, self.guess.entries) {
            (Formula::If(parts), _) => {
                let mut then = self.cases(&parts[1]);
                if matches!(parts[1], Formula::If(_)) {
                    then = format!("({then})");
                }
                format!("{then} if {}, else {}", self.words(&parts[0], 0), self.cases(&parts[2]))
            }
            (&Formula::Number(value), entries) => entries.word(value),
            (Formula::Earlier(_), _) | (_, Entries::Numbers) => self.words(formula, 0),
            (_, Entries::Outcomes) => format!("(L if {} = 0, else W)", self.words(formula, 3)),
        }
    }

    /// With brackets unless it binds more tightly than `outer`.
    fn words(&mut self, formula: &'a Formula, outer: u8) -> String {
        match formula {
            Formula::Number(number) => number.to_string(),
            Formula::Heap(heap) => self.guess.heap_names()[*heap].to_owned(),
            Formula::Unary(operator, x) => {
                if !self.functions.iter().any(|known| known.name == operator.name) {
                    self.functions.push(operator);
                }
                format!("{}({})", operator.name, self.words(x, 0))
            }
            Formula::Binary(operator, x, y) => {
                // Only a run of sums and differences reads well with no brackets.
                let inner = match operator.precedence {
                    CALL => 0,
                    3 => 5,
                    precedence => precedence,
                };
                let left = self.words(x, if inner == 4 { 3 } else { inner });
                let text =
                    operator.words.replace("{x}", &left).replace("{y}", &self.words(y, inner));
                let is_enclosed = std::ptr::eq(*operator, &DIVIDE);
                if operator.precedence <= outer && !is_enclosed {
                    format!("({text})")
                } else {
                    text
                }
            }
            Formula::Earlier(heaps) => {
                let heaps: Vec<String> = heaps.iter().map(|heap| self.words(heap, 0)).collect();
                format!("g({})", heaps.join(", "))
            }
            Formula::Lookup(values, index) => format!("{values:?}[{}]", self.words(index, 0)),
            Formula::If(_) => format!("({})", self.cases(formula)),
            Formula::Terms(sequence, x) => {
                self.sequence = Some(sequence);
                format!("terms_up_to({})", self.words(x, 0))
            }
            Formula::IsTerm(sequence) => {
                self.sequence = Some(sequence);
                "n is a term".to_owned()
            }
        }
    }
}

fn terms(sequence: &Sequence) -> String {
    let mut rule = String::new();
    let parts = [
        (sequence.last, "a(k - 1)".to_owned()),
        (sequence.earlier, format!("a(k - {})", sequence.lag)),
    ];
    for (times, term) in parts.into_iter().filter(|&(times, _)| times != 0) {
        let factor = if times.abs() == 1 { String::new() } else { format!("{} · ", times.abs()) };
        rule += &format!(" {} {factor}{term}", if times > 0 { '+' } else { '-' });
    }
    if sequence.constant != 0 {
        rule += &format!(
            " {} {}",
            if sequence.constant > 0 { '+' } else { '-' },
            sequence.constant.abs()
        );
    }
    let first: Vec<String> = sequence.first.iter().map(u64::to_string).collect();
    format!("{}, then a(k) ={}", first.join(", "), rule.trim_start_matches(" +"))
}
