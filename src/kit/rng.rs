use std::ops::RangeInclusive;

/// Seeded random numbers (SplitMix64). A seed gives the same numbers on every machine and in
/// every release, since generated cases are pinned by their hashes.
///
/// ```
/// use grundy::kit::Rng;
///
/// assert_eq!(Rng::new(7).within(1..=100), Rng::new(7).within(1..=100));
/// ```
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The sequence for this seed.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Rng::new(0).within(0..=u64::MAX), 0xe220_a839_7b1d_cdaf);
    /// ```
    pub fn new(seed: u64) -> Self {
        Rng(seed)
    }

    /// A number in the range, which must not be empty.
    ///
    /// ```
    /// assert!((1..=6).contains(&grundy::kit::Rng::new(1).within(1..=6)));
    /// ```
    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        assert!(!range.is_empty(), "no number lies in {:?}", range);
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        let choices = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(bits ^ (bits >> 31)) * choices) >> 64) as u64
    }

    /// True once in `n` calls, on average.
    ///
    /// ```
    /// assert!(grundy::kit::Rng::new(1).one_in(1));
    /// ```
    pub fn one_in(&mut self, n: u64) -> bool {
        self.within(1..=n) == 1
    }

    /// A list whose length lies in `len` and whose values lie in `range`.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Rng::new(1).list(2..=2, 5..=5), [5, 5]);
    /// ```
    pub fn list(&mut self, len: RangeInclusive<u64>, range: RangeInclusive<u64>) -> Vec<u64> {
        (0..self.within(len)).map(|_| self.within(range.clone())).collect()
    }

    /// `count` different numbers from the range, in random order.
    ///
    /// ```
    /// let mut values = grundy::kit::Rng::new(1).distinct(3, 1..=3);
    /// values.sort();
    /// assert_eq!(values, [1, 2, 3]);
    /// ```
    pub fn distinct(&mut self, count: u64, range: RangeInclusive<u64>) -> Vec<u64> {
        // Floyd's method: one draw a value, however full the range gets.
        let mut chosen = std::collections::BTreeSet::new();
        for back in (0..count).rev() {
            let top = range.end().checked_sub(back).expect("the range is too small");
            if !chosen.insert(self.within(*range.start()..=top)) {
                chosen.insert(top);
            }
        }
        let mut values: Vec<u64> = chosen.into_iter().collect();
        self.shuffle(&mut values);
        values
    }

    /// One of the items, which must not be empty.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Rng::new(1).choose(&["only"]), "only");
    /// ```
    pub fn choose<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.within(1..=items.len() as u64) as usize - 1].clone()
    }

    /// Puts the items in random order.
    ///
    /// ```
    /// let mut items = [1, 2, 3];
    /// grundy::kit::Rng::new(1).shuffle(&mut items);
    /// assert_eq!(items.iter().sum::<u8>(), 6);
    /// ```
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.within(0..=last as u64) as usize);
        }
    }
}
