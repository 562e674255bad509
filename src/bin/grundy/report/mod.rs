//! Reports for people and for programs.

mod evidence;
pub mod heuristic;
pub mod json;
pub mod junit;
pub mod list;
pub mod markdown;
pub mod page;
pub mod probe;
mod scores;
pub mod screen;
pub mod svg;
pub mod terminal;
