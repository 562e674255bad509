//! `grundy game`. The values are published ones: OEIS A002186, A002187, A002188 and A004481, and
//! CGSuite's for misère play.

use crate::support::{Desk, Said};
use rstest::rstest;
use serde_json::{Value, json};

#[rstest]
#[case("values kayles --up-to 11", json!({"values": [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]}))]
#[case("values grundy --up-to 8", json!({"values": [0, 0, 0, 1, 0, 2, 1, 0, 2]}))]
#[case("values wythoff --up-to 3", json!({"values": [[0, 1, 2, 3], [1, 2, 0, 4], [2, 0, 1, 5], [3, 4, 5, 6]]}))]
#[case("period kayles", json!({"preperiod": 71, "period": 12, "proved": true}))]
#[case("period kayles --up-to 167", json!({"preperiod": 71, "period": 12, "proved": true}))]
#[case("period kayles --up-to 166", json!({"preperiod": 71, "period": 12, "proved": false}))]
#[case("period subtract:2,4,7", json!({"preperiod": 8, "period": 3, "proved": true}))]
#[case("period grundy --up-to 2000", json!({"preperiod": null, "period": null, "proved": false}))]
#[case("period nim", json!({"preperiod": null, "period": null, "proved": false}))]
#[case("values ruler --up-to 6", json!({"values": [0, 1, 2, 1, 4, 1, 2]}))]
#[case("values subtract:squares --up-to 9", json!({"values": [0, 1, 0, 1, 2, 0, 1, 0, 1, 2]}))]
#[case("values domineering --up-to 2", json!({"values": [["0", "0", "0"], ["0", "0", "-1"], ["0", "1", "±1"]]}))]
#[case("solve mock-turtles 1 2 3 4", json!({"outcome": "P", "grundy": 0, "move": null}))]
#[case("solve turtles 3 4", json!({"outcome": "N", "grundy": 7, "move": []}))]
#[case("solve partizan:1/2 1", json!({"outcome": "L", "value": "1", "left_move": ["0"], "right_move": null}))]
#[case("solve nim 3 4 5", json!({"outcome": "N", "grundy": 2, "move": [1, 4, 5]}))]
#[case("solve nim --misere 0", json!({"outcome": "N", "grundy": null, "move": null}))]
#[case("solve grundy 2 5 1", json!({"outcome": "N", "grundy": 2, "move": [2, 4, 1, 1]}))]
#[case("solve staircase 1 9 4", json!({"outcome": "N", "grundy": 5, "move": [1, 12, 1]}))]
#[case("solve wythoff 165580140 267914295", json!({"outcome": "P", "grundy": 0, "move": null}))]
fn answers(#[case] command: &str, #[case] expected: Value) {
    assert_eq!(
        Desk::new().grundy(&format!("game {command} --json")).expect(0, &[]).json(),
        expected
    );
}

#[rstest]
#[case("values dawson", "proved: g(n + 34) = g(n) from n = 52")]
#[case("values lasker", "guess: g(n + 4) = g(n) + 4 from n = 1")]
#[case("values kayles --misere --up-to 20", "lost: 1 4 9 12 20\n")]
#[case("values octal:0.07 --misere --up-to 20", "lost: 2 3 7 8 12 16 17\n")]
#[case("solve dawson 1000000000000000000", "Grundy value 7")]
fn explains(#[case] command: &str, #[case] phrase: &str) {
    Desk::new().grundy(&format!("game {command}")).expect(0, &[phrase]);
}

#[rstest]
#[case("values wythoff --up-to 1001", "the limit is 1000")]
#[case("values nim --up-to 18446744073709551615", "the limit is 10000000")]
#[case("period kayles --misere", "misère")]
#[case("solve euclid 1 2 3", "two heaps")]
#[case("solve subtract:1,0 5", "from 1 up")]
#[case("solve octal:0.8 5", "digits from 0 to 7")]
#[case("solve kayles 1000000000 --misere", "more than the limit")]
#[case("solve subtract:squares 1000001", "the limit is 1000000")]
#[case("solve domineering 6x6", "25 cells")]
#[case("solve ruler 0", "places are from 1")]
#[case("values ruler --misere", "not supported")]
#[case("solve chess 5", "the rules are one of")]
#[case("values nim --svg mine.svg", "will not be overwritten")]
fn refuses(#[case] command: &str, #[case] phrase: &str) {
    Desk::with(&[("mine.svg", "<svg/>")]).grundy(&format!("game {command}")).expect(2, &[phrase]);
}

#[test]
fn a_picture_marks_each_lost_position() {
    let desk = Desk::new();
    desk.grundy("game values wythoff --up-to 7 --svg a.svg").expect(0, &["(4, 7)"]);
    let text = desk.read("a.svg");
    let picture = roxmltree::Document::parse(&text).unwrap();
    assert_eq!(
        picture.descendants().filter(|it| it.attribute("fill") == Some("#d1342f")).count(),
        7
    );
}

#[test]
fn a_game_survives_mistakes() {
    let typed = b"\n\xff\n-1 2\n9 1\n1 99999999999999999999\n1 0\n1 5\n1 1\nundo\nundo\nhint\n2 1\n1 1\n2 1\n";
    let said = Said::by(Desk::new().command("game play nim 2 3").write_stdin(&typed[..]));
    said.expect(
        0,
        &[
            "no heap 9",
            "has only 2",
            "not a legal move",
            "to win, take 1 from heap 2",
            "grundy wins",
        ],
    );
    Said::by(Desk::new().command("game play bash:2 4").write_stdin("1\n2\n"))
        .expect(0, &["You win"]);
}

#[rstest]
#[case("./.", "1")]
#[case("....", "-2")]
#[case(".#/..", "*")]
#[case("2x2", "±1")]
#[case("3x3", "±1")]
#[case(".##/.##/...", "0")]
#[case(".#.#/.#..", "1*")]
#[case("..#/..#/...", "{1/2 | -2}")]
#[case("4x4", "±(0, {{2 | 0}, 2 + tiny-2 | {2 | 0}, miny-2})")]
fn domineering_has_the_values_in_the_tests_of_cgt_and_cgsuite(
    #[case] board: &str,
    #[case] value: &str,
) {
    assert_eq!(
        Desk::new().grundy(&format!("game solve domineering --json '{board}'")).json()["value"],
        value
    );
}

#[rstest]
#[case("nim 1 3", "take 2 from heap 2\ntake 1 from heap 2\n")]
#[case("ruler 1 2", "turn 1 to 2\n")]
#[case("partizan:1,2/1,3 2", "take 2 from heap 1\n")]
#[case("domineering 2x2", "play on board 1 at row 1, column 1\n")]
fn a_hints_words_are_a_move(#[case] game: &str, #[case] typed: &str) {
    let desk = Desk::new();
    let said = Said::by(
        desk.command(&format!("game play {game}"))
            .write_stdin(format!("hint\n{typed}take 1 from heap 1\n")),
    );
    said.expect(0, &[&format!("to win, {}", typed.lines().next().unwrap()), "You win"]);
}
