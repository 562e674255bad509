//! A problem as the Competitive Companion extension sends it, and as cph saves it.

use super::naming::{self, slug};
use super::settings_file::{mebibytes, read_text, seconds};
use crate::model::{FileName, Languages};
use crate::util::{paths, text};
use crate::workspace::{Content, Draft, Provenance};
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
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Task {
    /// `place` is its place in its batch, from 0.
    pub fn draft(&self, place: usize) -> Result<Draft> {
        // cph gives a problem of one's own the path of its source for a URL.
        let url = self.url.as_deref().filter(|url| url.contains("://"));
        let group = self.group.as_deref().unwrap_or_default();
        let provenance = Provenance::Unique(format!("{group} {}", self.name));
        let mut draft = naming::draft(&self.name, &self.name, url, provenance);
        let is_in_contest = self.batch.as_ref().is_some_and(|batch| batch.size > 1);
        if draft.manifest.contest.is_none() && is_in_contest {
            let contest = slug(group.rsplit(" - ").next().unwrap_or_default());
            let by_place =
                ('a'..='z').nth(place).map_or_else(|| (place + 1).to_string(), String::from);
            draft.manifest.contest =
                Some(if contest.is_empty() { "contest".to_owned() } else { contest });
            draft.manifest.letter = Some(naming::letter_in(&self.name).unwrap_or(by_place));
        }
        draft.manifest.time_limit = seconds(self.time_limit.map(|millis| millis / 1000.0))?;
        draft.manifest.memory_limit = mebibytes(self.memory_limit)?;
        match (named_file(self.input.as_ref()), named_file(self.output.as_ref())) {
            (Ok(input), Ok(output)) => {
                draft.manifest.input_file = input;
                draft.manifest.output_file = output;
            }
            _ => draft.lacks(
                "it uses named files whose names are not known, so stdin and stdout are used",
            ),
        }
        if self.interactive == Some(true) {
            draft.manifest.interactive = true;
            draft.notes.push(
                "it is interactive; to test it, write an interactor with `grundy add interactor`"
                    .to_owned(),
            );
        }
        for (number, sample) in (1..).zip(&self.tests) {
            let name = format!("sample-{number}");
            if draft.manifest.interactive {
                draft.cases.push((
                    format!("{name}.interaction").into(),
                    Content::Text(sample.transcript()),
                ));
            } else {
                draft.add_case(
                    &name,
                    Content::Text(sample.input.clone()),
                    Some(Content::Text(sample.output.clone())),
                );
            }
        }
        Ok(draft)
    }
}

impl Sample {
    /// Judges print a dialogue as two columns, with blank lines where the other side speaks.
    fn transcript(&self) -> String {
        let said = |mark: char, text: &str| -> Vec<Option<String>> {
            text.lines()
                .map(|line| (!line.trim().is_empty()).then(|| format!("{mark}{line}\n")))
                .collect()
        };
        let mut lines = Vec::new();
        lines.extend(said('<', &self.input).into_iter().enumerate());
        lines.extend(said('>', &self.output).into_iter().enumerate());
        lines.sort_by_key(|&(row, _)| row);
        lines.into_iter().filter_map(|(_, line)| line).collect()
    }
}

/// `None` for a standard stream. It fails if the file has no plain name.
fn named_file(stream: Option<&Stream>) -> Result<Option<FileName>, String> {
    let Some(stream) = stream.filter(|stream| !stream.kind.starts_with("std")) else {
        return Ok(None);
    };
    stream.file_name.as_deref().unwrap_or_default().parse().map(Some)
}

pub fn from_file(path: &Path) -> Result<Draft> {
    let task: Task = serde_json::from_str(&read_text(path)?).with_context(|| text::shown(path))?;
    let mut draft = task.draft(0).with_context(|| text::shown(path))?;
    if !task.url.as_ref().is_some_and(|url| url.contains("://")) {
        draft.provenance = Some(Provenance::Place { path: path.to_owned(), part: PathBuf::new() });
    }
    if let Some(source) = task.src_path.and_then(|stated| solution(path, stated)) {
        let name = Path::new("main").with_extension(paths::extension(&source));
        draft.solution = Some((name, Content::Copy(source)));
    }
    if task.custom_checker_path.is_some_and(|checker| !checker.is_empty()) {
        draft.lacks("cph calls checkers in its own way, so outputs are compared; see --checker");
    }
    Ok(draft)
}

/// The folder may have moved since cph saved it.
fn solution(saved: &Path, stated: PathBuf) -> Option<PathBuf> {
    let name = stated.to_string_lossy().rsplit(['/', '\\']).next()?.to_owned();
    let beside = saved.with_file_name("..").join(name);
    [beside, stated].into_iter().find(|file| file.is_file() && Languages::default().is_source(file))
}
