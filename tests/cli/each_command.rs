//! One quick use of each command in a workspace. The `workflows` target has the rest.

use crate::support::{Desk, Said, status_of};
use rstest::rstest;
use std::collections::BTreeMap;
use std::path::PathBuf;

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

fn echoing() -> Desk {
    let desk = Desk::workspace();
    desk.grundy("new p").expect(0, &["added p"]);
    let settings =
        desk.read("Cargo.toml").replace("format = 1", "format = 1\nsubmit = 'submitter'");
    desk.write_all(&[
        ("Cargo.toml", &settings),
        ("problems/p/main.rs", ECHO),
        ("testdata/p/sample-1.in", "1\n"),
        ("testdata/p/sample-1.ans", "1\n"),
    ]);
    desk
}

#[rstest]
#[case("test p", "1 of 1 case accepted")]
#[case("stress p --generator echo --brute cat --runs 3", "no failure in 3 runs")]
#[case("bundle p", "Bundled by grundy")]
#[case("submit p", "called with")]
#[cfg_attr(not(target_os = "macos"), case("debug p --case sample-1", "case.in"))]
#[case("practice nim-game", "added nim-game")]
#[case("import testdata/p --name q", "added q")]
#[case("add gen p", "problems/p/gen.rs")]
#[case("case add p --input Cargo.toml --brute cat", "own-1")]
#[case("case show p sample-1", "sample-1 answer")]
#[case("case remove p sample-1", "removed the case")]
#[case("rename p q", "renamed p to q")]
#[case("remove p --yes", "removed p")]
#[case("input draft p", "to fill in")]
#[case("score p --scorer 'echo Score = 7 '", "total     7")]
#[case("upgrade --dry-run", "up to date")]
fn works(#[case] command: &str, #[case] phrase: &str) {
    echoing().grundy(command).expect(0, &[phrase]);
}

#[test]
fn run_passes_its_input_on() {
    assert_eq!(Said::by(echoing().command("run p").write_stdin("7")).expect(0, &[]).stdout, "7");
}

#[test]
fn verify_checks_a_problem_against_its_kit() {
    Desk::new().grundy("verify bash-game").expect(0, &["with the kit's answers", "rejected: "]);
}

#[test]
fn what_only_shows_writes_nothing() {
    let desk = echoing();
    desk.grundy("test p").expect(0, &[]);
    std::fs::rename(desk.path("problems/p"), desk.path("problems/q")).unwrap();
    std::fs::remove_dir_all(desk.path("target")).unwrap();
    let everything = || -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = walkdir::WalkDir::new(desk.path("")).into_iter().flatten();
        paths.map(|it| (it.path().to_owned(), std::fs::read(it.path()).ok())).collect()
    };
    let before = everything();
    assert_eq!(status_of(&desk, "q"), "solved");
    desk.grundy("show q").expect(0, &["sample-1 input"]);
    desk.grundy("case show q").expect(0, &["sample-1"]);
    desk.grundy("course").expect(0, &[]);
    assert!(everything() == before);
}

#[rstest]
#[case("", 0, &["   3  Nim\n", "3. Nim\n", "Nimbers"])]
#[case("nim", 0, &["XOR of the"])]
#[case("wythoff", 0, &["Wythoff's game"])]
#[case("cracking", 0, &["half.rs", "fn main()"])]
#[case("chess", 2, &["1  The Bash game"])]
fn the_course_is_in_the_tool(#[case] section: &str, #[case] status: i32, #[case] phrases: &[&str]) {
    let said = Desk::new().grundy(&format!("course {section}")).expect(status, phrases);
    assert!(!said.stdout.contains("lie along two lines") && !said.stdout.contains("pictures"));
}

#[test]
fn what_is_removed_can_be_restored() {
    let desk = echoing();
    desk.grundy("remove testdata/p/sample-1.in --yes").expect(2, &["only a part"]);
    desk.grundy("remove p --yes").expect(0, &[]);
    desk.grundy("test p").expect(2, &["no problem is called"]);
    desk.grundy("restore p").expect(0, &[]);
    desk.grundy("test p").expect(0, &["1 of 1 case accepted"]);
}

#[test]
fn a_case_with_no_answer_only_runs_and_a_lost_answer_is_an_error() {
    let desk = echoing();
    desk.grundy("case add p big --input Cargo.toml --no-answer").expect(0, &[]);
    assert_eq!(desk.judge("p --case big")["verdict"], "RAN");
    std::fs::remove_file(desk.path("testdata/p/sample-1.ans")).unwrap();
    assert_eq!(desk.judge("p")["verdict"], "JE");
}

#[test]
fn several_answers_are_shown_side_by_side() {
    let desk = echoing();
    desk.write("testdata/p/sample-1.ans", "2\n");
    desk.grundy("test p --several-answers --save").expect(0, &["RAN", "an answer | yours"]);
    desk.grundy("submit p").expect(0, &["went unjudged", "called with"]);
}
