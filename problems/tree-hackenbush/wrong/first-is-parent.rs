//! Wrong: takes the first end of each edge for the parent.

use proconio::input;

fn value(vertex: usize, children: &[Vec<usize>]) -> u64 {
    children[vertex].iter().fold(0, |total, &child| total ^ (value(child, children) + 1))
}

fn main() {
    input! { vertices: usize, edges: [(usize, usize); vertices - 1] }
    let mut children = vec![Vec::new(); vertices + 1];
    for (parent, child) in edges {
        children[parent].push(child);
    }
    println!("{}", if value(1, &children) != 0 { "Alice" } else { "Bob" });
}
