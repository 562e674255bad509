//! Past the brute force, leaves are peeled off one by one.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines, spaced};

type Edge = (usize, usize);

/// The root's value, and the vertices with their parents, leaves first.
fn peel(edges: &[Edge]) -> (u64, Vec<Edge>) {
    // A vertex with one edge left finds its neighbour as the XOR of those that remain.
    let mut degrees = vec![0; edges.len() + 2];
    let mut neighbours = vec![0; edges.len() + 2];
    for (vertex, other) in edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
        degrees[vertex] += 1;
        neighbours[vertex] ^= other;
    }
    let mut values = vec![0; degrees.len()];
    let mut peeled = Vec::new();
    for mut leaf in 2..degrees.len() {
        while leaf != 1 && degrees[leaf] == 1 {
            let parent = neighbours[leaf];
            (degrees[leaf], degrees[parent]) = (0, degrees[parent] - 1);
            neighbours[parent] ^= leaf;
            values[parent] ^= values[leaf] + 1;
            peeled.push((leaf, parent));
            leaf = parent;
        }
    }
    (values[1], peeled)
}

fn parse(input: &mut Strict) -> Vec<Edge> {
    let size = input.line_of(2..=100_000);
    let edges: Vec<Edge> = (1..size)
        .map(|_| (input.number(1..=size) as usize, input.line_of(1..=size) as usize))
        .collect();
    input.require(peel(&edges).1.len() == edges.len(), "edges that form a tree");
    edges
}

fn answer(edges: &[Edge]) -> String {
    let (value, peeled) = peel(edges);
    // A position is the set of vertices that are still joined to the root.
    let mut brute = Brute::new(|&joined: &u32| {
        let cut = |lost: usize| {
            let hangs = |left: u32, &(child, parent): &Edge| {
                if left >> parent & 1 == 0 { left & !(1 << child) } else { left }
            };
            peeled.iter().rev().fold(joined & !(1 << lost), hangs)
        };
        (2..32).filter(|vertex| joined >> vertex & 1 == 1).map(cut).collect()
    });
    let by_rules = (edges.len() <= 12).then(|| brute.wins(&((4 << edges.len()) - 2)));
    lines([if agreed(by_rules, value != 0) { "Alice" } else { "Bob" }])
}

/// Each vertex hangs from one of the `reach` before it. In half the trees a path cancels the rest.
fn tree(rng: &mut Rng, size: usize, reach: u64) -> String {
    let mut edges: Vec<Edge> = (2..=size as u64)
        .map(|child| {
            (rng.within(child.saturating_sub(reach).max(1)..=child - 1) as usize, child as usize)
        })
        .collect();
    let value = peel(&edges).0 as usize;
    if rng.one_in(2) && size + value <= 100_000 {
        edges.extend(
            (size..size + value).map(|last| (if last == size { 1 } else { last }, last + 1)),
        );
    }
    let mut labels: Vec<usize> = (0..edges.len() + 2).collect();
    rng.shuffle(&mut labels[2..]);
    rng.shuffle(&mut edges);
    let edge = |&(a, b): &Edge| {
        spaced(if rng.one_in(2) { [labels[a], labels[b]] } else { [labels[b], labels[a]] })
    };
    format!("{}\n{}", edges.len() + 1, lines(edges.iter().map(edge)))
}

fn small(rng: &mut Rng) -> String {
    let size = rng.within(2..=8) as usize;
    tree(rng, size, 8)
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", small)
        .generator("random", |rng| tree(rng, 100, 10))
        .generator("max", |rng| tree(rng, 99_000, 100_000))
        .generator("max-path", |rng| tree(rng, 100_000, 1))
        .generator("max-deep", |rng| tree(rng, 70_000, 3))
        .run();
}
