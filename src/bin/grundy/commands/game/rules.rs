//! The arguments that name a game and a position in it.

use crate::explorer::Game;
use crate::explorer::heaps::Ending;
use crate::report::screen;
use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct RulesOptions {
    /// nim, bash:M, subtract:1,3,4 (or squares, primes, fibonacci, powers-of-K), octal:0.137,
    /// kayles, dawson, grundy, lasker, wythoff, staircase, fibonacci, euclid, moore:K, turtles,
    /// mock-turtles, ruler, partizan:1,2/1,3 or domineering
    pub rules: String,
    /// Whoever makes the last move loses
    #[arg(long)]
    pub misere: bool,
}

impl RulesOptions {
    pub fn game(&self) -> Result<Game> {
        let ending = if self.misere { Ending::Misere } else { Ending::Normal };
        Game::parse(&self.rules, ending).with_context(|| format!("`{}`", self.rules))
    }
}

pub fn numbers(words: &[String]) -> Result<Vec<u64>> {
    let number = |word: &String| {
        word.parse().ok().with_context(|| {
            format!("expected a whole number from 0 to {}, found `{word}`", u64::MAX)
        })
    };
    words.iter().map(number).collect()
}

pub fn with_progress<T>(up_to: u64, work: impl FnOnce(&dyn Fn(u64)) -> T) -> T {
    let bar = screen::spinner(String::new());
    screen::turn_into_bar(&bar, "heaps".to_owned(), up_to);
    work(&|heap| bar.set_position(heap))
}
