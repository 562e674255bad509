//! Checkers and interactors.

use crate::{Desk, column};
use rstest::rstest;
use serde_json::Value;

fn judge(solution: &str, helper: &str, flags: &str) -> Value {
    let desk = Desk::with(&[("cases/1.in", "7\n"), ("cases/1.ans", "14\n")]);
    desk.write_program("solution", &format!("#!/bin/sh\n{solution}\n"));
    desk.write_program("my helper", &format!("#!/bin/sh\n{helper}\n"));
    desk.judge(&format!("--command ./solution --cases cases --time-limit 0.3 {flags} 'my helper'"))
}

#[rstest]
#[case("echo ok $(cat $1 $2 $3) $# >&2", "AC", "ok 7 99 14 3")]
#[case("echo wrong answer: odd >&2; exit 1", "WA", "wrong answer: odd")]
#[case("exit 2", "WA", "rejected")]
#[case("echo FAIL no answer >&2; exit 3", "JE", "FAIL no answer")]
#[case("echo points 3 >&2; exit 7", "JE", "scoring is not supported")]
#[case("echo partially correct >&2; exit 0", "JE", "scoring is not supported")]
#[case("kill -SEGV $$", "JE", "SIGSEGV")]
#[case("python3 -c 1/0", "JE", "ZeroDivisionError")]
#[case("exit 42", "JE", "--protocol kattis")]
#[case("sleep 99", "JE", "ran out of time")]
fn a_testlib_checker(#[case] checker: &str, #[case] verdict: &str, #[case] message: &str) {
    let report = judge("echo 99", checker, "--checker");
    assert_eq!(report["verdict"], verdict, "{report:#}");
    assert!(column(&report, "message")[0].contains(message), "{report:#}");
}

#[rstest]
#[case("echo $(cat $1 $2 -) > ${3}judgemessage.txt; exit 42", "AC", "7 14 99")]
#[case("echo too high > ${3}judgemessage.txt; exit 43", "WA", "too high")]
#[case("exit 0", "JE", "42 or 43")]
fn a_kattis_validator(#[case] checker: &str, #[case] verdict: &str, #[case] message: &str) {
    let report = judge("echo 99", checker, "--protocol kattis --checker");
    assert_eq!(report["verdict"], verdict, "{report:#}");
    assert!(column(&report, "message")[0].contains(message), "{report:#}");
}

#[test]
fn a_checker_cannot_accept_a_crash_or_fail_the_solutions_build() {
    assert_eq!(judge("exit 1", "exit 0", "--checker")["verdict"], "RE");
    let desk = Desk::with(&[
        ("cases/1.in", ""),
        ("cases/1.ans", ""),
        ("check.cpp", "#include \"testlib.h\""),
    ]);
    desk.grundy("test --command true --cases cases --checker check.cpp")
        .expect(2, &["needs testlib.h"]);
}

#[rstest]
#[case("read n; echo $((2 * n))", "AC", "")]
#[case("read n; echo 0", "WA", "not double")]
#[case::goes_on_after_rejection("read n; echo 0; read m; yes", "WA", "not double")]
#[case::crashes_after_rejection("read n; echo 0; read m; exit 3", "WA", "not double")]
#[case::crashes_first("read n; exit 3", "RE", "status 3")]
#[case::says_nothing("true", "WA", "not double")]
#[case::crashes_after_acceptance("read n; echo 14; read m; exit 3", "RE", "status 3")]
#[case::never_flushes("read n; read m", "TLE", "flush")]
fn an_interactor(
    #[values("testlib", "kattis")] protocol: &str,
    #[case] solution: &str,
    #[case] verdict: &str,
    #[case] message: &str,
) {
    let (right, wrong) = if protocol == "kattis" { (42, 43) } else { (0, 1) };
    let interactor = format!(
        "cat $1; read m; [ \"$m\" = 14 ] && exit {right}; echo not double >&2; exit {wrong}"
    );
    let report = judge(solution, &interactor, &format!("--protocol {protocol} --interactor"));
    assert_eq!(report["verdict"], verdict, "{report:#}");
    assert!(column(&report, "message")[0].contains(message), "{report:#}");
    assert_eq!(report["cases"][0]["transcript"][0] == "< 7", verdict != "AC");
}

#[test]
fn a_checker_reads_the_interactors_log() {
    let flags = |wanted| format!("--checker 'sh -c \"grep -q {wanted} $1\"' --interactor");
    assert_eq!(judge("echo 14", "cat > $2", &flags(14))["verdict"], "AC");
    assert_eq!(judge("echo 14", "cat > $2", &flags(15))["verdict"], "WA");
    assert_eq!(judge("echo 14", "kill -9 $$", "--interactor")["verdict"], "JE");
}
