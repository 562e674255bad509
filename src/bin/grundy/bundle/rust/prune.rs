//! Pruning by what the compiler instantiates.
//!
//! Names cannot tell whose `len` a call means; the compiler can. A function that it did not
//! instantiate cannot run, so it is left out, or emptied if it must exist. What the compiler then
//! misses is given back, until it is content. The result stands only if it instantiates nothing that
//! the first build did not, and no emptied function.

use super::super::finish::Finisher;
use super::emit::Emitter;
use super::evidence::Evidence;
use super::inlinable::require_inlinable;
use super::names::Names;
use super::reach::{self, Kept, Usage};
use super::syntax::tokens::{is_primitive, separates_words};
use super::syntax::{ItemId, Kind, Tree};
use crate::compile::Places;
use crate::compile::rust::{self, Refusal};
use crate::model::Edition;
use crate::platform::tools;
use crate::util::digest::Digest;
use crate::util::paths;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;

const DEBUG_ASSERTIONS: [&str; 3] = ["debug_assert", "debug_assert_eq", "debug_assert_ne"];
const MOST_ROUNDS: usize = 20;
const RECORD: &str = "kept.json";

/// `None` if nothing could be shown safe to drop. The inner error says why `kept` does not build.
pub fn by_types(
    finisher: &Finisher,
    names: &Names,
    kept: &Kept,
    edition: Edition,
) -> Result<Result<Option<Kept>, Refusal>> {
    // `test` prunes to see that a bundle fits, and `--copy` then needs the same again.
    let Finisher { builder, record, .. } = finisher;
    let text = Emitter::new(names, kept, edition).marked().bundle();
    let compiler = &tools::RUSTC.find()?.identity;
    let setting = (compiler, edition, &record.rust_flags, &record.crates);
    let key = Digest::of([format!("pruned {setting:?}"), text]);
    if let Some(entry) = builder.cache.get(&key) {
        let (items, emptied) = serde_json::from_slice(&fs::read(entry.path().join(RECORD))?)?;
        let withheld = HashSet::new();
        return Ok(Ok(Some(Kept { granularity: kept.granularity, items, emptied, withheld })));
    }
    let pruner = Pruner { finisher, names, edition };
    let outcome = match pruner.first_evidence(kept)? {
        Ok(evidence) => Ok(pruner.prune(kept, evidence)?),
        // An old compiler refuses the flags, and not the source.
        Err(refusal) if refusal.errors.iter().all(|error| error.spans.is_empty()) => Ok(None),
        Err(refusal) => Err(refusal),
    };
    if let Ok(Some(pruned)) = &outcome {
        let record = serde_json::to_vec(&(&pruned.items, &pruned.emptied))?;
        builder.cache.get_or_fill(&key, |folder| Ok(fs::write(folder.join(RECORD), record)?))?;
    }
    Ok(outcome)
}

struct Pruner<'a> {
    finisher: &'a Finisher<'a>,
    names: &'a Names<'a>,
    edition: Edition,
}

impl Pruner<'_> {
    /// What the whole program instantiates.
    fn first_evidence(&self, all: &Kept) -> Result<Result<Evidence, Refusal>> {
        if require_inlinable(self.names.tree, all, self.finisher).is_ok()
            && let Ok(evidence) = self.evidence(all)?
        {
            return Ok(Ok(evidence));
        }
        // What is in the way may never run. So every function starts empty, and gets its body back
        // once it is called: a build for each level of calls.
        let mut usage = Usage { live: HashSet::new(), restored: all.items.clone() };
        loop {
            let kept = reach::by_usage(self.names, all.granularity, &usage);
            require_inlinable(self.names.tree, &kept, self.finisher)?;
            match self.evidence(&kept)? {
                Ok(evidence) if !kept.emptied.is_disjoint(&evidence.live) => {
                    usage.live.extend(evidence.live);
                }
                outcome => return Ok(outcome),
            }
        }
    }

    fn prune(&self, before: &Kept, first: Evidence) -> Result<Option<Kept>> {
        let mut usage = Usage { live: first.live.clone(), restored: HashSet::new() };
        for round in 0..=MOST_ROUNDS {
            let kept = reach::by_usage(self.names, before.granularity, &usage);
            let mut missed = Vec::new();
            match self.evidence(&kept)? {
                Ok(evidence) => {
                    let is_same = evidence.instances.is_subset(&first.instances);
                    if is_same && kept.emptied.is_disjoint(&evidence.live) {
                        return Ok(Some(kept));
                    }
                }
                Err(refusal) => {
                    for error in &refusal.errors {
                        missed.extend(missed_by(error, self.names, &kept.withheld));
                    }
                }
            }
            if missed.is_empty() || round + 1 == MOST_ROUNDS {
                if before.items.is_subset(&usage.restored) {
                    break;
                }
                // Then nothing is withheld, and functions are only emptied.
                missed.extend(&before.items);
            }
            usage.restored.extend(missed);
        }
        Ok(None)
    }

    fn evidence(&self, kept: &Kept) -> Result<Result<Evidence, Refusal>> {
        let text = Emitter::new(self.names, kept, self.edition).marked().bundle();
        let text = with_assertions_on(&text);
        let (path, _entry) = self.finisher.store(text.as_bytes())?;
        let linker = rust::alone(&self.finisher.builder, &path, self.edition)?;
        let name = paths::name(&path);
        match linker.llvm_ir(self.edition)? {
            Ok(ir) => Ok(Ok(Evidence::read(&ir, &text, &name))),
            Err(refusal) => {
                let places = Places { built: path, originals: self.names.tree.files.clone() };
                Ok(Err(Refusal { message: places.translate(&refusal.message), ..refusal }))
            }
        }
    }
}

