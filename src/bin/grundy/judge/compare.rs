//! Compares an output with an answer, in constant memory.
//!
//! Both are read as alternating gaps and tokens. Stretches that are the same byte for byte are
//! skipped whole, up to the end of their last token.

use crate::model::{Comparison, Mode};
use crate::util::digest::Digest;
use std::io::{self, Read};

#[derive(Debug, PartialEq, Eq)]
pub enum Finding {
    Same,
    /// The tokens are equal, but spread over lines differently.
    SameTokens,
    Different(Difference),
}

/// The first pieces that differ, by the offsets at which they start.
#[derive(Debug, PartialEq, Eq)]
pub struct Difference {
    pub piece: Piece,
    pub output: u64,
    pub answer: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Gap,
    /// Or the end of the file, where the other has a token.
    Token,
}

pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn compare(output: impl Read, answer: impl Read, rules: &Comparison) -> io::Result<Finding> {
    let mut output = Stream::new(output);
    let mut answer = Stream::new(answer);
    let mut finding = Finding::Same;
    loop {
        let common = common_tokens(output.window()?, answer.window()?, rules.mode);
        output.at += common.0;
        answer.at += common.1;

        let gaps =
            Difference { piece: Piece::Gap, output: output.offset(), answer: answer.offset() };
        let same_breaks = output.gap(rules.mode)? == answer.gap(rules.mode)?;
        let tokens =
            Difference { piece: Piece::Token, output: output.offset(), answer: answer.offset() };
        let same_gaps = match (output.window()?.is_empty(), answer.window()?.is_empty()) {
            (true, true) if rules.mode != Mode::Exact || output.piece == answer.piece => {
                return Ok(finding);
            }
            (true, false) | (false, true) => return Ok(Finding::Different(tokens)),
            _ => same_breaks && output.piece == answer.piece,
        };
        if !same_gaps {
            if rules.mode != Mode::Tokens {
                return Ok(Finding::Different(gaps));
            }
            finding = Finding::SameTokens;
        }
        if !rules.accepts(output.token(rules)?, answer.token(rules)?) {
            return Ok(Finding::Different(tokens));
        }
    }
}

/// How far each can be skipped: to the end of the last whole token up to which they are the same,
/// but for blanks at the ends of lines if `mode` allows those.
fn common_tokens(a: &[u8], b: &[u8], mode: Mode) -> (usize, usize) {
    let mut in_a = 0;
    let mut in_b = 0;
    loop {
        let same = common_prefix(&a[in_a..], &b[in_b..]);
        in_a += same;
        in_b += same;
        match (past_line_end(a, in_a), past_line_end(b, in_b)) {
            (Some(x), Some(y)) if mode != Mode::Exact => (in_a, in_b) = (x, y),
            _ => break,
        }
    }
    let last_token_end = |text: &[u8]| {
        let ends = |pair: &[u8]| !is_blank(pair[0]) && is_blank(pair[1]);
        text.windows(2).rposition(ends).map_or(0, |at| at + 1)
    };
    (last_token_end(&a[..in_a]), last_token_end(&b[..in_b]))
}

/// The start of the next line, if only blanks are left of this one.
#[inline]
fn past_line_end(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        match text.get(at)? {
            b'\n' => return Some(at + 1),
            b' ' | b'\r' => at += 1,
            _ => return None,
        }
    }
}

#[inline]
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut same = 0;
    while let (Some(x), Some(y)) = (a[same..].first_chunk(), b[same..].first_chunk()) {
        let changed = u128::from_le_bytes(*x) ^ u128::from_le_bytes(*y);
        if changed != 0 {
            return same + changed.trailing_zeros() as usize / 8;
        }
        same += 16;
        // Most calls end within a few bytes or not at all.
        if same == 64 {
            same += common_stretches(&a[same..], &b[same..]);
        }
    }
    same + a[same..].iter().zip(&b[same..]).take_while(|(x, y)| x == y).count()
}

/// Most of a long common prefix. If it were inlined, every short one would pay to prepare for it.
#[inline(never)]
fn common_stretches(a: &[u8], b: &[u8]) -> usize {
    let stretches = a.chunks_exact(256).zip(b.chunks_exact(256));
    256 * stretches.take_while(|(x, y)| x == y).count()
}

const BLOCK: usize = 1 << 16;
/// A piece longer than this is replaced, as it grows, by its hash.
const LONGEST_PIECE: usize = 1 << 12;

struct Stream<R> {
    source: R,
    block: Box<[u8; BLOCK]>,
    at: usize,
    end: usize,
    passed: u64,
    /// The gap or token read last.
    piece: Vec<u8>,
}

