//! The one place that decides what to try when a bundle is too large, or does not build.

use super::super::finish::{Bundle, Finisher};
use super::attempt::{Attempt, Outcome, Shaping};
use super::editions;
use super::inputs::Inputs;
use super::memory::{self, Kind};
use super::reach::Granularity;
use super::syntax::Expansion;
use crate::crates::Graph;
use crate::model::Edition;
use anyhow::Result;

#[derive(Clone, Copy)]
struct Rung {
    expansion: Expansion,
    granularity: Granularity,
    /// Whether the compiler is asked what is used, should names not be enough.
    may_ask_compiler: bool,
}

/// The quickest way, then the one that prunes most, and then those that keep more and more.
const RUNGS: [Rung; 5] = [
    Rung { expansion: Expansion::Least, granularity: Granularity::Items, may_ask_compiler: false },
    Rung { expansion: Expansion::Full, granularity: Granularity::Items, may_ask_compiler: true },
    Rung { expansion: Expansion::Least, granularity: Granularity::Items, may_ask_compiler: true },
    Rung { expansion: Expansion::Least, granularity: Granularity::Modules, may_ask_compiler: true },
    Rung { expansion: Expansion::Least, granularity: Granularity::Crates, may_ask_compiler: true },
];

pub fn climb(
    finisher: &Finisher,
    graph: Graph,
    shaping: Shaping,
    edition: Edition,
) -> Result<Bundle> {
    let mut inputs = Inputs::of(finisher, graph, edition)?;
    memory::recalled_or(finisher, &mut inputs, shaping, edition, |inputs| {
        from_first_rung(finisher, inputs, shaping, edition)
    })
}

fn from_first_rung(
    finisher: &Finisher,
    inputs: &mut Inputs,
    shaping: Shaping,
    edition: Edition,
) -> Result<(Bundle, Kind)> {
    let mut refused_texts = Vec::new();
    let mut first_refusal = None;
    for Rung { expansion, granularity, may_ask_compiler } in RUNGS {
        if !may_ask_compiler && shaping != Shaping::default() {
            continue;
        }
        let tree = inputs.read(expansion)?;
        let attempt = Attempt {
            finisher,
            shaping,
            edition,
            tree: &tree,
            doubts: &inputs.doubts,
            refused_texts: &refused_texts,
        };
        match attempt.run(granularity, may_ask_compiler)? {
            Outcome::Done(mut bundle) => {
                if expansion == Expansion::Full {
                    bundle.risks.push("its libraries' macros were expanded");
                }
                let is_plain = !may_ask_compiler && bundle.risks.is_empty();
                return Ok((*bundle, if is_plain { Kind::Plain } else { Kind::Other }));
            }
            Outcome::Repeated => {}
            Outcome::DoesNotFit(_) if !may_ask_compiler => {}
            Outcome::DoesNotFit(reason) if expansion == Expansion::Full => return Err(reason),
            // That a fallback is too large says less than why it was needed.
            Outcome::DoesNotFit(_) => break,
            Outcome::Refused { text, message } => {
                if let Some(error) = finisher.error_in_place() {
                    return Err(error);
                }
                first_refusal.get_or_insert(message + &editions::too_new(&tree, finisher));
                refused_texts.push(text);
            }
        }
    }
    Err(finisher.only_in_bundle(&first_refusal.unwrap_or_default()))
}
