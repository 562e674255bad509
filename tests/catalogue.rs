//! The audit of the catalogue. Each problem's folder gives a test, which finds its cases when it runs.

mod support;

use assert_cmd::Command;
use rstest::rstest;
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use support::{Desk, ROOT, Said, bare_workspace, column, fixture, name_of};

#[rstest]
fn is_accepted(#[files("problems/*/problem.toml")] manifest: PathBuf) {
    let report = Desk::new().judge(name_of(&manifest));
    assert_eq!(report["verdict"], "AC", "{report:#}");
    assert!(column(&report, "message").iter().all(|remark| remark.is_empty()), "{report:#}");
}

#[rstest]
fn has_sound_cases(#[files("problems/*/problem.toml")] manifest: PathBuf) {
    let desk = Desk::new();
    let name = name_of(&manifest);
    let verified = desk.grundy(&format!("verify {name}")).expect(0, &["rejected: "]);
    assert!(!verified.stdout.contains("states no verdict"), "{verified:?}");
    desk.grundy(&format!("show {name}")).expect(0, &["Input", "Output", "Source", "://"]);
    desk.grundy(&format!("show {name} --hint --editorial --solution")).expect(0, &["fn main"]);
    let kit = fs::read_to_string(manifest.with_file_name("kit.rs")).unwrap();
    assert_eq!(
        kit.matches("grundy::").count(),
        kit.matches("grundy::kit").count(),
        "it shares the solver's code"
    );
}

#[rstest]
fn refuses_bad_input(#[files("problems/*/problem.toml")] manifest: PathBuf) {
    let said =
        Said::by(Desk::new().command(&format!("run {}", name_of(&manifest))).write_stdin("\n  x"));
    if fs::read_to_string(manifest.with_file_name("main.rs")).unwrap().contains("proconio") {
        // It has words of its own.
        said.expect(1, &["failed to parse the input `x`"]);
    } else {
        let said = said.expect(1, &["error: line 2, column 3: expected ", "found \"x\""]);
        assert_eq!(said.stderr.lines().filter(|line| !line.starts_with("used:")).count(), 1);
    }
}

#[test]
fn the_solvers_manifest_is_what_the_folders_give() {
    const MANIFEST: &str = ".cargo/solvers/Cargo.toml";
    let desk = Desk::with(&[("Cargo.toml", "[package.metadata.grundy]\nformat = 1\n")]);
    desk.copy("problems", "problems");
    let committed = fs::read_to_string(format!("{ROOT}/{MANIFEST}")).unwrap();
    desk.write(MANIFEST, &committed[..committed.find("[[bin]]").unwrap()]);
    desk.grundy("new added-last --lang py").expect(0, &[]);
    let targets = |manifest: &str| -> BTreeSet<String> {
        let manifest: toml::Table = manifest.parse().unwrap();
        let targets =
            ["bin", "example"].iter().flat_map(|kind| manifest[*kind].as_array().unwrap());
        targets.map(ToString::to_string).collect()
    };
    assert_eq!(
        targets(&committed),
        targets(&desk.read(MANIFEST)),
        "run `grundy verify NAME` in the clone"
    );
    assert!(committed.contains("problems/wythoff/wrong/floating-point.rs"));
}

#[rstest]
#[case::past_the_judge(
    "wythoff",
    "7540113804746346429 12200160415121876738\n18446744073709551615 0",
    "0\n1\n"
)]
#[case::no_closing_zero("s-nim", "3 3 1 1\n2\n1 2\n1 3", "LW\n")]
#[case::huge_heaps(
    "s-nim",
    "3 1 2 3\n3\n1 10000000\n1 10000001\n2 1000000000000000001 5\n0",
    "LWL\n"
)]
#[case::no_period_in_sight("s-nim", "1 6000000\n3\n1 5999999\n1 10000000\n1 12000000\n0", "LWL\n")]
fn answers_beyond_the_stored_cases(
    #[case] problem: &str,
    #[case] input: &str,
    #[case] answer: &str,
) {
    let said = Said::by(Desk::new().command(&format!("run {problem}")).write_stdin(input));
    assert_eq!(said.expect(0, &[]).stdout, answer);
}

