//! The editions of Rust.

use serde::{Deserialize, Serialize};
use std::fmt;

/// An edition of Rust, by its year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Edition(pub u16);

impl Edition {
    pub const E2015: Edition = Edition(2015);
    pub const E2021: Edition = Edition(2021);
    pub const E2024: Edition = Edition(2024);
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
