//! `grundy game guess`

use crate::explorer::guess::{self, Entries, Guess, Observed};
use crate::report::json;
use crate::report::screen;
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
    /// Whole numbers, or the letters W and L, with white space between them [default: stdin]
    file: Option<PathBuf>,
    /// The heap of the first entry
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..MOST_HEAP))]
    from: u64,
    /// Predict the values as far as this heap
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MOST_HEAP))]
    up_to: Option<u64>,
    /// Each line is a row: the game has two heaps
    #[arg(long)]
    grid: bool,
    /// Print the guess as a Rust function
    #[arg(long)]
    code: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let table = self.read()?;
        let last = self.from + table.rows() as u64 - 1;
        ensure!(last <= MOST_HEAP, "the table goes past the limit of a heap of {MOST_HEAP}");
        let up_to = self.up_to.unwrap_or(last);
        ensure!(
            table.columns.is_none() || up_to.saturating_sub(self.from) <= WIDEST_GRID,
            "--up-to {up_to} is too large; for a grid the limit is {}",
            self.from + WIDEST_GRID
        );
        let spinner = screen::spinner("guessing".to_owned());
        let guess = guess::guess(&table);
        drop(spinner);
        if self.json {
            let predicted = guess.as_ref().map(|guess| guess.predict(up_to)).transpose()?;
            let mut document = serde_json::json!({
                "guess": guess.as_ref().map(Guess::to_string),
                "values": predicted.as_ref().map(as_json),
            });
            if self.code {
                document["code"] = guess.map(|guess| guess.code()).into();
            }
            return json::print(&document);
        }
        match guess {
            Some(guess) if self.code => screen::print(&guess.code()),
            Some(guess) => {
                screen::print(&format!("guess: {guess}\n{}", self.prediction(&guess, &table)?))
            }
            None if self.code => screen::print(&format!("// {}\n", without_guess(&table))),
            None => screen::print(&format!("{}\n", without_guess(&table))),
        }
    }

    fn read(&self) -> Result<Observed> {
        let (text, place) = match self.file.as_ref().filter(|file| file.as_os_str() != "-") {
            Some(file) => (text::load(file)?, text::shown(file)),
            None => {
                screen::ask_to_type("the table");
                let text = text::read_from(std::io::stdin()).context("cannot read stdin")?;
                (text, "stdin".to_owned())
            }
        };
        Observed::parse(&text, self.from, self.grid).context(place)
    }

    fn prediction(&self, guess: &Guess, table: &Observed) -> Result<String> {
        let next = self.from + table.rows() as u64;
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

/// Says that the values have no guess, with one for who wins if there is one.
pub fn without_guess(table: &Observed) -> String {
    let has_more = table.entries == Entries::Numbers && table.cells.iter().any(|&value| value > 1);
    match has_more.then(|| guess::guess(&table.outcomes())).flatten() {
        Some(guess) => format!("no formula shows for the values; guess: {guess}"),
        None => "no formula shows".to_owned(),
    }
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
