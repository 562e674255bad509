//! Languages, and the cache of builds.

use crate::support::{Desk, Said};
use rstest::rstest;
use std::fs;

fn expecting_42() -> Desk {
    Desk::with(&[("cases/1.in", ""), ("cases/1.ans", "42\n")])
}

#[rstest]
#[case("my 解答.rs", "fn main() { #[cfg(LOCAL)] println!(\"42\"); }")]
#[case("later.rs", "fn main() { if let Some(n) = Some(42) && n > 0 { println!(\"{n}\"); } }")]
#[case("a b.cpp", "#include <iostream>\nint main() { std::cout << 41 + LOCAL; }")]
#[case(
    "a.c",
    "#include <math.h>\n#include <stdio.h>\nint main(int n, char **v) { printf(\"%.0f\", sqrt(1764 * n)); }"
)]
#[case("a.py", "print(42)")]
#[case(
    "a.java",
    "class Pair {}\npublic final class Solver { public static void main(String[] a) { System.out.println(42); } }"
)]
#[case("b.java", "class Other { public static void main(String[] a) { System.out.println(42); } }")]
fn builds_each_language(#[case] name: &str, #[case] code: &str) {
    let desk = expecting_42();
    desk.write(name, code);
    let test = format!("test --cases cases --solution '{name}' --time-limit 20");
    desk.grundy(&test).expect(0, &[name]);
    desk.write(name, format!("{code}\n)"));
    desk.grundy(&test).expect(1, &["CE", name]);
}

#[test]
fn python_gets_more_memory_and_is_told() {
    let desk = Desk::with(&[("a.py", "print('0 1 0'.replace(' ', '\\n'))")]);
    desk.grundy("test wythoff --samples --solution a.py")
        .expect(0, &["raised from 10000 KiB to 256 MiB"]);
    desk.grundy("test wythoff --samples --solution a.py --memory-limit 2").expect(1, &["MLE"]);
}

#[test]
fn a_panic_inside_std_is_traced_to_the_solution() {
    let source = "fn main() {\n    let n = std::env::args().count() as u8 + 1;\n    println!(\"{}\", n.pow(9));\n}\n";
    Desk::with(&[("a.rs", source)])
        .grundy("test wythoff --samples --solution a.rs --debug")
        .expect(1, &["RE", "with overflow", "called from a.rs:3"]);
}

#[test]
fn debug_builds_of_cpp_have_sanitizers() {
    let desk = Desk::with(&[("a.cpp", "int main(int n, char **) { int a[1] = {}; return a[n]; }")]);
    desk.grundy("test wythoff --samples --solution a.cpp --debug")
        .expect(1, &["RE", "out of bounds"]);
}

#[rstest]
#[case("a.rs", "rustup.rs")]
#[case("a.cpp", "install")]
#[case("a.py", "install Python")]
#[case("a.java", "install a JDK")]
fn a_missing_compiler_gets_advice(#[case] name: &str, #[case] advice: &str) {
    let desk = expecting_42();
    desk.write(name, "");
    let mut test = desk.command(&format!("test --cases cases --solution {name}"));
    Said::by(test.env("PATH", "").env_remove("RUSTC").env_remove("CXX"))
        .expect(2, &["was not found", advice]);
}

#[rstest]
#[case("a.rs", "mod n; fn main() { println!(\"{}\", n::N); }", "n.rs", "pub const N: u8 = 42;")]
#[case(
    "a.c",
    "#include <stdio.h>\n#include \"n n.h\"\nint main() { printf(\"%d\", N); }",
    "n n.h",
    "#define N 42"
)]
fn a_change_in_an_included_file_is_seen(
    #[case] main: &str,
    #[case] code: &str,
    #[case] part: &str,
    #[case] text: &str,
) {
    let desk = expecting_42();
    desk.write(main, code);
    for (number, verdict) in [("42", "AC"), ("43", "WA"), ("42", "AC")] {
        desk.write(part, text.replace("42", number));
        assert_eq!(desk.judge(&format!("--cases cases --solution {main}"))["verdict"], verdict);
    }
}

/// A desk with a cache of its own, and a C compiler that logs its builds.
struct Counting(Desk);

impl Counting {
    fn new() -> Counting {
        Counting(expecting_42())
    }

    fn save(&self, variant: usize) {
        self.0.write(
            &format!("{variant}.c"),
            "#include <stdio.h>\nchar pad[1 << 20] = {1};\nint main() { puts(\"42\"); }",
        );
    }

    fn judge(&self, variant: usize, capacity_mib: &str) {
        let mut test = self.0.command(&format!("test --cases cases --solution {variant}.c"));
        test.env("CC", "logged-cc").env("BUILD_LOG", self.0.path("log"));
        test.env("GRUNDY_CACHE_DIR", self.0.path("cache"));
        Said::by(test.env("GRUNDY_CACHE_MIB", capacity_mib)).expect(0, &[]);
    }

    fn builds(&self) -> usize {
        fs::read(self.0.path("log")).unwrap().len()
    }
}

#[test]
fn the_cache_keeps_what_was_used_last_within_its_size() {
    let desk = Counting::new();
    for (variant, builds) in
        [(0, 1), (0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (4, 5), (3, 5), (0, 6)]
    {
        desk.save(variant);
        desk.judge(variant, "4");
        assert_eq!(desk.builds(), builds);
    }
    let files = walkdir::WalkDir::new(desk.0.path("cache")).into_iter();
    assert!(files.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>() <= 4 << 20);
}

#[test]
fn one_huge_entry_does_not_push_out_the_rest() {
    let desk = Counting::new();
    desk.save(0);
    desk.judge(0, "4");
    let huge = desk.0.read("0.c").replace("1 << 20", "7 << 19");
    desk.0.write("1.c", huge);
    desk.judge(1, "4");
    desk.judge(0, "4");
    assert_eq!(desk.builds(), 2);
}

#[test]
fn runs_that_share_a_tiny_cache_do_not_disturb_each_other() {
    let desk = &Counting::new();
    desk.save(0);
    desk.save(1);
    std::thread::scope(|scope| {
        for runner in 0..6 {
            scope.spawn(move || (0..4).for_each(|_| desk.judge(runner % 2, "0.01")));
        }
    });
    assert!(desk.builds() >= 2);
}
