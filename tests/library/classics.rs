//! Every closed form and winning move against a search that knows only the rules.

use crate::{search, seeded};
use grundy::games::{
    Outcome, Period, Subtraction, Take, bash, fibonacci_nim, nim, staircase, wythoff,
};
use proptest::collection::vec;
use proptest::prelude::*;
use rstest::rstest;
use std::fmt::Debug;
use std::hash::Hash;

/// Checks claimed outcomes, and that each claimed move is legal and leaves a lost position.
pub fn check<P: Clone + Eq + Hash + Debug>(
    moves: impl Fn(&P) -> Vec<P>,
    positions: impl IntoIterator<Item = P>,
    mut claim: impl FnMut(&P) -> (Outcome, Option<P>),
) {
    let mut search = search(&moves);
    for position in positions {
        let (outcome, after) = claim(&position);
        assert_eq!(Ok(outcome), search.outcome(&position), "{position:?}");
        assert_eq!(after.is_some(), outcome.is_win(), "{position:?}");
        if let Some(after) = after {
            assert!(moves(&position).contains(&after), "{position:?} to {after:?} is illegal");
            assert_eq!(search.outcome(&after), Ok(Outcome::Loss), "{position:?} to {after:?}");
        }
    }
}

pub fn all_takes(heaps: &[u64]) -> impl Iterator<Item = Take> {
    (0..heaps.len()).flat_map(|heap| (1..=heaps[heap]).map(move |count| Take { heap, count }))
}

pub fn taken(heaps: &[u64], take: Take) -> Vec<u64> {
    let mut after = heaps.to_vec();
    after[take.heap] -= take.count;
    after
}

fn shifted(stairs: &[u64], take: Take) -> Vec<u64> {
    let mut after = taken(stairs, take);
    if take.heap > 0 {
        after[take.heap - 1] += take.count;
    }
    after
}

#[test]
fn bash_in_both_conventions() {
    for most in 0..8 {
        let moves = |&heap: &u64| (heap.saturating_sub(most)..heap).collect::<Vec<_>>();
        check(moves, 0..60, |&heap| {
            assert_eq!(search(moves).grundy(&heap), Ok(bash::grundy(heap, most)));
            (bash::outcome(heap, most), bash::winning_move(heap, most).map(|count| heap - count))
        });
        // In misère play, a player who has no move "moves" to a lost position outside the game.
        let misere = |heap: &Option<u64>| match heap.as_ref().map(moves) {
            Some(options) if options.is_empty() => vec![None],
            options => options.into_iter().flatten().map(Some).collect(),
        };
        check(misere, (0..60).map(Some), |heap| {
            let heap = heap.unwrap();
            let after = bash::misere_winning_move(heap, most).map(|count| Some(heap - count));
            (bash::misere_outcome(heap, most), after.or(moves(&heap).is_empty().then_some(None)))
        });
    }
    assert_eq!(bash::winning_move(u64::MAX, u64::MAX), Some(u64::MAX));
}

#[test]
fn wythoff_on_small_heaps() {
    let moves = |&(a, b): &(u64, u64)| {
        let both = (1..=a.min(b)).map(|count| (a - count, b - count));
        (0..a).map(|x| (x, b)).chain((0..b).map(|y| (a, y))).chain(both).collect()
    };
    let positions = (0..45).flat_map(|a| (0..45).map(move |b| (a, b)));
    check(moves, positions, |&(a, b)| (wythoff::outcome(a, b), wythoff::winning_move(a, b)));
}

/// OEIS A000201 and A001950.
#[test]
fn wythoff_pairs_are_the_published_ones() {
    let lower = [0, 1, 3, 4, 6, 8, 9, 11, 12, 14, 16, 17, 19];
    for (gap, low) in (0..).zip(lower) {
        assert_eq!(wythoff::losing_pair(gap), Some((low, low + gap)));
        assert_eq!(
            (wythoff::partner(low), wythoff::partner(low + gap)),
            (Some(low + gap), Some(low))
        );
    }
}

fn fibonacci() -> Vec<u128> {
    std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b)))
        .map(|(a, _)| a)
        .take(100)
        .collect()
}

/// ⌊gap · φ⌋ with no multiplication: shift the Zeckendorf sum of `gap - 1`, and add one.
fn low_by_zeckendorf(gap: u64) -> u128 {
    let mut rest = u128::from(gap) - 1;
    let mut low = 1;
    for pair in fibonacci().windows(2).rev() {
        if rest >= pair[0] {
            (rest, low) = (rest - pair[0], low + pair[1]);
        }
    }
    low
}

