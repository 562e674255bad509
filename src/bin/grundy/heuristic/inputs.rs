//! The inputs that a heuristic solution is run on.

use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::cache::Entry;
use crate::cases::Stored;
use crate::cases::contest_tools::ContestTools;
use crate::compile::Builder;
use crate::model::{Answer, Case, Problem};
use crate::stress::Helpers;
use crate::util::parallel;

const MOST_SEEDS: u64 = 100_000;
const USUAL_SEEDS: Range<u64> = 0..100;

#[derive(Clone)]
pub struct Seeds(pub Range<u64>);

impl FromStr for Seeds {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Seeds> {
        let ends = text
            .split_once("..")
            .and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
        let seeds: Range<u64> = ends.context("expected A..B, as in 0..100")?;
        ensure!(!seeds.is_empty(), "there is no seed in it, since B is left out");
        ensure!(seeds.end - seeds.start <= MOST_SEEDS, "the limit is {MOST_SEEDS} seeds");
        Ok(Seeds(seeds))
    }
}

pub struct Inputs {
    pub cases: Vec<Case>,
    _held: Option<Entry>,
}

impl Inputs {
    /// From the contest's tools, or else the problem's generator, or else its stored cases.
    pub fn of(problem: &Problem, builder: &Builder, seeds: Option<&Seeds>) -> Result<Inputs> {
        let range = seeds.map(|seeds| seeds.0.clone());
        if let Some(tools) = ContestTools::of(problem, builder.cache)? {
            let listed = match range.clone() {
                Some(range) => range.map(|seed| seed.to_string()).collect(),
                None => tools.listed_seeds()?,
            };
            ensure!(!listed.is_empty(), "the tools' seeds.txt is empty; give --seeds");
            let (files, entry) = tools.inputs(&listed, builder.cache)?;
            return Ok(Inputs::numbered(range.map_or(0, |it| it.start), files, entry));
        }
        let helpers = Helpers::of(Some(problem), builder);
        let Some(generator) = helpers.generator(None)? else {
            let cases = Stored::of_problem(problem)?.cases;
            let advice = format!("start a generator with `grundy add gen {}`", problem.name);
            ensure!(seeds.is_none(), "--seeds needs the contest's tools or a generator; {advice}");
            ensure!(!cases.is_empty(), "there are no inputs; store some as cases, or {advice}");
            return Ok(Inputs { cases, _held: None });
        };
        let range = range.unwrap_or(USUAL_SEEDS);
        let entry = builder.cache.draft()?;
        let files = parallel::try_map(range.clone(), parallel::cores(), |seed| {
            let file = entry.path().join(seed.to_string());
            generator.generate(seed, &file).with_context(|| format!("with seed {seed}"))?;
            Ok(file)
        })?;
        Ok(Inputs::numbered(range.start, files, entry))
    }

    fn numbered(first: u64, files: Vec<PathBuf>, entry: Entry) -> Inputs {
        let case = |(file, number)| Case::new(format!("{number:04}"), file, Answer::Unknown);
        Inputs { cases: files.into_iter().zip(first..).map(case).collect(), _held: Some(entry) }
    }
}
