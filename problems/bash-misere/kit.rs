//! Past the brute force, the last k outcomes are stepped along until they repeat.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines};

fn parse(input: &mut Strict) -> Vec<(u64, u64)> {
    let mut games = Vec::new();
    while !input.skip_line("0 0") {
        games.push((input.number(1..=100_000_000), input.line_of(1..=100)));
    }
    games
}

fn by_brute_force(target: u64, most: u64) -> bool {
    // A move that reaches the target loses, so it is as good as none.
    Brute::new(|&counter: &u64| (counter + 1..target.min(counter + most + 1)).collect()).wins(&0)
}

fn by_repetition(target: u64, most: u64) -> bool {
    // Bit i of a window tells whether the counter i steps further on is lost. It starts at N - 1.
    let mut windows = vec![1_u128];
    loop {
        let last = windows[windows.len() - 1];
        let next = ((last << 1) | u128::from(last == 0)) % (1 << most);
        if next == windows[0] {
            return windows[(target - 1) as usize % windows.len()] % 2 == 0;
        }
        windows.push(next);
    }
}

fn answer(games: &[(u64, u64)]) -> String {
    lines(games.iter().map(|&(target, most)| {
        let brute = (target <= 1000).then(|| by_brute_force(target, most));
        if agreed(brute, by_repetition(target, most)) { "Tang" } else { "Jiang" }
    }))
}

fn games(rng: &mut Rng, count: u64, top: u64) -> String {
    let game = |_| {
        let target = rng.within(1..=top);
        let most = rng.within(1..=100.min(top / 3));
        let aimed = target - target % (most + 1) + rng.choose(&[0, 1, 1, 2, most / 2]);
        format!("{} {most}", aimed.clamp(1, top))
    };
    lines((0..count).map(game)) + "0 0\n"
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 5, 15))
        .generator("random", |rng| games(rng, 50, 1000))
        .generator("max", |rng| games(rng, 10_000, 100_000_000))
        .run();
}
