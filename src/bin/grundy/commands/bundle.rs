//! `grundy bundle`

use super::Status;
use super::copy::Copying;
use crate::build::{Builder, Language, Profile, Target};
use crate::bundle::{self, Layout, SIGNATURE};
use crate::cache::Cache;
use crate::platform::interrupt;
use crate::problem::Shelf;
use crate::report::screen::{self, DIM, YELLOW};
use crate::{files, text};
use anyhow::{Context, Result, ensure};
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
    judge: Option<Target>,
    /// Drop comments and blanks, and shorten names
    #[arg(long)]
    minify: bool,
    /// Put it on the clipboard, not on stdout
    #[arg(long)]
    copy: bool,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let copying = self.copy.then(Copying::expected);
        interrupt::catch()?;
        let shelf = Shelf::open(cache)?;
        let subject =
            self.subject.or(shelf.current()).context("name a problem or a source file")?;
        let (source, problem) = match Path::new(&subject) {
            file if Language::of(file).is_some() => (file.to_owned(), shelf.problem_holding(file)),
            _ => {
                let problem = shelf.find(&subject)?;
                (problem.solution()?, Some(problem))
            }
        };
        if let Some(path) = self.output.as_deref().filter(|path| path.is_file()) {
            let is_bundle =
                text::read(path).is_ok_and(|text| text.is_empty() || text.ends_with(SIGNATURE));
            let is_source = path.canonicalize().ok() == source.canonicalize().ok();
            ensure!(
                is_bundle && !is_source,
                "{} is not an earlier bundle, so it will not be overwritten",
                path.display()
            );
        }

        let target = self.judge.unwrap_or_else(|| shelf.target_for(problem.as_ref()));
        let layout = if self.minify { Layout::Minified } else { Layout::Readable };
        let spinner = screen::spinner("bundling".to_owned());
        let bundle = bundle::make(
            &Builder::new(cache, &shelf, Profile::Optimised),
            &source,
            target,
            layout,
        )?;
        drop(spinner);
        bundle.notes.iter().for_each(|note| screen::remark(YELLOW, "note", note));

        let name = problem
            .as_ref()
            .map_or_else(|| text::shown(&source), |problem| problem.describe(&source));
        let what = format!("{name}, bundled for {target}, {} bytes", bundle.text.len());
        if let Some(path) = &self.output {
            files::replace(path, bundle.text.as_bytes())?;
            screen::remark(DIM, "wrote", &format!("{}: {what}", path.display()));
        } else if !self.copy {
            screen::print_raw(bundle.text.as_bytes())?;
        }
        copying.map(|copying| copying.copy(&bundle.text, &what)).transpose()?;
        Ok(Status::Success)
    }
}
