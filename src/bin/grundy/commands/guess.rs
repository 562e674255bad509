//! `grundy guess`

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Status;
use super::describing;
use crate::cases::Stored;
use crate::compile::Profile;
use crate::explorer::guess::rows::{self, Rule};
use crate::input::code::Dialect;
use crate::input::file::Description;
use crate::input::make::Generator;
use crate::judge::NamedFiles;
use crate::model::{Language, Problem, Seconds, Selection};
use crate::platform::interrupt;
use crate::quiz::{self, Oracle, Outcome};
use crate::report::json;
use crate::report::screen::{self, DIM};
use crate::runner::{Request, Solution, StoredCases};
use crate::stress::Helpers;
use crate::util::text;
use crate::workspace::ProblemIndex;

/// With room for the last search, and for judging the code, this keeps the whole within 30 s.
const USUAL_TIME: Duration = Duration::from_secs(22);

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: the problem of the current folder]
    problem: Option<String>,
    /// Prints the right answer [default: the problem's brute.*]
    #[arg(long, value_name = "CMD")]
    brute: Option<String>,
    /// Print a whole solution
    #[arg(long)]
    code: bool,
    /// rs, cpp or py [default: the workspace's]
    #[arg(long)]
    lang: Option<String>,
    /// About how long to ask and to search [default: 22]
    #[arg(long, value_name = "SECONDS")]
    time: Option<Seconds>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let problem =
            &index.named_or_current(self.problem.as_deref())?.context("name a problem")?;
        let language = index.home().settings.language(self.lang.as_deref())?;
        if self.code {
            Dialect::of(language)?;
        }
        let (generator, _) =
            Generator::like(&Description::required(problem)?, &describing::samples(problem)?)?;
        let spinner = screen::spinner("building".to_owned());
        let builder = index.builder(Profile::Helper, Some(problem));
        let helpers = Helpers::of(Some(problem), &builder);
        let missing = || {
            format!("there is no brute force; start one with `grundy add brute {}`", problem.name)
        };
        let brute_force = helpers.brute_force(self.brute.as_deref())?.with_context(missing)?;
        let files = NamedFiles {
            input: problem.manifest.input_file.clone(),
            output: problem.manifest.output_file.clone(),
        };
        let mut oracle = Oracle::new(&generator, brute_force, files)?;
        let samples = Stored::samples(problem)?;
        for case in &samples {
            if let Some(answer) = case.answer.file() {
                oracle.learn(&text::load(&case.input)?, &text::load(answer)?);
            }
        }
        let outcome =
            quiz::run(&mut oracle, self.time.map_or(USUAL_TIME, |it| it.0), &|activity| {
                spinner.set_message(activity)
            })?;

        let mut code = None;
        if let Some(rule) = outcome
            .rule
            .as_ref()
            .filter(|_| self.code || self.json && Dialect::of(language).is_ok())
        {
            spinner.set_message("judging the code");
            let program =
                quiz::program(&generator.spec, &oracle.parts, rule, Dialect::of(language)?);
            code = if self.code { Some(program?) } else { program.ok() };
        }
        if let Some(code) = code.as_ref().filter(|_| !samples.is_empty()) {
            require_right(code, language, problem, index)?;
        }
        drop(spinner);
        self.report(&outcome, code)?;
        Ok(Status::Success)
    }

    fn report(&self, outcome: &Outcome, code: Option<String>) -> Result<()> {
        let Outcome { rule, layout, rows, fresh } = outcome;
        if self.json {
            return json::print(
                &serde_json::json!({ "guess": rule.as_ref().map(Rule::to_string), "code": code, "rows": rows.len() }),
            );
        }
        let Some(rule) = rule else {
            let why = rows::lack(layout, rows).map_or(String::new(), |lack| format!(": {lack}"));
            return screen::print(&format!(
                "no rule shows in {} answers{why}\n{}",
                rows.len(),
                rows::clues(layout, rows)
            ));
        };
        let longest =
            rows.iter().map(|row| row.position.length()).max().filter(|&length| length > 0);
        let reach = longest.map_or(String::new(), |length| format!(", of up to {length} items"));
        let checked = format!(
            "it holds on {} tests{reach}; {fresh} of them were made to refute it. That is no proof",
            rows.len()
        );
        match code {
            Some(code) => {
                screen::remark(DIM, "checked", &checked);
                screen::print(&code)
            }
            None => screen::print(&format!("guess: {rule}\n{checked}\n")),
        }
    }
}

fn require_right(
    code: &str,
    language: &Language,
    problem: &Problem,
    index: &ProblemIndex,
) -> Result<()> {
    let (source, _entry) =
        index.cache().file(&format!("guess.{}", language.extension()), code.as_bytes())?;
    let request = Request::new(
        index.builder(Profile::Local, Some(problem)),
        Some(problem),
        Solution::Source(&source),
    );
    let record = StoredCases { selection: Selection::Samples, ..StoredCases::all() }
        .run(&request, &|_| {})?;
    let failed = record.cases.iter().find(|case| case.verdict.is_failure());
    let why =
        failed.map_or(record.message.clone(), |case| format!("on {}: {}", case.name, case.message));
    ensure!(
        !record.verdict.is_failure(),
        "the code of the guess gets {} on the samples, so it is not shown: {why}",
        record.verdict
    );
    Ok(())
}
