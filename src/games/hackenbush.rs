//! Hackenbush: a move cuts an edge, and whatever that parts from the ground falls away.
//!
//! The colon and fusion principles are from Berlekamp, Conway and Guy, *Winning Ways*, chapter 7.
//! A [`Tree`] of n edges has the vertices 0 to n, and 0 is the ground. Nothing here recurses.
//!
//! ```
//! use grundy::games::hackenbush::Tree;
//!
//! assert_eq!(Tree::new(&[(0, 1), (2, 1)]).unwrap().grundy(), 2);
//! ```

use super::Outcome;
pub use super::fusion::Graph;

/// A tree with the Grundy value of each branch.
///
/// ```
/// assert!(grundy::games::hackenbush::Tree::new(&[(0, 1), (1, 0)]).is_none());
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    /// Each vertex's children, with the indices of the edges to them.
    children: Vec<Vec<(usize, usize)>>,
    values: Vec<u64>,
}

impl Tree {
    /// The tree with these edges, in O(edges); `None` if they are not a tree.
    ///
    /// ```
    /// assert!(grundy::games::hackenbush::Tree::new(&[]).is_some());
    /// ```
    pub fn new(edges: &[(usize, usize)]) -> Option<Self> {
        let mut children = vec![Vec::new(); edges.len() + 1];
        for (edge, &(a, b)) in edges.iter().enumerate() {
            children.get_mut(a)?.push((b, edge));
            children.get_mut(b)?.push((a, edge));
        }
        let mut order = vec![0];
        let mut is_reached = vec![false; children.len()];
        is_reached[0] = true;
        for visited in 0..children.len() {
            let below = &mut children[*order.get(visited)?];
            for (child, edge) in std::mem::take(below) {
                if !is_reached[child] {
                    is_reached[child] = true;
                    below.push((child, edge));
                    order.push(child);
                }
            }
        }
        let mut values = vec![0; children.len()];
        for &vertex in order.iter().rev() {
            for &(child, _) in &children[vertex] {
                values[vertex] ^= values[child] + 1;
            }
        }
        Some(Tree { children, values })
    }

    /// The XOR, over the root's children, of one more than their values.
    ///
    /// ```
    /// assert_eq!(grundy::games::hackenbush::Tree::new(&[(0, 1), (0, 2)]).unwrap().grundy(), 0);
    /// ```
    pub fn grundy(&self) -> u64 {
        self.values[0]
    }

    /// The outcome when cutting the last edge wins.
    ///
    /// ```
    /// assert!(grundy::games::hackenbush::Tree::new(&[(0, 1)]).unwrap().outcome().is_win());
    /// ```
    pub fn outcome(&self) -> Outcome {
        Outcome::from_grundy(self.grundy())
    }

    /// The index of an edge whose cutting wins; `None` in a lost position.
    ///
    /// ```
    /// let tree = grundy::games::hackenbush::Tree::new(&[(0, 1), (0, 2), (2, 3)]).unwrap();
    /// assert_eq!(tree.winning_move(), Some(2));
    /// ```
    pub fn winning_move(&self) -> Option<usize> {
        let mut vertex = 0;
        let mut wanted = 0;
        loop {
            let change = self.values[vertex] ^ wanted;
            let stalk = |child: usize| self.values[child] + 1;
            let &(child, edge) =
                self.children[vertex].iter().find(|it| stalk(it.0) ^ change < stalk(it.0))?;
            let lowered = stalk(child) ^ change;
            if lowered == 0 {
                return Some(edge);
            }
            vertex = child;
            wanted = lowered - 1;
        }
    }
}
