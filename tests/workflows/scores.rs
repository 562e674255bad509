//! Groups, partial marks, graders and passes, by hand and as packages state them.

use crate::support::{Desk, bare_workspace, column};
use rstest::rstest;
use serde_json::{Value, json};

/// It echoes every number but 13.
const UNLUCKY: &str = "n = input()\nprint(0 if n == '13' else n)";

fn problem(manifest: &str, cases: &[(&str, &str)], files: &[(&str, &str)]) -> Desk {
    let desk = bare_workspace();
    desk.write("problems/p/problem.toml", format!("format = 1\n{manifest}"));
    for (name, text) in cases {
        desk.write_all(&[
            (&format!("testdata/p/{name}.in"), text),
            (&format!("testdata/p/{name}.ans"), text),
        ]);
    }
    for (name, text) in files {
        desk.write(&format!("problems/p/{name}"), text);
    }
    desk
}

fn scores(report: &Value) -> Value {
    report["groups"].as_array().unwrap().iter().map(|group| group["score"].clone()).collect()
}

#[test]
fn groups_follow_their_rules_and_their_needs() {
    let manifest = "groups = [{name = 'a', score = 10}, {name = 'b', score = 20}, {name = 'c', score = 30, rule = 'sum'}, {name = 'd', score = 40, needs = ['b']}]";
    let cases =
        [("a/1", "1"), ("b/1", "13"), ("b/2", "2"), ("c/1", "13"), ("c/2", "3"), ("d/1", "4")];
    let desk = problem(manifest, &cases, &[("main.py", UNLUCKY)]);
    let report = desk.judge("p");
    assert_eq!(
        json!([report["verdict"], report["score"], report["max_score"], scores(&report)]),
        json!(["PC", 25, 100, [10, 0, 15, 0]])
    );
    assert_eq!(column(&report, "name"), ["a/1", "b/1", "c/1", "c/2"]);
    desk.grundy("list").expect(0, &["best 25 of 100"]);
    assert_eq!(desk.judge("p --case a")["verdict"], "AC");
    assert_eq!(desk.judge("p --command cat")["score"], 100);
}

#[test]
fn a_cms_checker_gets_the_answer_before_the_output() {
    let checker = "import sys\nprint(0.5 if open(sys.argv[3]).read().strip() == '0' else 1)";
    let manifest = "checker = 'check.py'\nprotocol = 'cms'\ngroups = [{name = 'a', score = 60, rule = 'least'}]";
    let desk = problem(
        manifest,
        &[("a/1", "1"), ("a/2", "13")],
        &[("main.py", UNLUCKY), ("check.py", checker)],
    );
    assert_eq!(desk.judge("p")["score"], 30);
}

#[test]
fn a_grader_is_built_with_the_solution_and_left_out_of_the_bundle() {
    let grader = "#include <cstdio>\n#include \"same.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", same(n)); }";
    let files = [
        ("g/grader.cpp", grader),
        ("g/same.h", "int same(int);"),
        ("main.cpp", "#include \"same.h\"\nint same(int n) { return n; }"),
    ];
    let desk = problem("grader = 'g'", &[("1", "7")], &files);
    assert_eq!(desk.judge("p")["verdict"], "AC");
    assert!(!desk.grundy("bundle p").expect(0, &["#include \"same.h\""]).stdout.contains("scanf"));
}

#[rstest]
#[case("print(input() and input())", "AC")]
#[case(
    "import os\nif input() == 'first':\n    open('kept', 'w').write(input())\n    print(0)\nelse:\n    print(open('kept').read() if os.path.exists('kept') else 0)",
    "WA"
)]
fn no_file_survives_into_the_second_pass(#[case] solution: &str, #[case] verdict: &str) {
    let desk = problem("", &[("1", "first\n42\n")], &[("main.py", solution)]);
    desk.grundy("add checker p --passes 2 --lang py").expect(0, &[]);
    assert_eq!(desk.judge("p")["verdict"], "JE");
    let template = desk.read("problems/p/checker.py");
    let (head, example) = template.split_once("[1:4])\n").unwrap();
    desk.write("problems/p/checker.py", format!("{head}[1:4])\n{}", example.replace("# ", "")));
    let report = desk.judge("p");
    assert_eq!(report["verdict"], verdict, "{report}");
    assert_eq!(report.to_string().contains("in pass 2"), verdict == "WA");
}

