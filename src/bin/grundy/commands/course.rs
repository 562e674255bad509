//! `grundy course`

use super::Status;
use crate::report::{markdown, screen};
use anyhow::{Result, bail};

const COURSE: &str = include_str!("../../../../docs/course.md");

#[derive(clap::Args)]
pub struct Arguments {
    /// Its number, words of its title, or a problem in it [default: the whole course]
    section: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let text = if self.section.is_empty() {
            COURSE.to_owned()
        } else {
            section(&self.section.join(" "))?
        };
        screen::print(&markdown::render(&text))?;
        Ok(Status::Success)
    }
}

fn section(wanted: &str) -> Result<String> {
    let plain =
        |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let sections: Vec<&str> = COURSE.split("\n## ").skip(1).collect();
    let titles: Vec<&str> = sections.iter().filter_map(|section| section.lines().next()).collect();
    let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let found = (by_number.filter(|&position| position < sections.len()))
        .or_else(|| titles.iter().position(|title| plain(title) == plain(wanted)))
        .or_else(|| titles.iter().position(|title| plain(title).contains(&plain(wanted))))
        .or_else(|| sections.iter().position(|section| section.contains(&format!("[`{wanted}`]"))));
    let Some(position) = found else {
        let list: String =
            (1..).zip(titles).map(|(number, title)| format!("\n{number:>4}  {title}")).collect();
        bail!("the course has no section `{wanted}`; it has:{list}");
    };
    Ok(format!("## {}", sections[position]))
}
