//! Other people's crates, inlined where the judge lacks them.

mod support;

use rstest::rstest;
use support::{Desk, Said};

const FOR_CODEFORCES: &str = "--solution a.rs --cases cases --judge codeforces";

fn printing_42(code: &str) -> Desk {
    Desk::with(&[("a.rs", code), ("cases/1.in", ""), ("cases/1.ans", "42")])
}

#[rstest]
#[case::ac_library(
    "use ac_library::*;",
    "{ let mut sets = Dsu::new(3); sets.merge(0, 1); let tree = Segtree::<Max<usize>>::from(vec![20, 3]); ModInt998244353::new(tree.prod(..) + 1) * sets.size(1) }"
)]
#[case::itertools("use itertools::Itertools;", "[2, 4].iter().sorted().rev().join(\"\")")]
#[case::superslice("use superslice::Ext;", "41 + [1, 5].lower_bound(&3)")]
#[case::rustc_hash("use rustc_hash::FxHashSet;", "(0..42).collect::<FxHashSet<_>>().len()")]
#[case::maplit("use maplit::btreeset;", "41 + btreeset![1, 1].len()")]
#[case::fixedbitset(
    "use fixedbitset::FixedBitSet;",
    "{ let mut set = FixedBitSet::with_capacity(99); set.insert_range(..42); set.count_ones(..) }"
)]
#[case::num("use num_integer::Integer; use num_traits::pow;", "126_i64.gcd(&(pow(2, 2) * 21))")]
#[case::lazy_static("lazy_static::lazy_static! { static ref N: u8 = 42; }", "*N")]
#[case::through_a_facade("use num::integer::lcm;", "lcm(6, 14)")]
fn works_with_no_set_up(#[case] import: &str, #[case] value: &str) {
    let desk = printing_42(&format!("{import}\nfn main() {{ println!(\"{{}}\", {value}); }}\n"));
    let report = desk.judge(FOR_CODEFORCES);
    assert_eq!(report["verdict"], "AC", "{report:#}");
    assert!(desk.grundy("bundle a.rs --judge atcoder").expect(0, &[import]).stdout.len() < 400);
}

#[test]
fn nothing_is_built_twice() {
    let desk = printing_42("fn main() { println!(\"{}\", 41 + maplit::btreeset![1].len()); }");
    let entries_after_test = || {
        let mut test = desk.command(&format!("test {FOR_CODEFORCES} --prune"));
        Said::by(test.env("GRUNDY_CACHE_DIR", desk.path("cache"))).expect(0, &[]);
        walkdir::WalkDir::new(desk.path("cache")).max_depth(2).into_iter().count()
    };
    assert_eq!(entries_after_test(), entries_after_test());
}

#[test]
fn a_licences_notice_survives_minifying() {
    let desk = printing_42("fn main() { println!(\"{}\", maplit::btreeset![1].len()); }");
    desk.grundy("bundle a.rs --minify").expect(0, &["maplit 1.0.2", "MIT"]);
}

fn package(name: &str, more: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{more}")
}

/// The manifest of `a.rs`, with this after it.
fn own_package(more: &str) -> String {
    package("mine", &format!("[[bin]]\nname = \"a\"\npath = \"a.rs\"\n{more}"))
}

#[test]
fn cargo_decides_features_names_and_generated_code() {
    let desk = printing_42("fn main() { println!(\"{}\", renamed::WIDTH + user::made()[0]); }");
    let build = "fn main() { std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/made.rs\", \"2\").unwrap(); }";
    desk.write_all(&[
        ("Cargo.toml", &own_package("[dependencies]\nbase.path = \"base\"\n[target.'cfg(all())'.dependencies]\nuser.path = \"user\"")),
        ("base/Cargo.toml", &package("base", "[lib]\nname = \"renamed\"\n[features]\nwide = []")),
        ("base/src/lib.rs", "pub const WIDTH: u8 = if cfg!(feature = \"wide\") { 40 } else { 0 };"),
        ("user/Cargo.toml", &package("user", "[dependencies]\nbase = { path = \"../base\", features = [\"wide\"] }")),
        ("user/build.rs", build),
        ("user/src/lib.rs", "#![no_std]\nextern crate alloc;\npub fn made() -> alloc::vec::Vec<u8> { alloc::vec![include!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"))] }"),
    ]);
    for arguments in ["--solution a.rs --cases cases", FOR_CODEFORCES] {
        let report = desk.judge(arguments);
        assert_eq!(report["verdict"], "AC", "{report:#}");
    }
}

