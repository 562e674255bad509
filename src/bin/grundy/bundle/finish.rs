//! From a bundle's text to a bundle: signed, built alone, and within the judge's limit.

use super::signature;
use crate::cache::Entry;
use crate::compile::{Builder, CompileError, Profile, Program, rust};
use crate::model::{Language, Site};
use crate::sites::SiteRecord;
use crate::util::paths;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// The most that a signature adds.
const SIGNATURE_BYTES: usize = 32;

pub struct Bundle {
    /// Not always UTF-8, since a C source need not be.
    pub text: Vec<u8>,
    pub program: Program,
}

pub struct Finisher<'a> {
    /// With the judge's profile.
    pub builder: Builder<'a>,
    pub source: &'a Path,
    pub language: Language,
    pub site: Site,
    pub record: SiteRecord,
}

impl<'a> Finisher<'a> {
    pub fn new(builder: &Builder<'a>, source: &'a Path, language: Language) -> Result<Self> {
        let site = builder.site;
        let builder = builder.with(Profile::AsAtSite);
        Ok(Finisher { record: builder.record(site)?, builder, source, language, site })
    }

    /// Whether a text of this length would fit, once it is signed.
    pub fn fits(&self, bytes: usize) -> bool {
        bytes + SIGNATURE_BYTES <= self.record.source_limit
    }

    pub fn require_fit(&self, signed: &[u8], advice: impl Fn() -> String) -> Result<()> {
        let size = signed.len();
        let limit = self.record.source_limit;
        let site = self.site;
        ensure!(
            size <= limit,
            "the bundle has {size} bytes, and the limit for {site} is {limit}{}",
            advice()
        );
        Ok(())
    }

    pub fn sign(&self, text: &[u8]) -> Vec<u8> {
        signature::signed(text, if self.language == Language::Python { "#" } else { "//" })
    }

    /// Puts the text in a folder of its own, where nothing that it leaves out can be found.
    pub fn store(&self, text: &[u8]) -> Result<(PathBuf, Entry)> {
        let name = match self.language {
            // Which class runs may depend on the file's name.
            Language::Java => paths::name(self.source),
            language => format!("bundle.{}", language.extension()),
        };
        self.builder.cache.file(&name, text)
    }

    /// The inner error is the compiler's refusal of this text.
    pub fn build(&self, text: &[u8]) -> Result<Result<Bundle, CompileError>> {
        let text = self.sign(text);
        let (path, entry) = self.store(&text)?;
        let built = match self.language {
            Language::Rust => rust::alone(&self.builder, &path)?.program(),
            _ => self.builder.build(&path),
        };
        match built {
            Ok(program) => {
                let program = program.holding(entry).with_environment(&self.record.environment);
                Ok(Ok(Bundle { text, program }))
            }
            Err(error) => {
                let CompileError(message) = error.downcast()?;
                Ok(Err(CompileError(
                    message.replace(&*path.to_string_lossy(), &paths::name(&path)),
                )))
            }
        }
    }

    /// The compiler's refusal of the user's own files, whose places mean something to them.
    pub fn error_in_place(&self) -> Option<anyhow::Error> {
        let error = self.builder.with(Profile::Local).build(self.source).err()?;
        error.is::<CompileError>().then_some(error)
    }

    pub fn blame(&self, CompileError(in_bundle): CompileError) -> anyhow::Error {
        self.error_in_place().unwrap_or_else(|| self.only_in_bundle(&in_bundle))
    }

    pub fn only_in_bundle(&self, message: &str) -> anyhow::Error {
        let site = self.site;
        CompileError(format!("it builds in place, but not as one file for {site}:\n{message}"))
            .into()
    }
}
