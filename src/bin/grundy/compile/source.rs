//! Hands a source, with its grader if it has one, to the driver of its language.

use super::builder::Builder;
use super::places::Places;
use super::program::Program;
use super::{c, grader, java, lines, python, rust};
use crate::cache::Entry;
use crate::model::{Driver, Language};
use crate::util::digest::Digest;
use crate::util::{paths, text};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

/// Fails with a [`CompileError`](super::CompileError) if the source is at fault.
pub fn build(builder: &Builder, source: &Path) -> Result<Program> {
    let language = builder.settings.languages.of_existing(source)?;
    let mut sources = vec![std::path::absolute(source)?];
    if let Some(grader) = &builder.grader {
        sources.extend(grader.sources_for(source, language)?);
    }
    let mut program = match language.driver {
        Driver::Cpp | Driver::C => c::build(builder, language, &sources)?,
        Driver::Java => java::build(builder, language, &sources)?,
        _ if sources.len() > 1 => beside_grader(builder, language, &sources)?,
        Driver::Rust => rust::build(builder, &sources[0])?,
        Driver::Python => python::build(builder, language, &sources[0])?,
        Driver::Lines => lines::build(builder, language, &sources)?,
    };
    if sources.len() == 1 && builder.grader.as_ref().is_some_and(|grader| !grader.is_optional) {
        program.notes.push(format!(
            "no grader has a source in {}, so none is built with it",
            language.title
        ));
    }
    program.sources.extend(sources);
    Ok(program.with_options(&builder.options(language)))
}

/// For languages in which the grader imports the solution by name.
fn beside_grader(builder: &Builder, language: &Language, sources: &[PathBuf]) -> Result<Program> {
    let name = builder.grader.as_ref().map_or("", |grader| &grader.solution_name);
    let name = format!("{name}.{}", paths::extension(&sources[0]));
    let entry = copied_together(builder, sources, &name)?;
    let solution = entry.path().join(&name);
    let graders: Vec<PathBuf> =
        sources[1..].iter().map(|it| entry.path().join(paths::name(it))).collect();
    let start = if grader::is_entry(&graders[0]) { &graders[0] } else { &solution };
    let places = Places { built: solution.clone(), originals: vec![sources[0].clone()] };
    let built = match language.driver {
        Driver::Rust => rust::build(builder, start),
        Driver::Python => python::build(builder, language, &solution)
            .and_then(|_| python::build(builder, language, start)),
        _ => lines::build(builder, language, &[vec![solution.clone()], graders.clone()].concat()),
    };
    let mut program =
        built.map_err(|error| super::failure::reworded(error, |it| places.translate(it)))?;
    program.file_name = name;
    program.places = Some(places);
    Ok(program.holding(entry))
}

/// The solution is there under its own name too, unless a grader's file has that.
fn copied_together(builder: &Builder, sources: &[PathBuf], solution_name: &str) -> Result<Entry> {
    let mut copies = vec![(solution_name.to_owned(), text::read_bytes(&sources[0])?)];
    for source in sources {
        copies.push((paths::name(source), text::read_bytes(source)?));
    }
    let parts = copies.iter().flat_map(|(name, content)| [name.as_bytes(), content]);
    builder.cache.get_or_fill(&Digest::of(parts), |folder| {
        for (name, content) in &copies {
            fs::write(folder.join(name), content)?;
        }
        Ok(())
    })
}
