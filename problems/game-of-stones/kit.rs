//! Past the brute force, each heap's Grundy value is searched over the amounts that it has lost.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_balanced, least_missing, lines};
use std::collections::HashMap;

/// Its size, and as bits the amounts that may not be taken again.
type Heap = (u64, u64);

fn parse(input: &mut Strict) -> Vec<u64> {
    (0..input.line_of(1..=1_000_000)).map(|_| input.line_of(1..=60)).collect()
}

/// Amounts above what is left are forgotten.
fn options((size, used): Heap) -> impl Iterator<Item = Heap> {
    let free = (1..=size).filter(move |amount| used >> amount & 1 == 0);
    free.map(move |amount| (size - amount, (used | 1 << amount) % (2 << (size - amount))))
}

fn moves(heaps: &[Heap]) -> Vec<Vec<Heap>> {
    let mut positions = Vec::new();
    for (index, &heap) in heaps.iter().enumerate() {
        positions.extend(
            options(heap).map(|option| [&heaps[..index], &[option], &heaps[index + 1..]].concat()),
        );
    }
    positions
}

fn value(heap: Heap, known: &mut HashMap<Heap, u64>) -> u64 {
    if let Some(&value) = known.get(&heap) {
        return value;
    }
    let least = least_missing(options(heap).map(|option| value(option, known)));
    known.insert(heap, least);
    least
}

fn values(sizes: &[u64]) -> Vec<u64> {
    let mut known = HashMap::new();
    sizes.iter().map(|&size| value((size, 0), &mut known)).collect()
}

fn answer(sizes: &[u64]) -> String {
    let is_small = sizes.len() <= 4 && sizes.iter().sum::<u64>() <= 28;
    let search = || {
        !Brute::new(|heaps: &Vec<Heap>| moves(heaps))
            .wins(&sizes.iter().map(|&size| (size, 0)).collect())
    };
    lines([if agreed(is_small.then(search), is_balanced(&values(sizes))) { "YES" } else { "NO" }])
}

/// If it is to be lost, the last heaps are drawn again until it is.
fn heaps(rng: &mut Rng, count: u64, top: u64, is_lost: bool) -> String {
    let table = values(&Vec::from_iter(0..=top));
    let mut sizes = rng.list(count - 3..=count - 3, 1..=top);
    let total = sizes.iter().fold(0, |total, &size| total ^ table[size as usize]);
    loop {
        let last = rng.list(3..=3, 1..=top);
        if !is_lost || last.iter().fold(total, |total, &size| total ^ table[size as usize]) == 0 {
            sizes.extend(last);
            return format!("{count}\n{}", lines(sizes));
        }
    }
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| {
            let count = rng.within(3..=4);
            let is_lost = rng.one_in(2);
            heaps(rng, count, 9, is_lost)
        })
        .generator("random", |rng| heaps(rng, 30, 60, true))
        .generator("max", |rng| heaps(rng, 1_000_000, 60, false))
        .generator("max-lost", |rng| heaps(rng, 1_000_000, 60, true))
        .run();
}
