//! From a bundle's text to a bundle: signed, built alone, and within the judge's limit.

use super::signature;
use crate::cache::Entry;
use crate::compile::{self, Builder, CompileError, Places, Profile, Program};
use crate::model::{Driver, Edition, Language, Site};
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
    /// The steps that were taken and could have changed what it does.
    pub risks: Vec<&'static str>,
    /// If it is Rust.
    pub edition: Option<Edition>,
}

/// What is handed to a judge.
#[derive(Clone)]
pub struct Submission {
    pub text: Vec<u8>,
    pub file_name: String,
    /// Of the language, as in `rust2021`.
    pub version: String,
}

impl Bundle {
    pub fn submission(&self) -> Submission {
        let Program { file_name, version, .. } = &self.program;
        Submission {
            text: self.text.clone(),
            file_name: file_name.clone(),
            version: version.clone(),
        }
    }
}

pub struct Finisher<'a> {
    /// With the judge's profile.
    pub builder: Builder<'a>,
    pub source: &'a Path,
    pub language: &'a Language,
    pub site: Site,
    pub record: SiteRecord,
}

impl<'a> Finisher<'a> {
    pub fn new(builder: &Builder<'a>, source: &'a Path, language: &'a Language) -> Result<Self> {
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
        signature::signed(text, &self.language.comment)
    }

    /// Puts the text in a folder of its own, where nothing that it leaves out can be found.
    pub fn store(&self, text: &[u8]) -> Result<(PathBuf, Entry)> {
        let name = match self.language.driver {
            // Which class runs may depend on the file's name.
            Driver::Java => paths::name(self.source),
            Driver::Lines => format!("bundle.{}", paths::extension(self.source)),
            _ => format!("bundle.{}", self.language.extension()),
        };
        self.builder.cache.file(&name, text)
    }

    /// `originals` are the files that the text was made of. The inner error is the compiler's refusal.
    pub fn build(
        &self,
        text: &[u8],
        originals: &[PathBuf],
    ) -> Result<Result<Bundle, CompileError>> {
        self.build_signed(self.sign(text), originals, |path| compile::build(&self.builder, path))
    }

    pub fn build_signed(
        &self,
        text: Vec<u8>,
        originals: &[PathBuf],
        build: impl FnOnce(&Path) -> Result<Program>,
    ) -> Result<Result<Bundle, CompileError>> {
        let (path, entry) = self.store(&text)?;
        let mut places = Places { built: path.clone(), originals: originals.to_vec() };
        let mut program = match build(&path) {
            Ok(program) => program.holding(entry).with_environment(&self.record.environment),
            Err(error) => {
                let CompileError(message) = error.downcast()?;
                return Ok(Err(CompileError(places.translate(&message))));
            }
        };
        for note in &mut program.notes {
            *note = places.translate(note);
        }
        // The driver may have built a copy of it.
        if let Some(copy) = program.places.take() {
            places.built = copy.built;
        }
        program.places = Some(places);
        program.sources.extend_from_slice(originals);
        Ok(Ok(Bundle { text, program, risks: Vec::new(), edition: None }))
    }

    /// The compiler's refusal of the user's own files, whose places mean something to them.
    pub fn error_in_place(&self) -> Option<anyhow::Error> {
        let error = compile::build(&self.builder.with(Profile::Local), self.source).err()?;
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
