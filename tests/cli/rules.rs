//! `grundy game guess --rows`, `grundy guess`, and the forms that a table may have.

use crate::support::{Desk, Said};
use grundy::games::{Search, from_fn};
use grundy::kit::{Rng, lines, spaced};
use rstest::rstest;
use serde_json::json;

fn guess(table: &str, flags: &str) -> Said {
    Said::by(Desk::new().command(&format!("game guess {flags}")).write_stdin(table))
}

#[rstest]
#[case(|n, v| format!("{n}: {v}\n"))]
#[case(|n, v| format!("sg[{n}]={v} "))]
#[case(|n, v| format!("{n} {v}\n"))]
#[case(|_, v| format!("{v},"))]
#[case(|_, v| format!("{}\n", v > 0))]
#[case(|_, v| if v > 0 { "Alice\n" } else { "Bob\n" }.to_owned())]
#[case(|_, v| if v > 0 { "W" } else { "L" }.to_owned())]
fn a_table_is_read_as_programs_print_it(#[case] entry: fn(u64, u64) -> String) {
    let table: String = (0..60).map(|n| entry(n, n % 4)).collect();
    guess(&table, "").expect(0, &["n mod 4", "one heap, for n = 0 to 59"]);
}

#[test]
fn a_grid_is_known_without_its_flag_and_each_heap_has_its_start() {
    let grid = lines((1..25_u64).map(|a| spaced((0..24).map(|b| a ^ b))));
    guess(&grid, "--from 1,0").expect(0, &["= a xor b\n", "give --line"]);
}

#[test]
fn runs_that_keep_growing_are_shown_and_not_taken_to_have_ended() {
    let value =
        |n: &u64| [(4, 0), (16, 1), (82, 2)].iter().find(|(end, _)| n < end).map_or(0, |it| it.1);
    guess(&spaced((0..1000).map(|n| value(&n))), "")
        .expect(0, &["no formula", "2 from 16, 0 from 82"]);
}

#[test]
fn the_rule_of_misere_nim_answers_large_positions() {
    let mut search = Search::new(from_fn(|heaps: &Vec<u64>| {
        let mut moves = Vec::new();
        for (place, &heap) in heaps.iter().enumerate() {
            // The last stone may not be taken, which is the same as losing by taking it.
            for left in (0..heap).filter(|left| heaps.iter().sum::<u64>() - heap + left > 0) {
                let mut after = heaps.clone();
                after[place] = left;
                after.sort_unstable();
                moves.push(after);
            }
        }
        moves
    }));
    let mut rng = Rng::new(1);
    let mut table = String::new();
    for _ in 0..700 {
        let most = rng.choose(&[1, 2, 3, 7]);
        let heaps = rng.list(1..=7, 1..=most);
        table += &format!(
            "{} -> {}\n",
            spaced(&heaps),
            if search.grundy(&heaps).unwrap() > 0 { "W" } else { "L" }
        );
    }
    let desk = Desk::with(&[
        ("table", &table),
        ("asked", &format!("1000000 1000000\n{}\n{}\n900 3\n", spaced([1; 100]), spaced([1; 101]))),
    ]);
    let said = desk.grundy("game guess --rows table --ask asked --json").expect(0, &[]).json();
    assert_eq!(said["answers"], json!(["L", "W", "L", "W"]), "{said}");
}

#[test]
fn noise_gets_no_rule() {
    let mut rng = Rng::new(2);
    let table =
        lines((0..200).map(|n| format!("{} {} -> {}", n / 14, n % 14, rng.choose(&["W", "L"]))));
    guess(&table, "--rows")
        .expect(0, &["no rule shows in 200 rows", "the simplest positions whose answer is"]);
}

#[rstest]
#[case("1 2 -> W\nW\n", "line 2: expected POSITION -> ANSWER")]
#[case("1 2 -> W\n1 2 -> L\n", "lines 1 and 2")]
fn faulty_rows_are_named(#[case] table: &str, #[case] message: &str) {
    guess(table, "--rows").expect(2, &[message]);
}

#[test]
fn a_brute_force_is_asked_until_it_crashes() {
    let brute = "fn wins(n: u64, k: u64) -> bool { n >= k && !wins(n - k, k) }
        fn main() {
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let a: Vec<u64> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
            for pair in a[1..].chunks(2) {
                assert!(pair[0] < 100);
                println!(\"{}\", if wins(pair[0], pair[1]) { \"YES\" } else { \"NO\" });
            }
        }";
    let desk = Desk::with(&[
        ("Cargo.toml", "[package]\nname = \"mine\"\n[package.metadata.grundy]\nformat = 1\n"),
        ("problems/p/problem.toml", "format = 1\n"),
        ("problems/p/input.spec", "t; t times { n k } where 1 <= t <= 100; 1 <= k <= n <= 1e18"),
        ("problems/p/brute.rs", brute),
    ]);
    desk.grundy("guess p --time 60").expect(0, &["⌊n / k⌋ is ", "made to refute it"]);
}

#[test]
fn play_says_when_a_move_throws_a_win_away() {
    let play = |moves: &str| {
        Said::by(Desk::new().command("game play bash:3 5").write_stdin(moves)).expect(0, &[]).stdout
    };
    assert!(play("2\nquit\n").contains("threw away a won position"));
    assert!(!play("1\nquit\n").contains("threw away"));
}
