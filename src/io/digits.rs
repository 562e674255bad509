//! The decimal digits of numbers, eight at a time.

pub const ZEROS: u64 = 0x3030_3030_3030_3030;

/// The powers of ten that fit a `u64`.
pub static POWERS: [u64; 20] = {
    let mut powers = [1; 20];
    let mut exponent = 1;
    while exponent < 20 {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// The eight digits of a number below 10^8, one a byte and the first in the lowest.
#[inline]
pub fn spread(value: u64) -> u64 {
    let value = value as u32;
    four((value / 10_000).into()) | (four((value % 10_000).into()) << 32)
}

/// The same for the four digits of a number below 10^4.
#[inline]
pub fn four(value: u64) -> u64 {
    static FOURS: [u32; 10_000] = {
        let mut fours = [0; 10_000];
        let mut value = 1;
        while value < 10_000 {
            fours[value] = (fours[value / 10] >> 8) | ((value as u32 % 10) << 24);
            value += 1;
        }
        fours
    };
    FOURS[value as usize].into()
}
