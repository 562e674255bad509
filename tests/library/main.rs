//! The library, held to brute force and to published values.

mod classics;
mod engine;
mod input;
mod kit;
mod output;
mod search;

use grundy::games::{Game, Search};
use proptest::test_runner::{Config, RngSeed};
use std::hash::Hash;
use std::marker::PhantomData;

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A game given by its rules alone.
struct Rules<P, F>(F, PhantomData<P>);

impl<P: Clone + Eq + Hash, F: Fn(&P) -> Vec<P>> Game for Rules<P, F> {
    type Position = P;

    fn moves(&self, position: &P) -> Vec<P> {
        self.0(position)
    }
}

fn search<P: Clone + Eq + Hash, F: Fn(&P) -> Vec<P>>(moves: F) -> Search<Rules<P, F>> {
    Search::new(Rules(moves, PhantomData))
}
