//! `grundy game play`

use crate::explorer::{Ending, Explorer, Position, Rules};
use crate::report::screen::{self, BOLD, DIM, GREEN, RED, YELLOW};
use anyhow::Result;
use std::io::BufRead;

/// Larger heaps are shown as numbers alone.
const MOST_DRAWN: u64 = 40;

enum Turn {
    Moved(Position),
    Undo,
    Quit,
}

pub fn play(mut explorer: Explorer, heaps: Vec<u64>, grundy_starts: bool) -> Result<()> {
    let mut position = explorer.rules.start(heaps)?;
    explorer.solve(&position)?;
    let last_move_wins = explorer.ending == Ending::Normal;
    screen::print(&format!(
        "{}. Whoever moves last {}.\n{DIM}Type {}; or hint, undo or quit.{DIM:#}\n",
        explorer.rules.summary(),
        if last_move_wins { "wins" } else { "loses" },
        explorer.rules.syntax()
    ))?;
    let (mut is_players_turn, mut earlier) = (!grundy_starts, Vec::new());
    loop {
        let Some(any_move) = explorer.rules.moves(&position).next() else { break };
        if is_players_turn {
            screen::print(&board(&explorer.rules, &position))?;
            match ask(&mut explorer, &position)? {
                Turn::Moved(after) => earlier.push(std::mem::replace(&mut position, after)),
                Turn::Undo => {
                    position = earlier.pop().unwrap_or(position);
                    continue;
                }
                Turn::Quit => return screen::print("The game is left unfinished.\n"),
            }
        } else {
            let changes = explorer.solve(&position)?.winning_move.unwrap_or(any_move);
            screen::print(&format!(
                "grundy: I {}.\n",
                explorer.rules.describe(&position, &changes)
            ))?;
            position = explorer.rules.after(&position, &changes);
        }
        is_players_turn = !is_players_turn;
    }
    let (style, result) =
        if is_players_turn == last_move_wins { (RED, "grundy wins.") } else { (GREEN, "You win!") };
    let stuck = if is_players_turn { "You have" } else { "grundy has" };
    screen::print(&format!("{stuck} no move. {style}{result}{style:#}\n"))
}

fn ask(explorer: &mut Explorer, position: &Position) -> Result<Turn> {
    loop {
        screen::print_raw(b"your move> ")?;
        let mut line = Vec::new();
        if std::io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
            return screen::print("\n").map(|()| Turn::Quit);
        }
        let reply = match String::from_utf8_lossy(&line).trim().to_lowercase().as_str() {
            "quit" | "q" | "exit" => return Ok(Turn::Quit),
            "undo" | "u" => return Ok(Turn::Undo),
            "hint" | "h" => match explorer.solve(position)?.winning_move {
                Some(changes) => format!("to win, {}", explorer.rules.describe(position, &changes)),
                None => "no move wins against perfect play".to_owned(),
            },
            typed => match explorer.rules.parse_move(position, typed) {
                Ok(changes) => return Ok(Turn::Moved(explorer.rules.after(position, &changes))),
                Err(mistake) => mistake.to_string(),
            },
        };
        screen::print(&format!("{YELLOW}{reply}{YELLOW:#}\n"))?;
    }
}

fn board(rules: &Rules, position: &Position) -> String {
    let noun = if matches!(rules, Rules::Staircase) { "stair" } else { "heap" };
    let width = position.heaps.iter().max().unwrap_or(&0).to_string().len();
    let row = |(number, &size): (u64, &u64)| {
        let stones = if size <= MOST_DRAWN { " o".repeat(size as usize) } else { String::new() };
        format!("  {DIM}{noun} {number}:{DIM:#} {BOLD}{size:>width$}{BOLD:#} {stones}\n")
    };
    let most = if position.most > 0 {
        format!("  you may take up to {}\n", position.most)
    } else {
        String::new()
    };
    format!("\n{}{most}", (1..).zip(&position.heaps).map(row).collect::<String>())
}
