//! `grundy game play`

use super::rules::{RulesOptions, numbers};
use crate::explorer::coins::Coins;
use crate::explorer::{Game, Playable};
use crate::report::screen::{self, DIM, GREEN, RED, YELLOW};
use anyhow::Result;
use grundy::games::partizan::Player;
use std::io::BufRead;

const PERSON: Player = Player::Left;
const PROGRAM: Player = Player::Right;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: RulesOptions,
    /// Sizes of heaps, places of heads, or boards such as 3x4
    #[arg(value_name = "HEAP", required = true)]
    heaps: Vec<String>,
    /// Let grundy move first
    #[arg(long)]
    second: bool,
}

enum Turn<P> {
    Moved(P),
    Undo,
    Quit,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        match self.game.game()? {
            Game::Heaps(explorer) => {
                let position = explorer.rules.start(numbers(&self.heaps)?)?;
                self.play(explorer, position)
            }
            Game::Coins(coins) => self.play(coins, Coins::heads(&numbers(&self.heaps)?)?),
            Game::Partizan(game) => {
                let parts =
                    self.heaps.iter().map(|word| game.parse_part(word)).collect::<Result<_>>()?;
                self.play(game, parts)
            }
        }
    }

    fn play<G: Playable>(&self, mut game: G, mut position: G::Position) -> Result<()> {
        // A position that is too large is refused before play starts.
        game.winning_move(&position, PERSON)?;
        screen::print(&format!(
            "{}. Whoever moves last {}.\n{DIM}Type {}; or hint, undo or quit.{DIM:#}\n",
            game.summary(),
            if self.game.misere { "loses" } else { "wins" },
            game.syntax()
        ))?;
        let mut mover = if self.second { PROGRAM } else { PERSON };
        let mut earlier = Vec::new();
        while let Some(any_move) = game.any_move(&position, mover) {
            if mover == PROGRAM {
                let step = game.winning_move(&position, PROGRAM)?.unwrap_or(any_move);
                screen::print(&format!("grundy: I {}.\n", step.words))?;
                position = step.after;
                mover = PERSON;
                continue;
            }
            screen::print(&format!("\n{}", game.board(&position)))?;
            match ask(&mut game, &position)? {
                Turn::Moved(after) => {
                    if let Some(better) = game.winning_move(&position, PERSON)?
                        && (game.winning_move(&after, PROGRAM)?.is_some()
                            || self.game.misere && game.any_move(&after, PROGRAM).is_none())
                    {
                        screen::print(&format!(
                            "{YELLOW}That threw away a won position; to win, {}. Type undo to try again.{YELLOW:#}\n",
                            better.words
                        ))?;
                    }
                    earlier.push(std::mem::replace(&mut position, after));
                    mover = PROGRAM;
                }
                Turn::Undo => position = earlier.pop().unwrap_or(position),
                Turn::Quit => return screen::print("The game is left unfinished.\n"),
            }
        }
        let has_won = (mover == PERSON) == self.game.misere;
        let (style, result) = if has_won { (GREEN, "You win!") } else { (RED, "grundy wins.") };
        let stuck = if mover == PERSON { "You have" } else { "grundy has" };
        screen::print(&format!("{stuck} no move. {style}{result}{style:#}\n"))
    }
}

fn ask<G: Playable>(game: &mut G, position: &G::Position) -> Result<Turn<G::Position>> {
    loop {
        screen::print_raw(b"your move> ")?;
        let mut line = Vec::new();
        if std::io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
            screen::print("\n")?;
            return Ok(Turn::Quit);
        }
        let reply = match String::from_utf8_lossy(&line).trim().to_lowercase().as_str() {
            "quit" | "q" | "exit" => return Ok(Turn::Quit),
            "undo" | "u" => return Ok(Turn::Undo),
            "hint" | "h" => match game.winning_move(position, PERSON)? {
                Some(step) => format!("to win, {}", step.words),
                None => "no move wins against perfect play".to_owned(),
            },
            typed => match game.typed_move(position, typed) {
                Ok(after) => return Ok(Turn::Moved(after)),
                Err(mistake) => mistake.to_string(),
            },
        };
        screen::print(&format!("{YELLOW}{reply}{YELLOW:#}\n"))?;
    }
}
