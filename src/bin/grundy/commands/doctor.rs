//! `grundy doctor`

use super::Status;
use crate::compile::{Builder, Profile, ahead, lines, python};
use crate::model::{Driver, Language, Site};
use crate::platform::{interrupt, tools};
use crate::report::screen::{self, BOLD, DIM, GREEN, YELLOW};
use crate::sites::SiteRecord;
use crate::util::parallel;
use crate::workspace::ProblemIndex;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// Compare with this judge, and build ahead for it [default: the workspace's, else AtCoder and Codeforces]
    #[arg(long, value_name = "NAME")]
    judge: Option<Site>,
    /// Only build ahead, at low priority and in silence
    #[arg(long, hide = true)]
    in_background: bool,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let builder = index.builder(Profile::Local, None).for_site(self.judge);
        let sites = match builder.site {
            Site::Generic => vec![Site::Atcoder, Site::Codeforces],
            site => vec![site],
        };
        if self.in_background {
            crate::platform::lower_priority();
        }
        let languages = builder.settings.languages.all();
        let versions =
            parallel::try_map(languages.iter(), parallel::cores(), |it| Ok(version(&builder, it)))?;
        let records: Vec<SiteRecord> =
            sites.iter().map(|&site| builder.record(site)).collect::<Result<_>>()?;
        for (language, version) in languages.iter().zip(&versions) {
            screen::print(&rows(language, version, &records))?;
        }
        for record in &records {
            screen::print(&format!(
                "{DIM}The facts on {} are from: {}.{DIM:#}\n",
                record.title, record.sources
            ))?;
        }

        let _spinner =
            screen::spinner("building ahead what the first test would wait for".to_owned());
        let found = languages.iter().zip(&versions).filter(|(_, version)| version.is_ok());
        let outcomes = parallel::try_map(found, parallel::cores(), |(language, _)| {
            Ok((language, build_ahead(&builder, language, &sites)))
        })?;
        interrupt::check()?;
        for (language, outcome) in outcomes {
            match outcome {
                Ok(true) => {
                    screen::print(&format!("{} is ready for its first test.\n", language.title))?
                }
                Ok(false) => {}
                Err(error) => screen::remark(
                    YELLOW,
                    "note",
                    &format!("{} was not built ahead: {error:#}", language.title),
                ),
            }
        }
        Ok(Status::Success)
    }
}

fn build_ahead(builder: &Builder, language: &Language, sites: &[Site]) -> Result<bool> {
    let has_built = ahead::build(builder, language)?;
    for &site in sites {
        ahead::build(&builder.clone().for_site(Some(site)), language)?;
    }
    Ok(has_built)
}

fn version(builder: &Builder, language: &Language) -> Result<String> {
    let (found, line) = match language.driver {
        Driver::Lines => return lines::version(language),
        Driver::Rust => (tools::RUSTC.find()?, 0),
        Driver::Cpp => (tools::CXX.find()?, 0),
        Driver::C => (tools::CC.find()?, 0),
        Driver::Java => (tools::JAVAC.find()?, 0),
        Driver::Python => (python::interpreter(builder, language)?, 1),
    };
    let mut version = found.version.lines().nth(line).unwrap_or_default().to_owned();
    if language.driver == Driver::Python {
        let name = if found.version.contains("PyPy") { "PyPy" } else { "CPython" };
        version = format!("{name} {}", version.split(' ').next().unwrap_or_default());
    }
    Ok(version)
}

fn rows(language: &Language, version: &Result<String>, records: &[SiteRecord]) -> String {
    let title = format!("{BOLD}{:<11}{BOLD:#}", language.title);
    let version = match version {
        Ok(version) => version,
        Err(error) => return format!("{title} {YELLOW}missing{YELLOW:#}: {error:#}\n"),
    };
    let mut rows = format!("{title} {GREEN}{version}{GREEN:#}\n");
    for record in records {
        if let Some(theirs) = record.versions.get(&language.name) {
            rows += &format!(
                "{:11} {} has {theirs}{}\n",
                "",
                record.title,
                difference(version, theirs)
            );
        }
    }
    rows
}

fn difference(ours: &str, theirs: &str) -> &'static str {
    let is_other_make = ours.contains("clang") != theirs.contains("clang")
        || ours.contains("Mono") != theirs.contains("Mono");
    let theirs = numbers(theirs);
    let mut ours = numbers(ours);
    ours.truncate(theirs.len());
    match ours.cmp(&theirs) {
        _ if is_other_make => ": another compiler, so they may accept different programs",
        std::cmp::Ordering::Greater => ": yours is newer, so what builds here may be CE there",
        std::cmp::Ordering::Less => ": yours is older, so it may refuse what the judge takes",
        std::cmp::Ordering::Equal => "",
    }
}

/// The first two parts of the first version number in the text.
fn numbers(text: &str) -> Vec<u32> {
    let mut words = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    let version = words.find(|word| word.starts_with(|first: char| first.is_ascii_digit()));
    version.unwrap_or_default().split('.').take(2).flat_map(str::parse).collect()
}
