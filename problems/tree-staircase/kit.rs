//! Past the brute force, every pair of vertices is counted at the centroid that first parts them.

use grundy::kit::{Brute, Kit, Rng, Strict, TreeShape, agreed, lines, spaced};

struct Tree {
    step: usize,
    neighbours: Vec<Vec<usize>>,
    presents: Vec<u64>,
}

struct Visit {
    vertex: usize,
    /// The index of its parent's visit.
    parent: usize,
    depth: usize,
}

impl Tree {
    /// Breadth first from the root, round the vertices that are removed.
    fn walk(&self, root: usize, is_removed: &[bool]) -> Vec<Visit> {
        let mut visits = vec![Visit { vertex: root, parent: 0, depth: 0 }];
        let mut done = 0;
        while done < visits.len() && visits.len() <= self.presents.len() {
            let Visit { vertex, parent, depth } = visits[done];
            for &next in &self.neighbours[vertex] {
                if !is_removed[next] && next != visits[parent].vertex {
                    visits.push(Visit { vertex: next, parent: done, depth: depth + 1 });
                }
            }
            done += 1;
        }
        visits
    }

    fn by_search(&self, root: usize) -> bool {
        let visits = self.walk(root, &vec![false; self.presents.len()]);
        let mut brute = Brute::new(|presents: &Vec<u64>| {
            let mut positions = Vec::new();
            for from in (0..visits.len()).filter(|&from| visits[from].depth >= self.step) {
                let to = (0..self.step).fold(from, |at, _| visits[at].parent);
                for count in 1..=presents[from] {
                    let mut after = presents.clone();
                    after[from] -= count;
                    after[to] += count;
                    positions.push(after);
                }
            }
            positions
        });
        brute.wins(&visits.iter().map(|visit| self.presents[visit.vertex]).collect())
    }

    /// Adds what the visited vertices are to each other, by a way that is `detour` edges longer
    /// than that through their root.
    fn add_pairs(&self, visits: &[Visit], detour: usize, values: &mut [u64]) {
        let period = 2 * self.step;
        let mut totals = vec![0; period];
        for visit in visits {
            totals[(visit.depth + detour) % period] ^= self.presents[visit.vertex];
        }
        for visit in visits {
            for distance in self.step..period {
                values[visit.vertex] ^= totals[(distance + period - visit.depth % period) % period];
            }
        }
    }

    fn by_centroids(&self) -> Vec<u64> {
        let mut values = vec![0; self.presents.len()];
        let mut is_removed = vec![false; values.len()];
        let mut pending = vec![0];
        while let Some(start) = pending.pop() {
            let visits = self.walk(start, &is_removed);
            let mut sizes = vec![1; visits.len()];
            for index in (1..visits.len()).rev() {
                sizes[visits[index].parent] += sizes[index];
            }
            let centroid =
                visits[sizes.iter().rposition(|size| 2 * size > visits.len()).unwrap()].vertex;
            self.add_pairs(&self.walk(centroid, &is_removed), 0, &mut values);
            is_removed[centroid] = true;
            for &branch in self.neighbours[centroid].iter().filter(|&&branch| !is_removed[branch]) {
                // Pairs within one branch were added too, and adding them again takes them out.
                self.add_pairs(&self.walk(branch, &is_removed), 2, &mut values);
                pending.push(branch);
            }
        }
        values
    }
}

fn parse(input: &mut Strict) -> Tree {
    let vertices = input.number(3..=100_000);
    let step = input.line_of(1..=20) as usize;
    let mut neighbours = vec![Vec::new(); vertices as usize];
    for _ in 1..vertices {
        let ends = input.line(2, 1..=vertices);
        neighbours[ends[0] as usize - 1].push(ends[1] as usize - 1);
        neighbours[ends[1] as usize - 1].push(ends[0] as usize - 1);
    }
    let tree = Tree { step, neighbours, presents: input.line(vertices, 0..=1_000_000_000) };
    let mut reached: Vec<usize> =
        tree.walk(0, &vec![false; vertices as usize]).iter().map(|visit| visit.vertex).collect();
    reached.sort_unstable();
    input.require(reached.into_iter().eq(0..vertices as usize), "a tree");
    tree
}

fn answer(tree: &Tree) -> String {
    let is_small = tree.presents.len() <= 7 && tree.presents.iter().sum::<u64>() <= 10;
    let wins = |(root, value): (usize, u64)| {
        u8::from(agreed(is_small.then(|| tree.by_search(root)), value != 0))
    };
    spaced(tree.by_centroids().into_iter().enumerate().map(wins)) + "\n"
}

fn tree(rng: &mut Rng, vertices: u64, step: u64, shape: TreeShape, presents: &[u64]) -> String {
    let edges = lines(rng.tree(vertices, shape).iter().map(|(a, b)| format!("{a} {b}")));
    format!("{vertices} {step}\n{edges}{}\n", spaced((0..vertices).map(|_| rng.choose(presents))))
}

fn main() {
    const LARGE: [u64; 3] = [0, 1_000_000_000, 536_870_911];
    Kit::new(parse, answer)
        .generator("small", |rng| {
            let [vertices, step] = [rng.within(3..=7), rng.within(1..=3)];
            tree(rng, vertices, step, TreeShape::Deep, &[0, 1, 2])
        })
        .generator("random", |rng| tree(rng, 200, 3, TreeShape::Random, &[0, 1, 2, 3]))
        .generator("max", |rng| tree(rng, 100_000, 20, TreeShape::Deep, &LARGE))
        .generator("max-path", |rng| tree(rng, 100_000, 7, TreeShape::Path, &LARGE))
        .run();
}
