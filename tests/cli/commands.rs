//! Naming problems, workspaces, and the reports.

use crate::support::{Desk, ROOT, Said, bare_workspace};
use rstest::rstest;
use std::fs;

#[test]
fn lists_the_course_from_bash_onward() {
    let desk = Desk::new();
    let list = desk.grundy("list --json").expect(0, &[]).json();
    assert_eq!(list["problems"][0]["name"], "bash-game");
    assert_eq!(
        list["problems"].as_array().unwrap().len(),
        fs::read_dir(format!("{ROOT}/problems")).unwrap().count()
    );
    desk.grundy("list").expect(0, &["wythoff", "POJ 1067", "Staircase Nim"]);
}

#[rstest]
#[case("show poj1067", 0, &["Wythoff", "10000 KiB", "2 1\n8 4", "POJ takes no Rust. Luogu P2252 does"])]
#[case("show cses1729", 0, &["Stick Game"])]
#[case("show wytoff", 2, &["did you mean `wythoff`?"])]
#[case("show ../problems/wythoff", 2, &["no problem"])]
#[case("test wythoff --samples", 0, &["problems/wythoff/main.rs (the reference solution)"])]
#[case("test wythoff nim-game --samples", 0, &["2 of 2 problems accepted"])]
#[case("test wythoff --samples --show-output", 0, &["stdout:", "3 | 0"])]
#[case("test wythoff --solution gone.rs", 2, &["no file gone.rs"])]
#[case("test wythoff --command no-such-program", 2, &["no such program"])]
#[case("test --command cat", 2, &["--cases"])]
#[case("test --time-limit 0", 2, &["--time-limit", "seconds"])]
#[case("test --time-limit nan", 2, &["--time-limit"])]
#[case("test --memory-limit 1e30", 2, &["--memory-limit"])]
#[case("test --jobs 0", 2, &["--jobs"])]
#[case("completions bash", 0, &["--time-limit"])]
fn in_an_empty_folder(#[case] arguments: &str, #[case] status: i32, #[case] phrases: &[&str]) {
    Desk::new().grundy(arguments).expect(status, phrases);
}

#[test]
fn a_workspaces_problem_comes_first() {
    let desk = bare_workspace();
    for name in ["wythoff", "problems/wythoff/"] {
        desk.grundy(&format!("test {name}")).expect(0, &["problems/wythoff/main.rs"]);
    }
    assert_eq!(desk.judge("nim-game --samples")["verdict"], "AC");
}

#[test]
fn a_broken_problem_stops_no_other() {
    let desk = bare_workspace();
    desk.write("problems/broken/problem.toml", "format = [");
    desk.grundy("test").expect(2, &["1 of 2 problems accepted", "broken (JE)"]);
    desk.grundy("list").expect(0, &["broken", "line 1"]);
    Said::by(desk.command("test").current_dir(desk.path("problems/wythoff")))
        .expect(0, &["1 of 1 case"]);
}

#[rstest]
#[case("format = 1\n\ntime-limt = 2", &["problem.toml, line 3", "time-limt"])]
#[case("format = 1\ntime-limit = \"2s\"", &["line 2", "invalid type"])]
#[case("format = 1\nmemory-limit = -1", &["line 2", "above 0"])]
#[case("novelty = 1\nformat = 2", &["line 2", "newer"])]
#[case("title = \"x\"", &["missing field `format`"])]
fn a_mistake_in_problem_toml_is_named(#[case] manifest: &str, #[case] phrases: &[&str]) {
    let desk = bare_workspace();
    desk.write("problems/wythoff/problem.toml", manifest);
    desk.grundy("test wythoff").expect(2, phrases);
}

#[test]
fn junit_reports_replace_only_each_other() {
    let desk = Desk::with(&[("a&b.in", "\u{ffff}\u{1}"), ("a&b.ans", "2"), ("mine.rs", "// mine")]);
    for _ in 0..2 {
        desk.grundy("test --cases . --command cat --junit report.xml").expect(1, &[]);
    }
    let report = fs::read_to_string(desk.path("report.xml")).unwrap();
    roxmltree::Document::parse(&report).unwrap();
    assert!(report.contains("name=\"a&amp;b\"") && report.contains("type=\"WA\""), "{report}");
    desk.grundy("test --cases . --command cat --junit mine.rs").expect(2, &["not be overwritten"]);
    assert_eq!(fs::read_to_string(desk.path("mine.rs")).unwrap(), "// mine");
}
