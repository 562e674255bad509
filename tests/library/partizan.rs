use grundy::games::partizan::{Player, Search, Value};
use grundy::kit::{Brute, Rng};

const GAMES: usize = 14;

fn other(player: Player) -> Player {
    if player == Player::Left { Player::Right } else { Player::Left }
}

#[test]
fn values_are_written_as_in_the_books() {
    let [zero, one, two] = [0, 1, 2].map(Value::integer);
    let star = Value::nimber(1);
    let up = Value::new([zero], [star]);
    for (value, text) in [
        (Value::new([], []), "0"),
        (Value::new([Value::fraction(1, 2)], [one]), "3/4"),
        (Value::new([Value::fraction(-9, 4)], [Value::fraction(-1, 8)]), "-1"),
        (Value::new([Value::integer(1_000_000_000)], []), "1000000001"),
        (Value::new([zero, star], [zero, star]), "*2"),
        (Value::nimber(5) + Value::nimber(6), "*3"),
        (up, "↑"),
        (-up + star, "↓*"),
        (Value::new([zero], [up]), "⇑*"),
        (Value::new([zero], [Value::nimber(2)]), "↑*3"),
        (one + up + up + up, "1 + 3·↑"),
        (Value::new([one], [-one]), "±1"),
        (Value::new([one], [one]), "1*"),
        (Value::new([two], [zero]), "{2 | 0}"),
        (Value::new([zero], [Value::new([zero], [-two])]), "tiny-2"),
    ] {
        assert_eq!(value.to_string(), text);
    }
}

/// In random games, a sum is won as a search says, and two games have one value exactly when their
/// difference is lost for whoever starts.
#[test]
fn sums_and_comparisons_agree_with_play() {
    let mut rng = Rng::new(1);
    for _ in 0..60 {
        let mut options = vec![[Vec::new(), Vec::new()]];
        for game in 1..GAMES as u64 {
            options.push([(); 2].map(|()| rng.list(0..=2, 0..=game - 1)));
        }
        // A part is a game, or with `true` its negation.
        let moves = |&(game, is_negated): &(u64, bool), player| {
            let side = usize::from((player == Player::Right) != is_negated);
            options[game as usize][side]
                .iter()
                .map(|&option| [(option, is_negated)])
                .collect::<Vec<_>>()
        };
        let mut brute = Brute::new(|&(parts, player): &([(u64, bool); 2], Player)| {
            let first = moves(&parts[0], player).into_iter().map(|[part]| [part, parts[1]]);
            let second = moves(&parts[1], player).into_iter().map(|[part]| [parts[0], part]);
            first.chain(second).map(|after| (after, other(player))).collect()
        });
        let mut search = Search::new(moves);
        for index in 0..(GAMES * GAMES) as u64 {
            let parts = [(index / GAMES as u64, false), (index % GAMES as u64, true)];
            let [a, b] = parts.map(|(game, _)| search.value(&(game, false)));
            let wins = [Player::Left, Player::Right].map(|player| brute.wins(&(parts, player)));
            assert_eq!([a <= b, a >= b], wins.map(|wins| !wins));
            assert_eq!([a == b, a.to_string() == b.to_string()], [wins == [false; 2]; 2]);
            assert_eq!(search.sum_value(parts), a - b);
            assert_eq!((a - b).is_won_by_starting(Player::Left), wins[0]);
            let winning = search.winning_move(&parts, Player::Right);
            assert_eq!(winning.is_some(), wins[1]);
            if let Some((index, left)) = winning {
                let mut after = parts;
                after[index] = left[0];
                assert!(!brute.wins(&(after, Player::Left)));
            }
        }
    }
}
