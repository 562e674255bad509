//! Past the brute force, the game is one of turning three coins, or one. Each bottle's value is
//! tabulated, and each move is judged by the whole position that it leaves.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_balanced, least_missing, spaced};

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    let count = input.line_of(1..=10);
    let case = |_| {
        let bottles = input.line_of(2..=21);
        input.line(bottles, 0..=10_000)
    };
    (0..count).map(case).collect()
}

/// In order, each with the position after it. Beans in the last bottle never move, so they go.
fn moves(beans: &[u64]) -> Vec<([usize; 3], Vec<u64>)> {
    let mut moves = Vec::new();
    for i in (0..beans.len()).filter(|&i| beans[i] > 0) {
        for j in i + 1..beans.len() {
            for k in j..beans.len() {
                let mut after = beans.to_vec();
                after[i] -= 1;
                after[j] += 1;
                after[k] += 1;
                after[beans.len() - 1] = 0;
                moves.push(([i, j, k], after));
            }
        }
    }
    moves
}

fn answer(cases: &[Vec<u64>]) -> String {
    let mut from_right = Vec::new();
    for _ in 0..21 {
        let pairs = from_right.iter().flat_map(|a: &u64| from_right.iter().map(move |b| a ^ b));
        from_right.push(least_missing(pairs));
    }
    let mut brute =
        Brute::new(|beans: &Vec<u64>| moves(beans).into_iter().map(|(_, after)| after).collect());
    let mut text = String::new();
    for beans in cases {
        let is_small = beans.len() <= 5 && beans.iter().all(|&count| count <= 2);
        let mut winning = moves(beans);
        winning.retain(|(_, after)| {
            let heads: Vec<u64> = after
                .iter()
                .rev()
                .zip(&from_right)
                .map(|(count, value)| count % 2 * value)
                .collect();
            agreed(is_small.then(|| !brute.wins(after)), is_balanced(&heads))
        });
        let first = winning.first().map_or("-1 -1 -1".to_string(), |(bottles, _)| spaced(bottles));
        text += &format!("{first}\n{}\n", winning.len());
    }
    text
}

fn cases(rng: &mut Rng, count: u64, bottles: std::ops::RangeInclusive<u64>, top: u64) -> String {
    let mut text = format!("{count}\n");
    for _ in 0..count {
        let beans = rng.list(bottles.clone(), 0..=top);
        text += &format!("{}\n{}\n", beans.len(), spaced(&beans));
    }
    text
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| cases(rng, 6, 2..=5, 2))
        .generator("random", |rng| cases(rng, 10, 6..=21, 3))
        .generator("max", |rng| cases(rng, 10, 21..=21, 10_000))
        .run();
}
