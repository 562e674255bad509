//! Drafts a description from the samples and a statement.
//!
//! The samples give the outlines that could be right. The statement ranks them, and gives names and
//! conditions. It never builds an outline, and no condition gets in that a sample breaks.

mod advice;
mod comparisons;
mod formulas;
pub mod limits;
mod mentions;
mod naming;
mod phrases;
mod plain;
mod sheet;
mod statement;
mod structures;
mod tokens;
mod words;

pub use advice::Advice;
use anyhow::{Context, Result, ensure};
use mentions::Weight;
use naming::Naming;
use sheet::Sheet;
use statement::{Part, Sentence};

use super::infer::{Lines, Search};
use super::observed::Observed;

pub const MOST_STATEMENT_MIB: u64 = 1;
const MOST_OUTLINES: usize = 300;
/// How much dearer than the simplest an outline may be.
const MARGIN: u32 = 14;
/// How many of the best outlines have their conditions read.
const FINALISTS: usize = 5;
const MOST_MENTIONS: usize = 100;
const COST_OF_MISS: i32 = 3;

const PROMISES: &str = "guaranteed|guarantee|assume|distinct|no two|at least one|exists|exist|always|exactly one|never|unique|at most one|\
    increasing order|decreasing order|sorted|one of them";
/// What no condition can say, so that it is unread even in a sentence that gave one.
const BEYOND_NOTATION: &str =
    "prime|primes|coprime|convex|clockwise|collinear|border|intersect|overlap";
/// What every input keeps anyway.
const TRUISMS: &str =
    "are integers|is an integer|are all integers|is integer|are integer|is integers|as integers";

pub struct Draft {
    pub text: String,
    /// Whether the shape and every bound were read.
    pub is_sure: bool,
    /// The guarantees that are not among its conditions.
    pub unread: Vec<String>,
    pub advice: Vec<Advice>,
}

/// With an empty statement it gives the shape alone.
pub fn draft(samples: &[String], statement: &str) -> Result<Draft> {
    ensure!(
        samples.iter().any(|sample| !sample.trim().is_empty()),
        "there is no sample input to draft from; add one with `grundy case add`"
    );
    let sentences = statement::sentences(statement);
    let mut mentions = mentions::all(&sentences);
    mentions.truncate(MOST_MENTIONS);
    let mut inputs: Vec<Lines> = samples.iter().map(|sample| Lines::of(sample)).collect();
    inputs.sort_by_key(|lines| lines.0.len());
    let most = if mentions.is_empty() { 1 } else { MOST_OUTLINES };
    let outlines =
        Search { inputs: &inputs, named_forms: mentions::forms(&sentences), most, margin: MARGIN }
            .outlines();

    let mut candidates = Vec::new();
    for (cost, outline) in outlines {
        if let Some(observed) = Observed::of(outline, samples) {
            let naming = Naming::of(&observed, &mentions, &sentences);
            candidates.push((cost as i32 + naming.cost, observed, naming));
        }
    }
    if candidates.is_empty() {
        let observed = Observed::simplest(samples)
            .context("the samples have no shape that can be described")?;
        let naming = Naming::of(&observed, &[], &sentences);
        candidates.push((0, observed, naming));
    }
    candidates.sort_by_key(|(cost, ..)| *cost);

    let mut drafts = Vec::new();
    for (cost, observed, naming) in candidates.into_iter().take(FINALISTS) {
        let sheet = filled(Sheet::new(&observed, naming, &sentences));
        let is_placed = |it: &&mentions::Mention| {
            sheet.mentions.iter().flatten().any(|own| own.base == it.base)
        };
        let has_unplaced =
            mentions.iter().filter(|it| it.weight == Weight::Declared).any(|it| !is_placed(&it));
        let mut draft = finished(&sheet);
        draft.is_sure &= !has_unplaced && !mentions.is_empty();
        drafts.push((cost + COST_OF_MISS * sheet.missed.len() as i32, draft));
    }
    let best = drafts.into_iter().min_by_key(|(cost, _)| *cost);
    Ok(best.context("the samples have no shape that can be described")?.1)
}

fn filled(mut sheet: Sheet) -> Sheet {
    words::find(&mut sheet);
    comparisons::read(&mut sheet);
    phrases::read_sums(&mut sheet);
    words::describe(&mut sheet);
    structures::read(&mut sheet);
    phrases::read_bounds(&mut sheet);
    comparisons::read_legend(&mut sheet);
    phrases::close_open_ends(&mut sheet);
    sheet
}

fn finished(sheet: &Sheet) -> Draft {
    let mut text = sheet.text();
    let mut open = Vec::new();
    for (id, range) in sheet.ranges().into_iter().enumerate() {
        let name = sheet.size_of(id);
        if !(range.has_low() && range.has_high() || open.contains(&name)) {
            text += &format!("  # to fill in: ? <= {name} <= ?\n");
            open.push(name);
        }
    }
    let mut unread = Vec::new();
    for (index, sentence) in sheet.sentences.iter().enumerate() {
        let is_unread = sheet.missed.contains(&index)
            || sheet.doubtful.contains(&index)
            || sentence.is_binding() && sentence.says(BEYOND_NOTATION)
            || is_promise(sentence) && !sheet.used.contains(&index);
        if is_unread && !unread.contains(&sentence.text) {
            text += &format!("# not read: {}\n", sentence.text);
            unread.push(sentence.text.clone());
        }
    }
    let has_free_length = text.contains("[]");
    let is_sure = open.is_empty()
        && sheet.missed.is_empty()
        && !text.contains("# a guess")
        && !has_free_length;
    Draft { text, is_sure, unread, advice: advice::all(sheet.sentences) }
}

fn is_promise(sentence: &Sentence) -> bool {
    if sentence.part == Part::Constraints {
        return !sentence.says(TRUISMS) && sentence.tokens.len() > 2;
    }
    sentence.is_binding() && sentence.says(PROMISES) && !sentence.text.ends_with(':')
}
