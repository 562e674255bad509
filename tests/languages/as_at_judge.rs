//! C++, Java and Python are built as at the judge, and never from a stale cache.

use crate::support::{Desk, Said};
use rstest::rstest;

fn desk(files: &[(&str, &str)]) -> Desk {
    Desk::with(&[&[("cases/1.in", ""), ("cases/1.ans", "42\n")], files].concat())
}

fn test(source: &str, flags: &str) -> String {
    format!("test --cases cases --time-limit 20 --solution {source} {flags}")
}

const PRINTS_N: &str = "#include <cstdio>\n#include <n.h>\nint main() { printf(\"%d\", N); }";

#[test]
fn a_header_on_any_include_path_is_seen_and_bundled() {
    let desk = desk(&[("a.cpp", PRINTS_N), ("late/n.h", "#define N 42")]);
    let run = |arguments: &str| {
        let mut command = desk.command(arguments);
        Said::by(command.env("CPLUS_INCLUDE_PATH", desk.path("late")).env("CXXFLAGS", "-Iearly"))
    };
    run(&test("a.cpp", "")).expect(0, &[]);
    run("bundle a.cpp").expect(0, &["#define N 42"]);
    desk.write("late/n.h", "#define N 43");
    run(&test("a.cpp", "")).expect(1, &["found 43"]);
    desk.write("early/n.h", "#define N 44");
    run(&test("a.cpp", "--judge codeforces")).expect(1, &["found 44"]);
}

#[test]
fn the_atcoder_library_is_inlined_where_the_judge_lacks_it() {
    let source = PRINTS_N.replace("n.h", "atcoder/dsu");
    let desk = desk(&[("a.cpp", &source), ("acl/atcoder/dsu", "#define N 42")]);
    let bundle = |judge: &str| {
        Said::by(desk.command(&format!("bundle a.cpp --judge {judge}")).env("CXXFLAGS", "-Iacl"))
    };
    bundle("codeforces").expect(0, &["#define N 42"]);
    bundle("atcoder").expect(0, &["#include <atcoder/dsu>"]);
}

#[rstest]
#[case(
    "#include <cstdio>\nint main() { int requires = 42; printf(\"%d\", requires); }",
    "choose C++17"
)]
#[case(
    "#include <cstdio>\n#include <utility>\nenum class E { n = 42 };\nint main() { printf(\"%d\", std::to_underlying(E::n)); }",
    "choose C++23"
)]
fn another_standard_is_tried(#[case] code: &str, #[case] advice: &str) {
    desk(&[("a.cpp", code)]).grundy(&test("a.cpp", "--judge codeforces")).expect(0, &[advice]);
}

#[test]
fn a_source_in_gbk_is_bundled_unchanged() {
    let desk = desk(&[]);
    let source = b"// \xc8\xa1\xca\xaf\xd7\xd3\nint main() {}\n";
    desk.write("a.cpp", source);
    desk.grundy("bundle a.cpp -o b.cpp").expect(0, &[]);
    assert!(std::fs::read(desk.path("b.cpp")).unwrap().starts_with(source));
}

fn java(class: &str, body: &str) -> String {
    format!(
        "public class {class} {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
    )
}

#[rstest]
#[case("Solver", "System.out.println(42);", "--judge atcoder", "CE")]
#[case(
    "Main",
    "if (System.getProperty(\"ONLINE_JUDGE\") != null) System.out.println(42);",
    "--judge luogu",
    "AC"
)]
#[case(
    "Main",
    "System.out.println(new byte[190 << 20].length > 0 ? 42 : 0);",
    "--memory-limit 256",
    "AC"
)]
#[case(
    "Main",
    "System.out.println(42); new Thread(() -> { throw new Error(); }).start();",
    "",
    "RE"
)]
fn java_gets_its_verdict(
    #[case] class: &str,
    #[case] body: &str,
    #[case] flags: &str,
    #[case] verdict: &str,
) {
    let name = format!("{class}.java");
    let report = desk(&[(&name, &java(class, body))])
        .grundy(&test(&name, &format!("{flags} --json")))
        .report();
    assert_eq!(report["verdict"], verdict, "{report:#}");
}

#[rstest]
#[case("own/Main.java", &java("Main", "System.out.println(Part.n());"), "own/Part.java", "class Part { static int n() { return 42; } }")]
fn a_second_file_is_seen_and_cannot_be_submitted(
    #[case] main: &str,
    #[case] code: &str,
    #[case] part: &str,
    #[case] text: &str,
) {
    let desk = desk(&[(main, code), (part, text)]);
    desk.grundy(&test(main, "")).expect(0, &["cannot be submitted", part]);
    desk.grundy(&test(main, "--judge generic")).expect(2, &["also needs", part]);
    desk.write(part, text.replace("42", "43"));
    desk.grundy(&test(main, "")).expect(1, &["found 43"]);
}

#[test]
fn a_python_solutions_own_modules_are_bundled() {
    let desk = desk(&[("own/a.py", "import part\nprint(part.n)"), ("own/part.py", "n = 42")]);
    desk.grundy(&test("own/a.py", "--judge generic")).expect(0, &[]);
    desk.write("alone/a.py", desk.grundy("bundle own/a.py").expect(0, &[]).stdout);
    desk.write("own/part.py", "n = 43");
    desk.grundy(&test("own/a.py", "")).expect(1, &["found 43"]);
    desk.grundy(&test("alone/a.py", "")).expect(0, &[]);
}
