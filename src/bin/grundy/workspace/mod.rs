//! Making a workspace, and adding to one. Nothing here overwrites what a user wrote.

mod cargo;
mod cases;
mod draft;
mod init;
mod template;

pub use cases::add_case;
pub use draft::{Added, Content, Draft};
pub use init::{Plan, init};
pub use template::Blank;

use crate::problem::Problem;
use crate::{files, text};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Value};

/// Sets these keys in the problem's `problem.toml`, keeping its comments, and gives its path.
pub fn save_settings(problem: &Problem, settings: Vec<(&str, Value)>) -> Result<PathBuf> {
    problem.require_own()?;
    let path = problem.folder().join("problem.toml");
    edit_toml(&path, |document| {
        for (key, mut value) in settings {
            if let Some(old) = document.get(key).and_then(|item| item.as_value()) {
                *value.decor_mut() = old.decor().clone();
            }
            document[key] = value.into();
        }
        Ok(())
    })?;
    Ok(path)
}

fn edit_toml(path: &Path, edit: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<()> {
    let cannot_read = || format!("cannot read {}", text::shown(path));
    let mut document = text::load(path)?.parse().with_context(cannot_read)?;
    edit(&mut document)?;
    files::replace(path, document.to_string().as_bytes())
}
