//! `grundy game values`

use super::guess::{who_wins, without_guess};
use super::rules::{RulesOptions, with_progress};
use crate::explorer::guess;
use crate::explorer::heaps::{Rules, Values};
use crate::explorer::partizan::Partizan;
use crate::explorer::{Game, Playable};
use crate::report::screen::{self, DIM, RED};
use crate::report::{json, svg};
use crate::util::files;
use anyhow::{Result, ensure};
use grundy::games::{Grid, Table};
use std::collections::BTreeMap;
use std::path::PathBuf;

const MOST_COINS: u64 = 10_000_000;
/// A guess is made from at least this many heaps, however few are shown.
const GUESSED_LINE: u64 = 299;
const GUESSED_GRID: u64 = 23;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: RulesOptions,
    /// The largest heap [default: 59; 15 for two heaps or a partizan game; 4 for domineering]
    #[arg(long, value_name = "N")]
    up_to: Option<u64>,
    /// Also draw them
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        if let Some(path) = &self.svg {
            files::require_replaceable(path, "picture", |it| {
                it.starts_with(svg::START.as_bytes())
            })?;
        }
        match self.game.game()? {
            Game::Heaps(mut explorer) => {
                let is_small =
                    matches!(explorer.rules, Rules::Wythoff | Rules::Euclid) || self.game.misere;
                let summary = explorer.summary();
                self.impartial(&summary, if is_small { 15 } else { 59 }, |up_to| {
                    with_progress(up_to, |progress| explorer.values(up_to, progress))
                })
            }
            Game::Coins(coins) => self.impartial(&coins.summary(), 59, |up_to| {
                ensure!(
                    up_to <= MOST_COINS,
                    "--up-to {up_to} is too large; for this game the limit is {MOST_COINS}"
                );
                Ok(Values::Line((0..=up_to).map(|place| coins.value(place)).collect(), None))
            }),
            Game::Partizan(game) => self.partizan(game),
        }
    }

    fn impartial(
        &self,
        summary: &str,
        usual: u64,
        mut tabulate: impl FnMut(u64) -> Result<Values>,
    ) -> Result<()> {
        let up_to = self.up_to.unwrap_or(usual);
        let values = tabulate(up_to)?;
        if let Some(path) = &self.svg {
            let title =
                format!("{}{}", self.game.rules, if self.game.misere { ", misère" } else { "" });
            files::replace(path, svg::picture(&title, &values).as_bytes())?;
            screen::remark(DIM, "wrote", &path.display().to_string());
        }
        let mut guess_from = |heaps: u64| {
            let more = if up_to < heaps { tabulate(heaps).ok() } else { None };
            guess_line(more.as_ref().unwrap_or(&values))
        };
        let table = match &values {
            Values::Line(values, _) if self.json => {
                return json::print(&BTreeMap::from([("values", values)]));
            }
            Values::Grid(rows) if self.json => {
                return json::print(&BTreeMap::from([("values", rows)]));
            }
            Values::Line(values, Some(period)) => {
                Table::new(values.clone()).with_proved(*period).to_string()
            }
            Values::Line(values, None) => {
                // Its last line is the library's own, shallower guess.
                let table = Table::new(values.clone()).to_string();
                let end = table.trim_end().rfind('\n').map_or(0, |at| at + 1);
                table[..end].to_owned() + &guess_from(GUESSED_LINE)
            }
            Values::Grid(rows) => Grid::new(rows.clone()).to_string() + &guess_from(GUESSED_GRID),
        };
        screen::print(&format!(
            "{summary}.\n\n{}",
            table.replace("[0]", &format!("{RED}[0]{RED:#}"))
        ))
    }

    fn partizan(&self, mut game: Partizan) -> Result<()> {
        ensure!(self.svg.is_none(), "--svg draws only the Grundy values of impartial games");
        let rows = game.values(self.up_to.unwrap_or(if game.has_boards() { 4 } else { 15 }))?;
        if self.json {
            let values = if game.has_boards() {
                serde_json::json!(rows)
            } else {
                serde_json::json!(rows[0])
            };
            return json::print(&BTreeMap::from([("values", values)]));
        }
        let mut page = format!("{}.\n\n", game.summary());
        for (row, values) in rows.iter().enumerate() {
            for (column, value) in values.iter().enumerate() {
                if !game.has_boards() {
                    page += &format!("{column:>4}  {value}\n");
                } else if row > 0 && column > 0 {
                    page += &format!("{row}x{column}  {value}\n");
                }
            }
        }
        screen::print(&page)
    }
}

fn guess_line(values: &Values) -> String {
    let table = match values {
        Values::Line(values, _) => guess::Observed::line(0, values.clone()),
        Values::Grid(rows) => guess::Observed::grid(rows),
    };
    let _spinner = screen::spinner("guessing".to_owned());
    guess::guess(&table)
        .map_or_else(|| without_guess(who_wins(&table)), |guess| format!("guess: {guess}"))
        + "\n"
}
