//! The mex over all the ways to split a heap, by the sparse-space method.
//!
//! A mask sorts values into rare and common, so that an XOR is common only when exactly one side
//! is rare. The few splits with a rare part then give all the common options, and the other splits
//! are searched only for smaller values that are still missing. Any mask gives exact results.
//!
//! Heaps come in batches. Splits into two heaps from before the batch are marked for all of it at once.
//! Options that leave a heap which is not yet known are passed over, so `blocks` can work ahead.

use super::probes::{BATCH, Probes};
use std::ops::Range;

/// How many splits are searched at once.
const LANES: usize = 128;

/// A place for every value. The spare line keeps a batch's rows from evicting each other from the cache.
pub const ROW: usize = (1 << 16) + 64;

/// What a move may leave of a heap, by how many stones it takes.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    pub nothing: Vec<usize>,
    pub one_heap: Vec<usize>,
    pub two_heaps: Vec<usize>,
    /// Whether the two must differ in size.
    pub unequal: bool,
}

#[derive(Clone, Debug)]
pub struct SplitValues {
    pub moves: Moves,
    pub values: Vec<u16>,
    /// The values backwards, ending where this ends, so that both parts of a split run forwards.
    reversed: Vec<u16>,
    mask: usize,
    /// The rare heaps, and their values.
    pub rare: Vec<(u32, u16)>,
    /// For values that are not common.
    probes: Vec<Probes>,
    /// A row for each heap of a batch or a block: by value, whether it has such an option. Little is ever touched.
    pub rows: Vec<bool>,
    /// A power of two above every value.
    span: usize,
    /// Roughly, in processor cycles.
    pub work: u64,
}

impl SplitValues {
    pub fn new(moves: Moves) -> Self {
        SplitValues {
            moves,
            values: vec![0],
            reversed: vec![0],
            mask: 0,
            rare: Vec::new(),
            probes: Vec::new(),
            rows: vec![false; BATCH * ROW],
            span: 1,
            work: 0,
        }
    }

    /// Makes room for this many heaps.
    pub fn reserve(&mut self, len: usize) {
        if self.reversed.len() < len {
            self.reversed = vec![0; len.max(2 * self.values.len()) - self.values.len()];
            self.reversed.extend(self.values.iter().rev());
        }
    }

    pub fn extend(&mut self, len: usize) {
        self.reserve(len);
        vectorised(
            #[inline(always)]
            || self.fill(len),
        );
    }

    /// Chooses the mask under which the fewest heaps so far are rare.
    pub fn choose_mask(&mut self) {
        let mut balance = vec![0_i64; 2 * self.span];
        for (heap, &value) in self.values.iter().enumerate() {
            balance[self.key(heap, value)] += 1;
        }
        // The Walsh-Hadamard transform: for each mask, rare heaps less common ones.
        for half in (0..balance.len().trailing_zeros()).map(|bit| 1 << bit) {
            for low in (0..balance.len()).filter(|low| low & half == 0) {
                let high = balance[low + half];
                balance[low + half] = balance[low] - high;
                balance[low] += high;
            }
        }
        // Under the mask 0 no value is common, so the rare heaps need no list.
        let is_sparse = |mask: &usize| balance[*mask] < -(self.values.len() as i64) / 2;
        let mask =
            (0..balance.len()).min_by_key(|&mask| balance[mask]).filter(is_sparse).unwrap_or(0);
        if mask != self.mask {
            self.mask = mask;
            self.rare.clear();
            for heap in 1..self.values.len() {
                if self.is_listed(heap, self.values[heap]) {
                    self.rare.push((heap as u32, self.values[heap]));
                }
            }
        }

        let mut probes = Probes::choose(&self.values, self.span);
        probes.retain(|it| !self.is_common(0, it.value) || !self.is_common(1, it.value));
        self.probes = probes;
    }

