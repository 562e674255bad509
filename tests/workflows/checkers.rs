//! Checkers and interactors.

use crate::support::{Desk, column};
use rstest::rstest;
use serde_json::Value;

const PRELUDE: &str = "import os, sys, time
def say(*words): print(*words, file=sys.stderr)
def file(place): return open(sys.argv[place]).read().strip()
def send(line): print(line, flush=True)
def hear(): return sys.stdin.readline().strip()
";

/// Both programs are Python, and `flags` ends with the flag that takes the helper.
fn judge(solution: &str, helper: &str, flags: &str) -> Value {
    let desk = Desk::with(&[("cases/1.in", "7\n"), ("cases/1.ans", "14\n")]);
    desk.write("solution.py", format!("{PRELUDE}{solution}\n"));
    desk.write("my helper.py", format!("{PRELUDE}{helper}\n"));
    desk.write("log.py", format!("{PRELUDE}exit(file(3) != sys.argv[1])\n"));
    desk.judge(&format!(
        "--solution solution.py --cases cases --time-limit 0.7 {flags} 'my helper.py'"
    ))
}

#[track_caller]
fn assert_ruling(report: &Value, verdict: &str, message: &str) {
    assert_eq!(report["verdict"], verdict, "{report:#}");
    assert!(column(report, "message")[0].contains(message), "{report:#}");
}

#[rstest]
#[case("say('ok', file(1), file(2), file(3), len(sys.argv))", "AC", "ok 7 99 14 4")]
#[case("say('wrong answer: odd'); exit(1)", "WA", "wrong answer: odd")]
#[case("exit(2)", "WA", "rejected")]
#[case("say('FAIL no answer'); exit(3)", "JE", "FAIL no answer")]
#[case("say('points 3'); exit(7)", "PC", "points 3")]
#[case("say('debugging'); say('partially correct (0)')", "WA", "partially correct")]
#[case("os.abort()", "JE", "the checker ")]
#[case("1 / 0", "JE", "ZeroDivisionError")]
#[case("exit(42)", "JE", "--protocol kattis")]
#[case("time.sleep(99)", "JE", "ran out of time")]
fn a_testlib_checker(#[case] checker: &str, #[case] verdict: &str, #[case] message: &str) {
    assert_ruling(&judge("print(99)", checker, "--checker"), verdict, message);
}

#[rstest]
#[case("print(file(1), file(2), hear(), file=message, flush=True); exit(42)", "AC", "7 14 99")]
#[case("print('too high', file=message, flush=True); exit(43)", "WA", "too high")]
#[case("exit(0)", "JE", "42 or 43")]
fn a_kattis_validator(#[case] checker: &str, #[case] verdict: &str, #[case] message: &str) {
    let checker = format!("message = open(sys.argv[3] + 'judgemessage.txt', 'w')\n{checker}");
    assert_ruling(&judge("print(99)", &checker, "--protocol kattis --checker"), verdict, message);
}

#[test]
fn a_checker_cannot_accept_a_crash_or_fail_the_solutions_build() {
    assert_eq!(judge("exit(1)", "exit(0)", "--checker")["verdict"], "RE");
    let desk = Desk::with(&[
        ("cases/1.in", ""),
        ("cases/1.ans", ""),
        ("check.cpp", "#include \"testlib.h\""),
    ]);
    desk.grundy("test --command true --cases cases --checker check.cpp")
        .expect(2, &["needs testlib.h"]);
    desk.write("check.cpp", "#ifdef LOCAL\n#error no judge defines it\n#endif\nint main() {}");
    desk.grundy("test --command true --cases cases --checker check.cpp").expect(0, &[]);
}

#[rstest]
#[case("send(2 * int(hear()))", "AC", "")]
#[case("hear(); send(0)", "WA", "not double")]
#[case::goes_on_after_rejection("hear(); send(0); hear()\nwhile True: send(1)", "WA", "not double")]
#[case::crashes_after_rejection("hear(); send(0); hear(); exit(3)", "WA", "not double")]
#[case::crashes_first("hear(); exit(3)", "RE", "status 3")]
#[case::says_nothing("hear()", "WA", "not double")]
#[case::crashes_after_acceptance("hear(); send(14); hear(); exit(3)", "RE", "status 3")]
#[case::never_flushes("hear(); hear()", "TLE", "flush")]
fn an_interactor(
    #[values("testlib", "kattis")] protocol: &str,
    #[case] solution: &str,
    #[case] verdict: &str,
    #[case] message: &str,
) {
    let [right, wrong] = if protocol == "kattis" { [42, 43] } else { [0, 1] };
    let interactor = format!(
        "send(file(1))\nif hear() == '14': exit({right})\nsay('not double'); exit({wrong})"
    );
    let report = judge(solution, &interactor, &format!("--protocol {protocol} --interactor"));
    assert_ruling(&report, verdict, message);
    assert_eq!(report["cases"][0]["transcript"][0] == "< 7", verdict != "AC");
}

#[test]
fn a_checker_reads_the_interactors_log() {
    let flags = |wanted| format!("--checker 'log.py {wanted}' --interactor");
    let interactor = "open(sys.argv[2], 'w').write(hear())";
    assert_eq!(judge("send(14)", interactor, &flags(14))["verdict"], "AC");
    assert_eq!(judge("send(14)", interactor, &flags(15))["verdict"], "WA");
    assert_eq!(judge("send(14)", "os.abort()", "--interactor")["verdict"], "JE");
}

#[rstest]
#[case("12", "echo 3", "AC", "")]
#[case("12", "echo 5", "WA", "5 does not divide 12")]
#[case("12", "echo three", "WA", "the output, line 1, column 1: expected u64")]
#[case("12", "echo 0", "WA", "expected a value from 2 to 12")]
#[case("12", "echo 3 4", "WA", "expected the end of the output")]
#[case("12", "true", "WA", "found the end of the input")]
#[case("x", "echo 3", "JE", "the input, line 1")]
fn a_rust_checker_blames_the_right_side(
    #[case] input: &str,
    #[case] solution: &str,
    #[case] verdict: &str,
    #[case] message: &str,
) {
    let checker = r#"fn main() {
        grundy::kit::check(|input, output, _| {
            let n: u64 = input.read();
            let factor = output.read_within(2..=n);
            if n % factor == 0 { Ok(()) } else { Err(format!("{factor} does not divide {n}")) }
        });
    }"#;
    let desk = Desk::with(&[("1.in", input), ("1.ans", ""), ("check.rs", checker)]);
    assert_ruling(
        &desk.judge(&format!("--cases . --checker check.rs --command '{solution}'")),
        verdict,
        message,
    );
}

#[test]
fn a_rust_interactor_blames_the_right_side() {
    let interactor = r#"fn main() {
        grundy::kit::interact(|input, solution| {
            let n: u64 = input.read();
            println!("{n}");
            if solution.read::<u64>() == n { Ok(()) } else { Err("no echo".into()) }
        });
    }"#;
    let desk = Desk::with(&[("1.in", "7"), ("talk.rs", interactor)]);
    for (solution, verdict, message) in [
        ("print(input())", "AC", ""),
        ("print('x')", "WA", ""),
        ("input(); import os; os.read(0, 1)", "TLE", "flush"),
    ] {
        desk.write("a.py", solution);
        assert_ruling(
            &desk.judge("--cases . --interactor talk.rs --solution a.py --time-limit 0.5"),
            verdict,
            message,
        );
    }
}