impl<R: Read> Stream<R> {
    fn new(source: R) -> Self {
        Stream { source, block: Box::new([0; BLOCK]), at: 0, end: 0, passed: 0, piece: Vec::new() }
    }

    fn offset(&self) -> u64 {
        self.passed + self.at as u64
    }

    /// What is buffered; empty only at the end.
    #[inline]
    fn window(&mut self) -> io::Result<&[u8]> {
        if self.at == self.end {
            self.passed += self.end as u64;
            self.at = 0;
            self.end = self.source.read(&mut self.block[..])?;
        }
        Ok(&self.block[self.at..self.end])
    }

    /// Reads a gap, keeps the part of it that `mode` cares about, and counts its line breaks.
    #[inline]
    fn gap(&mut self, mode: Mode) -> io::Result<u64> {
        self.piece.clear();
        let mut breaks = 0;
        while let &[byte, ..] = self.window()?
            && is_blank(byte)
        {
            self.at += 1;
            breaks += u64::from(byte == b'\n');
            match mode {
                Mode::Tokens | Mode::WhiteDiff => {}
                Mode::Lines if byte == b'\n' => self.piece.clear(),
                Mode::Lines | Mode::Exact => {
                    self.piece.push(byte);
                    self.shorten_piece(false);
                }
            }
        }
        Ok(breaks)
    }

    #[inline]
    fn token(&mut self, rules: &Comparison) -> io::Result<&[u8]> {
        self.piece.clear();
        loop {
            let room = LONGEST_PIECE - self.piece.len();
            let len = self.window()?.iter().take(room).take_while(|&&byte| !is_blank(byte)).count();
            if len == 0 {
                return Ok(&self.piece);
            }
            self.piece.extend_from_slice(&self.block[self.at..self.at + len]);
            self.at += len;
            self.shorten_piece(rules.ignore_case);
        }
    }

    #[inline]
    fn shorten_piece(&mut self, ignore_case: bool) {
        if self.piece.len() == LONGEST_PIECE {
            if ignore_case {
                self.piece.make_ascii_lowercase();
            }
            // No real piece starts with a blank and goes on with a letter or digit.
            self.piece = [b" ", Digest::of([&self.piece]).as_ref()].concat();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    /// Hands out a few bytes at a time, so that pieces straddle blocks.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, block: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut block[..self.1])
        }
    }

    fn by_definition(output: &str, answer: &str, mode: Mode) -> bool {
        let lines = |text: &str| {
            text.trim_end().split('\n').map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
        };
        match mode {
            Mode::WhiteDiff => {
                let words = |line: &String| line.split_whitespace().collect::<Vec<_>>().join(" ");
                lines(output).iter().map(words).eq(lines(answer).iter().map(words))
            }
            Mode::Tokens => output.split_whitespace().eq(answer.split_whitespace()),
            Mode::Lines => lines(output) == lines(answer),
            Mode::Exact => output == answer,
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn agrees_with_the_definitions(
            shared in ("[ab \n]{0,40}", "[ab \n]{0,5}"),
            middles in ("[ab \r\n]{0,3}", "[ab \r\n]{0,3}"),
            line_ends in (select(&["\n", " \n", "\r\n"]), select(&["\n", "  \n"])),
            steps in (1..60_usize, 1..60_usize),
        ) {
            let output = format!("{}{}{}", shared.0, middles.0, shared.1).replace('\n', line_ends.0);
            let answer = format!("{}{}{}", shared.0, middles.1, shared.1).replace('\n', line_ends.1);
            for mode in [Mode::Tokens, Mode::Lines, Mode::WhiteDiff, Mode::Exact] {
                let streams = (Trickle(output.as_bytes(), steps.0), Trickle(answer.as_bytes(), steps.1));
                let finding = compare(streams.0, streams.1, &Comparison { mode, ..Comparison::default() })?;
                prop_assert_eq!(!matches!(finding, Finding::Different(_)), by_definition(&output, &answer, mode));
            }
        }
    }

    #[test]
    fn every_byte_of_a_long_token_counts() {
        let answer = vec![b'W'; 3 * BLOCK];
        let check = |output: &[u8]| compare(output, &answer[..], &Comparison::default()).unwrap();
        assert_eq!(check(&answer), Finding::Same);
        for at in [0, LONGEST_PIECE - 1, LONGEST_PIECE, BLOCK, 3 * BLOCK - 1] {
            let mut output = answer.clone();
            output[at] = b'L';
            assert_ne!(check(&output), Finding::Same, "a change at {at}");
            assert_ne!(check(&answer[..at]), Finding::Same, "a cut at {at}");
        }
    }
}
