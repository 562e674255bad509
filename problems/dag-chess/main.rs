//! Tokens slide along the edges of a directed acyclic graph.

use grundy::games::{Game, Search};
use grundy::io::{Input, Output};

struct Graph(Vec<Vec<usize>>);

impl Game for Graph {
    type Position = usize;

    fn moves(&self, &vertex: &usize) -> Vec<usize> {
        self.0[vertex].clone()
    }
}

fn read_vertices(input: &mut Input, count: u64, vertices: usize) -> Vec<usize> {
    (0..count).map(|_| input.read_within(0..=vertices - 1)).collect()
}

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while !input.is_at_end() {
        let vertices = input.read_within(1..=1_000_000);
        let successors = |_| {
            let count = input.read();
            read_vertices(&mut input, count, vertices)
        };
        let mut search = Search::new(Graph((0..vertices).map(successors).collect()));
        while let count @ 1.. = input.read::<u64>() {
            match search.sum_grundy(&read_vertices(&mut input, count, vertices)) {
                Ok(value) => output.line(if value != 0 { "WIN" } else { "LOSE" }),
                Err(_) => input.reject("tokens that cannot reach a cycle"),
            }
        }
    }
}
