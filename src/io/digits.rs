//! Conversions between numbers and decimal text, eight digits at a time.

use std::convert::TryInto;

pub const ZEROS: u64 = 0x3030_3030_3030_3030;

/// The number that the 24 bytes of `text` start with and its length, if it has 1 to 23 digits and fits a `u64`.
#[inline(always)]
pub fn parse(text: &[u8]) -> Option<(u64, usize)> {
    const POWERS: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];
    let mut value = 0_u64;
    for at in [0, 8, 16] {
        let word = u64::from_le_bytes(text[at..at + 8].try_into().ok()?) ^ ZEROS;
        let non_digits = (word | word.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0;
        if non_digits != 0 {
            let len = non_digits.trailing_zeros() as usize / 8;
            // Two shifts, because one by 64 would overflow.
            let last = combine(word << (56 - 8 * len) << 8);
            let value = value.checked_mul(POWERS[len])?.checked_add(last)?;
            return (at + len > 0).then_some((value, at + len));
        }
        value = value.wrapping_mul(100_000_000).wrapping_add(combine(word));
    }
    None
}

/// Eight digits, one a byte and the first in the lowest, as one number.
#[inline]
fn combine(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}

/// The inverse of [`combine`], for a number below 10^8.
#[inline]
pub fn spread(value: u64) -> u64 {
    // Multiplying and shifting divides every lane at once: by 100, then by 10.
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let high = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let pairs = high | ((fours - high * 100) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((pairs - tens * 10) << 8)
}
