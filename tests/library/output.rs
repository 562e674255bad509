use crate::seeded;
use grundy::io::{Fixed, Output, Writable};
use proptest::prelude::*;

fn printed(value: impl Writable) -> String {
    let mut bytes = Vec::new();
    Output::new(&mut bytes).print(value);
    String::from_utf8(bytes).unwrap()
}

#[test]
fn numbers_with_zeros_inside_and_at_the_edges() {
    let powers = (0..20).map(|exponent| 10_u64.pow(exponent));
    let numbers = powers.flat_map(|power| [power - 1, power, power + 1, power + power / 10_000]);
    // Every group of four digits, in both halves of a word.
    let numbers: Vec<u64> =
        numbers.chain((0..20_000).map(|n| n * 10_001)).chain([u64::MAX]).collect();
    assert_eq!(printed(&numbers), grundy::kit::spaced(&numbers));
    assert_eq!(
        printed((i128::MIN, u128::MAX, i8::MIN)),
        format!("{} {} -128", i128::MIN, u128::MAX)
    );
}

#[test]
fn text_floats_and_lists() {
    assert_eq!(printed(("石", '子', 0.25, [1, 2], String::from("end"))), "石 子 0.25 1 2 end");
    assert_eq!(printed(Vec::<u8>::new()), "");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn integers_agree_with_std(unsigned: u64, signed: i64, shift in 0..64) {
        let unsigned = unsigned >> shift;
        let signed = signed >> shift;
        prop_assert_eq!(printed((unsigned, signed)), format!("{unsigned} {signed}"));
    }
}

#[test]
fn runs_of_numbers_agree_with_std() {
    let powers = (0..20).map(|digits| 10_u64.pow(digits)).flat_map(|it| [it - 1, it, it + 1]);
    let mut rng = grundy::kit::Rng::new(1);
    let random = (0..50_000).map(|round| rng.within(0..=u64::MAX) >> (round % 64));
    let values: Vec<u64> = powers.chain([u64::MAX; 600]).chain(random).collect();
    let mut printed = Vec::new();
    Output::new(&mut printed).lines(&values);
    assert_eq!(String::from_utf8(printed).unwrap(), grundy::kit::lines(values));
}

#[test]
fn fixed_decimals_agree_with_std() {
    let mut rng = grundy::kit::Rng::new(1);
    let odd = [0.0, -0.0, f64::NAN, f64::INFINITY, f64::MAX, f64::MIN_POSITIVE, 5e-324, 0.5, 2.5];
    for round in 0..200_000 {
        let value = match round % 4 {
            0 => f64::from_bits(rng.within(0..=u64::MAX)),
            // Many of these lie exactly between two results.
            1 => rng.signed(-99_999..=99_999) as f64 / f64::from(1 << rng.within(0..=24)),
            2 => rng.signed(i64::MIN..=i64::MAX) as f64 / 10_f64.powi(rng.signed(0..=45) as i32),
            _ => rng.choose(&odd),
        };
        let places = rng.within(0..=22) as usize;
        assert_eq!(printed(Fixed(value, places)), format!("{value:.places$}"));
    }
}

#[test]
fn a_piece_larger_than_the_buffer_keeps_its_place() {
    let long = "x".repeat(200_000);
    assert_eq!(printed((1, &long, -2)), format!("1 {long} -2"));
}

#[test]
fn text_and_numbers_cross_the_edges_of_blocks() {
    let mut rng = grundy::kit::Rng::new(1);
    let mut printed = Vec::new();
    let mut expected = String::new();
    let mut output = Output::new(&mut printed);
    for round in 0..100_000 {
        let longest = if round % 500 == 0 { 20_000 } else { 40 };
        let word: String = ('a'..='z').cycle().take(rng.within(0..=longest) as usize).collect();
        let number = rng.signed(i64::MIN..=i64::MAX) >> (round % 64);
        output.line((&word, number));
        expected += &format!("{word} {number}\n");
        if rng.one_in(20_000) {
            output.flush();
        }
    }
    drop(output);
    assert!(printed == expected.as_bytes());
}
