use crate::seeded;
use grundy::io::{Input, Readable};
use proptest::collection::vec;
use proptest::prelude::*;
use rstest::rstest;
use std::fmt::Debug;
use std::io::{self, Read};
use std::str::FromStr;

/// A pipe that delivers at most this many bytes at a time.
struct Pipe<'a>(&'a [u8], usize);

impl Read for Pipe<'_> {
    fn read(&mut self, block: &mut [u8]) -> io::Result<usize> {
        let len = block.len().min(self.1);
        self.0.read(&mut block[..len])
    }
}

fn agrees_with_std<T: Readable + FromStr + PartialEq + Debug>(text: &str, step: usize) {
    let mut input = Input::new(Pipe(text.as_bytes(), step));
    for token in text.split_ascii_whitespace() {
        assert_eq!(input.checked_read::<T>().ok(), token.parse().ok(), "{token:?}");
    }
    assert!(input.is_at_end());
}

fn every_integer_agrees_with_std(text: &str, step: usize) {
    macro_rules! check {
        ($($type:ty)*) => { $(agrees_with_std::<$type>(text, step);)* };
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
}

#[test]
fn the_edges_of_every_width() {
    let edges = (0..128).flat_map(|bits| [(1_u128 << bits) - 1, 1 << bits, (1 << bits) + 1]);
    let text: String = edges.map(|edge| format!("{edge} -{edge} 0{edge} {edge}0\n")).collect();
    every_integer_agrees_with_std(&text, usize::MAX);
}

#[test]
fn no_byte_but_a_blank_ends_a_number() {
    for byte in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit() && !byte.is_ascii_whitespace()) {
        for digits in 1..20 {
            let text = [&b" 1234567890123456789"[..=digits], &[byte], b"1 "].concat();
            assert!(Input::new(&text[..]).checked_read::<u64>().is_err(), "{text:?}");
        }
    }
}

#[rstest]
fn a_byte_order_mark_and_crlf_are_skipped(#[values(1, 2, 3, 4, 99)] step: usize) {
    let mut input = Input::new(Pipe("\u{feff}2 x\r\n\r\n a b\r\nend".as_bytes(), step));
    assert_eq!(input.read::<(u8, char)>(), (2, 'x'));
    assert_eq!(std::iter::from_fn(|| input.read_line()).collect::<Vec<_>>(), ["", " a b", "end"]);
}

#[test]
fn tokens_and_lines_may_be_longer_than_a_block() {
    let word = "w".repeat(300_000);
    let text = format!("{word}\n{word} {word}\n7");
    let mut input = Input::new(text.as_bytes());
    assert_eq!(input.read_bytes(), word.as_bytes());
    assert_eq!(input.read_line(), Some(format!("{word} {word}")));
    assert_eq!(input.read::<u8>(), 7);
}

#[test]
fn an_error_names_its_place_however_far_in() {
    let text = "1 2\n".repeat(100_000) + &"3 ".repeat(100_000) + "x";
    let mut input = Input::new(text.as_bytes());
    input.read_vec::<u8>(300_000);
    let error = input.checked_read::<i64>().unwrap_err().to_string();
    assert_eq!(error, "line 100001, column 200001: expected i64, found \"x\"");
}

#[test]
fn an_error_names_its_place_after_long_words() {
    let rows = format!("{}\n\n", "#".repeat(5000)).repeat(40);
    let text = format!("{rows}ab {} {}", "c".repeat(100_000), "d".repeat(300));
    let mut input = Input::new(text.as_bytes());
    input.read_vec::<String>(42);
    let error = input.checked_read::<i64>().unwrap_err().to_string();
    assert!(error.starts_with("line 81, column 100005: expected i64"), "{error}");
}

/// Most rows are as long as the last, and some only seem so.
#[test]
fn rows_of_a_grid_are_split_as_std_splits_them() {
    let mut rng = grundy::kit::Rng::new(1);
    let mut text = Vec::new();
    for _ in 0..2000 {
        let mut row = vec![b'#'; if rng.one_in(9) { rng.choose(&[1, 299, 301]) } else { 300 }];
        if rng.one_in(5) {
            let at = rng.within(0..=row.len() as u64 - 1) as usize;
            row[at] = rng.choose(b" \t\n\0\x0b\xff");
        }
        text.extend(row);
        text.extend(rng.choose(&["\n", "\r\n", " "]).bytes());
    }
    let lines = text.iter().filter(|&&byte| byte == b'\n').count();
    let rows: Vec<&[u8]> =
        text.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).collect();
    let whole = [&text[..], b"\n x"].concat();
    for step in [300, 1000, 1 << 20] {
        let mut input = Input::new(Pipe(&whole, step));
        assert!(rows.iter().all(|row| input.read_bytes() == *row));
        let error = input.checked_read::<u8>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {}, column 2:", lines + 2)), "{error}");
    }
}

