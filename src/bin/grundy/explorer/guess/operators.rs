//! What formulas are made of. Each operator has its value, its words and its code. In a template,
//! `{x}` and `{y}` stand for the operands. A value is `None` where it is not defined.

use grundy::games::nimber::Multiplier;
use std::sync::LazyLock;

use super::functions::{self, Int};

pub struct Unary {
    /// Of the function, in words and in code.
    pub name: &'static str,
    pub meaning: &'static str,
    pub cost: u32,
    pub apply: fn(u64) -> Option<u64>,
    /// The function that code calls, which is slower and reaches further.
    pub in_code: fn(Int) -> Int,
}

pub struct Binary {
    pub words: &'static str,
    pub code: &'static str,
    /// How tightly its words bind; `CALL` if they need no brackets around them or inside.
    pub precedence: u8,
    pub commutes: bool,
    pub apply: fn(u64, u64) -> Option<u64>,
    /// Where it has a meaning for negative numbers too.
    signed: Option<fn(Int, Int) -> Option<Int>>,
}

pub const CALL: u8 = 9;

const fn unary(
    name: &'static str,
    meaning: &'static str,
    cost: u32,
    apply: fn(u64) -> Option<u64>,
    in_code: fn(Int) -> Int,
) -> Unary {
    Unary { name, meaning, cost, apply, in_code }
}

#[rustfmt::skip]
pub static UNARY: [Unary; 21] = [
    unary("lowest_bit", "the lowest one bit", 1, |x| Some(x & x.wrapping_neg()), functions::lowest_bit),
    unary("bit_length", "the number of binary digits", 1, |x| Some(u64::from(64 - x.leading_zeros())), functions::bit_length),
    unary("trailing_zeros", "how often 2 divides it", 1, |x| (x > 0).then(|| x.trailing_zeros().into()), functions::trailing_zeros),
    unary("trailing_ones", "the number of one bits at its end", 1, |x| Some(x.trailing_ones().into()), functions::trailing_ones),
    unary("count_ones", "the number of one bits", 1, |x| Some(x.count_ones().into()), functions::count_ones),
    unary("odd_part", "what is left after halving while it is even", 1, |x| x.checked_shr(x.trailing_zeros()), functions::odd_part),
    unary("square", "", 1, |x| x.checked_mul(x), functions::square),
    unary("sqrt", "the square root, rounded down", 1, |x| Some(x.isqrt()), functions::sqrt),
    unary("triangular_root", "the largest k with k(k + 1) / 2 ≤ it", 1, |x| Some(((x.checked_mul(8)? + 1).isqrt() - 1) / 2), functions::triangular_root),
    unary("times_phi", "it times the golden ratio, rounded down", 1, |x| beatty(x, 1), functions::times_phi),
    unary("prime_factors", "how many it has, with repeats", 1, |x| Some(factors(x)?.count() as u64), functions::prime_factors),
    unary("least_prime_factor", "1 for 1", 1, |x| Some(factors(x)?.next().unwrap_or(1)), functions::least_prime_factor),
    unary("primes_up_to", "how many there are", 1, |x| SIEVE.get(x as usize).map(|entry| entry.primes_up_to.into()), functions::primes_up_to),
    unary("two_to_the", "", 1, |x| (x < 64).then(|| 1 << x), functions::two_to_the),
    unary("highest_bit", "the highest one bit", 2, |x| Some(1 << x.checked_ilog2()?), functions::highest_bit),
    unary("distinct_prime_factors", "how many it has", 2, |x| Some(exponents(x)?.len() as u64), functions::distinct_prime_factors),
    unary("greatest_prime_factor", "1 for 1", 2, |x| Some(factors(x)?.last().unwrap_or(1)), functions::greatest_prime_factor),
    unary("divisors", "how many it has", 2, |x| Some(exponents(x)?.iter().map(|power| power + 1).product()), functions::divisors),
    unary("xor_of_exponents", "of its prime factors", 2, |x| Some(exponents(x)?.iter().fold(0, |total, power| total ^ power)), functions::xor_of_exponents),
    unary("over_root_two", "it divided by √2, rounded down", 2, |x| Some((x.checked_mul(x)? / 2).isqrt()), functions::over_root_two),
    unary("least_fibonacci_term", "in its greedy sum of Fibonacci numbers", 2, least_fibonacci_term, functions::least_fibonacci_term),
];

const fn infix(
    words: &'static str,
    code: &'static str,
    precedence: u8,
    commutes: bool,
    apply: fn(u64, u64) -> Option<u64>,
) -> Binary {
    Binary { words, code, precedence, commutes, apply, signed: None }
}

const fn call(words: &'static str, commutes: bool, apply: fn(u64, u64) -> Option<u64>) -> Binary {
    infix(words, words, CALL, commutes, apply)
}

impl Binary {
    const fn signed(self, signed: fn(Int, Int) -> Option<Int>) -> Binary {
        Binary { signed: Some(signed), ..self }
    }

