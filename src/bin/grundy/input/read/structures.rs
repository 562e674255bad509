//! Checks the conditions on a whole series: orders, repeats and graphs.

use crate::input::spec::{Graph, Law, Structure};
use crate::input::state::{State, key_of_tuple};

/// A line of the input, and what is wrong there.
pub type Breach = (usize, String);

/// What one series has shown so far.
#[derive(Default)]
pub struct Seen {
    /// Each value with its line; for an order, only the last.
    keys: Vec<(i128, usize)>,
    /// Counted from the first vertex.
    edges: Vec<([u64; 2], usize)>,
}

impl Seen {
    /// `keys` has each variable's value, or for a word what stands for it.
    #[inline]
    pub fn add(
        &mut self,
        structure: &Structure,
        keys: &[i128],
        state: &State,
        line: usize,
    ) -> Result<(), Breach> {
        let key = key_of_tuple(structure.ids.iter().map(|&id| keys[id]));
        match &structure.law {
            Law::Ordered(relation) => {
                if let Some((before, _)) = self.keys.pop()
                    && !relation.holds(before, key)
                {
                    return Err((line, format!("{key} follows {before}")));
                }
                self.keys.push((key, line));
            }
            Law::Distinct | Law::Permutation(_) => self.keys.push((key, line)),
            Law::Graph(graph) => {
                let first = state.evaluate(&graph.first_vertex);
                self.edges
                    .push(([0, 1].map(|end| (keys[structure.ids[end]] - first) as u64), line));
            }
        }
        Ok(())
    }

    /// `line` is the series' last.
    pub fn finish(
        mut self,
        structure: &Structure,
        state: &State,
        line: usize,
    ) -> Result<(), Breach> {
        match &structure.law {
            Law::Ordered(_) => Ok(()),
            Law::Distinct => match first_repeat(&mut self.keys) {
                Some([earlier, line]) if earlier == line => {
                    Err((line, "a value stands twice".into()))
                }
                Some([earlier, line]) => Err((line, format!("it repeats line {earlier}"))),
                None => Ok(()),
            },
            Law::Permutation(first) => {
                let mut is_there = vec![false; self.keys.len()];
                for (value, line) in self.keys {
                    let last = first + is_there.len() as i128 - 1;
                    match usize::try_from(value - first)
                        .ok()
                        .and_then(|index| is_there.get_mut(index))
                    {
                        Some(slot @ false) => *slot = true,
                        Some(true) => return Err((line, format!("{value} stands twice"))),
                        None => {
                            return Err((line, format!("{value} is not from {first} to {last}")));
                        }
                    }
                }
                Ok(())
            }
            Law::Graph(graph) => self.finish_graph(graph, state, line),
        }
    }

    fn finish_graph(
        mut self,
        graph: &Graph,
        state: &State,
        last_line: usize,
    ) -> Result<(), Breach> {
        let traits = graph.traits;
        let vertices = state.evaluate(&graph.last_vertex) - state.evaluate(&graph.first_vertex) + 1;
        if traits.is_simple {
            let mut pairs = Vec::with_capacity(self.edges.len());
            for &([a, b], line) in &self.edges {
                if a == b {
                    return Err((line, "this edge is a loop".into()));
                }
                pairs.push(((a.min(b), a.max(b)), line));
            }
            if let Some([earlier, line]) = first_repeat(&mut pairs) {
                return Err((line, format!("this edge repeats that on line {earlier}")));
            }
        }
        let count = if vertices > 2 * self.edges.len() as i128 {
            self.close_up()
        } else {
            vertices.max(0) as usize
        };
        let mut forest = Forest::new(count);
        let mut joined = 0;
        for &([a, b], line) in &self.edges {
            let is_new = forest.join(a as usize, b as usize);
            if traits.is_forest && !is_new {
                return Err((line, "this edge closes a cycle".into()));
            }
            joined += i128::from(is_new);
        }
        if traits.is_connected && joined + 1 < vertices {
            return Err((last_line, format!("the graph falls into {} parts", vertices - joined)));
        }
        if traits.is_acyclic && self.has_directed_cycle(count) {
            return Err((last_line, "the edges up to here make a cycle".into()));
        }
        Ok(())
    }

    /// Renumbers the vertices that have edges, and gives their count.
    fn close_up(&mut self) -> usize {
        let mut used: Vec<u64> = self.edges.iter().flat_map(|(ends, _)| *ends).collect();
        used.sort_unstable();
        used.dedup();
        for (ends, _) in &mut self.edges {
            *ends = ends.map(|end| used.partition_point(|&it| it < end) as u64);
        }
        used.len()
    }

    fn has_directed_cycle(&mut self, count: usize) -> bool {
        self.edges.sort_unstable();
        let mut entering = vec![0_usize; count];
        for ([_, to], _) in &self.edges {
            entering[*to as usize] += 1;
        }
        let mut free: Vec<usize> = (0..count).filter(|&vertex| entering[vertex] == 0).collect();
        let mut removed = 0;
        while let Some(vertex) = free.pop() {
            removed += 1;
            let start = self.edges.partition_point(|([from, _], _)| (*from as usize) < vertex);
            for ([_, to], _) in
                self.edges[start..].iter().take_while(|([from, _], _)| *from as usize == vertex)
            {
                entering[*to as usize] -= 1;
                if entering[*to as usize] == 0 {
                    free.push(*to as usize);
                }
            }
        }
        removed < count
    }
}

/// The lines of the first key that stands twice.
fn first_repeat<T: Ord>(keys: &mut [(T, usize)]) -> Option<[usize; 2]> {
    keys.sort_unstable();
    let repeats = keys.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    repeats.map(|pair| [pair[0].1, pair[1].1]).min_by_key(|lines| lines[1])
}

/// Which vertices are joined so far.
struct Forest {
    parents: Vec<usize>,
}

impl Forest {
    fn new(count: usize) -> Forest {
        Forest { parents: (0..count).collect() }
    }

    /// Tells whether they were apart.
    fn join(&mut self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|vertex| self.root(vertex));
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    fn root(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }
}
