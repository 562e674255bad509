//! `grundy upgrade`

use super::Status;
use crate::compile::Profile;
use crate::platform::interrupt;
use crate::report::screen::{self, RED};
use crate::workspace::ProblemIndex;
use crate::workspace::upgrade::{self, Action};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let workspace = index.own()?;
        let changes = upgrade::plan(workspace, &index.builder(Profile::Local, None))?;
        if !self.dry_run {
            upgrade::apply(workspace, &changes)?;
        }
        let mut status = Status::Success;
        for change in &changes {
            screen::print(&format!("{:<9}{}\n", word(&change.action), change.path))?;
            if matches!(change.action, Action::Displace(_)) {
                screen::print(
                    "         the settled text may lack your later edits, so the file is kept as .bak\n",
                )?;
            }
        }
        for change in changes.iter().filter(|change| matches!(change.action, Action::Conflict(_))) {
            status = Status::Trouble;
            let advice = format!(
                "you and this release changed the same lines of {}, which is left as it is. Settle the marked lines in {}, then run `grundy upgrade` again",
                change.path,
                upgrade::merge_file(&change.path)
            );
            screen::remark(RED.bold(), "conflict", &advice);
        }
        if changes.is_empty() {
            screen::print("The workspace is up to date.\n")?;
        } else if self.dry_run {
            screen::print("This was a dry run: nothing was changed.\n")?;
        }
        Ok(status)
    }
}

fn word(action: &Action) -> &'static str {
    match action {
        Action::Add(_) => "add",
        Action::Replace(_) => "replace",
        Action::Merge(_) | Action::Displace(_) => "merge",
        Action::Conflict(_) => "conflict",
        Action::Remove => "remove",
        Action::Wait => "wait",
    }
}
