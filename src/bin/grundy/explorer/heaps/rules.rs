//! The games, as they are named on the command line.

use anyhow::{Context, Result, bail, ensure};
use grundy::games::{Octal, Subtraction};
use std::str::FromStr;

const KNOWN: &str = "nim, bash:M, subtract:1,3,4, octal:0.137, kayles, dawson, grundy, lasker, \
    wythoff, staircase, fibonacci, euclid, moore:K";

#[derive(Clone)]
pub enum Rules {
    /// Take up to so many; in Nim, `u64::MAX`.
    Bash(u64),
    Subtract(Vec<u64>, Subtraction),
    Octal(String, Box<Octal>),
    Grundy(Box<Octal>),
    Lasker,
    Wythoff,
    Staircase,
    Fibonacci,
    Euclid,
    Moore(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Normal,
    Misere,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub heaps: Vec<u64>,
    /// In Fibonacci Nim, the most that may be taken now; elsewhere 0.
    pub most: u64,
}

impl FromStr for Rules {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Rules> {
        let positive = |word: &str| {
            let number = word.trim().parse().ok().filter(|&number: &u64| number > 0);
            number.with_context(|| format!("expected a whole number from 1 up, found `{word}`"))
        };
        let octal = |code: &str| {
            let game = Octal::new(code)
                .context("expected 0. or 4. and then digits from 0 to 7, as in octal:0.137")?;
            anyhow::Ok(Rules::Octal(code.to_owned(), game.into()))
        };
        Ok(match text.split_once(':').map_or((text, None), |(name, rest)| (name, Some(rest))) {
            ("nim", None) => Rules::Bash(u64::MAX),
            ("bash", Some(most)) => Rules::Bash(positive(most)?),
            ("subtract", Some(list)) => {
                let moves: std::collections::BTreeSet<u64> =
                    list.split(',').map(positive).collect::<Result<_>>()?;
                let moves = Vec::from_iter(moves);
                Rules::Subtract(moves.clone(), Subtraction::new(&moves))
            }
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
}

impl Rules {
    pub fn start(&self, heaps: Vec<u64>) -> Result<Position> {
        match self {
            Rules::Wythoff | Rules::Euclid => {
                ensure!(heaps.len() == 2, "this game has two heaps, not {}", heaps.len())
            }
            Rules::Fibonacci => {
                ensure!(heaps.len() == 1, "this game has one heap, not {}", heaps.len())
            }
            Rules::Lasker => {
                ensure!(!heaps.contains(&u64::MAX), "heaps must be below {}", u64::MAX)
            }
            Rules::Staircase => {
                let total = heaps.iter().try_fold(0_u64, |total, &heap| total.checked_add(heap));
                ensure!(total.is_some(), "the stairs may hold at most {} stones in all", u64::MAX);
            }
            _ => {}
        }
        let most = if matches!(self, Rules::Fibonacci) { heaps[0].saturating_sub(1) } else { 0 };
        Ok(Position { heaps, most })
    }

    /// What a move is.
    pub fn summary(&self) -> String {
        match self {
            Rules::Bash(u64::MAX) => "Take any number from one heap".into(),
            Rules::Bash(most) => format!("Take 1 to {most} from one heap"),
            Rules::Subtract(moves, _) => format!("Take one of these amounts from one heap: {}", grundy::kit::spaced(moves)),
            Rules::Octal(code, _) => {
                let digits = code.split('.').enumerate().flat_map(|(side, it)| if side == 0 && it.is_empty() { "0" } else { it }.bytes());
                let ways = digits.enumerate().filter(|it| it.1 != b'0').map(|(count, digit)| {
                    let leaves = [(1, "nothing"), (2, "one heap"), (4, "two heaps")].into_iter().filter(|it| digit & it.0 != 0);
                    format!("take {count}, leaving {}", leaves.map(|it| it.1).collect::<Vec<_>>().join(" or "))
                });
                format!("From one heap: {}", ways.collect::<Vec<_>>().join("; "))
            }
            Rules::Grundy(_) => "Split one heap into two of different sizes".into(),
            Rules::Lasker => "Take any number from one heap, or split one in two".into(),
            Rules::Wythoff => "Take any number from one heap, or equally many from both".into(),
            Rules::Staircase => "Shift any number from one stair to the next below; from stair 1 they leave the game".into(),
            Rules::Fibonacci => "Take at most twice what the last move took, and not everything at the start".into(),
            Rules::Euclid => "Take a multiple of the smaller heap from the larger, until one is empty".into(),
            Rules::Moore(most) => format!("Take any numbers from up to {most} heaps at once"),
        }
    }
}
