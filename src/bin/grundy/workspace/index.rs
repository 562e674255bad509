//! Every problem that can be named here: the surrounding workspace's, then the catalogue's.

use super::catalogue::Catalogue;
use super::history::History;
use super::renames;
use super::root::Workspace;
use crate::cache::Cache;
use crate::compile::{Builder, Grader, Profile};
use crate::model::{Problem, Site};
use crate::sites::SiteRecord;
use crate::util::{paths, toml_file};
use anyhow::{Context, Result, anyhow, ensure};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const LONGEST_CONTEST: Duration = Duration::from_secs(6 * 3600);

pub struct ProblemIndex<'a> {
    pub workspace: Option<Workspace>,
    catalogue: Catalogue,
    cache: &'a Cache,
    here: PathBuf,
}

impl<'a> ProblemIndex<'a> {
    pub fn open(cache: &'a Cache) -> Result<Self> {
        let here = std::env::current_dir().context("cannot find the current folder")?;
        let workspace = Workspace::around(&here)?;
        Ok(ProblemIndex { workspace, catalogue: Catalogue::unpack(cache)?, cache, here })
    }

    /// Outside any workspace, a source that is named brings its own.
    pub fn open_for(cache: &'a Cache, named: Option<&String>) -> Result<Self> {
        let mut index = ProblemIndex::open(cache)?;
        if index.workspace.is_none()
            && let Some(file) = named.and_then(|name| paths::canonical(Path::new(name)).ok())
            && file.is_file()
        {
            index.workspace = Workspace::around(paths::folder(&file))?;
        }
        Ok(index)
    }

    pub fn cache(&self) -> &Cache {
        self.cache
    }

    pub fn catalogue(&self) -> &Workspace {
        &self.catalogue.workspace
    }

    /// The workspace if there is one, else the catalogue.
    pub fn home(&self) -> &Workspace {
        self.workspace.as_ref().unwrap_or(self.catalogue())
    }

    /// The workspace, which must be there.
    pub fn own(&self) -> Result<&Workspace> {
        let advice = "this is not a workspace; make one with `grundy init DIR`, and go there";
        self.workspace.as_ref().context(advice)
    }

