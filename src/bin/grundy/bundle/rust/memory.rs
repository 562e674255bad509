//! Remembers a bundle that needed only the first rung, since reading the libraries takes most of the time.

use super::attempt::{self, Shaping};
use super::inputs::Inputs;
use super::notice;
use crate::bundle::finish::{Bundle, Finisher};
use crate::cache;
use crate::model::Edition;
use crate::util::digest::Digest;
use anyhow::Result;
use std::fs;

const TEXT: &str = "bundle.rs";

/// What `make` gives, or gave for the same files. It also tells whether its bundle may be remembered.
pub fn recalled_or(
    finisher: &Finisher,
    inputs: &mut Inputs,
    shaping: Shaping,
    edition: Edition,
    make: impl FnOnce(&mut Inputs) -> Result<(Bundle, Kind)>,
) -> Result<Bundle> {
    let tool = fs::metadata(std::env::current_exe()?)?;
    // The compiler has no say in a plain bundle's text, so the reading need not wait for its version.
    let tool = (tool.len(), tool.modified()?);
    let setting = (tool, &finisher.record, shaping, edition, &inputs.graph.units);
    let mut made = None;
    let artifact =
        finisher.builder.cache.tracked(Digest::of([format!("bundle {setting:?}")]), |folder| {
            let (bundle, kind) = make(inputs)?;
            fs::write(folder.join(TEXT), &bundle.text)?;
            let originals = bundle.program.places.as_ref().map(|places| places.originals.clone());
            made = Some(bundle);
            Ok(match (kind, originals) {
                (Kind::Plain, Some(mut files)) => {
                    let packages = inputs.graph.units.iter().flat_map(|unit| &unit.package);
                    files.extend(packages.flat_map(notice::licence_files));
                    cache::Inputs::Paths(files)
                }
                _ => cache::Inputs::Unknown,
            })
        })?;
    if let Some(bundle) = made {
        return Ok(bundle);
    }
    let signed = fs::read(artifact.entry.path().join(TEXT))?;
    let built = attempt::build(finisher, signed, &artifact.inputs, edition)?;
    built.map_err(|error| finisher.blame(error))
}

pub enum Kind {
    /// Its text says all: it has no risks and no notes of the bundler's.
    Plain,
    Other,
}
