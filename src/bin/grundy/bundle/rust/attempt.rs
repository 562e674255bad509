//! One run through the passes, from the crates as they were read to a bundle that builds.

use super::super::finish::{Bundle, Finisher};
use super::editions::{self, Doubt};
use super::emit::Emitter;
use super::inlinable::require_inlinable;
use super::minify::{self, LineBreaks};
use super::names::Names;
use super::reach::{self, Granularity, Kept};
use super::rename::{self, Renaming};
use super::syntax::Tree;
use super::{notice, prune};
use crate::compile::{self, CompileError, rust};
use crate::model::Edition;
use anyhow::Result;
use std::path::PathBuf;

/// From this size on, no one reads a bundle's libraries, so they lose their comments and indentation.
const LONG: usize = 30_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shaping {
    pub layout: Layout,
    pub effort: Effort,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Readable,
    Minified,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// The compiler is asked what is used only if pruning by names is not enough.
    #[default]
    UntilItFits,
    Deepest,
}

pub enum Outcome {
    Done(Box<Bundle>),
    /// It is too large, or needs a crate that cannot go in.
    DoesNotFit(anyhow::Error),
    Refused {
        text: String,
        message: String,
    },
    /// It came to a text that has been refused before.
    Repeated,
}

pub struct Attempt<'a> {
    pub finisher: &'a Finisher<'a>,
    pub shaping: Shaping,
    pub edition: Edition,
    pub tree: &'a Tree,
    pub doubts: &'a [Doubt],
    pub refused_texts: &'a [String],
}

impl Attempt<'_> {
    pub fn run(&self, granularity: Granularity, may_ask_compiler: bool) -> Result<Outcome> {
        let names = Names::new(self.tree);
        let mut notes = Vec::from_iter(granularity.note());
        let mut risks = Vec::new();

        let mut kept = reach::by_names(&names, granularity);
        let by_names = self.write(&names, &kept);
        if self.refused_texts.contains(&by_names) {
            return Ok(Outcome::Repeated);
        }

        let mut text = by_names.clone();
        let is_enough =
            self.shaping == Shaping::default() && self.fit(&names, &kept, &text).is_ok();
        let has_libraries =
            self.tree.items().any(|it| !self.tree.is_in_entry_file(self.tree[it].module));
        if may_ask_compiler && has_libraries && !is_enough {
            match prune::by_types(self.finisher, &names, &kept, self.edition)? {
                Ok(Some(pruned)) => {
                    kept = pruned;
                    text = self.write(&names, &kept);
                    risks.push("it was pruned by types");
                }
                Ok(None) => notes.push("pruning by types failed, so it is pruned by names".into()),
                Err(refusal) => {
                    return Ok(Outcome::Refused { text: by_names, message: refusal.message });
                }
            }
        }

        let readable = text.clone();
        if self.shaping.layout == Layout::Minified {
            text = self.minify(&text, &notice::of_crates(self.tree, &kept), &mut notes)?;
            risks.push("it was minified");
        }
        if let Err(reason) = self.fit(&names, &kept, &text) {
            return Ok(Outcome::DoesNotFit(reason));
        }

        let mut bundle = match self.build(&text)? {
            Ok(bundle) => bundle,
            Err(CompileError(message)) => return Ok(Outcome::Refused { text: by_names, message }),
        };
        editions::require_no_doubt(self.doubts, self.tree, &kept, self.edition)?;
        editions::require_same_meaning(self.finisher, self.tree, &readable, self.edition)?;
        if editions::has_changed(self.tree, &kept, self.edition) {
            risks.push("a library changed its edition");
        }
        bundle.program.notes.extend(notes);
        bundle.risks = risks;
        Ok(Outcome::Done(Box::new(bundle)))
    }

    fn write(&self, names: &Names, kept: &Kept) -> String {
        let mut text = Emitter::new(names, kept, self.edition).bundle();
        if text.len() >= LONG {
            text = Emitter::new(names, kept, self.edition).dense().bundle();
        }
        text + &notice::of_crates(self.tree, kept)
    }

    fn fit(&self, names: &Names, kept: &Kept, text: &str) -> Result<()> {
        require_inlinable(self.tree, kept, self.finisher)?;
        self.finisher.require_fit(&self.finisher.sign(text.as_bytes()), || {
            let largest = Emitter::new(names, kept, self.edition).dense().largest_modules();
            match self.shaping.layout {
                Layout::Readable => format!("; try --minify. Most of it is:\n{largest}"),
                Layout::Minified => format!(". Before minifying, most of it is:\n{largest}"),
            }
        })
    }

    /// With as many names shortened as still builds.
    fn minify(&self, text: &str, notices: &str, notes: &mut Vec<String>) -> Result<String> {
        let small = |text: &str| {
            anyhow::Ok(format!(
                "{}\n{}",
                minify::minified(text, LineBreaks::Dropped)?,
                notices.trim_start()
            ))
        };
        for renaming in [Renaming::Items, Renaming::Variables] {
            let renamed = small(&rename::with_short_names(text, renaming)?)?;
            if self.build(&renamed)?.is_ok() {
                if renaming == Renaming::Variables {
                    notes.push("only the names of variables could be shortened".to_owned());
                }
                return Ok(renamed);
            }
        }
        notes.push("no names could be shortened".to_owned());
        small(text)
    }

    fn build(&self, text: &str) -> Result<Result<Bundle, CompileError>> {
        build(self.finisher, self.finisher.sign(text.as_bytes()), &self.tree.files, self.edition)
    }
}

pub fn build(
    finisher: &Finisher,
    signed: Vec<u8>,
    originals: &[PathBuf],
    edition: Edition,
) -> Result<Result<Bundle, CompileError>> {
    let builder = &finisher.builder;
    let built = finisher.build_signed(signed, originals, |path| {
        if builder.grader.is_some() {
            return compile::build(builder, path);
        }
        let (program, _) = rust::alone(builder, path, edition)?.program()?;
        Ok(program.with_options(&builder.options(finisher.language)))
    })?;
    Ok(built.map(|bundle| Bundle { edition: Some(edition), ..bundle }))
}
