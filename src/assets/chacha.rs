//! A stand-in for the `guts` module of rand_chacha 0.2.2, 0.3.1 and 0.9.0. It is not part of
//! the tool.
//!
//! It gives the same numbers. The real one needs 150 KB of vector code from two other crates.
//! The cipher is Bernstein's ChaCha, with a 64-bit counter and a 64-bit nonce.

use std::convert::TryInto;

/// The same word of four blocks in a row. The compiler makes vector code of it.
type Lanes = [u32; 4];

#[derive(Clone, PartialEq, Eq)]
pub struct ChaCha {
    key: [u8; 32],
    position: u64,
    nonce: u64,
}

impl ChaCha {
    pub fn new(key: &[u8; 32], nonce: &[u8; 8]) -> Self {
        ChaCha { key: *key, position: 0, nonce: u64::from_le_bytes(*nonce) }
    }

    pub fn refill4(&mut self, double_rounds: u32, blocks: &mut impl Blocks) {
        let start = self.state();
        let mut words = start;
        for _ in 0..double_rounds {
            for lane in 0..4 {
                double_round(&mut words, lane);
            }
        }
        for index in 0..16 {
            for lane in 0..4 {
                let word = words[index][lane].wrapping_add(start[index][lane]);
                blocks.set_word(16 * lane + index, word);
            }
        }
        self.position = self.position.wrapping_add(4);
    }

    fn state(&self) -> [Lanes; 16] {
        let mut words = [[0; 4]; 16];
        let fixed = b"expand 32-byte k".chunks_exact(4).chain(self.key.chunks_exact(4));
        for (word, bytes) in words.iter_mut().zip(fixed) {
            *word = [u32::from_le_bytes(bytes.try_into().unwrap()); 4];
        }
        for lane in 0..4 {
            let position = self.position.wrapping_add(lane as u64);
            words[12][lane] = position as u32;
            words[13][lane] = (position >> 32) as u32;
        }
        words[14] = [self.nonce as u32; 4];
        words[15] = [(self.nonce >> 32) as u32; 4];
        words
    }

    pub fn get_block_pos(&self) -> u64 {
        self.position
    }

    pub fn set_block_pos(&mut self, position: u64) {
        self.position = position;
    }

    pub fn get_nonce(&self) -> u64 {
        self.nonce
    }

    pub fn set_nonce(&mut self, nonce: u64) {
        self.nonce = nonce;
    }

    /// 0.2.2 calls the position 0, and the nonce 1.
    pub fn get_stream_param(&self, which: u32) -> u64 {
        if which == 0 { self.position } else { self.nonce }
    }

    pub fn set_stream_param(&mut self, which: u32, value: u64) {
        if which == 0 { self.position = value } else { self.nonce = value }
    }

    pub fn get_seed(&self) -> [u8; 32] {
        self.key
    }
}

#[inline(always)]
fn double_round(words: &mut [Lanes; 16], lane: usize) {
    // The columns, and then the diagonals.
    mix(words, lane, [0, 4, 8, 12]);
    mix(words, lane, [1, 5, 9, 13]);
    mix(words, lane, [2, 6, 10, 14]);
    mix(words, lane, [3, 7, 11, 15]);
    mix(words, lane, [0, 5, 10, 15]);
    mix(words, lane, [1, 6, 11, 12]);
    mix(words, lane, [2, 7, 8, 13]);
    mix(words, lane, [3, 4, 9, 14]);
}

#[inline(always)]
fn mix(words: &mut [Lanes; 16], lane: usize, [a, b, c, d]: [usize; 4]) {
    let mut step = |sum: usize, addend: usize, turned: usize, bits: u32| {
        words[sum][lane] = words[sum][lane].wrapping_add(words[addend][lane]);
        words[turned][lane] = (words[turned][lane] ^ words[sum][lane]).rotate_left(bits);
    };
    step(a, b, d, 16);
    step(c, d, b, 12);
    step(a, b, d, 8);
    step(c, d, b, 7);
}

/// Room for four blocks, which 0.9.0 gives as words and the others as bytes.
pub trait Blocks {
    fn set_word(&mut self, index: usize, word: u32);
}

impl Blocks for [u8; 256] {
    fn set_word(&mut self, index: usize, word: u32) {
        self[4 * index..4 * index + 4].copy_from_slice(&word.to_le_bytes());
    }
}

impl Blocks for [u32; 64] {
    fn set_word(&mut self, index: usize, word: u32) {
        self[index] = word;
    }
}
