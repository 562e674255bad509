//! What holds across the parts: what is made fits, what is shrunk fits, and no text causes a panic.

use grundy::kit::{Rng, lines, spaced};
use rstest::rstest;

use super::make::{Generator, Shape, Small};
use super::observed::{Likeness, Observed};
use super::shrink::{self, Attempt, Trial};
use super::{draft, read, syntax};

const SPECS: [&str; 12] = [
    "t; t times { n k; a[n] } where 1 <= t <= 50; 1 <= k <= n <= 300; -1e9 <= a <= 1e9; sum n <= 500",
    "n; n - 1 times { u v } where 1 <= n <= 200; tree (u, v)",
    "n m; m times { u v w } where 2 <= n <= 30; 1 <= m <= 300; 1 <= w <= 9; simple connected (u, v)",
    "n m; m times { u v } where 2 <= n <= 30; 0 <= m <= 99; u != v; simple acyclic (u, v)",
    "h w; h times { s } where 1 <= h, w <= 99; h * w <= 500; s is [#.]{w}",
    "n; p[n]; b[n] where 1 <= n <= 99; permutation p; 0 <= b <= 200; increasing b",
    "n; a[n]; p[n - 1] where 2 <= n <= 99; even n; 1 <= a <= n; distinct a; 1 <= p <= i",
    "n q; q times { \"1\" x y | \"2\" l r } where 1 <= n, q <= 99; 1 <= x, y <= n; 1 <= l <= r <= n",
    "n; n times { x y } where 1 <= n <= 20; 0 <= x, y <= 9; distinct (x, y)",
    "until \"0 0\" { a b } where 0 <= a < b <= 1e18",
    "n; n times { s x } where 1 <= n <= 20; s is [a-z]+; len(s) <= 9; distinct s; x is decimal 2; 0.5 <= x <= 9",
    "n s; a[n] where 1 <= n <= s <= 99; 1 <= a <= 99; sum a = s",
];

#[rstest]
fn every_shape_fits_its_description(#[values(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)] index: usize) {
    let generator = Generator::new(syntax::parse(SPECS[index]).unwrap()).unwrap();
    let small = (0..30).map(|_| Shape::small(Small { tests: 3, ..Small::USUAL }));
    for (shape, seed) in generator.shapes().into_iter().chain(small).zip(0..) {
        let input =
            generator.bytes(&shape, seed).unwrap_or_else(|error| panic!("{}: {error}", shape.name));
        read::check(&generator.spec, &input[..])
            .unwrap_or_else(|error| panic!("{}: {error:?}", shape.name));
    }
}

/// The text with a few words dropped, doubled or exchanged for odd ones.
fn mangled(text: &str, rng: &mut Rng) -> String {
    let odd = [
        "{", "}", "(", ")", "[", "]", "|", "\"", "$", "^", "_", "…", "≤", ",", "\n", "-", "0",
        "1e30", "i", "n", "é", "\\frac", "sum", "\u{200b}",
    ];
    let mut words: Vec<&str> = text.split_inclusive([' ', '$', '(', ',', '_']).collect();
    for _ in 0..rng.within(1..=4) {
        let [at, other] = [0; 2].map(|_| rng.within(0..=words.len() as u64 - 1) as usize);
        match rng.within(0..=2) {
            0 => words[at] = "",
            1 => words.insert(at, words[other]),
            _ => words.insert(at, rng.choose(&odd)),
        }
    }
    words.concat()
}

#[test]
fn a_mangled_description_is_refused_or_else_makes_only_what_fits() {
    let mut rng = Rng::new(0);
    let mut made = 0;
    for seed in 0..3000 {
        let text = mangled(rng.choose(&SPECS), &mut rng);
        if let Ok(spec) = syntax::parse(&text)
            && let Ok(generator) = Generator::new(spec)
            && let Ok(input) = generator.bytes(&Shape::small(Small::USUAL), seed)
        {
            read::check(&generator.spec, &input[..])
                .unwrap_or_else(|error| panic!("{text}: {error:?}"));
            made += 1;
        }
    }
    assert!(made > 30);
}

const SAMPLE: &str = "2\n3 2\n4 1 5\n4 1\n7 7 2 9\n";
const DRAFT: &str = "t\nt times {\n  n k\n  a[n]\n}\nwhere\n  1 <= t <= 1e4\n  1 <= k <= n <= 2e5\n  1 <= a <= 1e9\n  sum n <= 2e5\n";

/// One statement, with these for its formulas.
fn prose([t, n, k, a, of_t, of_n, of_a, limit]: [&str; 8]) -> String {
    format!(
        "input\nstandard input\noutput\nstandard output\nA frog sorts some stones.\n\nInput\n\nThe first line has an integer {t} ({of_t}) — the number of ponds.\n\n\
         Each pond starts with a line with two integers {n} and {k} ({of_n}). Its second line contains {n} integers {a} ({of_a}).\n\n\
         It is guaranteed that the sum of {n} over all test cases does not exceed {limit}.\n\nOutput\n\nPrint a number.\n\nExample\nInput\nCopy\n{SAMPLE}"
    )
}

fn source() -> String {
    prose([
        "$t$",
        "$n$",
        "$k$",
        r"$a_1, a_2, \ldots, a_n$",
        r"$1 \le t \le 10\,000$",
        r"$1 \leq k \leq n \leq 2 \cdot 10^5$",
        r"$1 \le a_i \le 10^{9}$",
        r"$200\,000$",
    ])
}

