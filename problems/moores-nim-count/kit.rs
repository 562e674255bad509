//! Past the brute force, the lost layouts are a coefficient of a generating function.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines, spaced};

const MODULUS: u64 = 1_000_000_007;

type Rules = (usize, usize, usize);

fn parse(input: &mut Strict) -> Rules {
    let cells = input.number(2..=10_000);
    let pieces = input.number(2..=cells.min(100));
    input.require(pieces % 2 == 0, "an even number of pieces");
    (cells as usize, pieces as usize, input.line_of(1..=pieces) as usize)
}

fn by_rules((cells, pieces, most): Rules) -> u64 {
    let mut brute = Brute::new(|(layout, mover): &(Vec<usize>, usize)| {
        // Each layout, with how many pieces have moved to make it.
        let mut after = vec![(layout.clone(), 0)];
        for piece in (*mover..pieces).step_by(2) {
            for (before, moved) in after.clone().into_iter().filter(|it| it.1 < most) {
                let free = layout[piece - mover] + 1..layout[piece - mover + 1];
                after.extend(free.map(|cell| {
                    ([&before[..piece], &[cell], &before[piece + 1..]].concat(), moved + 1)
                }));
            }
        }
        after.into_iter().skip(1).map(|(layout, _)| (layout, 1 - mover)).collect()
    });
    let layouts = (0..1_u32 << cells).filter(|set| set.count_ones() as usize == pieces);
    layouts
        .filter(|set| brute.wins(&((0..cells).filter(|cell| set >> cell & 1 == 1).collect(), 0)))
        .count() as u64
}

/// The last coefficient, once the series is divided by (1 - x) so many times.
fn spread(mut series: Vec<u64>, times: usize) -> u64 {
    for index in (0..times).flat_map(|_| 1..series.len()).collect::<Vec<_>>() {
        series[index] = (series[index] + series[index - 1]) % MODULUS;
    }
    series[series.len() - 1]
}

fn by_series((cells, pieces, most): Rules) -> u64 {
    let heaps = pieces / 2;
    let len = cells - pieces + 1;
    let one: Vec<u64> = (0..len).map(|power| u64::from(power == 0)).collect();
    let binomials: Vec<u64> = (0..=heaps as u64)
        .scan(1, |next, k| {
            Some(std::mem::replace(next, *next * (heaps as u64 - k) / (k + 1)) % MODULUS)
        })
        .collect();
    // The lost gaps have F(x) = P(x) F(x^2), where P counts the ways to set the lowest bit.
    let mut lost = one.clone();
    for total in 1..len {
        let counts = (0..=heaps.min(total))
            .filter(|count| count % (most + 1) == 0 && (total - count) % 2 == 0);
        lost[total] =
            counts.map(|count| binomials[count] * lost[(total - count) / 2] % MODULUS).sum::<u64>()
                % MODULUS;
    }
    (spread(one, pieces + 1) + MODULUS - spread(lost, heaps + 1)) % MODULUS
}

fn answer(&rules: &Rules) -> String {
    lines([agreed((rules.0 <= 13).then(|| by_rules(rules)), by_series(rules))])
}

fn rules(
    rng: &mut Rng,
    cells: std::ops::RangeInclusive<u64>,
    heaps: std::ops::RangeInclusive<u64>,
) -> String {
    let cells = rng.within(cells);
    let heaps = rng.within(heaps);
    lines([spaced([cells, 2 * heaps, rng.within(1..=heaps.min(6))])])
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| rules(rng, 6..=13, 1..=3))
        .generator("random", |rng| rules(rng, 100..=2000, 1..=50))
        .generator("max", |rng| rules(rng, 10_000..=10_000, 50..=50))
        .run();
}
