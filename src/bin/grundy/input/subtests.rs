//! Finds the sub-test that a line of the answer belongs to, in an input that holds several.
//!
//! Every way to read the input and the answer must agree, or nothing is found.

use super::infer::{Lines, Search};
use super::observed::Observed;
use super::read::{self, Reading};
use super::spec::Spec;
use std::ops::Range;

/// Larger files are not read into memory for this.
pub const MOST_BYTES: u64 = 8 << 20;
const MOST_ANSWER_LINES: usize = 4;

#[derive(Debug, PartialEq, Eq)]
pub struct Subtest {
    /// From 1, as is `first_line`.
    pub number: usize,
    pub count: usize,
    pub first_line: u64,
    pub lines: usize,
}

/// With no description that fits, the input's own simplest outlines are used.
pub fn find(spec: Option<&Spec>, input: &str, answer: &str, answer_line: usize) -> Option<Subtest> {
    let answer: Vec<&str> = answer.trim_end().lines().collect();
    if let Some(spec) = spec
        && let Some(reading) = read::read(spec, input.as_bytes())
    {
        return by_reading(spec, &reading, input, &answer, answer_line);
    }
    input.lines().next()?.trim().parse::<u32>().ok().filter(|&count| count > 1)?;
    let inputs = [input.to_owned()];
    let mut found = None;
    let mut least = None;
    for (cost, outline) in
        (Search { inputs: &[Lines::of(input)], named_forms: None, most: 60, margin: 2 }).outlines()
    {
        if least.is_some_and(|least| cost > least + 1) {
            break;
        }
        let spec = Observed::of(outline, &inputs)?.loose;
        if spec.blocks().is_some() {
            least.get_or_insert(cost);
            let subtest = by_reading(
                &spec,
                &read::read(&spec, input.as_bytes())?,
                input,
                &answer,
                answer_line,
            )?;
            if found.as_ref().is_some_and(|earlier| *earlier != subtest) {
                return None;
            }
            found = Some(subtest);
        }
    }
    found
}

fn by_reading(
    spec: &Spec,
    reading: &Reading,
    input: &str,
    answer: &[&str],
    answer_line: usize,
) -> Option<Subtest> {
    let series = spec.blocks()?.series;
    let tests = &reading
        .runs
        .iter()
        .find(|run| run.series == series)
        .filter(|run| run.turns.len() > 1)?
        .turns;
    let mut ways = vec![vec![1; tests.len()]];
    if answer.len() != tests.len() {
        ways = answer_lengths(answer, tests.len());
        ways.extend(stated_lengths(spec, reading, tests));
    }
    ways.retain(|lengths| {
        lengths.len() == tests.len() && lengths.iter().sum::<usize>() == answer.len()
    });
    let index_by = |lengths: &Vec<usize>| {
        let mut end = 0;
        lengths.iter().position(|length| {
            end += length;
            end >= answer_line
        })
    };
    let index = index_by(ways.first()?)?;
    if ways.iter().any(|way| index_by(way) != Some(index)) {
        return None;
    }
    let text = &input[tests[index].clone()];
    let start = tests[index].end - text.trim_start().len();
    Some(Subtest {
        number: index + 1,
        count: tests.len(),
        first_line: input[..start].matches('\n').count() as u64 + 1,
        lines: text.trim().lines().count(),
    })
}

/// The ways in which the answer alone falls into blocks.
fn answer_lengths(lines: &[&str], count: usize) -> Vec<Vec<usize>> {
    let mut ways = Vec::new();
    let is_word = |line: &str| line.starts_with(char::is_alphabetic);
    let form = |line: &str| (is_word(line), line.split_whitespace().count());
    let each = lines.len() / count;
    if (1..=MOST_ANSWER_LINES).contains(&each)
        && lines.chunks(each).all(|block| form(block[0]) == form(lines[0]))
    {
        ways.push(vec![each; count]);
    }
    // YES, and then what proves it.
    if lines.first().is_some_and(|first| is_word(first)) {
        ways.push(lines.chunk_by(|_, next| !is_word(next)).map(<[_]>::len).collect());
    }
    // A number, and then that many lines, or one line of that many.
    for is_one_line in [false, true] {
        let mut lengths = Vec::new();
        let mut at = 0;
        while let Some(stated) = lines.get(at).and_then(|line| line.trim().parse::<i32>().ok()) {
            let stated = stated.max(0) as usize;
            let has_line =
                lines.get(at + 1).is_some_and(|line| line.split_whitespace().count() == stated);
            lengths.push(1 + if is_one_line { usize::from(has_line) } else { stated });
            at += lengths[lengths.len() - 1];
        }
        ways.push(lengths);
    }
    ways
}

/// For each variable: a line for each time that it stands in a test, or as many as it says.
fn stated_lengths(spec: &Spec, reading: &Reading, tests: &[Range<usize>]) -> Vec<Vec<usize>> {
    let mut lengths = vec![vec![0; tests.len()]; spec.variables.len()];
    for cell in &reading.cells {
        let variable = &spec.variables[cell.id];
        let test = tests.partition_point(|test| test.end <= cell.bytes.start);
        match variable.scope.len() {
            0 => {}
            1 if variable.is_word() => {}
            1 => lengths[cell.id][test] = cell.value.clamp(0, 1 << 30) as usize,
            _ => lengths[cell.id][test] += 1,
        }
    }
    lengths
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case::one_line_each("3\n1 2\n3 4\n5 6\n", "3\n7\n11\n", 2, Some((2, 3, 1)))]
    #[case::lists("2\n3\n1 2 3\n2\n9 9\n", "6\n18\n", 2, Some((2, 4, 2)))]
    #[case::edges("2\n3\n1 2\n2 3\n2\n1 2\n", "a\nb\n", 1, Some((1, 2, 3)))]
    #[case::yes_and_proof("3\n5\n6\n7\n", "YES\n1 4\nNO\nYES\n3 4\n", 5, Some((3, 4, 1)))]
    #[case::a_line_for_each_query("2\n1\n7 8\n3\n1 2\n3 4\n5 6\n", "15\n3 1\n7 1\n11\n", 2, Some((2, 4, 4)))]
    #[case::two_ways_to_read_it("3\n1\n0\n2\n", "1\n7\n0\n2\n8\n9\n", 4, None)]
    #[case::one_list("3\n1 2 3\n", "1\n2\n3\n", 2, None)]
    fn names_the_right_one_or_none(
        #[case] input: &str,
        #[case] answer: &str,
        #[case] line: usize,
        #[case] wanted: Option<(usize, u64, usize)>,
    ) {
        let found = super::find(None, input, answer, line);
        assert_eq!(found.map(|it| (it.number, it.first_line, it.lines)), wanted);
    }
}
