//! From a source file to a program that can be run, as a judge would build it.

mod builder;
pub mod c;
mod command;
mod failure;
pub mod java;
mod program;
pub mod python;
pub mod rust;

pub use builder::{Builder, Profile};
pub use failure::CompileError;
pub use program::{Program, RunsIn};

use crate::model::Language;
use crate::util::text;
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// The language of a file that must be there.
pub fn language_of(source: &Path) -> Result<Language> {
    let shown = text::shown(source);
    ensure!(source.is_file(), "there is no file {shown}");
    Language::of(source)
        .with_context(|| format!("{shown} is not a .rs, .cpp, .c, .py or .java file"))
}

impl Builder<'_> {
    /// Fails with a [`CompileError`] if the source is at fault.
    pub fn build(&self, source: &Path) -> Result<Program> {
        let language = language_of(source)?;
        let source = std::path::absolute(source)?;
        match language {
            Language::Rust => rust::build(self, &source),
            Language::Cpp | Language::C => c::build(self, &[source], language),
            Language::Python => python::build(self, &source),
            Language::Java => java::build(self, &source),
        }
    }
}
