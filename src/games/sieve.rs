//! Tabulates a subtraction game 64 heaps at a time, which suits many moves.
//!
//! The heaps of value v are the lost ones once heaps of lower value are struck out. So the lowest
//! heap that cannot move to one of them gets v. Each value has a row with a bit for each heap. A
//! heap that is found marks those a short move above it, and each block first marks its long moves.

/// In a block.
const WORDS: usize = 16;
/// In a block. A shorter move is short.
const HEAPS: usize = 64 * WORDS;

/// The values of the heaps below `len`. The moves must be in order.
pub fn tabulate(moves: &[usize], len: usize) -> Vec<u32> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        unsafe fn wide(moves: &[usize], len: usize) -> Vec<u32> {
            sieve(moves, len)
        }
        // SAFETY: the processor has those instructions.
        return unsafe { wide(moves, len) };
    }
    sieve(moves, len)
}

#[inline(always)]
fn sieve(moves: &[usize], len: usize) -> Vec<u32> {
    let (short, long) = moves.split_at(moves.partition_point(|&count| count < HEAPS));
    let short = ShortMoves::new(short);
    let mut rows = vec![Row::default()];
    let mut values = Vec::with_capacity(len + 64);
    for word in (0..WORDS).cycle().take((len + 63) / 64) {
        if word == 0 {
            for row in &mut rows {
                row.start_block(long);
            }
        }
        values.extend_from_slice(&short.settle(word, &mut rows)[..64]);
    }
    values.truncate(len);
    values
}

#[repr(align(32))]
struct ShortMoves {
    /// For each heap of a word, those in the next words that can move to it.
    /// The last entry stands for no heap.
    beyond: [[u64; WORDS]; 65],
    /// The first heap of a word, and those in that word that can move to it.
    near: u64,
}

impl ShortMoves {
    #[inline(always)]
    fn new(moves: &[usize]) -> Self {
        let mut set = [0; WORDS + 1];
        for count in moves {
            set[count / 64] |= 1 << (count % 64);
        }
        let mut beyond = [[0; WORDS]; 65];
        for (bit, marks) in beyond[..64].iter_mut().enumerate() {
            *marks = mark_shifted([0; WORDS], &set, bit);
        }
        ShortMoves { beyond, near: set[0] | 1 }
    }

    /// The values of the heaps in this word of the block, and then a spare entry.
    ///
    /// Each step gives `value` to one heap, or to none. It never branches on which, nor on whether
    /// the value has more heaps, since neither can be predicted.
    #[inline(always)]
    fn settle(&self, word: usize, rows: &mut Vec<Row>) -> [u32; 65] {
        let mut values = [0; 65];
        let mut value = 0;
        // The heaps with no value yet, and those of them that may still get `value`.
        let mut open = u64::MAX;
        let mut free = !rows[0].marks[word];
        while open != 0 {
            while rows.len() <= value + 1 {
                add_row(rows);
            }
            let unmarked = !rows[value + 1].marks[word];
            let row = &mut rows[value];
            let bit = free.trailing_zeros() as usize;
            let heap = free & free.wrapping_neg();
            values[bit] = value as u32;
            row.found[word] |= heap;
            let marks = &mut row.marks[word + 1..word + 1 + WORDS];
            for (mark, more) in marks.iter_mut().zip(&self.beyond[bit]) {
                *mark |= more;
            }
            open ^= heap;
            free &= !(self.near << (bit % 64));
            let is_done = u64::from(free == 0);
            value += is_done as usize;
            free |= open & unmarked & is_done.wrapping_neg();
        }
        values
    }
}

#[cold]
fn add_row(rows: &mut Vec<Row>) {
    rows.push(Row::default());
}

/// One value's heaps.
#[derive(Default)]
struct Row {
    /// The heaps of this block and the next that can move to one of this value.
    marks: [u64; 2 * WORDS],
    /// Those of this block that have this value.
    found: [u64; WORDS],
    /// The same for earlier blocks, as far back as a long move may need.
    past: Vec<u64>,
}

impl Row {
    /// Passes to the next block, and marks its long moves.
    #[inline(always)]
    fn start_block(&mut self, long_moves: &[usize]) {
        let mut marks = [0; WORDS];
        if let Some(longest) = long_moves.last() {
            if self.past.is_empty() {
                // A move that leads further back than these zeros finds nothing.
                self.past.resize(WORDS, 0);
            }
            self.past.extend(std::mem::take(&mut self.found));
            let needed = longest / 64 + 1;
            if self.past.len() > 2 * needed {
                self.past.drain(..self.past.len() - needed);
            }
            for count in long_moves {
                match self.past.len().checked_sub(count / 64 + 1) {
                    Some(from) => marks = mark_shifted(marks, &self.past[from..], count % 64),
                    None => break,
                }
            }
        }
        for (word, long) in marks.iter().enumerate() {
            self.marks[word] = long | std::mem::take(&mut self.marks[WORDS + word]);
        }
    }
}

/// Moves `bits` up by less than a word, and marks all but their first word.
#[inline(always)]
fn mark_shifted(mut marks: [u64; WORDS], bits: &[u64], shift: usize) -> [u64; WORDS] {
    let bits = &bits[..=WORDS];
    for word in 0..WORDS {
        marks[word] |= (bits[word + 1] << shift) | (bits[word] >> 1 >> (63 - shift));
    }
    marks
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_paths_give_the_mex_of_the_options() {
        let moves = [2, 3, 63, 64, 65, 255, 256, 700, 1023, 1024, 1500];
        let mut values: Vec<u32> = Vec::new();
        for heap in 0..3000 {
            let legal = moves.iter().filter(|&&count| count <= heap);
            let options = legal.map(|&count| u64::from(values[heap - count]));
            values.push(crate::kit::least_missing(options) as u32);
        }
        assert_eq!(super::sieve(&moves, 3000), values);
        assert_eq!(super::tabulate(&moves, 3000), values);
    }
}
