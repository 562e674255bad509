//! Where the compiler looks for headers, and which of those places a judge has too.

use super::super::builder::{Builder, Profile};
use super::compiler::Compiler;
use super::preprocessed::{END_OF_SETTINGS, Preprocessed};
use crate::cache::Entry;
use crate::model::Driver;
use crate::util::digest::Digest;
use crate::util::{files, paths, text};
use anyhow::{Result, bail};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A compiler searches these unasked, but what they hold was put there by the user.
const LOCAL_FOLDERS: [&str; 2] = ["/usr/local/include", "/opt/homebrew/include"];

#[derive(Default)]
pub struct Headers {
    /// Searched for `"name"` alone.
    pub quoted: Vec<PathBuf>,
    /// Searched for `<name>` too.
    pub angled: Vec<PathBuf>,
    /// Those among them that come with the compiler.
    pub system: Vec<PathBuf>,
    pub judge_has_atcoder_library: bool,
    /// By file and line, what each `#include` there turned out to mean.
    pub included: HashMap<(PathBuf, usize), PathBuf>,
    /// The user's headers that `-include` brings in.
    pub forced: Vec<PathBuf>,
    /// The grader's, which the judge has.
    pub supplied: Vec<PathBuf>,
}

impl Headers {
    /// As the user's compiler finds them for this source, with the judge's macros defined.
    pub fn of(builder: &Builder, source: &Path, driver: Driver) -> Result<Headers> {
        let record = builder.record(builder.site)?;
        let compiler = Compiler::bare(&builder.with(Profile::Helper), driver)?;
        let command = compiler.command(&compiler.standards[0], &[source.to_owned()]);
        // An error in the source is reported when the bundle is built.
        let (_, preprocessed) = Preprocessed::run(builder.cache, command.args(&record.c_flags))?;
        let (quoted, angled) = search_path(&preprocessed.settings);
        let mut headers = Headers {
            quoted,
            angled,
            system: system_folders(builder, driver)?,
            judge_has_atcoder_library: record.has_atcoder_library,
            supplied: graders_headers(builder)?,
            ..Headers::default()
        };
        for inclusion in preprocessed.inclusions() {
            let Ok(file) = paths::canonical(&inclusion.file) else { continue };
            if !headers.is_users(&file) {
                continue;
            }
            match paths::canonical(&inclusion.parent) {
                Ok(parent) => drop(headers.included.insert((parent, inclusion.line), file)),
                Err(_) => headers.forced.push(file),
            }
        }
        Ok(headers)
    }

    /// The header that the name means, if the judge lacks it. `beside` is the folder of the file
    /// that includes it, if the name is in quotes.
    pub fn find(&self, name: &str, beside: Option<&Path>) -> Option<PathBuf> {
        let mut folders: Vec<&Path> = Vec::new();
        if let Some(folder) = beside {
            folders.push(folder);
            folders.extend(self.quoted.iter().map(PathBuf::as_path));
        }
        folders.extend(self.angled.iter().map(PathBuf::as_path));
        let file = folders.iter().map(|folder| folder.join(name)).find(|file| file.is_file())?;
        let file = paths::canonical(&file).ok()?;
        let is_on_path = !beside.is_some_and(|folder| folder.join(name).is_file());
        let is_missing = if name.starts_with("atcoder/") && is_on_path {
            !self.judge_has_atcoder_library
        } else {
            self.is_users(&file)
        };
        is_missing.then_some(file)
    }

    fn is_users(&self, file: &Path) -> bool {
        !self.system.iter().chain(&self.supplied).any(|place| file.starts_with(place))
    }
}

impl Compiler {
    pub fn new(builder: &Builder, driver: Driver) -> Result<Compiler> {
        let mut compiler = Compiler::bare(builder, driver)?;
        if builder.imitated()?.is_some_and(|record| record.has_atcoder_library) {
            compiler.atcoder_library = atcoder_library(builder, driver)?;
        }
        Ok(compiler)
    }

    /// Fails if the sources got a header that the judge does not have.
    pub fn require_judges_headers(
        &self,
        builder: &Builder,
        preprocessed: &Preprocessed,
    ) -> Result<()> {
        let mut allowed = system_folders(builder, self.driver)?;
        allowed.extend(graders_headers(builder)?);
        if let Some(entry) = &self.atcoder_library {
            allowed.push(paths::canonical(entry.path())?);
        }
        for inclusion in preprocessed.inclusions() {
            // A source may include itself.
            if inclusion.file != inclusion.parent
                && let Ok(file) = paths::canonical(&inclusion.file)
                && !allowed.iter().any(|folder| file.starts_with(folder))
            {
                bail!("it needs {}, which the judge does not have", text::shown(&file));
            }
        }
        Ok(())
    }
}

/// A copy of the user's AtCoder Library, in a folder that holds nothing else.
fn atcoder_library(builder: &Builder, driver: Driver) -> Result<Option<Entry>> {
    let compiler = Compiler::bare(&builder.with(Profile::Helper), driver)?;
    let (_, folders) = search_path(&settings_of(builder, &compiler)?);
    let Some(library) = folders.iter().map(|it| it.join("atcoder")).find(|it| it.is_dir()) else {
        return Ok(None);
    };
    let names = files::under(&library)?;
    let mut parts = Vec::new();
    for name in &names {
        parts.push(format!("{name:?} {:?}", Digest::of_file(&library.join(name))?));
    }
    let entry = builder.cache.get_or_fill(&Digest::of(parts), |folder| {
        for name in &names {
            files::copy(&library.join(name), &folder.join("atcoder").join(name))?;
        }
        Ok(())
    })?;
    Ok(Some(entry))
}

fn graders_headers(builder: &Builder) -> Result<Vec<PathBuf>> {
    builder.grader.as_ref().map_or(Ok(Vec::new()), |it| it.headers(&builder.settings.languages))
}

fn system_folders(builder: &Builder, driver: Driver) -> Result<Vec<PathBuf>> {
    let plain = Builder { grader: None, ..builder.with(Profile::AsAtSite) };
    let settings = settings_of(builder, &Compiler::bare(&plain, driver)?)?;
    let (_, mut folders) = search_path(&settings);
    // A wrapper script may have added some.
    let is_added = |folder: &Path| settings.contains(&format!("-I {} ", folder.display()));
    folders.retain(|it| !is_added(it) && !LOCAL_FOLDERS.iter().any(|local| it == Path::new(local)));
    Ok(folders.iter().flat_map(|folder| paths::canonical(folder)).collect())
}

fn settings_of(builder: &Builder, compiler: &Compiler) -> Result<String> {
    let command = compiler.command(&compiler.standards[0], &["-".into()]);
    Ok(Preprocessed::run(builder.cache, command)?.1.settings)
}

/// The folders for `"name"` alone, and those for `<name>` too.
fn search_path(settings: &str) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let list_after = |heading: &str| {
        let before_end = settings.split(END_OF_SETTINGS).next().unwrap_or_default();
        let lines = before_end.lines().skip_while(|line| !line.starts_with(heading)).skip(1);
        lines.map_while(|line| line.strip_prefix(' ')).map(PathBuf::from).collect()
    };
    (list_after("#include \"...\""), list_after("#include <...>"))
}
