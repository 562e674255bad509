//! The languages of solutions.

use crate::util::paths;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    Cpp,
    C,
    Python,
    Java,
}

impl Language {
    pub fn of(source: &Path) -> Option<Language> {
        match paths::extension(source).as_str() {
            "rs" => Some(Language::Rust),
            "cpp" | "cc" | "cxx" => Some(Language::Cpp),
            "c" => Some(Language::C),
            "py" => Some(Language::Python),
            "java" => Some(Language::Java),
            _ => None,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Language::Rust => "rs",
            Language::Cpp => "cpp",
            Language::C => "c",
            Language::Python => "py",
            Language::Java => "java",
        }
    }
}

/// The languages in which grundy can start a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum TemplateLanguage {
    #[default]
    #[value(alias = "rust")]
    Rs,
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "python")]
    Py,
}

impl TemplateLanguage {
    pub const ALL: [TemplateLanguage; 3] = [Self::Rs, Self::Cpp, Self::Py];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Rs => Language::Rust.extension(),
            Self::Cpp => Language::Cpp.extension(),
            Self::Py => Language::Python.extension(),
        }
    }
}

/// An edition of Rust, by its year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Edition(pub u16);

impl Edition {
    pub const E2015: Edition = Edition(2015);
    pub const E2021: Edition = Edition(2021);
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
