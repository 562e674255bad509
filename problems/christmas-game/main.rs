//! Hackenbush on trees with cycles.

use grundy::games::hackenbush::Graph;
use grundy::io::{Input, Output};

fn read_graph(input: &mut Input) -> Graph {
    let vertices = input.read_within(1..=1_000_000);
    let mut edges = Vec::new();
    for _ in 0..input.read::<u32>() {
        let a = input.read_within(1..=vertices) - 1;
        let b = input.read_within(1..=vertices) - 1;
        edges.push((a, b));
    }
    Graph::new(vertices, &edges)
}

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some(graphs) = input.try_read::<u32>() {
        let mut total = 0;
        for _ in 0..graphs {
            total ^= read_graph(&mut input).grundy();
        }
        output.line(if total != 0 { "Sally" } else { "Harry" });
    }
}
