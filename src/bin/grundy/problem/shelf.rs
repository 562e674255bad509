//! Every problem that can be named here: the surrounding workspace's, then the catalogue's.

use super::catalogue::Catalogue;
use super::{Problem, Workspace};
use crate::build::Target;
use crate::cache::Cache;
use anyhow::{Context, Result, anyhow};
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
        problem.and_then(Target::of).unwrap_or(Target::Generic)
    }

    /// The problem with this name, judge's id or folder.
    pub fn find(&self, name: &str) -> Result<Problem> {
        let listed = || {
            let is_listed =
                |problem: &Problem| problem.manifest.judges.iter().any(|at| at.is_called(name));
            self.all().into_iter().filter_map(|(_, problem)| problem.ok()).find(is_listed)
        };
        (self.named(name).or_else(|| self.problem_holding(Path::new(name)).map(Ok)))
            .or_else(|| listed().map(Ok))
            .unwrap_or_else(|| Err(self.unknown(name)))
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
        Some(holder.problem(name))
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
