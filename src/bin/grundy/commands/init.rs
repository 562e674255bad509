//! `grundy init`

use super::Status;
use crate::cache::Cache;
use crate::model::Site;
use crate::platform::interrupt;
use crate::report::screen;
use crate::workspace::{self, Choices};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The default judge, whose edition and crates the workspace gets
    #[arg(long, value_name = "NAME")]
    judge: Option<Site>,
    /// Let solutions use the crate, or the Cargo workspace of crates, in this folder; may be repeated
    #[arg(long, value_name = "PATH")]
    library: Vec<PathBuf>,
    /// The default language of new solutions [default: rs]
    #[arg(long)]
    lang: Option<String>,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        interrupt::catch()?;
        let choices =
            Choices { judge: self.judge, lang: self.lang.as_deref(), libraries: &self.library };
        workspace::init(&self.folder, &choices, cache)?;
        let folder = self.folder.to_string_lossy();
        screen::print(&format!(
            "Made a workspace in {folder}. Next:\n  cd {}\n  \
             grundy practice bash-game    # a problem from `grundy list`\n  \
             grundy import --listen       # or a contest from the browser\n",
            shell_words::quote(&folder)
        ))?;
        Ok(Status::Success)
    }
}
