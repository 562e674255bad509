//! Blank solutions. A workspace keeps its own in `templates/`, for the user to edit.

use crate::cases::folder;
use crate::compile::blanks;
use crate::model::{Language, Problem, Settings};
use crate::util::text;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub fn file_name(language: &Language) -> PathBuf {
    Path::new("main").with_extension(language.extension())
}

/// Where a workspace keeps it.
pub fn path(language: &Language) -> PathBuf {
    Path::new("templates").join(file_name(language))
}

fn template_for(problem: &Problem, language: &Language) -> Result<String> {
    let own = problem.root.join(path(language));
    let built_in = blanks::ordinary(language).unwrap_or_default();
    let ordinary = if own.exists() { text::load(&own)? } else { built_in.to_owned() };
    if !problem.manifest.is_interactive() {
        return Ok(ordinary);
    }
    let own = own.with_file_name("interactive").with_extension(language.extension());
    if own.exists() {
        return text::load(&own);
    }
    // A template that the user has made their own is worth more to them than ours.
    let is_edited = !ordinary.lines().eq(built_in.lines());
    let interactive = blanks::interactive(language).filter(|_| !is_edited);
    Ok(interactive.map_or(ordinary, str::to_owned))
}

/// The template, with `{{title}}` and the like filled in.
pub fn filled(problem: &Problem, language: &Language, settings: &Settings) -> Result<String> {
    let mut text = String::new();
    for line in template_for(problem, language)?.split_inclusive('\n') {
        if !(is_only_url(line) && problem.url().is_empty()) {
            text += line;
        }
    }
    let limits = settings.limits_of(&problem.manifest);
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let values = [
        ("url", problem.url()),
        ("title", problem.title()),
        ("contest", problem.manifest.contest.as_deref().unwrap_or_default()),
        ("time-limit", &limits.cpu.as_secs_f64().to_string()),
        ("memory-limit", &limits.memory.in_mib().to_string()),
        ("date", &now[.."2000-01-01".len()]),
    ];
    for (key, value) in values {
        text = text.replace(&format!("{{{{{key}}}}}"), &inert(value));
    }
    Ok(text)
}

fn is_only_url(line: &str) -> bool {
    line.trim_matches(['/', '#', '!', '-', ' ', '\r', '\n']) == "{{url}}"
}

/// Whether the problem's solution is still what its template made, on whatever day.
pub fn is_untouched(problem: &Problem) -> bool {
    let Ok(source) = folder::solution(problem) else { return false };
    let Some(language) = problem.languages.of(&source) else { return false };
    let (Ok(solution), Ok(template)) = (text::read(&source), template_for(problem, language))
    else {
        return false;
    };
    let mut written = solution.lines();
    for line in template.lines().filter(|line| !(is_only_url(line) && problem.url().is_empty())) {
        let is_same = |found: &str| match line.split_once("{{") {
            Some((start, _)) => found.starts_with(start.trim_end()),
            None => found == line,
        };
        if !written.next().is_some_and(is_same) {
            return false;
        }
    }
    written.next().is_none()
}

/// Text that stays inside a comment, in any of the languages.
fn inert(text: &str) -> String {
    let spaced = text.replace(text::is_invisible, " ").replace('\\', "/");
    // Python reads `coding:` in a comment, and C++98 reads `??/` as a backslash.
    let hazards = [
        ("*/", "* /"),
        ("/*", "/ *"),
        ("??/", "?? /"),
        ("\"\"\"", "\""),
        ("coding:", "coding :"),
        ("coding=", "coding ="),
        ("{{", "{ {"),
    ];
    let mut text = spaced;
    for (hazard, safe) in hazards {
        text = text.replace(hazard, safe);
    }
    text.trim().to_owned()
}
