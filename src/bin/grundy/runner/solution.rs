//! What is to be judged.

use crate::cases::folder;
use crate::compile::{self, Builder, Program};
use crate::model::Problem;
use crate::util::text;
use crate::workspace::catalogue;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum Solution<'a> {
    OfProblem,
    Source(&'a Path),
    Command(&'a str),
}

impl<'a> Solution<'a> {
    /// This file, or else the problem's own.
    pub fn given(source: Option<&'a Path>) -> Self {
        source.map_or(Solution::OfProblem, Solution::Source)
    }

    pub fn source(self, problem: Option<&Problem>) -> Result<PathBuf> {
        match self {
            Solution::Source(source) => Ok(source.to_owned()),
            Solution::Command(line) => Ok(line.into()),
            Solution::OfProblem => folder::solution(
                problem.context("name a PROBLEM, or give --solution or --command")?,
            ),
        }
    }

    pub fn describe(self, problem: Option<&Problem>) -> Result<String> {
        let source = self.source(problem)?;
        Ok(match (self, problem) {
            (Solution::Command(line), _) => format!("`{line}`"),
            (_, Some(problem)) => catalogue::describe(problem, &source),
            (_, None) => text::shown(&source),
        })
    }

    /// The files that the flag names.
    pub fn named_files(self) -> Vec<PathBuf> {
        match self {
            Solution::OfProblem => Vec::new(),
            Solution::Source(source) => vec![source.to_owned()],
            Solution::Command(line) => {
                let mut words = text::split_words(line).unwrap_or_default();
                words.push(line.to_owned());
                words.iter().map(PathBuf::from).filter(|word| word.is_file()).collect()
            }
        }
    }

    pub fn build(self, problem: Option<&Problem>, builder: &Builder) -> Result<Program> {
        match self {
            Solution::Command(line) => builder.command(line, Path::new("")),
            _ => compile::build(builder, &self.source(problem)?),
        }
    }
}
