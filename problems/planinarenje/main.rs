//! Undirected geography on peaks and valleys.

use grundy::games::geography::Graph;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let peaks = input.read_within(1..=1_000_000);
    let mut trails = Vec::new();
    for _ in 0..input.read::<u32>() {
        let peak = input.read_within(1..=peaks) - 1;
        let valley = input.read_within(1..=peaks) - 1;
        trails.push((peak, peaks + valley));
    }
    let graph = Graph::new(2 * peaks, &trails);
    for peak in 0..peaks {
        output.line(if graph.outcome(peak).is_win() { "Slavko" } else { "Mirko" });
    }
}
