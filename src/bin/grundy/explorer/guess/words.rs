//! A guess, as a person reads it.

use super::formula::{Formula, Guess, List, Sequence, Step};
use super::lists::Reducer;
use super::operators::{Binary, CALL, DIFFERS, DIVIDE, EQUALS, MODULO, SUBTRACT, Unary};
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
        let names: Vec<String> = self.heap_names().iter().map(ToString::to_string).collect();
        let labels = if self.entries == Entries::Outcomes {
            vec!["L".to_owned(), "W".to_owned()]
        } else {
            Vec::new()
        };
        let mut writer = Writer::new(&names, &[], &labels);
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
        text += &writer.explanations();
        formatter.write_str(&text)
    }
}

impl Guess {
    pub(super) fn heap_names(&self) -> &'static [&'static str] {
        if self.is_grid { &["a", "b"] } else { &["n"] }
    }
}

/// Collects what needs explaining afterwards.
pub struct Writer<'a> {
    numbers: Vec<String>,
    lists: &'a [String],
    /// The words that answers stand for; empty if they are numbers.
    labels: &'a [String],
    functions: Vec<&'static Unary>,
    sequence: Option<&'a Sequence>,
}

/// The simplest formula that is 0 exactly where this one is.
fn without_idle_steps(formula: &Formula) -> &Formula {
    let keeps_zeros = |step: &dyn Fn(u64) -> Option<u64>| {
        step(0) == Some(0) && (1..64).all(|x| step(x) != Some(0))
    };
    match formula {
        Formula::Unary(operator, x) if keeps_zeros(&operator.apply) => without_idle_steps(x),
        Formula::Binary(operator, x, y) => match **y {
            Formula::Number(y) if keeps_zeros(&|x| (operator.apply)(x, y)) => without_idle_steps(x),
            _ => formula,
        },
        _ => formula,
    }
}

impl<'a> Writer<'a> {
    pub fn new(numbers: &[String], lists: &'a [String], labels: &'a [String]) -> Self {
        Writer { numbers: numbers.to_vec(), lists, labels, functions: Vec::new(), sequence: None }
    }

    /// Of the sequence and the functions that have been named.
    pub fn explanations(&self) -> String {
        let mut text =
            self.sequence.map_or(String::new(), |it| format!("; the terms are {}", terms(it)));
        for function in self.functions.iter().filter(|function| !function.meaning.is_empty()) {
            text += &format!(" ({}: {})", function.name, function.meaning);
        }
        text
    }

