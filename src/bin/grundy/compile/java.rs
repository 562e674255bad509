//! Java. The file may have any name, whatever its public class is called, unless the judge says.

use super::builder::{Builder, Profile};
use super::failure::{self, CompileError};
use super::program::Program;
use crate::cache::{Artifact, Inputs};
use crate::model::Language;
use crate::platform::tools::{self, Found};
use crate::platform::{CommandLine, Job, Run};
use crate::sites::SiteRecord;
use crate::util::digest::Digest;
use crate::util::{files, paths, text};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const LAUNCHER: &str = "GrundyLauncher";
const LAUNCHER_SOURCE: &str = include_str!("../../../assets/GrundyLauncher.java");
/// Where an artifact keeps its classes, and the name of the one to run.
const CLASSES: &str = "classes";
const MAIN_CLASS: &str = "main-class";
const SAVED_AS: &str = "saved-as";

/// The first of `sources` is the solution, and the others are a grader's.
pub fn build(builder: &Builder, language: &Language, sources: &[PathBuf]) -> Result<Program> {
    let build = Build { graders: &sources[1..], ..Build::new(builder, &sources[0])? };
    let artifact = build.artifact()?;
    let folder = artifact.entry.path();
    let mut command = build.java()?;
    if let Some(record) = &build.record {
        command = command.args(&record.java_flags);
    }

    if builder.profile == Profile::Checked {
        command = command.arg("-ea");
    }
    let main = fs::read_to_string(folder.join(MAIN_CLASS))?;
    command = command.arg("-cp").arg(folder.join(CLASSES)).args([LAUNCHER, &main]);
    let saved_as = fs::read_to_string(folder.join(SAVED_AS))?;
    let mut program = Program::built(artifact, command, language);
    program.file_name = format!("{saved_as}.java");
    Ok(program)
}

/// The user's other files that the source needs.
pub fn other_files(builder: &Builder, source: &Path) -> Result<Vec<PathBuf>> {
    let builder = builder.with(Profile::Local);
    let build = Build::new(&builder, source)?;
    let artifact = build.artifact()?;
    let mut others = BTreeSet::new();
    for class in files::under(&artifact.entry.path().join(CLASSES))? {
        let beside = build.root.join(class).with_extension("java");
        if beside != source && beside.is_file() {
            others.insert(beside);
        }
    }
    Ok(others.into_iter().collect())
}

struct Build<'a> {
    builder: &'a Builder<'a>,
    javac: &'static Found,
    record: Option<SiteRecord>,
    source: &'a Path,
    graders: &'a [PathBuf],
    code: String,
    /// The folder that the names of packages start from.
    root: &'a Path,
}

impl<'a> Build<'a> {
    fn new(builder: &'a Builder, source: &'a Path) -> Result<Self> {
        let javac = tools::JAVAC.find()?;
        let code = text::load(source)?;
        let root = root_of(source, &code);
        Ok(Build { builder, javac, record: builder.imitated()?, source, graders: &[], code, root })
    }

    fn needs_main(&self) -> bool {
        self.graders.is_empty() && self.record.as_ref().is_some_and(|record| record.java_needs_main)
    }

    fn artifact(&self) -> Result<Artifact> {
        let kind = format!(
            "{:?} {:?} {} {}",
            self.source,
            self.graders,
            self.record.is_some(),
            self.needs_main()
        );
        let key = Digest::of([self.javac.identity.as_str(), LAUNCHER_SOURCE, &kind, &self.code]);
        self.builder.cache.tracked(key, |folder| {
            let saved_as = self.compile(folder)?;
            fs::write(folder.join(MAIN_CLASS), self.main_class(folder, &saved_as)?)?;
            fs::write(folder.join(SAVED_AS), saved_as)?;
            Ok(Inputs::Paths([&self.neighbours(folder)?, self.graders].concat()))
        })
    }

    /// Gives the name of the class that the source had to be saved as.
    fn compile(&self, folder: &Path) -> Result<String> {
        let mut class = "Main".to_owned();
        if !self.needs_main() {
            class = likely_public_class(&self.code).unwrap_or(paths::stem(self.source));
        }
        let mut run = self.javac(folder, &class, &self.code, &[])?;
        if !run.succeeded()
            && !self.needs_main()
            && let Some(public) = self.misplaced_class(folder, &class)?
        {
            class = public;
            run = self.javac(folder, &class, &self.code, &[])?;
        }
        if run.succeeded() {
            return Ok(class);
        }
        let copy = folder.join(format!("{class}.java"));
        let mut message =
            run.stderr_text().replace(&*copy.to_string_lossy(), &text::shown(self.source));
        if self.needs_main() {
            message += "\nnote: this judge saves the source as Main.java";
        }
        let build_trivial = || self.javac(folder, "Trivial", "class Trivial {}", &[]);
        Err(failure::blame(&run.ending, message, build_trivial))
    }

