//! The online judges.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Site {
    Aoj,
    Atcoder,
    Codeforces,
    Cses,
    Hdu,
    Kattis,
    LibraryChecker,
    Luogu,
    #[serde(rename = "51nod")]
    Nod51,
    Poj,
    Yukicoder,
}

impl Site {
    pub fn takes_rust(self) -> bool {
        !matches!(self, Site::Hdu | Site::Poj)
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Site::Aoj => "AOJ",
            Site::Atcoder => "AtCoder",
            Site::Codeforces => "Codeforces",
            Site::Cses => "CSES",
            Site::Hdu => "HDU",
            Site::Kattis => "Kattis",
            Site::LibraryChecker => "Library Checker",
            Site::Luogu => "Luogu",
            Site::Nod51 => "51nod",
            Site::Poj => "POJ",
            Site::Yukicoder => "yukicoder",
        })
    }
}