    /// The value, with one more bit for the heap's parity if every split keeps that in step.
    #[inline(always)]
    fn key(&self, heap: usize, value: u16) -> usize {
        let parity = match self.moves.two_heaps[..] {
            [first, ref others @ ..] if others.iter().all(|count| (count ^ first) & 1 == 0) => {
                (heap ^ first) & 1
            }
            _ => 0,
        };
        usize::from(value) << 1 | parity
    }

    #[inline(always)]
    fn is_common(&self, heap: usize, value: u16) -> bool {
        (self.key(heap, value) & self.mask).count_ones() % 2 == 1
    }

    #[inline(always)]
    fn is_listed(&self, heap: usize, value: u16) -> bool {
        self.mask != 0 && !self.is_common(heap, value)
    }

    #[inline(always)]
    fn fill(&mut self, len: usize) {
        let mut rows = std::mem::take(&mut self.rows);
        for start in (self.values.len()..len).step_by(BATCH) {
            let mut work = 0;
            let marked = self.mark_batch(start..len, &mut rows, &mut work);
            for (heap, seen) in (start..len).zip(rows[..BATCH * ROW].chunks_exact_mut(ROW)) {
                self.mark_rest(heap, &marked, seen);
                let value = self.mex(heap, 0, seen, &mut work);
                self.push(value);
            }
            self.work += work;
        }
        self.rows = rows;
    }

    #[inline(always)]
    pub fn push(&mut self, value: u16) {
        assert!(value < 1 << 15, "a Grundy value has outgrown the table");
        let heap = self.values.len();
        self.values.push(value);
        let back = self.reversed.len() - 1 - heap;
        self.reversed[back] = value;
        self.span = self.span.max((usize::from(value) + 1).next_power_of_two());
        if self.is_listed(heap, value) {
            self.rare.push((heap as u32, value));
        }
    }

    /// Marks options of the first batch of these heaps, and tells which of `rare` it has dealt with.
    #[inline(always)]
    pub fn mark_batch(
        &self,
        heaps: Range<usize>,
        rows: &mut [bool],
        work: &mut u64,
    ) -> Range<usize> {
        let rows = &mut rows[..BATCH * ROW];
        for seen in rows.chunks_exact_mut(ROW) {
            seen[..=self.span].fill(false);
        }
        let start = heaps.start;
        let known = self.values.len();
        let most = *self.moves.two_heaps.iter().max().unwrap_or(&start);
        if heaps.len() < BATCH / 2 || start / 2 <= most + BATCH {
            return 0..0;
        }
        let count_below = |size: usize| self.rare.partition_point(|rare| (rare.0 as usize) < size);
        let marked = count_below(start + BATCH - known)..count_below(start - most);
        for count in &self.moves.two_heaps {
            for &(part, value) in &self.rare[marked.clone()] {
                let others = &self.values[start - count - part as usize..][..BATCH];
                for lane in 0..BATCH {
                    rows[lane * ROW + usize::from(value ^ others[lane])] = true;
                }
            }
            *work += (BATCH * marked.len()) as u64;
        }
        for probes in &self.probes {
            let found = probes.find(&self.values, start - most);
            for lane in 0..BATCH {
                rows[lane * ROW + usize::from(probes.value)] |= found[lane];
            }
            *work += (BATCH + 2 * probes.len()) as u64;
        }
        marked
    }

    /// Marks the heap's splits with a rare part that `mark_batch` has left.
    #[inline(always)]
    pub fn mark_rest(&self, heap: usize, marked: &Range<usize>, seen: &mut [bool]) {
        for rare in [&self.rare[..marked.start], &self.rare[marked.end..]] {
            for count in &self.moves.two_heaps {
                for &(part, value) in rare {
                    let other = heap.wrapping_sub(count + part as usize);
                    if 0 < other && other < self.values.len() {
                        seen[usize::from(value ^ self.values[other])] = true;
                    }
                }
            }
        }
    }