#[test]
fn a_procedural_macro_is_refused_by_name_and_a_plain_test_says_so() {
    let desk = printing_42("fn main() { println!(\"{}\", magic::answer!()); }");
    let answer = "use proc_macro::TokenStream;\n#[proc_macro]\npub fn answer(_: TokenStream) -> TokenStream { \"42\".parse().unwrap() }";
    desk.write_all(&[
        ("Cargo.toml", &own_package("[dependencies]\nmagic.path = \"magic\"")),
        ("magic/Cargo.toml", &package("magic", "[lib]\nproc-macro = true")),
        ("magic/src/lib.rs", answer),
    ]);
    desk.grundy("bundle a.rs").expect(2, &["magic", "procedural macro"]);
    desk.grundy("test --solution a.rs --cases cases").expect(0, &["cannot be submitted", "magic"]);
}

#[test]
fn pruning_follows_types_and_keeps_the_allocator() {
    let library = r#"
        use std::alloc::{GlobalAlloc, Layout, System};
        use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
        pub static USED: AtomicUsize = AtomicUsize::new(0);
        struct Counting;
        unsafe impl GlobalAlloc for Counting {
            unsafe fn alloc(&self, layout: Layout) -> *mut u8 { USED.store(40, SeqCst); System.alloc(layout) }
            unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) { System.dealloc(pointer, layout) }
        }
        #[global_allocator] static ALLOCATOR: Counting = Counting;
        pub struct Used;
        pub struct Other;
        impl Used { pub fn len(&self, _: Other) -> usize { std::hint::black_box(vec![1]); 2 + USED.load(SeqCst) } }
        impl Other { pub fn len(&self) -> usize { "never called".len() } }
    "#;
    let desk =
        printing_42("mod part;\nfn main() { println!(\"{}\", part::Used.len(part::Other)); }");
    desk.write("part.rs", library);
    assert!(!desk.grundy("bundle a.rs --prune").expect(0, &[]).stdout.contains("never called"));
    for flag in ["--prune", "--minify"] {
        assert_eq!(desk.judge(&format!("{FOR_CODEFORCES} {flag}"))["verdict"], "AC");
    }
}

#[test]
fn the_proconio_stand_in_takes_its_rarer_forms() {
    let desk = printing_42(
        r#"
        use proconio::{derive_readable, fastout as quick, input, marker::Usize1};
        use proconio::source::{Readable, RuntimeReadable, Source};
        #[derive_readable] struct Edge { from: Usize1, cost: usize }
        struct Times(usize);
        impl RuntimeReadable for Times {
            type Output = usize;
            fn read<R: std::io::BufRead, S: Source<R>>(self, source: &mut S) -> usize { self.0 * usize::read(source) }
        }
        #[quick] fn main() {
            input! { edge: Edge, more: with Times(10) }
            println!("{}", edge.from + edge.cost + more);
        }"#,
    );
    desk.write("cases/1.in", "2 1 4");
    for arguments in ["--solution a.rs --cases cases", FOR_CODEFORCES] {
        let report = desk.judge(arguments);
        assert_eq!(report["verdict"], "AC", "{report:#}");
    }
}

