//! `<bits/stdc++.h>`, precompiled. It is most of the work of building a contest program.

use super::compiler::Compiler;
use super::preprocessed::Preprocessed;
use crate::cache::{Cache, Entry};
use crate::platform::Job;
use crate::util::digest::Digest;
use anyhow::Result;
use std::fs;

/// A folder to add to the include path, if that would speed up this source. GCC passes over a
/// precompiled header that does not suit, so this never changes the program.
pub fn find(
    cache: &Cache,
    compiler: &Compiler,
    standard: &str,
    preprocessed: &Preprocessed,
) -> Result<Option<Entry>> {
    let inclusions = preprocessed.inclusions();
    let header = inclusions.iter().find(|inclusion| inclusion.file.ends_with("bits/stdc++.h"));
    let Some(header) = header.filter(|_| compiler.is_gcc) else { return Ok(None) };
    let command = compiler.command_on("-xc++-header", standard, std::slice::from_ref(&header.file));
    let recipe = format!("{:?} {command:?}", compiler.identity);
    let key = Digest::of([recipe.as_bytes(), &preprocessed.text[header.start..header.end]]);

    // It takes three builds' time and over 100 MB, so it is made only when it is wanted again.
    let wanted_before = Digest::of([&key]);
    if cache.get(&wanted_before).is_none() {
        cache.get_or_fill(&wanted_before, |_| Ok(()))?;
        return Ok(None);
    }
    let entry = cache.get_or_fill(&key, |folder| {
        fs::create_dir(folder.join("bits"))?;
        let command = command.arg("-c").arg("-o").arg(folder.join("bits/stdc++.h.gch"));
        Job::tool(command).run_to_success("the compiler")?;
        Ok(())
    });
    // The ordinary build that follows reports whatever is wrong.
    Ok(entry.ok())
}
