//! `grundy score`

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Status;
use crate::cases::contest_tools::ContestTools;
use crate::compile::Profile;
use crate::heuristic::runs::{self, Log, Outcome, StoredRun};
use crate::heuristic::{Inputs, Seeds, Standing};
use crate::judge::{Task, scorer};
use crate::model::{Case, Objective, Problem, RuleFlags, Seconds, Site, Verdict};
use crate::platform::interrupt;
use crate::report::heuristic::{self as report, Summary};
use crate::report::json;
use crate::report::screen::{self, DIM, YELLOW};
use crate::runner::{Plan, Request, Solution};
use crate::util::{files, parallel, text};
use crate::workspace::{ProblemIndex, heuristic};

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: the problem of the current folder]
    problem: Option<String>,
    /// The contest's tools, as they were downloaded; remembered
    #[arg(long, value_name = "DIR|ZIP")]
    tools: Option<PathBuf>,
    /// Your own program, which gets the input and the output and prints `Score = N`; remembered
    #[arg(long, value_name = "CMD")]
    scorer: Option<String>,
    /// A higher score is better; remembered
    #[arg(long)]
    maximize: bool,
    /// A lower score is better; remembered
    #[arg(long, conflicts_with = "maximize")]
    minimize: bool,
    /// B is left out [default: those of the tools' seeds.txt]
    #[arg(long, value_name = "A..B")]
    seeds: Option<Seeds>,
    /// Run this source
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Bundle first, and build as this judge does
    #[arg(long, value_name = "NAME")]
    judge: Option<Site>,
    /// [default: the problem's, else 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Compare with this run [default: the last]
    #[arg(long, value_name = "RUN")]
    against: Option<u32>,
    /// Run only this case, and open the tools' picture of it
    #[arg(long, value_name = "CASE", conflicts_with = "json")]
    show: Option<String>,
    /// List the runs so far, and run nothing
    #[arg(long, conflicts_with_all = ["json", "show"])]
    runs: bool,
    /// Print the source of this run, or of the `best`, and run nothing
    #[arg(long, value_name = "RUN", conflicts_with_all = ["json", "show", "runs"])]
    source: Option<String>,
    /// Cases to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let problem = &self.remembered(index)?;
        let objective = problem.manifest.objective.unwrap_or_default();
        let earlier = runs::all(problem)?;
        if self.runs || self.source.is_some() {
            return self.look_back(&earlier, objective);
        }
        let other = match self.against {
            Some(number) => Some(numbered(&earlier, &number.to_string())?),
            None => earlier.last(),
        };

        let profile = if self.judge.is_some() { Profile::AsAtSite } else { Profile::Local };
        let builder = index.builder(profile, Some(problem)).for_site(self.judge);
        let solution = Solution::given(self.solution.as_deref());
        let flags = RuleFlags { time_limit: self.time_limit, ..RuleFlags::default() };
        let request = Request { flags, ..Request::new(builder, Some(problem), solution) };
        let display = screen::spinner("building".to_owned());
        let inputs = Inputs::of(problem, &request.builder, self.seeds.as_ref())?;
        let plan = request.plan()?;
        if let Some(name) = &self.show {
            drop(display);
            return show(name, &inputs.cases, &plan, problem);
        }

        let log =
            Log::start(problem, &solution.source(Some(problem))?, &plan.judge.program.sources)?;
        screen::turn_into_bar(&display, request.described(), inputs.cases.len() as u64);
        let judged = parallel::try_map(
            inputs.cases.iter(),
            self.jobs.unwrap_or_else(parallel::cores),
            |case| {
                let record = plan.judge.case(case, &plan.judge.scratch.file())?;
                ensure!(
                    record.verdict != Verdict::JudgeError,
                    "on the case {}: {}",
                    case.name,
                    record.message
                );
                let outcome = Outcome::of(case, &record)?;
                log.add(&outcome)?;
                display.inc(1);
                Ok((record, outcome))
            },
        )?;
        drop(display);

        let (cases, outcomes): (Vec<_>, Vec<_>) = judged.into_iter().unzip();
        let record =
            plan.record(Verdict::overall(cases.iter().map(|case| case.verdict)), cases, &[])?;
        let standing =
            Standing::of(objective, earlier.iter().flat_map(|run| &run.outcomes).chain(&outcomes));
        let difference =
            other.map(|run| (run.number, standing.difference(&run.outcomes, &outcomes)));
        let difference = difference.filter(|(_, it)| it.shared > 0);
        let summary = Summary {
            number: log.number,
            record: &record,
            outcomes: &outcomes,
            standing: &standing,
            difference,
        };
        if self.json {
            json::print(&summary.document())?;
        } else {
            screen::print(&summary.page())?;
        }
        Ok(record.verdict.into())
    }

    /// The problem, once it has been told what the flags say of it.
    fn remembered(&self, index: &ProblemIndex) -> Result<Problem> {
        let problem = index.named_or_current(self.problem.as_deref())?.context("name a problem")?;
        problem.require_own()?;
        index.catch_up([&problem])?;
        let objective = match (self.maximize, self.minimize) {
            (true, _) => Some(Objective::Maximize),
            (_, true) => Some(Objective::Minimize),
            _ => None,
        };
        heuristic::set_up(
            index.own()?,
            &problem,
            self.tools.as_deref(),
            self.scorer.as_deref(),
            objective,
        )?;
        let problem = index.find(&problem.name)?;
        ensure!(
            problem.manifest.is_heuristic(),
            "nothing scores {}; give the contest's --tools, or a --scorer",
            problem.name
        );
        if problem.manifest.objective.is_none() {
            screen::remark(
                YELLOW,
                "note",
                "a higher score is taken to be better; settle it with --maximize or --minimize",
            );
        }
        Ok(problem)
    }

    fn look_back(&self, runs: &[StoredRun], objective: Objective) -> Result<Status> {
        let standing = Standing::of(objective, runs.iter().flat_map(|run| &run.outcomes));
        // A run on a few inputs that no other has tried would always be the best.
        let most =
            runs.iter().map(|run| run.outcomes.len()).max().context("there is no run yet")?;
        let whole = runs.iter().filter(|run| 2 * run.outcomes.len() > most);
        let merit = |run: &StoredRun| standing.mean_relative(&run.outcomes);
        let best =
            whole.max_by(|a, b| merit(a).total_cmp(&merit(b))).context("there is no run yet")?;
        match self.source.as_deref() {
            None => screen::print(&report::list(runs, &standing, best))?,
            Some(name) => {
                let run = if name == "best" { best } else { numbered(runs, name)? };
                screen::print_raw(&text::read_bytes(&run.folder.join(&run.heading.source))?)?;
            }
        }
        Ok(Status::Success)
    }
}