#[test]
fn rarer_forms_of_a_library_are_understood() {
    let desk = printing_42("fn main() { println!(\"{}\", doors::Door::open().width()); }");
    let library = "
        pub struct Door<State>(State);
        pub struct Open;
        impl Door<Open> { pub fn open() -> Self { Door(Open) } }
        impl<State> Door<State> { #[cfg_attr(track_caller, track_caller)] pub fn width(&self) -> u8 { 42 } }
    ";
    let optional = "[dependencies]\nnum-traits = { version = \"0.2\", optional = true }\n\
        [features]\ndefault = [\"num-traits?/std\"]";
    desk.write_all(&[
        ("Cargo.toml", &own_package("[dependencies]\ndoors.path = \"doors\"")),
        ("doors/Cargo.toml", &package("doors", optional)),
        ("doors/build.rs", "fn main() { println!(\"cargo:rustc-cfg=track_caller\"); }"),
        ("doors/src/lib.rs", library),
    ]);
    let report = desk.judge(FOR_CODEFORCES);
    assert_eq!(report["verdict"], "AC", "{report:#}");
    assert_eq!(report["notes"], serde_json::json!([]));
}

#[test]
fn what_macros_declare_is_inlined_and_pruned() {
    let desk =
        printing_42("fn main() { println!(\"{}\", parts::wide::Wide.width() + parts::more()); }");
    let library = r#"
        macro_rules! modules { ($($name:ident = $feature:literal),*) => {
            $(#[cfg(feature = $feature)] pub mod $name;)*
        } }
        macro_rules! widths { ($type:ty: $($name:ident = $width:expr),*) => {
            impl $type { $(pub fn $name(&self) -> usize { $width * 2 })* }
        } }
        modules!(wide = "wide", absent = "absent");
        mod numbers { pub const TWO: usize = 2; }
        macro_rules! number { ($name:ident) => { $crate::numbers::$name } }
        pub fn more() -> usize { number!(TWO) }
    "#;
    let wide = "pub struct Wide;\nwidths!(Wide: width = 19 + 1, height = \"never called\".len());";
    desk.write_all(&[
        ("Cargo.toml", &own_package("[dependencies]\nparts.path = \"parts\"")),
        (
            "parts/Cargo.toml",
            &package("parts", "[features]\ndefault = [\"wide\"]\nwide = []\nabsent = []"),
        ),
        ("parts/src/lib.rs", library),
        ("parts/src/wide.rs", wide),
    ]);
    for flag in ["", " --prune"] {
        let report = desk.judge(&format!("{FOR_CODEFORCES}{flag}"));
        assert_eq!(report["verdict"], "AC", "{report:#}");
        assert_eq!(report["notes"], serde_json::json!([]));
    }
    assert!(!desk.grundy("bundle a.rs --prune").expect(0, &[]).stdout.contains("never called"));
}

#[test]
fn system_bindings_are_refused_only_if_they_can_run() {
    let desk = printing_42("fn main() { println!(\"{}\", clock::Fixed.now()); }");
    let library = "
        pub struct Fixed;
        pub struct System;
        impl Fixed { pub fn now(&self) -> u32 { let _ = System; 42 } }
        impl System { pub fn now(&self) -> u32 { unsafe { libc::time(std::ptr::null_mut()) as u32 } } }
    ";
    desk.write_all(&[
        ("Cargo.toml", &own_package("[dependencies]\nclock.path = \"clock\"")),
        ("clock/Cargo.toml", &package("clock", "[dependencies]\nlibc = \"0.2\"")),
        ("clock/src/lib.rs", library),
    ]);
    let report = desk.judge(FOR_CODEFORCES);
    assert_eq!(report["verdict"], "AC", "{report:#}");
    desk.write("a.rs", "fn main() { println!(\"{}\", clock::System.now()); }");
    desk.grundy("bundle a.rs").expect(2, &["system bindings of `libc`"]);
}

#[test]
fn the_systems_random_bytes_come_from_std() {
    let desk = printing_42(
        "fn main() {
            let mut draws = [[0; 13]; 2];
            draws.iter_mut().for_each(|bytes| getrandom::fill(bytes).unwrap());
            println!(\"{}\", 41 + u8::from(draws[0][8..] != draws[1][8..]));
        }",
    );
    let report = desk.judge(FOR_CODEFORCES);
    assert_eq!(report["verdict"], "AC", "{report:#}");
}

#[rstest]
fn an_old_crate_is_brought_up_to_the_judges_edition(#[values("kattis", "luogu")] judge: &str) {
    let desk = printing_42("fn main() { println!(\"{}\", old::answer()); }");
    let library = "\u{feff}trait Add { fn add(&self, u8) -> u8; }\r
        impl Add for u8 { fn add(&self, async: u8) -> u8 { self + async } }\r
        static mut BASE: [u8; 1] = [20];\r
        mod names { pub fn gen() -> u8 { 20 } pub fn other() {} }\r
        use names::{gen, other};\r
        mod try { pub const BASE: u8 = 20; }\r
        use try::BASE as TWENTY;\r
        pub fn answer() -> u8 {\r
            let (ref two, _) = &(2_u8, 0);\r
            let boxed: Box<Add> = Box::new(*two);\r
            let base = *unsafe { BASE.iter() }.next().unwrap();\r
            match [gen()].into_iter().next() { Some(&(1...99)) => boxed.add(TWENTY + base), _ => 0 }\r
        }";
    desk.write_all(&[
        ("Cargo.toml", &own_package("[dependencies]\nold.path = \"old\"")),
        ("old/Cargo.toml", &package("old", "").replace("2021", "2015")),
        ("old/src/lib.rs", library),
    ]);
    let report = desk.judge(&format!("--solution a.rs --cases cases --judge {judge}"));
    assert_eq!(report["verdict"], "AC", "{report:#}");
}

#[rstest]
fn a_newer_crate_keeps_its_meaning_in_2018(#[values("", "--minify")] flag: &str) {
    let desk = printing_42("fn main() { println!(\"{}\", new::sizes::answer()); }");
    let library = "pub mod sizes {
        pub fn answer() -> usize {
            let mut total = 0;
            for byte in [1_u8; 40].into_iter() { total += std::mem::size_of_val(&byte); }
            total + vec![2].into_iter().sum::<usize>()
        }
    }";
    desk.write_all(&[
        ("Cargo.toml", &own_package("[dependencies]\nnew.path = \"new\"")),
        ("new/Cargo.toml", &package("new", "")),
        ("new/src/lib.rs", library),
    ]);
    let report = desk.judge(&format!("--solution a.rs --cases cases --judge cses {flag}"));
    assert_eq!(report["verdict"], "AC", "{report:#}");
}

/// The expected trace is what the compiler makes of the chains themselves.
#[rstest]
fn let_chains_keep_their_meaning_before_2024(
    #[values("--judge kattis", "--judge cses --minify")] flags: &str,
) {
    let desk = printing_42("fn main() { println!(\"{}\", new::trace()); }");
    desk.write_all(&[
        ("Cargo.toml", &own_package("[dependencies]\nnew.path = \"new\"")),
        ("new/Cargo.toml", &package("new", "").replace("2021", "2024")),
        ("new/src/lib.rs", include_str!("fixtures/let_chains.txt")),
    ]);
    let in_place = desk.grundy("run --solution a.rs").expect(0, &["drop"]);
    desk.write_all(&[("cases/1.ans", &in_place.stdout)]);
    let report = desk.judge(&format!("--solution a.rs --cases cases {flags}"));
    assert_eq!(report["verdict"], "AC", "{report:#}");
}

#[rstest]
fn a_crate_that_is_too_new_for_the_judge_is_named(#[values("", "--prune")] flag: &str) {
    let desk = printing_42("fn main() { println!(\"{}\", new::answer()); }");
    // Before 2021, the closure borrows the whole pair.
    let library = "pub fn answer() -> u8 {
        let mut pair = (40, 0);
        let first = || pair.0;
        pair.1 = 2;
        first() + pair.1
    }";
    desk.write_all(&[
        ("Cargo.toml", &own_package("[dependencies]\nnew.path = \"new\"")),
        ("new/Cargo.toml", &package("new", "")),
        ("new/src/lib.rs", library),
    ]);
    let note = "`new` is written for edition 2021, and cses has only 2018";
    desk.grundy(&format!("bundle a.rs --judge cses {flag}"))
        .expect(1, &["--> new/src/lib.rs:4", note]);
}

