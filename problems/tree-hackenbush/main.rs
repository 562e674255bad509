//! Hackenbush on a tree.

use grundy::games::hackenbush::Tree;
use proconio::input;
use proconio::marker::Usize1;

fn main() {
    input! { vertices: usize, edges: [(Usize1, Usize1); vertices - 1] }
    let tree = Tree::new(&edges).expect("the edges must form a tree");
    println!("{}", if tree.outcome().is_win() { "Alice" } else { "Bob" });
}
