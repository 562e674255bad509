//! Splitting games, coins, graphs, simultaneous play and scores, each against a brute force.

use grundy::games::{Cycle, Minimax, SplitSearch, coins, geography, hackenbush};
use grundy::kit::{Brute, Rng};

fn random_edges(rng: &mut Rng, vertices: usize, most: u64) -> Vec<(usize, usize)> {
    let count = rng.within(0..=most);
    let mut vertex = || rng.within(0..=vertices as u64 - 1) as usize;
    (0..count).map(|_| (vertex(), vertex())).collect()
}

#[test]
fn a_split_search_gives_the_published_values_of_kayles() {
    let knock =
        |&n: &u64| (1..=n.min(2)).flat_map(move |k| (0..=n - k).map(move |a| [a, n - k - a]));
    let mut kayles = SplitSearch::new(knock);
    // OEIS A002186.
    let values: Vec<u64> = (0..12).map(|n| kayles.grundy(&n).unwrap()).collect();
    assert_eq!(values, [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]);
    assert_eq!(kayles.grundy(&1000), Ok(1));
    let (index, left) = kayles.sum_winning_move(&[7, 11]).unwrap().unwrap();
    assert_eq!(kayles.sum_grundy(&left), kayles.grundy(&[11, 7][index]));
}

#[test]
fn a_split_search_is_deep_and_survives_a_cycle() {
    let mut search = SplitSearch::new(|&n: &i32| (n != 0).then_some([(n - 1).max(-3)]));
    assert_eq!(search.grundy(&-1), Err(Cycle));
    assert_eq!(search.grundy(&-2), Err(Cycle));
    assert_eq!(search.grundy(&200_001), Ok(1));
}

#[test]
fn coins_have_the_values_that_their_rules_give() {
    let mut mock = SplitSearch::new(|&n: &u64| (0..n).flat_map(|a| (0..=a).map(move |b| [a, b])));
    let mut ruler = SplitSearch::new(|&n: &u64| (1..=n).map(move |first| first..n));
    let mut rugs = SplitSearch::new(|&(x, y): &(u64, u64)| {
        let rug = move |a: u64, b: u64| (a..=x).flat_map(move |a| (b..=y).map(move |b| (a, b)));
        (1..=x).flat_map(move |a| (1..=y).map(move |b| rug(a, b).filter(move |&it| it != (x, y))))
    });
    for place in 0..80 {
        assert_eq!(mock.grundy(&place), Ok(coins::mock_turtles(place)));
        assert_eq!(ruler.grundy(&place), Ok(coins::ruler(place)));
        let [x, y] = [place / 9, place % 9];
        assert_eq!(rugs.grundy(&(x, y)), Ok(coins::tartan(coins::ruler(x), coins::ruler(y))));
    }
}

#[test]
fn fusion_agrees_with_cutting_every_edge() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let edges = random_edges(&mut rng, 6, 8);
        let standing = |set: u32| {
            let mut reached = 1_u32;
            let mut kept = 0;
            for (index, &(a, b)) in edges.iter().enumerate().cycle().take(64) {
                if set >> index & 1 == 1 && reached & (1 << a | 1 << b) != 0 {
                    reached |= 1 << a | 1 << b;
                    kept |= 1 << index;
                }
            }
            kept
        };
        let cuts = |&set: &u32| {
            (0..8)
                .filter(|edge| set >> edge & 1 == 1)
                .map(|edge| standing(set ^ 1 << edge))
                .collect()
        };
        let mut search = crate::search(cuts);
        let graph = hackenbush::Graph::new(6, &edges);
        assert_eq!(Ok(graph.grundy()), search.grundy(&standing(255)), "{edges:?}");
        let after = graph.winning_move().map(|edge| search.grundy(&standing(255 ^ 1 << edge)));
        assert_eq!(after, graph.outcome().is_win().then_some(Ok(0)));
    }
}

#[test]
fn geography_agrees_with_every_walk() {
    let mut rng = Rng::new(1);
    for round in 0..1500 {
        let vertices = 2 + round % 11;
        let edges = random_edges(&mut rng, vertices, 2 * vertices as u64);
        let mut brute = Brute::new(|&(at, visited): &(usize, u32)| {
            let neighbours =
                edges.iter().filter(|&&(a, b)| a == at || b == at).map(|(a, b)| a + b - at);
            neighbours
                .filter(|next| visited >> next & 1 == 0)
                .map(|next| (next, visited | 1 << next))
                .collect()
        });
        let graph = geography::Graph::new(vertices, &edges);
        for start in 0..vertices {
            assert_eq!(
                graph.outcome(start).is_win(),
                brute.wins(&(start, 1 << start)),
                "{edges:?}"
            );
            assert_eq!(graph.winning_move(start).is_some(), graph.outcome(start).is_win());
            if let Some(next) = graph.winning_move(start) {
                assert!(edges.contains(&(start, next)) || edges.contains(&(next, start)));
                assert!(!brute.wins(&(next, 1 << start | 1 << next)));
            }
        }
    }
}

#[test]
fn suspense_decides_games_played_at_once() {
    let moves = |&heap: &u64| {
        [2, 3, 7].iter().filter_map(|&count| heap.checked_sub(count)).collect::<Vec<_>>()
    };
    let or_stay = |heap: u64| if heap < 2 { vec![heap] } else { moves(&heap) };
    let mut brute = Brute::new(|&(a, b): &(u64, u64)| {
        let turns =
            or_stay(a).into_iter().flat_map(|x| or_stay(b).into_iter().map(move |y| (x, y)));
        turns.filter(|&after| after != (a, b)).collect()
    });
    let mut search = crate::search(moves);
    for (a, b) in (0..900).map(|index| (index / 30, index % 30)) {
        assert_eq!(search.simultaneous_outcome(&[a, b]).unwrap().is_win(), brute.wins(&(a, b)));
    }
}

#[test]
fn alpha_beta_agrees_with_plain_minimax() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        // Each position has a few moves to earlier ones.
        let mut moves: Vec<Vec<(i64, usize)>> = vec![Vec::new()];
        let mut scores = vec![0];
        for position in 1..25 {
            let targets = rng.list(0..=4, 0..=position - 1);
            let options: Vec<_> =
                targets.iter().map(|&to| (rng.signed(-4..=4), to as usize)).collect();
            scores.push(options.iter().map(|&(gain, to)| gain - scores[to]).max().unwrap_or(0));
            moves.push(options);
        }
        let mut search = Minimax::new(|&position: &usize| moves[position].clone());
        for position in (0..25).rev() {
            let wanted = rng.signed(-5..=5);
            assert_eq!(search.scores_at_least(&position, wanted), scores[position] >= wanted);
            assert_eq!(search.score(&position), scores[position]);
            let best =
                moves[position].iter().find(|&&(gain, to)| gain - scores[to] == scores[position]);
            assert_eq!(search.best_move(&position), best.map(|&(_, to)| to));
        }
    }
}
