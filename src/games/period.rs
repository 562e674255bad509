/// From heap `start` on, Grundy values repeat every `length` heaps.
///
/// ```
/// use grundy::games::{Period, Subtraction};
///
/// assert_eq!(Subtraction::new(&[2, 4, 7]).period(100), Some(Period { start: 8, length: 3 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    /// The preperiod: the first heap from which the period holds.
    pub start: usize,
    /// The least period.
    pub length: usize,
}

impl Period {
    /// The least heap that the period gives the same value as `heap`.
    ///
    /// ```
    /// assert_eq!(grundy::games::Period { start: 8, length: 3 }.reduce(1_000), 10);
    /// ```
    pub fn reduce(self, heap: u64) -> usize {
        match heap.checked_sub(self.start as u64) {
            Some(beyond) => self.start + (beyond % self.length as u64) as usize,
            None => heap as usize,
        }
    }

    /// The shortest period with which the last `window` values have occurred before.
    pub(super) fn of_last<T: PartialEq>(values: &[T], window: usize) -> Option<Self> {
        // Knuth-Morris-Pratt, backwards, so that long near-repeats cost no more than O(values).
        let last = values.len().checked_sub(1)?;
        let mut borders = vec![0; window.min(values.len())];
        let mut matched = 0;
        for back in 1..values.len() {
            while matched > 0 && values[last - back] != values[last - matched] {
                matched = borders[matched - 1];
            }
            matched += usize::from(values[last - back] == values[last - matched]);
            if matched == window {
                let length = back + 1 - window;
                let differs = |&heap: &usize| values[heap] != values[heap + length];
                let last_exception = (0..values.len() - length).rev().find(differs);
                return Some(Period { start: last_exception.map_or(0, |heap| heap + 1), length });
            }
            if matched + last - back < window {
                break;
            }
            if back < window {
                borders[back] = matched;
            }
        }
        None
    }
}
