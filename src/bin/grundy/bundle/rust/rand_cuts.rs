//! What rand's usual generators do without in a bundle. They give the same numbers, and only so fit.

use crate::crates::Unit;
use crate::util::paths;
use anyhow::Result;

const CHACHA_STAND_IN: &str = include_str!("../../../../assets/chacha.rs");

#[derive(Clone, Copy)]
pub enum RandCut {
    /// Of rand_chacha.
    VectorCode,
    /// Of chacha20.
    ProcessorDetection,
    /// Of rand, which would take a new seed after a `fork`.
    ForkHandler,
}

impl RandCut {
    pub fn of(unit: &Unit) -> Option<RandCut> {
        let package = unit.package.as_ref().filter(|it| it.is_from_registry)?;
        match (package.name.as_str(), package.version.as_str()) {
            // The module that is replaced is private, and so may differ in any other version.
            ("rand_chacha", "0.2.2" | "0.3.1" | "0.9.0") => Some(RandCut::VectorCode),
            ("chacha20", version) if version.starts_with("0.10.") => {
                Some(RandCut::ProcessorDetection)
            }
            ("rand", version) if version.starts_with("0.7.") || version.starts_with("0.8.") => {
                Some(RandCut::ForkHandler)
            }
            _ => None,
        }
    }

    /// The crate that only this part needs.
    pub fn dependency(self) -> &'static str {
        match self {
            RandCut::VectorCode => "ppv_lite86",
            RandCut::ProcessorDetection => "cpufeatures",
            RandCut::ForkHandler => "libc",
        }
    }

    pub fn remove_from(self, unit: &mut Unit) -> Result<()> {
        unit.dependencies.remove(self.dependency());
        match self {
            RandCut::VectorCode => {
                let guts = paths::canonical(&unit.root.with_file_name("guts.rs"))?;
                unit.changed_files.insert(guts, CHACHA_STAND_IN.to_owned());
            }
            RandCut::ProcessorDetection => {
                unit.conditions.set.insert("chacha20_backend=\"soft\"".to_owned());
            }
            RandCut::ForkHandler => {
                unit.conditions.unset.insert("unix".to_owned());
            }
        }
        Ok(())
    }
}
