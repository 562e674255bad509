//! Blank solutions. A workspace keeps its own in `templates/`, for the user to edit.

use crate::model::{Problem, TemplateLanguage};
use crate::util::text;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub fn file_name(language: TemplateLanguage) -> PathBuf {
    Path::new("main").with_extension(language.extension())
}

/// Where a workspace keeps it.
pub fn path(language: TemplateLanguage) -> PathBuf {
    Path::new("templates").join(file_name(language))
}

pub fn built_in(language: TemplateLanguage) -> &'static str {
    match language {
        TemplateLanguage::Rs => include_str!("../../../assets/main.rs.txt"),
        TemplateLanguage::Cpp => include_str!("../../../assets/main.cpp"),
        TemplateLanguage::Py => include_str!("../../../assets/main.py"),
    }
}

/// The template, with `{{title}}` and `{{url}}` filled in.
pub fn filled(problem: &Problem, language: TemplateLanguage) -> Result<String> {
    let own = problem.root.join(path(language));
    let template = if own.exists() { text::load(&own)? } else { built_in(language).to_owned() };
    let mut text = String::new();
    for line in template.split_inclusive('\n') {
        let is_only_url = line.trim_matches(['/', '#', '!', ' ', '\r', '\n']) == "{{url}}";
        if !(is_only_url && problem.url().is_empty()) {
            text += line;
        }
    }
    Ok(text.replace("{{url}}", &inert(problem.url())).replace("{{title}}", &inert(problem.title())))
}

/// Whether the problem's solution is still what its template made.
pub fn is_untouched(problem: &Problem) -> bool {
    TemplateLanguage::ALL.into_iter().any(|language| {
        let solution = text::read(&problem.folder().join(file_name(language))).ok();
        solution.is_some() && solution == filled(problem, language).ok()
    })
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
