//! What formulas are made of. Each operator has its value, its words and its Rust code. In a
//! template, `{x}` and `{y}` stand for the operands. A value is `None` where it is not defined.

use grundy::games::nimber::Multiplier;
use std::sync::LazyLock;

pub struct Unary {
    /// Of the function, in words and in code.
    pub name: &'static str,
    pub meaning: &'static str,
    pub cost: u32,
    pub apply: fn(u64) -> Option<u64>,
    /// The body of a function of `x`.
    pub code: &'static str,
}

pub struct Binary {
    pub words: &'static str,
    pub code: &'static str,
    /// Of the functions that the code calls.
    pub helpers: &'static str,
    /// How tightly its words bind; `CALL` if they need no brackets around them or inside.
    pub precedence: u8,
    pub commutes: bool,
    pub apply: fn(u64, u64) -> Option<u64>,
}

pub const CALL: u8 = 9;

const fn unary(
    name: &'static str,
    meaning: &'static str,
    cost: u32,
    apply: fn(u64) -> Option<u64>,
    code: &'static str,
) -> Unary {
    Unary { name, meaning, cost, apply, code }
}

/// Expands to the body of a function that goes through the prime factors `p` of `x`, in order.
macro_rules! over_factors {
    ($start:literal, $step:literal, $end:literal) => {
        concat!(
            "let mut rest = x;\nlet mut p = 2;\n", $start,
            "\nwhile rest > 1 {\n    if p > rest / p {\n        p = rest;\n    }\n    if rest % p == 0 {\n        ",
            $step,
            "\n        rest /= p;\n    } else {\n        p += 1;\n    }\n}\n", $end
        )
    };
}

/// Expands to the body of a function that gives the largest `k` for which the condition holds.
macro_rules! largest {
    ($condition:literal) => {
        concat!(
            "let x = x as u128;\nlet mut found = 0;\nfor bit in (0..62).rev() {\n    let k: u128 = found | 1 << bit;\n    if ",
            $condition,
            " {\n        found = k;\n    }\n}\nfound as u64"
        )
    };
}

#[rustfmt::skip]
pub static UNARY: [Unary; 21] = [
    unary("lowest_bit", "the lowest one bit", 1, |x| Some(x & x.wrapping_neg()), "x & x.wrapping_neg()"),
    unary("bit_length", "the number of binary digits", 1, |x| Some(u64::from(64 - x.leading_zeros())), "u64::from(64 - x.leading_zeros())"),
    unary("trailing_zeros", "how often 2 divides it", 1, |x| (x > 0).then(|| x.trailing_zeros().into()), "u64::from(x.trailing_zeros())"),
    unary("trailing_ones", "the number of one bits at its end", 1, |x| Some(x.trailing_ones().into()), "u64::from(x.trailing_ones())"),
    unary("count_ones", "the number of one bits", 1, |x| Some(x.count_ones().into()), "u64::from(x.count_ones())"),
    unary("odd_part", "what is left after halving while it is even", 1, |x| x.checked_shr(x.trailing_zeros()), "x >> x.trailing_zeros()"),
    unary("square", "", 1, |x| x.checked_mul(x), "x * x"),
    unary("sqrt", "the square root, rounded down", 1, |x| Some(x.isqrt()), largest!("k * k <= x")),
    unary("triangular_root", "the largest k with k(k + 1) / 2 ≤ it", 1, |x| Some(((x.checked_mul(8)? + 1).isqrt() - 1) / 2), largest!("k * (k + 1) / 2 <= x")),
    unary("times_phi", "it times the golden ratio, rounded down", 1, |x| beatty(x, 1), largest!("k * k <= x * k + x * x")),
    unary("prime_factors", "how many it has, with repeats", 1, |x| Some(factors(x)?.count() as u64), over_factors!("let mut count = 0;", "count += 1;", "count")),
    unary("least_prime_factor", "1 for 1", 1, |x| Some(factors(x)?.next().unwrap_or(1)), "(2..).take_while(|p| p * p <= x).find(|p| x % p == 0).unwrap_or(x)"),
    unary("primes_up_to", "how many there are", 1, |x| SIEVE.get(x as usize).map(|entry| entry.primes_up_to.into()), "(2..=x).filter(|&k| (2..).take_while(|p| p * p <= k).all(|p| k % p != 0)).count() as u64"),
    unary("two_to_the", "", 1, |x| (x < 64).then(|| 1 << x), "1 << x"),
    unary("highest_bit", "the highest one bit", 2, |x| Some(1 << x.checked_ilog2()?), "1 << (63 - x.leading_zeros())"),
    unary("distinct_prime_factors", "how many it has", 2, |x| Some(exponents(x)?.len() as u64), over_factors!("let mut count = 0;", "count += u64::from(rest / p % p != 0);", "count")),
    unary("greatest_prime_factor", "1 for 1", 2, |x| Some(factors(x)?.last().unwrap_or(1)), over_factors!("let mut greatest = 1;", "greatest = p;", "greatest")),
    unary("divisors", "how many it has", 2, |x| Some(exponents(x)?.iter().map(|power| power + 1).product()), "let small = (1..).take_while(|d| d * d <= x).filter(|d| x % d == 0);\nsmall.map(|d| if d * d == x { 1 } else { 2 }).sum()"),
    unary("xor_of_exponents", "of its prime factors", 2, |x| Some(exponents(x)?.iter().fold(0, |total, power| total ^ power)), over_factors!("let mut total = 0;\nlet mut power = 0;", "power += 1;\n        if rest / p % p != 0 {\n            total ^= std::mem::take(&mut power);\n        }", "total")),
    unary("over_root_two", "it divided by √2, rounded down", 2, |x| Some((x.checked_mul(x)? / 2).isqrt()), largest!("2 * k * k <= x * x")),
    unary("least_fibonacci_term", "in its greedy sum of Fibonacci numbers", 2, least_fibonacci_term, "let mut terms = vec![1, 2];\nwhile terms[terms.len() - 1] < x {\n    terms.push(terms[terms.len() - 1] + terms[terms.len() - 2]);\n}\nlet mut rest = x;\nfor &term in terms.iter().rev() {\n    if term < rest {\n        rest -= term;\n    } else if term == rest {\n        break;\n    }\n}\nrest"),
];

