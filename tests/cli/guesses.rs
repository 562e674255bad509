//! `grundy game guess`. Each table comes from a search of the game's rules.

use crate::support::{Desk, Said};
use grundy::games::{Search, SplitSearch, from_fn};
use grundy::kit::{Rng, lines, spaced};
use rstest::rstest;
use serde_json::{Value, json};

type Line = fn(u64) -> Vec<Vec<u64>>;
type Pairs = fn(u64, u64) -> Vec<Vec<(u64, u64)>>;

fn guess(table: &str, flags: &str) -> Said {
    Said::by(Desk::new().command(&format!("game guess {flags}")).write_stdin(table))
}

fn line(moves: Line, from: u64, count: u64) -> Vec<u64> {
    let mut search = SplitSearch::new(|&heap: &u64| moves(heap));
    (from..from + count).map(|heap| search.grundy(&heap).unwrap()).collect()
}

fn leaving(heaps: impl Iterator<Item = u64>) -> Vec<Vec<u64>> {
    heaps.map(|heap| vec![heap]).collect()
}

fn letters(values: &[u64]) -> Vec<&'static str> {
    values.iter().map(|&value| if value == 0 { "L" } else { "W" }).collect()
}

/// Checks the prediction, and that the function printed by `--code` gives the same.
fn assert_predicts(table: &str, flags: &str, expected: Value, main: &str) {
    let said = guess(table, &format!("{flags} --json --code")).expect(0, &[]).json();
    assert_eq!(said["values"], expected, "{}", said["guess"]);
    let desk = Desk::with(&[(
        "a.rs",
        &format!("{}\nfn main() {{ {main} }}", said["code"].as_str().unwrap()),
    )]);
    let printed = desk.grundy("run --solution a.rs --debug").expect(0, &[]).stdout;
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), expected);
}

#[rstest]
#[case::lasker(0, |n| (0..n).map(|k| vec![k]).chain((1..n).map(|k| vec![k, n - k])).collect())]
#[case::at_most_half(0, |n| leaving(n - n / 2..n))]
#[case::at_most_a_fifth(0, |n| leaving(n - n / 5..n))]
#[case::a_proper_divisor(1, |n| leaving((1..n).filter(|d| n % d == 0)))]
#[case::at_least_half(0, |n| leaving((0..n).filter(|left| 2 * left <= n)))]
#[case::kayles(0, |n: u64| (1..=n.min(2)).flat_map(|k| (0..=n - k).map(move |a| vec![a, n - k - a])).collect())]
fn predicts_one_heap(#[case] from: u64, #[case] moves: Line) {
    let values = line(moves, from, 900);
    let main = format!("println!(\"{{:?}}\", Vec::from_iter(({from}..{from} + 900).map(g)));");
    assert_predicts(
        &spaced(&values[..300]),
        &format!("--from {from} --up-to {}", from + 899),
        json!(values),
        &main,
    );
}

#[test]
fn predicts_the_lost_heaps_of_fibonacci_nim() {
    let mut search = Search::new(from_fn(|&(heap, most): &(u64, u64)| {
        (1..=most.min(heap)).map(move |count| (heap - count, (2 * count).min(heap)))
    }));
    let values: Vec<u64> =
        (1..=240).map(|heap| search.grundy(&(heap, heap - 1)).unwrap()).collect();
    let main =
        r#"println!("{:?}", Vec::from_iter((1..=240).map(|n| if wins(n) { "W" } else { "L" })));"#;
    assert_predicts(
        &spaced(letters(&values[..100])),
        "--from 1 --up-to 240",
        json!(letters(&values)),
        main,
    );
}

#[rstest]
#[case::discard_and_split(1, |a, b| [a, b].iter().flat_map(|&heap| (1..heap).map(move |part| vec![(part, heap - part)])).collect())]
#[case::turning_corners(0, |a, b| (0..a).flat_map(|x| (0..b).map(move |y| vec![(x, b), (a, y), (x, y)])).collect())]
fn predicts_two_heaps(#[case] from: u64, #[case] moves: Pairs) {
    let mut search = SplitSearch::new(|&(a, b): &(u64, u64)| moves(a, b));
    let heaps = from..from + 34;
    let rows: Vec<Vec<u64>> = heaps
        .clone()
        .map(|a| heaps.clone().map(|b| search.grundy(&(a, b)).unwrap()).collect())
        .collect();
    let table = lines(rows[..24].iter().map(|row| spaced(&row[..24])));
    let main = format!(
        "println!(\"{{:?}}\", Vec::from_iter(({heaps:?}).map(|a| Vec::from_iter(({heaps:?}).map(|b| g(a, b))))));"
    );
    assert_predicts(
        &table,
        &format!("--grid --from {from} --up-to {}", from + 33),
        json!(rows),
        &main,
    );
}

#[rstest]
#[case::grundys_game(line(|n| (1..n.div_ceil(2)).map(|k| vec![k, n - k]).collect(), 0, 300))]
#[case::squares(line(|n| leaving((1..=n.isqrt()).map(|root| n - root * root)), 0, 300))]
#[case::noise(Rng::new(1).list(300..=300, 0..=1))]
#[case::too_short(vec![0, 1, 0, 1])]
fn has_no_guess(#[case] values: Vec<u64>) {
    assert_eq!(
        guess(&spaced(values), "--json").expect(0, &[]).json(),
        json!({"guess": null, "values": null})
    );
}

#[test]
fn exceptions_that_thin_out_are_not_taken_to_have_ended() {
    let values = line(|n| leaving((2..n).filter(|d| n % d == 0).map(|d| n - d)), 1, 600);
    let said = guess(&spaced(letters(&values[..300])), "--from 1 --up-to 600 --json").json();
    assert_eq!(said["values"], json!(letters(&values)), "{said}");
}

#[test]
fn reads_the_librarys_table_and_a_file_from_windows() {
    let table = Search::new(from_fn(|&n: &u64| n.saturating_sub(2)..n)).table(0..40).unwrap();
    guess(&table.to_string(), "").expect(0, &["guess: g(n) = n mod 3\n", "n = 40 to 59: 1 2 0"]);
    guess(&format!("\u{feff}{}", "0\r\n1\r\n".repeat(20)), "").expect(0, &["g(n) = n mod 2"]);
}

#[rstest]
#[case("0 1\n2 x", "", "line 2: expected a whole number")]
#[case("0 W", "", "mixed")]
#[case("0 1\n2", "--grid", "line 2 has 1 entries")]
#[case(" ", "", "empty")]
fn says_what_is_wrong_with_the_table(
    #[case] table: &str,
    #[case] flags: &str,
    #[case] message: &str,
) {
    guess(table, flags).expect(2, &[message]);
}
