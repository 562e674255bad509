//! `add`, `submit`, `debug`, `rename`, `remove`, `list` and `course`.

use crate::support::status_of;
use crate::support::{Desk, Said};
use rstest::rstest;

/// A workspace whose problem `p` echoes its one sample.
fn echoing() -> Desk {
    let desk = Desk::workspace();
    desk.grundy("new p").expect(0, &[]);
    desk.write_all(&[
        (
            "problems/p/main.rs",
            "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }",
        ),
        ("testdata/p/sample-1.in", "1\n"),
        ("testdata/p/sample-1.ans", "1\n"),
    ]);
    desk
}

#[rstest]
fn an_unfinished_helper_is_used_and_never_accepts(#[values("rs", "cpp", "py")] lang: &str) {
    let desk = echoing();
    let add = |helper: &str| desk.grundy(&format!("add {helper} p --lang {lang}"));
    add("gen").expect(0, &[&format!("problems/p/gen.{lang}")]);
    add("gen").expect(2, &["will not be overwritten"]);
    desk.grundy("stress p --brute cat --runs 3").expect(0, &["no failure"]);
    for helper in ["brute", "validator"] {
        add(helper).expect(0, &[]);
        desk.grundy("stress p").expect(2, &[&format!("the {helper}"), "not written yet"]);
    }
    for helper in ["checker", "interactor"] {
        add(helper).expect(0, &[]);
        desk.grundy("test p").expect(2, &["JE", &format!("the {helper} is not written yet")]);
    }
    assert_eq!(desk.read("Cargo.toml").contains("problems/p/checker.rs"), lang == "rs");
}

#[test]
fn a_file_is_no_checker_for_its_name_alone() {
    let desk = echoing();
    desk.write_all(&[("problems/p/checker.py", ""), ("testdata/p/sample-1.ans", "2")]);
    assert_eq!(desk.judge("p")["verdict"], "WA");
}

#[test]
fn an_interactive_case_needs_no_answer() {
    let desk = echoing();
    desk.grundy("add interactor p --lang py").expect(0, &[]);
    Said::by(desk.command("case add p").write_stdin("5")).expect(0, &["own-1"]);
}

#[test]
fn only_an_accepted_bundle_is_handed_over() {
    let desk = echoing();
    let setting = "format = 1\nsubmit = \"submitter {url} {lang} {file}\"";
    desk.write("Cargo.toml", desk.read("Cargo.toml").replace("format = 1", setting));
    desk.grundy("submit p").expect(2, &["has no URL"]);
    desk.write(
        "problems/p/problem.toml",
        "format = 1\nsource = \"https://judge.example/a b;{file}\"",
    );
    desk.grundy("submit p")
        .expect(0, &[r#"called with ["https://judge.example/a b;{file}", "rust2021", ""#]);
    assert_eq!(desk.read("target/submit/main.rs"), desk.grundy("bundle p").stdout);
    desk.write("testdata/p/sample-1.ans", "2");
    assert!(!desk.grundy("submit p").expect(1, &["not submitted"]).stdout.contains("called with"));
    desk.grundy("submit p --force").expect(0, &["called with"]);
}

#[cfg(unix)]
#[test]
fn with_no_submitting_program_it_is_copied() {
    let desk = echoing();
    desk.grundy("submit p").expect(0, &["copied", "no page to open"]);
    assert_eq!(desk.read("clipboard"), desk.grundy("bundle p").stdout);
}

#[cfg(not(target_os = "macos"))]
#[test]
fn the_debugger_gets_the_case() {
    let desk = echoing();
    desk.grundy("debug p --case sample-1").expect(0, &["called with", "set args < ", "case.in"]);
    desk.grundy("debug p --case gone").expect(2, &["no case is called"]);
}

#[test]
fn renaming_and_removing_keep_everything_in_step() {
    let desk = echoing();
    assert_eq!(desk.judge("p")["verdict"], "AC");
    desk.grundy("rename p q").expect(0, &[]);
    assert_eq!(status_of(&desk, "q"), "solved");
    std::fs::rename(desk.path("problems/q"), desk.path("problems/r")).unwrap();
    assert_eq!(status_of(&desk, "r"), "solved");
    assert_eq!(desk.judge("r")["verdict"], "AC");
    assert!(desk.read("Cargo.toml").contains("problems/r/main.rs"));
    desk.grundy("case remove r sample-1").expect(0, &[]);
    assert!(!desk.path("testdata/r/sample-1.ans").exists());

    desk.grundy("remove r").expect(2, &["nothing was removed"]);
    Said::by(desk.command("remove r").write_stdin("y\n")).expect(0, &[]);
    assert!(!desk.path("problems/r").exists() && !desk.read("Cargo.toml").contains("problems/"));
    desk.grundy("new r").expect(0, &[]);
    assert_eq!(status_of(&desk, "r"), "added");
    desk.grundy("remove wythoff --yes").expect(2, &["built in"]);
}

#[test]
fn the_list_tells_samples_from_solved_and_shows_a_failure() {
    let desk = echoing();
    desk.write("problems/p/problem.toml", "format = 1\ncontest = \"c1\"");
    let first_row =
        |arguments: &str| desk.grundy(arguments).stdout.lines().nth(1).unwrap().to_owned();
    desk.judge("p");
    assert!(first_row("list --unsolved").contains(" passes its samples "));
    desk.write_all(&[("testdata/p/big.in", "2"), ("testdata/p/big.ans", "2")]);
    desk.judge("p");
    assert!(first_row("list --unsolved").starts_with("bash-game"));
    desk.judge("p --command true");
    desk.grundy("list c1")
        .expect(0, &["solved, latest WA", "1 problem; 1 yours", "Next: grundy test p"]);
    desk.grundy("list c2").expect(2, &["no contest"]);
}
