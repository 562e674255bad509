//! `grundy bundle`, and `test --judge` and `--copy`.

use crate::{Desk, Said, fixture, problems::name_of};
use assert_cmd::Command;
use rstest::rstest;
use std::path::PathBuf;

/// What a file prints for this input, when it is built by `rustc` alone.
fn output_of(source: &str, input: &str) -> String {
    let desk = Desk::with(&[("alone.rs", source)]);
    let mut rustc = Command::new("rustc");
    Said::by(rustc.args(["--edition=2021", "alone.rs"]).current_dir(desk.path(""))).expect(0, &[]);
    Said::by(Command::new(desk.path("alone")).write_stdin(input)).expect(0, &[]).stdout
}

#[rstest]
fn builds_on_old_and_new_compilers(#[files("problems/*/problem.toml")] manifest: PathBuf) {
    let (desk, name) = (Desk::new(), name_of(&manifest));
    // Generates the large cases with the usual compiler, whose kit the other tests share.
    desk.judge(name);
    let old = |arguments: String| {
        let mut command = desk.command(&format!("{arguments} {name} --judge generic"));
        Said::by(command.envs(std::env::var_os("OLDEST_RUSTC").map(|rustc| ("RUSTC", rustc))))
    };
    assert_eq!(old("test --json".into()).report()["verdict"], "AC");
    let said = old("bundle".into()).expect(0, &[]);
    assert_eq!(said.stderr, "");
    assert!(said.stdout.len() < 32_000, "{} bytes", said.stdout.len());
    assert!(!said.stdout.contains("///"));
    desk.write("bundle.rs", said.stdout);
    for edition in ["2018", "2021", "2024"] {
        let flags = ["--edition", edition, "--emit=metadata", "-Dwarnings", "bundle.rs"];
        Said::by(Command::new("rustc").args(flags).current_dir(desk.path(""))).expect(0, &[]);
    }
}

#[test]
fn wythoff_is_small() {
    // As after `rustc wythoff.rs`.
    let desk = Desk::with(&[("wythoff", "")]);
    let readable = desk.grundy("bundle wythoff").expect(0, &["fn outcome"]).stdout;
    assert!(readable.starts_with("// Wythoff's game") && readable.len() < 12_000);
    assert!(["fn winning_move", "mod nim", "fn read_line"].iter().all(|it| !readable.contains(it)));
    let minified = desk.grundy("bundle wythoff --minify").expect(0, &[]).stdout;
    assert!(minified.len() < 6_000, "{} bytes", minified.len());
    assert_eq!(output_of(&minified, "3 5\n4 5\n"), "0\n1\n");
}

#[rstest]
fn a_package_of_every_construct_prints_the_same(#[values("", "--minify")] layout: &str) {
    let (desk, source) = (Desk::new(), fixture("package/src/solution.rs"));
    let in_place = desk.grundy(&format!("run --solution '{source}'")).expect(0, &["dropped"]);
    let bundle = desk.grundy(&format!("bundle '{source}' {layout}")).expect(0, &[]);
    assert_eq!(bundle.stderr, "");
    assert!(!bundle.stdout.contains("never used"), "{}", bundle.stdout);
    assert_eq!(output_of(&bundle.stdout, ""), in_place.stdout);
}

#[test]
fn the_stand_in_reads_what_proconio_reads() {
    let (desk, source) = (Desk::new(), fixture("proconio.rs"));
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
fn a_crate_stays_only_where_the_judge_has_it() {
    let source = "use maplit::btreeset;\nfn main() { println!(\"{}\", btreeset![1, 1].len()); }\n";
    let desk = Desk::with(&[("a.rs", source), ("cases/1.in", ""), ("cases/1.ans", "1")]);
    assert_eq!(desk.judge("--solution a.rs --cases cases --judge atcoder")["verdict"], "AC");
    desk.grundy("bundle a.rs --judge atcoder").expect(0, &["use maplit"]);
    desk.grundy("bundle a.rs --judge kattis").expect(2, &["`maplit`", "kattis"]);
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
    desk.grundy("bundle a.rs").expect(2, &["70046 bytes", "64000"]);
}

#[test]
fn only_an_earlier_bundle_is_overwritten() {
    let desk = Desk::with(&[("a.rs", "fn main() {}\n"), ("mine.rs", "// mine\n")]);
    desk.grundy("bundle a.rs -o mine.rs").expect(2, &["will not be overwritten"]);
    desk.grundy("bundle a.rs -o out.rs").expect(0, &[]);
    desk.grundy("bundle a.rs -o out.rs").expect(0, &[]);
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

#[test]
fn only_an_accepted_bundle_is_copied() {
    let desk = Desk::with(&[("wrong.rs", "fn main() {}\n")]);
    desk.write_program("bin/pbcopy", "#!/bin/sh\ncat > clipboard\n");
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    let copy = |arguments: &str| {
        let mut command = desk.command(&format!("test bash-game --samples --copy {arguments}"));
        Said::by(command.env("PATH", &path).env_remove("SSH_CONNECTION").env_remove("SSH_TTY"))
    };
    copy("--solution wrong.rs").expect(1, &["nothing was copied"]);
    assert!(!desk.path("clipboard").exists());
    copy("").expect(0, &["copied: bash-game"]);
    assert_eq!(desk.read("clipboard"), desk.grundy("bundle bash-game").stdout);
    desk.write_program("bin/pbcopy", "#!/bin/sh\nexit 1\n");
    copy("").expect(2, &["nothing was copied"]);
}