    pub fn is(&self, other: &Binary) -> bool {
        std::ptr::eq(self, other)
    }

    #[inline]
    pub fn on(&self, x: Int, y: Int) -> Option<Int> {
        match self.signed {
            Some(signed) => signed(x, y),
            None => (self.apply)(x.try_into().ok()?, y.try_into().ok()?).map(Int::from),
        }
    }
}

impl Unary {
    pub fn on(&self, x: Int) -> Option<Int> {
        let beyond = || {
            (x >= SIEVED as Int
                && x < 1 << 60
                && !["two_to_the", "primes_up_to"].contains(&self.name))
            .then(|| (self.in_code)(x))
        };
        (self.apply)(x.try_into().ok()?).map(Int::from).or_else(beyond)
    }
}

pub static ADD: Binary =
    infix("{x} + {y}", "{x} + {y}", 4, true, u64::checked_add).signed(Int::checked_add);
pub static SUBTRACT: Binary =
    infix("{x} - {y}", "{x} - {y}", 4, false, u64::checked_sub).signed(Int::checked_sub);
pub static MULTIPLY: Binary =
    infix("{x} · {y}", "{x} * {y}", 5, true, u64::checked_mul).signed(Int::checked_mul);
pub static DIVIDE: Binary = infix("⌊{x} / {y}⌋", "{x} / {y}", 5, false, u64::checked_div);
pub static MODULO: Binary = infix("{x} mod {y}", "{x} % {y}", 5, false, u64::checked_rem);
pub static XOR: Binary = infix("{x} xor {y}", "{x} ^ {y}", 3, true, |x, y| Some(x ^ y));
pub static OR: Binary = infix("{x} | {y}", "{x} | {y}", 3, true, |x, y| Some(x | y));
pub static AND: Binary = infix("{x} & {y}", "{x} & {y}", 3, true, |x, y| Some(x & y));
pub static MIN: Binary =
    infix("min({x}, {y})", "minimum({x}, {y})", CALL, true, |x, y| Some(x.min(y)))
        .signed(|x, y| Some(x.min(y)));
pub static MAX: Binary =
    infix("max({x}, {y})", "maximum({x}, {y})", CALL, true, |x, y| Some(x.max(y)))
        .signed(|x, y| Some(x.max(y)));
pub static DISTANCE: Binary =
    infix("distance({x}, {y})", "distance({x}, {y})", CALL, true, |x, y| Some(x.abs_diff(y)))
        .signed(|x, y| Some((x - y).abs()));

/// These give 1 or 0, and stand only in conditions.
pub static EQUALS: Binary =
    infix("{x} = {y}", "{x} == {y}", 2, true, |x, y| Some(u64::from(x == y)))
        .signed(|x, y| Some((x == y).into()));
pub static AT_MOST: Binary =
    infix("{x} ≤ {y}", "{x} <= {y}", 2, false, |x, y| Some(u64::from(x <= y)))
        .signed(|x, y| Some((x <= y).into()));
pub static DIFFERS: Binary =
    infix("{x} ≠ {y}", "{x} != {y}", 2, true, |x, y| Some(u64::from(x != y)))
        .signed(|x, y| Some((x != y).into()));
pub static EXCEEDS: Binary =
    infix("{x} > {y}", "{x} > {y}", 2, false, |x, y| Some(u64::from(x > y)))
        .signed(|x, y| Some((x > y).into()));
pub static BOTH: Binary = infix("{x} and {y}", "{x} && {y}", 1, true, |x, y| Some(x & y));

pub static GCD: Binary = call("gcd({x}, {y})", true, |mut x, mut y| {
    while y > 0 {
        (x, y) = (y, x % y);
    }
    Some(x)
});
pub static NIM_PRODUCT: Binary = call("nim_product({x}, {y})", true, |x, y| {
    static MULTIPLIER: LazyLock<Multiplier> = LazyLock::new(Multiplier::new);
    Some(MULTIPLIER.product(x, y))
});
pub static LOGARITHM: Binary =
    call("log({x}, {y})", false, |x, base| x.checked_ilog(base).map(u64::from));
pub static MULTIPLICITY: Binary = call("times_divisible({x}, {y})", false, |x, by| {
    Some(digits(x, by).position(|digit| digit > 0)? as u64)
});
pub static DIGIT_SUM: Binary =
    call("digit_sum({x}, {y})", false, |x, base| Some(digits(x, base).sum()));
/// The smaller heap of the k-th lost pair, in a game like Wythoff's whose pairs differ by k times `gap`.
pub static BEATTY: Binary = call("beatty({x}, {y})", false, beatty);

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

#[test]
fn each_function_in_code_gives_what_the_search_computes() {
    for operator in &UNARY {
        for x in 1..60 {
            assert_eq!(operator.on(x), Some((operator.in_code)(x)), "{}({x})", operator.name);
        }
    }
}
