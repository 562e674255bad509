//! Tabulates a subtraction game one value at a time, which suits many moves.
//!
//! The heaps of value v are the lost ones once heaps of lower value are struck out. So the lowest
//! heap that cannot move to one of them gets v. Heaps are bits, in blocks of 256. Each heap that is
//! found marks those a short move above it, and each block first gathers its long moves.

#![allow(unsafe_op_in_unsafe_fn)]

/// In bytes.
const BLOCK: usize = 32;

type Bits = [u64; 4];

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

#[inline(always)]
fn sieve(moves: &[usize], len: usize, mark: impl Fn(&mut Bits, &[u8])) -> Vec<u32> {
    let (short, long) = moves.split_at(moves.partition_point(|&count| count < 256));
    // Both tables hold bits at each of eight shifts, so that a load at any byte gives any shift.
    let mut steps = [[0_u8; 3 * BLOCK]; 8];
    for (shift, row) in steps.iter_mut().enumerate() {
        for count in short {
            row[BLOCK + (count + shift) / 8] |= 1 << ((count + shift) % 8);
        }
    }
    let near = words(&steps[0][BLOCK..])[0] | 1;
    let blocks = (len + 255) / 256;
    let stride = (blocks + 1) * BLOCK;
    let mut shifted = vec![0_u8; 8 * stride];
    let sources: Vec<usize> =
        long.iter().map(|count| (count % 8 * stride + BLOCK).wrapping_sub(count / 8)).collect();

    let (mut values, mut struck) = (vec![[0; 256]; blocks], vec![[0_u64; 4]; blocks]);
    let mut value = 0;
    while struck.iter().any(|block| *block != [u64::MAX; 4]) {
        let mut next = [0; 4];
        let mut usable = 0;
        let mut before = 0;
        for (block, (values, struck)) in values.iter_mut().zip(&mut struck).enumerate() {
            let mut marks = std::mem::take(&mut next);
            let mut found = [0; 4];
            if *struck != [u64::MAX; 4] {
                usable +=
                    long[usable..].iter().take_while(|&&count| count < 256 * (block + 1)).count();
                for source in &sources[..usable] {
                    let at = source.wrapping_add(block * BLOCK);
                    // SAFETY: for a move from 256 to below 256 * (block + 1), these bytes lie in
                    // the first `block + 1` blocks of its row.
                    mark(&mut marks, unsafe { shifted.get_unchecked(at..at + BLOCK) });
                }
                for word in 0..4 {
                    let mut marked = marks[word] | struck[word];
                    while marked != u64::MAX {
                        let bit = marked.trailing_ones() as usize;
                        marked |= near << bit;
                        found[word] |= 1 << bit;
                        values[64 * word + bit] = value;
                        let steps = &steps[bit % 8][BLOCK - 8 * word - bit / 8..];
                        mark(&mut marks, &steps[..BLOCK]);
                        mark(&mut next, &steps[BLOCK..2 * BLOCK]);
                    }
                    struck[word] |= found[word];
                }
            }
            let below = [std::mem::replace(&mut before, found[3]), found[0], found[1], found[2]];
            for shift in 0..if long.is_empty() { 0 } else { 8 } {
                let row = &mut shifted[shift * stride + (block + 1) * BLOCK..][..BLOCK];
                for word in 0..4 {
                    let bits: u64 = found[word] << shift | below[word] >> 1 >> (63 - shift);
                    row[8 * word..8 * word + 8].copy_from_slice(&bits.to_le_bytes());
                }
            }
        }
        value += 1;
    }
    let mut values = values.concat();
    values.truncate(len);
    values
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
        let moves = [2, 3, 63, 64, 65, 255, 256, 700];
        assert_eq!(super::sieve(&moves, 3000, super::mark), super::tabulate(&moves, 3000));
    }
}
