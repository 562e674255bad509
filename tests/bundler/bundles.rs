//! `grundy bundle`, and `test --judge` and `--copy`.

use crate::support::{Desk, Said, fixture};
use assert_cmd::Command;
use rstest::rstest;

/// What a file prints for this input, when it is built by `rustc` alone.
fn output_of(source: &str, input: &str) -> String {
    let desk = Desk::with(&[("alone.rs", source)]);
    let mut rustc = Command::new("rustc");
    Said::by(rustc.args(["--edition=2021", "alone.rs"]).current_dir(desk.path(""))).expect(0, &[]);
    Said::by(Command::new(desk.path("alone")).write_stdin(input)).expect(0, &[]).stdout
}

#[test]
fn each_pass_leaves_less() {
    // As after `rustc wythoff.rs`.
    let desk = Desk::with(&[("wythoff", "")]);
    let readable = desk.grundy("bundle wythoff").expect(0, &["fn outcome"]).stdout;
    assert!(readable.starts_with("// Wythoff's game"));
    assert!(["fn winning_move", "mod nim", "fn take_line"].iter().all(|it| !readable.contains(it)));
    let pruned = desk.grundy("bundle wythoff --prune").expect(0, &["fn outcome"]);
    assert!(!pruned.stdout.contains("Readable for f64") && pruned.stderr.is_empty(), "{pruned:?}");
    let minified = desk.grundy("bundle wythoff --minify").expect(0, &[]);
    assert!(!minified.stdout.contains("fn outcome") && minified.stderr.is_empty(), "{minified:?}");
    for bundle in [pruned, minified] {
        assert_eq!(output_of(&bundle.stdout, "3 5\n4 5\n"), "0\n1\n");
    }
}

#[test]
fn a_pruned_bundle_also_runs_with_debug_assertions() {
    let part = "pub fn is_small(n: u8) -> bool { n < 9 }
        fn is_odd(n: u8) -> bool { n % 2 == 1 }
        pub fn half(n: u8) -> u8 { debug_assert!(is_odd(n)); n / 2 }";
    let source =
        "mod part; fn main() { debug_assert!(part::is_small(7)); print!(\"{}\", part::half(7)); }";
    let desk = Desk::with(&[("a.rs", source), ("part.rs", part)]);
    assert_eq!(output_of(&desk.grundy("bundle a.rs --prune").expect(0, &[]).stdout, ""), "3");
}

#[test]
fn output_keeps_its_place_among_prints() {
    let source = r#"fn main() {
        let mut output = grundy::io::Output::stdout();
        print!("a");
        output.print("b");
        output.flush();
        print!("c");
        output.print("d");
        drop(output);
        print!("e");
    }"#;
    let desk = Desk::with(&[("a.rs", source)]);
    assert_eq!(output_of(&desk.grundy("bundle a.rs").expect(0, &[]).stdout, ""), "abcde");
}

#[test]
fn debug_prints_only_at_home() {
    let source = "fn main() { let n = 7; grundy::debug!(n, n + 1); println!(\"1\"); }";
    let desk = Desk::with(&[("a.rs", source), ("b.rs", "fn main() { dbg!(1); }")]);
    desk.grundy("run --solution a.rs").expect(0, &["[line 1] n = 7, n + 1 = 8"]);
    let bundle = desk.grundy("bundle a.rs").expect(0, &[]);
    assert!(!bundle.stdout.contains("eprintln") && bundle.stderr.is_empty(), "{bundle:?}");
    desk.grundy("bundle b.rs").expect(0, &["note: ", "`dbg!`"]);
}

#[rstest]
fn a_package_of_every_construct_prints_the_same(#[values("", "--prune", "--minify")] layout: &str) {
    let desk = Desk::new();
    let source = fixture("package/src/solution.rs");
    let in_place = desk.grundy(&format!("run --solution '{source}'")).expect(0, &["dropped"]);
    let bundle = desk.grundy(&format!("bundle '{source}' {layout}")).expect(0, &[]);
    assert_eq!(bundle.stderr, "");
    assert!(!bundle.stdout.contains("never used"), "{}", bundle.stdout);
    assert_eq!(output_of(&bundle.stdout, ""), in_place.stdout);
}

