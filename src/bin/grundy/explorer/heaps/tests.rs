//! Each game's formula, its list of moves and its test of a typed move are written apart.

use super::super::Game;
use super::{Ending, Position, Values};
use grundy::kit::{Brute, Rng, spaced};
use rstest::rstest;

#[rstest]
fn agrees_with_a_search_of_its_moves(
    #[values(
        "nim",
        "bash:3",
        "subtract:2,5",
        "subtract:squares",
        "subtract:primes",
        "subtract:fibonacci",
        "subtract:powers-of-2",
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
    let Ok(Game::Heaps(mut explorer)) = Game::parse(name, ending) else { panic!("{name}") };
    let rules = explorer.rules.clone();
    let mut rng = Rng::new(1);
    // In misère play, a player with no move gets one more, which ends the game.
    let mut brute = Brute::new(|position: &Option<Position>| {
        let Some(position) = position else { return Vec::new() };
        let options: Vec<_> =
            rules.moves(position).map(|changes| Some(rules.after(position, &changes))).collect();
        if options.is_empty() && ending == Ending::Misere { vec![None] } else { options }
    });
    let table = explorer.values(5, &|_| {}).unwrap();
    for _ in 0..150 {
        let Ok(position) = rules.start(rng.list(1..=3, 0..=5)) else { continue };
        let solution = explorer.solve(&position).unwrap();
        let is_win = solution.outcome.is_win();
        assert_eq!(is_win, brute.wins(&Some(position.clone())));
        let moves: Vec<_> = rules.moves(&position).collect();
        assert_eq!(solution.winning_move.is_some(), is_win && !moves.is_empty());
        if let Some(changes) = solution.winning_move {
            assert!(
                moves.contains(&changes) && !brute.wins(&Some(rules.after(&position, &changes)))
            );
        }
        for changes in &moves {
            assert_eq!(
                &rules.parse_move(&position, &rules.describe(&position, changes)).unwrap(),
                changes
            );
        }
        for typed in (0..30).map(|_| spaced(rng.list(1..=4, 0..=4))) {
            assert!(
                rules.parse_move(&position, &typed).ok().is_none_or(|it| moves.contains(&it)),
                "{typed}"
            );
        }
        match (&table, &position.heaps[..]) {
            (Values::Line(values, _), &[heap]) => assert_eq!(values[heap as usize] > 0, is_win),
            (Values::Grid(rows), &[a, b]) => assert_eq!(rows[a as usize][b as usize] > 0, is_win),
            _ => {}
        }
    }
}

#[rstest]
fn two_amounts_give_the_values_of_all_powers(#[values(1, 2, 3, 4, 6)] base: u64) {
    let mut amounts = super::Amounts::powers_of(base);
    let mut all = grundy::games::Subtraction::new(&amounts.list);
    for heap in 0..2000 {
        assert_eq!(amounts.grundy(heap).ok(), all.grundy(heap).ok());
    }
}
