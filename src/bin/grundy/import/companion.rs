//! A problem as the Competitive Companion extension sends it, and as cph saves it.

use super::naming::{self, slug};
use super::read_text;
use crate::build::Language;
use crate::text;
use crate::workspace::{Content, Draft};
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    pub batch: Option<Batch>,
    src_path: Option<PathBuf>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
}

#[derive(Clone, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Task {
    /// `place` is its place in its batch, from 0.
    pub fn draft(&self, place: usize) -> Draft {
        // cph gives a problem of one's own the path of its source for a URL.
        let url = self.url.as_deref().filter(|url| url.contains("://")).unwrap_or_default();
        let mut draft = naming::draft(&self.name, &self.name, url);
        let contest = slug(
            self.group.as_deref().unwrap_or_default().rsplit(" - ").next().unwrap_or_default(),
        );
        let is_in_contest = self.batch.as_ref().is_some_and(|batch| batch.size > 1);
        if draft.text("contest").is_none() && is_in_contest {
            let by_place =
                ('a'..='z').nth(place).map_or_else(|| (place + 1).to_string(), String::from);
            draft.set("contest", if contest.is_empty() { "contest".to_owned() } else { contest });
            draft.set("letter", naming::letter_in(&self.name).unwrap_or(by_place));
        }
        draft.set_limit("time-limit", self.time_limit.map(|millis| millis / 1000.0));
        draft.set_limit("memory-limit", self.memory_limit);
        if self.interactive == Some(true) {
            draft.set("interactive", true);
            draft.notes.push("it is interactive; to test it, give --interactor".to_owned());
        }
        if [&self.input, &self.output].into_iter().flatten().any(|it| !it.kind.starts_with("std")) {
            draft
                .notes
                .push("its judge uses named files, but grundy uses stdin and stdout".to_owned());
        }
        for (number, Sample { input, output }) in (1..).zip(&self.tests) {
            let answer = Some(Content::Text(output.clone()));
            draft.add_case(&format!("sample-{number}"), Content::Text(input.clone()), answer);
        }
        draft
    }
}

pub fn from_file(path: &Path) -> Result<Draft> {
    let task: Task = serde_json::from_str(&read_text(path)?).with_context(|| text::shown(path))?;
    let mut draft = task.draft(0);
    // The folder may have moved since cph saved it.
    let beside = |source: &PathBuf| {
        let name = source.to_string_lossy().rsplit(['/', '\\']).next().map(PathBuf::from);
        [path.with_file_name("..").join(name.unwrap_or_default()), source.clone()]
    };
    let source =
        task.src_path.iter().flat_map(beside).find(|it| it.is_file() && Language::of(it).is_some());
    if let Some(source) = source {
        draft.copy(
            &source,
            &Path::new("main").with_extension(source.extension().unwrap_or_default()),
        )?;
    }
    if task.custom_checker_path.is_some_and(|checker| !checker.is_empty()) {
        draft.notes.push(
            "cph calls checkers in its own way, so outputs are compared; see --checker".to_owned(),
        );
    }
    Ok(draft)
}
