//! What is to be judged.

use crate::cases::folder;
use crate::compile::{Builder, Program};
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

impl Solution<'_> {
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

    pub fn build(self, problem: Option<&Problem>, builder: &Builder) -> Result<Program> {
        match self {
            Solution::Command(line) => builder.command(line, Path::new("")),
            _ => builder.build(&self.source(problem)?),
        }
    }
}