#[test]
fn numbers_cross_the_edges_of_blocks() {
    let mut rng = grundy::kit::Rng::new(1);
    let numbers = (0..60_000).map(|round| rng.signed(i64::MIN..=i64::MAX) >> (round % 64));
    let text = grundy::kit::spaced(numbers);
    agrees_with_std::<i64>(&text, usize::MAX);
    agrees_with_std::<i128>(&text, usize::MAX);
}

#[test]
fn floats_must_be_finite() {
    let mut input = Input::new("-1.5e3 1e39 1e309 nan".as_bytes());
    assert_eq!(input.read::<f64>(), -1500.0);
    assert!(input.checked_read::<f32>().is_err());
    assert!(input.checked_read::<f64>().is_err());
    assert!(input.checked_read::<f64>().is_err());
}

#[test]
fn never_waits_for_more_than_it_was_asked() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this read would wait for a reply that is not coming")
        }
    }
    assert_eq!(Input::new(b"7\n".chain(Silent)).read::<u8>(), 7);
    assert_eq!(Input::new(b"-1 -1\n".chain(Silent)).try_read(), Some((-1, -1)));
    assert_eq!(Input::new(b"First\n".chain(Silent)).read_line().unwrap(), "First");
}

#[test]
fn a_run_of_numbers_stops_at_a_bad_one() {
    for bad in ["18446744073709551616", "1x", "-1", "\u{a0}", &"9".repeat(33), "1\0"] {
        let text = format!("{}{bad} {}", "12 345\n".repeat(30), "6 ".repeat(60));
        let read = || Input::new(text.as_bytes()).read_batches(100, |_| {});
        assert!(std::panic::catch_unwind(read).is_err(), "{bad:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn runs_agree_with_single_numbers(numbers in vec((any::<u64>(), 0..64_u32, prop_oneof![30 => "[ \n]", 1 => "[ \t\r\n]{1,40}(0{1,30}|[+])?"]), 0..600), least in 0..64_u32, step in 1..2000_usize) {
        let expected: Vec<u64> = numbers.iter().map(|(bits, shift, _)| bits >> least.max(*shift)).collect();
        let text: String = numbers.iter().zip(&expected).map(|((.., gap), value)| format!("{gap}{value}")).collect();
        let mut values: Vec<u64> = Vec::new();
        Input::new(Pipe(text.as_bytes(), step)).read_batches(numbers.len(), |batch| values.extend(batch));
        prop_assert_eq!(values, expected);
    }

    #[test]
    fn decimals_agree_with_std(tokens in vec("-?[0-9]{0,18}[.][0-9]{0,18}[ \n]|-?[0-9]{1,6}[.][0-9]{1,9} |[-+0-9.e]{1,5}\n", 0..40), step in 1..400_usize) {
        let text = tokens.concat();
        let mut input = Input::new(Pipe(text.as_bytes(), step));
        for token in text.split_ascii_whitespace() {
            let expected = token.parse().ok().filter(|value: &f64| value.is_finite());
            prop_assert_eq!(input.checked_read().ok().map(f64::to_bits), expected.map(f64::to_bits), "{}", token);
        }
    }

    #[test]
    fn words_are_split_as_std_splits_them(text in "([!-~\x00\x0b]{1,150}|[a-z]{1,5}|[ \t\n\x0c\r]{1,90}| ){0,40}", step in 1..400_usize) {
        let mut input = Input::new(Pipe(text.as_bytes(), step));
        for word in text.split_ascii_whitespace() {
            prop_assert_eq!(input.read_bytes(), word.as_bytes());
        }
        prop_assert!(input.is_at_end());
    }

    #[test]
    fn integers_agree_with_std(tokens in vec("[-+]?[0-9]{1,26}[x.]{0,1}[ \t\r\n]{1,3}|[0-9]{1,20}[ \n]", 0..30), step in 1..200_usize) {
        every_integer_agrees_with_std(tokens.concat().trim_end(), step);
    }
}
