//! The single file to submit. A bundle exists only once it has been built as the judge would.

mod c;
mod emit;
mod minify;
mod names;
mod reach;
mod rename;
mod rewrite;
mod survey;

use crate::build::{Builder, CompileError, Language, Profile, Program, Target};
use crate::source::{Dependency, Depth, ItemId, Kind, Registered, Tree, Unit};
use crate::text;
use anyhow::{Context, Result, anyhow, bail, ensure};
use reach::Pruning;
use rename::Renaming;
use std::path::Path;

/// Ends every bundle, and so tells one from a file that a person wrote.
pub const SIGNATURE: &str = "Bundled by grundy\n";
/// Stands in for the crate where a judge lacks it.
pub const PROCONIO: &str = include_str!("proconio.rs");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Readable,
    Minified,
}

pub struct Bundle {
    pub text: String,
    pub program: Program,
    pub notes: Vec<String>,
}

pub fn make(builder: &Builder, source: &Path, target: Target, layout: Layout) -> Result<Bundle> {
    let language = Language::of_file(source)?;
    let source = &std::path::absolute(source)?;
    let mut crates = Unit::crates_added_for(source, &target.to_string())?;
    crates.extend(target.crates());
    let bundler =
        Bundler { builder: builder.with(Profile::Judge(target)), source, target, layout, crates };
    let bundle = match language {
        Language::Rust => bundler.rust(),
        Language::C | Language::Cpp => bundler.other(c::inline_headers(source)?, "//"),
        Language::Java => bundler.other(text::read(source)?, "//"),
        Language::Python => bundler.other(text::read(source)?, "#"),
    }?;
    let (size, limit) = (bundle.text.len(), target.source_limit());
    let advice = if (language, layout) == (Language::Rust, Layout::Readable) {
        "; try --minify"
    } else {
        ""
    };
    ensure!(
        size <= limit,
        "the bundle has {size} bytes, and the limit for {target} is {limit}{advice}"
    );
    Ok(bundle)
}

struct Bundler<'a> {
    builder: Builder<'a>,
    source: &'a Path,
    target: Target,
    layout: Layout,
    /// What the judge has.
    crates: Vec<Registered>,
}

impl Bundler<'_> {
    fn rust(&self) -> Result<Bundle> {
        let mut tree = self.load()?;
        if let Some(reason) = tree.unreadable.take() {
            self.builder.build(self.source)?;
            return Err(reason);
        }
        let (mut attempted, mut failure) = (None, None);
        for pruning in Pruning::ALL {
            let text = emit::bundle(&tree, &reach::kept(&tree, pruning));
            if attempted.as_ref() == Some(&text) {
                continue;
            }
            match self.build_rust(&text)? {
                Ok(bundle) => {
                    return Ok(Bundle { notes: pruning.note().into_iter().collect(), ..bundle });
                }
                Err(error) if failure.is_none() => {
                    self.require_crates(&tree, failure.insert(error))?
                }
                Err(error) => failure = Some(error),
            }
            attempted = Some(text);
        }
        Err(self.blame(failure.context("nothing was attempted")?))
    }

    fn load(&self) -> Result<Tree> {
        let has_proconio = self.crates.iter().any(|known| known.package == "proconio");
        let stand_in = self.builder.cache.file("proconio.rs", PROCONIO)?;
        let adapt = |unit: &mut Unit| {
            if !has_proconio
                && !matches!(unit.dependencies.get("proconio"), Some(Dependency::Local { .. }))
            {
                unit.dependencies
                    .insert("proconio".to_owned(), Dependency::File(stand_in.0.clone()));
            }
        };
        Tree::load(self.builder.unit(self.source)?, Depth::Items, &adapt)
    }

    fn build_rust(&self, text: &str) -> Result<Result<Bundle, CompileError>> {
        if self.layout == Layout::Readable {
            return self.build(text, "//");
        }
        for renaming in [Renaming::Everything, Renaming::Variables] {
            let small = minify::minified(&rename::with_short_names(text, renaming)?)?;
            if let Ok(bundle) = self.build(&small, "//")? {
                return Ok(Ok(bundle));
            }
        }
        self.build(&minify::minified(text)?, "//")
    }

    fn other(&self, text: String, comment: &str) -> Result<Bundle> {
        let mut bundle =
            self.build(&text.replace("\r\n", "\n"), comment)?.map_err(|error| self.blame(error))?;
        bundle
            .notes
            .extend((self.layout == Layout::Minified).then(|| "only Rust is minified".to_owned()));
        Ok(bundle)
    }

    /// Builds the text in a folder of its own, where nothing that it leaves out can be found.
    fn build(&self, text: &str, comment: &str) -> Result<Result<Bundle, CompileError>> {
        let text = format!("{}\n{comment} {SIGNATURE}", text.trim_end());
        let name = Path::new("bundle").with_extension(self.source.extension().unwrap_or_default());
        let (path, entry) = self.builder.cache.file(&name.to_string_lossy(), &text)?;
        match self.builder.build_alone(&path, self.crates.clone()) {
            Ok(program) => {
                Ok(Ok(Bundle { text, program: program.holding(entry), notes: Vec::new() }))
            }
            Err(error) => {
                let CompileError(message) = error.downcast()?;
                Ok(Err(CompileError(
                    message.replace(&*path.to_string_lossy(), &name.to_string_lossy()),
                )))
            }
        }
    }

    /// Fails if the compiler missed a crate. Keeping more items would not bring it back.
    fn require_crates(&self, tree: &Tree, CompileError(message): &CompileError) -> Result<()> {
        let mut candidates: Vec<String> =
            Target::Atcoder.crates().iter().map(Registered::crate_name).collect();
        candidates.extend(tree.crates().flat_map(|id| tree[id].registered.keys().cloned()));
        candidates.extend(tree.items().filter_map(|id| match &tree[id].kind {
            Kind::Import(import) => import.path.segments.first().cloned(),
            Kind::ExternCrate { name, .. } => Some(name.clone()),
            _ => None,
        }));
        let is_ours = |name: &String| {
            let is_module = |id: ItemId| matches!(&tree[id].kind, Kind::Module { name: module, .. } if module == name);
            tree.crates().any(|id| tree[id].local.contains_key(name)) || tree.items().any(is_module)
        };
        let is_missed = |name: &String| {
            ["crate", "crate or module", "crate for"]
                .iter()
                .any(|words| message.contains(&format!("{words} `{name}`")))
        };
        match candidates.iter().find(|name| is_missed(name) && !is_ours(name)) {
            Some(name) => bail!(
                "the solution needs the crate `{name}`, which the judge {} does not have",
                self.target
            ),
            None => Ok(()),
        }
    }

    /// The error in the user's own files if there is one, since its places mean something to them.
    fn blame(&self, CompileError(in_bundle): CompileError) -> anyhow::Error {
        match self.builder.build(self.source) {
            Err(error) if error.is::<CompileError>() => error,
            _ => anyhow!(CompileError(format!(
                "it builds in place, but not as one file for {}:\n{in_bundle}",
                self.target
            ))),
        }
    }
}
