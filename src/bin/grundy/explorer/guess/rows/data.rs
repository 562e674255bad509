//! Positions with their answers, and the rule that is found for them.

use std::fmt;

use crate::explorer::guess::code;
use crate::explorer::guess::formula::Formula;
use crate::explorer::guess::functions::Int;
use crate::explorer::guess::words::Writer;
use crate::input::code::{Dialect, name_in_code};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub numbers: Vec<Int>,
    pub lists: Vec<Vec<Int>>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub position: Position,
    /// A number, or the place of a word among the labels.
    pub answer: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListKind {
    Numbers,
    /// The bytes of a word.
    Letters,
    /// A word whose digits stand for their values.
    Digits,
    /// The ends of a tree's edges.
    Tree,
}

/// What every position of a game consists of.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub numbers: Vec<String>,
    pub lists: Vec<String>,
    /// One for each list.
    pub kinds: Vec<ListKind>,
    /// The words that answers are; empty if they are numbers.
    pub labels: Vec<String>,
}

#[derive(Clone)]
pub struct Rule {
    pub(super) formula: Formula,
    pub(super) cost: u32,
    pub layout: Layout,
}

impl Position {
    pub fn length(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    /// What puts the simplest first.
    pub fn size(&self) -> (usize, Int) {
        (
            self.length(),
            self.numbers.iter().chain(self.lists.iter().flatten()).map(|it| it.abs()).sum(),
        )
    }
}

impl ListKind {
    pub fn values(self, word: &[u8]) -> Vec<Int> {
        let zero = if self == ListKind::Digits { b'0' } else { 0 };
        word.iter().map(|&byte| Int::from(byte) - Int::from(zero)).collect()
    }
}

impl Layout {
    /// Sets the labels, and gives each answer's number. Letter case makes no difference.
    pub fn numbered(&mut self, answers: &[&str]) -> Vec<i64> {
        self.labels.clear();
        if let Ok(numbers) = answers.iter().map(|it| it.parse()).collect() {
            return numbers;
        }
        let mut places = std::collections::HashMap::new();
        let mut numbers = Vec::new();
        for answer in answers {
            let place = *places.entry(answer.to_lowercase()).or_insert(self.labels.len());
            if place == self.labels.len() {
                self.labels.push((*answer).to_owned());
            }
            numbers.push(place as i64);
        }
        numbers
    }

    pub fn word(&self, answer: Int) -> String {
        self.labels.get(answer as usize).cloned().unwrap_or_else(|| answer.to_string())
    }

    /// As a person would write it.
    pub fn shown(&self, position: &Position) -> String {
        let mut parts: Vec<String> = position.numbers.iter().map(Int::to_string).collect();
        for (list, kind) in position.lists.iter().zip(&self.kinds) {
            parts.push(match kind {
                ListKind::Letters => list.iter().map(|&byte| char::from(byte as u8)).collect(),
                ListKind::Digits => list.iter().map(Int::to_string).collect(),
                ListKind::Numbers | ListKind::Tree => format!("[{}]", grundy::kit::spaced(list)),
            });
        }
        parts.join(" ")
    }
}

impl Rule {
    /// `None` where it divides by 0, or the like.
    pub fn answer(&self, position: &Position) -> Option<Int> {
        self.formula.of(&position.numbers, &position.lists)
    }

    pub fn holds(&self, row: &Row) -> bool {
        self.answer(&row.position) == Some(row.answer.into())
    }

    /// The function [`code::FUNCTION`], which gives a number or the place of a label.
    pub fn definitions(&self, dialect: Dialect) -> String {
        let [numbers, lists] = [&self.layout.numbers, &self.layout.lists]
            .map(|names| Vec::from_iter(names.iter().map(|it| name_in_code(it))));
        code::definitions(&self.formula, &numbers, &lists, dialect)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Layout { numbers, lists, labels, .. } = &self.layout;
        let mut writer = Writer::new(numbers, lists, labels);
        write!(formatter, "the answer is {}{}", writer.cases(&self.formula), writer.explanations())
    }
}