    fn statement(&mut self, formula: &'a Formula) -> String {
        if !self.labels.is_empty() {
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
                return format!(
                    "lost exactly when {} = 0",
                    self.words(without_idle_steps(formula), 3)
                );
            }
        }
        format!("g({}) = {}", self.numbers.join(", "), self.cases(formula))
    }

    pub fn cases(&mut self, formula: &'a Formula) -> String {
        match formula {
            Formula::If(parts) => self.choice(parts),
            Formula::Number(value) if !self.labels.is_empty() => {
                self.labels[*value as usize].clone()
            }
            Formula::Earlier(_) => self.words(formula, 0),
            _ if self.labels.is_empty() => self.words(formula, 0),
            _ => format!(
                "({} if {} = 0, else {})",
                self.labels[0],
                self.words(without_idle_steps(formula), 3),
                self.labels[1]
            ),
        }
    }

    /// Cases with one answer are joined by "or", and a case within a case by "and".
    fn choice(&mut self, [condition, then, otherwise]: &'a [Formula; 3]) -> String {
        let is_same = |a: &Formula, b: &Formula| matches!((a, b), (Formula::Number(a), Formula::Number(b)) if a == b);
        let (mut then, mut otherwise) = (then, otherwise);
        let mut condition = self.words(condition, 0);
        if let Formula::If(inner) = then
            && is_same(&inner[2], otherwise)
        {
            condition += &format!(" and {}", self.words(&inner[0], 0));
            then = &inner[1];
        }
        while let Formula::If(next) = otherwise
            && is_same(&next[1], then)
        {
            condition += &format!(" or {}", self.words(&next[0], 0));
            otherwise = &next[2];
        }
        let mut answer = self.cases(then);
        if matches!(then, Formula::If(_)) {
            answer = format!("({answer})");
        }
        format!("{answer} if {condition}, else {}", self.cases(otherwise))
    }

    /// "x is odd", if that is what the condition says.
    fn parity(&mut self, operator: &Binary, x: &'a Formula, y: &Formula) -> Option<String> {
        let (Formula::Binary(inner, number, by), &Formula::Number(rest)) = (x, y) else {
            return None;
        };
        if !(inner.is(&MODULO)
            && matches!(**by, Formula::Number(2))
            && (operator.is(&EQUALS) || operator.is(&DIFFERS)))
        {
            return None;
        }
        let is_even = (rest == 0) == operator.is(&EQUALS);
        Some(format!("{} is {}", self.words(number, 3), if is_even { "even" } else { "odd" }))
    }

    fn list(&mut self, list: &'a List, steps: &'a [Step]) -> String {
        let Some((last, earlier)) = steps.split_last() else {
            let given = &self.lists[list.given];
            let joined = |(operator, other): (&Binary, usize)| {
                format!(
                    "the list of {}",
                    operator.words.replace("{x}", given).replace("{y}", &self.lists[other])
                )
            };
            return list.joined.map_or(given.clone(), joined);
        };
        let mut inner = self.list(list, earlier);
        if !earlier.is_empty() {
            inner = format!("({inner})");
        }
        match last {
            Step::View(view) => view.words.replace("{}", &inner),
            Step::Cut(cut, parameter) => {
                cut.words.replace("{k}", &self.numbers[*parameter]).replace("{}", &inner)
            }
            Step::Map(it) => {
                format!("{} over each {} in {inner}", self.of_element(it), self.element())
            }
            Step::Mark(it) => format!("{inner} as 1 where {} and 0 elsewhere", self.of_element(it)),
            Step::Keep(it) => {
                format!("those {} in {inner} for which {}", self.element(), self.of_element(it))
            }
        }
    }

    fn element(&self) -> &'static str {
        ["x", "v", "e"]
            .into_iter()
            .find(|name| !self.numbers.iter().chain(self.lists).any(|it| it == name))
            .unwrap_or("each")
    }

    fn of_element(&mut self, formula: &'a Formula) -> String {
        self.numbers.insert(0, self.element().to_owned());
        let words = self.words(formula, 0);
        self.numbers.remove(0);
        words
    }

    fn reduced(&mut self, reducer: &Reducer, list: &'a List) -> String {
        match (reducer.name, list.steps.split_last()) {
            ("sum_of", Some((Step::Mark(it), earlier)))
            | ("length_of", Some((Step::Keep(it), earlier))) => {
                format!(
                    "the number of {} in {} for which {}",
                    self.element(),
                    self.list(list, earlier),
                    self.of_element(it)
                )
            }
            ("leading_nonzero_of", Some((Step::Mark(it), earlier))) => {
                format!(
                    "the number of {} at the start of {} for which {}",
                    self.element(),
                    self.list(list, earlier),
                    self.of_element(it)
                )
            }
            _ => reducer.words.replace("{}", &self.list(list, &list.steps)),
        }
    }

    /// With brackets unless it binds more tightly than `outer`.
    fn words(&mut self, formula: &'a Formula, outer: u8) -> String {
        match formula {
            Formula::Number(number) => number.to_string(),
            Formula::Letter(byte) => format!("{:?}", char::from(*byte)),
            Formula::Heap(heap) => self.numbers[*heap].clone(),
            Formula::Reduced(reducer, list) if outer > 0 && !list.steps.is_empty() || outer > 4 => {
                format!("({})", self.reduced(reducer, list))
            }
            Formula::Reduced(reducer, list) => self.reduced(reducer, list),
            Formula::Unary(operator, x) => {
                if !self.functions.iter().any(|known| known.name == operator.name) {
                    self.functions.push(operator);
                }
                format!("{}({})", operator.name, self.words(x, 0))
            }
            Formula::Binary(operator, x, y) => {
                if let Some(words) = self.parity(operator, x, y) {
                    return words;
                }
                if let (Formula::Number(0), Formula::Number(size), true) =
                    (&**x, &**y, operator.is(&SUBTRACT))
                {
                    return format!("-{size}");
                }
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
                format!("{} is a term", self.numbers[0])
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
