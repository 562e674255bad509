//! The languages of solutions, as `languages.toml` has them or as a workspace changes them.

use super::limits::Mebibytes;
use super::site::Site;
use crate::util::{paths, text};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use toml::Table;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    /// As `--lang` takes it.
    #[serde(skip)]
    pub name: String,
    pub title: String,
    aliases: Vec<String>,
    /// Never empty. The usual one is first.
    pub extensions: Vec<String>,
    pub driver: Driver,
    /// What starts a comment. Without it, a bundle cannot be signed.
    pub comment: String,
    /// The name, without its extension, that a judge gives the source.
    pub saved_as: String,
    /// What `{lang}` is to a submitting program, before any version.
    pub submitted_as: String,
    /// What to do if its compiler is missing.
    pub install: String,

    build: Option<String>,
    run: String,
    version: Option<String>,
    checked_flags: Vec<String>,
    otherwise: Option<Toolchain>,
    /// Written beside the source before it is built.
    pub files: BTreeMap<String, String>,
    pub environment: BTreeMap<String, String>,

    /// What its runtime needs in any case, so that a lower default limit would be unfair.
    pub least_memory: Option<Mebibytes>,
    /// For a runtime that sizes its own heap or stack.
    pub memory_flags: Vec<String>,
    /// What it says when it is refused memory.
    pub out_of_memory: Vec<String>,
    /// What it says when a thread crashes and the program goes on.
    pub crashes: Vec<String>,

    pub local: Options,
    pub judges: BTreeMap<Site, Options>,
}

/// What builds a language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Driver {
    /// Its `build` and `run` lines.
    #[default]
    Lines,
    Rust,
    Cpp,
    C,
    Python,
    Java,
}

/// The command lines of one compiler.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Toolchain {
    pub build: Option<String>,
    pub run: String,
    pub version: Option<String>,
    /// Added to `build` to turn on overflow checks.
    pub checked_flags: Vec<String>,
}

/// What a program gets at one judge, or at home.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Options {
    /// The compiler or interpreter, where the language has several.
    pub toolchain: Option<String>,
    pub defines: Vec<String>,
    /// For the runtime.
    pub run_flags: Vec<String>,
    /// For the solution.
    pub arguments: Vec<String>,
    /// Where it is less than the memory limit.
    pub stack: Option<Mebibytes>,
}

impl Language {
    pub fn extension(&self) -> &str {
        &self.extensions[0]
    }

    /// The usual one first.
    pub fn toolchains(&self) -> Vec<Toolchain> {
        let usual = Toolchain {
            build: self.build.clone(),
            run: self.run.clone(),
            version: self.version.clone(),
            checked_flags: self.checked_flags.clone(),
        };
        let mut toolchains = vec![usual];
        toolchains.extend(self.otherwise.clone());
        toolchains
    }

    fn from_table(name: &str, keys: Table) -> Result<Language> {
        let mut table = toml::toml! {
            title = name
            submitted-as = name
            saved-as = "main"
                        install = "install it, or put it on the PATH"
        };
        table.extend(keys);
        let mut language: Language = table.try_into()?;
        language.name = name.to_owned();
        for extension in &mut language.extensions {
            *extension = extension.trim_start_matches('.').to_ascii_lowercase();
        }
        ensure!(!language.extensions.is_empty(), "it has no `extensions`");
        if language.driver == Driver::Lines {
            ensure!(!text::split_words(&language.run)?.is_empty(), "it has no `run` line");
        }
        Ok(language)
    }
}

/// Every language that can be used in some workspace. By default, those that are built in.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "BTreeMap<String, Table>")]
pub struct Languages(Arc<[Language]>);

static TABLES: LazyLock<BTreeMap<String, Table>> = LazyLock::new(|| {
    toml::from_str(include_str!("languages.toml")).expect("every test reads languages.toml")
});

static BUILT_IN: LazyLock<Languages> =
    LazyLock::new(|| Languages::merged(BTreeMap::new()).expect("every test reads each record"));

impl Default for Languages {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl TryFrom<BTreeMap<String, Table>> for Languages {
    type Error = String;

    fn try_from(added: BTreeMap<String, Table>) -> Result<Self, String> {
        Languages::merged(added).map_err(|error| format!("{error:#}"))
    }
}

impl Languages {
    /// The workspace's own come first, so that one can take over an extension.
    fn merged(added: BTreeMap<String, Table>) -> Result<Languages> {
        let mut languages = Vec::new();
        for (name, keys) in &added {
            let mut table = TABLES.get(name).cloned().unwrap_or_default();
            if keys.contains_key("run") {
                for replaced in ["driver", "build", "otherwise", "memory-flags", "checked-flags"] {
                    table.remove(replaced);
                }
            }
            table.extend(keys.clone());
            let language = Language::from_table(name, table);
            let language = language.with_context(|| format!("the language `{name}`"))?;
            ensure!(
                language.driver == Driver::Lines || language.build.is_none(),
                "the language `{name}`: a `build` line needs a `run` line"
            );
            languages.push(language);
        }
        for (name, table) in TABLES.iter().filter(|(name, _)| !added.contains_key(*name)) {
            languages.push(Language::from_table(name, table.clone())?);
        }
        Ok(Languages(languages.into()))
    }

    pub fn all(&self) -> &[Language] {
        &self.0
    }

    pub fn of(&self, source: &Path) -> Option<&Language> {
        let extension = paths::extension(source);
        self.0.iter().find(|language| language.extensions.contains(&extension))
    }

    pub fn driver_of(&self, source: &Path) -> Option<Driver> {
        self.of(source).map(|language| language.driver)
    }

    pub fn is_source(&self, file: &Path) -> bool {
        self.of(file).is_some()
    }

    /// The language of a file that must be there.
    pub fn of_existing(&self, source: &Path) -> Result<&Language> {
        let shown = text::shown(source);
        ensure!(source.is_file(), "there is no file {shown}");
        self.of(source).with_context(|| {
            let known: Vec<&str> = self.0.iter().map(Language::extension).collect();
            format!("{shown} is not a source in a known language (.{})", known.join(", ."))
        })
    }

    pub fn named(&self, name: &str) -> Result<&Language> {
        let name = name.to_owned();
        let is_called = |language: &&Language| {
            language.name == name
                || language.aliases.contains(&name)
                || language.extensions.contains(&name)
        };
        self.0.iter().find(is_called).with_context(|| {
            let known: Vec<&str> = self.0.iter().map(|language| language.name.as_str()).collect();
            format!("no language is called `{name}`; there are: {}", known.join(", "))
        })
    }
}