#[rstest]
#[case::kattis(&[
    ("problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 3}"),
    ("data/secret/a/test_group.yaml", "max_score: 30"), ("data/secret/b/test_group.yaml", "max_score: 70"),
], ["data/secret/a/1.in", "data/secret/a/1.ans", "data/secret/b/1.in", "data/secret/b/1.ans"])]
#[case::legacy_kattis(&[
    ("problem.yaml", "type: scoring"), ("data/testdata.yaml", "on_reject: continue\ngrader_flags: accept_if_any_accepted"),
    ("data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min"), ("data/secret/b/testdata.yaml", "accept_score: 70\ngrader_flags: min"),
], ["data/secret/a/1.in", "data/secret/a/1.ans", "data/secret/b/1.in", "data/secret/b/1.ans"])]
#[case::cms(&[
    ("task.yaml", "name: p\ntime_limit: 3\nmemory_limit: 256\nn_input: 2\ninfile: ''\noutfile: ''"), ("gen/GEN", "# ST: 30\n1\n# ST: 70\n13\n"),
], ["input/input0.txt", "output/output0.txt", "input/input1.txt", "output/output1.txt"])]
#[case::luogu(&[("config.yml", "1.in: {score: 30, subtaskId: 1}\n2.in: {score: 70, subtaskId: 2}")], ["1.in", "1.out", "2.in", "2.out"])]
#[case::hydro(&[
    ("config.yaml", "subtasks:\n- {score: 30, cases: [{input: 1.in, output: 1.out}]}\n- {score: 70, cases: [{input: 2.in, output: 2.out}]}"),
], ["1.in", "1.out", "2.in", "2.out"])]
#[case::polygon(&[(
    "problem.xml",
    r#"<problem short-name="p"><judging><testset name="tests"><time-limit>3000</time-limit><tests><test points="30"/><test points="70"/></tests></testset></judging></problem>"#,
)], ["tests/01", "tests/01.a", "tests/02", "tests/02.a"])]
fn a_package_keeps_its_scores(#[case] settings: &[(&str, &str)], #[case] cases: [&str; 4]) {
    let desk = Desk::workspace();
    for (name, text) in
        cases.into_iter().zip(["1\n", "1\n", "13\n", "13\n"]).chain(settings.iter().copied())
    {
        desk.write(&format!("p/{name}"), text);
    }
    desk.write("unlucky.py", UNLUCKY);
    desk.grundy("import p").expect(0, &[]);
    let report = desk.judge("p --solution unlucky.py");
    assert_eq!(
        json!([report["verdict"], report["score"], report["max_score"]]),
        json!(["PC", 30, 100])
    );
}

#[test]
fn a_draft_package_may_have_legacy_scores_and_settings_that_are_not_yet_generated() {
    let desk = bare_workspace();
    desk.write_all(&[
        ("in/problem.yaml", "problem_format_version: 2023-07-draft\ntype: scoring\n"),
        (
            "in/generators/generators.yaml",
            "test_group.yaml:\n  output_validator_args: [case_sensitive]\n",
        ),
        ("in/data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min\nrange: 0 30\n"),
        ("in/data/secret/a/1.in", "yes"),
        ("in/data/secret/a/1.ans", "yes"),
    ]);
    desk.grundy("import in --name p").expect(0, &[]);
    assert_eq!(desk.judge("p --command cat")["score"], 30);
    assert_eq!(desk.judge("p --command 'echo YES'")["score"], 0);
}
