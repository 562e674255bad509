//! A new workspace.

use super::{Blank, cargo};
use crate::build::Target;
use crate::problem::{Workspace, parse_toml};
use crate::{files, text};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Plan<'a> {
    pub judge: Option<Target>,
    pub lang: Option<Blank>,
    /// Folders of the user's own crates.
    pub libraries: &'a [PathBuf],
}

pub fn init(root: &Path, plan: &Plan, catalogue: &Workspace) -> Result<()> {
    let mut contents =
        vec![(PathBuf::from("tests/cases.rs"), include_bytes!("files/cases.rs").to_vec())];
    contents.extend(Blank::ALL.map(|blank| (blank.template(), blank.built_in().into())));
    for file in files::under(&catalogue.root.join("src"))? {
        let file = Path::new("src").join(file);
        contents.push((file.clone(), fs::read(catalogue.root.join(file))?));
    }
    let tool = toml::Value::from(std::env::current_exe()?.to_string_lossy().as_ref());
    let config =
        format!("[env]\n# For `cargo test`, if grundy is not on the PATH.\nGRUNDY = {tool}\n");
    let optional = [(".gitignore", "/target\n".to_owned()), (".cargo/config.toml", config)];
    let optional = optional.into_iter().filter(|(name, _)| !root.join(name).exists());
    contents.extend(optional.map(|(name, text)| (name.into(), text.into())));
    // Last, since this is what makes it a workspace.
    contents.push(("Cargo.toml".into(), manifest(root, plan)?.into()));

    // What an interrupted run wrote is no obstacle.
    let is_written = |name: &Path, content: &[u8]| {
        name != Path::new("Cargo.toml") && fs::read(root.join(name)).is_ok_and(|it| it == content)
    };
    contents.retain(|(name, content)| !is_written(name, content));
    for (name, _) in contents.iter().rev() {
        ensure!(
            !root.join(name).exists(),
            "{} exists, and will not be overwritten",
            text::shown(&root.join(name))
        );
    }
    for folder in ["problems", "testdata"] {
        fs::create_dir_all(root.join(folder))
            .with_context(|| format!("cannot create {}", root.display()))?;
    }
    contents.iter().try_for_each(|(name, content)| files::create(&root.join(name), content))
}

fn manifest(root: &Path, plan: &Plan) -> Result<String> {
    let mut document: toml_edit::DocumentMut = include_str!("files/manifest.toml").parse()?;
    let judge = plan.judge.unwrap_or(Target::Generic);
    document["package"]["edition"] = judge.editions()[0].year().into();
    let settings = &mut document["package"]["metadata"]["grundy"];
    settings["judge"] = judge.to_string().into();
    settings["lang"] = plan.lang.unwrap_or_default().extension().into();

    let mut crates: toml::Table =
        judge.crates().into_iter().map(|it| (it.package, it.requirement)).collect();
    for library in plan.libraries {
        let path = library.join("Cargo.toml");
        let text = text::read(&path)
            .with_context(|| format!("--library: cannot read {}", path.display()))?;
        let manifest: toml::Table = parse_toml(&text, &path)?;
        let name = manifest.get("package").and_then(|package| package.get("name")?.as_str());
        let name = name.with_context(|| format!("{} names no package", path.display()))?;
        ensure!(
            name != "grundy",
            "the workspace's own library is called grundy; rename the one in {}",
            path.display()
        );
        let folder = library.canonicalize()?;
        let inside = root
            .canonicalize()
            .ok()
            .and_then(|root| Some(folder.strip_prefix(root).ok()?.to_owned()));
        let folder = inside.unwrap_or(folder).to_string_lossy().into_owned();
        crates.insert(name.to_owned(), toml::toml! { path = folder }.into());
    }
    cargo::add_crates(&mut document, &crates)?;
    Ok(document.to_string())
}
