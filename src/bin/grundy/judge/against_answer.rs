//! Judges an output by its answer, and shows where they part.

use super::check::{CaseFiles, OutputCheck};
use super::compare::{self, Finding};
use super::excerpt::{Excerpt, Position};
use super::explain;
use super::record::CaseRecord;
use crate::input::subtests::{self, Subtest};
use crate::model::Verdict;
use crate::util::text;
use anyhow::Result;
use std::fs::File;
use std::path::Path;

const INPUT_LINES: usize = 6;
/// Of an output that may be right too, and of its answer.
const LINES_SIDE_BY_SIDE: usize = 30;

pub fn judge(files: CaseFiles, check: &OutputCheck) -> Result<CaseRecord> {
    let CaseFiles { case, input, output, answer, .. } = files;
    let comparison = &check.comparison.with_kattis_flags(&case.arguments)?;
    let with = |verdict, remark: &str| CaseRecord::new(&case.name, verdict, remark.to_owned());
    let difference = match compare::compare(File::open(output)?, File::open(answer)?, comparison)? {
        Finding::Same => return Ok(with(Verdict::Accepted, "")),
        Finding::SameTokens => {
            return Ok(with(
                Verdict::Accepted,
                "the tokens match, but the line breaks differ from the answer's",
            ));
        }
        Finding::Different(difference) => difference,
    };
    if check.has_several_answers {
        let mut record = with(Verdict::Ran, "it differs from the answer, and may be right too");
        let start = |file| Excerpt::from_line(file, 1, LINES_SIDE_BY_SIDE);
        record.input = Some(start(input)?.into());
        record.diff =
            Some(super::excerpt::Diff { expected: start(answer)?, found: start(output)? }.into());
        return Ok(record);
    }

    let explanation = explain::explain(output, answer, &difference, comparison)?;
    let mut record = CaseRecord::new(&case.name, Verdict::WrongAnswer, explanation.message);
    record.notes.extend(explanation.advice);
    record.diff = Some(explanation.diff.into());
    if let Some(subtest) = subtest(input, answer, explanation.answer_line, check)? {
        let mut excerpt =
            Excerpt::from_line(input, subtest.first_line, subtest.lines.min(2 * INPUT_LINES))?;
        excerpt.continues = excerpt.lines.len() < subtest.lines;
        record.input = Some(excerpt.into());
        record.notes.push(format!(
            "in sub-test {} of {}, whose input follows",
            subtest.number, subtest.count
        ));
    } else {
        record.input = query_behind(input, answer, explanation.answer_line)?.map(Box::new);
    }
    Ok(record)
}

fn subtest(input: &Path, answer: &Path, line: u64, check: &OutputCheck) -> Result<Option<Subtest>> {
    if input.metadata()?.len().max(answer.metadata()?.len()) > subtests::MOST_BYTES {
        return Ok(None);
    }
    let (Ok(input), Ok(answer)) = (text::read(input), text::read(answer)) else { return Ok(None) };
    Ok(subtests::find(check.spec.as_ref(), &input, &answer, line as usize))
}

/// If the input has about one line for each answer, the lines that a late answer belongs to.
fn query_behind(input: &Path, answer: &Path, answer_line: u64) -> Result<Option<Excerpt>> {
    if answer_line < INPUT_LINES as u64 {
        return Ok(None);
    }
    let input_lines = Position::of(input, u64::MAX)?.line;
    let answer_lines = Position::of(answer, u64::MAX)?.line;
    if !(answer_lines..=answer_lines + 2).contains(&input_lines) {
        return Ok(None);
    }
    Ok(Some(Excerpt::around_line(input, answer_line)?))
}
