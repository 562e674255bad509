//! Wrong: counts the vertices at odd depth, whatever k is.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let (vertices, _): (usize, usize) = input.read();
    let mut neighbours = vec![Vec::new(); vertices];
    for (a, b) in input.read_vec::<(usize, usize)>(vertices - 1) {
        neighbours[a - 1].push(b - 1);
        neighbours[b - 1].push(a - 1);
    }
    let mut sides = vec![0; vertices];
    let mut pending = vec![(0, 0)];
    while let Some((vertex, parent)) = pending.pop() {
        for &child in neighbours[vertex].iter().filter(|&&child| child != parent) {
            sides[child] = 1 - sides[vertex];
            pending.push((child, vertex));
        }
    }
    let mut totals = [0, 0];
    for &side in &sides {
        totals[side] ^= input.read::<u32>();
    }
    Output::stdout()
        .line(sides.iter().map(|side| u8::from(totals[1 - side] != 0)).collect::<Vec<u8>>());
}
