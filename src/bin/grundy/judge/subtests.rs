//! Finds the sub-test that a line of the answer belongs to, in an input whose first number counts
//! its sub-tests.
//!
//! A sub-test is taken to have a fixed number of lines, plus up to two numbers that it states. Every
//! such rule that fits the whole input must agree, or nothing is found.

use std::fs;
use std::io;
use std::ops::Range;
use std::path::Path;

/// Larger files are not read into memory for this.
const MOST_BYTES: u64 = 4 << 20;
const MOST_FIXED_LINES: usize = 8;
const MOST_ANSWER_LINES: usize = 4;

#[derive(Debug, PartialEq, Eq)]
pub struct Subtest {
    /// From 1, as is `first_line`.
    pub number: usize,
    pub count: usize,
    pub first_line: u64,
    pub lines: usize,
}

/// Where a sub-test states a number of lines.
#[derive(Clone, Copy)]
struct Counter {
    line: usize,
    column: usize,
    /// Whether `line` counts from the end of the lines that the counter before it counts.
    follows_block: bool,
}

pub fn find(input: &Path, answer: &Path, answer_line: u64) -> io::Result<Option<Subtest>> {
    if input.metadata()?.len().max(answer.metadata()?.len()) > MOST_BYTES {
        return Ok(None);
    }
    let input = fs::read(input)?;
    let answer = fs::read(answer)?;
    Ok(find_in(
        &String::from_utf8_lossy(&input),
        &String::from_utf8_lossy(&answer),
        answer_line as usize,
    ))
}

fn find_in(input: &str, answer: &str, answer_line: usize) -> Option<Subtest> {
    let lines: Vec<&str> = input.trim_end().lines().collect();
    let count: usize = lines.first()?.trim().parse().ok().filter(|&count| count > 1)?;
    let index = (answer_line - 1) / answer_lines_each(answer, count)?;
    let mut found: Option<Range<usize>> = None;
    for counters in counter_choices() {
        for fixed in 0..=MOST_FIXED_LINES {
            let Some(starts) = starts_by_rule(&lines, count, fixed, &counters) else { continue };
            let bounds = *starts.get(index)?..*starts.get(index + 1)?;
            if *found.get_or_insert(bounds.clone()) != bounds {
                return None;
            }
        }
    }
    let bounds = found?;
    Some(Subtest {
        number: index + 1,
        count,
        first_line: bounds.start as u64 + 1,
        lines: bounds.len(),
    })
}

/// How many lines answer each sub-test, if all the answers have one form.
fn answer_lines_each(answer: &str, count: usize) -> Option<usize> {
    let lines: Vec<&str> = answer.trim_end().lines().collect();
    let each = lines.len() / count;
    if each * count != lines.len() || !(1..=MOST_ANSWER_LINES).contains(&each) {
        return None;
    }
    let form =
        |line: &str| (line.starts_with(char::is_alphabetic), line.split_whitespace().count());
    let is_alike = lines.chunks(each).all(|block| form(block[0]) == form(lines[0]));
    (each == 1 || is_alike).then_some(each)
}

fn counter_choices() -> Vec<Vec<Counter>> {
    let mut singles = Vec::new();
    for line in 0..4 {
        singles.extend((0..4).map(|column| Counter { line, column, follows_block: false }));
    }
    let mut choices = vec![Vec::new()];
    for (index, &first) in singles.iter().enumerate() {
        choices.push(vec![first]);
        for &second in &singles[index..] {
            choices.push(vec![first, second]);
        }
        for line in 0..4 {
            choices.push(vec![first, Counter { line, column: 0, follows_block: true }]);
        }
    }
    choices
}

/// The line on which each sub-test starts, and then the end; `None` if the rule does not fit.
fn starts_by_rule(
    lines: &[&str],
    count: usize,
    fixed: usize,
    counters: &[Counter],
) -> Option<Vec<usize>> {
    let width = |line: usize| Some(lines.get(line)?.split_whitespace().count());
    let mut starts = vec![1];
    let mut start = 1;
    for _ in 0..count {
        let mut counted: usize = 0;
        let mut last_read = 0;
        for counter in counters {
            last_read = counter.line + if counter.follows_block { counted } else { 0 };
            let token = lines.get(start + last_read)?.split_whitespace().nth(counter.column)?;
            counted += token.parse::<u32>().ok()? as usize;
        }
        let is_one_line = fixed == 1 && counters.is_empty();
        if fixed + counted <= last_read || !is_one_line && width(start)? != width(1)? {
            return None;
        }
        start += fixed + counted;
        starts.push(start);
    }
    (start == lines.len()).then_some(starts)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case::one_line("3\n1 2\n3 4\n5 6\n", "3\n7\n11\n", 2, Some((3, 1)))]
    #[case::arrays("3\n2\n70 80\n1\n90\n3\n10 20 30\n", "1\n2\n3\n", 3, Some((6, 2)))]
    #[case::trees("3\n2\n1 2\n4\n1 2\n1 3\n3 4\n1\n", "1\n2\n3\n", 2, Some((4, 4)))]
    #[case::queries("2\n2\n7 8\n1\n9 9\n3\n7 8 9\n2\n9 9\n8 8\n", "1\n2\n", 2, Some((6, 5)))]
    #[case::answers_of_any_length("2\n1\n2\n", "NO\nYES\n1 2\n", 2, None)]
    #[case::one_array("3\n1 2 3\n", "1\n2\n3\n", 2, None)]
    #[case::output_too_long("2\n1\n2\n", "1\n2\n", 3, None)]
    fn finds_the_lines(
        #[case] input: &str,
        #[case] answer: &str,
        #[case] line: usize,
        #[case] lines: Option<(u64, usize)>,
    ) {
        assert_eq!(find_in(input, answer, line).map(|it| (it.first_line, it.lines)), lines);
    }
}
