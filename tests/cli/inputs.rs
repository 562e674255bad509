//! `grundy input` and `grundy probe`.

use crate::support::Desk;
use rstest::rstest;

const LIST: &str = "n; a[n] where 1 <= n <= 2e5; 1 <= a <= 1e9";
const TESTS: &str =
    "t; t times { n; a[n] } where 1 <= t <= 1e4; 1 <= n <= 2e5; 1 <= a <= 1e9; sum n <= 2e5";

fn desk(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with(&[
        ("Cargo.toml", "[package]\nname = \"mine\"\n[package.metadata.grundy]\nformat = 1\n"),
        ("problems/p/problem.toml", "format = 1\n"),
        ("testdata/p/sample-1.in", "3\n4 1 5\n"),
        ("testdata/p/sample-1.ans", "10\n"),
    ]);
    for (name, text) in files {
        desk.write(&format!("problems/p/{name}"), text);
    }
    desk
}

/// A program that has the input's numbers in `a`.
fn program(kind: &str, body: &str) -> String {
    format!(
        "fn main() {{\nlet text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
         let a: Vec<{kind}> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();\n{body}\n}}"
    )
}

#[rstest]
#[case(LIST, "2\n5 0\n", "line 2: `1 <= a <= 1e9` fails: a[2] is 0")]
#[case(LIST, "2\n5\n", "expected a[2], found the end of the line")]
#[case(LIST, "1\n5\n6\n", "line 3: expected the end of the input")]
#[case("n; n - 1 times { u v } where tree (u, v)", "3\n1 2\n2 1\n", "line 3")]
#[case("n; p[n] where permutation p", "3\n1 1 2\n", "1 stands twice")]
#[case("h w; h times { s } where s is [#.]{w}", "2 2\n#.\n#x\n", "line 3: `s is [#.]{w}` fails")]
#[case("t; t times { n } where sum n <= 5", "3\n2\n4\n1\n", "line 3: `sum n <= 5` fails")]
#[case("q; q times { \"1\" x | \"2\" l r }", "1\n3 1\n", "expected one of 1, 2")]
fn check_names_the_line_and_the_condition(
    #[case] spec: &str,
    #[case] input: &str,
    #[case] message: &str,
) {
    desk(&[("input.spec", spec), ("in", input)])
        .grundy("input check p problems/p/in")
        .expect(1, &[message]);
}

#[rstest]
#[case("n\na[m]", "line 2, column 3")]
#[case("n where 5 <= n <= 3", "nothing can satisfy")]
#[case("n; a[n] where 3 <= n <= 9; 1 <= a <= 2; distinct a", "no input was found that satisfies")]
#[case("n", "needs bounds for n")]
fn a_faulty_description_is_an_error(#[case] spec: &str, #[case] message: &str) {
    desk(&[("input.spec", spec)]).grundy("input gen p").expect(2, &[message]);
}

#[test]
fn the_largest_input_is_as_large_as_its_sum_allows() {
    let desk = desk(&[("input.spec", TESTS)]);
    let input = desk.grundy("input gen p --size max").expect(0, &[]).stdout;
    assert!(input.starts_with("1\n200000\n"));
    desk.write("max", input.replace('\n', "\r\n"));
    desk.grundy("input check p max").expect(0, &[]);
}

#[test]
fn a_draft_is_replaced_only_until_it_is_edited() {
    let statement = "Input\nThe first line has $n$ ($1 \\le n \\le 9$). The next has $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 10^9$).\n\
                     It is guaranteed that an answer exists.\nOutput\nIf there are several answers, print any.";
    let desk = desk(&[("page", statement)]);
    assert_eq!(desk.grundy("input draft p --json").expect(0, &[]).json()["sure"], false);
    let said = desk
        .grundy("input draft p --statement problems/p/page --json")
        .expect(0, &["--several-answers --save"])
        .json();
    assert_eq!(said["sure"], true);
    assert_eq!(said["unread"][0], "It is guaranteed that an answer exists.");
    desk.grundy("input check p").expect(0, &[]);
    let edited = desk.read("problems/p/input.spec").replace("<= 9", "<= 8");
    desk.write("problems/p/input.spec", &edited);
    desk.grundy("input draft p").expect(2, &["not replaced"]);
    assert_eq!(desk.read("problems/p/input.spec"), edited);
}

#[test]
fn a_probe_names_the_line_that_overflows_and_keeps_the_input_only_if_asked() {
    let body = "let mut sum = 0;\nfor x in &a[1..] { sum += x; }\nprintln!(\"{sum}\");";
    let desk = desk(&[("input.spec", LIST), ("main.rs", &program("i32", body))]);
    let failure =
        desk.grundy("probe p --json").expect(1, &["main.rs:5", "overflow"]).json()["failure"]
            .take();
    assert_eq!([&failure["verdict"], &failure["shape"]], ["RE", "highest"]);
    assert!(!desk.path("testdata/p/probe-1.in").exists());
    let replay = failure["replay"].as_str().unwrap().strip_prefix("grundy ").unwrap();
    desk.grundy(&format!("{replay} --keep")).expect(1, &["n = 200000", "1 <= a <= 1e9"]);
    assert_eq!(desk.judge("p --case probe-1")["verdict"], "RAN");
}

#[test]
fn a_probe_that_finds_nothing_does_not_say_accepted() {
    let solution = program("i64", "println!(\"{}\", a[1..].iter().sum::<i64>());");
    let desk = desk(&[("input.spec", &LIST.replace("2e5", "1000")), ("main.rs", &solution)]);
    let said = desk.grundy("probe p").expect(0, &["no failure", "of 2000 ms"]);
    assert!(!said.stdout.contains("AC") && !said.stdout.contains("accepted"));
}

#[test]
fn stress_needs_only_a_description_and_shrinks_to_one_test() {
    let solve = |count: &str| {
        program(
            "usize",
            &format!(
                "let mut at = 1; for _ in 0..a[0] {{ let list = &a[at + 1..][..a[at]]; at += a[at] + 1; println!(\"{{}}\", {count}); }}"
            ),
        )
    };
    let desk = desk(&[
        ("input.spec", TESTS),
        ("brute.rs", &solve("list.len()")),
        ("main.rs", &solve("std::collections::BTreeSet::from_iter(list).len()")),
    ]);
    let failure = desk.grundy("stress p --seed 3 --json").expect(1, &[]).json()["failure"].take();
    assert_eq!(failure["input"], "1\n2\n1 1\n");
    assert_eq!(failure["valid"], true);
}

#[test]
fn a_page_gives_the_limits_that_the_problem_lacks() {
    let page = "time limit per test3 seconds\nmemory limit per test64 megabytes\n\
                Input\nThe only line has an integer n (1 <= n <= 100).\n";
    let desk = desk(&[
        ("problem.toml", "format = 1\ntime-limit = 5\n"),
        ("statement.md", page),
        ("main.rs", "fn main() {}"),
    ]);
    desk.write_all(&[("testdata/p/sample-1.in", "7\n"), ("testdata/p/sample-1.ans", "7\n")]);
    desk.grundy("probe p").expect(0, &["of 5000 ms", "of 64 MiB"]);
}
