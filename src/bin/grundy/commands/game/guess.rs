//! `grundy game guess`

use super::rows::Wanted;
use crate::explorer::guess::reading::{self, Hints, Reading};
use crate::explorer::guess::{self, Entries, Guess, Observed};
use crate::report::json;
use crate::report::screen;
use crate::report::screen::DIM;
use crate::util::parallel;
use crate::util::text;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::PathBuf;

const MOST_HEAP: u64 = 10_000_000;
const WIDEST_GRID: u64 = 2000;
/// How many further values are printed, unless `--up-to` says.
const FURTHER: u64 = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// A table of whole numbers, or of words such as W and L [default: stdin]
    file: Option<PathBuf>,
    /// The heap of the first entry; A,B gives each heap of a grid its own [default: 0]
    #[arg(long, value_name = "N", value_delimiter = ',', num_args = 1, value_parser = clap::value_parser!(u64).range(..MOST_HEAP))]
    from: Vec<u64>,
    /// Predict the values as far as this heap
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MOST_HEAP))]
    up_to: Option<u64>,
    /// Each line is a row: the game has two heaps
    #[arg(long)]
    grid: bool,
    /// The entries are those of one heap, however they are wrapped
    #[arg(long, conflicts_with = "grid")]
    line: bool,
    /// Each line starts with its heap
    #[arg(long)]
    labels: bool,
    /// No line does
    #[arg(long, conflicts_with = "labels")]
    no_labels: bool,
    /// Each line is POSITION -> ANSWER, where a position is a list, a word or a few numbers
    #[arg(long, conflicts_with_all = ["from", "up_to", "grid", "line", "labels", "no_labels"])]
    rows: bool,
    /// What a position's numbers are called
    #[arg(long, value_name = "N,K", value_delimiter = ',', requires = "rows")]
    names: Vec<String>,
    /// Answer the positions in this file, one a line
    #[arg(long, value_name = "FILE", requires = "rows")]
    ask: Option<PathBuf>,
    /// Print the guess as a Rust function
    #[arg(long)]
    code: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (text, place) = self.read()?;
        if self.rows {
            let wanted = Wanted { ask: self.ask.as_deref(), code: self.code, json: self.json };
            return super::rows::run(&text, &place, &self.names, wanted);
        }
        let readings = reading::readings(&text, self.hints()?).context(place)?;
        let spinner = screen::spinner("guessing".to_owned());
        let guesses = parallel::map(&readings, |reading| guess::guess(&reading.table));
        let chosen = (0..readings.len())
            .min_by_key(|&it| guesses[it].as_ref().map_or(u32::MAX, Guess::cost))
            .unwrap_or(0);
        let table = &readings[chosen].table;
        let guess = guesses[chosen].as_ref();
        // A table that may have been misread is not searched for less.
        let fallback =
            guess.is_none().then(|| who_wins(table)).flatten().filter(|_| readings.len() == 1);
        drop(spinner);
        screen::remark(DIM, "read", &how_read(&readings, chosen));

        let last = table.from[0].saturating_add(table.rows() as u64 - 1);
        ensure!(
            last.max(table.from[1]) <= MOST_HEAP,
            "the table goes past the limit of a heap of {MOST_HEAP}"
        );
        let up_to = self.up_to.unwrap_or(last);
        let limit = table.from[0].min(table.from[1]) + WIDEST_GRID;
        ensure!(
            table.columns.is_none() || up_to <= limit,
            "--up-to {up_to} is too large; for a grid the limit is {limit}"
        );
        if self.json {
            let predicted = guess.map(|guess| guess.predict(up_to)).transpose()?;
            let mut document = serde_json::json!({
                "guess": guess.map(Guess::to_string),
                "values": predicted.as_ref().map(as_json),
            });
            if self.code {
                document["code"] = guess.map(Guess::code).into();
            }
            return json::print(&document);
        }
        screen::print(&match (guess, fallback) {
            (Some(guess), _) if self.code => guess.code(),
            (Some(guess), _) => format!("guess: {guess}\n{}", self.prediction(guess, table)?),
            (None, Some(guess)) if self.code => {
                format!("// No formula shows for the values.\n{}", guess.code())
            }
            (None, _) if self.code => "// no formula shows\n".to_owned(),
            (None, fallback) => format!("{}\n{}", without_guess(fallback), clues(table)),
        })
    }

    /// Also gives what to call it.
    fn read(&self) -> Result<(String, String)> {
        if let Some(file) = self.file.as_ref().filter(|file| file.as_os_str() != "-") {
            return Ok((text::load(file)?, text::shown(file)));
        }
        screen::ask_to_type("the table");
        Ok((text::read_from(std::io::stdin()).context("cannot read stdin")?, "stdin".to_owned()))
    }

    fn hints(&self) -> Result<Hints> {
        ensure!(self.from.len() <= 2, "--from takes one number, or two with a comma between them");
        let either = |yes: bool, no: bool| (yes || no).then_some(yes);
        Ok(Hints {
            from: self.from.first().zip(self.from.last()).map(|(a, b)| [*a, *b]),
            is_grid: either(self.grid, self.line),
            has_labels: either(self.labels, self.no_labels),
        })
    }

    fn prediction(&self, guess: &Guess, table: &Observed) -> Result<String> {
        let next = table.from[0] + table.rows() as u64;
        let words = |cells: &[u64]| {
            grundy::kit::spaced(cells.iter().map(|&value| table.entries.word(value)))
        };
        if table.columns.is_some() {
            let Some(up_to) = self.up_to else { return Ok(String::new()) };
            let predicted = guess.predict(up_to)?;
            return Ok(grundy::kit::lines(rows(&predicted).map(words)));
        }
        let up_to = self.up_to.unwrap_or(next + FURTHER - 1);
        if up_to < next {
            return Ok(String::new());
        }
        Ok(format!(
            "it predicts, for n = {next} to {up_to}: {}\n",
            words(&guess.predict(up_to)?.cells[table.rows()..])
        ))
    }
}

