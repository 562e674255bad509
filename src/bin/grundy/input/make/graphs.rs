//! Edges in a pattern. Vertices count from 0.

use super::shape::Wiring;
use crate::input::spec::Traits;
use grundy::kit::Rng;
use std::collections::HashSet;

pub type Edge = (u64, u64);

pub struct Wanted {
    pub vertices: u64,
    pub edges: u64,
    pub traits: Traits,
    pub wiring: Wiring,
    pub allows_loops: bool,
    /// Whether vertices get random numbers, and edges a random order.
    pub is_shuffled: bool,
}

/// An earlier vertex to join this one to, of `count`. `vertex` is not 0.
pub fn parent(wiring: Wiring, vertex: u64, count: u64, rng: &mut Rng) -> u64 {
    match wiring {
        Wiring::Random => rng.within(0..=vertex - 1),
        Wiring::Path => vertex - 1,
        Wiring::Star => 0,
        Wiring::Caterpillar if vertex <= count / 2 => vertex - 1,
        Wiring::Caterpillar => vertex - count / 2 - 1,
        Wiring::Binary => (vertex - 1) / 2,
    }
}

impl Wanted {
    /// `None` if there is no such graph. Unless shuffled, each edge goes to a higher vertex.
    pub fn edges(&self, rng: &mut Rng) -> Option<Vec<Edge>> {
        let Wanted { vertices, edges: count, traits, .. } = *self;
        let most = match (traits.is_forest, traits.is_simple) {
            (true, _) => vertices.saturating_sub(1),
            (_, true) => self.pairs(),
            _ if vertices == 0 || vertices == 1 && traits.is_acyclic => 0,
            _ => u64::MAX,
        };
        if count > most || traits.is_connected && count + 1 < vertices {
            return None;
        }
        let mut edges = Vec::with_capacity(count as usize);
        if traits.is_connected || traits.is_forest || self.wiring != Wiring::Random {
            let spanned = vertices.min(count + 1);
            for vertex in 1..spanned {
                edges.push((parent(self.wiring, vertex, spanned, rng), vertex));
            }
        }
        if (edges.len() as u64) < count {
            self.add_others(&mut edges, rng);
        }
        if self.is_shuffled {
            self.shuffle(&mut edges, rng);
        }
        Some(edges)
    }

    fn pairs(&self) -> u64 {
        self.vertices.saturating_mul(self.vertices.saturating_sub(1)) / 2
    }

    fn add_others(&self, edges: &mut Vec<Edge>, rng: &mut Rng) {
        let count = self.edges as usize;
        let mut taken: HashSet<Edge> = edges.iter().copied().collect();
        let is_dense = self.traits.is_simple && self.edges > self.pairs() / 3;
        if is_dense || self.wiring == Wiring::Path {
            // The shortest first, so that a path stays long.
            let by_length = (1..self.vertices)
                .flat_map(|step| (step..self.vertices).map(move |end| (end - step, end)));
            let wanted = if self.wiring == Wiring::Path { count } else { usize::MAX };
            let mut others: Vec<Edge> =
                by_length.filter(|edge| !taken.contains(edge)).take(wanted).collect();
            if self.wiring != Wiring::Path {
                rng.shuffle(&mut others);
            }
            edges.extend(others.into_iter().take(count - edges.len()));
        }
        while edges.len() < count {
            let [a, b] = [0; 2].map(|_| rng.within(0..=self.vertices - 1));
            let edge = (a.min(b), a.max(b));
            let is_allowed = a != b || self.allows_loops || self.vertices == 1;
            if is_allowed && (!self.traits.is_simple || taken.insert(edge)) {
                edges.push(edge);
            }
        }
    }

    fn shuffle(&self, edges: &mut [Edge], rng: &mut Rng) {
        rng.shuffle(edges);
        // Where few vertices have edges, turning the numbers round is enough.
        let turn = rng.within(0..=self.vertices.saturating_sub(1));
        let labels = if self.vertices <= 4 * self.edges + 16 {
            rng.permutation(self.vertices)
        } else {
            Vec::new()
        };
        let label = |vertex: u64| {
            labels.get(vertex as usize).map_or((vertex + turn) % self.vertices, |label| label - 1)
        };
        for (a, b) in edges {
            (*a, *b) = (label(*a), label(*b));
            if !self.traits.is_acyclic && rng.one_in(2) {
                std::mem::swap(a, b);
            }
        }
    }
}
