//! Past the definition, products are sums of products of single bits.

use grundy::kit::{Kit, Rng, Strict, agreed, least_missing, lines};

fn parse(input: &mut Strict) -> Vec<(u64, u64)> {
    (0..input.line_of(1..=1_000_000))
        .map(|_| (input.number(0..=u64::MAX), input.line_of(0..=u64::MAX)))
        .collect()
}

fn pairs(rng: &mut Rng, count: u64, number: fn(&mut Rng) -> u64) -> String {
    format!("{count}\n{}", lines((0..count).map(|_| format!("{} {}", number(rng), number(rng)))))
}

fn by_definition() -> Vec<[u64; 20]> {
    let mut table = vec![[0; 20]; 20];
    for (a, b) in (0..400).map(|index| (index / 20, index % 20)) {
        let smaller = (0..a).flat_map(|x| (0..b).map(move |y| (x, y)));
        table[a][b] = least_missing(smaller.map(|(x, y)| table[x][b] ^ table[a][y] ^ table[x][y]));
    }
    table
}

fn bits(number: u64) -> impl Iterator<Item = usize> {
    (0..64).filter(move |bit| number >> bit & 1 == 1)
}

/// 2^i times 2^j. Different Fermat powers multiply as usual, and F times F is F + F/2.
fn of_bits(i: usize, j: usize, known: &mut [[u64; 64]; 64]) -> u64 {
    if i & j == 0 {
        return 1 << (i | j);
    }
    let shared = 1 << (usize::BITS - 1 - (i & j).leading_zeros());
    if known[i][j] == 0 {
        let rest = bits(of_bits(i ^ shared, j ^ shared, known));
        known[i][j] = rest.fold(0, |sum, bit| {
            sum ^ of_bits(bit, shared, known) ^ of_bits(bit, shared - 1, known)
        });
    }
    known[i][j]
}

fn answer(pairs: &[(u64, u64)]) -> String {
    // The products of hexadecimal digits, each indexed by 16 * place + digit.
    let (mut known, mut digits) = ([[0; 64]; 64], vec![[0; 256]; 256]);
    let lowest =
        |index: usize| (index / 16 * 4 + index.trailing_zeros() as usize, index & (index - 1));
    for (a, b) in (0..1 << 16)
        .map(|index| (index / 256, index % 256))
        .filter(|(a, b)| a % 16 > 0 && b % 16 > 0)
    {
        let (i, x) = lowest(a);
        let (j, y) = lowest(b);
        digits[a][b] = of_bits(i, j, &mut known) ^ digits[x][b] ^ digits[a][y] ^ digits[x][y];
    }
    let indices = |number: u64| {
        std::array::from_fn::<usize, 16, _>(|place| {
            16 * place + (number >> (4 * place)) as usize % 16
        })
    };
    let small = by_definition();
    lines(pairs.iter().map(|&(a, b)| {
        let rows = indices(a).map(|row| &digits[row]);
        let columns = indices(b);
        let sum = rows
            .iter()
            .fold(0, |sum, row| columns.iter().fold(sum, |sum, &column| sum ^ row[column]));
        agreed((a.max(b) < 20).then(|| small[a as usize][b as usize]), sum)
    }))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| pairs(rng, 20, |rng| rng.within(0..=19)))
        .generator("random", |rng| {
            pairs(rng, 100, |rng| rng.within(0..=u64::MAX) >> rng.within(0..=63))
        })
        .generator("max", |rng| pairs(rng, 1_000_000, |rng| rng.within(0..=u64::MAX)))
        .run();
}
