//! Reads an input by its description: to check it, or to learn where its parts lie.
//!
//! Lines must break where the description says. Empty lines and extra blanks are passed over.

pub mod numbers;
mod scanner;
mod structures;

use super::expr::{Comparison, Expr, Id, Relation, SeriesId};
use super::spec::{Field, Item, Kind, Length, Spec};
use super::state::{State, key_of_word};
use crate::util::text;
use scanner::Scanner;
use std::fmt;
use std::io::{self, Read};
use std::ops::Range;
use structures::{Breach, Seen};

/// How an input departs from its description.
#[derive(Debug)]
pub struct Misfit {
    pub line: usize,
    pub message: String,
}

#[derive(Debug)]
pub enum Failure {
    Misfit(Misfit),
    Unreadable(io::Error),
}

/// Where an input's parts lie, in the order in which they start.
#[derive(Default)]
pub struct Reading {
    pub cells: Vec<Cell>,
    pub runs: Vec<Run>,
}

pub struct Cell {
    pub id: Id,
    pub value: i128,
    pub bytes: Range<usize>,
}

/// One pass through a series.
pub struct Run {
    pub series: SeriesId,
    /// How many cells came before it.
    pub after: usize,
    pub turns: Vec<Range<usize>>,
}

/// In memory that does not grow with the input, but for what `distinct` and the like must keep.
pub fn check(spec: &Spec, source: impl Read) -> Result<(), Failure> {
    Reader::new(spec, source, None).all()
}

pub fn read(spec: &Spec, input: &[u8]) -> Option<Reading> {
    let mut reading = Reading::default();
    Reader::new(spec, input, Some(&mut reading)).all().ok()?;
    Some(reading)
}

impl fmt::Display for Misfit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Unreadable(error)
    }
}

struct Reader<'a, R> {
    spec: &'a Spec,
    scanner: Scanner<R>,
    state: State<'a>,
    /// Each variable's value, or for a word what stands for it.
    keys: Vec<i128>,
    /// One for each of the description's structures.
    seen: Vec<Seen>,
    /// For each variable, the structures that it is the last of.
    ends: Vec<Vec<usize>>,
    /// For each sum, the line on which it stopped holding.
    broken_at: Vec<Option<usize>>,
    /// That of the last token.
    line: usize,
    reading: Option<&'a mut Reading>,
}

impl<'a, R: Read> Reader<'a, R> {
    fn new(spec: &'a Spec, source: R, reading: Option<&'a mut Reading>) -> Self {
        let mut ends = vec![Vec::new(); spec.variables.len()];
        for (index, structure) in spec.structures.iter().enumerate() {
            ends[structure.ids[structure.ids.len() - 1]].push(index);
        }
        Reader {
            spec,
            scanner: Scanner::new(source),
            state: State::new(spec),
            keys: vec![0; spec.variables.len()],
            seen: spec.structures.iter().map(|_| Seen::default()).collect(),
            ends,
            broken_at: vec![None; spec.sums.len()],
            line: 1,
            reading,
        }
    }

    fn all(mut self) -> Result<(), Failure> {
        self.items(&self.spec.items)?;
        if self.scanner.find_token()? {
            return Err(self.unexpected("the end of the input"));
        }
        for (index, sum) in self.spec.sums.iter().enumerate() {
            if !self.state.sum_holds(index) {
                let is_passed = matches!(sum.relation, Relation::Less | Relation::AtMost);
                let line = self.broken_at[index].filter(|_| is_passed).unwrap_or(self.line);
                return Err(misfit(
                    line,
                    format!(
                        "`{}` fails: the sum comes to {}",
                        sum.wording.text, self.state.totals[index]
                    ),
                ));
            }
        }
        Ok(())
    }

    fn items(&mut self, items: &[Item]) -> Result<(), Failure> {
        for item in items {
            match item {
                Item::Line(fields) => self.fields(fields)?,
                Item::Loop(series, forms) => self.turns(*series, |reader| reader.form(forms))?,
            }
        }
        Ok(())
    }

    fn form(&mut self, forms: &[Vec<Item>]) -> Result<(), Failure> {
        if let [only] = forms {
            return self.items(only);
        }
        self.scanner.find_token()?;
        let token = self.scanner.peek_token()?;
        match forms.iter().find(|form| key_of_form(form).as_bytes() == token) {
            Some(form) => self.items(form),
            None => {
                let keys: Vec<&str> = forms.iter().map(|form| key_of_form(form)).collect();
                Err(self.unexpected(&format!("one of {}", keys.join(", "))))
            }
        }
    }

