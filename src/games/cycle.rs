use std::fmt;

/// Play can return to a position, so there is no Grundy value.
///
/// ```
/// use grundy::games::{Cycle, Game, Search};
///
/// struct Seesaw;
///
/// impl Game for Seesaw {
///     type Position = bool;
///
///     fn moves(&self, &side: &bool) -> Vec<bool> {
///         vec![!side]
///     }
/// }
///
/// assert_eq!(Search::new(Seesaw).grundy(&true), Err(Cycle));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle;

impl fmt::Display for Cycle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("play can return to a position, so there is no Grundy value")
    }
}

impl std::error::Error for Cycle {}
