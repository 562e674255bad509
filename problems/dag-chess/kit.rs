//! Past the brute force, Grundy values are settled backwards from the vertices with no edge.

use grundy::kit::{
    Brute, Kit, Rng, Strict, agreed, counted, is_balanced, least_missing, lines, moves_in_one,
};

struct Case {
    edges: Vec<Vec<u64>>,
    /// Each vertex comes after all that it leads to.
    order: Vec<usize>,
    placements: Vec<Vec<u64>>,
}

fn parse(input: &mut Strict) -> Vec<Case> {
    let mut cases = Vec::new();
    while !input.is_at_end() {
        let last = input.line_of(1..=1000) - 1;
        let edges: Vec<_> = (0..=last).map(|_| input.counted_line(0..=last, 0..=last)).collect();
        let order = sinks_first(&edges);
        input.require(order.len() == edges.len(), "a graph without cycles");
        let placement = || (!input.skip_line("0")).then(|| input.counted_line(1..=10, 0..=last));
        cases.push(Case { edges, order, placements: std::iter::from_fn(placement).collect() });
        input.skip_line("");
    }
    cases
}

fn sinks_first(edges: &[Vec<u64>]) -> Vec<usize> {
    let mut sources = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        for &to in targets {
            sources[to as usize].push(from);
        }
    }
    let mut waiting: Vec<usize> = edges.iter().map(Vec::len).collect();
    let mut order: Vec<usize> = (0..edges.len()).filter(|&vertex| waiting[vertex] == 0).collect();
    let mut settled = 0;
    while let Some(&vertex) = order.get(settled) {
        for &from in &sources[vertex] {
            waiting[from] -= 1;
            if waiting[from] == 0 {
                order.push(from);
            }
        }
        settled += 1;
    }
    order
}

fn verdicts(Case { edges, order, placements }: &Case) -> String {
    let mut table = vec![0; edges.len()];
    for &vertex in order {
        table[vertex] = least_missing(edges[vertex].iter().map(|&to| table[to as usize]));
    }
    let slide = |vertex: u64| edges[vertex as usize].iter().copied().map(Some);
    let mut brute = Brute::new(|tokens: &Vec<u64>| moves_in_one(tokens, slide));
    lines(placements.iter().map(|tokens| {
        let values: Vec<u64> = tokens.iter().map(|&vertex| table[vertex as usize]).collect();
        let is_small = (edges.len() as u128).pow(tokens.len() as u32) <= 10_000;
        if agreed(is_small.then(|| brute.wins(tokens)), !is_balanced(&values)) {
            "WIN"
        } else {
            "LOSE"
        }
    }))
}

fn answer(cases: &[Case]) -> String {
    cases.iter().map(verdicts).collect()
}

/// Vertices in random order, with one in `rarity` of the forward edges and often a full path.
fn case(rng: &mut Rng, vertices: u64, rarity: u64, placements: u64) -> String {
    let order = rng.distinct(vertices, 0..=vertices - 1);
    let has_path = vertices > 100 || rng.one_in(2);
    let mut edges = vec![Vec::new(); order.len()];
    for (rank, &from) in order.iter().enumerate() {
        let later = order[rank + 1..].iter().enumerate();
        edges[from as usize] = later
            .filter(|&(step, _)| has_path && step == 0 || rng.one_in(rarity))
            .map(|(_, &to)| to)
            .collect();
    }
    let tokens =
        (0..placements).map(|_| counted(&rng.list(1..=10.min(vertices / 2), 0..=vertices - 1)));
    format!("{vertices}\n{}{}0\n", lines(edges.iter().map(|to| counted(to))), lines(tokens))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| case(rng, 6, 2, 5) + &case(rng, 4, 2, 3))
        .generator("random", |rng| (2..6).map(|rarity| case(rng, 30, rarity, 30)).collect())
        .generator("max", |rng| case(rng, 1000, 1, 5000) + &case(rng, 1000, 10, 5000))
        .generator("max-deep", |rng| (0..20).map(|_| case(rng, 1000, 1000, 500)).collect())
        .run();
}
