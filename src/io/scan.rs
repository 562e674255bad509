//! Looks at many bytes of text at once: with SSE2, which every x86-64 has, or else portably.

#[cfg(not(target_arch = "x86_64"))]
pub use self::portable::{blanks, number, points};
#[cfg(target_arch = "x86_64")]
pub use self::sse2::{blanks, number, points};

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    /// A bit for each byte that is white space, the first byte in the lowest bit.
    #[inline]
    pub fn blanks(text: &[u8; 64]) -> u64 {
        let mut mask = 0;
        for (group, bytes) in text.chunks(8).enumerate() {
            let mut flags = [0; 8];
            for (flag, byte) in flags.iter_mut().zip(bytes) {
                *flag = u8::from(byte.is_ascii_whitespace());
            }
            // The product gathers the low bit of each byte in the top byte.
            mask |= (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56)
                << (8 * group);
        }
        mask
    }

    /// The same for decimal points.
    #[inline]
    pub fn points(text: &[u8; 16]) -> u32 {
        text.iter().rev().fold(0, |mask, &byte| 2 * mask + u32::from(byte == b'.'))
    }

    /// The number in the last `len` bytes, if they are all digits. `len` is at most 16.
    #[inline]
    pub fn number(text: &[u8; 16], len: usize) -> Option<u64> {
        let kept = !u128::MAX.checked_shr(8 * len as u32).unwrap_or(0);
        let values = (u128::from_le_bytes(*text) ^ u128::from_le_bytes([b'0'; 16])) & kept;
        Some(combine(values as u64)? * 100_000_000 + combine((values >> 64) as u64)?)
    }

    /// Eight digits, one a byte and the first in the lowest, as one number; `None` if one is above 9.
    #[inline]
    fn combine(digits: u64) -> Option<u64> {
        if (digits | digits.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0 != 0 {
            return None;
        }
        let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
        Some(fours.wrapping_mul((10_000 << 32) + 1) >> 32)
    }
}

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;

    #[inline(always)]
    pub fn blanks(text: &[u8; 64]) -> u64 {
        let mut mask = 0;
        for (group, bytes) in text.chunks_exact(16).enumerate() {
            // SAFETY: every x86-64 has SSE2, and the load is of these 16 bytes.
            let bits = unsafe {
                let bytes = _mm_loadu_si128(bytes.as_ptr().cast());
                // Bytes 9 to 13 become the five lowest signed ones. Of those, 11 is not blank.
                let near_tab =
                    _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(119)), _mm_set1_epi8(-123));
                let control = _mm_andnot_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(11)), near_tab);
                _mm_movemask_epi8(_mm_or_si128(control, _mm_cmpeq_epi8(bytes, _mm_set1_epi8(32))))
            };
            mask |= u64::from(bits as u16) << (16 * group);
        }
        mask
    }

    #[inline(always)]
    pub fn points(text: &[u8; 16]) -> u32 {
        // SAFETY: every x86-64 has SSE2, and the load is of these 16 bytes.
        unsafe {
            let bytes = _mm_loadu_si128(text.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(b'.' as i8))) as u32
        }
    }

    #[inline(always)]
    pub fn number(text: &[u8; 16], len: usize) -> Option<u64> {
        static KEPT: [[u8; 16]; 2] = [[0; 16], [0xff; 16]];
        assert!(len <= 16);
        // SAFETY: every x86-64 has SSE2. The loads are of `text`, and of 16 of the 32 bytes of KEPT.
        unsafe {
            let kept = _mm_loadu_si128(KEPT.as_ptr().cast::<u8>().add(len).cast());
            let bytes = _mm_loadu_si128(text.as_ptr().cast());
            let digits = _mm_and_si128(_mm_xor_si128(bytes, _mm_set1_epi8(b'0' as i8)), kept);
            if _mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(127 - 9))) != 0 {
                return None;
            }
            let pairs = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16((10 << 8) + 1)), 8);
            let fours = _mm_madd_epi16(pairs, _mm_set1_epi32((1 << 16) + 100));
            let eights =
                _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32((1 << 16) + 10_000));
            let both = _mm_cvtsi128_si64(eights) as u64;
            Some((both & 0xffff_ffff) * 100_000_000 + (both >> 32))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::portable;
    use crate::kit::Rng;

    #[test]
    fn both_paths_agree_with_the_definitions() {
        let mut rng = Rng::new(1);
        for round in 0..50_000 {
            let mut text = [0; 64];
            for byte in &mut text {
                let range = if rng.one_in(12) { 0..=255 } else { 48..=57 };
                *byte = rng.within(range) as u8;
            }
            let mask = |text: &[u8], is_wanted: fn(&u8) -> bool| {
                text.iter().rev().fold(0, |mask, byte| 2 * mask + u64::from(is_wanted(byte)))
            };
            let blanks = mask(&text, u8::is_ascii_whitespace);
            assert_eq!([super::blanks(&text), portable::blanks(&text)], [blanks; 2]);

            let mut short = [0; 16];
            short.copy_from_slice(&text[..16]);
            let points = mask(&short, |&byte| byte == b'.') as u32;
            assert_eq!([super::points(&short), portable::points(&short)], [points; 2]);

            let len = round % 17;
            let digit = |byte: u8| char::from(byte).to_digit(10).map(u64::from);
            let number =
                short[16 - len..].iter().try_fold(0, |sum, &byte| Some(10 * sum + digit(byte)?));
            assert_eq!([super::number(&short, len), portable::number(&short, len)], [number; 2]);
        }
    }
}