/// What a `debug_assert!` calls must stay, for whoever builds the bundle without `-O`.
fn with_assertions_on(text: &str) -> String {
    let words: Vec<&str> = text.split(separates_words).filter(|word| !word.is_empty()).collect();
    // Where the program has such a macro of its own, the other name would mean something else.
    if words.windows(2).any(|pair| pair[0] == "macro_rules" && pair[1].contains("assert")) {
        return text.to_owned();
    }
    let mut changed = String::new();
    for word in text.split_inclusive(separates_words) {
        let is_assertion = word.strip_suffix('!').is_some_and(|it| DEBUG_ASSERTIONS.contains(&it));
        changed += if is_assertion { word.trim_start_matches("debug_") } else { word };
    }
    changed
}

/// The withheld items that the error most likely asks for. A wrong choice only costs bytes.
fn missed_by(error: &Diagnostic, names: &Names, withheld: &HashSet<ItemId>) -> Vec<ItemId> {
    let headline = quoted_names(&error.message);
    let mut all = headline.clone();
    for span in &error.spans {
        all.extend(quoted_names(span.label.as_deref().unwrap_or_default()));
    }
    for note in &error.children {
        // Not the list of other types that do have the trait.
        all.extend(quoted_names(note.message.split(":\n  ").next().unwrap_or_default()));
    }
    let mut best = Vec::new();
    let mut best_score = (1, Reverse(usize::MAX));
    for &item in withheld {
        let provided = Provided::by(item, names);
        let is_member = matches!(names.tree[item].kind, Kind::Member(_));
        if is_member && provided.functions.is_disjoint(&all) {
            continue;
        }
        // Of `Div<u8> for Big` and `Div for Big`, an error about `Big` alone means the second.
        let unasked = provided.subjects.difference(&all).count();
        let score = (provided.score(&all) + provided.score(&headline), Reverse(unasked));
        if score > best_score {
            best.clear();
            best_score = score;
        }
        if score == best_score {
            best.push(item);
        }
    }
    best
}

/// The words between backticks.
fn quoted_names(message: &str) -> HashSet<&str> {
    let quoted = message.split('`').skip(1).step_by(2);
    quoted.flat_map(|code| code.split(separates_words)).collect()
}

/// The names by which an error may ask for an item.
struct Provided<'a> {
    /// Of its trait and its type.
    subjects: HashSet<&'a str>,
    functions: HashSet<&'a str>,
}

impl<'a> Provided<'a> {
    fn by(id: ItemId, names: &Names<'a>) -> Self {
        let tree: &'a Tree = names.tree;
        let mut provided = Provided { subjects: HashSet::new(), functions: HashSet::new() };
        let owner = tree[id].parent.unwrap_or(id);
        match &tree[owner].kind {
            Kind::Impl { subject, .. } => {
                let last_names = subject.paths.iter().filter_map(|path| path.segments.last());
                provided
                    .subjects
                    .extend(last_names.map(String::as_str).filter(|name| name.len() > 1));
            }
            Kind::Trait { name, .. } => drop(provided.subjects.insert(name)),
            _ => {
                for part in names.with_macros(id) {
                    provided.subjects.extend(tree.words_of(part).filter(|word| is_type(word)));
                    provided
                        .functions
                        .extend(tree[part].mentions.functions.iter().map(String::as_str));
                }
            }
        }
        for &member in tree[id].children.iter().chain([&id]) {
            if let Kind::Member(name) = &tree[member].kind {
                provided.functions.insert(name);
            }
        }
        provided
    }

    fn score(&self, asked: &HashSet<&str>) -> usize {
        let has_function = !self.functions.is_disjoint(asked);
        self.subjects.intersection(asked).count().min(3) + 2 * usize::from(has_function)
    }
}

fn is_type(word: &str) -> bool {
    is_primitive(word) || word.len() > 1 && word != "Self" && word.starts_with(char::is_uppercase)
}
