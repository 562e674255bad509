//! Splits that are likely to have a given value.
//!
//! A few values are far more usual than the rest. So the value v is best looked for where one part
//! has v XOR a usual value, and the same small part can be tried on many heaps at once.

/// How many heaps are probed at once.
pub const BATCH: usize = 32;
/// How many values are counted, and how many small parts are considered.
const SAMPLE: usize = 1 << 14;
/// A value is usual if one heap in this many has it.
const USUAL: usize = 100;
/// How many of a value's probes should hit, for each heap. They are far from independent.
const HITS: usize = 4;
/// The most parts that a value's probes have for one usual value.
const PARTS_EACH: usize = 12;

#[derive(Clone, Debug)]
pub struct Probes {
    pub value: u16,
    /// Each small part, with the value that the other part must have.
    parts: Vec<(usize, u16)>,
}

impl Probes {
    /// For the values that many heaps must show among their options. `span` is a power of two above
    /// every value. Each part is at least [`BATCH`], and less than a quarter of `values`.
    pub fn choose(values: &[u16], span: usize) -> Vec<Probes> {
        let recent = &values[values.len() - SAMPLE.min(values.len() / 2)..];
        let mut counts = vec![0; span];
        for &value in recent {
            counts[usize::from(value)] += 1;
        }
        let mut usual: Vec<usize> = (0..span).collect();
        usual.retain(|&value| counts[value] * USUAL > recent.len());
        usual.sort_by_key(|&value| std::cmp::Reverse(counts[value]));
        let mut parts_with = vec![Vec::new(); span];
        for part in BATCH..SAMPLE.min(values.len() / 4) {
            parts_with[usize::from(values[part])].push(part);
        }

        let mut chosen = Vec::new();
        let mut larger = recent.len();
        for value in 0..span {
            larger -= counts[value];
            if larger < recent.len() / 16 {
                break;
            }
            let mut parts = Vec::new();
            let mut hits = 0;
            for &other in &usual {
                // Neighbours tend to hit and miss together, so the parts are spread out.
                let candidates = &parts_with[value ^ other];
                for &part in candidates.iter().step_by(candidates.len() / PARTS_EACH + 1) {
                    if hits >= HITS * recent.len() {
                        break;
                    }
                    parts.push((part, other as u16));
                    hits += counts[other];
                }
            }
            if !parts.is_empty() {
                chosen.push(Probes { value: value as u16, parts });
            }
        }
        chosen
    }

    /// Which of the sizes from `total` on are found to have a split of this value. The compiler makes
    /// vector code of it.
    #[inline(always)]
    pub fn find(&self, values: &[u16], total: usize) -> [bool; BATCH] {
        let mut least = [u16::MAX; BATCH];
        for &(part, wanted) in &self.parts {
            if total - part + BATCH > values.len() {
                continue;
            }
            let others = &values[total - part..][..BATCH];
            for lane in 0..BATCH {
                least[lane] = least[lane].min(others[lane] ^ wanted);
            }
        }
        let mut found = [false; BATCH];
        for lane in 0..BATCH {
            found[lane] = least[lane] == 0;
        }
        found
    }

    pub fn len(&self) -> usize {
        self.parts.len()
    }
}
