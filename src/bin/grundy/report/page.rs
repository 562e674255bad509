//! Problems as a person reads them: the list, and one problem's page.

use super::screen::{self, BOLD, DIM, RED, YELLOW};
use crate::problem::{CaseSet, Problem, Progress};
use crate::text;
use crate::workspace::Added;
use anyhow::Result;
use std::path::Path;
use unicode_width::UnicodeWidthStr;

pub fn list(
    problems: &[(String, Result<Problem>)],
    progress: &dyn Fn(&str) -> Option<Progress>,
) -> String {
    let row = |(name, problem): &(String, Result<Problem>)| {
        let (judge, topic) = match problem {
            Ok(problem) => (
                problem.manifest.judges.first().map(ToString::to_string).unwrap_or_default(),
                text::label(problem.manifest.topic.as_deref().unwrap_or(problem.title())),
            ),
            Err(error) => {
                let reason = format!("{error:#}");
                (
                    String::new(),
                    format!("{RED}{}{RED:#}", reason.lines().next().unwrap_or_default()),
                )
            }
        };
        [name.clone(), progress(name).map_or("", Progress::word).to_owned(), judge, topic]
    };
    let header = ["PROBLEM", "STATUS", "JUDGE", "TOPIC"].map(str::to_owned);
    let rows: Vec<_> = [header].into_iter().chain(problems.iter().map(row)).collect();
    match problems.iter().any(|(name, _)| progress(name).is_some()) {
        true => table(&rows),
        false => table(
            &rows
                .into_iter()
                .map(|[name, _, judge, topic]| [name, judge, topic])
                .collect::<Vec<_>>(),
        ),
    }
}

/// What has just joined the workspace.
pub fn added(Added { problem, is_refreshed, notes }: &Added) -> Result<String> {
    let cases = text::count(CaseSet::stored_for(problem)?.cases.len(), "case");
    let solution = text::shown(&problem.solution().unwrap_or_else(|_| problem.folder()));
    let title = screen::clipped(&text::label(problem.title()), 60);
    let (verb, kept) = if *is_refreshed { ("refreshed", "kept ") } else { ("added", "") };
    let notes: String =
        notes.iter().map(|note| format!("  {YELLOW}note:{YELLOW:#} {note}\n")).collect();
    Ok(format!(
        "{verb} {BOLD}{}{BOLD:#} ({title}): {cases}, {kept}{solution}\n{notes}",
        problem.name
    ))
}

/// Aligned columns, under a first row of headings.
pub fn table<const N: usize>(rows: &[[String; N]]) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |(index, row): (usize, &[String; N])| {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())));
        let style = if index == 0 { BOLD } else { anstyle::Style::new() };
        format!("{style}{}{style:#}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().enumerate().map(line).collect()
}

pub fn problem(problem: &Problem) -> Result<String> {
    let (limits, judges) = (problem.manifest.limits(), &problem.manifest.judges);
    let title = text::label(problem.title());
    let mut page = format!("{BOLD}{title}{BOLD:#} ({})\n", problem.name);
    page += &format!("Limits: {} s, {}\n", limits.cpu.as_secs_f64(), limits.memory);
    if judges.is_empty() && !problem.url().is_empty() {
        page += &format!("{}\n", text::escaped(problem.url().as_bytes()));
    }
    for listing in judges {
        let note = listing.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        page += &format!("{listing}: {}{note}\n", listing.url);
    }
    if let Some(origin) = judges.first().filter(|origin| !origin.site.takes_rust()) {
        page += &match judges.iter().find(|other| other.site.takes_rust()) {
            Some(other) => {
                format!("{} takes no Rust. {other} does, and has this problem.\n", origin.site)
            }
            None => format!(
                "{} takes no Rust, and no judge that does is known to have this problem.\n",
                origin.site
            ),
        };
    }
    let statement = problem.folder().join("statement.md");
    if statement.exists() {
        page += &format!("\n{}", markdown(&statement)?);
    }
    for case in CaseSet::samples(problem)? {
        for (role, path) in [("input", Some(&case.input)), ("output", case.answer.as_ref())] {
            if let Some(path) = path.filter(|_| problem.manifest.interactor.is_none()) {
                page += &format!(
                    "\n{BOLD}{} {role}{BOLD:#}\n{}\n",
                    case.name,
                    text::load(path)?.trim_end()
                );
            }
        }
    }
    if problem.manifest.hint.is_some() {
        page += &format!(
            "\n{DIM}More: grundy show {} --hint, --editorial or --solution{DIM:#}\n",
            problem.name
        );
    }
    Ok(page)
}

/// A Markdown file, with its headings in bold and its paragraphs wrapped to the screen.
pub fn markdown(path: &Path) -> Result<String> {
    let block = |block: &str| match block.trim_start_matches('#') {
        heading if heading != block && !block.contains('\n') => {
            format!("{BOLD}{}{BOLD:#}\n", heading.trim())
        }
        _ if block.starts_with(char::is_alphanumeric)
            && !block.contains("\n-")
            && !block.starts_with("1.") =>
        {
            textwrap::fill(&block.replace('\n', " "), screen::width().min(100)) + "\n"
        }
        _ => format!("{block}\n"),
    };
    Ok(text::load(path)?
        .replace('\r', "")
        .trim()
        .split("\n\n")
        .map(block)
        .collect::<Vec<_>>()
        .join("\n"))
}