#[test]
fn the_stand_in_reads_what_proconio_reads() {
    let desk = Desk::new();
    let source = fixture("proconio.rs");
    let input = "2 -3\n1 x 2 y\n1 2 3 4\n3 7 8 9\nab cd 1 0\n2 1 5 0\n0.5 last 6 4\n";
    let real = Said::by(desk.command(&format!("run --solution '{source}'")).write_stdin(input));
    let real = real.expect(0, &["[(1, 'x'), (2, 'y')]"]).stdout;
    for layout in ["", "--minify"] {
        let bundle = desk.grundy(&format!("bundle '{source}' {layout}")).expect(0, &[]).stdout;
        assert_eq!(output_of(&bundle, input), real);
    }
    let kept =
        desk.grundy(&format!("bundle '{source}' --judge atcoder")).expect(0, &["#[fastout]"]);
    assert!(!kept.stdout.contains("macro_rules"));
}

#[test]
fn a_compile_error_names_the_users_file() {
    let desk = Desk::with(&[
        ("a.rs", "mod b;\nfn main() { b::f() }\n"),
        ("b.rs", "\n\npub fn f() { let _: u8 = \"\"; }\n"),
    ]);
    assert_eq!(desk.grundy("bundle a.rs").expect(1, &["b.rs:3:"]).stdout, "");
}

#[test]
fn a_bundle_over_the_limit_is_refused() {
    let source = format!("fn main() {{ print!(\"{}\") }}\n", "x".repeat(70_000));
    let desk = Desk::with(&[("a.rs", &source)]);
    desk.grundy("bundle a.rs").expect(2, &["the bundle has 700", "64000", "bytes  solution"]);
}

#[test]
fn only_an_earlier_bundle_is_overwritten() {
    let desk = Desk::with(&[("a.rs", "fn main() {}\n"), ("mine.rs", "// mine\n")]);
    desk.grundy("bundle a.rs -o mine.rs").expect(2, &["will not be overwritten"]);
    desk.grundy("bundle a.rs -o out.rs").expect(0, &[]);
    desk.grundy("bundle a.rs -o out.rs").expect(0, &[]);
    desk.write("out.rs", format!("// mine\n{}", desk.read("out.rs")));
    desk.grundy("bundle a.rs -o out.rs").expect(2, &["will not be overwritten"]);
}

#[test]
fn local_headers_are_written_out_once() {
    let desk = Desk::with(&[
        (
            "a.cpp",
            "#include \"lib/b.h\"\n#include \"lib/c.h\"\n// #include \"gone.h\"\nint main() { return b() - c(); }\n",
        ),
        ("lib/b.h", "#include \"c.h\"\nint b() { return c(); }\n"),
        ("lib/c.h", "#pragma once\nint c() { return 7; }\n"),
    ]);
    let bundle = desk.grundy("bundle a.cpp").expect(0, &["int b()"]).stdout;
    assert_eq!(bundle.matches("int c()").count(), 1);
}

// Windows has a real clipboard, which a test must leave alone.
#[cfg(unix)]
#[test]
fn only_an_accepted_bundle_is_copied() {
    let desk = Desk::with(&[("wrong.rs", "fn main() {}\n")]);
    let command =
        |arguments: &str| desk.command(&format!("test bash-game --samples --copy {arguments}"));
    let copy = |arguments: &str| Said::by(&mut command(arguments));
    copy("--solution wrong.rs")
        .expect(1, &["nothing was copied", "grundy bundle bash-game --copy"]);
    assert!(!desk.path("clipboard").exists());
    copy("").expect(0, &["copied: bash-game"]);
    assert_eq!(desk.read("clipboard"), desk.grundy("bundle bash-game").stdout);
    Said::by(command("").env("CLIPBOARD_IS_BROKEN", "1")).expect(2, &["nothing was copied"]);
}
