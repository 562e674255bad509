//! `grundy course`

use super::Status;
use crate::report::{markdown, screen};
use anyhow::{Context, Result};
use std::io::IsTerminal;

const COURSE: &str = include_str!("../../../../docs/course.md");

#[derive(clap::Args)]
pub struct Arguments {
    /// Its number, words of its title, or a problem in it [default: the contents; into a pipe, all]
    section: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        // A terminal cannot show the pictures.
        let lines: Vec<&str> = COURSE.lines().filter(|line| !line.starts_with("![")).collect();
        let course = lines.join("\n");
        let mut sections: Vec<&str> = course.split("\n## ").collect();
        let preface = sections.remove(0);
        let mut contents = String::new();
        let mut chapters = Vec::new();
        for (number, section) in (1..).zip(&sections) {
            contents += &format!("{number:>4}  {}\n", title(section));
            chapters.push(markdown::render(&format!("## {number}. {section}")));
        }

        let wanted = self.section.join(" ");
        if !wanted.is_empty() {
            let unknown = || format!("the course has no section `{wanted}`; it has:\n{contents}");
            screen::print(&chapters[position(&sections, &wanted).with_context(unknown)?])?;
            return Ok(Status::Success);
        }
        screen::print(&format!("{}\n{contents}\n", markdown::render(preface)))?;
        if std::io::stdout().is_terminal() {
            screen::print(
                "Read one with `grundy course 1`, or all with `grundy course | less`.\n",
            )?;
        } else {
            screen::print(&chapters.join("\n"))?;
        }
        Ok(Status::Success)
    }
}

fn title(section: &str) -> &str {
    section.lines().next().unwrap_or_default()
}

fn position(sections: &[&str], wanted: &str) -> Option<usize> {
    if let Ok(number) = wanted.parse::<usize>() {
        return number.checked_sub(1).filter(|&position| position < sections.len());
    }
    let plain = |text: &str| text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let first = |fits: &dyn Fn(&str) -> bool| sections.iter().position(|section| fits(section));
    first(&|section| plain(title(section)) == plain(wanted))
        .or_else(|| first(&|section| plain(title(section)).contains(&plain(wanted))))
        .or_else(|| first(&|section| section.contains(&format!("[`{wanted}`]"))))
}
