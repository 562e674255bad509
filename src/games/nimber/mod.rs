//! Nim multiplication. With XOR for addition, it makes the 64-bit numbers a field.
//!
//! The theorem is from Conway, *On Numbers and Games*, chapter 6.
//!
//! ```
//! assert_eq!(grundy::games::nimber::product(2, 3), 1);
//! ```

#![allow(unsafe_op_in_unsafe_fn)]

#[cfg(target_arch = "x86_64")]
mod avx2;

/// The nim product, in a few thousand steps. For many products, use a [`Multiplier`].
///
/// ```
/// assert_eq!(grundy::games::nimber::product(16, 16), 24);
/// ```
pub fn product(a: u64, b: u64) -> u64 {
    product_within(a, b, 64)
}

/// With F = 2^half: F times a smaller number is the ordinary product, and F times F is F ^ F/2.
fn product_within(a: u64, b: u64, bits: u32) -> u64 {
    if a.min(b) <= 1 {
        return a * b;
    }
    let half = bits / 2;
    let split = |x: u64| (x >> half, x & ((1 << half) - 1));
    let (a_high, a_low) = split(a);
    let (b_high, b_low) = split(b);
    let low = product_within(a_low, b_low, half);
    let mixed = product_within(a_high ^ a_low, b_high ^ b_low, half);
    let high = product_within(product_within(a_high, b_high, half), 1 << (half - 1), half);
    ((mixed ^ low) << half) ^ low ^ high
}

/// Tables that make a product a few dozen steps.
///
/// Every nimber is a polynomial in 2^32, so it changes basis, multiplies without carries (by
/// `pclmulqdq` where the processor has it), and changes back.
///
/// ```
/// assert_eq!(grundy::games::nimber::Multiplier::new().product(8, 8), 13);
/// ```
#[derive(Clone, Debug)]
pub struct Multiplier {
    to_polynomial: Vec<[u64; 256]>,
    from_polynomial: Vec<[u64; 256]>,
}

impl Multiplier {
    /// Builds 48 KiB of tables, in under a millisecond.
    ///
    /// ```
    /// assert_eq!(grundy::games::nimber::Multiplier::new().product(1, 9), 9);
    /// ```
    pub fn new() -> Self {
        let powers: Vec<u64> =
            std::iter::successors(Some(1), |&power| Some(product(power, 1 << 32)))
                .take(128)
                .collect();
        // Gaussian elimination, on each power beside its polynomial.
        let mut rows: Vec<(u64, u64)> =
            (0..64).map(|degree| (powers[degree], 1 << degree)).collect();
        for bit in 0..64 {
            rows[bit..].sort_by_key(|row| !row.0 >> bit & 1);
            let pivot = rows[bit];
            for row in rows.iter_mut().filter(|row| row.0 >> bit & 1 == 1 && **row != pivot) {
                *row = (row.0 ^ pivot.0, row.1 ^ pivot.1);
            }
        }
        let polynomials: Vec<u64> = rows.iter().map(|row| row.1).collect();
        Multiplier {
            to_polynomial: byte_tables(&polynomials),
            from_polynomial: byte_tables(&powers),
        }
    }

    /// The nim product.
    ///
    /// ```
    /// let square = grundy::games::nimber::Multiplier::new().product(1 << 63, 1 << 63);
    /// assert_eq!(square, 16_017_865_340_936_038_689);
    /// ```
    pub fn product(&self, a: u64, b: u64) -> u64 {
        let a = map(&self.to_polynomial, a);
        let b = map(&self.to_polynomial, b);
        let polynomial = carryless(a, b);
        map(&self.from_polynomial, polynomial as u64)
            ^ map(&self.from_polynomial[8..], (polynomial >> 64) as u64)
    }

    /// Multiplies the factors in pairs, as far as both slices go. This is faster than one by one,
    /// since it uses AVX2 where the processor has it.
    ///
    /// ```
    /// let mut products = [0; 2];
    /// grundy::games::nimber::Multiplier::new().products(&[2, 2, 4, 4], &mut products);
    /// assert_eq!(products, [3, 6]);
    /// ```
    pub fn products(&self, factors: &[u64], products: &mut [u64]) {
        let count = products.len().min(factors.len() / 2);
        let done = products_in_bulk(&factors[..2 * count], products);
        for pair in done..count {
            products[pair] = self.product(factors[2 * pair], factors[2 * pair + 1]);
        }
    }
}

impl Default for Multiplier {
    fn default() -> Self {
        Self::new()
    }
}

/// Tells how many products it made.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn products_in_bulk(factors: &[u64], products: &mut [u64]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        let mut done = 0;
        for factors in factors.chunks_exact(2 * avx2::PAIRS) {
            // SAFETY: the processor has AVX2.
            unsafe { avx2::products(factors, &mut products[done..done + avx2::PAIRS]) };
            done += avx2::PAIRS;
        }
        return done;
    }
    0
}

/// The linear map with these images of the bits, a byte at a time.
fn byte_tables(images: &[u64]) -> Vec<[u64; 256]> {
    let table = |images: &[u64]| {
        let mut table = [0; 256];
        for byte in 1..256_usize {
            table[byte] = table[byte & (byte - 1)] ^ images[byte.trailing_zeros() as usize];
        }
        table
    };
    images.chunks(8).map(table).collect()
}

#[inline(always)]
fn map(tables: &[[u64; 256]], value: u64) -> u64 {
    (0..8).fold(0, |image, byte| image ^ tables[byte][usize::from((value >> (8 * byte)) as u8)])
}

fn carryless(a: u64, b: u64) -> u128 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("pclmulqdq") {
        #[target_feature(enable = "pclmulqdq")]
        unsafe fn wide(a: u64, b: u64) -> u128 {
            use std::arch::x86_64::{_mm_clmulepi64_si128, _mm_set_epi64x};
            let both = _mm_set_epi64x(a as i64, b as i64);
            std::mem::transmute(_mm_clmulepi64_si128(both, both, 1))
        }
        // SAFETY: the processor has this instruction.
        return unsafe { wide(a, b) };
    }
    portable_carryless(a, b)
}

fn portable_carryless(a: u64, b: u64) -> u128 {
    let mut multiples = [0; 16];
    for digit in 1..16 {
        multiples[digit] = (multiples[digit / 2] << 1) ^ (u128::from(a) * (digit % 2) as u128);
    }
    (0..16).rev().fold(0, |sum, place| (sum << 4) ^ multiples[(b >> (4 * place)) as usize % 16])
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_paths_multiply_bit_by_bit() {
        let factors = crate::kit::Rng::new(1).list(600..=600, 0..=u64::MAX);
        for pair in factors.chunks(2) {
            let (a, b) = (pair[0], pair[1]);
            let mut product = 0;
            for bit in (0..64).filter(|bit| (b >> bit) % 2 == 1) {
                product ^= u128::from(a) << bit;
            }
            assert_eq!(super::portable_carryless(a, b), product);
            assert_eq!(super::carryless(a, b), product);
        }
    }
}
