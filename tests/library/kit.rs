use grundy::kit::{Strict, agreed};
use rstest::rstest;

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
