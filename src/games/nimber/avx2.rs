//! Many nim products at once, by the recursion that defines them.
//!
//! A vector holds the same hexadecimal digit of 32 numbers, one in each byte. Digits are multiplied
//! by adding logarithms, from tables that fit in a vector.

use std::arch::x86_64::*;
use std::mem::transmute;

/// How many products are made at once.
pub const PAIRS: usize = 32;

/// The powers of 4, which are all the digits but 0.
const POWERS: [u8; 16] = [1, 4, 6, 14, 5, 2, 8, 11, 7, 10, 3, 12, 13, 9, 15, 0];
/// That of 0 keeps its top bit in any sum, and such an index finds 0 in any table.
const LOGARITHMS: [u8; 16] = [255, 0, 5, 10, 1, 4, 2, 8, 6, 13, 9, 7, 11, 12, 3, 14];
const TIMES_EIGHT: [u8; 16] = [0, 8, 12, 4, 11, 3, 7, 15, 13, 5, 1, 9, 6, 14, 10, 2];

/// Multiplies `PAIRS` pairs of factors.
///
/// # Safety
/// The processor must have AVX2.
#[target_feature(enable = "avx2")]
pub unsafe fn products(factors: &[u64], products: &mut [u64]) {
    assert!(factors.len() == 2 * PAIRS && products.len() == PAIRS);
    let pairs = factors.as_ptr().cast::<[__m256i; 16]>().read_unaligned();
    let bytes = interleave(interleave(interleave(interleave(pairs))));
    let low_digit = _mm256_set1_epi8(15);
    let mut digits = [[low_digit; 2]; 16];
    for byte in 0..16 {
        digits[byte][0] = _mm256_and_si256(bytes[byte], low_digit);
        digits[byte][1] = _mm256_and_si256(_mm256_srli_epi16(bytes[byte], 4), low_digit);
    }

    let [a, b] = transmute::<[Byte; 16], [Word; 2]>(digits);
    let digits = transmute::<Word, [Byte; 8]>(a.times(b));

    let mut bytes = [low_digit; 8];
    for byte in 0..8 {
        bytes[byte] = _mm256_or_si256(digits[byte][0], _mm256_slli_epi16(digits[byte][1], 4));
    }
    let fours = interleave(interleave(interleave(bytes)));
    for (four, place) in fours.iter().zip(products.chunks_exact_mut(4)) {
        // The even products are in one half of the vector, and the odd ones in the other.
        let in_order = _mm256_permute4x64_epi64(*four, 0b11_01_10_00);
        _mm256_storeu_si256(place.as_mut_ptr().cast(), in_order);
    }
}

/// Alternates the bytes of the first vectors with those of the last. Done log2(N) times, it makes
/// rows of columns, in each half of the vectors.
#[inline(always)]
unsafe fn interleave<const N: usize>(vectors: [__m256i; N]) -> [__m256i; N] {
    let mut mixed = vectors;
    for index in 0..N / 2 {
        mixed[2 * index] = _mm256_unpacklo_epi8(vectors[index], vectors[N / 2 + index]);
        mixed[2 * index + 1] = _mm256_unpackhi_epi8(vectors[index], vectors[N / 2 + index]);
    }
    mixed
}

type Byte = [__m256i; 2];
type Word = [[[Byte; 2]; 2]; 2];

/// 32 nimbers of one width. Every method needs AVX2.
trait Nimbers: Copy {
    unsafe fn plus(self, other: Self) -> Self;
    unsafe fn times(self, other: Self) -> Self;
    /// Times the highest power of two of this width.
    unsafe fn times_top(self) -> Self;
}

impl Nimbers for __m256i {
    #[inline(always)]
    unsafe fn plus(self, other: Self) -> Self {
        _mm256_xor_si256(self, other)
    }

    #[inline(always)]
    unsafe fn times(self, other: Self) -> Self {
        let sum = _mm256_adds_epu8(look_up(LOGARITHMS, self), look_up(LOGARITHMS, other));
        // Below 15 the difference wraps round, and so is the larger.
        look_up(POWERS, _mm256_min_epu8(sum, _mm256_sub_epi8(sum, _mm256_set1_epi8(15))))
    }

    #[inline(always)]
    unsafe fn times_top(self) -> Self {
        look_up(TIMES_EIGHT, self)
    }
}

/// The low half, then the high one.
impl<Half: Nimbers> Nimbers for [Half; 2] {
    #[inline(always)]
    unsafe fn plus(self, other: Self) -> Self {
        [self[0].plus(other[0]), self[1].plus(other[1])]
    }

    #[inline(always)]
    unsafe fn times(self, other: Self) -> Self {
        let low = self[0].times(other[0]);
        let high = self[1].times(other[1]).times_top();
        let mixed = self[0].plus(self[1]).times(other[0].plus(other[1]));
        [low.plus(high), low.plus(mixed)]
    }

    #[inline(always)]
    unsafe fn times_top(self) -> Self {
        [self[1].times_top().times_top(), self[0].plus(self[1]).times_top()]
    }
}

#[inline(always)]
unsafe fn look_up(table: [u8; 16], indices: __m256i) -> __m256i {
    _mm256_shuffle_epi8(transmute::<[[u8; 16]; 2], __m256i>([table; 2]), indices)
}