fn numbered<'a>(runs: &'a [StoredRun], number: &str) -> Result<&'a StoredRun> {
    let found = runs.iter().find(|run| run.number.to_string() == number);
    found.with_context(|| format!("there is no run {number}; --runs lists them"))
}

fn show(name: &str, cases: &[Case], plan: &Plan, problem: &Problem) -> Result<Status> {
    let is_meant = |case: &&Case| case.name.trim_start_matches('0') == name.trim_start_matches('0');
    let case = cases
        .iter()
        .find(is_meant)
        .with_context(|| format!("there is no case {name} among these seeds"))?;
    let folder = problem.root.join("target/score").join(&problem.name);
    let _ = std::fs::remove_dir_all(&folder);
    let [input, output] = ["in.txt", "out.txt"].map(|name| folder.join(name));
    files::copy(&case.input, &input)?;
    let record = plan.judge.case(case, &output)?;
    let score = Outcome::of(case, &record)?.score;
    screen::print(&format!(
        "{} {}: {score} {}\n",
        screen::badge(record.verdict),
        case.name,
        text::label(&record.message)
    ))?;

    let builder = &plan.request.builder;
    if let Some(tools) = ContestTools::of(problem, builder.cache)? {
        let program =
            builder.helper("visualiser", &tools.visualiser()?.to_string_lossy(), Path::new(""))?;
        scorer::score(&program, name, [&input, &output], &folder)?;
    } else if let Task::Heuristic(scorer::Scorer::Afterwards(program)) = &plan.judge.task {
        scorer::score(program, name, [&input, &output], &folder)?;
    }
    let mut pictures = ["vis.html", "out.svg", "vis.svg"].into_iter().map(|name| folder.join(name));
    match pictures.find(|picture| picture.exists()) {
        Some(picture) => {
            let label =
                if open::that_detached(&picture).is_ok() { "opened" } else { "the picture" };
            screen::remark(DIM, label, &text::shown(&picture));
        }
        None => screen::remark(
            YELLOW,
            "note",
            &format!(
                "no picture was drawn; the input and the output are in {}",
                text::shown(&folder)
            ),
        ),
    }
    Ok(record.verdict.into())
}
