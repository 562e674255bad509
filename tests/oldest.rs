//! Submissions build on Rust 1.63. The variable `OLDEST_RUSTC` names that compiler.

mod support;

use assert_cmd::Command;
use rstest::rstest;
use std::path::{Path, PathBuf};
use support::{Desk, ROOT, Said, name_of};

fn oldest_rustc() -> String {
    let rustc = std::env::var("OLDEST_RUSTC").expect("OLDEST_RUSTC names the compiler");
    Said::by(Command::new(&rustc).arg("--version")).expect(0, &["rustc 1.63."]);
    rustc
}

#[rstest]
fn is_accepted_on_the_oldest_compiler(#[files("problems/*/problem.toml")] manifest: PathBuf) {
    let desk = Desk::new();
    let name = name_of(&manifest);
    desk.grundy(&format!("bundle {name} --judge generic -o old.rs")).expect(0, &[]);
    // Only the bundle, so that the kit is the one that the other tests have built.
    let flags = ["--edition=2021", "-O", "-Cstrip=debuginfo", "old.rs"];
    Said::by(Command::new(oldest_rustc()).args(flags).current_dir(desk.path(""))).expect(0, &[]);
    let report = desk.judge(&format!("{name} --command ./old"));
    assert_eq!(report["verdict"], "AC", "{report:#}");
}

#[test]
fn the_oldest_compiler_takes_the_library_and_the_kits() {
    let desk = Desk::new();
    let rustc = oldest_rustc();
    let check = |source: PathBuf, flags: [&str; 2]| {
        let mut command = Command::new(&rustc);
        command.args(["--edition=2021", "--emit=metadata"]).args(flags).arg(source);
        Said::by(command.current_dir(desk.path(""))).expect(0, &[]);
    };
    check(Path::new(ROOT).join("src/lib.rs"), ["--crate-type=lib", "--crate-name=grundy"]);
    for entry in std::fs::read_dir(Path::new(ROOT).join("problems")).unwrap() {
        check(entry.unwrap().path().join("kit.rs"), ["--extern", "grundy=libgrundy.rmeta"]);
    }
}

#[test]
fn the_oldest_compiler_can_be_chosen() {
    let desk = Desk::new();
    let mut test = desk.command("test --json wythoff --samples --judge generic");
    let report = Said::by(test.env("RUSTC", oldest_rustc())).report();
    assert_eq!(report["verdict"], "AC", "{report:#}");
}