fn how_read(readings: &[Reading], chosen: usize) -> String {
    let table = &readings[chosen].table;
    let span =
        |first: u64, count: usize| format!("{first} to {}", first.saturating_add(count as u64 - 1));
    let mut words = match table.columns {
        Some(columns) => format!(
            "a grid, for a = {} down and b = {} across",
            span(table.from[0], table.rows()),
            span(table.from[1], columns)
        ),
        None => format!("one heap, for n = {}", span(table.from[0], table.rows())),
    };
    let others: Vec<&str> =
        readings.iter().map(|it| it.flag).filter(|flag| *flag != readings[chosen].flag).collect();
    if !others.is_empty() {
        words += &format!("; to read it otherwise, give {}", others.join(", or "));
    }
    words + &format!(". A guess holds on all {} entries", table.cells.len())
}

/// A guess for wins and losses alone.
pub fn who_wins(table: &Observed) -> Option<Guess> {
    let has_more = table.entries == Entries::Numbers && table.cells.iter().any(|&value| value > 1);
    has_more.then(|| guess::guess(&table.outcomes())).flatten()
}

pub fn without_guess(who_wins: Option<Guess>) -> String {
    who_wins.map_or("no formula shows".to_owned(), |guess| {
        format!("no formula shows for the values; guess: {guess}")
    })
}

/// The runs if they are few, and else the lost positions.
fn clues(table: &Observed) -> String {
    const SHOWN: usize = 30;
    let points: Vec<_> = table.points().collect();
    let runs: Vec<_> = points.chunk_by(|a, b| a.1 == b.1).collect();
    if table.columns.is_none() && runs.len() <= SHOWN.min(points.len() / 4) {
        let run = |run: &&[([u64; 2], u64)]| {
            format!("{} from {}", table.entries.word(run[0].1), run[0].0[0])
        };
        return format!("runs: {}\n", runs.iter().map(run).collect::<Vec<_>>().join(", "));
    }
    let lost = points.iter().filter(|(_, value)| *value == 0).take(SHOWN);
    let shown =
        lost.map(
            |([a, b], _)| {
                if table.columns.is_some() { format!("({a}, {b})") } else { a.to_string() }
            },
        );
    format!("the first lost positions: {}\n", grundy::kit::spaced(shown))
}

fn rows(table: &Observed) -> impl Iterator<Item = &[u64]> {
    table.cells.chunks(table.columns.unwrap_or(usize::MAX).max(1))
}

fn as_json(table: &Observed) -> Value {
    let entry = |&value: &u64| match table.entries {
        Entries::Numbers => Value::from(value),
        Entries::Outcomes => table.entries.word(value).into(),
    };
    if table.columns.is_some() {
        rows(table).map(|row| row.iter().map(entry).collect::<Value>()).collect()
    } else {
        table.cells.iter().map(entry).collect()
    }
}
