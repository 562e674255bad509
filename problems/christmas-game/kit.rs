//! Past the brute force, an edge is on a cycle if the graph stays whole without it. Each such edge
//! counts 1 at the vertex where its cycle meets the tree.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_balanced, lines};
use std::collections::BTreeSet;

type Edges = Vec<(u64, u64)>;

/// The vertices that the edges join to `start`.
fn reach(edges: &[(u64, u64)], start: u64) -> BTreeSet<u64> {
    let mut reached = BTreeSet::from([start]);
    let mut pending = vec![start];
    while let Some(vertex) = pending.pop() {
        for &(a, b) in edges.iter().filter(|&&(a, b)| a == vertex || b == vertex) {
            if reached.insert(a + b - vertex) {
                pending.push(a + b - vertex);
            }
        }
    }
    reached
}

fn without(edges: &[(u64, u64)], index: usize) -> Edges {
    [&edges[..index], &edges[index + 1..]].concat()
}

fn parse(input: &mut Strict) -> Vec<Vec<Edges>> {
    let mut cases = Vec::new();
    while !input.is_at_end() {
        let mut graphs = Vec::new();
        for _ in 0..input.line_of(1..=99) {
            let last = input.number(1..=99);
            let count = input.line_of(0..=499);
            let edges: Edges =
                (0..count).map(|_| (input.number(1..=last), input.line_of(1..=last))).collect();
            input.require(reach(&edges, 1).len() as u64 == last, "a connected graph");
            graphs.push(edges);
        }
        cases.push(graphs);
    }
    cases
}

fn cuts(graphs: &[Edges]) -> Vec<Vec<Edges>> {
    let mut positions = Vec::new();
    for (graph, edges) in graphs.iter().enumerate() {
        for index in 0..edges.len() {
            let mut after = graphs.to_vec();
            after[graph] = without(edges, index);
            let standing = reach(&after[graph], 1);
            after[graph].retain(|(a, _)| standing.contains(a));
            positions.push(after);
        }
    }
    positions
}

fn value(edges: &[(u64, u64)]) -> u64 {
    let mut bridges = Edges::new();
    let mut on_cycles = Edges::new();
    for (index, &(a, b)) in edges.iter().enumerate() {
        let is_on_cycle = reach(&without(edges, index), a).contains(&b);
        if is_on_cycle { &mut on_cycles } else { &mut bridges }.push((a, b));
    }
    value_at(1, &mut bridges, &on_cycles)
}

fn value_at(vertex: u64, bridges: &mut Edges, on_cycles: &[(u64, u64)]) -> u64 {
    let fused = reach(on_cycles, vertex);
    let mut total = on_cycles.iter().filter(|(a, _)| fused.contains(a)).count() as u64 % 2;
    while let Some(index) = bridges.iter().position(|(a, b)| fused.contains(a) || fused.contains(b))
    {
        let (a, b) = bridges.remove(index);
        total ^= 1 + value_at(if fused.contains(&a) { b } else { a }, bridges, on_cycles);
    }
    total
}

fn answer(cases: &[Vec<Edges>]) -> String {
    let mut brute = Brute::new(|graphs: &Vec<Edges>| cuts(graphs));
    lines(cases.iter().map(|graphs| {
        let brute_force = (graphs.concat().len() <= 11).then(|| brute.wins(graphs));
        let values: Vec<u64> = graphs.iter().map(|edges| value(edges)).collect();
        if agreed(brute_force, !is_balanced(&values)) { "Sally" } else { "Harry" }
    }))
}

fn graph(rng: &mut Rng, vertices: u64) -> Edges {
    let mut edges = Edges::new();
    let mut tree = vec![1];
    let mut used = 1;
    while used < vertices {
        let foot = rng.choose(&tree);
        if rng.within(1..=3) < 3 {
            used += 1;
            edges.push((foot, used));
            tree.push(used);
            continue;
        }
        let last = used + rng.within(1..=(vertices - used).min(5));
        edges.extend([(foot, used + 1), (last, foot)]);
        edges.extend((used + 1..last).map(|vertex| (vertex, vertex + 1)));
        used = last;
    }
    rng.shuffle(&mut edges);
    edges
}

/// Half the cases end in a stalk that balances the others.
fn cases(
    rng: &mut Rng,
    count: u64,
    graphs: u64,
    vertices: std::ops::RangeInclusive<u64>,
) -> String {
    let mut text = String::new();
    for _ in 0..count {
        let mut all = Vec::new();
        for _ in 0..graphs {
            let size = rng.within(vertices.clone());
            all.push(graph(rng, size));
        }
        if rng.one_in(2) {
            let total = all.iter().fold(0, |total, edges| total ^ value(edges));
            all.push((1..=total.min(98)).map(|vertex| (vertex, vertex + 1)).collect());
        }
        text += &format!("{}\n", all.len());
        for edges in all {
            text += &format!("{} {}\n", reach(&edges, 1).len(), edges.len());
            text += &lines(edges.iter().map(|(a, b)| format!("{a} {b}")));
        }
    }
    text
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| cases(rng, 6, 1, 1..=7))
        .generator("random", |rng| cases(rng, 10, 3, 5..=20))
        .generator("max", |rng| cases(rng, 4, 98, 99..=99))
        .run();
}