    /// Builds with this workspace's library and settings, for the problem's site.
    pub fn builder(&self, profile: Profile, problem: Option<&Problem>) -> Builder<'_> {
        let home = self.home();
        let has_library = home.root.join("src/lib.rs").is_file();
        let library = if has_library { &home.root } else { &self.catalogue().root };
        let site = self.site_for(problem);
        Builder {
            cache: self.cache,
            library,
            supplied_library: &self.catalogue().root,
            grader: problem.and_then(Grader::of),
            root: &home.root,
            settings: &home.settings,
            profile,
            site,
        }
    }

    /// The judge to build for when none is asked for.
    fn site_for(&self, problem: Option<&Problem>) -> Site {
        let listing = problem.and_then(|problem| problem.manifest.judges.first());
        let own =
            listing.map(|listing| listing.site).filter(|&site| SiteRecord::can_build_for(site));
        own.or(self.home().settings.judge).unwrap_or(Site::Generic)
    }

    /// For a command that may write: follows what was done by hand to these problems' folders.
    pub fn catch_up<'p>(&self, problems: impl IntoIterator<Item = &'p Problem>) -> Result<()> {
        let Some(workspace) = &self.workspace else { return Ok(()) };
        let mut own = problems.into_iter().filter(|problem| problem.is_own());
        if own.any(|problem| renames::is_out_of_step(workspace, problem)) {
            renames::catch_up(workspace)?;
        }
        Ok(())
    }

    /// The problem whose folder we are in.
    pub fn current(&self) -> Option<String> {
        self.workspace.as_ref()?.problem_at(&self.here)
    }

    /// The problem with this name if there is a name, else the one whose folder we are in.
    pub fn named_or_current(&self, name: Option<&str>) -> Result<Option<Problem>> {
        match name.map(str::to_owned).or(self.current()) {
            Some(name) => self.find(&name).map(Some),
            None => Ok(None),
        }
    }

    /// The workspace's problem whose folder holds this file.
    pub fn problem_holding(&self, file: &Path) -> Result<Option<Problem>> {
        let (Some(workspace), Ok(file)) = (&self.workspace, paths::canonical(file)) else {
            return Ok(None);
        };
        workspace.problem_at(&file).and_then(|name| self.load(&name)).transpose()
    }

    /// The problem with this name, judge's id or folder.
    pub fn find(&self, name: &str) -> Result<Problem> {
        let mut found = self.find_all(name)?;
        let names: Vec<&str> = found.iter().map(|problem| problem.name.as_str()).collect();
        ensure!(found.len() == 1, "{name} is a contest; name one of {}", names.join(", "));
        Ok(found.remove(0))
    }

    /// For a command that writes nothing: with its cases where they still lie.
    pub fn find_to_show(&self, name: &str) -> Result<Problem> {
        let mut problem = self.find(name)?;
        if !problem.cases_folder.exists()
            && let Some(former) = renames::former_names(self.home())?.remove(&problem.name)
        {
            problem.cases_folder.set_file_name(former);
        }
        Ok(problem)
    }

    /// As [`find`](Self::find), but a contest's name gives all its problems.
    pub fn find_all(&self, name: &str) -> Result<Vec<Problem>> {
        if let Some(found) = self.load(name) {
            return Ok(vec![found?]);
        }
        if let Some(found) = self.problem_holding(Path::new(name))? {
            return Ok(vec![found]);
        }
        let lower = name.to_lowercase();
        let contests = self.current_contests()?;
        // Most problems are named so, and then the others need not be read.
        if let Some(found) =
            contests.first().and_then(|contest| self.load(&format!("{contest}_{lower}")))
        {
            return Ok(vec![found?]);
        }
        let mut problems: Vec<Problem> = self.all().into_iter().flat_map(|(_, it)| it).collect();
        for contest in contests {
            let is_meant = |problem: &Problem| {
                problem.manifest.letter_in(&contest) == Some(&lower)
                    || problem.name == format!("{contest}_{lower}")
            };
            if let Some(position) = problems.iter().position(is_meant) {
                return Ok(vec![problems.swap_remove(position)]);
            }
        }
        let comes_from = |problem: &Problem| {
            problem.manifest.judges.first().is_some_and(|listing| listing.is_called(name))
        };
        let is_listed = |problem: &Problem| {
            problem.manifest.judges.iter().any(|listing| listing.is_called(name))
        };
        let position = (problems.iter().position(|it| it.is_own() && comes_from(it)))
            .or_else(|| problems.iter().position(comes_from))
            .or_else(|| problems.iter().position(is_listed));
        if let Some(position) = position {
            return Ok(vec![problems.swap_remove(position)]);
        }
        problems.retain(|problem| problem.manifest.letter_in(&lower).is_some());
        if problems.is_empty() { Err(self.unknown(name)) } else { Ok(problems) }
    }

    /// Those in which a letter is looked up: the one imported last. But one problem alone does not
    /// displace a contest that may still be running, and comes after it.
    fn current_contests(&self) -> Result<Vec<String>> {
        let mut imported = History::of(self.home()).contests()?;
        let Some((last, time)) = imported.pop() else { return Ok(Vec::new()) };
        let is_running = |(_, start): &(String, SystemTime)| {
            time.duration_since(*start).is_ok_and(|age| age < LONGEST_CONTEST)
        };
        let Some((earlier, _)) = imported.pop().filter(is_running) else { return Ok(vec![last]) };
        let problems: Vec<Problem> = self.all().into_iter().flat_map(|(_, it)| it).collect();
        let size = |contest: &str| {
            problems.iter().filter(|it| it.manifest.letter_in(contest).is_some()).count()
        };
        Ok(match (size(&earlier), size(&last)) {
            (_, 2..) => vec![last],
            (2.., _) => vec![earlier, last],
            _ => vec![last, earlier],
        })
    }

    /// The catalogue's problem with this name or judge's id, whatever the workspace holds.
    pub fn find_original(&self, name: &str) -> Result<Problem> {
        ProblemIndex { workspace: None, ..ProblemIndex::open(self.cache)? }.find(name)
    }

    /// Every problem by name, in the order of the course. A broken one does not hide the others.
    pub fn all(&self) -> Vec<(String, Result<Problem>)> {
        let mut problems = Vec::new();
        for name in self.names() {
            if let Some(problem) = self.load(&name) {
                problems.push((name, problem));
            }
        }
        problems.sort_by_key(|(_, problem)| {
            problem.as_ref().ok().and_then(|problem| problem.manifest.order).unwrap_or(u32::MAX)
        });
        problems
    }

    /// `None` if no problem has exactly this name.
    fn load(&self, name: &str) -> Option<Result<Problem>> {
        let holder = [self.home(), self.catalogue()].into_iter().find(|place| place.has(name))?;
        Some(holder.problem(name).and_then(|problem| self.with_original(problem)))
    }

    /// Fills in the keys that a problem takes from the one that it practises.
    fn with_original(&self, problem: Problem) -> Result<Problem> {
        let Some(name) = &problem.manifest.catalogue else { return Ok(problem) };
        ensure!(
            self.catalogue().has(name),
            "{} practises `{name}`, which is not in the catalogue",
            problem.name
        );
        let original = self.catalogue().problem(name)?;
        let mut keys: toml::Table = toml_file::read(&original.manifest_path())?;
        keys.extend(toml_file::read::<toml::Table>(&problem.manifest_path())?);
        Ok(Problem { manifest: keys.try_into()?, original: Some(original.into()), ..problem })
    }

    fn names(&self) -> Vec<String> {
        let mut names = self.home().problem_names();
        let built_in = self.catalogue().problem_names();
        names.extend(built_in.into_iter().filter(|name| !self.home().has(name)));
        names
    }

    fn unknown(&self, name: &str) -> anyhow::Error {
        let likeness = |known: &String| strsim::jaro_winkler(&name.to_lowercase(), known);
        let nearest = self.names().into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let advice = if self.here.join(name).is_file() {
            format!("to judge a file, use `--solution {name}`")
        } else if let Some(known) = nearest.filter(|known| likeness(known) > 0.8) {
            format!("did you mean `{known}`?")
        } else {
            "`grundy list` shows them all".to_owned()
        };
        anyhow!("no problem is called `{name}`; {advice}")
    }
}
