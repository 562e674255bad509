//! The search that the other tests trust.

use crate::{search, seeded};
use grundy::games::{Cycle, Outcome, mex};
use grundy::kit::Brute;
use proptest::collection::vec;
use proptest::prelude::*;

#[test]
fn follows_a_chain_a_million_deep() {
    let mut chain = search(|heap: &u32| heap.checked_sub(1).into_iter().collect());
    assert_eq!(chain.outcome(&1_000_000), Ok(Outcome::Loss));
    assert_eq!(chain.grundy(&999_999), Ok(1));
}

#[test]
fn a_cycle_is_an_error_and_spoils_nothing_else() {
    let edges = [vec![], vec![0], vec![3, 1], vec![2]];
    let mut graph = search(|&vertex: &usize| edges[vertex].clone());
    assert_eq!([2, 3, 2].map(|vertex| graph.grundy(&vertex)), [Err(Cycle); 3]);
    assert_eq!(graph.grundy(&1), Ok(1));
}

/// OEIS A004481.
#[test]
fn gives_the_published_values_of_wythoffs_game() {
    let mut queen = search(|&(a, b): &(u8, u8)| {
        let steps = (1..8).flat_map(|step| [(step, 0), (0, step), (step, step)]);
        steps.filter_map(|(x, y)| a.checked_sub(x).zip(b.checked_sub(y))).collect()
    });
    let row = [0, 1, 2, 3, 4, 5, 6, 7].map(|b| queen.grundy(&(5, b)).unwrap());
    assert_eq!(row, [5, 3, 4, 0, 6, 8, 10, 1]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn mex_is_the_least_missing(values in vec(prop_oneof![0..6_u64, any::<u64>()], 0..12)) {
        prop_assert_eq!(Some(mex(values.clone())), (0..).find(|value| !values.contains(value)));
    }

    #[test]
    fn sums_agree_with_playing_all_parts_at_once(masks in vec(any::<u8>(), 8), tokens in vec(0..8_u64, 0..4)) {
        let edges = |from: u64| (0..from).filter(|to| masks[from as usize] >> to & 1 == 1).collect::<Vec<_>>();
        let mut whole = Brute::new(|tokens: &Vec<u64>| {
            grundy::kit::moves_in_one(tokens, |from| edges(from).into_iter().map(Some))
        });
        let mut parts = search(|&from: &u64| edges(from));
        let wins = whole.wins(&tokens);
        prop_assert_eq!(parts.sum_grundy(&tokens)? != 0, wins);
        let winning_move = parts.sum_winning_move(&tokens)?;
        prop_assert_eq!(winning_move.is_some(), wins);
        if let Some((index, to)) = winning_move {
            prop_assert!(edges(tokens[index]).contains(&to));
            let mut after = tokens;
            after[index] = to;
            prop_assert!(!whole.wins(&after));
        }
    }
}
