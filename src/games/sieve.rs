//! Tabulates a subtraction game one value at a time, which suits many moves.
//!
//! The heaps of value v are the lost ones once heaps of lower value are struck out. So the lowest
//! heap that cannot move to one of them gets v. Heaps are bits, in blocks of 256. Each heap that is
//! found marks those a short move above it, and each block first gathers its long moves.

#![allow(unsafe_op_in_unsafe_fn)]

/// In bytes.
const BLOCK: usize = 32;
/// In a block.
const HEAPS: usize = 8 * BLOCK;
/// How many blocks a short move may pass.
const REACH: usize = 4;

type Bits = [u64; 4];
const ALL: Bits = [u64::MAX; 4];

/// The values of the heaps below `len`. The moves must be in order.
pub fn tabulate(moves: &[usize], len: usize) -> Vec<u32> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        unsafe fn wide(moves: &[usize], len: usize) -> Vec<u32> {
            use std::arch::x86_64::{__m256i, _mm256_loadu_si256, _mm256_or_si256};
            use std::mem::transmute;
            sieve(moves, len, |marks, bits| {
                let bits = _mm256_loadu_si256(bits[..BLOCK].as_ptr().cast());
                *marks = transmute::<__m256i, Bits>(_mm256_or_si256(
                    transmute::<Bits, __m256i>(*marks),
                    bits,
                ));
            })
        }
        // SAFETY: the processor has those instructions.
        return unsafe { wide(moves, len) };
    }
    sieve(moves, len, mark)
}

/// `mark` ORs a block of bytes into the bits.
#[inline(always)]
fn sieve(moves: &[usize], len: usize, mark: impl Fn(&mut Bits, &[u8]) + Copy) -> Vec<u32> {
    let (short, long) = moves.split_at(moves.partition_point(|&count| count < REACH * HEAPS));
    // The short moves at each of eight shifts, so that a load at any byte gives any shift.
    let mut steps = [[0_u8; 2 * REACH * BLOCK]; 8];
    for (shift, row) in steps.iter_mut().enumerate() {
        for count in short {
            row[BLOCK + (count + shift) / 8] |= 1 << ((count + shift) % 8);
        }
    }
    let near = words(&steps[0][BLOCK..])[0] | 1;
    let blocks = (len + HEAPS - 1) / HEAPS;
    let mut long = LongMoves::new(long, blocks);

    let mut values = vec![[0; HEAPS]; blocks];
    let mut struck = vec![[0; 4]; blocks];
    let mut value = 0;
    while struck.iter().any(|block| *block != ALL) {
        let mut ahead = [[0; 4]; REACH];
        for block in 0..blocks {
            let mut marks = ahead[0];
            ahead = [ahead[1], ahead[2], ahead[3], [0; 4]];
            let before = struck[block];
            if before != ALL {
                long.gather(block, &mut marks, mark);
                for word in 0..4 {
                    let mut taken = struck[block][word];
                    let mut free = !(marks[word] | taken);
                    while free != 0 {
                        let bit = free.trailing_zeros() as usize;
                        free &= !(near << bit);
                        taken |= 1 << bit;
                        values[block][64 * word + bit] = value;
                        let steps = &steps[bit % 8][BLOCK - 8 * word - bit / 8..];
                        mark(&mut marks, steps);
                        for later in 0..REACH {
                            mark(&mut ahead[later], &steps[(later + 1) * BLOCK..]);
                        }
                    }
                    struck[block][word] = taken;
                }
            }
            long.record(block, &before, &struck[block]);
        }
        value += 1;
    }
    let mut values = values.concat();
    values.truncate(len);
    values
}

struct LongMoves {
    /// The heaps of the current value at each of eight shifts, after an empty block.
    rows: Vec<u8>,
    stride: usize,
    /// For each move, where in `rows` it leads from the first block.
    sources: Vec<usize>,
    /// For each block, how many of the moves can be made from it.
    usable: Vec<usize>,
    /// The last word that was recorded.
    last: u64,
}

impl LongMoves {
    fn new(moves: &[usize], blocks: usize) -> Self {
        let stride = (blocks + 1) * BLOCK;
        let source = |count: &usize| (count % 8 * stride + BLOCK).wrapping_sub(count / 8);
        let usable = |block| moves.partition_point(|&count| count < HEAPS * (block + 1));
        LongMoves {
            rows: vec![0; 8 * stride],
            stride,
            sources: moves.iter().map(source).collect(),
            usable: (0..blocks).map(usable).collect(),
            last: 0,
        }
    }

    /// Marks the block's heaps that can move to one of the current value.
    #[inline(always)]
    fn gather(&self, block: usize, marks: &mut Bits, mark: impl Fn(&mut Bits, &[u8])) {
        for source in &self.sources[..self.usable[block]] {
            let at = source.wrapping_add(block * BLOCK);
            // SAFETY: for a move from HEAPS to below HEAPS * (block + 1), these bytes lie in the
            // first `block + 1` blocks of its row.
            mark(marks, unsafe { self.rows.get_unchecked(at..at + BLOCK) });
        }
    }

    /// Takes the block's struck heaps before and after the current value.
    #[inline(always)]
    fn record(&mut self, block: usize, before: &Bits, after: &Bits) {
        if self.sources.is_empty() {
            return;
        }
        let mut found = [0; 4];
        for word in 0..4 {
            found[word] = before[word] ^ after[word];
        }
        let below = [if block == 0 { 0 } else { self.last }, found[0], found[1], found[2]];
        self.last = found[3];
        for shift in 0..8 {
            let row = &mut self.rows[shift * self.stride + (block + 1) * BLOCK..][..BLOCK];
            for word in 0..4 {
                let bits = (found[word] << shift) | (below[word] >> 1 >> (63 - shift));
                row[8 * word..8 * word + 8].copy_from_slice(&bits.to_le_bytes());
            }
        }
    }
}

#[inline(always)]
fn mark(marks: &mut Bits, bits: &[u8]) {
    let bits = words(bits);
    for word in 0..4 {
        marks[word] |= bits[word];
    }
}

#[inline(always)]
fn words(bits: &[u8]) -> Bits {
    let mut words = [0; 4];
    let mut bytes = [0; 8];
    for word in 0..4 {
        bytes.copy_from_slice(&bits[8 * word..8 * word + 8]);
        words[word] = u64::from_le_bytes(bytes);
    }
    words
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_portable_path_agrees() {
        let moves = [2, 3, 63, 64, 65, 255, 256, 700, 1023, 1024, 1500];
        assert_eq!(super::sieve(&moves, 3000, super::mark), super::tabulate(&moves, 3000));
    }
}
