//! Random trees and graphs. Vertices count from 1, and each takes O((n + m) log n) time.

use super::Rng;
use std::collections::BTreeSet;

/// How a tree's vertices hang together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeShape {
    /// Each vertex hangs from any earlier one, so the depth is about log n.
    Random,
    /// Each hangs from one of the last three.
    Deep,
    /// One line.
    Path,
    /// All hang from the root.
    Star,
    /// A path of half the vertices, with the others hanging from it.
    Caterpillar,
    /// A complete binary tree.
    Binary,
}

impl Rng {
    /// The parents of the vertices from 2 to `n`. Each is lower than its child.
    ///
    /// ```
    /// use grundy::kit::{Rng, TreeShape};
    ///
    /// assert_eq!(Rng::new(1).parents(4, TreeShape::Path), [1, 2, 3]);
    /// ```
    pub fn parents(&mut self, n: u64, shape: TreeShape) -> Vec<u64> {
        let spine = (n + 1) / 2;
        let parent = |vertex: u64| match shape {
            TreeShape::Random => self.within(1..=vertex - 1),
            TreeShape::Deep => vertex - self.within(1..=(vertex - 1).min(3)),
            TreeShape::Caterpillar if vertex > spine => self.within(1..=spine),
            TreeShape::Path | TreeShape::Caterpillar => vertex - 1,
            TreeShape::Star => 1,
            TreeShape::Binary => vertex / 2,
        };
        (2..=n).map(parent).collect()
    }

    /// The edges of a tree on `n` vertices, with its vertices and edges in random order.
    ///
    /// ```
    /// use grundy::kit::{Rng, TreeShape};
    ///
    /// assert_eq!(Rng::new(1).tree(5, TreeShape::Random).len(), 4);
    /// ```
    pub fn tree(&mut self, n: u64, shape: TreeShape) -> Vec<(u64, u64)> {
        let edges = self.parents(n, shape).into_iter().zip(2..).collect();
        self.disguised(n, edges)
    }

    /// `m` edges on `n` vertices, or as many as there can be, with no loop and no repeated edge.
    ///
    /// ```
    /// assert_eq!(grundy::kit::Rng::new(1).graph(3, 100).len(), 3);
    /// ```
    pub fn graph(&mut self, n: u64, m: u64) -> Vec<(u64, u64)> {
        let edges = self.with_more_edges(Vec::new(), n, m);
        self.disguised(n, edges)
    }

    /// As [`graph`](Self::graph), but connected, so with at least `n - 1` edges.
    ///
    /// ```
    /// let mut rng = grundy::kit::Rng::new(1);
    /// let [n, m] = [rng.within(2..=8), rng.within(1..=12)];
    /// let edges = rng.connected_graph(n, m);
    /// println!("{n} {}", edges.len());
    /// for (a, b) in edges { println!("{a} {b} {}", rng.within(1..=9)); }
    /// ```
    pub fn connected_graph(&mut self, n: u64, m: u64) -> Vec<(u64, u64)> {
        let tree = self.parents(n, TreeShape::Random).into_iter().zip(2..).collect();
        let edges = self.with_more_edges(tree, n, m);
        self.disguised(n, edges)
    }

    /// Each edge has its lower end first.
    fn with_more_edges(&mut self, mut edges: Vec<(u64, u64)>, n: u64, m: u64) -> Vec<(u64, u64)> {
        // Edge (a, b) has the rank pairs(b - 1) + a - 1 among all that there can be.
        let pairs = |vertices: u64| vertices * vertices.saturating_sub(1) / 2;
        let taken: BTreeSet<u64> = edges.iter().map(|&(a, b)| pairs(b - 1) + a - 1).collect();
        let count = m.min(pairs(n)).saturating_sub(edges.len() as u64);
        if count == 0 {
            return edges;
        }
        let mut free_ranks = self.distinct(count, 0..=pairs(n) - taken.len() as u64 - 1);
        free_ranks.sort_unstable();
        let mut taken = taken.into_iter().peekable();
        let mut skipped = 0;
        let mut high = 2;
        for free_rank in free_ranks {
            while taken.next_if(|&rank| rank <= free_rank + skipped).is_some() {
                skipped += 1;
            }
            let rank = free_rank + skipped;
            while pairs(high) <= rank {
                high += 1;
            }
            edges.push((rank - pairs(high - 1) + 1, high));
        }
        edges
    }

    fn disguised(&mut self, n: u64, edges: Vec<(u64, u64)>) -> Vec<(u64, u64)> {
        let names = self.permutation(n);
        let order = self.permutation(edges.len() as u64);
        let renamed = |place: u64| {
            let (a, b) = edges[place as usize - 1];
            (names[a as usize - 1], names[b as usize - 1])
        };
        order.into_iter().map(renamed).collect()
    }
}
