//! `grundy game solve`

use super::rules::{RulesOptions, numbers, with_progress};
use crate::explorer::coins::Coins;
use crate::explorer::heaps::{Explorer, Solution, why_sum};
use crate::explorer::partizan::{Part, Partizan, written};
use crate::explorer::{Game, Playable, Step};
use crate::report::json;
use crate::report::screen::{self, BOLD};
use anyhow::Result;
use grundy::games::partizan::{Player, Winner};
use grundy::games::{Outcome, sum};
use grundy::kit::spaced;
use serde_json::json;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: RulesOptions,
    /// Sizes of heaps, places of heads, or boards such as 3x4
    #[arg(value_name = "HEAP", required = true)]
    heaps: Vec<String>,
    /// First look this far for a period, if a huge heap needs one
    #[arg(long, value_name = "N")]
    up_to: Option<u64>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        match self.game.game()? {
            Game::Heaps(explorer) => self.of_heaps(explorer),
            Game::Coins(coins) => self.of_coins(coins),
            Game::Partizan(game) => self.of_partizan(game),
        }
    }

    fn of_heaps(&self, mut explorer: Explorer) -> Result<()> {
        let position = explorer.rules.start(numbers(&self.heaps)?)?;
        if let Some(up_to) = self.up_to {
            with_progress(up_to, |progress| explorer.prove(up_to, progress))?;
        }
        let spinner = screen::spinner("solving".to_owned());
        let Solution { outcome, grundy, winning_move, why } = explorer.solve(&position)?;
        drop(spinner);
        let step = winning_move.map(|changes| explorer.rules.step(&position, &changes));
        self.print(
            outcome,
            grundy,
            step.map(|Step { words, after }| Step { words, after: after.heaps }),
            &why,
        )
    }

    fn of_coins(&self, mut coins: Coins) -> Result<()> {
        let heads = Coins::heads(&numbers(&self.heaps)?)?;
        let values: Vec<u64> = heads.iter().map(|&place| coins.value(place)).collect();
        let total = sum::grundy(values.iter().copied());
        let step = coins.winning_move(&heads, Player::Left)?;
        let step = step.map(|Step { words, after }| Step { words, after: Vec::from_iter(after) });
        self.print(
            Outcome::from_grundy(total),
            Some(total),
            step,
            &format!("{}. {}", coins.rule(), why_sum(&values)),
        )
    }

    fn print(
        &self,
        outcome: Outcome,
        grundy: Option<u64>,
        step: Option<Step<Vec<u64>>>,
        why: &str,
    ) -> Result<()> {
        let (letter, fate) = if outcome.is_win() { ("N", "wins") } else { ("P", "loses") };
        if self.json {
            return json::print(
                &json!({ "outcome": letter, "grundy": grundy, "move": step.map(|step| step.after) }),
            );
        }
        let how = match step {
            Some(Step { words, after }) if after.is_empty() => format!("{words}, leaving no head"),
            Some(Step { words, after }) => format!("{words}, leaving {}", spaced(after)),
            None if outcome.is_win() => {
                "there is no move, which in misère play is a win".to_owned()
            }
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

    fn of_partizan(&self, mut game: Partizan) -> Result<()> {
        let parts =
            self.heaps.iter().map(|word| game.parse_part(word)).collect::<Result<Vec<_>>>()?;
        let spinner = screen::spinner("solving".to_owned());
        let value = game.value(&parts)?;
        let left = game.winning_move(&parts, Player::Left)?;
        let right = game.winning_move(&parts, Player::Right)?;
        drop(spinner);
        let (letter, fate) = match value.winner() {
            Winner::Left => ("L", "Left wins, whoever starts"),
            Winner::Right => ("R", "Right wins, whoever starts"),
            Winner::Next => ("N", "The player to move wins"),
            Winner::Previous => ("P", "The player to move loses"),
        };
        let value = written(value)?;
        let texts = |step: &Step<Vec<Part>>| Vec::from_iter(step.after.iter().map(Part::text));
        if self.json {
            return json::print(&json!({
                "outcome": letter,
                "value": value,
                "left_move": left.as_ref().map(texts),
                "right_move": right.as_ref().map(texts),
            }));
        }
        let mut page = format!("{BOLD}{fate}{BOLD:#} ({letter}-position, value {value}).\n");
        for (player, step) in [("Left", left), ("Right", right)] {
            if let Some(step) = step {
                page += &format!(
                    "How, if {player} starts: {}, leaving {}.\n",
                    step.words,
                    spaced(texts(&step))
                );
            }
        }
        screen::print(&page)
    }
}
