//! Java. The file may have any name, whatever its public class is called.

use super::compile::Compilation;
use super::{Builder, CompileError, Profile, Program, Runtime, toolchain};
use crate::limits::Size;
use crate::process::CommandLine;
use crate::text;
use anyhow::Result;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

pub fn build(builder: &Builder, source: &Path) -> Result<Program> {
    let compiler = toolchain::JAVAC.find()?;
    let code = text::load(source)?;
    let compile_as = |class: &str| {
        let (renamed, _entry) = &builder.cache.file(&format!("{class}.java"), &code)?;
        let command = &|folder: &Path| {
            compiler.command().args(["-encoding", "UTF-8", "-d"]).arg(folder).arg(renamed)
        };
        let built = Compilation { compiler, source: renamed, linked: Vec::new(), command }
            .run(builder.cache);
        built.map_err(|error| match error.downcast::<CompileError>() {
            Ok(CompileError(said)) => {
                CompileError(said.replace(&*renamed.to_string_lossy(), &text::shown(source))).into()
            }
            Err(other) => other,
        })
    };
    let public = public_class(&code).unwrap_or("Main");
    let artifact = compile_as(public)?;
    let classes = artifact.entry.path();
    let main = main_class(classes, public)
        .ok_or(CompileError("error: no class has a `main` method".into()))?;
    let java = fs::canonicalize(&compiler.path)?.with_file_name("java");
    let command = CommandLine::new(if java.is_file() { java } else { "java".into() })
        .args(["-Dfile.encoding=UTF-8", "-XX:+UseSerialGC", "-XX:-UsePerfData"])
        .args(builder.profile.is_local().then_some("-DLOCAL=true"))
        .args((builder.profile == Profile::Debug).then_some("-ea"))
        .arg("-cp")
        .arg(classes)
        .arg(main);
    Ok(artifact.into_program(command, Runtime::Java))
}

/// The JVM sizes its own heap and stack, so it must be told the limit.
pub fn memory_flags(limit: Size) -> [OsString; 2] {
    let mib = (limit.0 >> 20).max(16);
    [format!("-Xmx{mib}m").into(), format!("-Xss{}m", mib.min(1024)).into()]
}

/// The least indented class that is declared `public`, and not `static`.
fn public_class(code: &str) -> Option<&str> {
    let declarations = code.lines().filter_map(|line| {
        let words: Vec<&str> =
            line.split([' ', '\t', ';', '{', '}', '<']).filter(|word| !word.is_empty()).collect();
        let words: Vec<&str> =
            words.into_iter().filter(|word| !["final", "abstract"].contains(word)).collect();
        let name = words.windows(3).find(|three| three[..2] == ["public", "class"])?[2];
        let is_comment = line.trim_start().starts_with(['/', '*']);
        let is_name = name.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter));
        (is_name && !is_comment).then_some((line.len() - line.trim_start().len(), name))
    });
    declarations.min_by_key(|(indent, _)| *indent).map(|(_, name)| name)
}

/// The compiled class that declares `main`, preferring the given name.
fn main_class(classes: &Path, preferred: &str) -> Option<String> {
    let files = WalkDir::new(classes)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(|file| file.into_path());
    // A class file holds each name as a tag, a 16-bit length and the text.
    let has_main = |path: &Path| {
        fs::read(path)
            .is_ok_and(|bytes| memchr::memmem::find(&bytes, b"\x01\x00\x04main").is_some())
    };
    let class = files
        .filter(|path| has_main(path))
        .min_by_key(|path| path.file_stem() != Some(preferred.as_ref()))?;
    Some(class.strip_prefix(classes).ok()?.with_extension("").to_str()?.replace('/', "."))
}
