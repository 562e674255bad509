//! The library, held to brute force and to published values.

mod classics;
mod engine;
mod families;
mod input;
mod kit;
mod output;
mod partizan;
mod search;

use grundy::games::{Game, Search, from_fn};
use proptest::test_runner::{Config, RngSeed};
use std::hash::Hash;

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn search<P: Clone + Eq + Hash>(moves: impl Fn(&P) -> Vec<P>) -> Search<impl Game<Position = P>> {
    Search::new(from_fn(moves))
}
