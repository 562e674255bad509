//! `grundy new` and `grundy practice`

use super::Status;
use crate::cases::Stored;
use crate::platform::interrupt;
use crate::report::page;
use crate::report::screen::{self, YELLOW};
use crate::workspace::{Content, Draft, Importer, ProblemIndex, Workspace};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    name: String,
    /// The language of the blank solution [default: the workspace's]
    #[arg(long)]
    lang: Option<String>,
}

impl Arguments {
    pub fn empty(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let workspace = index.own()?;
        let mut draft = Draft::new(&self.name);
        draft.manifest.title = Some(self.name.clone());
        self.add(draft, workspace)?;
        screen::print(&format!("Give it cases with: grundy case add {}\n", self.name))?;
        Ok(Status::Success)
    }

    pub fn practice(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let original = index.find_original(&self.name)?;
        let name = &original.name;
        anyhow::ensure!(
            !index.own()?.is_clone(),
            "this is grundy's own source, which has the solutions; make a workspace with `grundy init DIR`"
        );
        let mut draft = Draft::new(name);
        draft.manifest.catalogue = Some(name.clone());
        draft.manifest.title = Some(original.title().to_owned());
        draft.manifest.source = Some(original.url().to_owned());
        draft
            .files
            .push(("statement.md".into(), Content::Copy(original.folder.join("statement.md"))));
        for case in Stored::samples(&original)? {
            draft.copy_case(case);
        }
        self.add(draft, index.own()?)?;
        screen::print(&format!(
            "Read it with `grundy show {name}`, and judge it with `grundy test {name}`.\n"
        ))?;
        Ok(Status::Success)
    }

    fn add(&self, draft: Draft, workspace: &Workspace) -> Result<()> {
        suggest_init(workspace);
        let added = Importer::new(workspace, self.lang.as_deref())?.add(draft)?;
        screen::print(&page::added(&added)?)
    }
}

pub fn suggest_init(workspace: &Workspace) {
    if workspace.is_clone() {
        let advice = "this is grundy's own source; keep your problems in a workspace made with `grundy init DIR`";
        screen::remark(YELLOW, "note", advice);
    }
}
