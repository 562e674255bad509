//! Numbers in a pattern.

use super::shape::Fill;
use crate::input::expr::Range;
use grundy::kit::Rng;

/// The sizes that libstdc++'s hash tables go through as they grow.
const BUCKET_COUNTS: [i128; 12] =
    [541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697, 1447153];

/// An element's place in its series, from 0.
#[derive(Clone, Copy)]
pub struct Place {
    pub index: i128,
    pub count: i128,
}

#[inline]
pub fn random(rng: &mut Rng, range: Range) -> i128 {
    let width = range.high - range.low;
    match u64::try_from(width) {
        Ok(width) => range.low + i128::from(rng.within(0..=width)),
        Err(_) => {
            let bits = i128::from(rng.within(0..=u64::MAX >> 1)) << 64
                | i128::from(rng.within(0..=u64::MAX));
            range.low + bits % (width + 1)
        }
    }
}

#[inline]
pub fn filled(fill: Fill, range: Range, place: Place, rng: &mut Rng) -> i128 {
    let Range { low, high } = range;
    let Place { index, count } = place;
    // The `index`th of `count` values that are spread evenly.
    let spread =
        |index: i128| low + range.count() / count * index + range.count() % count * index / count;
    match fill {
        Fill::Random => random(rng, range),
        Fill::Highest | Fill::Widest => high,
        Fill::Lowest => low,
        Fill::Middle | Fill::Equal => low + (high - low) / 2,
        Fill::Few => random(rng, Range { low, high: high.min(low + 2) }),
        Fill::Alternating => {
            if index % 2 == 0 {
                high
            } else {
                low
            }
        }
        Fill::Sorted => spread(index),
        Fill::Reversed => high - (spread(index) - low),
        // A large prime scatters the places.
        Fill::Distinct => spread(index * 2_654_435_761 % count),
        Fill::Colliding => colliding(range, place, false),
        Fill::CollidingInPython => range.nearest(colliding_in_python(index)),
    }
}

/// Multiples of the largest table size that they can make the table reach. Unless they must all
/// differ they repeat, so that it grows no further.
fn colliding(range: Range, Place { index, count }: Place, must_differ: bool) -> i128 {
    let start = range.nearest(0);
    let multiples = |buckets: i128| ((range.high - start) / buckets).max(1);
    let is_reached = |pair: &&[i128]| multiples(pair[1]).min(count) > pair[0];
    let buckets =
        BUCKET_COUNTS.windows(2).rfind(is_reached).map_or(BUCKET_COUNTS[0], |pair| pair[1]);
    let keys = if must_differ { multiples(buckets) } else { multiples(buckets).min(buckets) };
    range.nearest(start + index % keys * buckets + if must_differ { index / keys } else { 0 })
}

/// Fills the slots that the key 1 would probe in a table of 2^17, and then asks for 1.
fn colliding_in_python(index: i128) -> i128 {
    const SLOTS: u64 = 1 << 17;
    const FILLED: i128 = 43_000;
    if index == 0 || index >= FILLED {
        return if index == 0 { i128::from(SLOTS) + 1 } else { 1 };
    }
    // The probes go x -> 5x + 1, so the kth after 1 is (5^(k + 1) - 1) / 4.
    let power = 5_u64.wrapping_pow(index as u32 + 1);
    i128::from((power - 1) / 4 % SLOTS)
}

/// `count` different numbers of the range, which must have as many.
pub fn distinct(fill: Fill, range: Range, count: usize, rng: &mut Rng) -> Vec<i128> {
    let size = count as i128;
    let mut values: Vec<i128> = match fill {
        Fill::Highest | Fill::Widest => (range.high - size + 1..=range.high).collect(),
        Fill::Lowest | Fill::Few => (range.low..range.low + size).collect(),
        Fill::Colliding if range.high - range.nearest(0) > 1000 * size => {
            return (0..size)
                .map(|index| colliding(range, Place { index, count: size }, true))
                .collect();
        }
        _ => {
            // Sorted draws from a narrower range, each raised by its place, all differ.
            let narrower = Range { high: range.high - size + 1, ..range };
            let mut draws: Vec<i128> = (0..count).map(|_| random(rng, narrower)).collect();
            draws.sort_unstable();
            draws.into_iter().zip(0..).map(|(draw, place)| draw + place).collect()
        }
    };
    match fill {
        Fill::Sorted | Fill::Lowest => {}
        Fill::Reversed | Fill::Highest => values.reverse(),
        // One long cycle, if they are a permutation.
        Fill::Equal if count > 0 => values.rotate_left(1),
        _ => rng.shuffle(&mut values),
    }
    values
}

#[inline]
pub fn write(number: i128, text: &mut Vec<u8>) {
    let Ok(mut size) = u64::try_from(number.abs()) else {
        return text.extend(number.to_string().bytes());
    };
    let mut digits = [b'-'; 21];
    let mut start = digits.len();
    loop {
        start -= 1;
        digits[start] = b'0' + (size % 10) as u8;
        size /= 10;
        if size == 0 {
            break;
        }
    }
    text.extend_from_slice(&digits[start - usize::from(number < 0)..]);
}
