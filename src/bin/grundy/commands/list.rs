//! `grundy list`

use super::Status;
use crate::cache::Cache;
use crate::problem::Shelf;
use crate::report::{json, page, screen};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let problems = Shelf::open(cache)?.all();
        if self.json {
            json::print(&json::list(&problems))?
        } else {
            screen::print(&page::list(&problems))?
        }
        Ok(Status::Success)
    }
}
