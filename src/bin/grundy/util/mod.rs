//! Plumbing that knows nothing of contests.

pub mod digest;
pub mod files;
pub mod parallel;
pub mod paths;
pub mod text;
pub mod toml_file;