#[rstest]
fn a_macro_may_be_passed_to_another_by_name(#[values("", "--minify")] flag: &str) {
    let desk = printing_42(
        "#[macro_use] extern crate calls;
        use calls::double;
        mod inner { pub fn twenty() -> u8 { relay!(double!(10)) } }
        fn main() { println!(\"{}\", inner::twenty() + apply!(double, 1) + apply!(same, calls::user::twenty())); }",
    );
    let library = "#[macro_use] mod macros {
        #[macro_export] macro_rules! apply { ($name:ident, $x:expr) => { $name!($x) } }
        #[macro_export] macro_rules! relay { ($name:ident!($x:expr)) => { $crate::apply!($name, $x) } }
        #[macro_export] macro_rules! double { ($x:expr) => { 2 * $x } }
        #[macro_export] macro_rules! same { ($x:expr) => { $x } }
        macro_rules! private { ($x:expr) => { $x + 4 } }
    }
    pub mod user { pub fn twenty() -> u8 { apply!(private, apply!(double, 8)) } }";
    desk.write_all(&[
        ("Cargo.toml", &own_package("[dependencies]\ncalls.path = \"calls\"")),
        ("calls/Cargo.toml", &package("calls", "")),
        ("calls/src/lib.rs", library),
    ]);
    let judged = desk.grundy(&format!("test {FOR_CODEFORCES} {flag}")).expect(0, &["AC"]);
    assert!(!format!("{}{}", judged.stdout, judged.stderr).contains("whole"));
}

#[test]
fn two_versions_of_a_crate_are_kept_apart() {
    let hash = "{ use std::hash::Hasher; let mut hasher = rustc_hash::FxHasher::default(); hasher.write_u8(1); hasher.finish() }";
    let desk = printing_42(&format!(
        "fn main() {{ println!(\"{{}}\", 41 + u8::from({hash} != old::hash())); }}"
    ));
    desk.write_all(&[
        ("Cargo.toml", &own_package("[dependencies]\nold.path = \"old\"")),
        ("old/Cargo.toml", &package("old", "[dependencies]\nrustc-hash = \"1\"")),
        ("old/src/lib.rs", &format!("pub fn hash() -> u64 {hash}")),
    ]);
    for arguments in ["--solution a.rs --cases cases", FOR_CODEFORCES] {
        let report = desk.judge(arguments);
        assert_eq!(report["verdict"], "AC", "{report:#}");
    }
}

#[test]
fn a_toolchain_that_the_package_pins_does_not_hide_its_crates() {
    let package = "[package]\nname = \"a\"\n[dependencies]\nmine.path = \"../mine\"\n";
    let desk = Desk::with(&[
        ("a/Cargo.toml", package),
        ("a/rust-toolchain.toml", "[toolchain]\npath = \"/no/such/toolchain\"\n"),
        ("a/src/main.rs", "extern crate mine; fn main() { print!(\"{}\", mine::SEVEN) }"),
        ("mine/Cargo.toml", "[package]\nname = \"mine\"\n"),
        ("mine/build.rs", "fn main() {}"),
        ("mine/src/lib.rs", "pub const SEVEN: u8 = 7;"),
    ]);
    // Cargo sets this for the tests, and it overrides any pin.
    let mut command = desk.command("run --solution a/src/main.rs");
    assert_eq!(Said::by(command.env_remove("RUSTUP_TOOLCHAIN")).expect(0, &[]).stdout, "7");
}

#[rstest]
#[case("0.7", "thread_rng()", "gen")]
#[case("0.8", "thread_rng()", "gen")]
#[case("0.9", "rand::rng()", "random")]
#[case("0.10", "rand::rng()", "random")]
fn rands_usual_generators_fit_and_give_the_same_numbers(
    #[case] version: &str,
    #[case] unseeded: &str,
    #[case] draw: &str,
) {
    let source = format!(
        "use rand::prelude::*;
        fn main() {{
            assert_ne!({unseeded}.{draw}::<u64>(), {unseeded}.{draw}::<u64>());
            let mut rng = StdRng::seed_from_u64(1);
            (0..200).for_each(|_| println!(\"{{}}\", rng.{draw}::<u32>()));
        }}"
    );
    let manifest = own_package(&format!("[dependencies]\nrand = \"{version}\"\n"));
    let desk = Desk::with(&[("a.rs", &source), ("Cargo.toml", &manifest), ("cases/1.in", "")]);
    let real = desk.grundy("run --solution a.rs").expect(0, &[]).stdout;
    assert_eq!(real.lines().count(), 200);
    desk.write("cases/1.ans", real);
    let report = desk.judge(FOR_CODEFORCES);
    assert_eq!(report["verdict"], "AC", "{report:#}");
}

#[test]
fn a_type_that_only_inference_names_is_kept() {
    let part = "pub struct Tree<R>(pub R);
        pub struct Fast(pub u8);
        impl Default for Tree<Fast> { fn default() -> Self { Tree(Fast(42)) } }
        pub struct Unused;
        impl From<Tree<Fast>> for Vec<Unused> { fn from(_: Tree<Fast>) -> Self { Vec::new() } }";
    let source = "mod part; fn main() { print!(\"{}\", part::Tree::default().0.0) }";
    let desk = Desk::with(&[("a.rs", source), ("part.rs", part)]);
    let bundle = desk.grundy("bundle a.rs").expect(0, &["struct Fast"]);
    assert!(bundle.stderr.is_empty() && !bundle.stdout.contains("Unused"), "{bundle:?}");
}

#[test]
fn a_target_gets_the_features_that_it_requires() {
    let desk = printing_42("fn main() { println!(\"{}\", mine::ANSWER); }");
    desk.write("Cargo.toml", own_package("required-features = [\"big\"]\n[features]\nbig = []\n"));
    desk.write("src/lib.rs", "#[cfg(feature = \"big\")] pub const ANSWER: u8 = 42;");
    let report = desk.judge(FOR_CODEFORCES);
    assert_eq!(report["verdict"], "AC", "{report:#}");
}

#[test]
fn a_crate_that_gives_nothing_is_left_out_unless_it_is_named() {
    let source = "use named::*; use facade::*; fn main() { println!(\"{}\", ANSWER); }";
    let desk = printing_42(source);
    let own = "[dependencies]\nfacade.path = \"facade\"\nnamed.path = \"named\"";
    let parts = "[dependencies]\nneeded.path = \"../needed\"\nspare.path = \"../spare\"";
    desk.write_all(&[
        ("Cargo.toml", &own_package(own)),
        ("facade/Cargo.toml", &package("facade", parts)),
        ("facade/src/lib.rs", "pub use needed::*; pub mod more { pub use spare::*; }"),
        ("needed/src/lib.rs", "pub const ANSWER: u8 = 42;"),
        ("named/src/lib.rs", "pub const OTHER: u8 = 0;"),
        ("spare/src/lib.rs", "pub const OTHER: u8 = 0;"),
    ]);
    for name in ["needed", "named", "spare"] {
        desk.write(&format!("{name}/Cargo.toml"), package(name, ""));
    }
    let bundle = desk.grundy("bundle a.rs").expect(0, &["ANSWER: u8 = 42"]);
    assert!(bundle.stderr.is_empty() && !bundle.stdout.contains("spare"), "{bundle:?}");
}
