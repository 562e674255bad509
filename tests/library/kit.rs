use grundy::kit::{Rng, Strict, TreeShape, agreed};
use rstest::rstest;
use std::collections::BTreeSet;

#[rstest]
#[case("2 1 9\n", true)]
#[case("2 1 9", false)]
#[case("2 1 9 \n", false)]
#[case(" 2 1 9\n", false)]
#[case("2 1  9\n", false)]
#[case("2 1\n9\n", false)]
#[case("2 1 9\r\n", false)]
#[case("2 01 9\n", false)]
#[case("2 +1 9\n", false)]
#[case("2 0 9\n", false)]
#[case("2 1 10\n", false)]
#[case("2 1 18446744073709551617\n", false)]
#[case("", false)]
fn a_validator_is_strict(#[case] text: &str, #[case] is_valid: bool) {
    let read = std::panic::catch_unwind(|| Strict::new(text).counted_line(1..=3, 1..=9));
    assert_eq!(read.ok(), is_valid.then(|| vec![1, 9]));
}

#[test]
#[should_panic(expected = "disagree")]
fn two_methods_must_agree() {
    agreed(Some(1), 2);
}

#[rstest]
#[case("-3 ab\n", true)]
#[case("-0 ab\n", false)]
#[case("-03 ab\n", false)]
#[case("-4 ab\n", false)]
#[case("- ab\n", false)]
#[case("-3 ac\n", false)]
#[case("-3 aba\n", false)]
fn signs_and_words_are_strict_too(#[case] text: &str, #[case] is_valid: bool) {
    let read = std::panic::catch_unwind(|| {
        let mut input = Strict::new(text);
        (input.signed(-3..=3), input.word(1..=2, "ab"))
    });
    assert_eq!(read.is_ok(), is_valid);
}

#[rstest]
fn every_signed_number_can_be_drawn(
    #[values(-7, -2, 0, 1)] low: i64,
    #[values(1, 2, 6)] high: i64,
    #[values(1, -1)] sign: i64,
) {
    let range = (sign * low).min(sign * high)..=(sign * low).max(sign * high);
    let drawn = Rng::new(1).signed_list(300..=300, range.clone());
    assert_eq!(BTreeSet::from_iter(drawn), range.collect());
}

fn is_connected(n: u64, edges: &[(u64, u64)]) -> bool {
    let mut reached = BTreeSet::from([1]);
    for &(a, b) in edges.iter().cycle().take(edges.len() * edges.len()) {
        if reached.contains(&a) || reached.contains(&b) {
            reached.extend([a, b]);
        }
    }
    reached == (1..=n).collect()
}

#[test]
fn shapes_are_what_they_claim() {
    use TreeShape::*;
    let mut rng = Rng::new(1);
    let count_simple = |edges: &[(u64, u64)]| {
        BTreeSet::from_iter(
            edges.iter().filter(|(a, b)| a != b).map(|&(a, b)| (a.min(b), a.max(b))),
        )
        .len() as u64
    };
    for n in 1..12 {
        assert_eq!(BTreeSet::from_iter(rng.permutation(n)), (1..=n).collect());
        let parts = rng.partition(30, n, 2);
        assert!(
            parts.len() as u64 == n
                && parts.iter().sum::<u64>() == 30
                && parts.iter().all(|&part| part >= 2)
        );
        for shape in [Random, Deep, Path, Star, Caterpillar, Binary] {
            let tree = rng.tree(n, shape);
            assert!(tree.len() as u64 == n - 1 && is_connected(n, &tree));
        }
        for m in 0..60 {
            let possible = m.min(n * (n - 1) / 2);
            assert_eq!(count_simple(&rng.graph(n, m)), possible);
            let edges = rng.connected_graph(n, m);
            assert!(is_connected(n, &edges) && count_simple(&edges) == edges.len() as u64);
            assert_eq!(edges.len() as u64, possible.max(n - 1));
        }
    }
}