const fn infix(
    words: &'static str,
    code: &'static str,
    precedence: u8,
    commutes: bool,
    apply: fn(u64, u64) -> Option<u64>,
) -> Binary {
    Binary { words, code, helpers: "", precedence, commutes, apply }
}

const fn call(
    words: &'static str,
    helpers: &'static str,
    commutes: bool,
    apply: fn(u64, u64) -> Option<u64>,
) -> Binary {
    Binary { words, code: words, helpers, precedence: CALL, commutes, apply }
}

pub static ADD: Binary = infix("{x} + {y}", "{x} + {y}", 4, true, u64::checked_add);
pub static SUBTRACT: Binary = infix("{x} - {y}", "{x} - {y}", 4, false, u64::checked_sub);
pub static MULTIPLY: Binary = infix("{x} · {y}", "{x} * {y}", 5, true, u64::checked_mul);
pub static DIVIDE: Binary = infix("⌊{x} / {y}⌋", "{x} / {y}", 5, false, u64::checked_div);
pub static MODULO: Binary = infix("{x} mod {y}", "{x} % {y}", 5, false, u64::checked_rem);
pub static XOR: Binary = infix("{x} xor {y}", "{x} ^ {y}", 3, true, |x, y| Some(x ^ y));
pub static OR: Binary = infix("{x} | {y}", "{x} | {y}", 3, true, |x, y| Some(x | y));
pub static AND: Binary = infix("{x} & {y}", "{x} & {y}", 3, true, |x, y| Some(x & y));
pub static MIN: Binary =
    infix("min({x}, {y})", "u64::min({x}, {y})", CALL, true, |x, y| Some(x.min(y)));
pub static MAX: Binary =
    infix("max({x}, {y})", "u64::max({x}, {y})", CALL, true, |x, y| Some(x.max(y)));
pub static DISTANCE: Binary =
    infix("distance({x}, {y})", "u64::abs_diff({x}, {y})", CALL, true, |x, y| Some(x.abs_diff(y)));

/// These give 1 or 0, and stand only in conditions.
pub static EQUALS: Binary =
    infix("{x} = {y}", "{x} == {y}", 2, true, |x, y| Some(u64::from(x == y)));
pub static AT_MOST: Binary =
    infix("{x} ≤ {y}", "{x} <= {y}", 2, false, |x, y| Some(u64::from(x <= y)));
pub static BOTH: Binary = infix("{x} and {y}", "{x} && {y}", 1, true, |x, y| Some(x & y));

