//! The single file to submit. A bundle exists only once it has been built as the judge would.

mod c;
mod finish;
mod rust;
pub mod signature;

pub use finish::Bundle;
pub use rust::{Effort, Layout, Shaping};

use crate::compile::c::Headers;
use crate::compile::{self, Builder, CompileError, java, python};
use crate::model::Language;
use crate::util::text;
use anyhow::{Result, bail};
use finish::Finisher;
use std::path::{Path, PathBuf};

pub fn make(builder: &Builder, source: &Path, shaping: Shaping) -> Result<Bundle> {
    let language = compile::language_of(source)?;
    let source = &std::path::absolute(source)?;
    let finisher = Finisher::new(builder, source, language)?;
    let mut bundle = match language {
        Language::Rust => return rust::make(&finisher, shaping),
        Language::C | Language::Cpp => c_or_cpp(&finisher),
        Language::Java | Language::Python => unchanged(&finisher),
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
    let is_long = source.metadata()?.len() as usize > builder.record(builder.site)?.source_limit;
    let is_doubtful = match Language::of(source) {
        Some(Language::Rust) => rust::uses_other_crates(builder, &std::path::absolute(source)?)?,
        Some(Language::Java) => {
            !java::other_files(builder, &std::path::absolute(source)?)?.is_empty()
        }
        Some(Language::Python) => !python::other_files(&std::path::absolute(source)?)?.is_empty(),
        _ => false,
    };
    if !is_long && !is_doubtful {
        return Ok(None);
    }
    Ok(make(builder, source, Shaping::default()).err().map(|error| format!("{error:#}")))
}

fn c_or_cpp(finisher: &Finisher) -> Result<Bundle> {
    let headers = Headers::of(&finisher.builder, finisher.source, finisher.language)?;
    let attempt = |tests| {
        let mut text = c::inline(finisher.source, &headers, tests, c::Comments::Kept)?;
        if !finisher.fits(text.len()) {
            text = c::inline(finisher.source, &headers, tests, c::Comments::Dropped)?;
        }
        finisher.build(&text)
    };
    // `#if __has_include` may guard a header that is needed, or one for use at home.
    let built = match attempt(c::HeaderTests::AsAtJudge)? {
        Ok(bundle) => Ok(bundle),
        Err(_) => attempt(c::HeaderTests::AsHere)?,
    };
    built.map_err(|error| finisher.blame(error))
}

/// Java and Python are submitted as they are.
fn unchanged(finisher: &Finisher) -> Result<Bundle> {
    let built = finisher.build(&text::read_bytes(finisher.source)?)?;
    let others = match (&built, finisher.language) {
        (Ok(_), Language::Python) => python::other_files(finisher.source)?,
        (Err(_), Language::Java) => java::other_files(&finisher.builder, finisher.source)?,
        _ => Vec::new(),
    };
    require_none(&others)?;
    built.map_err(|CompileError(message)| CompileError(message).into())
}

fn require_none(others: &[PathBuf]) -> Result<()> {
    if !others.is_empty() {
        let names: Vec<String> = others.iter().map(|file| text::shown(file)).collect();
        bail!("a judge takes one file, and this solution also needs {}", text::some_of(&names));
    }
    Ok(())
}
