//! `grundy game`

use super::Status;
use crate::explorer::{Ending, Explorer, Periodicity, Rules, Solution, Values};
use crate::report::screen::{self, BOLD, DIM, RED};
use crate::report::{json, svg};
use crate::util::{files, text};
use anyhow::{Context, Result, ensure};
use grundy::games::{Grid, Period, Table};
use grundy::kit::spaced;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Print the Grundy values of small positions, and the pattern in them
    Values {
        #[command(flatten)]
        game: Game,
        /// The largest heap [default: 59, or 15 for two heaps]
        #[arg(long, value_name = "N")]
        up_to: Option<u64>,
        /// Also draw them
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
        /// Print one JSON document
        #[arg(long)]
        json: bool,
    },
    /// Find the period of the values, and prove it
    Period {
        #[command(flatten)]
        game: Game,
        /// The largest heap to look at [default: up to 1000000]
        #[arg(long, value_name = "N")]
        up_to: Option<u64>,
        /// Print one JSON document
        #[arg(long)]
        json: bool,
    },
    /// Say who wins a position, why, and how
    Solve {
        #[command(flatten)]
        game: Game,
        #[arg(value_name = "HEAP", required = true)]
        heaps: Vec<u64>,
        /// First look this far for a period, if a huge heap needs one
        #[arg(long, value_name = "N")]
        up_to: Option<u64>,
        /// Print one JSON document
        #[arg(long)]
        json: bool,
    },
    /// Play against perfect play
    Play {
        #[command(flatten)]
        game: Game,
        #[arg(value_name = "HEAP", required = true)]
        heaps: Vec<u64>,
        /// Let grundy move first
        #[arg(long)]
        second: bool,
    },
}

#[derive(clap::Args)]
pub struct Game {
    /// nim, bash:M, subtract:1,3,4, octal:0.137, kayles, dawson, grundy, lasker, wythoff,
    /// staircase, fibonacci, euclid or moore:K
    rules: String,
    /// Whoever makes the last move loses
    #[arg(long)]
    misere: bool,
}

impl Game {
    fn explorer(&self) -> Result<Explorer> {
        let rules = self.rules.parse().with_context(|| format!("`{}`", self.rules))?;
        Ok(Explorer { rules, ending: if self.misere { Ending::Misere } else { Ending::Normal } })
    }
}

impl Action {
    pub fn run(self) -> Result<Status> {
        match self {
            Action::Values { game, up_to, svg, json } => {
                values(&game, up_to, svg.as_deref(), json)?
            }
            Action::Period { game, up_to, json } => period(game.explorer()?, up_to, json)?,
            Action::Solve { game, heaps, up_to, json } => {
                solve(game.explorer()?, heaps, up_to, json)?
            }
            Action::Play { game, heaps, second } => {
                super::play::play(game.explorer()?, heaps, second)?
            }
        }
        Ok(Status::Success)
    }
}

fn with_progress<T>(up_to: u64, work: impl FnOnce(&dyn Fn(u64)) -> T) -> T {
    let bar = screen::progress_bar("heaps".to_owned(), up_to);
    work(&|heap| bar.set_position(heap))
}

fn values(game: &Game, up_to: Option<u64>, picture: Option<&Path>, as_json: bool) -> Result<()> {
    if let Some(path) = picture.filter(|path| path.is_file()) {
        let is_ours =
            text::read(path).is_ok_and(|text| text.is_empty() || text.starts_with(svg::START));
        ensure!(
            is_ours,
            "{} is not an earlier picture, so it will not be overwritten",
            path.display()
        );
    }
    let mut explorer = game.explorer()?;
    let up_to = up_to.unwrap_or(
        if matches!(explorer.rules, Rules::Wythoff | Rules::Euclid) || game.misere {
            15
        } else {
            59
        },
    );
    let values = with_progress(up_to, |progress| explorer.values(up_to, progress))?;
    if let Some(path) = picture {
        let title = format!("{}{}", game.rules, if game.misere { ", misère" } else { "" });
        files::replace(path, svg::picture(&title, &values).as_bytes())?;
        screen::remark(DIM, "wrote", &path.display().to_string());
    }
    let table = match values {
        Values::Line(values, _) if as_json => {
            return json::print(&BTreeMap::from([("values", values)]));
        }
        Values::Grid(rows) if as_json => return json::print(&BTreeMap::from([("values", rows)])),
        Values::Line(values, Some(period)) => Table::new(values).with_proved(period).to_string(),
        Values::Line(values, None) => Table::new(values).to_string(),
        Values::Grid(rows) => Grid::new(rows).to_string(),
    };
    let table = table.replace("[0]", &format!("{RED}[0]{RED:#}"));
    screen::print(&format!("{}.\n\n{table}", explorer.rules.summary()))
}

fn period(mut explorer: Explorer, up_to: Option<u64>, as_json: bool) -> Result<()> {
    let up_to = up_to.unwrap_or_else(|| explorer.usual_reach());
    let found = with_progress(up_to, |progress| explorer.period(up_to, progress))?;
    let rule = |Period { start, length }| format!("period {length}, from heap {start} on");
    let (period, sentence) = match found {
        Periodicity::Proved(period) => (Some(period), format!("{}: proved", rule(period))),
        Periodicity::Apparent(period) => (
            Some(period),
            format!("{}: a guess from the heaps up to {up_to}, with no proof", rule(period)),
        ),
        Periodicity::NoneFound => (None, format!("no period shows in the heaps up to {up_to}")),
        Periodicity::Never => {
            (None, "there is no period: the values grow without bound".to_owned())
        }
    };
    let is_proved = matches!(found, Periodicity::Proved(_));
    match as_json {
        true => json::print(
            &json!({ "preperiod": period.map(|it| it.start), "period": period.map(|it| it.length), "proved": is_proved }),
        ),
        false => screen::print(&format!("{sentence}\n")),
    }
}

fn solve(mut explorer: Explorer, heaps: Vec<u64>, up_to: Option<u64>, as_json: bool) -> Result<()> {
    let position = explorer.rules.start(heaps)?;
    if let Some(up_to) = up_to {
        with_progress(up_to, |progress| explorer.prove(up_to, progress))?;
    }
    let spinner = screen::spinner("solving".to_owned());
    let Solution { outcome, grundy, winning_move, why } = explorer.solve(&position)?;
    drop(spinner);
    let after = winning_move.as_ref().map(|it| explorer.rules.after(&position, it).heaps);
    let (letter, fate) = if outcome.is_win() { ("N", "wins") } else { ("P", "loses") };
    if as_json {
        return json::print(&json!({ "outcome": letter, "grundy": grundy, "move": after }));
    }
    let how = match winning_move.zip(after) {
        Some((changes, after)) => {
            format!("{}, leaving {}", explorer.rules.describe(&position, &changes), spaced(after))
        }
        None if outcome.is_win() => "there is no move, which in misère play is a win".to_owned(),
        None => "no move wins".to_owned(),
    };
    let value = grundy.map(|value| format!(", Grundy value {value}")).unwrap_or_default();
    let why = textwrap::fill(
        &format!("Why: {why}."),
        textwrap::Options::new(screen::width()).subsequent_indent("     "),
    );
    screen::print(&format!(
        "{BOLD}The player to move {fate}{BOLD:#} ({letter}-position{value}).\n{why}\nHow: {how}.\n"
    ))
}
