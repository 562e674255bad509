//! Games of turning coins. A position is the places of its heads, from 1.

use super::play::{Playable, Step, listed, numbers_in};
use anyhow::{Context, Result, ensure};
use grundy::games::partizan::Player;
use grundy::games::{coins, sum};
use std::collections::BTreeSet;

const LAST_PLACE: u64 = 1 << 63;
const LONGEST_RUN: u64 = 1_000_000;
const MOST_DRAWN: u64 = 30;

pub type Heads = BTreeSet<u64>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coins {
    Turtles,
    MockTurtles,
    Ruler,
}

impl Coins {
    pub fn heads(places: &[u64]) -> Result<Heads> {
        let mut heads = Heads::new();
        for &place in places {
            ensure!(
                (1..=LAST_PLACE).contains(&place),
                "places are from 1 to {LAST_PLACE}, and {place} is not one"
            );
            ensure!(heads.insert(place), "the place {place} is named twice");
        }
        Ok(heads)
    }

    pub fn value(self, place: u64) -> u64 {
        match self {
            Coins::Turtles => coins::turtles(place),
            Coins::MockTurtles => coins::mock_turtles(place),
            Coins::Ruler => coins::ruler(place),
        }
    }

    pub fn rule(self) -> &'static str {
        match self {
            Coins::Turtles => "A head's Grundy value is its place",
            Coins::MockTurtles => {
                "The head at place n has 2n - 2 or 2n - 1, whichever has an odd number of one bits"
            }
            Coins::Ruler => "A head's Grundy value is the lowest one bit of its place",
        }
    }

    /// Other coins that may be turned with this one, and whose values have the XOR `wanted`. That
    /// must be below its own value.
    fn companions(self, place: u64, wanted: u64) -> Result<Heads> {
        Ok(match self {
            _ if wanted == 0 => Heads::new(),
            Coins::Turtles => [wanted].into(),
            Coins::MockTurtles if wanted.count_ones() % 2 == 1 => [wanted / 2 + 1].into(),
            Coins::MockTurtles => {
                let lowest = coins::ruler(wanted);
                [lowest / 2 + 1, (wanted - lowest) / 2 + 1].into()
            }
            Coins::Ruler => {
                // The values of the places up to n have the XOR n ^ (n >> 1), the Gray code of n.
                let code = (place - 1) ^ ((place - 1) >> 1) ^ wanted;
                let before = sum::grundy((0..64).map(|shift| code >> shift));
                ensure!(
                    place - before <= LONGEST_RUN,
                    "the player to move wins by turning the coins from {} to {place}, and the limit for a move is {LONGEST_RUN} coins",
                    before + 1
                );
                (before + 1..place).collect()
            }
        })
    }

    fn step(self, heads: &Heads, turned: &Heads) -> Step<Heads> {
        let places = Vec::from_iter(turned);
        let words = match places[..] {
            [first, .., last] if self == Coins::Ruler => format!("turn {first} to {last}"),
            _ => format!("turn {}", listed(&places, "and")),
        };
        Step { words, after: heads ^ turned }
    }
}

impl Playable for Coins {
    type Position = Heads;

    fn summary(&self) -> String {
        let coins = match self {
            Coins::Turtles => "one or two coins",
            Coins::MockTurtles => "one to three coins",
            Coins::Ruler => "any run of coins",
        };
        format!("Turn {coins}, the rightmost from heads to tails")
    }

    fn syntax(&self) -> &'static str {
        match self {
            Coins::Ruler => "FIRST LAST: `2 5` turns the coins from 2 to 5",
            _ => "PLACE...: `2 5` turns the coins at 2 and 5",
        }
    }

    fn board(&self, heads: &Heads) -> String {
        let last = heads.last().copied().unwrap_or(0);
        if last > MOST_DRAWN {
            return format!("  heads: {}\n", grundy::kit::spaced(heads));
        }
        let row = |cell: &dyn Fn(u64) -> String| {
            (1..=last).map(|place| format!("{:>3}", cell(place))).collect::<String>()
        };
        let faces = row(&|place| if heads.contains(&place) { "H" } else { "." }.to_owned());
        format!("{}\n{faces}\n", row(&|place| place.to_string()))
    }

    fn any_move(&self, heads: &Heads, _: Player) -> Option<Step<Heads>> {
        Some(self.step(heads, &[*heads.first()?].into()))
    }

    fn winning_move(&mut self, heads: &Heads, _: Player) -> Result<Option<Step<Heads>>> {
        let total = sum::grundy(heads.iter().map(|&place| self.value(place)));
        let Some(&place) =
            heads.iter().find(|&&place| self.value(place) ^ total < self.value(place))
        else {
            return Ok(None);
        };
        let mut turned = self.companions(place, self.value(place) ^ total)?;
        turned.insert(place);
        Ok(Some(self.step(heads, &turned)))
    }

    fn typed_move(&self, heads: &Heads, line: &str) -> Result<Heads> {
        let misread = || format!("type {}; or hint, undo or quit", self.syntax());
        let mut turned = Coins::heads(&numbers_in(line).with_context(misread)?)?;
        let (&first, &last) = turned.first().zip(turned.last()).with_context(misread)?;
        let most = if *self == Coins::MockTurtles { 3 } else { 2 };
        ensure!(
            turned.len() <= most && heads.contains(&last),
            "that is not a legal move. {}",
            self.summary()
        );
        if *self == Coins::Ruler {
            ensure!(last - first < LONGEST_RUN, "the limit for a move is {LONGEST_RUN} coins");
            turned = (first..=last).collect();
        }
        Ok(heads ^ &turned)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use grundy::kit::Brute;
    use rstest::rstest;

    #[rstest]
    fn agrees_with_a_search_of_the_rules(
        #[values(Coins::Turtles, Coins::MockTurtles, Coins::Ruler)] mut game: Coins,
    ) {
        let rules = game;
        let is_move = move |turned: &u32| match rules {
            Coins::Turtles => turned.count_ones() <= 2,
            Coins::MockTurtles => turned.count_ones() <= 3,
            Coins::Ruler => ((turned >> turned.trailing_zeros()) + 1).is_power_of_two(),
        };
        let moves = |&row: &u32| {
            (1..256)
                .filter(is_move)
                .filter(|turned| row >> turned.ilog2() & 1 == 1)
                .map(|turned| row ^ turned)
                .collect::<Vec<_>>()
        };
        let mut brute = Brute::new(moves);
        for row in 0..256 {
            let heads: Heads = (1..=8).filter(|place| row >> (place - 1) & 1 == 1).collect();
            let step = game.winning_move(&heads, Player::Left).unwrap();
            assert_eq!(step.is_some(), brute.wins(&row));
            if let Some(Step { words, after }) = step {
                assert_eq!(game.typed_move(&heads, &words).unwrap(), after);
                let after = after.iter().map(|place| 1 << (place - 1)).sum();
                assert!(moves(&row).contains(&after) && !brute.wins(&after));
            }
        }
    }
}
