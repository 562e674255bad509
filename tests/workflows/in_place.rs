//! A source that is judged where it lies.

use crate::support::{Desk, bare_workspace};
use rstest::rstest;

#[rstest]
#[case::oj(&[("test/sample-1.in", "7\n"), ("test/sample-1.out", "7\n")])]
#[case::atcoder_tools(&[("in_1.txt", "7\n"), ("out_1.txt", "7\n")])]
#[case::cf_tool(&[("in1.txt", "7\n"), ("ans1.txt", "7\n")])]
#[case::competitest(&[("a_input0.txt", "7\n"), ("a_output0.txt", "7\n")])]
fn the_cases_of_another_tool_are_found_and_nothing_is_written(#[case] cases: &[(&str, &str)]) {
    let desk = Desk::with(cases);
    desk.write("a.py", "print(input())");
    let count = || walkdir::WalkDir::new(desk.path("")).into_iter().count();
    let before = count();
    desk.grundy("test a.py").expect(0, &["found 1 case", "1 of 1"]);
    assert_eq!(count(), before);
}

#[test]
fn the_source_that_is_named_is_the_one_judged() {
    let desk = bare_workspace();
    desk.write("problems/wythoff/brute.py", "print('other')");
    assert_eq!(desk.judge("problems/wythoff/brute.py")["verdict"], "WA");
}

#[test]
fn an_overflow_and_a_missing_return_are_named() {
    let source = "#include <cstdio>\nint unused() {}\nint main() { int n; scanf(\"%d\", &n);\nprintf(\"%d\", n * n); }";
    let desk = Desk::with(&[("1.in", "46341\n"), ("1.ans", "2147488281\n"), ("a.cpp", source)]);
    for _ in 0..2 {
        desk.grundy("test a.cpp")
            .expect(1, &["a.cpp:2", "no return", "a.cpp:4", "signed integer overflow"]);
    }
}

#[test]
fn doctor_says_what_to_install() {
    let desk = Desk::new();
    let said = crate::support::Said::by(desk.command("doctor").env("JAVAC", "gone"));
    said.expect(0, &["install a JDK", "AtCoder has", "ready for its first test"]);
}
