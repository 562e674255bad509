//! Tabulates a subtraction game one value at a time, which suits many moves in a short range.
//!
//! The heaps of value v are the lost ones once heaps of lower value are struck out. So the lowest
//! heap that is not marked gets v, and marks every heap that can move to it, 256 at a time.

#![allow(unsafe_op_in_unsafe_fn)]

const BLOCK: usize = 32;

/// The values of the heaps below `len`. The moves must be in order, and there must be one.
pub fn tabulate(moves: &[usize], len: usize) -> Vec<u32> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        unsafe fn wide(moves: &[usize], len: usize) -> Vec<u32> {
            sieve(moves, len)
        }
        // SAFETY: the processor has AVX2.
        return unsafe { wide(moves, len) };
    }
    sieve(moves, len)
}

#[inline(always)]
fn sieve(moves: &[usize], len: usize) -> Vec<u32> {
    let (words, blocks) = ((len + 63) / 64, (len + 255) / 256);
    let reach = (moves[moves.len() - 1] + 255) / 256 + 1;
    // The moves as bits at each of eight shifts, after a block of zeros for the shift in bytes.
    let stride = (reach + 1) * BLOCK;
    let mut shifted = vec![0_u8; 8 * stride];
    for shift in 0..8 {
        for bit in moves.iter().map(|count| count + shift) {
            shifted[shift * stride + BLOCK + bit / 8] |= 1 << (bit % 8);
        }
    }
    let (mut values, mut struck) = (vec![0; 64 * words], vec![0_u8; blocks * BLOCK]);
    let word_at = |bits: &[u8], word: usize| {
        let mut bytes = [0; 8];
        bytes.copy_from_slice(&bits[8 * word..][..8]);
        u64::from_le_bytes(bytes)
    };
    let near = word_at(&shifted, BLOCK / 8) | 1;
    let (mut marks, mut left, mut value) = (struck.clone(), values.len(), 0);
    while left > 0 {
        marks.copy_from_slice(&struck);
        for word in 0..words {
            let (mut marked, mut found) = (word_at(&marks, word), word_at(&struck, word));
            while marked != u64::MAX {
                let bit = marked.trailing_ones();
                let heap = 64 * word + bit as usize;
                (marked, found, left) = (marked | near << bit, found | 1 << bit, left - 1);
                values[heap] = value;
                let from =
                    &shifted[heap % 8 * stride + BLOCK - heap / 8 % BLOCK..][..reach * BLOCK];
                for (to, from) in marks[heap / 256 * BLOCK..]
                    .chunks_exact_mut(BLOCK)
                    .zip(from.chunks_exact(BLOCK))
                {
                    let mut block = [0; BLOCK];
                    (0..BLOCK).for_each(|byte| block[byte] = to[byte] | from[byte]);
                    to.copy_from_slice(&block);
                }
            }
            struck[8 * word..][..8].copy_from_slice(&found.to_le_bytes());
        }
        value += 1;
    }
    values.truncate(len);
    values
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_portable_path_agrees() {
        let moves = [2, 3, 63, 64, 65, 255, 256, 700];
        assert_eq!(super::sieve(&moves, 3000), super::tabulate(&moves, 3000));
    }
}
