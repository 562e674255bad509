//! Runs of numbers to and from text, with no branch on a number's length.

#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;

const GROUP: u64 = 100_000_000;
/// How many numbers `format_lines` takes, and the room that they need.
pub const BATCH: usize = 256;
pub const TEXT: usize = 21 * BATCH + 32;
/// Those of two batches of numbers, and of one more block.
const EDGES: usize = 4 * BATCH + 64;

/// Parses numbers two at a time from `at`, which must not be inside one, and tells how many.
/// Stops before anything unusual, and near either end of the text.
///
/// # Safety
/// The processor must have AVX2, BMI1 and POPCNT.
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub unsafe fn parse_pairs(text: &[u8], at: &mut usize, values: &mut [u64]) -> usize {
    // Numbers are loaded by their last 32 bytes, which may begin before `at`.
    let text = text.get(at.wrapping_sub(32)..).unwrap_or_default();
    // First where each number starts and ends, so that parsing one never waits for another.
    let mut edges = [0; EDGES];
    let found = find_edges(text, 2 * values.len().min(2 * BATCH), &mut edges);
    let mut count = parse_short(text, &edges[..found], values);
    for (pair, edges) in
        values[count..].chunks_exact_mut(2).zip(edges[2 * count..found].chunks_exact(4))
    {
        let lens = ((edges[1] - edges[0]) as usize, (edges[3] - edges[2]) as usize);
        if lens.0 | lens.1 >= 32 {
            break;
        }
        let a = load(text, edges[1] as usize - 32);
        let b = load(text, edges[3] as usize - 32);
        let fours = _mm256_packus_epi32(fours(a, lens.0), fours(b, lens.1));
        let eights = _mm256_madd_epi16(fours, _mm256_set1_epi32(0x1_2710));
        let upper = _mm256_mul_epu32(eights, _mm256_set1_epi64x(GROUP as i64));
        let halves: [u64; 4] =
            std::mem::transmute(_mm256_add_epi64(upper, _mm256_srli_epi64(eights, 32)));
        let join = |high: u64, low: u64| high.checked_mul(GROUP * GROUP)?.checked_add(low);
        match (join(halves[0], halves[2]), join(halves[1], halves[3])) {
            (Some(a), Some(b)) => pair.copy_from_slice(&[a, b]),
            _ => break,
        }
        count += 2;
    }
    *at += edges[..2 * count].last().map_or(0, |&end| end as usize - 32);
    count
}

/// Lists the starts and ends of numbers after the first 32 bytes, until it has as many as `wanted`
/// or comes near anything else. Tells how many.
#[inline(always)]
unsafe fn find_edges(text: &[u8], wanted: usize, edges: &mut [u16; EDGES]) -> usize {
    /// The places of each byte's bits.
    static BITS: [[u16; 8]; 256] = {
        let mut bits = [[0; 8]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            let below = (index / 8) & ((1_usize << (index % 8)) - 1);
            bits[index / 8][below.count_ones() as usize] = index as u16 % 8;
            index += 1;
        }
        bits
    };
    let mut found = 0;
    let mut carry = 0;
    let mut from = 32;
    while found < wanted && from + 64 <= text.len().min(60_000) {
        let low = classify(load(text, from));
        let high = classify(load(text, from + 32));
        let digits = low.0 | (high.0 << 32);
        let blanks = low.1 | (high.1 << 32);
        if digits | blanks != u64::MAX {
            break;
        }
        let changes = digits ^ ((digits << 1) | carry);
        carry = digits >> 63;
        if changes.count_ones() <= 8 {
            // Eight whatever the count, which spares a branch that cannot be predicted.
            let mut rest = changes;
            for edge in &mut edges[found..found + 8] {
                *edge = from as u16 + rest.trailing_zeros() as u16;
                rest &= rest.wrapping_sub(1);
            }
            found += changes.count_ones() as usize;
        } else {
            let mut places = _mm_set1_epi16(from as i16);
            for byte in changes.to_le_bytes() {
                let bits = _mm_loadu_si128(BITS[usize::from(byte)].as_ptr().cast());
                // A block adds at most 64 to fewer than `wanted`.
                _mm_storeu_si128(edges.as_mut_ptr().add(found).cast(), _mm_add_epi16(bits, places));
                places = _mm_add_epi16(places, _mm_set1_epi16(8));
                found += byte.count_ones() as usize;
            }
        }
        from += 64;
    }
    found
}