pub static GCD: Binary = call(
    "gcd({x}, {y})",
    "fn gcd(x: u64, y: u64) -> u64 {\n    if y == 0 { x } else { gcd(y, x % y) }\n}",
    true,
    |mut x, mut y| {
        while y > 0 {
            (x, y) = (y, x % y);
        }
        Some(x)
    },
);
pub static NIM_PRODUCT: Binary = call("nim_product({x}, {y})", NIM_PRODUCT_CODE, true, |x, y| {
    static MULTIPLIER: LazyLock<Multiplier> = LazyLock::new(Multiplier::new);
    Some(MULTIPLIER.product(x, y))
});
pub static LOGARITHM: Binary = call(
    "log({x}, {y})",
    "fn log(x: u64, base: u64) -> u64 {\n    if x < base { 0 } else { 1 + log(x / base, base) }\n}",
    false,
    |x, base| x.checked_ilog(base).map(u64::from),
);
pub static MULTIPLICITY: Binary = call(
    "times_divisible({x}, {y})",
    "fn times_divisible(x: u64, by: u64) -> u64 {\n    if x > 0 && x % by == 0 { 1 + times_divisible(x / by, by) } else { 0 }\n}",
    false,
    |x, by| Some(digits(x, by).position(|digit| digit > 0)? as u64),
);
pub static DIGIT_SUM: Binary = call(
    "digit_sum({x}, {y})",
    "fn digit_sum(x: u64, base: u64) -> u64 {\n    if x == 0 { 0 } else { x % base + digit_sum(x / base, base) }\n}",
    false,
    |x, base| Some(digits(x, base).sum()),
);
/// The smaller heap of the k-th lost pair, in a game like Wythoff's whose pairs differ by k times `gap`.
pub static BEATTY: Binary = call(
    "beatty({x}, {y})",
    "fn beatty(x: u64, gap: u64) -> u64 {
    let [x, gap] = [x as u128, gap as u128];
    let mut found = 0;
    for bit in (0..60).rev() {
        let k: u128 = found | 1 << bit;
        if k * k + gap * x * k <= 2 * x * k + gap * x * x {
            found = k;
        }
    }
    found as u64
}",
    false,
    beatty,
);

const NIM_PRODUCT_CODE: &str = "fn nim_product(x: u64, y: u64) -> u64 {
    if x.min(y) <= 1 {
        return x * y;
    }
    let half = (64 - (x | y).leading_zeros()).next_power_of_two() / 2;
    let mask = (1 << half) - 1;
    let low = nim_product(x & mask, y & mask);
    let mixed = nim_product((x >> half) ^ (x & mask), (y >> half) ^ (y & mask));
    let high = nim_product(nim_product(x >> half, y >> half), 1 << (half - 1));
    ((mixed ^ low) << half) ^ low ^ high
}";

/// ⌊k (2 - gap + √(gap² + 4)) / 2⌋.
fn beatty(k: u64, gap: u64) -> Option<u64> {
    let root = k.checked_mul(k)?.checked_mul(gap * gap + 4)?.isqrt();
    Some((root + 2 * k - gap * k) / 2)
}

/// From the lowest.
fn digits(x: u64, base: u64) -> impl Iterator<Item = u64> {
    let rests = std::iter::successors(Some(x), move |rest| Some(rest / base));
    rests.take_while(|&rest| rest > 0).map(move |rest| rest % base)
}

fn least_fibonacci_term(x: u64) -> Option<u64> {
    grundy::games::fibonacci_nim::winning_move(x, x)
}

#[derive(Clone, Copy, Default)]
struct Sieved {
    least_factor: u32,
    primes_up_to: u32,
}

/// Formulas about primes are defined below this.
const SIEVED: usize = 1 << 21;

static SIEVE: LazyLock<Vec<Sieved>> = LazyLock::new(|| {
    let mut sieve = vec![Sieved::default(); SIEVED];
    let mut primes = 0;
    for number in 2..SIEVED {
        if sieve[number].least_factor == 0 {
            primes += 1;
            sieve[number].least_factor = number as u32;
            for multiple in (number * number..SIEVED).step_by(number) {
                if sieve[multiple].least_factor == 0 {
                    sieve[multiple].least_factor = number as u32;
                }
            }
        }
        sieve[number].primes_up_to = primes;
    }
    sieve
});

/// In order, with repeats.
fn factors(x: u64) -> Option<impl Iterator<Item = u64>> {
    if x == 0 || x >= SIEVED as u64 {
        return None;
    }
    let least = |rest: u64| u64::from(SIEVE[rest as usize].least_factor);
    let rests = std::iter::successors(Some(x), move |&rest| rest.checked_div(least(rest)));
    Some(rests.take_while(|&rest| rest > 1).map(least))
}

fn exponents(x: u64) -> Option<Vec<u64>> {
    let primes: Vec<u64> = factors(x)?.collect();
    Some(primes.chunk_by(|a, b| a == b).map(|run| run.len() as u64).collect())
}
