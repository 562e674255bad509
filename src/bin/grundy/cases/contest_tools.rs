//! The tools that AtCoder hands out with a heuristic contest: a Cargo package with the binaries
//! `gen`, `vis` and perhaps `tester`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cache::{Cache, Entry};
use crate::model::Problem;
use crate::platform::{Job, tools};
use crate::util::digest::Digest;
use crate::util::{files, paths, text};

pub struct ContestTools {
    folder: PathBuf,
    built: Entry,
}

/// The package's files, by their paths under its folder, without what it has made.
pub fn package_files(folder: &Path) -> Result<Vec<PathBuf>> {
    files::under_except(folder, |entry| {
        entry.depth() == 1 && ["target", "in", "out"].contains(&paths::name(entry.path()).as_str())
    })
}

/// The folder itself, or the one in it that holds the package.
pub fn package_in(folder: &Path) -> Result<PathBuf> {
    let is_package = |folder: &PathBuf| {
        folder.join("Cargo.toml").is_file() && folder.join("src/bin/gen.rs").is_file()
    };
    let mut places = [folder.to_owned()].into_iter().chain(files::entries(folder));
    places.find(is_package).with_context(|| {
        format!("{} has no Cargo package with src/bin/gen.rs", text::shown(folder))
    })
}

impl ContestTools {
    /// Builds them, the first time. `None` if the problem has none.
    pub fn of(problem: &Problem, cache: &Cache) -> Result<Option<ContestTools>> {
        let Some(place) = &problem.manifest.tools else { return Ok(None) };
        let folder = package_in(&problem.folder.join(place))?;
        let mut sources = package_files(&folder)?;
        sources.retain(|file| file != Path::new("seeds.txt"));
        let mut parts = Vec::new();
        for file in &sources {
            parts.push(format!("{file:?} {:?}", Digest::of_file(&folder.join(file))?));
        }
        let built = cache.get_or_fill(&Digest::of(parts), |place| build(&folder, &sources, place));
        Ok(Some(ContestTools { built: built.context("cannot build the contest's tools")?, folder }))
    }

    fn binary(&self, name: &str) -> PathBuf {
        self.built.path().join(name).with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// The program that starts an interactive solution, if the problem is one.
    pub fn tester(&self) -> Option<PathBuf> {
        let starts_solution = |file: &str| {
            text::read(&self.folder.join(file)).is_ok_and(|code| code.contains(".spawn()"))
        };
        let is_interactive = starts_solution("src/bin/tester.rs") || starts_solution("src/lib.rs");
        Some(self.binary("tester")).filter(|path| is_interactive && path.exists())
    }

    /// The program that scores an output, and draws it.
    pub fn visualiser(&self) -> Result<PathBuf> {
        let mut found = ["vis", "score", "tester"].into_iter().map(|name| self.binary(name));
        found.find(|path| path.exists()).context("the contest's tools have no `vis`")
    }

    pub fn listed_seeds(&self) -> Result<Vec<String>> {
        let listed = text::load(&self.folder.join("seeds.txt"))?;
        Ok(listed
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .map(str::to_owned)
            .collect())
    }

    /// The input of each seed, and what keeps them in the cache.
    pub fn inputs(&self, seeds: &[String], cache: &Cache) -> Result<(Vec<PathBuf>, Entry)> {
        let listed = grundy::kit::lines(seeds);
        let generator = self.binary("gen");
        let entry =
            cache.get_or_fill(&Digest::of([&paths::portable(&generator), &listed]), |folder| {
                fs::write(folder.join("seeds.txt"), &listed)?;
                let command = crate::platform::CommandLine::new(&generator).arg("seeds.txt");
                Job::tool(command.in_folder(folder)).run_to_success("the tools' `gen`")?;
                Ok(())
            })?;
        // They are numbered by their places in the list, whatever the seeds are.
        let inputs: Vec<PathBuf> =
            (0..seeds.len()).map(|place| entry.path().join(format!("in/{place:04}.txt"))).collect();
        ensure!(
            inputs.iter().all(|input| input.exists()),
            "the tools' `gen` did not write in/0000.txt and so on"
        );
        Ok((inputs, entry))
    }

    /// They stay in the cache for as long as this lives.
    pub fn into_entry(self) -> Entry {
        self.built
    }
}

/// Builds a copy, so that nothing is written beside the user's files, and keeps only the binaries.
fn build(folder: &Path, sources: &[PathBuf], place: &Path) -> Result<()> {
    let copy = place.join("package");
    for file in sources {
        files::copy(&folder.join(file), &copy.join(file))?;
    }
    let mut manifest: toml::Table = crate::util::toml_file::read(&folder.join("Cargo.toml"))?;
    // Or else cargo would take it for a part of any package around it.
    manifest.entry("workspace").or_insert(toml::Table::new().into());
    fs::write(copy.join("Cargo.toml"), manifest.to_string())?;
    let cargo = tools::CARGO.find()?.command().args([
        "build",
        "--release",
        "--bins",
        "--quiet",
        "--target-dir",
        "target",
    ]);
    let cargo = cargo.without_env(&["CARGO_BUILD_TARGET"]).env("RUSTFLAGS", "--cap-lints=allow");
    let said = cargo.in_folder(&copy).to_command().output().context("cannot run cargo")?;
    ensure!(said.status.success(), "{}", String::from_utf8_lossy(&said.stderr).trim_end());
    for name in ["gen", "vis", "score", "tester"] {
        let name = Path::new(name).with_extension(std::env::consts::EXE_EXTENSION);
        let binary = copy.join("target/release").join(&name);
        if binary.exists() {
            files::rename(&binary, &place.join(name))?;
        }
    }
    Ok(fs::remove_dir_all(copy)?)
}