    fn fields(&mut self, fields: &[Field]) -> Result<(), Failure> {
        if self.is_empty_line(fields) {
            for field in fields {
                if let Field::List(_, series) = field {
                    self.turns(*series, |_| Ok(()))?;
                }
            }
            return Ok(());
        }
        self.scanner.find_token()?;
        for field in fields {
            match field {
                Field::Literal(word) => self.literal(word)?,
                Field::One(id) => self.value(*id)?,
                Field::List(id, series) => self.turns(*series, |reader| reader.value(*id))?,
            }
        }
        self.end_of_line()
    }

    fn is_empty_line(&self, fields: &[Field]) -> bool {
        fields.iter().all(|field| match field {
            Field::List(_, series) => {
                self.spec.count_of(*series).is_some_and(|count| self.state.evaluate(count) == 0)
            }
            _ => false,
        })
    }

    fn end_of_line(&mut self) -> Result<(), Failure> {
        if self.scanner.has_token()? {
            return Err(self.unexpected("the end of the line"));
        }
        self.scanner.next_line();
        Ok(())
    }

    fn literal(&mut self, word: &str) -> Result<(), Failure> {
        self.scanner.has_token()?;
        if self.scanner.peek_token()? != word.as_bytes() {
            return Err(self.unexpected(&format!("`{word}`")));
        }
        self.scanner.take(false)?;
        Ok(())
    }

