//! What the preprocessor makes of a source.

use super::super::failure::CompileError;
use crate::cache::Cache;
use crate::platform::{CommandLine, Job, Run};
use crate::sites::SiteRecord;
use crate::util::digest::Digest;
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

/// Ends the settings that `-v` prints.
pub const END_OF_SETTINGS: &str = "End of search list.";

pub struct Preprocessed {
    pub text: Vec<u8>,
    /// The commands that the driver ran, and its include paths.
    pub settings: String,
    /// Of both.
    pub digest: Digest,
    started: SystemTime,
}

/// An `#include` that took effect.
pub struct Inclusion {
    pub file: PathBuf,
    pub parent: PathBuf,
    /// The parent's line on which the directive ends, from 1.
    pub line: usize,
    /// Where the file's part of the text ends.
    pub end: usize,
    pub start: usize,
    /// Whether it comes with the compiler or the system.
    pub is_system: bool,
}

impl Preprocessed {
    pub fn run(cache: &Cache, command: CommandLine) -> Result<(Run, Preprocessed)> {
        let started = SystemTime::now();
        let folder = cache.draft()?;
        let output = folder.path().join("text");
        // The headings of the settings are translated in other languages.
        let command = command.args(["-E", "-dD", "-v"]).env("LANGUAGE", "en");
        let run = Job::tool(command).writing(&output).run()?;
        let text = fs::read(output)?;
        let settings = run.stderr_text();
        let digest = Digest::of([&text, settings.as_bytes()]);
        Ok((run, Preprocessed { text, settings, digest, started }))
    }

    /// The compiler's errors, from all that it printed.
    pub fn without_settings(printed: &str) -> String {
        printed.rsplit(END_OF_SETTINGS).next().unwrap_or_default().trim_start().to_owned()
    }

    /// Read from the markers `# LINE "FILE" 1`, which enters a file, and `... 2`, which returns.
    pub fn inclusions(&self) -> Vec<Inclusion> {
        let mut inclusions = Vec::new();
        let mut open: Vec<(PathBuf, usize, bool)> = Vec::new();
        for start in memchr::memmem::find_iter(&self.text, b"\n# ") {
            let rest = &self.text[start + 3..];
            let marker = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
            let marker = String::from_utf8_lossy(marker);
            let Some((line, rest)) = marker.split_once(" \"") else { continue };
            let Some((name, flags)) = rest.rsplit_once('"') else { continue };
            let path = PathBuf::from(name.replace("\\\\", "\\").replace("\\\"", "\""));
            if flags.starts_with(" 1") {
                open.push((path, start, flags.contains('3')));
            } else if flags.starts_with(" 2")
                && let Some((file, entered, is_system)) = open.pop()
            {
                let line = line.parse().unwrap_or(0_usize).saturating_sub(1);
                inclusions.push(Inclusion {
                    file,
                    parent: path,
                    line,
                    start: entered,
                    end: start,
                    is_system,
                });
            }
        }
        inclusions
    }

    /// Whether a file that went into it has been saved since.
    pub fn is_outdated(&self, sources: &[PathBuf]) -> bool {
        let mut files: BTreeSet<PathBuf> = sources.iter().cloned().collect();
        files.extend(self.inclusions().into_iter().map(|inclusion| inclusion.file));
        let since = self.started..=SystemTime::now();
        let dates = files.iter().flat_map(|file| fs::metadata(file)?.modified());
        dates.into_iter().any(|date| since.contains(&date))
    }

    /// Fails if the source itself, and not a system header, has a pragma or an attribute that the
    /// judge refuses.
    pub fn require_nothing_refused(&self, record: &SiteRecord) -> Result<()> {
        let mut refused = Vec::new();
        for pragma in &record.refused_pragmas {
            refused.push((format!("\n#pragma {pragma}"), format!("`#pragma {pragma}`")));
        }
        for attribute in &record.refused_attributes {
            for start in ["__attribute__((", "__attribute__ ((", "__attribute((", "[[gnu::"] {
                for name in [attribute.clone(), format!("__{attribute}__")] {
                    refused
                        .push((format!("{start}{name}"), format!("the attribute `{attribute}`")));
                }
            }
        }
        let headers = self.inclusions();
        let is_own = |at: usize| !headers.iter().any(|it| (it.start..it.end).contains(&at));
        for (spelling, what) in refused {
            if memchr::memmem::find_iter(&self.text, &spelling).any(is_own) {
                bail!(CompileError(format!("{} refuses {what}", record.title)));
            }
        }
        Ok(())
    }
}
