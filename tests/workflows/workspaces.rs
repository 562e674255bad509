//! `init`, `new`, `practice` and `case`, and what `test` does in a workspace.

use crate::support::{Desk, Running, Said, column, eventually, status_of};
use assert_cmd::Command;
use rstest::rstest;

#[test]
fn practising_from_blank_to_solved() {
    let desk = Desk::workspace();
    desk.grundy("practice hdu1846").expect(0, &["problems/bash-game/main.rs"]);
    assert!(!desk.read("problems/bash-game/main.rs").contains("bash::"));
    desk.grundy("show bash-game --hint").expect(0, &[]);
    assert_eq!(status_of(&desk, "bash-game"), "added");
    assert_eq!(desk.judge("bash-game")["verdict"], "WA");

    desk.write("problems/bash-game/main.rs", desk.grundy("show bash-game --solution").stdout);
    desk.grundy("practice bash-game").expect(2, &["will not be overwritten"]);
    assert_eq!(desk.judge("bash-game --samples")["verdict"], "AC");
    assert_eq!(desk.judge("bash-game --time-limit 9")["verdict"], "AC");
    assert_eq!(status_of(&desk, "bash-game"), "tried");
    assert_eq!(
        column(&desk.judge("bash-game"), "name").len(),
        column(&Desk::new().judge("bash-game"), "name").len()
    );
    assert_eq!(status_of(&desk, "bash-game"), "solved");
}

#[test]
fn cargo_works_beside_broken_and_deleted_problems() {
    let desk = Desk::workspace();
    for command in ["new broken", "new good", "practice wythoff", "new gone"] {
        desk.grundy(command).expect(0, &[]);
    }
    desk.write("problems/broken/main.rs", "fn main( {");
    desk.write("problems/good/main.rs", "fn main() { println!(\"{}\", grundy::games::mex([0])) }");
    desk.write("testdata/good/sample-1.in", "");
    desk.write("testdata/good/sample-1.ans", "1");
    std::fs::remove_dir_all(desk.path("problems/gone")).unwrap();
    assert_eq!(desk.cargo("run --bin good").expect(0, &[]).stdout, "1\n");
    for arguments in ["test", "test goo", "test -- --test-threads 1"] {
        desk.cargo(arguments).expect(0, &["1 of 1 case accepted"]);
    }
    desk.write("testdata/good/sample-1.ans", "2");
    desk.cargo("test good").expect(1, &["expected 2, found 1"]);
    desk.cargo("test a_unit_test").expect(0, &["no problem to judge"]);
}

#[test]
fn templates_are_the_users() {
    let desk = Desk::workspace();
    desk.write("templates/main.py", "# mine: {{title}}\n");
    desk.grundy("new a --lang py").expect(0, &[]);
    assert_eq!(desk.read("problems/a/main.py"), "# mine: a\n");
    desk.grundy("new b --lang cpp").expect(0, &[]);
    let flags = ["-std=c++98", "-pedantic-errors", "-fsyntax-only", "problems/b/main.cpp"];
    Said::by(Command::new("g++").args(flags).current_dir(desk.path(""))).expect(0, &[]);
}

#[rstest]
#[case("init .", "Cargo.toml exists")]
#[case("new ../up", "will not do as a name")]
#[case("new build", "cargo does not allow")]
#[case("practice wythof", "did you mean")]
#[case("test wythoff --save --time-limit 3", "grundy practice wythoff")]
fn is_refused(#[case] command: &str, #[case] message: &str) {
    Desk::workspace().grundy(command).expect(2, &[message]);
}

#[test]
fn a_linked_library_is_built_and_bundled() {
    let desk = Desk::with(&[
        ("mine/Cargo.toml", "[package]\nname = \"my-lib\"\nedition = \"2021\"\n"),
        ("mine/src/lib.rs", "pub fn seven() -> u8 { 7 }\n"),
        ("mine/rust-toolchain.toml", "[toolchain]\npath = \"/no/such/toolchain\"\n"),
    ]);
    desk.grundy("init . --library mine --judge kattis").expect(0, &[]);
    desk.grundy("new a").expect(0, &[]);
    desk.write("problems/a/main.rs", "fn main() { print!(\"{}\", my_lib::seven()) }");
    desk.grundy("run a").expect(0, &["7"]);
    desk.grundy("bundle a -o out.rs").expect(0, &["bundled for kattis"]);
}

