//! What a build needs to know besides its source.

use crate::cache::Cache;
use crate::model::{Settings, Site};
use crate::sites::Record;
use anyhow::Result;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Optimised, with `LOCAL` defined.
    Local,
    /// The same with overflow checks, assertions and sanitizers.
    Checked,
    /// Unoptimised, for a debugger.
    Debugger,
    /// For checkers, generators and the like, which no judge builds with `LOCAL`.
    Helper,
    /// With the judge's flags, and nothing at hand that it lacks.
    Judge(Site),
}

impl Profile {
    pub(super) fn defines_local(self) -> bool {
        matches!(self, Profile::Local | Profile::Checked | Profile::Debugger)
    }
}

#[derive(Clone)]
pub struct Builder<'a> {
    pub cache: &'a Cache,
    /// The folder whose `src/lib.rs` is `grundy::` to a source whose own package does not say.
    pub library: &'a Path,
    /// Where the paths in `settings` start from.
    pub root: &'a Path,
    pub settings: &'a Settings,
    pub profile: Profile,
}

impl<'a> Builder<'a> {
    pub fn with(&self, profile: Profile) -> Builder<'a> {
        Builder { profile, ..self.clone() }
    }

    pub fn record(&self, site: Site) -> Result<Record> {
        Record::with_settings(site, self.settings)
    }

    /// The record of the judge that it builds for, if it builds for one.
    pub(super) fn judge(&self) -> Result<Option<Record>> {
        match self.profile {
            Profile::Judge(site) => self.record(site).map(Some),
            _ => Ok(None),
        }
    }
}
