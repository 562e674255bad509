//! Plain data. Nothing here reads or writes a file.

mod case;
mod comparison;
mod edition;
mod language;
mod limits;
mod manifest;
mod problem;
mod scoring;
mod settings;
mod site;
mod verdict;

pub use case::{Answer, Case, Selection};
pub use comparison::{Comparison, Mode};
pub use edition::Edition;
pub use language::{Driver, Language, Languages, Options, Toolchain};
pub use limits::{Limits, Mebibytes, Seconds, Size};
pub use manifest::{Commands, FileName, Format, Handover, Listing, Manifest, Protocol, Recipe};
pub use problem::{Origin, Problem};
pub use scoring::{
    CaseRules, Group, Mark, Objective, OwnLimits, PointScale, Points, Rule, Score, Worth,
};
pub use settings::{Python, RuleFlags, Settings};
pub use site::Site;
pub use verdict::Verdict;