#[test]
fn cases_and_flags_are_kept() {
    let desk = Desk::workspace();
    desk.grundy("practice wythoff").expect(0, &[]);
    Said::by(desk.command("case add wythoff").write_stdin("3 5")).expect(0, &["own-1"]);
    desk.grundy("case show wythoff own-1").expect(0, &["3 5\n", "answer\n0\n"]);
    Said::by(desk.command("case add wythoff").write_stdin("3 x")).expect(2, &["line 1, column 3"]);
    Said::by(desk.command("case add wythoff own-1").write_stdin("1 1")).expect(2, &["already has"]);
    assert_eq!(desk.grundy("case show wythoff max-1 --input").stdout.lines().count(), 100_000);

    desk.write("problems/wythoff/problem.toml", "format = 1 # mine\ncatalogue = \"wythoff\"\n");
    desk.grundy("test wythoff --samples --save --time-limit 2.5 --compare lines").expect(1, &[]);
    assert!(desk.read("problems/wythoff/problem.toml").contains("# mine"));
    desk.grundy("show wythoff").expect(0, &["2.5 s, 10000 KiB"]);
}

#[test]
fn a_save_ends_the_run_in_progress() {
    let desk = Desk::with(&[("cases/1.in", ""), ("cases/1.ans", "1"), ("a.py", "print(2)")]);
    let watch =
        Running::start(desk.process("test --watch --solution a.py --cases cases --time-limit 500"));
    watch.wait_for("WA");
    watch.wait_for("watching");
    desk.write("a.py", format!("open({:?}, 'w')\nwhile True: pass", desk.path("started")));
    eventually(|| desk.path("started").exists());
    desk.write("a.py", "print(1)");
    watch.wait_for("1 of 1 case accepted");
}

/// These files are as format 1 wrote them, and must open in every release.
#[test]
fn a_stored_workspace_opens() {
    let desk = Desk::with(&[
        (
            "Cargo.toml",
            "[package]\nname = \"grundy\"\n[package.metadata.grundy]\nformat = 1\njudge = \"cses\"\nlang = \"py\"\n",
        ),
        (
            "problems/x/problem.toml",
            "format = 1\ntitle = \"X\"\nsource = \"X\"\ncontest = \"c\"\nletter = \"a\"\n",
        ),
        (
            "history.jsonl",
            "{\"format\":1,\"event\":\"imported\",\"contest\":\"c\"}\n{\"event\":\"judged\n{\"format\":1,\"event\":\"judged\",\"problem\":\"x\",\"verdict\":\"AC\"}",
        ),
    ]);
    desk.grundy("show a").expect(0, &["X (x)"]);
    assert_eq!(status_of(&desk, "x"), "solved");
    desk.grundy("list").expect(0, &["history.jsonl, line 2 is damaged"]);
    desk.write("history.jsonl", b"\n\xff\n");
    desk.grundy("list").expect(0, &["history.jsonl, line 2 is damaged"]);
    desk.write("history.jsonl", "{\"format\":2,\"event\":\"judged\"}");
    desk.grundy("list").expect(2, &["history.jsonl, line 1: format 2 is newer"]);
}

#[test]
fn a_title_from_a_web_page_reads_as_text() {
    let desk = Desk::workspace();
    desk.write(
        "problems/x/problem.toml",
        r#"format = 1
title = "Two\u00a0heaps\u001b[2J""#,
    );
    desk.grundy("show x").expect(0, &[r"Two heaps\u{1b}[2J"]);
}

#[test]
fn a_setting_is_saved_only_once_it_has_worked() {
    let desk = Desk::workspace();
    desk.grundy("practice wythoff").expect(0, &[]);
    let before = desk.read("problems/wythoff/problem.toml");
    for checker in ["gone.cpp", "cat"] {
        desk.grundy(&format!(
            "test wythoff --samples --command cat --save --protocol kattis --checker {checker}"
        ))
        .expect(2, &["not saved"]);
    }
    assert_eq!(desk.read("problems/wythoff/problem.toml"), before);
}

#[test]
fn a_workspace_sets_defaults() {
    let desk = Desk::workspace();
    desk.write(
        "Cargo.toml",
        desk.read("Cargo.toml")
            .replace("format = 1", "format = 1\nignore-case = true\ntime-limit = 7"),
    );
    desk.grundy("new mine").expect(0, &[]);
    desk.grundy("show mine").expect(0, &["Limits: 7 s"]);
    desk.write_all(&[("cases/1.in", "YES"), ("cases/1.ans", "Yes")]);
    assert_eq!(desk.judge("--cases cases --command cat")["verdict"], "AC");
}

#[test]
fn a_clone_records_nothing_and_suggests_a_workspace() {
    let desk = Desk::with(&[
        ("Cargo.toml", "[package.metadata.grundy]\nformat = 1\n"),
        (".cargo/solvers/Cargo.toml", ""),
    ]);
    for folder in ["problems/bash-game", "testdata/bash-game"] {
        desk.copy(folder, folder);
    }
    desk.grundy("test bash-game").expect(0, &["the reference solution"]);
    assert!(!desk.path("history.jsonl").exists());
    desk.grundy("new mine").expect(0, &["grundy init"]);
    assert!(desk.read(".cargo/solvers/Cargo.toml").contains("problems/mine/main.rs"));
}