    /// Marks what a move that does not split can leave.
    #[inline(always)]
    pub fn mark_unsplit(&self, heap: usize, seen: &mut [bool]) {
        seen[0] |= self.moves.nothing.contains(&heap);
        for &count in &self.moves.one_heap {
            if count < heap && heap - count < self.values.len() {
                seen[usize::from(self.values[heap - count])] = true;
            }
        }
    }

    /// The least value from `wanted` on that no known option has. Every common one must be marked.
    #[inline(always)]
    pub fn mex(&self, heap: usize, mut wanted: u16, seen: &mut [bool], work: &mut u64) -> u16 {
        *work += 60;
        // Equal parts may have given a 0. If others give one, the search below finds it.
        if self.moves.unequal && heap % 2 == 0 && self.is_listed(heap / 2, self.values[heap / 2]) {
            seen[0] = false;
        }
        self.mark_unsplit(heap, seen);

        let mut marked = 0;
        let mut to_mark = if self.probes.is_empty() { self.span } else { 0 };
        loop {
            for count in &self.moves.two_heaps {
                let (small, large) = self.splits(heap.saturating_sub(*count));
                for index in marked..to_mark.min(small.len()) {
                    seen[usize::from(small[index] ^ large[index])] = true;
                    *work += 1;
                }
            }
            marked = to_mark;
            wanted +=
                seen[usize::from(wanted)..].iter().take_while(|&&is_seen| is_seen).count() as u16;
            let mut place = None;
            if !self.is_common(heap, wanted) {
                for count in &self.moves.two_heaps {
                    let (small, large) = self.splits(heap.saturating_sub(*count));
                    if small.len() > marked && place.is_none() {
                        place = search(&small[marked..], &large[marked..], wanted);
                        *work += 20 + place.unwrap_or(small.len()) as u64 / 16;
                    }
                }
            }
            match place {
                // A long search is a sign that marking would pay.
                Some(place) => to_mark = marked + place / 64,
                None => return wanted,
            }
            wanted += 1;
        }
    }

    /// For each split of `total` into known heaps, the values of the smaller part and of the larger.
    #[inline(always)]
    pub fn splits(&self, total: usize) -> (&[u16], &[u16]) {
        let skipped = total.saturating_sub(self.values.len());
        let count = total.saturating_sub(usize::from(self.moves.unequal)) / 2 - skipped;
        let large = &self.reversed[self.reversed.len() + skipped - total..];
        (&self.values[1 + skipped..][..count], &large[..count])
    }
}

/// Runs the work as AVX2 code if the processor has that. Only what is inlined into it gains.
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        unsafe fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// About where the two first have this XOR.
#[inline(always)]
fn search(small: &[u16], large: &[u16], wanted: u16) -> Option<usize> {
    let mut start = 0;
    while start + LANES <= small.len() {
        if has_xor(&small[start..][..LANES], &large[start..], wanted) {
            return Some(start);
        }
        start += LANES;
    }
    has_xor(&small[start..], &large[start..], wanted).then_some(start)
}

/// The compiler makes vector code of it.
#[inline(always)]
fn has_xor(small: &[u16], large: &[u16], wanted: u16) -> bool {
    let large = &large[..small.len()];
    let mut least = u16::MAX;
    for index in 0..small.len() {
        least = least.min(small[index] ^ large[index] ^ wanted);
    }
    least == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_paths_give_the_mex_of_the_options() {
        let mut table =
            SplitValues::new(Moves { two_heaps: vec![0], unequal: true, ..Moves::default() });
        table.extend(2001);
        table.choose_mask();
        table.extend(2002);
        let mut portable = table.clone();
        table.extend(4000);
        portable.fill(4000);

        let mut values = vec![0_u16];
        for heap in 1..4000_usize {
            let options = (1..(heap + 1) / 2).map(|part| values[part] ^ values[heap - part]);
            values.push(crate::kit::least_missing(options.map(u64::from)) as u16);
        }
        assert_eq!(portable.values, values);
        assert_eq!(table.values, values);
    }
}