#[rstest]
#[case("wythoff", "3 5\n4", "line 2, column 2: expected u64, found the end of the input")]
#[case("wythoff", "18446744073709551616 1", "line 1, column 1: expected u64")]
#[case("nim-game", "99999999999999 1", "found the end of the input")]
#[case("s-nim", "1 0\n", "line 1, column 3: expected a value from 1")]
#[case("dag-chess", "2\n1 2\n", "line 2, column 3: expected a value from 0 to 1")]
#[case("dag-chess", "1\n1 0\n1 0\n0\n", "cycle")]
#[case("georgia-and-bob", "1\n2\n4 4\n", "line 3, column 3: expected a free cell")]
fn says_what_is_wrong_with_the_input(
    #[case] problem: &str,
    #[case] input: &str,
    #[case] message: &str,
) {
    Said::by(Desk::new().command(&format!("run {problem}")).write_stdin(input))
        .expect(1, &[message]);
}

#[test]
fn only_the_case_that_says_so_is_stricter_than_poj() {
    let report = Desk::new()
        .judge(&format!("wythoff --solution '{ROOT}/problems/wythoff/wrong/floating-point.rs'"));
    let failed: Vec<_> =
        report["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "AC").collect();
    assert_eq!(failed.len(), 1);
    assert!(
        failed[0]["notes"][0]
            .as_str()
            .unwrap()
            .contains("stricter than the real judge: POJ accepts")
    );
}

#[rstest]
fn builds_in_every_edition(#[files("problems/*/problem.toml")] manifest: PathBuf) {
    let desk = Desk::new();
    let said =
        desk.grundy(&format!("bundle {} --judge generic", name_of(&manifest))).expect(0, &[]);
    assert_eq!(said.stderr, "");
    assert!(said.stdout.len() < 34_000, "{} bytes", said.stdout.len());
    assert!(!said.stdout.contains("///"));
    desk.write("bundle.rs", said.stdout);
    for edition in ["2018", "2021", "2024"] {
        let flags = ["--edition", edition, "--emit=metadata", "-Dwarnings", "bundle.rs"];
        Said::by(Command::new("rustc").args(flags).current_dir(desk.path(""))).expect(0, &[]);
    }
}

#[rstest]
fn finds_each_wrong_solution(#[files("problems/*/problem.toml")] manifest: PathBuf) {
    for wrong in std::fs::read_dir(manifest.with_file_name("wrong")).unwrap() {
        let command = format!(
            "stress {} --no-shrink --solution {:?}",
            name_of(&manifest),
            wrong.unwrap().path()
        );
        Desk::new().grundy(&command).expect(1, &["replay"]);
    }
}

#[rstest]
#[case::wrong_answer("testdata/nim-game/sample-1.ans", "No", "Yes", "kit.rs gives another answer")]
#[case::invalid_input("testdata/nim-game/sample-1.in", "45 45", "45 0", "line 1, column 6")]
#[case::stale_pin("problems/nim-game/problem.toml", "seed = 1", "seed = 2", "no longer makes")]
#[case::no_pin("problems/nim-game/problem.toml", "input-sha256", "# input", "pin these")]
#[case::other_verdict(
    "problems/nim-game/problem.toml",
    "= \"WA\"",
    "= \"TLE\"",
    "must get TLE, and gets WA"
)]
#[case::weak_cases(
    "problems/nim-game/wrong/parity-of-sum.rs",
    "heaps.iter().sum::<u64>() % 2 == 1",
    "grundy::games::nim::grundy(&heaps) > 0",
    "accepted on every case"
)]
fn verify_finds(
    #[case] file: &str,
    #[case] right: &str,
    #[case] wrong: &str,
    #[case] finding: &str,
) {
    let desk = bare_workspace();
    for folder in ["problems/nim-game", "testdata/nim-game"] {
        desk.copy(folder, folder);
    }
    desk.write(file, fs::read_to_string(desk.path(file)).unwrap().replace(right, wrong));
    desk.grundy("verify nim-game").expect(2, &[finding]);
}

/// Built optimised, since it tabulates millions of heaps.
#[test]
fn the_engine_reproduces_the_large_published_results() {
    Desk::new()
        .grundy(&format!("run --solution '{}'", fixture("published.rs")))
        .expect(0, &["all agree"]);
}
