//! `grundy bundle`

use super::Status;
use super::copy::Copying;
use super::options::ShapingOptions;
use crate::bundle::{self, signature};
use crate::cases::folder;
use crate::compile::Profile;
use crate::model::{Problem, Site};
use crate::platform::interrupt;
use crate::report::screen::{self, DIM, YELLOW};
use crate::runner;
use crate::util::{files, paths, text};
use crate::workspace::{ProblemIndex, catalogue};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem or a source file [default: the problem of the current folder]
    #[arg(value_name = "PROBLEM|FILE")]
    subject: Option<String>,
    /// Write to this file, not to stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Build for this judge [default: the problem's if it takes Rust, else generic]
    #[arg(long, value_name = "NAME")]
    judge: Option<Site>,
    #[command(flatten)]
    shaping: ShapingOptions,
    /// Put it on the clipboard, not on stdout
    #[arg(long)]
    copy: bool,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        let copying = self.copy.then(Copying::expected);
        interrupt::catch()?;
        let (source, problem) = self.source(index)?;
        if let Some(path) = &self.output {
            require_replaceable(path, &source)?;
        }

        let builder = index.builder(Profile::Local, problem.as_ref()).for_site(self.judge);
        let spinner = screen::spinner("bundling".to_owned());
        let bundle = bundle::make(&builder, &source, self.shaping.chosen())?;
        let doubt = runner::require_same(&builder, problem.as_ref(), &source, &bundle)?;
        drop(spinner);
        for note in bundle.program.notes.iter().chain(&doubt) {
            screen::remark(YELLOW, "note", note);
        }

        let name = problem
            .map_or_else(|| text::shown(&source), |problem| catalogue::describe(&problem, &source));
        let what = format!("{name}, bundled for {}, {} bytes", builder.site, bundle.text.len());
        if let Some(path) = &self.output {
            require_replaceable(path, &source)?;
            files::replace(path, &bundle.text)?;
            screen::remark(DIM, "wrote", &format!("{}: {what}", path.display()));
        } else if !self.copy {
            screen::print_raw(&bundle.text)?;
        }
        if let Some(copying) = copying {
            copying.copy(&bundle.text, &what)?;
        }
        Ok(Status::Success)
    }

    fn source(&self, index: &ProblemIndex) -> Result<(PathBuf, Option<Problem>)> {
        let subject =
            self.subject.clone().or(index.current()).context("name a problem or a source file")?;
        let file = Path::new(&subject);
        if index.home().settings.languages.is_source(file) {
            return Ok((file.to_owned(), index.problem_holding(file)?));
        }
        let problem = index.find(&subject)?;
        Ok((folder::solution(&problem)?, Some(problem)))
    }
}

/// Fails if a person wrote or edited the file.
fn require_replaceable(path: &Path, source: &Path) -> Result<()> {
    let is_source = paths::canonical(path).ok() == paths::canonical(source).ok();
    files::require_replaceable(path, "bundle as grundy wrote it", |text| {
        !is_source && signature::is_untouched(text)
    })
}
