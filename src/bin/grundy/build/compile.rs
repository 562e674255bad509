//! Runs a compiler, unless the cache has its work for the same files' contents.
//!
//! Which files a source includes is known only after compiling it. So an entry records them with
//! their hashes; if they have changed, their new hashes lead to the next key to try.

use super::toolchain::Found;
use super::{CompileError, Program, Runtime};
use crate::cache::{Cache, Entry};
use crate::digest::Digest;
use crate::limits::Limits;
use crate::process::{CommandLine, Ending, Job};
use crate::{platform, text};
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Where a compiler is to put a native program.
pub const EXECUTABLE: &str = "solution";
const RECORD: &str = "sources.json";

pub struct Compilation<'a> {
    pub compiler: &'a Found,
    pub source: &'a Path,
    /// The fingerprints of what it links to.
    pub linked: Vec<Digest>,
    /// The command that builds into the given folder. It may leave a `.d` file there that lists
    /// what it read, in `make` syntax.
    pub command: &'a dyn Fn(&Path) -> CommandLine,
}

pub struct Artifact {
    pub entry: Entry,
    pub fingerprint: Digest,
}

impl Artifact {
    pub fn executable(&self) -> CommandLine {
        CommandLine::new(self.entry.path().join(EXECUTABLE))
    }

    pub fn into_program(self, command: CommandLine, runtime: Runtime) -> Program {
        Program { command, runtime, fingerprint: self.fingerprint, entries: vec![self.entry] }
    }
}

type Sources = Vec<(PathBuf, Option<Digest>)>;

impl Compilation<'_> {
    pub fn run(&self, cache: &Cache) -> Result<Artifact> {
        let started = SystemTime::now();
        let content = Digest::of_file(self.source)
            .with_context(|| format!("cannot read {}", text::shown(self.source)))?;
        let recipe = ((self.command)(Path::new("")), self.source, content, &self.linked);
        let mut key = Digest::of([&self.compiler.version, &format!("{recipe:?}")]);
        while let Some(entry) = cache.get(&key) {
            let record = fs::read(entry.path().join(RECORD)).unwrap_or_default();
            let recorded: Option<Sources> = serde_json::from_slice(&record).ok();
            let current = hashed(recorded.iter().flatten().map(|(path, _)| path.clone()));
            key = extended(&key, &current);
            if recorded == Some(current) {
                return Ok(Artifact { entry, fingerprint: key });
            }
        }

        let draft = cache.draft()?;
        self.compile(draft.path())?;
        let listing = dependency_listing(draft.path())?;
        let sources = hashed(prerequisites(&listing).chain([self.source.to_owned()]));
        // A file saved during the build may differ from what the compiler saw.
        let during_build = started..=SystemTime::now();
        let is_settled = |path: &Path| {
            fs::metadata(path)
                .and_then(|file| file.modified())
                .is_ok_and(|date| !during_build.contains(&date))
        };
        let is_repeatable =
            sources.iter().all(|(path, _)| is_settled(path)) && !listing.contains("# env-dep:");
        let record = serde_json::to_vec(&sources).ok().filter(|_| is_repeatable);
        match record.map(|record| fs::write(draft.path().join(RECORD), record)) {
            Some(Ok(())) => Ok(Artifact {
                fingerprint: extended(&key, &sources),
                entry: cache.publish(&key, draft),
            }),
            _ => Ok(Artifact {
                fingerprint: Digest::of([format!("{key:?} {started:?}")]),
                entry: draft,
            }),
        }
    }

    fn compile(&self, folder: &Path) -> Result<()> {
        let run = Job::new((self.command)(folder), Limits::HELPER).run()?;
        let message = run.stderr_text();
        if run.succeeded() {
            Ok(())
        } else if message.contains("No space left on device")
            || message.contains("Disk quota exceeded")
        {
            bail!("the disk is full: cannot build in {}", folder.display())
        } else if message.contains("linker `cc` not found") {
            bail!("Rust needs a linker, and `cc` was not found; {}", platform::C_COMPILER_ADVICE)
        } else if let Ending::Exited(_) = run.ending {
            bail!(CompileError(message))
        } else {
            bail!(CompileError(format!("the compiler {}\n{message}", run.ending)))
        }
    }
}

fn hashed(paths: impl Iterator<Item = PathBuf>) -> Sources {
    paths.map(|path| (path.clone(), Digest::of_file(&path).ok())).collect()
}

fn extended(key: &Digest, sources: &Sources) -> Digest {
    Digest::of([format!("{key:?} {sources:?}")])
}

/// The files after the colon of the first rule.
fn prerequisites(listing: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let listing = listing.replace("\\\n", " ");
    let (_, files) =
        listing.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    let files = files.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let files = files.split(' ').filter(|file| !file.is_empty());
    files.map(|file| file.replace('\0', " ").into()).collect::<Vec<PathBuf>>().into_iter()
}

fn dependency_listing(folder: &Path) -> std::io::Result<String> {
    let mut files = fs::read_dir(folder)?.flatten().map(|file| file.path());
    let listing = files.find(|path| path.extension().is_some_and(|end| end == "d"));
    Ok(String::from_utf8_lossy(&listing.map_or(Ok(Vec::new()), fs::read)?).into_owned())
}
