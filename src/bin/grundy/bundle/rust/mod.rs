//! Rust: the solution, then what it reaches of each crate that the judge lacks.

mod emit;
mod evidence;
mod inputs;
mod minify;
mod names;
mod notice;
mod prune;
mod reach;
mod rename;
mod rewrite;
mod survey;

pub use inputs::uses_other_crates;

use super::finish::{Bundle, Finisher};
use crate::compile::{CompileError, Profile};
use crate::source::Tree;
use crate::util::parallel;
use anyhow::Result;
use emit::Emitter;
use names::Names;
use proc_macro2::{TokenStream, TokenTree};
use reach::{Granularity, Kept};
use rename::Renaming;

/// From this size on, no one reads a bundle's libraries, so they lose their comments and indentation.
const LONG: usize = 30_000;

#[derive(Clone, Copy, Default)]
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
    parallel::with_large_stack(|| {
        let (tree, _held) = inputs::load(finisher)?;
        Bundler { finisher, shaping, tree: &tree, names: &Names::new(&tree) }.bundle()
    })?
}

struct Bundler<'a> {
    finisher: &'a Finisher<'a>,
    shaping: Shaping,
    tree: &'a Tree,
    names: &'a Names<'a>,
}

impl Bundler<'_> {
    /// Keeps more and more, until the bundle builds.
    fn bundle(&self) -> Result<Bundle> {
        let mut first_failure = None;
        let mut attempted = String::new();
        for granularity in [Granularity::Items, Granularity::Modules, Granularity::Crates] {
            let kept = reach::by_names(self.names, granularity);
            let text = self.emitter(&kept).bundle();
            if granularity == Granularity::Items {
                inputs::require_inlinable(self.tree, &kept, self.finisher)?;
            } else if text == attempted {
                continue;
            }
            match self.attempt(kept, &text) {
                Ok(Ok(mut bundle)) => {
                    bundle.program.notes.extend(granularity.note());
                    if calls_dbg(&String::from_utf8_lossy(&bundle.text)) {
                        bundle.program.notes.push("it still has `dbg!`, which prints at the judge too and may be slow there; `grundy::debug!` does not".to_owned());
                    }
                    return Ok(bundle);
                }
                Ok(Err(CompileError(message))) if first_failure.is_none() => {
                    let in_place =
                        self.finisher.builder.with(Profile::Local).build(self.finisher.source);
                    if let Err(error) = in_place
                        && error.is::<CompileError>()
                    {
                        return Err(error);
                    }
                    first_failure = Some(message);
                }
                Ok(Err(_)) => {}
                // That the fallback is too large says less than why it was needed.
                Err(_) if first_failure.is_some() => break,
                Err(error) => return Err(error),
            }
            attempted = text;
        }
        Err(self.finisher.only_in_bundle(&first_failure.unwrap_or_default()))
    }

    fn attempt(&self, mut kept: Kept, text: &str) -> Result<Result<Bundle, CompileError>> {
        let is_readable = self.shaping.layout == Layout::Readable;
        let is_enough =
            self.shaping.effort == Effort::UntilItFits && self.finisher.fits(text.len());
        let mut notes = Vec::new();
        if !(is_readable && is_enough)
            && self.tree.items().any(|it| !self.tree.is_in_entry_file(self.tree[it].module))
        {
            match prune::by_types(self.finisher, self.names, &kept)? {
                Ok(Some(pruned)) => kept = pruned,
                Ok(None) => {
                    notes.push("pruning by types failed, so it is pruned by names".to_owned())
                }
                Err(refusal) => return Ok(Err(CompileError(refusal.message))),
            }
        }
        let emitter = self.emitter(&kept);
        let text = emitter.bundle();
        let notices = notice::of_crates(self.tree, &kept);
        let built = if is_readable {
            let text = text + &notices;
            let advice = format!("; try --minify. Most of it is:\n{}", emitter.largest_modules());
            self.finisher.require_fit(&self.finisher.sign(text.as_bytes()), &advice)?;
            self.finisher.build(text.as_bytes())?
        } else {
            self.minified(&text, &notices, &mut notes)?
        };
        let Ok(mut bundle) = built else { return Ok(built) };
        let advice = format!(". Before minifying, most of it is:\n{}", emitter.largest_modules());
        self.finisher.require_fit(&bundle.text, &advice)?;
        bundle.program.notes.extend(notes);
        Ok(Ok(bundle))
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
        let emitter = Emitter::new(self.names, kept, self.finisher.judge.editions[0]);
        if emitter.bundle().len() < LONG { emitter } else { emitter.dense() }
    }
}

/// Comments and strings do not count, and neither does a `dbg!` that the source defines itself.
fn calls_dbg(bundle: &str) -> bool {
    fn add_words(stream: TokenStream, words: &mut Vec<String>) {
        for token in stream {
            match token {
                TokenTree::Group(group) => add_words(group.stream(), words),
                other => words.push(other.to_string()),
            }
        }
    }
    let mut words = Vec::new();
    if bundle.contains("dbg") {
        add_words(bundle.parse().unwrap_or_default(), &mut words);
    }
    let has = |wanted: &[&str]| words.windows(wanted.len()).any(|window| window == wanted);
    has(&["dbg", "!"]) && !has(&["macro_rules", "!", "dbg"])
}
