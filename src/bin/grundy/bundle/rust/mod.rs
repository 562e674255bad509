//! Rust: the solution, then what it reaches of each crate that the judge lacks.
//!
//! | pass | file | why it keeps behaviour |
//! |---|---|---|
//! | choose the crates | `inputs` | cargo says which they are, and with what features |
//! | bring them to one edition | `editions` | by the compiler's own fixes; what has none is refused |
//! | read them | `syntax` | a macro is expanded only where its text means the same |
//! | prune by names | `reach` | a name keeps all that it may mean |
//! | prune by types, if needed | `prune` | the compiler instantiates the same functions as before |
//! | write | `emit`, `rewrite` | only paths and settled conditions change |
//! | minify, on request | `minify`, `rename` | a spelling changes everywhere or nowhere |
//!
//! `attempt` runs them in that order, and `ladder` chooses what to try next.

mod attempt;
mod attributes;
mod callbacks;
mod editions;
mod edits;
mod emit;
mod evidence;
mod inlinable;
mod inputs;
mod ladder;
mod memory;
mod minify;
mod names;
mod notice;
mod prune;
mod rand_cuts;
mod reach;
mod rename;
mod rewrite;
mod stand_ins;
mod subjects;
mod survey;
mod syntax;

pub use attempt::{Effort, Layout, Shaping};
pub use inputs::uses_other_crates;

use super::finish::{Bundle, Finisher};
use crate::compile::rust::{self, Linker};
use crate::compile::{CompileError, Profile};
use crate::model::Edition;
use crate::util::parallel;
use anyhow::Result;
use syntax::File;

const DBG_NOTE: &str = "it still has `dbg!`, which prints at the judge too and may be slow there; \
                        `grundy::debug!` does not";

pub fn make(finisher: &Finisher, shaping: Shaping) -> Result<Bundle> {
    let Finisher { builder, source, record, .. } = finisher;
    let find_crates = || rust::graph_of(builder, source, &inlinable::PROCONIO);
    let in_edition = |graph, edition| {
        parallel::with_large_stack(|| ladder::climb(finisher, graph, shaping, edition))?
    };
    let graph = find_crates()?;
    let mut edition = rust::edition_at_site(builder, &graph)?;
    let mut outcome = in_edition(graph, edition);
    if outcome.as_ref().is_err_and(|error| error.is::<CompileError>())
        && let Some(tested) = edition_in_place(finisher)
        && tested != edition
        && record.editions.contains(&tested)
    {
        edition = tested;
        outcome = in_edition(find_crates()?, edition);
    }

    let mut bundle = outcome?;
    if edition != record.editions[0] {
        bundle.program.notes.push(format!("choose Rust {edition} at the judge"));
    }
    if calls_dbg(&String::from_utf8_lossy(&bundle.text)) {
        bundle.program.notes.push(DBG_NOTE.to_owned());
    }
    Ok(bundle)
}

/// The one that a plain `test` builds it in.
fn edition_in_place(finisher: &Finisher) -> Option<Edition> {
    let builder = finisher.builder.with(Profile::Local);
    let graph = rust::graph_of(&builder, finisher.source, &[]).ok()?;
    Some(Linker::new(&builder, graph).ok()?.program().ok()?.1)
}

/// Comments and strings do not count, and neither does a `dbg!` that the source defines itself.
fn calls_dbg(bundle: &str) -> bool {
    let Some(Ok(file)) = bundle.contains("dbg").then(|| File::lex(bundle.to_owned())) else {
        return false;
    };
    let has = |words: &[&str]| (0..file.tokens.len()).any(|index| file.has(index, words));
    has(&["dbg", "!"]) && !has(&["macro_rules", "!", "dbg"])
}
