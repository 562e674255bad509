//! `history.jsonl`: what was done in a workspace, one JSON object a line, only ever appended to.

use super::{Format, Workspace};
use crate::text;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs::{self, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::SystemTime;

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event {
    /// On all of the problem's cases, under its own rules.
    Judged {
        problem: String,
        verdict: String,
    },
    Imported {
        contest: String,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Added,
    Tried,
    Solved,
}

impl Progress {
    pub fn word(self) -> &'static str {
        match self {
            Progress::Added => "added",
            Progress::Tried => "tried",
            Progress::Solved => "solved",
        }
    }
}

impl Workspace {
    pub fn record(&self, event: &Event) -> Result<()> {
        let mut line = serde_json::to_value(event)?;
        line["format"] = 1.into();
        line["time"] = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().into();
        let append = || {
            let mut file =
                OpenOptions::new().create(true).read(true).append(true).open(self.history())?;
            // A line that was cut short must not spoil this one.
            let mut last = [b'\n'];
            let _ = file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last));
            file.write_all(
                format!("{}{line}\n", if last == [b'\n'] { "" } else { "\n" }).as_bytes(),
            )
        };
        append().with_context(|| format!("cannot write {}", text::shown(&self.history())))
    }

    /// With a warning about the first line that is passed over, if there is one.
    pub fn progress(&self) -> Result<(HashMap<String, Progress>, Option<String>)> {
        let (events, damaged) = self.events("")?;
        let mut progress = HashMap::new();
        for event in events {
            if let Event::Judged { problem, verdict } = event {
                let now = if verdict == "AC" { Progress::Solved } else { Progress::Tried };
                progress
                    .entry(problem)
                    .and_modify(|best: &mut Progress| *best = now.max(*best))
                    .or_insert(now);
            }
        }
        let warning = |line| {
            format!("{}, line {line} is damaged, and is passed over", text::shown(&self.history()))
        };
        Ok((progress, damaged.map(warning)))
    }

    pub fn last_contest(&self) -> Result<Option<String>> {
        Ok(self.events("imported")?.0.into_iter().rev().find_map(|event| match event {
            Event::Imported { contest } => Some(contest),
            Event::Judged { .. } => None,
        }))
    }

    /// The events whose lines hold this word, and the number of the first damaged line among them.
    fn events(&self, word: &str) -> Result<(Vec<Event>, Option<usize>)> {
        let bytes = fs::read(self.history()).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let (mut events, mut damaged) = (Vec::new(), None);
        let lines = (1..).zip(text.lines().map(|line| line.trim_start_matches('\u{feff}')));
        for (number, line) in
            lines.filter(|(_, line)| line.contains(word) && !line.trim().is_empty())
        {
            let value: serde_json::Value = serde_json::from_str(line).unwrap_or_default();
            if let Some(Err(reason)) = value["format"].as_i64().map(Format::try_from) {
                anyhow::bail!("{}, line {number}: {reason}", text::shown(&self.history()));
            }
            match serde_json::from_value(value) {
                Ok(event) => events.push(event),
                Err(_) => damaged = damaged.or(Some(number)),
            }
        }
        Ok((events, damaged))
    }

    fn history(&self) -> PathBuf {
        self.root.join("history.jsonl")
    }
}
