//! `grundy stress`

use crate::{Desk, problems::name_of};
use rstest::rstest;
use std::path::PathBuf;

fn twins() -> Desk {
    let desk = Desk::new();
    for (name, program) in [
        (
            "generate",
            "BEGIN { n = 50 + ARGV[1] % 51; print n; while (n--) printf \"%d%s\", 1 + (n == 9 && ARGV[1] > 20 ? 33 : n) * 7919 % 1000, n ? \" \" : \"\\n\" }",
        ),
        ("brute", "NR == 2 { print NF }"),
        ("wrong", "NR == 2 { for (i = 1; i <= NF; i++) count += !seen[$i]++; print count }"),
        (
            "validate",
            "NR == 1 { n = $1 } NR == 2 { ok = n == NF && n > 0 && $0 !~ /(^| )0/ } END { exit !ok }",
        ),
    ] {
        desk.write_program(name, &format!("#!/bin/sh\nexec awk '{program}' \"$@\"\n"));
    }
    desk
}

const TWINS: &str = "stress --command ./wrong --generator ./generate --brute ./brute";

#[test]
fn shrinks_to_two_equal_numbers_at_any_number_of_jobs() {
    let desk = twins();
    let run = |flags: &str| {
        desk.grundy(&format!("{TWINS} --validator ./validate --json {flags}")).expect(1, &[]).json()
    };
    let found = run("--jobs 1");
    assert_eq!(
        ["input", "expected", "output"].map(|it| &found["failure"][it]),
        ["2\n1 1\n", "2\n", "1\n"]
    );
    assert_eq!(run("--jobs 5")["failure"]["seed"], found["failure"]["seed"]);
    let replay = found["failure"]["replay"].as_str().unwrap().strip_prefix("grundy ").unwrap();
    assert_eq!(desk.grundy(replay).json()["failure"], found["failure"]);
}

#[rstest]
#[case("--generator false --brute cat", "with seed 0: the generator exited with status 1")]
#[case("--generator echo --brute 'grep -vx 3'", "with seed 3: the brute force exited")]
#[case("--generator echo --brute cat --validator false", "the validator rejected")]
#[case("--generator echo", "--brute")]
fn a_helpers_failure_is_not_the_solutions(#[case] flags: &str, #[case] message: &str) {
    Desk::new().grundy(&format!("stress --command cat {flags}")).expect(2, &[message]);
}

#[test]
fn a_right_solution_passes() {
    let said = Desk::new().grundy("stress bash-game --runs 30 --json").expect(0, &[]);
    assert_eq!(said.json(), serde_json::json!({ "runs": 30, "failure": null }));
}

#[test]
fn a_failure_is_saved_once() {
    let desk = Desk::workspace();
    desk.grundy("practice bash-game").expect(0, &[]);
    for _ in 0..2 {
        desk.grundy("stress bash-game").expect(1, &["--case stress-1", "--seed 0 --runs 1"]);
    }
    assert_eq!(desk.read("testdata/bash-game/stress-1.in"), "1\n1 1\n");
    assert_eq!(desk.judge("bash-game --case stress-1")["verdict"], "WA");
}

#[rstest]
fn finds_each_wrong_solution(#[files("problems/*/problem.toml")] manifest: PathBuf) {
    for wrong in std::fs::read_dir(manifest.with_file_name("wrong")).unwrap() {
        let command =
            format!("stress {} --solution {:?}", name_of(&manifest), wrong.unwrap().path());
        Desk::new().grundy(&command).expect(1, &["replay"]);
    }
}
