//! Every problem that can be named here: the surrounding workspace's, then the catalogue's.

use super::catalogue::Catalogue;
use super::{Manifest, Problem, Workspace};
use crate::build::Target;
use crate::cache::Cache;
use anyhow::{Context, Result, anyhow, ensure};
use std::path::{Path, PathBuf};

pub struct Shelf {
    pub workspace: Option<Workspace>,
    catalogue: Catalogue,
    here: PathBuf,
}

impl Shelf {
    pub fn open(cache: &Cache) -> Result<Shelf> {
        let here = std::env::current_dir().context("cannot find the current folder")?;
        Ok(Shelf {
            workspace: Workspace::around(&here)?,
            catalogue: Catalogue::unpack(cache)?,
            here,
        })
    }

    pub fn catalogue(&self) -> &Workspace {
        &self.catalogue.workspace
    }

    /// The workspace if there is one, else the catalogue.
    pub fn home(&self) -> &Workspace {
        self.workspace.as_ref().unwrap_or(self.catalogue())
    }

    /// The problem whose folder we are in.
    pub fn current(&self) -> Option<String> {
        self.workspace.as_ref()?.problem_at(&self.here)
    }

    /// The workspace's problem whose folder holds this file.
    pub fn problem_holding(&self, file: &Path) -> Option<Problem> {
        self.named(&self.workspace.as_ref()?.problem_at(&file.canonicalize().ok()?)?)?.ok()
    }

    /// The judge to build for when none is asked for.
    pub fn target_for(&self, problem: Option<&Problem>) -> Target {
        problem.and_then(Target::of).or(self.home().settings.judge).unwrap_or(Target::Generic)
    }

    /// The problem with this name, judge's id or folder.
    pub fn find(&self, name: &str) -> Result<Problem> {
        let mut found = self.find_all(name)?;
        let names: Vec<&str> = found.iter().map(|problem| &*problem.name).collect();
        ensure!(found.len() == 1, "{name} is a contest; name one of {}", names.join(", "));
        Ok(found.remove(0))
    }

    /// As [`find`](Self::find), but a contest's name gives all its problems.
    pub fn find_all(&self, name: &str) -> Result<Vec<Problem>> {
        if let Some(found) =
            self.named(name).or_else(|| self.problem_holding(Path::new(name)).map(Ok))
        {
            return Ok(vec![found?]);
        }
        let (contest, lower) = (self.home().last_contest()?, name.to_lowercase());
        if let Some(found) =
            contest.as_ref().and_then(|contest| self.named(&format!("{contest}_{lower}")))
        {
            return Ok(vec![found?]);
        }
        let mut problems: Vec<Problem> =
            self.all().into_iter().filter_map(|(_, problem)| problem.ok()).collect();
        let is_lettered = |it: &Problem| {
            contest.is_some()
                && it.manifest.contest == contest
                && it.manifest.letter.as_ref() == Some(&lower)
        };
        let is_listed = |it: &Problem| it.manifest.judges.iter().any(|at| at.is_called(name));
        let is_from =
            |it: &Problem| it.manifest.judges.first().is_some_and(|at| at.is_called(name));
        let is_own = |it: &Problem| self.home().has(&it.name) && is_from(it);
        let tests: [&dyn Fn(&Problem) -> bool; 4] = [&is_lettered, &is_own, &is_from, &is_listed];
        if let Some(index) = tests.iter().find_map(|test| problems.iter().position(test)) {
            return Ok(vec![problems.swap_remove(index)]);
        }
        problems.retain(|problem| problem.manifest.contest.as_ref() == Some(&lower));
        if problems.is_empty() { Err(self.unknown(name)) } else { Ok(problems) }
    }

    /// The workspace, which must be there.
    pub fn own(&self) -> Result<&Workspace> {
        self.workspace
            .as_ref()
            .context("this is not a workspace; make one with `grundy init DIR`, and go there")
    }

    /// The catalogue's problem with this name or judge's id, whatever the workspace holds.
    pub fn find_original(mut self, name: &str) -> Result<(Shelf, Problem)> {
        let workspace = self.workspace.take();
        let problem = self.find(name)?;
        Ok((Shelf { workspace, ..self }, problem))
    }

    /// Every problem by name, in the order of the course. A broken one does not hide the others.
    pub fn all(&self) -> Vec<(String, Result<Problem>)> {
        let load = |name: String| self.named(&name).map(|problem| (name, problem));
        let mut problems: Vec<_> = self.names().into_iter().filter_map(load).collect();
        problems.sort_by_key(|(_, problem)| {
            problem.as_ref().ok().and_then(|problem| problem.manifest.order).unwrap_or(u32::MAX)
        });
        problems
    }

    fn named(&self, name: &str) -> Option<Result<Problem>> {
        let holder = [self.home(), self.catalogue()].into_iter().find(|place| place.has(name))?;
        Some(holder.problem(name).and_then(|problem| self.with_original(problem)))
    }

    fn with_original(&self, problem: Problem) -> Result<Problem> {
        let Some(name) = &problem.manifest.catalogue else { return Ok(problem) };
        ensure!(
            self.catalogue().has(name),
            "{} practises `{name}`, which is not in the catalogue",
            problem.name
        );
        let original = self.catalogue().problem(name)?;
        let [own, other] = [&problem, &original].map(|it| it.folder().join("problem.toml"));
        Ok(Problem {
            manifest: Manifest::read_over(&own, &other)?,
            original: Some(original.into()),
            ..problem
        })
    }

    fn names(&self) -> Vec<String> {
        let mut names = self.home().problem_names();
        names.extend(
            self.catalogue().problem_names().into_iter().filter(|name| !self.home().has(name)),
        );
        names
    }

    fn unknown(&self, name: &str) -> anyhow::Error {
        let likeness = |known: &String| strsim::jaro_winkler(&name.to_lowercase(), known);
        let nearest = self.names().into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let advice = match nearest.filter(|known| likeness(known) > 0.8) {
            _ if self.here.join(name).is_file() => {
                format!("to judge a file, use `--solution {name}`")
            }
            Some(known) => format!("did you mean `{known}`?"),
            None => "`grundy list` shows them all".to_owned(),
        };
        anyhow!("no problem is called `{name}`; {advice}")
    }
}
