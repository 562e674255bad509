//! Rust: the solution, then what it reaches of each crate that the judge lacks.

mod bundler;
mod callbacks;
mod editions;
mod emit;
mod evidence;
mod inlinable;
mod inputs;
mod minify;
mod names;
mod notice;
mod prune;
mod rand_cuts;
mod reach;
mod rename;
mod rewrite;
mod stand_ins;
mod survey;

pub use inputs::uses_other_crates;

use super::finish::{Bundle, Finisher};
use crate::compile::CompileError;
use crate::source::{Expansion, File};
use crate::util::parallel;
use anyhow::Result;
use bundler::Bundler;
use inputs::Inputs;
use names::Names;
use reach::{Granularity, Kept};

const DBG_NOTE: &str = "it still has `dbg!`, which prints at the record too and may be slow there; \
    `grundy::debug!` does not";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Shaping {
    pub layout: Layout,
    pub effort: Effort,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Readable,
    Minified,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Effort {
    /// The compiler is asked what is used only if pruning by names is not enough.
    #[default]
    UntilItFits,
    Deepest,
}

pub fn make(finisher: &Finisher, shaping: Shaping) -> Result<Bundle> {
    let mut bundle = parallel::with_large_stack(|| first_that_builds(finisher, shaping))??;
    if calls_dbg(&String::from_utf8_lossy(&bundle.text)) {
        bundle.program.notes.push(DBG_NOTE.to_owned());
    }
    Ok(bundle)
}

/// Tries the quickest way, then the one that prunes most, and then keeps more and more.
fn first_that_builds(finisher: &Finisher, shaping: Shaping) -> Result<Bundle> {
    let mut inputs = Inputs::of(finisher)?;
    let mut search = Search { finisher, shaping, refused: Vec::new(), first_error: None };
    let plain = inputs.read(Expansion::Least)?;
    let plain = Names::new(&plain);
    if let Some(bundle) = search.quickly(&plain)? {
        return Ok(bundle);
    }
    let expanded = inputs.read(Expansion::Full)?;
    let expanded = Names::new(&expanded);
    let ways = [
        (&expanded, Granularity::Items),
        (&plain, Granularity::Items),
        (&plain, Granularity::Modules),
        (&plain, Granularity::Crates),
    ];
    for (index, (names, granularity)) in ways.into_iter().enumerate() {
        let kept = reach::by_names(names, granularity);
        match search.attempt(names, kept) {
            Ok(Some(bundle)) => return Ok(bundle),
            Ok(None) => {}
            // That a fallback is too large says less than why it was needed.
            Err(error) if index > 0 && !error.is::<CompileError>() => break,
            Err(error) => return Err(error),
        }
    }
    let reason = search.first_error.unwrap_or_default() + &editions::too_new(plain.tree, finisher);
    Err(finisher.only_in_bundle(&reason))
}

struct Search<'a> {
    finisher: &'a Finisher<'a>,
    shaping: Shaping,
    /// The texts that did not build.
    refused: Vec<String>,
    first_error: Option<String>,
}

impl Search<'_> {
    /// The bundle, if pruning by names is all that it takes.
    fn quickly(&mut self, names: &Names) -> Result<Option<Bundle>> {
        if self.shaping != Shaping::default() {
            return Ok(None);
        }
        let kept = reach::by_names(names, Granularity::Items);
        let bundler = Bundler { finisher: self.finisher, shaping: self.shaping, names };
        let text = bundler.readable(&kept);
        if !bundler.is_enough(&kept, &text) {
            return Ok(None);
        }
        let outcome = self.finisher.build(text.as_bytes())?;
        self.record(outcome, text)
    }

    fn attempt(&mut self, names: &Names, kept: Kept) -> Result<Option<Bundle>> {
        let bundler = Bundler { finisher: self.finisher, shaping: self.shaping, names };
        let text = bundler.readable(&kept);
        if self.refused.contains(&text) {
            return Ok(None);
        }
        let note = kept.granularity.note();
        let mut outcome = bundler.bundle(kept, &text)?;
        if let Ok(bundle) = &mut outcome {
            bundle.program.notes.extend(note);
        }
        self.record(outcome, text)
    }

    /// `None` if the text does not build, though the solution does in its place.
    fn record(
        &mut self,
        outcome: Result<Bundle, CompileError>,
        text: String,
    ) -> Result<Option<Bundle>> {
        match outcome {
            Ok(bundle) => Ok(Some(bundle)),
            Err(CompileError(message)) => {
                if let Some(error) = self.finisher.error_in_place() {
                    return Err(error);
                }
                self.first_error.get_or_insert(message);
                self.refused.push(text);
                Ok(None)
            }
        }
    }
}

/// Comments and strings do not count, and neither does a `dbg!` that the source defines itself.
fn calls_dbg(bundle: &str) -> bool {
    let Some(Ok(file)) = bundle.contains("dbg").then(|| File::lex(bundle.to_owned())) else {
        return false;
    };
    let has = |words: &[&str]| (0..file.tokens.len()).any(|index| file.has(index, words));
    has(&["dbg", "!"]) && !has(&["macro_rules", "!", "dbg"])
}
