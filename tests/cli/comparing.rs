//! What counts as the right output, and how a wrong one is shown.

use crate::support::{Desk, Said, column};
use rstest::rstest;

/// A case on which `cat` prints `output`.
fn printing(output: &str, answer: &str) -> Desk {
    Desk::with(&[("1.in", ""), ("1.ans", answer), (".printed", output)])
}

const JUDGE: &str = "--cases . --command 'cat .printed'";

#[rstest]
#[case("1 2 \r\n3\n\n", "1  2\n3", "", "AC", "")]
#[case(
    "1\n2\n",
    "1 2\n",
    "",
    "AC",
    "the tokens match, but the line breaks differ from the answer's"
)]
#[case("1\n2 4\n", "1\n2 3\n", "", "WA", "line 2, token 2: expected 3, found 4")]
#[case("12\n", "1 2\n", "", "WA", "line 1, token 1: expected 1, found 12")]
#[case("1\n", "1\n2\n", "", "WA", "line 2, token 1: expected 2, found the end of the output")]
#[case("1 2\n", "1\n", "", "WA", "line 1, token 2: expected the end of the output, found 2")]
#[case("", "0\n", "", "WA", "line 1, token 1: expected 0, found the end of the output")]
#[case("\n", "", "", "AC", "")]
#[case("\u{feff}1\n", "1\n", "", "WA", r"line 1, token 1: expected 1, found \u{feff}1")]
#[case("YES\n", "Yes\n", "", "WA", "line 1, token 1: expected Yes, found YES")]
#[case("YES\n", "Yes\n", "--ignore-case", "AC", "")]
#[case("1 2 \r\n\n", "1 2", "--compare lines", "AC", "")]
#[case(
    "1  2\n",
    "1 2\n",
    "--compare lines",
    "WA",
    r#"line 1, column 2: expected the white space " ", found the white space "  ""#
)]
#[case("1\n", "1\r\n", "--compare exact", "AC", "")]
#[case(
    "1",
    "1\n",
    "--compare exact",
    "WA",
    r#"line 1, column 2: expected the white space "\n", found the white space """#
)]
#[case("0.5000009 2e9 3", "0.5 2000000001.0 3.0", "--tolerance 1e-6", "AC", "")]
#[case(
    "0.500002",
    "0.5",
    "--tolerance 1e-6",
    "WA",
    "line 1, token 1: expected 0.5, found 0.500002"
)]
#[case(
    "1000000001",
    "1000000000",
    "--tolerance 1e-6",
    "WA",
    "line 1, token 1: expected 1000000000, found 1000000001"
)]
#[case("nan", "0.5", "--tolerance 1e9", "WA", "line 1, token 1: expected 0.5, found nan")]
#[case("1e999", "2e999", "--tolerance 1e-6", "WA", "line 1, token 1: expected 2e999, found 1e999")]
fn compares(
    #[case] output: &str,
    #[case] answer: &str,
    #[case] flags: &str,
    #[case] verdict: &str,
    #[case] message: &str,
) {
    let report = printing(output, answer).judge(&format!("{JUDGE} {flags}"));
    assert_eq!((column(&report, "verdict")[0], column(&report, "message")[0]), (verdict, message));
}

#[rstest]
#[case("0.3333333", "0.333333333", "--tolerance 1e-6")]
#[case("first", "First", "--ignore-case")]
fn a_near_miss_suggests_a_flag(#[case] output: &str, #[case] answer: &str, #[case] flag: &str) {
    printing(output, answer).grundy(&format!("test {JUDGE}")).expect(1, &[flag]);
}

#[test]
fn a_late_difference_is_shown_with_its_input_line() {
    let numbers =
        |suffix: &str| (1..=100).map(|line| format!("{line}{suffix}\n")).collect::<String>();
    let desk = printing(&numbers("").replace("\n70\n", "\n0\n"), &numbers(""));
    desk.write("1.in", numbers(" stones"));
    desk.grundy(&format!("test {JUDGE}"))
        .expect(1, &["70 | 70 stones", "-  70 | 70\n", "+  70 | 0\n", "   71 | 71\n"]);
}

#[test]
fn a_long_line_is_cut_to_the_screen_around_the_difference() {
    let side = "W".repeat(100_000);
    let desk = printing(&format!("{side}X{side}"), &format!("{side}L{side}"));
    let said = Said::by(desk.command(&format!("test {JUDGE}")).env("COLUMNS", "60"));
    let said = said.expect(1, &["line 1, token 1, character 100001", "WWLWW", "WWXWW"]);
    let diff: Vec<&str> = said.stdout.lines().filter(|line| line.contains(" | ")).collect();
    assert!(diff.len() == 2 && diff.iter().all(|line| line.chars().count() == 60), "{diff:?}");
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let desk = printing("1", "2");
    let is_coloured = |variables: &[(&str, &str)]| {
        Said::by(desk.command(&format!("test {JUDGE}")).envs(variables.to_vec()))
            .stdout
            .contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}
