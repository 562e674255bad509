//! `grundy game guess --rows`

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::explorer::guess::rows::{self, Position, Rule};
use crate::input::code::Dialect;
use crate::report::{json, screen};
use crate::util::text;

/// No round of the search starts after this.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Wanted<'a> {
    pub ask: Option<&'a Path>,
    pub code: bool,
    pub json: bool,
}

pub fn run(table: &str, place: &str, names: &[String], wanted: Wanted) -> Result<()> {
    let is_name = |name: &String| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|it| it.is_alphanumeric() || it == '_')
    };
    ensure!(names.iter().all(is_name), "--names takes names with commas between them, as in n,k");
    let (layout, rows) = rows::text::rows(table, names).with_context(|| place.to_owned())?;
    let read = |file: &Path| {
        rows::text::positions(&text::load(file)?, &layout).with_context(|| text::shown(file))
    };
    let asked = wanted.ask.map(read).transpose()?;
    let spinner = screen::spinner("guessing".to_owned());
    let rules = rows::find(&layout, &rows, Instant::now() + PATIENCE);
    drop(spinner);
    let rule = rules.first();

    if wanted.json {
        let answers = rule
            .zip(asked)
            .map(|(rule, asked)| asked.iter().map(|it| answer(rule, it)).collect::<Value>());
        let mut document = serde_json::json!({ "guess": rule.map(Rule::to_string), "rows": rows.len(), "answers": answers });
        if wanted.code {
            document["code"] = rule.map(code).into();
        }
        return json::print(&document);
    }
    let Some(rule) = rule else {
        let why = rows::lack(&layout, &rows).map_or(String::new(), |lack| format!(": {lack}"));
        return screen::print(&format!(
            "no rule shows in {}{why}\n{}",
            text::count(rows.len(), "row"),
            rows::clues(&layout, &rows)
        ));
    };
    if wanted.code {
        return screen::print(&code(rule));
    }
    let parts = [&layout.numbers[..], &layout.lists].concat().join(", ");
    let mut page = format!(
        "guess: {rule}\nit holds on all {} rows, read as {parts}; that is no proof\n",
        rows.len()
    );
    for position in asked.iter().flatten() {
        let word = rule.answer(position).map_or("?".to_owned(), |it| layout.word(it));
        page += &format!("{} -> {word}\n", layout.shown(position));
    }
    screen::print(&page)
}

fn answer(rule: &Rule, position: &Position) -> Value {
    match rule.answer(position) {
        Some(place) if !rule.layout.labels.is_empty() => rule.layout.word(place).into(),
        number => number.and_then(|it| i64::try_from(it).ok()).into(),
    }
}

fn code(rule: &Rule) -> String {
    let meanings: String = rule
        .layout
        .labels
        .iter()
        .zip(0..)
        .map(|(label, place)| format!("// {place} stands for {label}.\n"))
        .collect();
    format!("// A guess, with no proof: {rule}\n{meanings}{}", rule.definitions(Dialect::Rust))
}
