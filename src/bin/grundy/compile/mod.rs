//! From a source file to a program that can be run, as a judge would build it.

pub mod ahead;
pub mod blanks;
mod builder;
pub mod c;
mod command;
mod failure;
mod grader;
pub mod java;
pub mod lines;
mod places;
mod program;
pub mod python;
pub mod rust;
mod source;

pub use builder::{Builder, Profile};
pub use failure::CompileError;
pub use grader::Grader;
pub use places::Places;
pub use program::{Checks, Program, RunsIn};
pub use source::build;
