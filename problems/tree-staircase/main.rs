//! Staircase Nim on a tree, where presents rise k levels at a time, for every choice of the root.

use grundy::games::sum;
use grundy::io::{Input, Output};

/// Each vertex but 0 with its parent, parents first.
fn read_tree(input: &mut Input, vertices: usize) -> Vec<(usize, usize)> {
    let mut neighbours = vec![Vec::new(); vertices];
    for _ in 1..vertices {
        let a = input.read_within(1..=vertices) - 1;
        let b = input.read_within(1..=vertices) - 1;
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut is_reached = vec![false; vertices];
    is_reached[0] = true;
    let mut order = Vec::new();
    let mut pending = vec![0];
    while let Some(parent) = pending.pop() {
        for &child in &neighbours[parent] {
            if !is_reached[child] {
                is_reached[child] = true;
                order.push((child, parent));
                pending.push(child);
            }
        }
    }
    if order.len() != vertices - 1 {
        input.reject("the last edge of a tree");
    }
    order
}

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let vertices = input.read_within(1..=1_000_000);
    let step = input.read_within(1..=20);
    let order = read_tree(&mut input, vertices);
    // For each vertex, the XOR of the presents at each distance modulo `period`.
    let period = 2 * step;
    let mut totals = vec![[0_u32; 40]; vertices];
    for total in &mut totals {
        total[0] = input.read();
    }
    let add_farther = |total: &mut [u32; 40], mut neighbours: [u32; 40]| {
        neighbours[..period].rotate_right(1);
        for (own, other) in total.iter_mut().zip(neighbours) {
            *own ^= other;
        }
    };
    for &(child, parent) in order.iter().rev() {
        let below = totals[child];
        add_farther(&mut totals[parent], below);
    }
    for &(child, parent) in &order {
        let mut outside = totals[parent];
        add_farther(&mut outside, totals[child]);
        add_farther(&mut totals[child], outside);
    }
    let wins = |total: &[u32; 40]| {
        sum::outcome(total[step..period].iter().map(|&heap| heap.into())).is_win()
    };
    output.line(totals.iter().map(|total| u8::from(wins(total))).collect::<Vec<u8>>());
}
