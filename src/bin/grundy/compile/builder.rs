//! What a build needs to know besides its source.

use super::grader::Grader;
use crate::cache::Cache;
use crate::model::{Language, Options, Settings, Site};
use crate::sites::SiteRecord;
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
    /// With the site's flags, and nothing at hand that it lacks.
    AsAtSite,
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
    /// The same for the library as it is supplied, whose builds all workspaces share.
    pub supplied_library: &'a Path,
    /// Where the paths in `settings` start from.
    pub root: &'a Path,
    pub settings: &'a Settings,
    pub profile: Profile,
    /// Where the solution is to be submitted.
    pub site: Site,
    pub grader: Option<Grader>,
}

impl<'a> Builder<'a> {
    pub fn with(&self, profile: Profile) -> Builder<'a> {
        Builder { profile, ..self.clone() }
    }

    /// For a checker, a generator or the like.
    pub fn for_helper(&self) -> Builder<'a> {
        Builder { grader: None, ..self.with(Profile::Helper) }
    }

    /// For another site, if one was asked for.
    pub fn for_site(self, asked: Option<Site>) -> Builder<'a> {
        Builder { site: asked.unwrap_or(self.site), ..self }
    }

    pub fn record(&self, site: Site) -> Result<SiteRecord> {
        SiteRecord::with_settings(site, self.settings)
    }

    /// What a program in this language gets at the site, or else at home.
    pub fn options(&self, language: &Language) -> Options {
        match self.profile {
            Profile::AsAtSite => language.judges.get(&self.site).cloned().unwrap_or_default(),
            Profile::Helper => Options::default(),
            Profile::Local | Profile::Checked | Profile::Debugger => language.local.clone(),
        }
    }

    /// What to say of a source that builds only in this version, and not in the site's usual one.
    pub(super) fn advice_on_version(&self, usual: &str, needed: &str, is_at_site: bool) -> String {
        if is_at_site {
            return format!("it does not build as {usual}: choose {needed} at the judge");
        }
        let site = &crate::sites::record(self.site).title;
        format!(
            "it will be CE at {site}: it does not build as {usual}, and that judge has no {needed}"
        )
    }

    /// The site's record, if the build is to be like the site's.
    pub(super) fn imitated(&self) -> Result<Option<SiteRecord>> {
        if self.profile != Profile::AsAtSite {
            return Ok(None);
        }
        self.record(self.site).map(Some)
    }
}
