//! The names of the online judges. What is known of each is in [`crate::sites`].

use serde::{Deserialize, Serialize};
use std::fmt;

/// `--judge` offers those whose way of building is known.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Site {
    Atcoder,
    Codeforces,
    Cses,
    Kattis,
    Luogu,
    LibraryChecker,
    Aoj,
    Yukicoder,
    Generic,
    #[value(skip)]
    Hdu,
    #[value(skip)]
    #[serde(rename = "51nod")]
    Nod51,
    #[value(skip)]
    Poj,
}

/// As it is typed and stored.
impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
