use super::Game;
use std::hash::Hash;
use std::marker::PhantomData;

struct Closure<P, F>(F, PhantomData<P>);

impl<P, F, Options> Game for Closure<P, F>
where
    P: Clone + Eq + Hash,
    F: Fn(&P) -> Options,
    Options: IntoIterator<Item = P>,
{
    type Position = P;

    fn moves(&self, position: &P) -> Vec<P> {
        (self.0)(position).into_iter().collect()
    }
}

/// The game in which `moves` gives the positions that one move can reach.
///
/// ```
/// use grundy::games::{Search, from_fn};
///
/// let at_most_half = from_fn(|&heap: &u32| heap - heap / 2..heap);
/// assert_eq!(Search::new(at_most_half).grundy(&10), Ok(5));
/// ```
pub fn from_fn<P, Options>(moves: impl Fn(&P) -> Options) -> impl Game<Position = P>
where
    P: Clone + Eq + Hash,
    Options: IntoIterator<Item = P>,
{
    Closure(moves, PhantomData)
}
