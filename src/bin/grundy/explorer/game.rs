//! RULES, as they are written on the command line.

use super::coins::Coins;
use super::heaps::{Amounts, Ending, Explorer, Rules};
use super::partizan::Partizan;
use anyhow::{Context, Result, bail, ensure};
use grundy::games::Octal;

const KNOWN: &str = "nim, bash:M, subtract:1,3,4, subtract:squares, subtract:primes, \
    subtract:fibonacci, subtract:powers-of-K, octal:0.137, kayles, dawson, grundy, lasker, wythoff, \
    staircase, fibonacci, euclid, moore:K, turtles, mock-turtles, ruler, partizan:1,2/1,3, domineering";

pub enum Game {
    Heaps(Explorer),
    Coins(Coins),
    Partizan(Partizan),
}

impl Game {
    pub fn parse(text: &str, ending: Ending) -> Result<Game> {
        let (name, detail) =
            text.split_once(':').map_or((text, None), |(name, rest)| (name, Some(rest)));
        let game = match (name, detail) {
            ("turtles", None) => Game::Coins(Coins::Turtles),
            ("mock-turtles", None) => Game::Coins(Coins::MockTurtles),
            ("ruler", None) => Game::Coins(Coins::Ruler),
            ("domineering", None) => Game::Partizan(Partizan::domineering()),
            ("partizan", Some(lists)) => {
                let (left, right) = lists
                    .split_once('/')
                    .context("expected Left's amounts, a slash and Right's")?;
                Game::Partizan(Partizan::subtraction(amounts(left)?, amounts(right)?))
            }
            _ => return Ok(Game::Heaps(Explorer { rules: heap_rules(name, detail)?, ending })),
        };
        ensure!(ending == Ending::Normal, "misère play is not supported for this game");
        Ok(game)
    }
}

fn heap_rules(name: &str, detail: Option<&str>) -> Result<Rules> {
    let octal = |code: &str| {
        let game = Octal::new(code)
            .context("expected 0. or 4. and then digits from 0 to 7, as in octal:0.137")?;
        anyhow::Ok(Rules::Octal(code.to_owned(), game.into()))
    };
    Ok(match (name, detail) {
        ("nim", None) => Rules::Bash(u64::MAX),
        ("bash", Some(most)) => Rules::Bash(positive(most)?),
        ("subtract", Some("squares")) => Rules::Subtract(Amounts::squares()),
        ("subtract", Some("primes")) => Rules::Subtract(Amounts::primes()),
        ("subtract", Some("fibonacci")) => Rules::Subtract(Amounts::fibonacci()),
        ("subtract", Some(list)) => match list.strip_prefix("powers-of-") {
            Some(base) => Rules::Subtract(Amounts::powers_of(positive(base)?)),
            None => Rules::Subtract(Amounts::listed(amounts(list)?)),
        },
        ("octal", Some(code)) => octal(code)?,
        ("kayles", None) => octal("0.77")?,
        ("dawson", None) => octal("0.137")?,
        ("grundy", None) => Rules::Grundy(Octal::grundys_game().into()),
        ("lasker", None) => Rules::Lasker,
        ("wythoff", None) => Rules::Wythoff,
        ("staircase", None) => Rules::Staircase,
        ("fibonacci", None) => Rules::Fibonacci,
        ("euclid", None) => Rules::Euclid,
        ("moore", Some(most)) => Rules::Moore(positive(most)? as usize),
        _ => bail!("the rules are one of: {KNOWN}"),
    })
}

fn positive(word: &str) -> Result<u64> {
    let number = word.trim().parse().ok().filter(|&number| number > 0);
    number.with_context(|| format!("expected a whole number from 1 up, found `{word}`"))
}

/// In order, with no repeats.
fn amounts(list: &str) -> Result<Vec<u64>> {
    let mut amounts = list.split(',').map(positive).collect::<Result<Vec<_>>>()?;
    amounts.sort_unstable();
    amounts.dedup();
    Ok(amounts)
}
