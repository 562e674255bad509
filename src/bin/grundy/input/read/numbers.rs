//! Numbers as inputs write them.

use crate::input::spec::DECIMAL_SCALE;
use crate::input::syntax::MOST_DIGITS;

/// With no `+` and no leading zero.
#[inline]
pub fn integer(token: &[u8]) -> Option<i128> {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    if digits.is_empty() || digits.len() > MOST_DIGITS || digits[0] == b'0' && token.len() > 1 {
        return None;
    }
    let (high, low) = digits.split_at(digits.len().saturating_sub(18));
    let mut size = i128::from(small(low)?);
    if !high.is_empty() {
        size += i128::from(small(high)?) * 10_i128.pow(18);
    }
    Some(if digits.len() < token.len() { -size } else { size })
}

#[inline]
fn small(digits: &[u8]) -> Option<u64> {
    let mut value = 0;
    for &digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        value = value * 10 + u64::from(digit - b'0');
    }
    Some(value)
}

/// Times [`DECIMAL_SCALE`]. Digits beyond that are dropped.
pub fn decimal(token: &[u8]) -> Option<i128> {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let mut parts = unsigned.splitn(2, |&byte| byte == b'.');
    let whole = integer(parts.next()?).filter(|&whole| (0..1 << 66).contains(&whole))?;
    let mut size = whole * DECIMAL_SCALE;
    let mut unit = DECIMAL_SCALE;
    for &digit in parts.next().unwrap_or_default() {
        unit /= 10;
        size += i128::from(small(&[digit])?) * unit;
    }
    Some(if unsigned.len() < token.len() { -size } else { size })
}
