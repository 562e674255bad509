//! One problem, as a person reads it.

use super::markdown;
use super::screen::{self, BOLD, DIM, YELLOW};
use crate::cases::{Stored, folder};
use crate::model::{Listing, Problem, Settings};
use crate::sites;
use crate::util::{files, paths, text};
use crate::workspace::Added;
use anyhow::Result;
use std::path::Path;

/// What has just joined the workspace.
pub fn added(Added { problem, is_refreshed, notes }: &Added) -> Result<String> {
    let cases = text::count(Stored::of_problem(problem)?.cases.len(), "case");
    let solution =
        text::shown(&folder::solution(problem).unwrap_or_else(|_| problem.folder.clone()));
    let title = screen::clipped(&text::label(problem.title()), 60);
    let name = format!("{BOLD}{}{BOLD:#} ({title})", problem.name);
    let mut page = if *is_refreshed {
        format!("refreshed {name}: {cases}, kept {solution}\n")
    } else {
        format!("added {name}: {cases}, {solution}\n")
    };
    for note in notes {
        page += &format!("  {YELLOW}note:{YELLOW:#} {}\n", text::label(note));
    }
    Ok(page)
}

pub fn problem(problem: &Problem, settings: &Settings) -> Result<String> {
    let limits = settings.limits_of(&problem.manifest);
    let title = text::label(problem.title());
    let mut page = format!("{BOLD}{title}{BOLD:#} ({})\n", problem.name);
    page += &format!("Limits: {} s, {}\n", limits.cpu.as_secs_f64(), limits.memory);
    page += &links(problem);
    let statement = problem.folder.join("statement.md");
    if statement.exists() {
        page += &format!("\n{}", markdown::render(&text::load(&statement)?));
    }
    page += &samples(problem)?;
    if problem.manifest.hint.is_some() {
        page += &format!(
            "\n{DIM}More: grundy show {} --hint, --editorial or --solution{DIM:#}\n",
            problem.name
        );
    }
    Ok(page)
}

fn links(problem: &Problem) -> String {
    let judges = &problem.manifest.judges;
    let mut links = String::new();
    if judges.is_empty() && !problem.url().is_empty() {
        links += &format!("{}\n", text::label(problem.url()));
    }
    for listing in judges {
        let note = listing.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        links += &text::label(&format!("{}: {}{note}", sites::label(listing), listing.url));
        links.push('\n');
    }
    let takes_rust = |listing: &&Listing| sites::record(listing.site).takes_rust;
    if let Some(origin) = judges.first().filter(|origin| !takes_rust(origin)) {
        let site = &sites::record(origin.site).title;
        links += &match judges.iter().find(takes_rust) {
            Some(other) => format!(
                "{site} takes no Rust. {} does, and has this problem.\n",
                sites::label(other)
            ),
            None => format!(
                "{site} takes no Rust, and no judge that does is known to have this problem.\n"
            ),
        };
    }
    links
}

fn samples(problem: &Problem) -> Result<String> {
    let block = |heading: String, file: &Path| {
        anyhow::Ok(format!("\n{BOLD}{heading}{BOLD:#}\n{}\n", text::load(file)?.trim_end()))
    };
    let mut page = String::new();
    if problem.manifest.is_interactive() {
        for file in files::under(&problem.cases_folder).unwrap_or_default() {
            if paths::extension(&file) == "interaction" {
                let heading =
                    format!("{} (< from the judge, > from the solution)", paths::stem(&file));
                page += &block(heading, &problem.cases_folder.join(file))?;
            }
        }
        return Ok(page);
    }
    for case in Stored::samples(problem)? {
        page += &block(format!("{} input", case.name), &case.input)?;
        if let Some(answer) = case.answer.file() {
            page += &block(format!("{} output", case.name), answer)?;
        }
    }
    Ok(page)
}
