use super::splits::{Moves, SplitValues};
use super::{OutOfReach, Period, Split, blocks};

const TABLE_LIMIT: usize = 1 << 25;
/// This many heaps show how sparse a game is.
const SAMPLE: usize = 1 << 15;
/// How much work goes into looking for a period before a huge heap is refused: about two seconds.
const PATIENCE: u64 = 4_000_000_000;

/// A game in which a move takes stones from a heap and may split the rest in two.
///
/// In the code `0.d1d2d3...`, digit k says what may be left after taking k: 1 nothing, 2 one heap,
/// 4 two heaps, or any sum of those. A code that starts `4.` may also split without taking.
/// Values are tabulated on demand by the sparse-space method, until a period is proved (Guy and
/// Smith, *The G-values of various games*, 1956). Heaps up to n take O(n²) time at worst, and close
/// to O(n) in a sparse game.
///
/// ```
/// let mut kayles = grundy::games::Octal::new("0.77").unwrap();
/// assert_eq!(kayles.grundy(10_u64.pow(18)), Ok(1));
/// ```
#[derive(Clone, Debug)]
pub struct Octal {
    table: SplitValues,
    period: Option<Period>,
    /// The length at which the mask and the period are next looked at.
    review: usize,
    limit: Option<usize>,
}

impl Octal {
    /// The game with this code; `None` unless it is `0.`, `4.` or `.` and then digits from 0 to 7.
    ///
    /// ```
    /// assert!(grundy::games::Octal::new("0.8").is_none());
    /// ```
    pub fn new(code: &str) -> Option<Self> {
        let (whole, digits) = code.split_once('.')?;
        let is_valid = matches!(whole, "" | "0" | "4") && !digits.is_empty();
        let digits = format!("{whole:0>1}{digits}")
            .chars()
            .map(|digit| digit.to_digit(8))
            .collect::<Option<Vec<_>>>()?;
        let with = |bit: u32| (0..digits.len()).filter(|&count| digits[count] & bit != 0).collect();
        is_valid.then(|| {
            Self::of(Moves {
                nothing: with(1),
                one_heap: with(2),
                two_heaps: with(4),
                unequal: false,
            })
        })
    }

    /// Grundy's game: a move splits a heap into two of different sizes. No period is known for it.
    ///
    /// ```
    /// assert_eq!(grundy::games::Octal::grundys_game().grundy(1222), Ok(0));
    /// ```
    pub fn grundys_game() -> Self {
        Self::of(Moves { two_heaps: vec![0], unequal: true, ..Moves::default() })
    }

    /// The heap's Grundy value.
    ///
    /// # Errors
    /// If the heap is past the [`limit`](Self::limit), and a short search proves no period.
    /// [`period`](Self::period) can search for longer.
    ///
    /// ```
    /// assert_eq!(grundy::games::Octal::new("0.137").unwrap().grundy(5), Ok(3));
    /// ```
    #[inline]
    pub fn grundy(&mut self, heap: u64) -> Result<u64, OutOfReach> {
        if heap >= self.table.values.len() as u64 && self.period.is_none() {
            self.reach(heap)?;
        }
        Ok(self.table.values[self.period.map_or(heap as usize, |period| period.reduce(heap))]
            .into())
    }

    /// The period, if the heaps up to `up_to` (and below the limit) prove one by Guy and Smith's
    /// theorem: it has held for as long as the heaps before it, one period and one move together.
    ///
    /// ```
    /// let period = grundy::games::Octal::new("0.77").unwrap().period(200).unwrap();
    /// assert_eq!((period.start, period.length), (71, 12));
    /// ```
    pub fn period(&mut self, up_to: u64) -> Option<Period> {
        let last = if up_to < SAMPLE as u64 { up_to } else { up_to.min(self.limit() - 1) };
        self.tabulate(last as usize + 1);
        self.prove();
        self.period
    }

    /// Tabulates the heaps up to `up_to` (and below the limit) on several threads, for the calls that
    /// follow. It gains nothing at a judge, which adds up the time of all threads.
    ///
    /// ```
    /// let mut game = grundy::games::Octal::grundys_game();
    /// game.prepare_on_threads(2000, 4);
    /// assert_eq!(game.grundy(1222), Ok(0));
    /// ```
    pub fn prepare_on_threads(&mut self, up_to: u64, threads: usize) {
        let extend = |table: &mut SplitValues, len| blocks::extend_in_blocks(table, len, threads);
        self.tabulate_by(up_to.min(SAMPLE as u64 - 1) as usize + 1, &extend);
        if up_to >= SAMPLE as u64 {
            let last = up_to.min(self.limit() - 1);
            self.tabulate_by(last as usize + 1, &extend);
        }
    }

    /// Heaps below this can be tabulated within minutes: 2^25 for the sparsest games, and 2^18 for
    /// those that are not sparse at all.
    ///
    /// ```
    /// assert_eq!(grundy::games::Octal::new("0.77").unwrap().limit(), 1 << 25);
    /// ```
    pub fn limit(&mut self) -> u64 {
        self.tabulate(SAMPLE);
        self.limit.unwrap_or(TABLE_LIMIT) as u64
    }

