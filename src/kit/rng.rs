use super::choices::Choices;
use std::ops::RangeInclusive;

/// Seeded random numbers (SplitMix64). A seed gives the same numbers on every machine and in
/// every release, since generated cases are pinned by their hashes.
///
/// Each number takes O(1) time. `grundy stress` shrinks a failing input by running its generator
/// again with lower numbers, so draw everything from one `Rng`, and put simple shapes first.
///
/// ```
/// use grundy::kit::Rng;
///
/// assert_eq!(Rng::new(7).within(1..=100), Rng::new(7).within(1..=100));
/// ```
#[derive(Debug)]
pub struct Rng {
    state: u64,
    /// Only while `grundy stress` is shrinking.
    choices: Option<Choices>,
}

impl Clone for Rng {
    fn clone(&self) -> Self {
        Rng { state: self.state, choices: None }
    }
}

impl Rng {
    /// The sequence for this seed.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Rng::new(0).within(0..=u64::MAX), 0xe220_a839_7b1d_cdaf);
    /// ```
    pub fn new(seed: u64) -> Self {
        Rng { state: seed, choices: Choices::from_environment() }
    }

    /// The sequence for the seed in the program's last argument.
    ///
    /// # Panics
    /// If that is not a whole number.
    ///
    /// ```no_run
    /// println!("{}", grundy::kit::Rng::from_args().within(1..=100));
    /// ```
    pub fn from_args() -> Self {
        let seed = std::env::args().skip(1).last().and_then(|word| word.parse().ok());
        Rng::new(seed.expect("the last argument must be a seed, such as 7"))
    }

    /// A number in the range.
    ///
    /// # Panics
    /// If the range is empty, as in every method here.
    ///
    /// ```
    /// assert!((1..=6).contains(&grundy::kit::Rng::new(1).within(1..=6)));
    /// ```
    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        assert!(!range.is_empty(), "no number lies in {:?}", range);
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        let largest = range.end() - range.start();
        let mut offset =
            ((u128::from(bits ^ (bits >> 31)) * (u128::from(largest) + 1)) >> 64) as u64;
        if let Some(choices) = &mut self.choices {
            offset = choices.next(offset, largest);
        }
        range.start() + offset
    }

    /// A number in a range that may hold negative ones. It shrinks toward 0.
    ///
    /// ```
    /// assert!((-5..=5).contains(&grundy::kit::Rng::new(1).signed(-5..=5)));
    /// ```
    pub fn signed(&mut self, range: RangeInclusive<i64>) -> i64 {
        assert!(!range.is_empty(), "no number lies in {:?}", range);
        let low = i128::from(*range.start());
        let high = i128::from(*range.end());
        let rank = i128::from(self.within(0..=(high - low) as u64));
        // The order is 0, 1, -1, 2, -2, ... while both sides last, and then the longer side.
        let middle = 0.clamp(low, high);
        let reach = (high - middle).min(middle - low);
        let value = if rank <= 2 * reach {
            if rank % 2 == 1 { middle + (rank + 1) / 2 } else { middle - rank / 2 }
        } else if high - middle > reach {
            low + rank
        } else {
            high - rank
        };
        value as i64
    }

    /// A list whose length lies in `len` and whose values, which may be negative, lie in `range`.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Rng::new(1).signed_list(2..=2, -5..=-5), [-5, -5]);
    /// ```
    pub fn signed_list(
        &mut self,
        len: RangeInclusive<u64>,
        range: RangeInclusive<i64>,
    ) -> Vec<i64> {
        (0..self.within(len)).map(|_| self.signed(range.clone())).collect()
    }

    /// The numbers from 1 to `n`, in random order.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Rng::new(1).permutation(4).iter().sum::<u64>(), 10);
    /// ```
    pub fn permutation(&mut self, n: u64) -> Vec<u64> {
        let mut values = Vec::new();
        for value in 1..=n {
            values.push(value);
            let place = value - 1 - self.within(0..=value - 1);
            values.swap(place as usize, value as usize - 1);
        }
        values
    }

    /// A string whose length lies in `len`, of letters from `alphabet`.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Rng::new(1).string(3..=3, "a"), "aaa");
    /// ```
    pub fn string(&mut self, len: RangeInclusive<u64>, alphabet: &str) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        (0..self.within(len)).map(|_| self.choose(&letters)).collect()
    }

    /// `count` numbers of at least `least` that add up to `sum`, such as the sizes of an input's tests.
    ///
    /// # Panics
    /// If there are none.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Rng::new(1).partition(10, 3, 1).iter().sum::<u64>(), 10);
    /// ```
    pub fn partition(&mut self, sum: u64, count: u64, least: u64) -> Vec<u64> {
        let spare = count.checked_mul(least).and_then(|needed| sum.checked_sub(needed));
        let spare =
            spare.filter(|_| count > 0 || sum == 0).expect("the sum cannot be split that way");
        let mut cuts: Vec<u64> = (1..count).map(|_| self.within(0..=spare)).collect();
        if count > 0 {
            cuts.extend([0, spare]);
        }
        cuts.sort_unstable();
        cuts.windows(2).map(|pair| least + pair[1] - pair[0]).collect()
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
