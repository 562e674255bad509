//! Importing the packages of other tools.

use crate::support::zip;
use crate::support::{Desk, column};
use rstest::rstest;

#[test]
fn a_legacy_kattis_package_keeps_its_rules() {
    let desk = Desk::workspace();
    zip(
        &desk,
        "near.kpp",
        &[
            (
                "near/problem.yaml",
                "name: Near\nvalidator_flags: float_tolerance 1e-6\nlimits:\n  memory: 99\n",
            ),
            ("near/.timelimit", "2.5\n"),
            ("near/data/sample/1.in", "YES 200.0000001"),
            ("near/data/sample/1.ans", "yes 200"),
            ("near/data/secret/exact/testdata.yaml", "output_validator_flags: case_sensitive"),
            ("near/data/secret/exact/1.in", "YES"),
            ("near/data/secret/exact/1.ans", "yes"),
            ("near/data/secret/whole.in", "2000000001"),
            ("near/data/secret/whole.ans", "2000000000"),
            ("near/data/invalid_input/1.in", ""),
        ],
    );
    desk.grundy("import near.kpp").expect(0, &["added near (Near): 3 cases"]);
    desk.grundy("show near").expect(0, &["2.5 s, 99 MiB"]);
    assert_eq!(column(&desk.judge("near --command cat"), "verdict"), ["AC", "WA", "AC"]);
}

#[cfg(unix)]
#[test]
fn a_new_kattis_package_brings_its_validator() {
    let desk = Desk::workspace();
    let run = "#!/usr/bin/env python3\nimport os, sys\nos.stat(os.path.dirname(sys.argv[0]) + '/built')\nexit(42 if sys.argv[4] in input() else 43)";
    for (name, text) in [
        (
            "problem.yaml",
            "problem_format_version: 2025-09\nname: {sv: Ord, en: Word}\nlimits: {time_limit: 3}",
        ),
        ("output_validator/build", "#!/usr/bin/env python3\nopen('built', 'w')"),
        ("output_validator/run", run),
        ("data/secret/test_group.yaml", "output_validator_args: [a]"),
        ("data/secret/2.yaml", "output_validator_args: [b]"),
    ] {
        desk.write(&format!("word/{name}"), text);
    }
    for name in ["1.in", "1.ans", "2.in", "2.ans"] {
        desk.write(&format!("word/data/secret/{name}"), "");
    }
    desk.grundy("import word").expect(0, &["(Word)"]);
    std::fs::remove_dir_all(desk.path("word")).unwrap();
    assert_eq!(column(&desk.judge("word --command 'echo a'"), "verdict"), ["AC", "WA"]);
}