    /// All that a move can leave of a heap: two parts, the larger first, of which any may be 0.
    ///
    /// ```
    /// let kayles = grundy::games::Octal::new("0.77").unwrap();
    /// assert_eq!(kayles.options(3).collect::<Vec<_>>(), [[2, 0], [1, 0], [1, 1]]);
    /// ```
    pub fn options(&self, heap: u64) -> impl Iterator<Item = [u64; 2]> {
        self.options_up_to(heap, u64::MAX)
    }

    /// Whether a move can leave these two parts of the heap, in either order.
    ///
    /// ```
    /// assert!(!grundy::games::Octal::grundys_game().allows(6, [3, 3]));
    /// ```
    pub fn allows(&self, heap: u64, [a, b]: [u64; 2]) -> bool {
        let moves = &self.table.moves;
        let counts = match (a.max(b), a.min(b)) {
            (0, _) => &moves.nothing,
            (_, 0) => &moves.one_heap,
            _ if moves.unequal && a == b => return false,
            _ => &moves.two_heaps,
        };
        let taken = heap.checked_sub(a).and_then(|rest| rest.checked_sub(b));
        counts.iter().any(|&count| Some(count as u64) == taken)
    }

    /// A winning move among these heaps; `None` in a lost position.
    ///
    /// # Errors
    /// As [`grundy`](Self::grundy).
    ///
    /// ```
    /// use grundy::games::{Octal, Split};
    ///
    /// let found = Octal::grundys_game().winning_move(&[2, 5]);
    /// assert_eq!(found, Ok(Some(Split { heap: 1, parts: [4, 1] })));
    /// ```
    pub fn winning_move(&mut self, heaps: &[u64]) -> Result<Option<Split>, OutOfReach> {
        let total = heaps.iter().try_fold(0, |total, &size| Ok(total ^ self.grundy(size)?))?;
        for (heap, &size) in heaps.iter().enumerate() {
            let value = self.grundy(size)?;
            if value ^ total < value {
                // Past one period, the splits of a huge heap bring nothing new.
                for parts in self.options_up_to(size, self.table.values.len() as u64) {
                    if self.grundy(parts[0])? ^ self.grundy(parts[1])? == value ^ total {
                        return Ok(Some(Split { heap, parts }));
                    }
                }
            }
        }
        Ok(None)
    }

    fn of(moves: Moves) -> Self {
        Octal { table: SplitValues::new(moves), period: None, review: 64, limit: None }
    }

    fn options_up_to(&self, heap: u64, smaller_part: u64) -> Box<dyn Iterator<Item = [u64; 2]>> {
        let Moves { nothing, one_heap, two_heaps, unequal } = self.table.moves.clone();
        let rests = move |counts: Vec<usize>| {
            counts.into_iter().filter_map(move |count| heap.checked_sub(count as u64))
        };
        let whole = rests(nothing)
            .filter(|&rest| rest == 0)
            .chain(rests(one_heap).filter(|&rest| rest > 0));
        let split = move |rest: u64| {
            (1..=smaller_part.min(rest.saturating_sub(unequal.into()) / 2))
                .map(move |part| [rest - part, part])
        };
        Box::new(whole.map(|rest| [rest, 0]).chain(rests(two_heaps).flat_map(split)))
    }

    #[cold]
    fn reach(&mut self, heap: u64) -> Result<(), OutOfReach> {
        if heap < SAMPLE as u64 || heap < self.limit() {
            // A little ahead, for callers that ask for one heap after another.
            self.tabulate((heap as usize + 1).max(self.table.values.len() / 128 * 129));
            return Ok(());
        }
        let limit = self.limit();
        while self.period.is_none()
            && !self.table.moves.unequal
            && self.table.work < PATIENCE
            && (self.review as u64) < limit
        {
            self.tabulate(self.review);
        }
        self.period.map(drop).ok_or(OutOfReach { limit })
    }

    fn tabulate(&mut self, len: usize) {
        self.tabulate_by(len, &SplitValues::extend);
    }

    fn tabulate_by(&mut self, len: usize, extend: &dyn Fn(&mut SplitValues, usize)) {
        while self.period.is_none() && self.table.values.len() < len {
            extend(&mut self.table, len.min(self.review));
            let known = self.table.values.len();
            if known == self.review {
                self.table.choose_mask();
                self.prove();
                // Every power of two is among these.
                self.review += (known + 1).next_power_of_two() / 8;
            }
            if known == SAMPLE && self.period.is_none() {
                // A rare heap costs a look at all its splits, so their share sets the pace.
                let recent =
                    self.table.rare.iter().filter(|rare| rare.0 as usize > SAMPLE / 2).count();
                let recent = if self.table.rare.is_empty() { SAMPLE / 2 } else { recent };
                self.limit = Some(TABLE_LIMIT >> (recent.next_power_of_two().trailing_zeros() / 2));
            }
        }
    }

    fn prove(&mut self) {
        let SplitValues { moves, values, .. } = &self.table;
        if self.period.is_none() && !moves.unequal {
            let most = *[&moves.nothing, &moves.one_heap, &moves.two_heaps]
                .iter()
                .filter_map(|it| it.last())
                .max()
                .unwrap_or(&0);
            let is_proved =
                |period: &Period| 2 * (period.start.max(1) + period.length) + most <= values.len();
            self.period = Period::of_last(values, (values.len() + most + 1) / 2).filter(is_proved);
        }
    }
}
