//! The games that `grundy game` knows by name: their values, their positions, and play. It prints
//! nothing.

mod misere;
mod moves;
mod rules;
mod solve;
mod typed;
mod values;

pub use rules::{Ending, Position, Rules};
pub use solve::Solution;
pub use values::{Periodicity, Values};

/// A game, and the way that it is won.
pub struct Explorer {
    pub rules: Rules,
    pub ending: Ending,
}

#[cfg(test)]
mod tests {
    use super::*;
    use grundy::kit::{Brute, Rng};
    use rstest::rstest;

    /// Each game's formula, its list of moves and its test of a typed move are written apart.
    #[rstest]
    fn agrees_with_a_search_of_its_moves(
        #[values(
            "nim",
            "bash:3",
            "subtract:2,5",
            "dawson",
            "octal:4.12",
            "grundy",
            "lasker",
            "wythoff",
            "staircase",
            "fibonacci",
            "euclid",
            "moore:2"
        )]
        name: &str,
        #[values(Ending::Normal, Ending::Misere)] ending: Ending,
    ) {
        let (rules, mut rng): (Rules, _) = (name.parse().unwrap(), Rng::new(1));
        let mut explorer = Explorer { rules: rules.clone(), ending };
        // In misère play, a player with no move gets one more, which ends the game.
        let mut brute = Brute::new(|position: &Option<Position>| {
            let after = |it: &Position| {
                rules.moves(it).map(|changes| Some(rules.after(it, &changes))).collect()
            };
            let options: Vec<_> = position.as_ref().map_or(Vec::new(), after);
            if options.is_empty() && position.is_some() && ending == Ending::Misere {
                vec![None]
            } else {
                options
            }
        });
        for _ in 0..150 {
            let Ok(position) = rules.start(rng.list(1..=3, 0..=5)) else { continue };
            let solution = explorer.solve(&position).unwrap();
            assert_eq!(solution.outcome.is_win(), brute.wins(&Some(position.clone())));
            let moves: Vec<_> = rules.moves(&position).collect();
            assert_eq!(
                solution.winning_move.is_some(),
                solution.outcome.is_win() && !moves.is_empty()
            );
            if let Some(changes) = solution.winning_move {
                assert!(
                    moves.contains(&changes)
                        && !brute.wins(&Some(rules.after(&position, &changes)))
                );
            }
            assert!(moves.iter().all(|changes| rules.allows(&position, changes)));
            for typed in (0..30).map(|_| grundy::kit::spaced(rng.list(1..=4, 0..=4))) {
                assert!(
                    rules.parse_move(&position, &typed).ok().is_none_or(|it| moves.contains(&it)),
                    "{typed}"
                );
            }
            match (explorer.values(5, &|_| {}).unwrap(), &position.heaps[..]) {
                (Values::Line(values, _), &[heap]) => {
                    assert_eq!(values[heap as usize] > 0, solution.outcome.is_win())
                }
                (Values::Grid(rows), &[a, b]) => {
                    assert_eq!(rows[a as usize][b as usize] > 0, solution.outcome.is_win())
                }
                _ => {}
            }
        }
    }
}