#[test]
fn a_cargo_compete_package_brings_its_solutions() {
    let desk = Desk::workspace();
    let manifest = r#"
        package.name = "abc1"
        [package.metadata.cargo-compete.bin]
        abc1-a = { alias = "a", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_1" }
        abc1-b = { alias = "b", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_2" }
        [dependencies]
        maplit = "=1.0.2"
    "#;
    let cases =
        "timelimit: 2s 500ms\ncases:\n  - name: sample1\n    in: |\n      1\n    out: |\n      1\n";
    let more = "extend:\n  - {type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt}";
    for (name, text) in [
        ("Cargo.toml", manifest),
        ("src/bin/a.rs", "fn main() { println!(\"{}.001\", maplit::btreeset![1].len()) }"),
        (
            "testcases/a.yml",
            &format!("{cases}match:\n  Float: {{relative_error: ~, absolute_error: 1e-2}}\n{more}"),
        ),
        ("testcases/a/in/x.txt", ""),
        ("testcases/a/out/x.txt", "2"),
        (
            "testcases/b.yml",
            &format!("{cases}match:\n  Checker: {{cmd: 'grep -q 5 \"$ACTUAL_OUTPUT\"'}}"),
        ),
    ] {
        desk.write(&format!("old/{name}"), text);
    }
    desk.grundy("import old").expect(0, &["2 of 2"]);
    assert!(desk.read("Cargo.toml").contains("maplit"));
    assert_eq!(column(&desk.judge("a"), "verdict"), ["AC", "WA"]);
    // cargo-compete's checkers are bash commands.
    #[cfg(unix)]
    for (solution, verdict) in [("echo 5", "AC"), ("cat", "WA")] {
        assert_eq!(desk.judge(&format!("b --command '{solution}'"))["verdict"], verdict);
    }
}

#[test]
fn a_polygon_package_brings_its_checker() {
    let desk = Desk::workspace();
    let xml = r#"<problem short-name="sum"><names><name value="Sum"/></names><judging><testset>
        <time-limit>500</time-limit><memory-limit>67108864</memory-limit><tests><test sample="true"/></tests>
        </testset></judging><assets><checker><source path="files/c.py"/></checker></assets></problem>"#;
    zip(
        &desk,
        "p.zip",
        &[("problem.xml", xml), ("files/c.py", "exit(1)"), ("tests/01", "1"), ("tests/01.a", "1")],
    );
    desk.grundy("import p.zip").expect(0, &["added sum"]);
    desk.grundy("test sum --samples --command cat")
        .expect(1, &["0.5 s, 64 MiB", "the checker rejected it"]);
}

const NEW: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 3}\n";

/// A workspace with a folder `p` that has one case, on which `cat` is right, and these files.
fn package(case: [&str; 2], files: &[(&str, &str)]) -> Desk {
    let desk = Desk::workspace();
    for (name, text) in case.map(|name| (name, "1 2\n")).iter().chain(files) {
        desk.write(&format!("p/{name}"), text);
    }
    desk
}

fn kattis(files: &[(&str, &str)]) -> Desk {
    package(["data/secret/1.in", "data/secret/1.ans"], &[&[("problem.yaml", NEW)], files].concat())
}

#[rstest]
#[case("data/secret/1.yaml", "args: [x]", "`args` are not passed")]
#[case("data/secret/1.files/a.txt", "", ".files folders")]
#[case("static_validator/a.py", "", "static validator")]
#[case("problem.yaml", "novelty: 1", "`novelty`")]
fn what_a_kattis_import_leaves_out_is_said_every_time(
    #[case] file: &str,
    #[case] text: &str,
    #[case] note: &str,
) {
    let desk = kattis(&[(file, text)]);
    desk.grundy("import p").expect(0, &[note]);
    desk.grundy("test p --command cat").expect(0, &[note]);
}

#[test]
fn constants_reach_the_validator_and_importing_again_refreshes_it() {
    let desk = kattis(&[("output_validator/v.py", "exit({{status}})")]);
    for (status, verdict) in [(42, "AC"), (43, "WA")] {
        desk.write("p/problem.yaml", format!("{NEW}constants: {{status: {status}}}"));
        desk.grundy("import p").expect(0, &[]);
        assert_eq!(desk.judge("p --command cat")["verdict"], verdict);
    }
}

#[rstest]
#[case("problem.yaml", "type: multi-pass", "output validator")]
#[case("problem.yaml", &format!("name: {}", "[".repeat(100_000)), "recursion limit")]
#[case("problem.xml", &"<a>".repeat(100_000), "nested more than")]
#[case("problem.yaml", &aliases(), "exceeds")]
#[case(
    "problem.xml",
    "<problem><testset><test-count>9</test-count></testset></problem>",
    "holds 1 of its 9 tests"
)]
fn is_refused(#[case] file: &str, #[case] text: &str, #[case] reason: &str) {
    package(["tests/01", "tests/01.a"], &[(file, text)]).grundy("import p").expect(2, &[reason]);
}

/// Unfolded, it would have 9^30 entries.
fn aliases() -> String {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(","));
    format!("a0: &a0 x\n{}", (1..=30).map(level).collect::<String>())
}

#[test]
fn luogu_compares_lines_and_may_be_interactive() {
    let desk = package(
        ["1.in", "1.out"],
        &[("config.yml", "1.in: {timeLimit: 1500}"), ("split", "1\n2\n")],
    );
    desk.grundy("import p").expect(0, &[]);
    desk.grundy("test p --command 'cat p/split'").expect(1, &["1.5 s", "WA"]);
    desk.write_all(&[("p/interactive_lib.cpp", ""), ("p/checker.cpp", "int main() {}")]);
    desk.grundy("import p").expect(0, &["refreshed"]);
    assert!(desk.read("problems/p/problem.toml").contains("interactor = \"interactor.cpp\""));
}