#[rstest]
#[case::source(source())]
#[case::lost_scripts(prose(["t\n", "n\n", "k\n", "a1,a2,…,an\n", "1≤t≤104\n", "1≤k≤n≤2⋅105\n", "1≤ai≤109\n", "2⋅105\n"]))]
#[case::doubled(prose(["tt", "nn", "kk", "a1,a2,…,ana1,a2,…,an", "1≤t≤1041≤t≤104", "1≤k≤n≤2⋅1051≤k≤n≤2⋅105", "1≤ai≤1091≤ai≤109", "2⋅1052⋅105"]))]
#[case::format_block(
    "Constraints\n1≤t≤10 \n4\n \n1≤k≤n≤2×10 \n5\n \n1≤a \ni\n\u{200b}\n ≤10 \n9\n \nThe sum of n over all tests is at most 2×10 \n5\n .\nInput\n\
     The layout is:\n\nt\ncase \n1\n\u{200b}\n \n⋮\n\nEach case is in this format:\n\nn k\na \n1\n\u{200b}\n  … a \nn\n\u{200b}\n \nOutput\n".to_owned()
)]
fn each_way_of_copying_a_page_gives_the_same_draft(#[case] statement: String) {
    let draft = draft::draft(&[SAMPLE.to_owned()], &statement).unwrap();
    assert_eq!((draft.text.as_str(), draft.is_sure), (DRAFT, true));
}

#[rstest]
#[case(
    "abc\n",
    "The only line has a string of length n, of characters a-z. 1 <= n <= 1000.",
    "1 <= len(s) <= 1000"
)]
#[case(
    "2\n1 5\n2 3 4\n",
    "The first line has n (1 <= n <= 9). Each of the next n lines has an integer k (1 <= k <= 50), followed by k integers. The total length of the lists does not exceed 70.",
    "sum k <= 70"
)]
#[case(
    "2\n2 3\n",
    "The first line has n (1 <= n <= 9). The second has n prime numbers a_1, ..., a_n (2 <= a_i <= 99).",
    "# not read"
)]
fn a_draft_has_what_the_words_say(#[case] sample: &str, #[case] words: &str, #[case] wanted: &str) {
    let text = draft::draft(&[sample.to_owned()], &format!("Input\n{words}")).unwrap().text;
    assert!(text.contains(wanted), "{text}");
}

#[test]
fn a_draft_from_a_mangled_statement_still_admits_the_sample() {
    let mut rng = Rng::new(0);
    let sample = "2\n4 1\n";
    for _ in 0..150 {
        let statement = mangled(&source(), &mut rng);
        let text = draft::draft(&[sample.to_owned()], &statement).unwrap().text;
        let spec =
            syntax::parse(&text).unwrap_or_else(|error| panic!("{statement}\n{text}: {error}"));
        read::check(&spec, sample.as_bytes())
            .unwrap_or_else(|error| panic!("{statement}\n{text}: {error:?}"));
    }
}

fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// Shrinks the first generated input that fails, by what the others have in common.
fn shrunk(generate: fn(&mut Rng) -> String, fails: fn(&str) -> bool) -> String {
    let samples: Vec<String> = (0..100).map(|seed| generate(&mut Rng::new(seed))).collect();
    let spec = Observed::simplest(&samples).unwrap().spec(Likeness::Whole).unwrap();
    let mut last = samples.iter().find(|it| fails(it)).unwrap().clone();
    let first = last.clone();
    let mut trial = |text: &str| {
        if fails(text) {
            last = text.to_owned();
        }
        Ok(Attempt { still_fails: fails(text), cost: 1 })
    };
    shrink::shrink(&spec, first, Trial::Trusts, &mut trial).unwrap();
    last
}

#[test]
fn cases_inside_a_count_keep_both_counts_and_the_generators_ranges() {
    let cases = |rng: &mut Rng| {
        let count = rng.within(1..=5);
        format!(
            "{count}\n{}",
            lines((0..count).map(|_| grundy::kit::counted(&rng.list(2..=9, 20..=99))))
        )
    };
    assert_eq!(shrunk(cases, |text| text.contains(" 77\n")), "1\n2 20 77\n");
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let grid = |rng: &mut Rng| {
        let [rows, columns] = [0; 2].map(|_| rng.within(1..=8));
        format!(
            "{rows} {columns}\n{}",
            lines((0..rows).map(|_| rng.string(columns..=columns, ".#")))
        )
    };
    assert_eq!(shrunk(grid, |text| text.contains("###")), "1 3\n###\n");
}

#[test]
fn a_tree_stays_a_tree() {
    let tree = |rng: &mut Rng| {
        let size = rng.within(2..=20);
        format!(
            "{size}\n{}",
            lines((2..=size).map(|child| spaced([rng.within(1..=child - 1), child])))
        )
    };
    let has_fork =
        |text: &str| numbers(text)[1..].iter().filter(|&&vertex| vertex == 1).count() >= 3;
    assert_eq!(shrunk(tree, has_fork), "4\n1 2\n1 3\n1 4\n");
}

#[test]
fn a_length_that_is_not_understood_is_left_alone() {
    let odd = |rng: &mut Rng| {
        let size = rng.within(1..=9);
        format!("{size}\n{}\n", spaced(rng.list(5 * size + 2..=5 * size + 2, 1..=9)))
    };
    let result = numbers(&shrunk(odd, |text| numbers(text)[1..].contains(&9)));
    assert_eq!(5 * result[0] + 3, result.len() as u64);
}
