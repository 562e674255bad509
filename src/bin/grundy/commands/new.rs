//! `grundy new` and `grundy practice`

use super::Status;
use crate::cache::Cache;
use crate::platform::interrupt;
use crate::problem::{CaseSet, Shelf};
use crate::report::{page, screen};
use crate::workspace::{Blank, Content, Draft};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    name: String,
    /// The language of the blank solution [default: the workspace's]
    #[arg(long)]
    lang: Option<Blank>,
}

impl Arguments {
    pub fn empty(self, cache: &Cache) -> Result<Status> {
        interrupt::catch()?;
        let mut draft = Draft::new(&self.name);
        draft.set("title", &self.name);
        draft.set("time-limit", 2);
        draft.set("memory-limit", 1024);
        let added = draft.add(Shelf::open(cache)?.own()?, self.lang)?;
        screen::print(&format!(
            "{}Give it cases with: grundy case add {}\n",
            page::added(&added)?,
            self.name
        ))?;
        Ok(Status::Success)
    }

    pub fn practice(self, cache: &Cache) -> Result<Status> {
        interrupt::catch()?;
        let (shelf, original) = Shelf::open(cache)?.find_original(&self.name)?;
        let name = &original.name;
        let mut draft = Draft::new(name);
        draft.set("catalogue", name);
        draft.set("title", original.title());
        draft.set("source", original.url());
        draft
            .files
            .push(("statement.md".into(), Content::Copy(original.folder().join("statement.md"))));
        CaseSet::samples(&original)?
            .into_iter()
            .for_each(|case| draft.copy_case(&case.name.clone(), case));
        let added = draft.add(shelf.own()?, self.lang)?;
        screen::print(&format!(
            "{}Read it with `grundy show {name}`, and judge it with `grundy test {name}`.\n",
            page::added(&added)?
        ))?;
        Ok(Status::Success)
    }
}
