//! The amounts that a subtraction game lets a move take.

use super::super::play::listed;
use anyhow::{Result, ensure};
use grundy::games::Subtraction;

/// An endless set with many small amounts is listed this far.
const LISTED: u64 = 1_000_000;
const TABULATED: u64 = (1 << 26) - 1;

#[derive(Clone)]
pub struct Amounts {
    /// In order.
    pub list: Vec<u64>,
    /// What may be taken.
    pub words: String,
    /// Has the same values as the game, for the heaps that can be asked about.
    pub game: Subtraction,
    /// The largest heap for which the list is complete.
    complete_to: u64,
}

impl Amounts {
    fn new(list: Vec<u64>, words: &str, complete_to: u64) -> Amounts {
        Amounts { game: Subtraction::new(&list), list, words: words.to_owned(), complete_to }
    }

    pub fn listed(list: Vec<u64>) -> Amounts {
        let words = listed(&list, "or");
        Amounts::new(list, &words, u64::MAX)
    }

    pub fn squares() -> Amounts {
        Amounts::new(
            (1..=LISTED.isqrt()).map(|root| root * root).collect(),
            "a square number",
            LISTED,
        )
    }

    pub fn primes() -> Amounts {
        let mut is_composite = vec![false; LISTED as usize + 1];
        let mut primes = Vec::new();
        for number in 2..is_composite.len() {
            if !is_composite[number] {
                primes.push(number as u64);
                for multiple in (number * number..is_composite.len()).step_by(number) {
                    is_composite[multiple] = true;
                }
            }
        }
        Amounts::new(primes, "a prime number", LISTED)
    }

    pub fn fibonacci() -> Amounts {
        let mut list = vec![1, 2];
        while list[list.len() - 1] < TABULATED {
            list.push(list[list.len() - 1] + list[list.len() - 2]);
        }
        Amounts::new(list, "a Fibonacci number", TABULATED)
    }

    /// Every power of K is 1 or K modulo K + 1, which is a period of the game of those two amounts.
    /// So the higher powers reach no new value.
    pub fn powers_of(base: u64) -> Amounts {
        let powers = std::iter::successors(Some(1), |&power: &u64| {
            power.checked_mul(base).filter(|_| base > 1)
        });
        let amounts = Amounts::new(powers.collect(), &format!("a power of {base}"), u64::MAX);
        Amounts { game: Subtraction::new(&[1, base]), ..amounts }
    }

    /// The largest heap that can be tabulated.
    pub fn limit(&self) -> u64 {
        self.complete_to.min(TABULATED)
    }

    pub fn require_known(&self, heap: u64) -> Result<()> {
        let limit = self.complete_to;
        ensure!(
            heap <= limit,
            "a heap of {heap} is too large to compute; for this game the limit is {limit}"
        );
        Ok(())
    }

    pub fn grundy(&mut self, heap: u64) -> Result<u64> {
        self.require_known(heap)?;
        Ok(self.game.grundy(heap)?)
    }

    /// The amounts that can be taken from this heap.
    pub fn within(&self, heap: u64) -> &[u64] {
        &self.list[..self.list.partition_point(|&amount| amount <= heap)]
    }
}
