//! What `grundy test` is to judge.

use super::target::{self, Target};
use crate::cases::Stored;
use crate::model::Problem;
use crate::runner::Solution;
use crate::workspace::{ProblemIndex, template};
use anyhow::{Result, bail};
use std::path::Path;

pub enum Subject {
    Problem(Box<Target>),
    /// A bare folder of cases.
    Cases {
        name: String,
    },
    /// A problem whose settings cannot be read. It does not stop the others.
    Broken {
        name: String,
        error: anyhow::Error,
    },
}

/// The problems with these names. With none: the cases, the current folder's problem, or else all.
pub fn find(
    index: &ProblemIndex,
    names: &[String],
    cases: Option<&Path>,
    solution: Solution,
) -> Result<Vec<Subject>> {
    let is_given = !matches!(solution, Solution::OfProblem);
    let names = match (names, cases, index.current()) {
        ([], Some(folder), _) if is_given => {
            return Ok(vec![Subject::Cases { name: folder.display().to_string() }]);
        }
        ([], _, Some(current)) => vec![current],
        ([], Some(_), None) => {
            bail!("--cases needs something to judge: a PROBLEM, --solution or --command")
        }
        ([], None, None) if is_given => {
            bail!("there are no cases to judge it on; name a PROBLEM, or a folder with --cases")
        }
        ([], None, None) => return Ok(all(index)),
        _ => names.to_vec(),
    };
    let mut subjects = Vec::new();
    for name in names {
        if target::is_source(index, &name) {
            let target = Target::of_file(index, Path::new(&name))?;
            if cases.is_none() {
                target.require_cases()?;
            }
            subjects.push(Subject::Problem(target.into()));
            continue;
        }
        for problem in index.find_all(&name)? {
            subjects.push(Subject::Problem(Box::new(problem.into())));
        }
    }
    Ok(subjects)
}

fn all(index: &ProblemIndex) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for (name, problem) in index.all() {
        match problem {
            _ if !index.home().has(&name) => {}
            Ok(problem) => subjects.push(Subject::Problem(Box::new(problem.into()))),
            Err(error) => subjects.push(Subject::Broken { name, error }),
        }
    }
    subjects
}

impl Subject {
    pub fn problem(&self) -> Option<&Problem> {
        if let Subject::Problem(target) = self { Some(&target.problem) } else { None }
    }

    pub fn is_unstarted(&self) -> bool {
        let Some(problem) = self.problem() else { return false };
        template::is_untouched(problem)
            || Stored::samples(problem).is_ok_and(|samples| samples.is_empty())
    }
}
