//! Seeded programs made of what a bundler may get wrong. Each must print what its bundle prints.

use crate::support::Desk;
use grundy::kit::Rng;
use rstest::rstest;

/// Items, and an expression that uses them.
const PIECES: [(&str, &str); 16] = [
    ("pub struct S; fn unused() { impl S { pub fn get(&self) -> u8 { 1 } } }", "S.get()"),
    (
        "struct S; const _: () = { impl std::fmt::Debug for S { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { f.write_str(\"s\") } } };",
        "S",
    ),
    ("macro_rules! debug { ($x:expr) => { $x + 1 } }", "debug!(1)"),
    ("macro_rules! vec { ($x:expr) => { $x * 2 } }", "vec![4]"),
    ("macro_rules! debug_assert { ($x:expr) => { $x } }", "debug_assert!(5)"),
    ("#[derive(Debug)] enum Option { Some(u8) } use self::Option::Some;", "Some(3)"),
    ("fn drop(x: u8) -> u8 { x + 1 }", "drop(1)"),
    (
        "fn wide(x: u64) -> bool { x > 0 }",
        "{ let x = 1; debug_assert!(wide(x)); std::mem::size_of_val(&x) }",
    ),
    (
        "struct D(u8); impl Drop for D { fn drop(&mut self) { print!(\"{} \", self.0) } } fn f() -> u8 { let _a = D(1); D(2).0 }",
        "f()",
    ),
    (
        "struct D(u8); impl Drop for D { fn drop(&mut self) { print!(\"dropped \") } } fn f(d: &D) -> Option<u8> { d.0.checked_sub(9) }",
        "if let Some(x) = f(&D(1)) { x } else { print!(\"else \"); 0 }",
    ),
    (
        "trait T { fn n(&self) -> u8 { 0 } } impl T for u8 { fn n(&self) -> u8 { 7 } } impl T for &u16 {}",
        "(1_u8.n(), (&1_u16).n())",
    ),
    (
        "trait Only { fn size(self) -> usize; } impl Only for u16 { fn size(self) -> usize { 2 } } fn of(x: impl Only) -> usize { x.size() }",
        "of(1)",
    ),
    ("mod grundy { pub fn name() -> u8 { 9 } }", "self::grundy::name()"),
    ("use ::grundy::games::nim;", "nim::outcome(&[1, 2, 3]).is_win()"),
    (
        "macro_rules! make { ($name:ident) => { fn $name() -> &'static str { stringify!($name) } } } make!(made);",
        "made()",
    ),
    ("#[derive(Debug, Default)] struct Named { long_field_name: u8 }", "Named::default()"),
];

/// Each piece is in a module of its own: in the main file, in another, or in a library.
fn write_program(desk: &Desk, rng: &mut Rng) {
    let mut sources = [String::new(), String::new(), String::new()];
    let mut calls = String::new();
    for number in 0..12 {
        let (items, expression) = rng.choose(&PIECES);
        let home = if items.contains("::grundy") { 0 } else { rng.within(0..=2) as usize };
        sources[home] += &format!(
            "pub mod m{number} {{ {items} pub fn run() {{ println!(\"{{:?}}\", {expression}); }} }}\n"
        );
        if !rng.one_in(4) {
            calls += &format!("{}m{number}::run();\n", ["", "other::", "mine::"][home]);
        }
    }
    desk.write(
        "problems/p/main.rs",
        format!("#![allow(warnings)]\nmod other;\n{}fn main() {{\n{calls}}}\n", sources[0]),
    );
    desk.write("problems/p/other.rs", &sources[1]);
    desk.write("mine/src/lib.rs", format!("#![allow(warnings)]\n{}", sources[2]));
}

#[rstest]
fn a_bundle_prints_what_its_program_does(#[values(1, 2, 3, 4, 5, 6)] seed: u64) {
    let desk = Desk::with(&[
        (
            "mine/Cargo.toml",
            "[package]\nname = \"mine\"\nversion = \"0.1.0\"\nedition = \"2024\"\n",
        ),
        ("mine/src/lib.rs", ""),
    ]);
    desk.grundy("init . --judge atcoder --library mine").expect(0, &[]);
    desk.grundy("new p").expect(0, &[]);
    write_program(&desk, &mut Rng::new(seed));
    let printed = desk.grundy("run p").expect(0, &[]).stdout;
    assert!(printed.lines().count() > 4);
    desk.write_all(&[("testdata/p/1.in", ""), ("testdata/p/1.ans", &printed)]);
    for flags in ["", "--prune", "--minify --prune"] {
        desk.grundy(&format!("test p --judge atcoder --time-limit 20 {flags}")).expect(0, &[]);
    }
}

#[test]
fn a_remembered_bundle_follows_every_file_that_it_is_made_of() {
    let main = "mod part; fn main() { print!(\"{}{}\", part::N, include_str!(\"word.txt\")); }";
    let desk =
        Desk::with(&[("a.rs", main), ("part.rs", "pub const N: u8 = 41;"), ("word.txt", "old")]);
    let first = desk.grundy("bundle a.rs").expect(0, &["41", "old"]).stdout;
    assert_eq!(desk.grundy("bundle a.rs").stdout, first);
    desk.write("part.rs", "pub const N: u8 = 42;");
    desk.grundy("bundle a.rs").expect(0, &["= 42", "old"]);
    desk.write("word.txt", "new");
    desk.grundy("bundle a.rs").expect(0, &["= 42", "\"new\""]);
}