    fn turns(
        &mut self,
        series: SeriesId,
        mut turn: impl FnMut(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let spec = self.spec;
        let count = spec.count_of(series).map(|count| self.state.evaluate(count));
        if let Some(count) = spec.count_of(series).filter(|_| count < Some(0)) {
            return Err(misfit(
                self.line,
                format!("the count `{}` is negative", spec.written(count)),
            ));
        }
        self.state.begin(series);
        let run = self.reading.as_mut().map(|reading| {
            reading.runs.push(Run { series, after: reading.cells.len(), turns: Vec::new() });
            reading.runs.len() - 1
        });
        let mut idle = 0;
        while self.has_turn(series, count)? {
            self.state.places[series] += 1;
            let start = self.scanner.offset();
            turn(self)?;
            let bytes = start..self.scanner.offset();
            // Turns that read nothing could go on for ever.
            idle += usize::from(bytes.is_empty());
            if idle > MOST_EMPTY_TURNS {
                return Err(misfit(
                    self.line,
                    format!("a loop has more than {MOST_EMPTY_TURNS} turns that hold nothing"),
                ));
            }
            if let (Some(reading), Some(run)) = (&mut self.reading, run) {
                reading.runs[run].turns.push(bytes);
            }
        }
        for (index, structure) in
            spec.structures.iter().enumerate().filter(|(_, it)| it.series == series)
        {
            let seen = std::mem::take(&mut self.seen[index]);
            seen.finish(structure, &self.state, self.line)
                .map_err(|breach| self.breach(index, breach))?;
        }
        Ok(())
    }

    #[inline]
    fn has_turn(&mut self, series: SeriesId, count: Option<i128>) -> Result<bool, Failure> {
        if let Some(count) = count {
            return Ok(self.state.places[series] < count);
        }
        let Length::Until(closing) = &self.spec.series[series].length else {
            let is_loop = self
                .spec
                .items
                .iter()
                .any(|item| matches!(item, Item::Loop(it, _) if *it == series));
            return Ok(if is_loop {
                self.scanner.find_token()?
            } else {
                self.scanner.has_token()?
            });
        };
        if !self.scanner.find_token()? {
            return Err(self.unexpected(&format!("the closing line `{}`", closing.join(" "))));
        }
        let words = self
            .scanner
            .peek_line()?
            .split(u8::is_ascii_whitespace)
            .filter(|word| !word.is_empty());
        if !words.eq(closing.iter().map(String::as_bytes)) {
            return Ok(true);
        }
        self.scanner.take(true)?;
        self.end_of_line().map(|()| false)
    }

    #[inline]
    fn value(&mut self, id: Id) -> Result<(), Failure> {
        let variable = &self.spec.variables[id];
        let bytes = self
            .scanner
            .take(matches!(&variable.kind, Kind::Word(pattern) if pattern.has_blanks()))?;
        let token = self.scanner.bytes(&bytes);
        self.line = self.scanner.line;
        let value = match &variable.kind {
            Kind::Integer => numbers::integer(token),
            Kind::Decimal { .. } => numbers::decimal(token),
            Kind::Word(pattern) => {
                let fits =
                    !token.is_empty() && pattern.matches(token, &|expr| self.state.evaluate(expr));
                fits.then_some(token.len() as i128)
            }
        };
        let Some(value) = value else { return Err(self.malformed(id, &bytes)) };
        self.keys[id] = if variable.is_word() && !self.spec.structures.is_empty() {
            key_of_word(token)
        } else {
            value
        };
        self.state.values[id] = value;
        if let Some(check) =
            variable.checks.iter().find(|check| !self.state.holds(&check.comparison))
        {
            let values = self.values_in(&check.comparison, id, &bytes);
            return Err(misfit(self.line, format!("`{}` fails: {values}", check.wording.text)));
        }
        self.state.commit(id);
        for &(sum, _) in self.state.sums_of(id) {
            let earlier = self.broken_at[sum];
            self.broken_at[sum] =
                (!self.state.sum_holds(sum)).then(|| earlier.unwrap_or(self.line));
        }
        for &index in &self.ends[id] {
            let added = self.seen[index].add(
                &self.spec.structures[index],
                &self.keys,
                &self.state,
                self.line,
            );
            added.map_err(|breach| self.breach(index, breach))?;
        }
        if let Some(reading) = &mut self.reading {
            reading.cells.push(Cell { id, value, bytes });
        }
        Ok(())
    }

    #[cold]
    fn malformed(&self, id: Id, bytes: &Range<usize>) -> Failure {
        let variable = &self.spec.variables[id];
        let token = self.scanner.bytes(bytes);
        let name = self.name_of(id);
        let message = match variable.kind {
            _ if token.is_empty() => format!("expected {name}, found the end of the line"),
            Kind::Integer => format!("expected {name}, an integer, found {}", quoted(token)),
            Kind::Decimal { .. } => format!("expected {name}, a decimal, found {}", quoted(token)),
            Kind::Word(_) => format!(
                "`{}` fails: {name} is {}, of length {}",
                variable.kind_wording,
                quoted(token),
                token.len()
            ),
        };
        misfit(self.line, message)
    }

    /// `n`, or `a[3]`.
    fn name_of(&self, id: Id) -> String {
        let variable = &self.spec.variables[id];
        let is_in_test = self.spec.tests().is_some() && variable.scope.len() == 1;
        match variable.series() {
            Some(series) if !is_in_test => {
                format!("{}[{}]", variable.name, self.state.places[series])
            }
            _ => variable.name.clone(),
        }
    }

    #[cold]
    fn values_in(&self, comparison: &Comparison, id: Id, bytes: &Range<usize>) -> String {
        let mut values = Vec::new();
        for leaf in comparison.leaves() {
            let value = match leaf {
                Expr::Number(_) => continue,
                _ if *leaf == Expr::Value(id) && !self.spec.variables[id].is_word() => {
                    format!("{} is {}", self.name_of(id), text::escaped(self.scanner.bytes(bytes)))
                }
                _ => format!("{} is {}", self.spec.name_of(leaf), self.state.evaluate(leaf)),
            };
            if !values.contains(&value) {
                values.push(value);
            }
        }
        values.join(", and ")
    }

    #[cold]
    fn breach(&self, structure: usize, (line, why): Breach) -> Failure {
        misfit(line, format!("`{}` fails: {why}", self.spec.structures[structure].wording.text))
    }

    #[cold]
    fn unexpected(&mut self, wanted: &str) -> Failure {
        let found = match self.scanner.peek_token() {
            Ok([]) => "nothing more".to_owned(),
            Ok(token) => quoted(token),
            Err(error) => return error.into(),
        };
        misfit(self.scanner.line, format!("expected {wanted}, found {found}"))
    }
}

const MOST_EMPTY_TURNS: usize = 10_000_000;

/// The literal that a form starts with.
pub fn key_of_form(form: &[Item]) -> &str {
    match form.first() {
        Some(Item::Line(fields)) => match fields.first() {
            Some(Field::Literal(key)) => key,
            _ => "",
        },
        _ => "",
    }
}

fn misfit(line: usize, message: String) -> Failure {
    Failure::Misfit(Misfit { line, message })
}

fn quoted(token: &[u8]) -> String {
    const SHOWN: usize = 30;
    format!(
        "`{}{}`",
        text::escaped(&token[..token.len().min(SHOWN)]),
        if token.len() > SHOWN { "..." } else { "" }
    )
}
