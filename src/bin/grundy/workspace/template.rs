//! Blank solutions. A workspace keeps its own in `templates/`, for the user to edit.

use crate::problem::{Problem, Workspace};
use crate::text;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Blank {
    #[default]
    #[value(alias = "rust")]
    Rs,
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "python")]
    Py,
}

impl Blank {
    pub const ALL: [Blank; 3] = [Blank::Rs, Blank::Cpp, Blank::Py];

    pub fn extension(self) -> &'static str {
        match self {
            Blank::Rs => "rs",
            Blank::Cpp => "cpp",
            Blank::Py => "py",
        }
    }

    pub fn file_name(self) -> String {
        format!("main.{}", self.extension())
    }

    pub fn template(self) -> PathBuf {
        Path::new("templates").join(self.file_name())
    }

    pub fn built_in(self) -> &'static str {
        match self {
            Blank::Rs => include_str!("files/main.rs.txt"),
            Blank::Cpp => include_str!("files/main.cpp"),
            Blank::Py => include_str!("files/main.py"),
        }
    }

    /// The template, with `{{title}}` and `{{url}}` filled in.
    pub fn filled(self, workspace: &Workspace, title: &str, url: &str) -> Result<String> {
        let path = workspace.root.join(self.template());
        let template = match path.exists() {
            true => text::load(&path)?,
            false => self.built_in().to_owned(),
        };
        let lines = template.split_inclusive('\n').filter(|line| {
            !url.is_empty() || line.trim_matches(['/', '#', '!', ' ', '\r', '\n']) != "{{url}}"
        });
        Ok(lines
            .collect::<String>()
            .replace("{{url}}", &inert(url))
            .replace("{{title}}", &inert(title)))
    }

    /// Whether the problem's solution is still what its template made.
    pub fn is_untouched(problem: &Problem) -> bool {
        Blank::ALL.iter().any(|blank| {
            let solution = text::read(&problem.folder().join(blank.file_name())).ok();
            solution.is_some()
                && solution == blank.filled(&problem.workspace, problem.title(), problem.url()).ok()
        })
    }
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
    hazards.iter().fold(spaced, |text, (hazard, safe)| text.replace(hazard, safe)).trim().to_owned()
}
