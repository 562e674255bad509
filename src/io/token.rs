//! The quick ways to read a number. Each gives `None` for a token that it does not take, and
//! `str::parse` then decides.

use super::digits::POWERS;
use super::scan;
use std::convert::TryFrom;

/// How many bytes must precede a token in its text, since numbers are loaded from their ends.
pub const LEAD: usize = 16;

/// The bytes `text[start..end]`.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    text: &'a [u8],
    start: usize,
    end: usize,
}

impl<'a> Token<'a> {
    /// # Safety
    /// `LEAD <= start <= end < text.len()`.
    #[inline]
    pub unsafe fn new(text: &'a [u8], start: usize, end: usize) -> Self {
        debug_assert!(LEAD <= start && start <= end && end < text.len());
        Token { text, start, end }
    }

    /// The token, and the text after it.
    #[inline]
    pub fn onward(self) -> &'a [u8] {
        &self.text[self.start..]
    }

    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        &self.text[self.start..self.end]
    }

    #[inline(always)]
    pub fn unsigned(self) -> Option<u64> {
        let len = self.end - self.start;
        if len.wrapping_sub(1) < 16 {
            return scan::number(self.last_sixteen(), len);
        }
        if !(17..=19).contains(&len) {
            return None;
        }
        let high = Token { end: self.end - 16, ..self };
        Some(
            scan::number(high.last_sixteen(), len - 16)? * POWERS[16]
                + scan::number(self.last_sixteen(), 16)?,
        )
    }

    #[inline(always)]
    pub fn signed(self) -> Option<i64> {
        let (sign, digits) = self.without_sign();
        let magnitude = i64::try_from(digits.unsigned()?).ok()?;
        // No branch, since signs are often random.
        Some((magnitude ^ -(sign as i64)) + sign as i64)
    }

    /// Up to 2^53, a whole number divided by an exact power of ten is rounded correctly.
    #[inline(always)]
    pub fn decimal(self) -> Option<f64> {
        let (sign, digits) = self.without_sign();
        let len = digits.end - digits.start;
        let points = scan::points(digits.last_sixteen()) >> 16_usize.saturating_sub(len);
        let mut places = 0;
        let mut whole = digits;
        if points != 0 {
            places = len.min(16) - 1 - points.trailing_zeros() as usize;
            whole.end -= places + 1;
        }
        let fraction = scan::number(digits.last_sixteen(), places)?;
        let scaled = whole.unsigned()?.checked_mul(POWERS[places])?.checked_add(fraction)?;
        if scaled > 1 << 53 {
            return None;
        }
        let magnitude = scaled as i64 as f64 / POWERS[places] as i64 as f64;
        Some(f64::from_bits(magnitude.to_bits() | ((sign as u64) << 63)))
    }

    /// 1 if it starts with a minus and else 0, and the rest of it.
    #[inline]
    fn without_sign(self) -> (usize, Token<'a>) {
        // SAFETY: a token starts within its text.
        let first = unsafe { *self.text.get_unchecked(self.start) };
        // An empty token lies at the end of the input, where there is no minus.
        let sign = usize::from(first == b'-');
        (sign, Token { start: self.start + sign, ..self })
    }

    #[inline]
    fn last_sixteen(self) -> &'a [u8; 16] {
        // SAFETY: a token, or a part of one, ends within its text and after the first 16 bytes.
        unsafe { &*self.text.as_ptr().add(self.end - 16).cast() }
    }
}