/// Parses numbers four at a time while they have at most eight digits, and tells how many.
#[inline(always)]
unsafe fn parse_short(text: &[u8], edges: &[u16], values: &mut [u64]) -> usize {
    let mut count = 0;
    for (four, edges) in values.chunks_exact_mut(4).zip(edges.chunks_exact(8)) {
        let bounds = _mm256_cvtepu16_epi32(_mm_loadu_si128(edges.as_ptr().cast()));
        let lens = _mm256_slli_epi64(_mm256_sub_epi32(_mm256_srli_epi64(bounds, 32), bounds), 32);
        let spare = _mm256_sub_epi64(_mm256_set1_epi64x(64), _mm256_srli_epi64(lens, 29));
        if _mm256_movemask_pd(_mm256_castsi256_pd(spare)) != 0 {
            break;
        }
        // Every number ends within the text, and after its first 32 bytes.
        let last = |edge: usize| {
            text.as_ptr().add(edges[edge] as usize - 8).cast::<i64>().read_unaligned()
        };
        let masks = _mm256_sllv_epi64(_mm256_set1_epi8(0x0f), spare);
        let fours = to_fours(_mm256_and_si256(
            _mm256_setr_epi64x(last(1), last(3), last(5), last(7)),
            masks,
        ));
        let upper = _mm256_mul_epu32(fours, _mm256_set1_epi64x(10_000));
        _mm256_storeu_si256(
            four.as_mut_ptr().cast(),
            _mm256_add_epi64(upper, _mm256_srli_epi64(fours, 32)),
        );
        count += 4;
    }
    count
}

#[inline(always)]
unsafe fn load(bytes: &[u8], at: usize) -> __m256i {
    _mm256_loadu_si256(bytes[at..at + 32].as_ptr().cast())
}

/// A bit for each digit, and a bit for each space, LF or CR.
#[inline(always)]
unsafe fn classify(bytes: __m256i) -> (u64, u64) {
    let moved = _mm256_add_epi8(bytes, _mm256_set1_epi8((0x80 - b'0') as i8));
    let digits = _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MIN + 10), moved);
    // Each of these blanks finds itself in a table indexed by its low four bits.
    let table = _mm256_setr_epi64x(0x20, 0x0d00_000a_0000, 0x20, 0x0d00_000a_0000);
    let blanks = _mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(table, bytes));
    (_mm256_movemask_epi8(digits) as u32 as u64, _mm256_movemask_epi8(blanks) as u32 as u64)
}

/// The last `len` bytes, as eight numbers of four digits.
#[inline(always)]
unsafe fn fours(bytes: __m256i, len: usize) -> __m256i {
    const MASKS: &[u8; 64] = &{
        let mut masks = [0; 64];
        let mut at = 32;
        while at < 64 {
            masks[at] = 0x0f;
            at += 1;
        }
        masks
    };
    to_fours(_mm256_and_si256(bytes, load(MASKS, len)))
}

#[inline(always)]
unsafe fn to_fours(digits: __m256i) -> __m256i {
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(0x010a));
    _mm256_madd_epi16(pairs, _mm256_set1_epi32(0x1_0064))
}

/// At most [`BATCH`] numbers, each on a line.
///
/// # Safety
/// The processor must have AVX2.
#[target_feature(enable = "avx2")]
pub unsafe fn format_lines<'a>(values: &[u64], text: &'a mut [u8; TEXT]) -> &'a [u8] {
    let mut at = TEXT;
    // Backwards, so that each number covers the leading zeros of the one after it.
    for &value in values.iter().rev() {
        let high = value / GROUP;
        let low = value % GROUP;
        let eights =
            _mm256_setr_epi64x(0, (high / GROUP) as i64, (high % GROUP) as i64, low as i64);
        // Multiplying and shifting divides every lane at once: by 10,000, by 100, then by 10.
        let upper =
            _mm256_srli_epi64(_mm256_mul_epu32(eights, _mm256_set1_epi64x(0xd1b7_1759)), 45);
        let lower = _mm256_sub_epi32(eights, _mm256_mul_epu32(upper, _mm256_set1_epi64x(10_000)));
        let fours = _mm256_or_si256(upper, _mm256_slli_epi64(lower, 32));
        let upper = _mm256_srli_epi16(_mm256_mulhi_epu16(fours, _mm256_set1_epi16(5243)), 3);
        let lower = _mm256_sub_epi16(fours, _mm256_mullo_epi16(upper, _mm256_set1_epi16(100)));
        let pairs = _mm256_or_si256(upper, _mm256_slli_epi32(lower, 16));
        let upper = _mm256_mulhi_epu16(pairs, _mm256_set1_epi16(6554));
        let lower = _mm256_sub_epi16(pairs, _mm256_mullo_epi16(upper, _mm256_set1_epi16(10)));
        let digits = _mm256_or_si256(upper, _mm256_slli_epi16(lower, 8));

        let nonzero = _mm256_movemask_epi8(_mm256_cmpgt_epi8(digits, _mm256_setzero_si256()));
        let line = &mut text[at - 33..at];
        _mm256_storeu_si256(
            line.as_mut_ptr().cast(),
            _mm256_or_si256(digits, _mm256_set1_epi8(0x30)),
        );
        line[32] = b'\n';
        at -= 33 - (nonzero | i32::MIN).trailing_zeros() as usize;
    }
    &text[at..]
}
