//! A judge's record, as `sites.toml` has it or as a workspace changes it.

use crate::model::{Edition, Listing, Mode, Settings, Site};
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use toml::Table;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct SiteRecord {
    pub title: String,
    /// Where these facts come from.
    pub sources: String,
    /// By the name of a language, its compiler, where that is known.
    pub versions: BTreeMap<String, String>,
    pub takes_rust: bool,
    /// In bytes.
    pub source_limit: usize,
    pub editions: Vec<Edition>,
    pub rust_flags: Vec<String>,
    pub cpp_standards: Vec<String>,
    pub c_standards: Vec<String>,
    /// For C and C++.
    pub c_flags: Vec<String>,
    /// For C++ under GCC alone, since Clang does not know them.
    pub cpp_flags: Vec<String>,
    pub has_atcoder_library: bool,
    pub refused_pragmas: Vec<String>,
    pub refused_attributes: Vec<String>,
    /// Whether it saves a Java source as `Main.java`, and runs the class `Main`.
    pub java_needs_main: bool,
    pub java_flags: Vec<String>,
    pub environment: BTreeMap<String, String>,
    pub compare: Mode,
    /// As under `[dependencies]`.
    pub crates: Table,
    pub(super) hosts: Vec<String>,
    pub(super) pages: Vec<Page>,
}

/// One form of URL, and what a problem at such a URL is called.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Page {
    pub url: String,
    pub id: Option<String>,
    pub name: String,
    pub contest: Option<String>,
}

static TABLES: LazyLock<BTreeMap<Site, Table>> =
    LazyLock::new(|| toml::from_str(include_str!("sites.toml")).expect("a test reads sites.toml"));

pub(super) static RECORDS: LazyLock<BTreeMap<Site, SiteRecord>> = LazyLock::new(|| {
    let read = |site| table_of(site).try_into().expect("a test reads every record");
    TABLES.keys().map(|&site| (site, read(site))).collect()
});

fn table_of(site: Site) -> Table {
    let mut table = TABLES[&Site::Generic].clone();
    table.extend(TABLES[&site].clone());
    table
}

pub fn record(site: Site) -> &'static SiteRecord {
    &RECORDS[&site]
}

/// "POJ 1067".
pub fn label(listing: &Listing) -> String {
    format!("{} {}", record(listing.site).title, listing.id)
}

impl SiteRecord {
    /// The record with a workspace's changes.
    pub fn with_settings(site: Site, settings: &Settings) -> Result<SiteRecord> {
        let place = format!("Cargo.toml, [package.metadata.grundy.judges.{site}]");
        let mut table = table_of(site);
        table.extend(settings.judges.get(&site).cloned().unwrap_or_default());
        let mut record: SiteRecord = table.try_into().context(place.clone())?;
        ensure!(!record.editions.is_empty(), "{place}: `editions` is empty");
        ensure!(!record.cpp_standards.is_empty(), "{place}: `cpp-standards` is empty");
        ensure!(!record.c_standards.is_empty(), "{place}: `c-standards` is empty");
        record.crates.extend(settings.crates.get(&site.to_string()).cloned().unwrap_or_default());
        Ok(record)
    }

    /// Whether enough is known of the judge to build as it does.
    pub fn can_build_for(site: Site) -> bool {
        Site::value_variants().contains(&site)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_judge_has_a_record() {
        for &site in Site::value_variants().iter().chain(&[Site::Hdu, Site::Nod51, Site::Poj]) {
            assert!(!record(site).title.is_empty());
        }
    }
}