fn check_wythoff_gap(gap: u64) {
    let low = low_by_zeckendorf(gap);
    let pair = u64::try_from(low + u128::from(gap)).ok().map(|high| (high - gap, high));
    assert_eq!(wythoff::losing_pair(gap), pair);
    if let Some((low, high)) = pair {
        assert_eq!([wythoff::outcome(low, high), wythoff::outcome(high, low)], [Outcome::Loss; 2]);
        assert!(wythoff::outcome(low - 1, high - 1).is_win());
        assert!(high == u64::MAX || wythoff::outcome(low + 1, high + 1).is_win());
        assert_eq!((wythoff::partner(low), wythoff::partner(high)), (Some(high), Some(low)));
    }
}

#[test]
fn wythoff_where_rounding_is_hardest() {
    for term in fibonacci().into_iter().filter_map(|term| u64::try_from(term).ok()) {
        (term.max(2) - 1..=term + 1).for_each(check_wythoff_gap);
    }
    assert_eq!(wythoff::winning_move(u64::MAX, u64::MAX), Some((0, 0)));
    assert_eq!(wythoff::winning_move(0, u64::MAX), Some((0, 0)));
}

#[test]
fn fibonacci_nim_from_every_position() {
    let moves = |&(heap, most): &(u64, u64)| {
        (1..=most.min(heap)).map(|count| (heap - count, 2 * count)).collect()
    };
    let positions = (0..70).flat_map(|heap| (0..72).map(move |most| (heap, most)));
    check(moves, positions, |&(heap, most)| {
        let after = fibonacci_nim::winning_move(heap, most).map(|count| (heap - count, 2 * count));
        (fibonacci_nim::outcome(heap, most), after)
    });
    let largest = 12_200_160_415_121_876_738;
    assert_eq!(fibonacci_nim::winning_move(largest, u64::MAX), Some(largest));
    assert_eq!(fibonacci_nim::winning_move(largest + 13, u64::MAX), Some(13));
    assert!(fibonacci_nim::outcome(u64::MAX, u64::MAX - 1).is_win());
}

#[rstest]
#[case(&[1, 2, 3], 0, 4)]
#[case(&[2, 3, 5], 0, 7)]
#[case(&[2, 3, 7], 0, 5)]
#[case(&[2, 4, 7], 8, 3)]
#[case(&[4, 9, 12], 18, 21)]
#[case(&[1, 8, 31, 38, 39], 57, 11757)]
#[case(&[], 0, 1)]
fn subtraction_periods(#[case] moves: &[u64], #[case] start: usize, #[case] length: usize) {
    assert_eq!(Subtraction::new(moves).period(100_000), Some(Period { start, length }));
}

/// OEIS A014586.
#[test]
fn subtract_a_square() {
    let mut game = Subtraction::new(&[1, 4, 9, 16, 25]);
    let values: String = (0..35).map(|heap| game.grundy(heap).unwrap().to_string()).collect();
    assert_eq!(values, "01012010120101201012010123234532340");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn nim_and_staircase(heaps in vec(0..4_u64, 0..5)) {
        let moves = |heaps: &Vec<u64>| all_takes(heaps).map(|take| taken(heaps, take)).collect();
        prop_assert_eq!(search(moves).grundy(&heaps), Ok(nim::grundy(&heaps)));
        check(moves, [heaps.clone()], |heaps| (nim::outcome(heaps), nim::winning_move(heaps).map(|take| taken(heaps, take))));

        let moves = |stairs: &Vec<u64>| all_takes(stairs).map(|take| shifted(stairs, take)).collect();
        prop_assert_eq!(search(moves).grundy(&heaps), Ok(staircase::grundy(&heaps)));
        check(moves, [heaps], |stairs| {
            (staircase::outcome(stairs), staircase::winning_move(stairs).map(|take| shifted(stairs, take)))
        });
    }

    #[test]
    fn wythoff_on_all_of_u64(a: u64, b: u64, shift in 0..64_u32) {
        check_wythoff_gap((a >> shift).max(1));
        let (x, y) = wythoff::winning_move(a, b >> shift).unwrap();
        let taken = (a - x, (b >> shift) - y);
        prop_assert!(taken.0 == 0 || taken.1 == 0 || taken.0 == taken.1);
        prop_assert!((x, y) == (0, 0) || u128::from(x.min(y)) == low_by_zeckendorf(x.abs_diff(y)));
    }

    #[test]
    fn subtraction(set in vec(1..25_u64, 0..6), heaps in vec(0..600_u64, 10)) {
        let moves = |heap: &u64| set.iter().filter_map(|&count| heap.checked_sub(count)).collect();
        let mut game = Subtraction::new(&set);
        let mut rules = search(moves);
        let outcomes = game.outcomes(600);
        check(moves, heaps, |&heap| {
            assert_eq!(game.grundy(heap).ok(), rules.grundy(&heap).ok());
            (outcomes[heap as usize], game.winning_move(heap).unwrap().map(|count| heap - count))
        });
    }
}
