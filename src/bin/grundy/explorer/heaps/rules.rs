//! The rules of the games of heaps.

use super::super::play::listed;
use super::amounts::Amounts;
use anyhow::{Result, ensure};
use grundy::games::Octal;

/// A game, and the way that it is won.
pub struct Explorer {
    pub rules: Rules,
    pub ending: Ending,
}

#[derive(Clone)]
pub enum Rules {
    /// Take up to so many; in Nim, `u64::MAX`.
    Bash(u64),
    Subtract(Amounts),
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
            Rules::Subtract(amounts) => format!("Take {} from one heap", amounts.words),
            Rules::Octal(code, _) => octal_summary(code),
            Rules::Grundy(_) => "Split one heap into two of different sizes".into(),
            Rules::Lasker => "Take any number from one heap, or split one in two".into(),
            Rules::Wythoff => "Take any number from one heap, or equally many from both".into(),
            Rules::Staircase => "Shift any number down one stair, or off stair 1".into(),
            Rules::Fibonacci => "Take at most twice the last take, and not all at first".into(),
            Rules::Euclid => "Take a multiple of the smaller heap from the larger".into(),
            Rules::Moore(most) => format!("Take any numbers from up to {most} heaps at once"),
        }
    }
}

/// "From one heap take 1 or 2 leaving at most two heaps".
fn octal_summary(code: &str) -> String {
    const LEAVES: [&str; 8] = [
        "",
        "nothing",
        "one heap",
        "at most one heap",
        "two heaps",
        "nothing or two heaps",
        "one or two heaps",
        "at most two heaps",
    ];
    let (whole, fraction) = code.split_once('.').unwrap_or_default();
    let digits = format!("{whole:0>1}{fraction}").into_bytes();
    let mut ways = Vec::new();
    for (digit, leaves) in (b'0'..).zip(LEAVES).skip(1) {
        let counts: Vec<usize> =
            (0..digits.len()).filter(|&count| digits[count] == digit).collect();
        if let Some(&least) = counts.first() {
            ways.push((least, format!("{} leaving {leaves}", listed(&counts, "or"))));
        }
    }
    ways.sort();
    let ways: Vec<String> = ways.into_iter().map(|(_, words)| words).collect();
    if ways.is_empty() {
        "There is no move".to_owned()
    } else {
        format!("From one heap take {}", ways.join(", or "))
    }
}
