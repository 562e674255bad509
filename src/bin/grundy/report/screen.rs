//! Colour, width and progress. Colour follows the terminal and `NO_COLOR`.

use crate::model::Verdict;
use crate::platform::END_OF_INPUT;
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{IsTerminal, Write};
use std::time::Duration;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

pub fn print(text: &str) -> anyhow::Result<()> {
    unless_reader_left(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// Writes bytes to stdout exactly as they are.
pub fn print_raw(bytes: &[u8]) -> anyhow::Result<()> {
    let mut stdout = std::io::stdout().lock();
    unless_reader_left(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

/// A reader of stdout that has left, like `head`, is not an error.
pub fn unless_reader_left(written: std::io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write to stdout"))
        }
        _ => Ok(()),
    }
}

/// Writes a line to stderr, such as `note: ...`.
pub fn remark(style: Style, label: &str, text: &str) {
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {text}");
}

pub fn width() -> usize {
    let terminal =
        terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
    let variable = || std::env::var("COLUMNS").ok()?.parse().ok();
    terminal.or_else(variable).unwrap_or(100).max(40)
}

/// The text, cut with an ellipsis if it takes more than `room` columns.
pub fn clipped(text: &str, room: usize) -> String {
    console::truncate_str(text, room, "…").into_owned()
}

/// Shown on stderr while it lives, if that is a terminal.
pub fn spinner(activity: String) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(activity).with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    spinner
}

pub fn turn_into_bar(spinner: &ProgressBar, activity: String, steps: u64) {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}")
        .expect("the template is valid");
    spinner.set_length(steps);
    spinner.set_style(style.progress_chars("=> "));
    spinner.set_message(activity);
}

/// Says what stdin is waiting for, if a person is at it.
pub fn ask_to_type(what: &str) {
    if std::io::stdin().is_terminal() {
        remark(DIM, "type", &format!("{what}, and end it with {END_OF_INPUT}"));
    }
}

pub fn badge(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Accepted => GREEN,
        Verdict::JudgeError | Verdict::Ran | Verdict::Partial => YELLOW,
        _ => RED,
    };
    format!("{}{verdict:<3}{style:#}", style.bold())
}
