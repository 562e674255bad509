//! The blocks under a failed case: its input, a diff, and the solution's own output.

use super::screen::{self, DIM, GREEN, RED};
use crate::judge::{Diff, Excerpt, Transcript};
use crate::util::text;
use anstyle::Style;

const INDENT: &str = "      ";

pub fn excerpt(title: &str, excerpt: &Excerpt) -> String {
    let remark = if excerpt.lines.is_empty() { " (empty)" } else { "" };
    let mut block = row(DIM, &format!("{title}:{remark}"));
    for index in 0..excerpt.lines.len() {
        block += &numbered(' ', Style::new(), excerpt, index);
    }
    if excerpt.continues {
        block += &row(DIM, "       ...");
    }
    block
}

/// Lines are paired by position: in contest output, line n answers query n.
pub fn diff(Diff { expected, found }: &Diff) -> String {
    let mut block =
        format!("{INDENT}{DIM}diff:{DIM:#} {GREEN}- expected{GREEN:#} {RED}+ found{RED:#}\n");
    let is_aligned = expected.first_line == found.first_line;
    for index in 0..expected.lines.len().max(found.lines.len()) {
        let [wanted, got] = [expected, found].map(|side| side.lines.get(index));
        let differs_in_blanks_only =
            || wanted.map(|line| line.trim_ascii_end()) == got.map(|line| line.trim_ascii_end());
        if is_aligned && differs_in_blanks_only() {
            block += &numbered(' ', Style::new(), found, index);
            continue;
        }
        for (sign, style, side) in [('-', GREEN, expected), ('+', RED, found)] {
            if index < side.lines.len() {
                block += &numbered(sign, style, side, index);
            }
        }
    }
    block
}

pub fn side_by_side(Diff { expected, found }: &Diff) -> String {
    let cell = |side: &Excerpt, index: usize| match side.lines.get(index) {
        Some(line) => text::escaped(line.trim_ascii_end()),
        None if side.continues => "...".to_owned(),
        None => String::new(),
    };
    let rows = expected.lines.len().max(found.lines.len())
        + usize::from(expected.continues || found.continues);
    let widest = (0..rows).map(|index| cell(expected, index).chars().count()).max().unwrap_or(0);
    let width = widest.clamp("an answer".len(), (screen::width() - INDENT.len()) / 2 - 2);
    let mut block = row(DIM, &format!("{:width$} | yours", "an answer"));
    for index in 0..rows {
        let left = screen::clipped(&cell(expected, index), width);
        block += &row(Style::new(), &format!("{left:width$} | {}", cell(found, index)));
    }
    block
}

pub fn transcript(transcript: &Transcript) -> String {
    let mut block = row(DIM, "transcript (< from the interactor, > from the solution):");
    if transcript.earlier_lines > 0 {
        block += &row(
            DIM,
            &format!("  ... {} before", text::count(transcript.earlier_lines as usize, "line")),
        );
    }
    for (side, line) in &transcript.lines {
        let unfinished = if line.ends_with(b"\n") { "" } else { "  (no line break)" };
        block += &row(
            Style::new(),
            &format!("  {side} {}{unfinished}", text::escaped(line.trim_ascii_end())),
        );
    }
    block
}

/// The last `most` lines.
pub fn stderr(bytes: &[u8], most: usize) -> String {
    let lines: Vec<&[u8]> = bytes.trim_ascii().split(|&byte| byte == b'\n').collect();
    let title = if lines.len() > most { "stderr (the end):" } else { "stderr:" };
    let room = screen::width() - INDENT.len() - 2;
    let rows = lines[lines.len().saturating_sub(most)..].iter().map(|line| {
        let line = relative(&text::escaped(line.trim_ascii_end())).replace("\\t", "    ");
        // What a program said last is what matters, so a long line loses its start.
        let backwards = screen::clipped(&line.chars().rev().collect::<String>(), 3 * room);
        format!("{INDENT}  {}\n", backwards.chars().rev().collect::<String>())
    });
    row(DIM, title) + &rows.collect::<String>()
}

/// The text, with paths under the current folder made relative.
pub fn relative(text: &str) -> String {
    match std::env::current_dir() {
        Ok(here) if here.parent().is_some() => text.replace(&format!(" {}/", here.display()), " "),
        _ => text.to_owned(),
    }
}

fn numbered(sign: char, style: Style, excerpt: &Excerpt, index: usize) -> String {
    let number = excerpt.first_line + index as u64;
    let digits = (excerpt.first_line + excerpt.lines.len() as u64).to_string().len().max(3);
    let cut = if excerpt.indent > 0 { "…" } else { "" };
    row(style, &format!("{sign} {number:>digits$} | {cut}{}", text::escaped(&excerpt.lines[index])))
}

fn row(style: Style, text: &str) -> String {
    format!("{INDENT}{style}{}{style:#}\n", screen::clipped(text, screen::width() - INDENT.len()))
}
