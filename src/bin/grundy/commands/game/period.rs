//! `grundy game period`

use super::rules::{RulesOptions, with_progress};
use crate::explorer::Game;
use crate::explorer::heaps::Periodicity;
use crate::report::{json, screen};
use anyhow::{Result, bail};
use grundy::games::Period;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: RulesOptions,
    /// The largest heap to look at [default: up to 1000000]
    #[arg(long, value_name = "N")]
    up_to: Option<u64>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut up_to = 0;
        let found = match self.game.game()? {
            Game::Heaps(mut explorer) => {
                up_to = self.up_to.unwrap_or_else(|| explorer.usual_reach());
                with_progress(up_to, |progress| explorer.period(up_to, progress))?
            }
            Game::Coins(_) => Periodicity::Never,
            Game::Partizan(_) => bail!("a period is found only for impartial games; try `values`"),
        };
        if self.json {
            let period = match found {
                Periodicity::Proved(period) | Periodicity::Apparent(period) => Some(period),
                Periodicity::NoneFound | Periodicity::Never => None,
            };
            return json::print(&serde_json::json!({
                "preperiod": period.map(|period| period.start),
                "period": period.map(|period| period.length),
                "proved": matches!(found, Periodicity::Proved(_)),
            }));
        }
        let rule = |Period { start, length }| format!("period {length}, from heap {start} on");
        screen::print(&match found {
            Periodicity::Proved(period) => format!("{}: proved\n", rule(period)),
            Periodicity::Apparent(period) => {
                format!("{}: a guess from the heaps up to {up_to}, with no proof\n", rule(period))
            }
            Periodicity::NoneFound => format!("no period shows in the heaps up to {up_to}\n"),
            Periodicity::Never => "there is no period: the values grow without bound\n".to_owned(),
        })
    }
}
