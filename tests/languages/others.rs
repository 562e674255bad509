//! The languages that are only a record in languages.toml, PyPy, and a language of one's own.

use crate::support::{Desk, Said};
use rstest::rstest;

/// Each prints how deep it recursed, and `HOG` stands where it may take all the memory.
const GO: &str = "package main\nimport \"fmt\"\nfunc f(n int) int { if n == 0 { return 0 }; return f(n-1) + 1 }\n\
    func main() { var all [][]byte; for HOG { b := make([]byte, 1<<24); for i := range b { b[i] = 1 }; all = append(all, b) }; fmt.Println(f(500000) + len(all)) }";
const KOTLIN: &str = "fun f(n: Int): Int = if (n == 0) 0 else f(n - 1) + 1\n\
    fun main() { val all = ArrayList<ByteArray>(); while (HOG) all.add(ByteArray(1 shl 24)); println(f(500000)) }";
const CSHARP: &str = "class P { static int F(int n) { return n == 0 ? 0 : F(n - 1) + 1; }\n\
    static void Main() { var all = new System.Collections.Generic.List<string>(); while (HOG) all.Add(new string('x', 1 << 23)); System.Console.WriteLine(F(500000)); } }";
const JAVASCRIPT: &str = "const f = n => n === 0 ? 0 : f(n - 1) + 1;\nconst all = [];\nwhile (HOG) all.push(Buffer.alloc(1 << 24, 1));\nconsole.log(f(500000));";

fn cases() -> Desk {
    Desk::with(&[("1.in", ""), ("1.ans", "500000\n")])
}

#[rstest]
#[case("go", GO)]
#[case("kt", KOTLIN)]
#[case("cs", CSHARP)]
#[case("js", JAVASCRIPT)]
fn each_has_a_deep_stack_a_true_memory_limit_and_compile_errors(
    #[case] extension: &str,
    #[case] source: &str,
) {
    let desk = cases();
    for (text, verdict) in [
        (source.replace("HOG", "false"), "AC"),
        (source.replace("HOG", "true"), "MLE"),
        (source.replace("HOG", ")"), "CE"),
    ] {
        desk.write(&format!("a.{extension}"), text);
        let report = desk.judge(&format!("a.{extension} --time-limit 20 --memory-limit 256"));
        assert_eq!(report["verdict"], verdict, "{report:#}");
    }
}

#[rstest]
fn each_blank_builds(#[values("java", "go", "kt", "cs", "js")] language: &str) {
    let desk = Desk::workspace();
    desk.grundy(&format!("new p --lang {language}")).expect(0, &[]);
    desk.write_all(&[("testdata/p/1.in", "1\n1\n"), ("testdata/p/1.ans", "no blank prints this")]);
    assert_eq!(desk.judge("p --time-limit 20")["verdict"], "WA");
}

fn with_settings(settings: &str) -> Desk {
    let desk = cases();
    desk.write(
        "Cargo.toml",
        format!("[package]\nname = \"mine\"\n[package.metadata.grundy]\nformat = 1\n{settings}"),
    );
    desk
}

#[test]
fn a_setting_chooses_pypy() {
    let desk = with_settings("python = 'pypy'");
    desk.write("a.py", "import __pypy__\nprint(500000)");
    desk.grundy("test a.py --time-limit 20").expect(0, &[]);
    Said::by(desk.command("test a.py").env("PYPY", "gone")).expect(2, &["install PyPy"]);
}

#[test]
fn a_workspace_adds_a_language() {
    let desk = with_settings(
        "languages.text = { extensions = ['text'], build = 'cp {source} {program}', run = 'cat {program}' }",
    );
    desk.write("a.text", "500000");
    desk.grundy("test a.text").expect(0, &["1 of 1"]);
}
