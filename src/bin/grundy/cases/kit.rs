//! Runs a problem's `kit.rs`: its generators, its validator and its trusted answers.

use crate::cache::Entry;
use crate::compile::{self, Builder, Program};
use crate::model::{Answer, Case, Limits, Problem, Recipe};
use crate::platform::Job;
use crate::util::digest::Digest;
use anyhow::{Context, Result, anyhow, ensure};
use std::path::Path;
use std::sync::OnceLock;

const INPUT: &str = "input";
const ANSWER: &str = "answer";

pub struct Kit<'a> {
    problem: &'a Problem,
    builder: Builder<'a>,
    /// Built on first use, since cached cases need no kit.
    program: OnceLock<Result<Program, String>>,
}

impl<'a> Kit<'a> {
    pub fn of(problem: &'a Problem, builder: &Builder<'a>) -> Kit<'a> {
        Kit { problem, builder: builder.for_helper(), program: OnceLock::new() }
    }

    /// Validates the input and writes its answer.
    pub fn answer(&self, input: &Path, answer: &Path) -> Result<()> {
        self.job(&["answer"])?.reading(input).writing(answer).run_to_success("kit.rs")?;
        Ok(())
    }

    pub fn exists(&self) -> bool {
        self.problem.author_folder().join("kit.rs").is_file()
    }

    /// The names of its generators, in its order.
    pub fn generators(&self) -> Result<Vec<String>> {
        let listed = self.job(&["generators"])?.run_to_success("kit.rs")?;
        Ok(listed.stderr_text().lines().map(str::to_owned).collect())
    }

    /// Makes the recipe's case afresh in `folder`. Gives the hashes of its input and its answer,
    /// which must be the recipe's where it has any.
    pub fn make(&self, recipe: &Recipe, folder: &Path) -> Result<[Digest; 2]> {
        let input = folder.join(INPUT);
        let answer = folder.join(ANSWER);
        let generate = self.job(&["generate", &recipe.generator, &recipe.seed.to_string()])?;
        generate.writing(&input).run_to_success("kit.rs")?;
        self.answer(&input, &answer)?;
        let checked = |key: &str, path: &Path, pinned: &Option<Digest>| {
            let made = Digest::of_file(path)?;
            ensure!(
                pinned.as_ref().is_none_or(|pinned| *pinned == made),
                "kit.rs no longer makes what problem.toml pins; if that is meant, set {key} = {:?}",
                made.as_str()
            );
            Ok(made)
        };
        Ok([
            checked("input-sha256", &input, &recipe.input_sha256)?,
            checked("answer-sha256", &answer, &recipe.answer_sha256)?,
        ])
    }

    /// The recipe's case, from the cache if it is there.
    pub(super) fn case(&self, recipe: &Recipe) -> Result<(Case, Entry)> {
        let cached = || {
            let key = match (&recipe.input_sha256, &recipe.answer_sha256) {
                (Some(input), Some(answer)) => Digest::of([input, answer]),
                _ => self.program()?.fingerprint.clone(),
            };
            let key = Digest::of([key.as_str(), &format!("{recipe:?}")]);
            self.builder.cache.get_or_fill(&key, |folder| self.make(recipe, folder).map(drop))
        };
        let entry =
            cached().with_context(|| format!("cannot generate the case {}", recipe.name()))?;
        let input = entry.path().join(INPUT);
        let answer = Answer::File(entry.path().join(ANSWER));
        Ok((Case::new(recipe.name(), input, answer), entry))
    }

    pub fn job(&self, arguments: &[&str]) -> Result<Job> {
        Ok(self.program()?.job(Limits::HELPER).args(arguments))
    }

    fn program(&self) -> Result<&Program> {
        let build = || compile::build(&self.builder, &self.problem.author_folder().join("kit.rs"));
        let built = self.program.get_or_init(|| build().map_err(|error| format!("{error:#}")));
        built.as_ref().map_err(|reason| anyhow!("cannot build kit.rs: {reason}"))
    }
}
