//! Undirected geography: a move slides a token along an edge, to a vertex that it has not visited.
//!
//! The mover wins exactly when every maximum matching covers the start, and wins by following one
//! (Fraenkel, Scheinerman and Ullman, *Undirected edge geography*, 1993). The graph need not be
//! bipartite: the matching is found by Edmonds's blossom method.
//!
//! ```
//! use grundy::games::geography::Graph;
//!
//! let path = Graph::new(3, &[(0, 1), (1, 2)]);
//! assert_eq!([0, 1, 2].map(|start| path.outcome(start).is_win()), [false, true, false]);
//! ```

use super::Outcome;

const NONE: usize = usize::MAX;

/// The parity of a vertex's alternating path from an unmatched one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Label {
    Unreached,
    Even,
    Odd,
}

/// A graph, solved for every start.
#[derive(Clone, Debug)]
pub struct Graph {
    mate: Vec<usize>,
    /// A search that finds no better matching keeps its labels, since no later path can pass
    /// through it. In the end, the even vertices are those that some maximum matching misses.
    label: Vec<Label>,
    /// The vertex before each on its alternating path.
    previous: Vec<usize>,
    /// Leads toward the base of each vertex's blossom, as in a union-find.
    blossom: Vec<usize>,
    /// The vertices that the search in progress has reached, and the even ones among them.
    reached: Vec<usize>,
    queue: Vec<usize>,
    stamps: Vec<usize>,
    clock: usize,
}

impl Graph {
    /// Solves the graph on the vertices from 0, in O(vertices · edges · log vertices) at worst.
    ///
    /// # Panics
    /// If an edge has an end that is not a vertex.
    pub fn new(vertices: usize, edges: &[(usize, usize)]) -> Self {
        let mut neighbours = vec![Vec::new(); vertices];
        for &(a, b) in edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let mut graph = Graph {
            mate: vec![NONE; vertices],
            label: vec![Label::Unreached; vertices],
            previous: vec![NONE; vertices],
            blossom: (0..vertices).collect(),
            reached: Vec::new(),
            queue: Vec::new(),
            stamps: vec![0; vertices],
            clock: 0,
        };
        for root in 0..vertices {
            if graph.mate[root] == NONE {
                graph.search(root, &neighbours);
            }
        }
        graph
    }

    /// The outcome for the player who moves the token from `start`. Takes O(1).
    pub fn outcome(&self, start: usize) -> Outcome {
        Outcome::win_if(self.label[start] != Label::Even)
    }

    /// The vertex to move to from `start`; `None` in a lost position. From there on, the winner
    /// answers each vertex with its [`mate`](Self::mate).
    pub fn winning_move(&self, start: usize) -> Option<usize> {
        self.mate(start).filter(|_| self.outcome(start).is_win())
    }

    /// The vertex's partner in one maximum matching.
    pub fn mate(&self, vertex: usize) -> Option<usize> {
        Some(self.mate[vertex]).filter(|&mate| mate != NONE)
    }

    fn search(&mut self, root: usize, neighbours: &[Vec<usize>]) {
        self.reached.clear();
        self.queue.clear();
        self.set_label(root, Label::Even);
        let mut done = 0;
        while let Some(&from) = self.queue.get(done) {
            done += 1;
            for &to in &neighbours[from] {
                if self.label[to] == Label::Unreached {
                    self.previous[to] = from;
                    if self.mate[to] == NONE {
                        return self.augment(to);
                    }
                    self.set_label(to, Label::Odd);
                    self.set_label(self.mate[to], Label::Even);
                } else if self.label[to] == Label::Even && self.base(from) != self.base(to) {
                    let base = self.common_base(from, to);
                    self.shrink(from, to, base);
                    self.shrink(to, from, base);
                }
            }
        }
    }

    fn set_label(&mut self, vertex: usize, label: Label) {
        self.label[vertex] = label;
        self.reached.push(vertex);
        if label == Label::Even {
            self.queue.push(vertex);
        }
    }

    /// Flips the path from this unmatched vertex to the root, and forgets the search.
    fn augment(&mut self, mut end: usize) {
        while end != NONE {
            let before = self.previous[end];
            self.mate[end] = before;
            end = std::mem::replace(&mut self.mate[before], end);
        }
        for &vertex in &self.reached {
            self.label[vertex] = Label::Unreached;
            self.blossom[vertex] = vertex;
        }
    }

    fn base(&mut self, mut vertex: usize) -> usize {
        while self.blossom[vertex] != vertex {
            self.blossom[vertex] = self.blossom[self.blossom[vertex]];
            vertex = self.blossom[vertex];
        }
        vertex
    }

    /// Where the paths from two even vertices to the root meet.
    fn common_base(&mut self, mut walker: usize, mut other: usize) -> usize {
        self.clock += 1;
        loop {
            if walker != NONE {
                let base = self.base(walker);
                if std::mem::replace(&mut self.stamps[base], self.clock) == self.clock {
                    return base;
                }
                walker = self.mate(base).map_or(NONE, |mate| self.previous[mate]);
            }
            std::mem::swap(&mut walker, &mut other);
        }
    }

    /// Makes one side of an odd cycle even, since its vertices can be reached the other way round.
    fn shrink(&mut self, mut vertex: usize, mut across: usize, base: usize) {
        while self.base(vertex) != base {
            self.previous[vertex] = across;
            across = self.mate[vertex];
            if self.label[across] == Label::Odd {
                self.set_label(across, Label::Even);
            }
            for member in [vertex, across] {
                if self.blossom[member] == member {
                    self.blossom[member] = base;
                }
            }
            vertex = self.previous[across];
        }
    }
}
