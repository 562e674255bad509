//! `grundy submit`

use super::copy::Copying;
use super::options::ShapingOptions;
use super::target::Target;
use super::{Status, judging};
use crate::bundle::{self, Submission};
use crate::compile::{Builder, Profile};
use crate::heuristic::{Inputs, Seeds};
use crate::model::{Case, Driver, Language, Listing, Problem, Site, Verdict};
use crate::platform::{CommandLine, interrupt};
use crate::report::screen::{self, DIM, RED, YELLOW};
use crate::report::terminal::{self, Detail};
use crate::runner::{Record, Request, Solution, StoredCases};
use crate::sites;
use crate::util::{files, text};
use crate::workspace::ProblemIndex;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: the problem of the current folder]
    #[arg(value_name = "PROBLEM|FILE")]
    pub problem: Option<String>,
    /// Submit this source
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Build for this judge, and use the problem's page there [default: the problem's]
    #[arg(long, value_name = "NAME")]
    judge: Option<Site>,
    /// Hand it over without judging it
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    shaping: ShapingOptions,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let target = Target::required(index, self.problem.as_deref())?;
        let problem = &target.problem;
        let solution = target.solution(Solution::given(self.solution.as_deref()))?;
        let source = solution.source(Some(problem))?;
        let language = problem.languages.of_existing(&source)?;
        let listing = self.listing(problem, language);
        let url = listing.map_or(problem.url(), |listing| &listing.url);
        let own_site = listing
            .map(|listing| listing.site)
            .filter(|&site| sites::SiteRecord::can_build_for(site));

        index.catch_up([problem])?;
        let builder =
            index.builder(Profile::AsAtSite, Some(problem)).for_site(self.judge.or(own_site));
        let shaping = self.shaping.chosen();
        let submission = if self.force {
            let bundle = bundle::make(&builder, &source, shaping)?;
            for note in &bundle.program.notes {
                screen::remark(YELLOW, "note", note);
            }
            bundle.submission()
        } else {
            target.require_cases()?;
            let few = problem
                .manifest
                .is_heuristic()
                .then(|| a_few_inputs(problem, &builder))
                .transpose()?;
            let request = Request { shaping, ..Request::new(builder, Some(problem), solution) };
            let cases = StoredCases {
                wants_hint: true,
                place: few.as_ref().map(|folder| folder.path()),
                ..StoredCases::all()
            };
            let record = judging::run(&request, &cases, |it| {
                screen::print(&terminal::problem(it, Detail::Full))
            })?;
            judging::remember(&record, index);
            if !may_be_submitted(&record) {
                screen::remark(
                    RED.bold(),
                    "not submitted",
                    "it was not accepted; --force submits it without judging",
                );
                return Ok(record.verdict.into());
            }
            let unjudged = record.cases.iter().filter(|case| case.verdict == Verdict::Ran);
            let unjudged: Vec<String> = unjudged.map(|case| case.name.clone()).collect();
            if !unjudged.is_empty() {
                screen::remark(
                    YELLOW,
                    "note",
                    &format!("the output went unjudged on {}", text::some_of(&unjudged)),
                );
            }
            record.bundle.context("there is no bundle")?
        };

        match &index.home().settings.submit {
            Some(line) => hand_over(line, &submission, url, &index.home().root)?,
            None => copy_and_open(&submission.text, &problem.name, url)?,
        }
        Ok(Status::Success)
    }

    /// The problem at the judge that was asked for, or else at the first that takes the language.
    fn listing<'a>(&self, problem: &'a Problem, language: &Language) -> Option<&'a Listing> {
        let listings = &problem.manifest.judges;
        let asked = listings.iter().find(|listing| Some(listing.site) == self.judge);
        let takes_it = |listing: &&Listing| {
            language.driver != Driver::Rust || sites::record(listing.site).takes_rust
        };
        asked.or_else(|| listings.iter().find(takes_it))
    }
}

/// A folder of those that a heuristic solution is tried on.
fn a_few_inputs(problem: &Problem, builder: &Builder) -> Result<tempfile::TempDir> {
    const FEW: u64 = 4;
    let inputs = Inputs::of(problem, builder, Some(&Seeds(0..FEW)))
        .or_else(|_| Inputs::of(problem, builder, None))?;
    let folder = tempfile::TempDir::new()?;
    for (number, case) in (0..FEW).zip(&inputs.cases) {
        files::copy(&case.input, &folder.path().join(format!("sample-{number}.in")))?;
    }
    Ok(folder)
}

/// People submit for partial marks too, so a scored problem needs only its samples, or else some score.
fn may_be_submitted(record: &Record) -> bool {
    let Some(scores) = record.scores.as_ref().filter(|_| record.verdict != Verdict::JudgeError)
    else {
        return !record.verdict.is_failure();
    };
    let samples: Vec<_> = record.cases.iter().filter(|case| Case::is_sample(&case.name)).collect();
    if samples.is_empty() {
        return scores.score.0 > 0.0 || !record.verdict.is_failure();
    }
    samples.iter().all(|case| !case.verdict.is_failure() || case.verdict == Verdict::Partial)
}

/// Runs the user's program, which has the terminal.
fn hand_over(line: &str, submission: &Submission, url: &str, root: &Path) -> Result<()> {
    ensure!(
        !line.contains("{url}") || !url.is_empty(),
        "the problem has no URL; put one in its problem.toml as `source`"
    );
    // It stays, since some programs only pass its path on to a browser.
    let file = root.join("target/submit").join(&submission.file_name);
    std::fs::create_dir_all(root.join("target/submit"))?;
    files::replace(&file, &submission.text)?;

    let words = text::split_words(line).context("`submit` in Cargo.toml")?;
    let (name, arguments) = words.split_first().context("`submit` in Cargo.toml is empty")?;
    let program = which::which_in(name, std::env::var_os("PATH"), root);
    let mut command = CommandLine::new(
        program.ok().with_context(|| format!("`submit` names `{name}`, which was not found"))?,
    );
    let values = [
        ("{file}", file.as_os_str()),
        ("{url}", url.as_ref()),
        ("{lang}", submission.version.as_ref()),
    ];
    for word in arguments {
        command = command.arg(text::filled(word, &values));
    }
    let status = command
        .in_folder(root)
        .to_command()
        .status()
        .with_context(|| format!("cannot run `{name}`"))?;
    ensure!(status.success(), "`{name}` failed ({status})");
    Ok(())
}

fn copy_and_open(bundle: &[u8], name: &str, url: &str) -> Result<()> {
    Copying::expected().copy(bundle, &format!("the bundle of {name}"))?;
    // An imported URL could name any program's scheme.
    if !url.starts_with("https://") && !url.starts_with("http://") {
        screen::remark(YELLOW, "note", "the problem has no page to open");
    } else if open::that_detached(url).is_ok() {
        screen::remark(DIM, "paste it at", &text::label(url));
    } else {
        screen::remark(YELLOW, "no browser opened; paste it at", &text::label(url));
    }
    Ok(())
}