    /// The public class, if the compiler wants the file named after it.
    fn misplaced_class(&self, folder: &Path, class: &str) -> Result<Option<String>> {
        let run = self.javac(folder, class, &self.code, &["-XDrawDiagnostics"])?;
        for line in run.stderr_text().lines() {
            if line.contains("compiler.err.class.public.should.be.in.file:") {
                return Ok(line.rsplit(' ').next().map(str::to_owned));
            }
        }
        Ok(None)
    }

    fn javac(&self, folder: &Path, class: &str, code: &str, flags: &[&str]) -> Result<Run> {
        let copy = folder.join(format!("{class}.java"));
        let launcher = folder.join(format!("{LAUNCHER}.java"));
        let classes = folder.join(CLASSES);
        fs::write(&copy, code)?;
        fs::write(&launcher, LAUNCHER_SOURCE)?;
        fs::create_dir_all(&classes)?;
        // Left to itself, it would look for other classes in the current folder.
        let others = if self.record.is_some() { &classes } else { self.root };
        let command = self.javac.command().args(["-encoding", "UTF-8"]).args(flags);
        let command = command.arg("-cp").arg(&classes).arg("-sourcepath").arg(others);
        let graders = if class == "Trivial" { &[] } else { self.graders };
        Job::tool(command.arg("-d").arg(&classes).args([copy, launcher]).args(graders)).run()
    }

    fn java(&self) -> Result<CommandLine> {
        let beside = paths::canonical(&self.javac.path)?.with_file_name("java");
        let java = which::which(beside).unwrap_or("java".into());
        let flags = ["-Dfile.encoding=UTF-8", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
        Ok(CommandLine::new(java).args(flags))
    }

    /// Asks the JVM which of the compiled classes can be run.
    fn main_class(&self, folder: &Path, saved_as: &str) -> Result<String> {
        let classes = folder.join(CLASSES);
        let mut command = self.java()?.arg("-cp").arg(&classes).args([LAUNCHER, "--mains"]);
        for file in files::under(&classes)? {
            let class = paths::portable(&file.with_extension("")).replace('/', ".");
            if class != LAUNCHER {
                command = command.arg(class);
            }
        }
        let listing = folder.join("mains");
        Job::tool(command).writing(&listing).run_to_success("java")?;
        let listing = fs::read_to_string(listing)?;
        let mut mains: Vec<&str> = listing.lines().collect();
        if self.needs_main() && !mains.contains(&"Main") {
            let rule =
                "this judge runs the class `Main`, in no package, and it has no `main` method";
            bail!(CompileError(format!("error: {rule}")));
        }
        let graders: Vec<String> = self.graders.iter().map(|file| paths::stem(file)).collect();
        for preferred in graders.iter().map(String::as_str).chain([saved_as, "Main"]) {
            if let Some(class) = mains.iter().find(|it| it.rsplit('.').next() == Some(preferred)) {
                return Ok(class.to_string());
            }
        }
        // The user's other files may have a `main` of their own.
        let file_of = |class: &str| self.root.join(class.replace('.', "/") + ".java");
        mains.retain(|class| !file_of(class).is_file());
        match mains[..] {
            [only] => Ok(only.to_owned()),
            [] => bail!(CompileError("error: no class has a `main` method".into())),
            _ => bail!(CompileError(format!(
                "error: {} each have a `main` method; make the one to run public",
                mains.join(" and ")
            ))),
        }
    }

    /// The folders of the packages that were compiled, and the sources in them.
    fn neighbours(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut inputs = BTreeSet::new();
        for class in files::under(&folder.join(CLASSES))? {
            let package = self.root.join(class.with_file_name(""));
            if self.record.is_none() && inputs.insert(package.clone()) {
                let files = files::entries(&package).into_iter();
                inputs.extend(files.filter(|file| paths::extension(file) == "java"));
            }
        }
        Ok(inputs.into_iter().collect())
    }
}

/// The source's folder, less its package if it is stored under that.
fn root_of<'a>(source: &'a Path, code: &str) -> &'a Path {
    let folder = paths::folder(source);
    let declared =
        code.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    let package: PathBuf = declared.unwrap_or_default().trim().split('.').collect();
    if !folder.ends_with(&package) {
        return folder;
    }
    folder.ancestors().nth(package.iter().count()).unwrap_or(folder)
}

/// A guess that spares a failed build. The compiler corrects it if it is wrong.
fn likely_public_class(code: &str) -> Option<String> {
    let rest = code.lines().find_map(|line| line.strip_prefix("public class "))?;
    let name = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
    Some(name.to_owned())
}
