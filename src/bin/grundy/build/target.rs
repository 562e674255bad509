//! How each judge builds a submission. Where a fact is unconfirmed, the cautious one stands.

use crate::problem::{Problem, Site};
use crate::source::{Edition, Registered};
use clap::ValueEnum;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Atcoder,
    Codeforces,
    Cses,
    Kattis,
    Luogu,
    LibraryChecker,
    Aoj,
    Yukicoder,
    Generic,
}

/// AtCoder's 2025 list. Its `num-*` and `rand_*` parts go by the versions that these need.
const ATCODER_CRATES: &str = "ac-library-rs=0.2.0 ascii=1.1.0 bitset-fixed=0.1.0 bitvec=1.0.1 \
    btreemultimap=0.1.1 counter=0.7.0 either=1.15.0 fixedbitset=0.5.7 hashbag=0.1.12 im-rc=15.1.0 \
    indexmap=2.11.0 itertools=0.14.0 lazy_static=1.5.0 libm=0.2.15 maplit=1.0.2 memoise=0.3.2 \
    multimap=0.10.1 nalgebra=0.34.0 ndarray=0.16.1 num=0.4.3 num-bigint^0.4 num-complex^0.4 \
    num-derive^0.4 num-integer^0.1 num-iter^0.1 num-rational^0.4 num-traits^0.2 once_cell=1.21.3 \
    ordered-float=5.0.0 pathfinding=4.14.0 permutohedron=0.2.4 petgraph=0.8.2 primal=0.3.3 \
    proconio=0.5.0 rand=0.9.2 rand_chacha^0.9 rand_core^0.9 rand_distr^0.5 rand_hc^0.4 \
    rand_pcg^0.9 rand_xorshift^0.4 regex=1.11.2 rustc-hash=2.1.1 smallvec=1.15.1 superslice=1.0.0 \
    text_io=0.1.13";

impl Target {
    /// The problem's judge, if it takes Rust.
    pub fn of(problem: &Problem) -> Option<Target> {
        match problem.manifest.judges.first()?.site {
            Site::Atcoder => Some(Target::Atcoder),
            Site::Codeforces => Some(Target::Codeforces),
            Site::Cses => Some(Target::Cses),
            Site::Kattis => Some(Target::Kattis),
            Site::Luogu => Some(Target::Luogu),
            Site::LibraryChecker => Some(Target::LibraryChecker),
            Site::Aoj => Some(Target::Aoj),
            Site::Yukicoder => Some(Target::Yukicoder),
            Site::Hdu | Site::Nod51 | Site::Poj => None,
        }
    }

    /// The editions on offer, the usual one first.
    pub fn editions(self) -> &'static [Edition] {
        match self {
            Target::Cses | Target::Aoj => &[Edition::E2018],
            Target::Kattis => &[Edition::E2021],
            Target::Codeforces | Target::Generic => &[Edition::E2021, Edition::E2024],
            Target::Atcoder | Target::Luogu | Target::LibraryChecker | Target::Yukicoder => {
                &[Edition::E2024]
            }
        }
    }

    pub fn rust_flags(self) -> &'static [&'static str] {
        match self {
            Target::Atcoder => &["-Copt-level=3", "--cfg=atcoder"],
            Target::Codeforces => &["-O", "--cfg=ONLINE_JUDGE"],
            Target::Kattis => &["-Copt-level=3", "-Ctarget-cpu=native"],
            Target::LibraryChecker => &["-Copt-level=3"],
            Target::Luogu => &["-Copt-level=2"],
            _ => &["-O"],
        }
    }

    pub fn cpp_standard(self) -> &'static str {
        match self {
            Target::Kattis | Target::LibraryChecker => "-std=gnu++2b",
            _ => "-std=gnu++20",
        }
    }

    /// For C and C++.
    pub fn definitions(self) -> &'static [&'static str] {
        match self {
            Target::Atcoder => &["-DONLINE_JUDGE", "-DATCODER"],
            Target::LibraryChecker => &["-DONLINE_JUDGE", "-DEVAL"],
            Target::Codeforces | Target::Luogu | Target::Generic => &["-DONLINE_JUDGE"],
            _ => &[],
        }
    }

    /// In bytes.
    pub fn source_limit(self) -> usize {
        match self {
            Target::Atcoder => 512_000,
            Target::LibraryChecker => 1 << 20,
            Target::Kattis => 128 << 10,
            Target::Cses => 128_000,
            _ => 64_000,
        }
    }

    pub fn crates(self) -> Vec<Registered> {
        let listed = ATCODER_CRATES.split(' ').filter(|_| self == Target::Atcoder);
        let registered = |entry: &str| {
            let (package, version) = entry.split_at(entry.find(['=', '^'])?);
            let features = if package == "proconio" { vec!["derive"] } else { Vec::new() };
            let requirement = toml::toml! { version = version features = features };
            Some(Registered { package: package.to_owned(), requirement: requirement.into() })
        };
        listed.filter_map(registered).collect()
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
