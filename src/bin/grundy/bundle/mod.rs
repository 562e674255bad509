//! The single file to submit. A bundle exists only once it has been built as the judge would.

mod c;
mod finish;
mod rust;
pub mod signature;

pub use finish::{Bundle, Submission};
pub use rust::{Effort, Layout, Shaping};

use crate::compile::c::Headers;
use crate::compile::{self, Builder, CompileError, Profile, java, python};
use crate::model::Driver;
use crate::util::text;
use anyhow::{Result, ensure};
use finish::Finisher;
use std::path::Path;

pub fn make(builder: &Builder, source: &Path, shaping: Shaping) -> Result<Bundle> {
    let language = builder.settings.languages.of_existing(source)?;
    let source = &std::path::absolute(source)?;
    let finisher = Finisher::new(builder, source, language)?;
    let mut bundle = match language.driver {
        Driver::Rust => return rust::make(&finisher, shaping),
        Driver::C | Driver::Cpp => c_or_cpp(&finisher),
        Driver::Python => with_modules(&finisher),
        Driver::Java | Driver::Lines => unchanged(&finisher),
    }?;
    if shaping.layout == Layout::Minified {
        bundle.program.notes.push("only Rust is minified".to_owned());
    }
    finisher.require_fit(&bundle.text, String::new)?;
    Ok(bundle)
}

/// Why the source, which builds in place, could not be submitted; `None` if nothing shows. Only
/// what is likely to be refused is bundled to find out.
pub fn obstacle(builder: &Builder, source: &Path) -> Result<Option<String>> {
    let source = &std::path::absolute(source)?;
    let is_long = source.metadata()?.len() as usize > builder.record(builder.site)?.source_limit;
    let is_doubtful = match builder.settings.languages.driver_of(source) {
        Some(Driver::Rust) => rust::uses_other_crates(builder, source)?,
        Some(Driver::Java) => {
            builder.grader.is_none() && !java::other_files(builder, source)?.is_empty()
        }
        _ => false,
    };
    if !is_long && !is_doubtful {
        return Ok(None);
    }
    Ok(make(builder, source, Shaping::default()).err().map(|error| format!("{error:#}")))
}

fn c_or_cpp(finisher: &Finisher) -> Result<Bundle> {
    let headers = Headers::of(&finisher.builder, finisher.source, finisher.language.driver)?;
    let attempt = |tests| {
        let mut inlined = c::inline(finisher.source, &headers, tests, c::Thrift::None)?;
        if !finisher.fits(inlined.text.len()) {
            inlined = c::inline(finisher.source, &headers, tests, c::Thrift::Most)?;
        }
        let mut built = finisher.build(&inlined.text, &inlined.files)?;
        if let Ok(bundle) = &mut built {
            for header in &inlined.optional {
                let header = text::shown(header);
                bundle
                    .program
                    .notes
                    .push(format!("it does without {header}, which is behind `__has_include`"));
            }
        }
        anyhow::Ok(built)
    };
    // `#if __has_include` may guard a header that is needed, or one for use at home.
    let built = match attempt(c::HeaderTests::AsAtJudge)? {
        Ok(bundle) => Ok(bundle),
        Err(_) => attempt(c::HeaderTests::AsHere)?,
    };
    built.map_err(|error| finisher.blame(error))
}

fn with_modules(finisher: &Finisher) -> Result<Bundle> {
    let Finisher { builder, source, language, .. } = finisher;
    compile::build(&builder.with(Profile::Local), source)?;
    let gathered = python::gather(builder, language, source)?;
    let text = match gathered.text {
        Some(text) => text.into_bytes(),
        None => text::read_bytes(source)?,
    };
    let originals = [vec![source.to_path_buf()], gathered.modules].concat();
    finisher.build(&text, &originals)?.map_err(|error| finisher.blame(error))
}

fn unchanged(finisher: &Finisher) -> Result<Bundle> {
    let built =
        finisher.build(&text::read_bytes(finisher.source)?, &[finisher.source.to_owned()])?;
    if built.is_err()
        && finisher.language.driver == Driver::Java
        && finisher.builder.grader.is_none()
    {
        let others = java::other_files(&finisher.builder, finisher.source)?;
        let names: Vec<String> = others.iter().map(|file| text::shown(file)).collect();
        ensure!(
            names.is_empty(),
            "a judge takes one file, and this solution also needs {}",
            text::some_of(&names)
        );
    }
    built.map_err(|CompileError(message)| CompileError(message).into())
}
