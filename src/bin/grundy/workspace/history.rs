//! `history.jsonl`: what was done in a workspace, one JSON object a line, only ever appended to.

use super::cases::Coverage;
use super::catalogue;
use super::root::Workspace;
use crate::model::{Format, Problem, Score, Selection, Verdict};
use crate::util::digest::Digest;
use crate::util::text;
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Event {
    /// On all of the problem's cases, under its own rules.
    Judged {
        problem: String,
        verdict: Verdict,
        coverage: Option<Coverage>,
        /// The hash of the solution, by which a folder that was renamed by hand is known.
        solution: Option<Digest>,
        #[serde(skip_serializing_if = "Option::is_none")]
        score: Option<Score>,
        #[serde(skip_serializing_if = "Option::is_none")]
        max_score: Option<Score>,
    },
    /// The same, on its samples alone.
    Sampled {
        problem: String,
        verdict: Verdict,
    },
    Imported {
        contest: String,
    },
    Renamed {
        problem: String,
        to: String,
    },
    Removed {
        problem: String,
    },
    Restored {
        problem: String,
    },
}

type Dated = (Event, SystemTime);

/// As `status` in the JSON.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Progress {
    #[default]
    Added,
    Tried,
    /// Some run on all its stored cases was accepted.
    Solved,
}

/// All that the history says of one problem.
#[derive(Clone, Default)]
pub struct Standing {
    pub progress: Progress,
    pub passes_samples: bool,
    /// Of the best accepted run; `None` if an earlier release recorded it.
    pub coverage: Option<Coverage>,
    pub latest: Option<Verdict>,
    /// Of each run that had one, with its maximum.
    pub scores: Vec<(Score, Option<Score>)>,
    pub(super) solution: Option<Digest>,
}

/// A run, as far as the history cares.
pub struct Attempt(Event);

impl Attempt {
    /// `None` unless it is the user's own attempt, at cases that say how far they are.
    pub fn of(
        problem: &Problem,
        source: &Path,
        selection: &Selection,
        verdict: Verdict,
        score: Option<(Score, Option<Score>)>,
    ) -> Result<Option<Attempt>> {
        let is_authors = Workspace::is_clone_at(&problem.root)
            && catalogue::has(&problem.name)
            && std::path::absolute(source)?.starts_with(problem.folder.clone());
        if !problem.is_own() || is_authors || catalogue::is_reference(problem, source) {
            return Ok(None);
        }
        let name = problem.name.clone();
        Ok(match selection {
            Selection::All => Some(Attempt(Event::Judged {
                problem: name,
                verdict,
                coverage: Some(Coverage::of(problem)?),
                solution: Digest::of_file(source).ok(),
                score: score.map(|(score, _)| score),
                max_score: score.and_then(|(_, most)| most),
            })),
            Selection::Samples => Some(Attempt(Event::Sampled { problem: name, verdict })),
            Selection::Named(_) | Selection::Exactly(_) => None,
        })
    }
}

pub struct Standings {
    pub by_problem: HashMap<String, Standing>,
    /// About the first line that is passed over.
    pub warning: Option<String>,
}

pub struct History {
    path: PathBuf,
}

impl History {
    pub fn of(workspace: &Workspace) -> History {
        History { path: workspace.root.join("history.jsonl") }
    }

    pub fn add_attempt(&self, attempt: &Attempt) -> Result<()> {
        self.append(&attempt.0)
    }

    pub(super) fn append(&self, event: &Event) -> Result<()> {
        let mut line = serde_json::to_value(event)?;
        line["format"] = i64::from(Format).into();
        line["time"] = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().into();
        let append = || -> io::Result<()> {
            let mut file = File::options().create(true).read(true).append(true).open(&self.path)?;
            // A line that was cut short must not spoil this one.
            let mut last = [b'\n'];
            let _ = file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last));
            let start = if last == [b'\n'] { "" } else { "\n" };
            file.write_all(format!("{start}{line}\n").as_bytes())
        };
        append().with_context(|| format!("cannot write {}", text::shown(&self.path)))
    }

    pub fn standings(&self) -> Result<Standings> {
        let (events, damaged) = self.events("")?;
        let mut standings = HashMap::<String, Standing>::new();
        let mut removed = HashMap::<String, Vec<Standing>>::new();
        for (event, _) in events {
            match event {
                Event::Judged { problem, verdict, coverage, solution, score, max_score } => {
                    let standing = standings.entry(problem).or_default();
                    standing.progress = standing.progress.max(Progress::Tried);
                    standing.latest = Some(verdict);
                    standing.solution = solution;
                    standing.scores.extend(score.map(|score| (score, max_score)));
                    if verdict == Verdict::Accepted {
                        standing.progress = Progress::Solved;
                        standing.passes_samples = true;
                        if standing.coverage != Some(Coverage::Full) {
                            standing.coverage = coverage;
                        }
                    }
                }
                Event::Sampled { problem, verdict } => {
                    let standing = standings.entry(problem).or_default();
                    standing.passes_samples |= verdict == Verdict::Accepted;
                    // Passing the samples does not undo a failure on other cases.
                    if verdict != Verdict::Accepted || standing.progress == Progress::Added {
                        standing.latest = Some(verdict);
                    }
                }
                Event::Renamed { problem, to } => {
                    let standing = standings.remove(&problem).unwrap_or_default();
                    standings.insert(to, standing);
                }
                Event::Removed { problem } => {
                    let standing = standings.remove(&problem).unwrap_or_default();
                    removed.entry(problem).or_default().push(standing);
                }
                Event::Restored { problem } => {
                    let standing = removed.get_mut(&problem).and_then(Vec::pop);
                    standings.insert(problem, standing.unwrap_or_default());
                }
                Event::Imported { .. } => {}
            }
        }
        let place = text::shown(&self.path);
        let warning =
            damaged.map(|line| format!("{place}, line {line} is damaged, and is passed over"));
        Ok(Standings { by_problem: standings, warning })
    }

    /// The contests as they were imported, each with the time of that.
    pub fn contests(&self) -> Result<Vec<(String, SystemTime)>> {
        let mut contests = Vec::new();
        for (event, time) in self.events("imported")?.0 {
            if let Event::Imported { contest } = event {
                contests.push((contest, time));
            }
        }
        Ok(contests)
    }

    /// The events whose lines hold this word, and the number of the first damaged line among them.
    fn events(&self, word: &str) -> Result<(Vec<Dated>, Option<usize>)> {
        let bytes = fs::read(&self.path).unwrap_or_default();
        let mut events = Vec::new();
        let mut damaged = None;
        for (index, line) in String::from_utf8_lossy(&bytes).lines().enumerate() {
            let line = line.trim_start_matches('\u{feff}').trim();
            if line.is_empty() || !line.contains(word) {
                continue;
            }
            let value: serde_json::Value = serde_json::from_str(line).unwrap_or_default();
            if let Some(Err(reason)) = value["format"].as_i64().map(Format::try_from) {
                bail!("{}, line {}: {reason}", text::shown(&self.path), index + 1);
            }
            let time = humantime::parse_rfc3339(value["time"].as_str().unwrap_or_default());
            match serde_json::from_value(value) {
                Ok(event) => events.push((event, time.unwrap_or(SystemTime::UNIX_EPOCH))),
                Err(_) => damaged = damaged.or(Some(index + 1)),
            }
        }
        Ok((events, damaged))
    }
}
