use super::Outcome;

/// Hackenbush on any graph, with loops and repeated edges. Vertex 0 is the ground.
///
/// By the fusion principle the vertices of a cycle may be made one, and each of its edges then
/// becomes a loop that is worth 1. What is left is a tree of bridges.
///
/// ```
/// use grundy::games::hackenbush::Graph;
///
/// // A triangle on a stalk.
/// assert_eq!(Graph::new(4, &[(0, 1), (1, 2), (2, 3), (3, 1)]).grundy(), 2);
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    /// Each vertex's neighbours, with the indices of the edges to them.
    neighbours: Vec<Vec<(usize, usize)>>,
    edges: usize,
}

/// A vertex on the path of a depth-first search.
struct Visit {
    vertex: usize,
    entered_by: usize,
    next_neighbour: usize,
    /// The least depth that an edge from its subtree reaches.
    highest: usize,
    value: u64,
}

impl Graph {
    /// The graph on the vertices from 0. An edge with no path to the ground does not count.
    ///
    /// # Panics
    /// If there is no vertex, or an edge has an end that is not one.
    pub fn new(vertices: usize, edges: &[(usize, usize)]) -> Self {
        assert!(vertices > 0, "there must be a ground");
        let mut neighbours = vec![Vec::new(); vertices];
        for (edge, &(a, b)) in edges.iter().enumerate() {
            neighbours[a].push((b, edge));
            if a != b {
                neighbours[b].push((a, edge));
            }
        }
        Graph { neighbours, edges: edges.len() }
    }

    /// Its Grundy value, in O(vertices + edges).
    pub fn grundy(&self) -> u64 {
        self.value_without(None)
    }

    /// The outcome when cutting the last edge wins.
    pub fn outcome(&self) -> Outcome {
        Outcome::from_grundy(self.grundy())
    }

    /// The index of the first edge whose cutting wins; `None` in a lost position. It tries each, so
    /// it takes O(edges · (vertices + edges)).
    pub fn winning_move(&self) -> Option<usize> {
        if self.grundy() == 0 {
            return None;
        }
        (0..self.edges).find(|&edge| self.value_without(Some(edge)) == 0)
    }

    fn value_without(&self, cut: Option<usize>) -> u64 {
        let enter = |vertex, entered_by| Visit {
            vertex,
            entered_by,
            next_neighbour: 0,
            highest: usize::MAX,
            value: 0,
        };
        let mut depths = vec![None; self.neighbours.len()];
        depths[0] = Some(0);
        let mut path = Vec::new();
        let mut visit = enter(0, usize::MAX);
        loop {
            if let Some(&(other, edge)) = self.neighbours[visit.vertex].get(visit.next_neighbour) {
                visit.next_neighbour += 1;
                match depths[other] {
                    _ if edge == visit.entered_by || Some(edge) == cut => {}
                    None => {
                        path.push(std::mem::replace(&mut visit, enter(other, edge)));
                        depths[other] = Some(path.len());
                    }
                    // It closes a cycle, and is counted from its lower end.
                    Some(depth) if depth <= path.len() => {
                        visit.highest = visit.highest.min(depth);
                        visit.value ^= 1;
                    }
                    Some(_) => {}
                }
                continue;
            }
            let child = visit;
            visit = match path.pop() {
                Some(parent) => parent,
                None => return child.value,
            };
            let is_bridge = child.highest > path.len();
            visit.value ^= if is_bridge { child.value + 1 } else { child.value ^ 1 };
            visit.highest = visit.highest.min(child.highest);
        }
    }
}
