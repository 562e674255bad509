//! From the items that names keep to a bundle that fits.

use super::super::finish::{Bundle, Finisher};
use super::emit::Emitter;
use super::inlinable::require_inlinable;
use super::names::Names;
use super::reach::Kept;
use super::rename::{self, Renaming};
use super::{Layout, Shaping, minify, notice, prune};
use crate::compile::CompileError;
use anyhow::Result;

/// From this size on, no one reads a bundle's libraries, so they lose their comments and indentation.
const LONG: usize = 30_000;

pub struct Bundler<'a> {
    pub finisher: &'a Finisher<'a>,
    pub shaping: Shaping,
    pub names: &'a Names<'a>,
}

impl Bundler<'_> {
    /// `text` is what [`readable`](Self::readable) gives for `kept`.
    pub fn bundle(&self, mut kept: Kept, text: &str) -> Result<Result<Bundle, CompileError>> {
        let tree = self.names.tree;
        let is_enough = self.is_enough(&kept, text);
        let has_libraries = tree.items().any(|item| !tree.is_in_entry_file(tree[item].module));
        let mut text = text.to_owned();
        let mut notes = Vec::new();
        if has_libraries && !is_enough {
            match prune::by_types(self.finisher, self.names, &kept)? {
                Ok(Some(pruned)) => {
                    kept = pruned;
                    text = self.readable(&kept);
                }
                Ok(None) => notes.push("pruning by types failed, so it is pruned by names".into()),
                Err(refusal) => return Ok(Err(CompileError(refusal.message))),
            }
        }
        require_inlinable(tree, &kept, self.finisher)?;
        let largest = || self.emitter(&kept).dense().largest_modules();
        let mut built = match self.shaping.layout {
            Layout::Readable => {
                let advice = || format!("; try --minify. Most of it is:\n{}", largest());
                self.finisher.require_fit(&self.finisher.sign(text.as_bytes()), advice)?;
                self.finisher.build(text.as_bytes())?
            }
            Layout::Minified => {
                let notices = notice::of_crates(tree, &kept);
                let built = self.minified(&text, &notices, &mut notes)?;
                if let Ok(bundle) = &built {
                    let advice = || format!(". Before minifying, most of it is:\n{}", largest());
                    self.finisher.require_fit(&bundle.text, advice)?;
                }
                built
            }
        };
        if let Ok(bundle) = &mut built {
            bundle.program.notes.extend(notes);
        }
        Ok(built)
    }

    /// Whether there is no call to prune any further.
    pub fn is_enough(&self, kept: &Kept, text: &str) -> bool {
        self.shaping == Shaping::default()
            && self.finisher.fits(text.len())
            && require_inlinable(self.names.tree, kept, self.finisher).is_ok()
    }

    pub fn readable(&self, kept: &Kept) -> String {
        let mut text = self.emitter(kept).bundle();
        if text.len() >= LONG {
            text = self.emitter(kept).dense().bundle();
        }
        text + &notice::of_crates(self.names.tree, kept)
    }

    fn minified(
        &self,
        text: &str,
        notices: &str,
        notes: &mut Vec<String>,
    ) -> Result<Result<Bundle, CompileError>> {
        let build = |text: &str| {
            let small = format!(
                "{}\n{}",
                minify::minified(text, minify::LineBreaks::Dropped)?,
                notices.trim_start()
            );
            self.finisher.build(small.as_bytes())
        };
        for renaming in [Renaming::Items, Renaming::Variables] {
            if let Ok(bundle) = build(&rename::with_short_names(text, renaming)?)? {
                if renaming == Renaming::Variables {
                    notes.push("only the names of variables could be shortened".to_owned());
                }
                return Ok(Ok(bundle));
            }
        }
        notes.push("no names could be shortened".to_owned());
        build(text)
    }

    fn emitter<'k>(&'k self, kept: &'k Kept) -> Emitter<'k> {
        Emitter::new(self.names, kept, self.finisher.record.editions[0])
    }
}
