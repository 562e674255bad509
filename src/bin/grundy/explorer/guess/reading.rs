//! Tables as programs print them. Where one can be read in several ways, each is offered.

use anyhow::{Context, Result, bail, ensure};

use super::table::{Entries, Observed, Point};

/// The words for a loss, and for a win.
const OUTCOMES: [&str; 2] = [
    "l p lose loss lost losing loses false no second bob aoki",
    "w n win won winning wins true yes first alice takahashi",
];
const MOST_ENTRIES: usize = 10_000_000;
/// A run of 0s and 1s this long is not one number.
const PACKED: usize = 8;

/// What flags say of a table.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub from: Option<Point>,
    pub is_grid: Option<bool>,
    pub has_labels: Option<bool>,
}

pub struct Reading {
    pub table: Observed,
    /// The flag that would choose it, where there is a choice.
    pub flag: &'static str,
}

struct Line {
    number: usize,
    words: Vec<String>,
    /// Whether a sign such as `:` sets its first words apart.
    is_labelled: bool,
}

/// 1 for a word that means a win, and 0 for one that means a loss.
pub fn outcome(word: &str) -> Option<u64> {
    let is_among = |words: &&str| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    OUTCOMES.iter().position(is_among).map(|side| side as u64)
}

/// Never empty. The likeliest is first.
pub fn readings(text: &str, mut hints: Hints) -> Result<Vec<Reading>> {
    let mut lines = lines(text, &mut hints)?;
    let width = lines.last().context("the table is empty")?.words.len();
    let mut from = hints.from.unwrap_or_default();
    if hints.has_labels != Some(false)
        && let Some(table) = by_labels(&lines, hints)?
    {
        return Ok(vec![Reading { table, flag: "--labels" }]);
    }
    let column_labels = counted_from(lines[0].words.iter())
        .filter(|_| lines.len() > 2 && lines[0].words.len() + 1 == width);
    if let Some(first) =
        column_labels.filter(|_| lines[1..].iter().all(|line| line.words.len() == width))
    {
        lines.remove(0);
        from[1] = first;
        hints = Hints { is_grid: Some(true), has_labels: Some(true), ..hints };
    }

    let mut readings = Vec::new();
    let is_even =
        lines.len() >= 4 && width >= 4 && lines.iter().all(|line| line.words.len() == width);
    let row_labels = counted_from(lines.iter().map(|line| &line.words[0]))
        .filter(|_| hints.has_labels != Some(false));
    let is_labelled = row_labels.is_some()
        && (hints.has_labels == Some(true) || lines.iter().all(|line| line.is_labelled));
    ensure!(
        is_labelled || hints.has_labels != Some(true),
        "the lines do not start with numbers that count up by one"
    );
    if hints.is_grid != Some(true) && !is_labelled {
        readings.push((table(&lines, 0, [from[0], 0], false), "--line"));
    }
    if hints.is_grid.unwrap_or(is_even) || is_labelled {
        if !is_labelled {
            readings.push((table(&lines, 0, from, true), "--grid --no-labels"));
        }
        if let Some(first) = row_labels.filter(|_| is_labelled || is_even && width != lines.len()) {
            let second =
                if hints.from.is_some() || column_labels.is_some() { from[1] } else { first };
            let labelled = (table(&lines, 1, [first, second], true), "--grid --labels");
            readings.insert(if width == lines.len() + 1 { 0 } else { readings.len() }, labelled);
        }
    }
    if readings.iter().all(|(table, _)| table.is_err()) {
        return Err(readings
            .into_iter()
            .find_map(|(table, _)| table.err())
            .context("the table is empty")?);
    }
    Ok(readings
        .into_iter()
        .filter_map(|(table, flag)| Some(Reading { table: table.ok()?, flag }))
        .collect())
}

fn lines(text: &str, hints: &mut Hints) -> Result<Vec<Line>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut numbered: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
    // A table as the library prints it.
    if let Some(rule) =
        numbered.iter().position(|(_, line)| line.starts_with('-') && line.contains("-+-"))
    {
        *hints = Hints {
            is_grid: Some(
                rule > 0 && !numbered[rule - 1].1.contains('+') || hints.is_grid == Some(true),
            ),
            has_labels: Some(false),
            ..*hints
        };
        numbered = numbered[rule + 1..]
            .iter()
            .map_while(|&(number, line)| Some((number, line.split_once('|')?.1)))
            .collect();
    }
    let labelled = regex_lite::Regex::new(
        r#"(?:[A-Za-z_]\w* ?)?[\[(]?(\d+(?:(?:, ?|\]\[| )\d+)?)[\])]? ?(?:=>?|:|->) ?["']?(-?\w+)"#,
    )?;
    let mut lines = Vec::new();
    let mut entries = 0;
    for (number, line) in numbered {
        let has_sign = line.contains([':', '=', '>', '|']);
        let pairs: Vec<_> =
            if has_sign { labelled.captures_iter(line).collect() } else { Vec::new() };
        let is_all_pairs = !pairs.is_empty()
            && !labelled.replace_all(line, "").contains(|it: char| it.is_ascii_digit());
        let mut parts: Vec<String> = line.split("],").map(str::to_owned).collect();
        if is_all_pairs
            && (pairs.len() > 1
                || words_of(line).len() <= 4 && !line.starts_with(|it: char| it.is_ascii_digit()))
        {
            parts = pairs.iter().map(|pair| format!("{} {}", &pair[1], &pair[2])).collect();
        }
        for part in parts {
            let words = words_of(&part);
            entries += words.len();
            ensure!(
                entries <= MOST_ENTRIES,
                "the table has more than the limit of {MOST_ENTRIES} entries"
            );
            let is_heading = lines.is_empty()
                && words.iter().all(|it| it.parse::<i64>().is_err())
                && words.iter().any(|it| outcome(it).is_none());
            let is_skipped = words.is_empty() || is_heading && words.len() <= 3;
            if !is_skipped {
                lines.push(Line { number, words, is_labelled: has_sign });
            }
        }
    }
    let is_packed = |line: &Line| {
        line.words
            .last()
            .is_some_and(|it| it.len() >= PACKED && it.bytes().all(|byte| b"01".contains(&byte)))
    };
    if lines.iter().all(|line| line.words.len() <= 2 && is_packed(line)) {
        for line in &mut lines {
            let digits = line.words.pop().unwrap_or_default();
            line.words.extend(digits.chars().map(String::from));
        }
    }
    Ok(lines)
}

fn words_of(line: &str) -> Vec<String> {
    let mut words = Vec::new();
    for word in line
        .replace("->", " ")
        .split(|it: char| it.is_whitespace() || ",;:=|>[](){}\"'".contains(it))
    {
        if word.len() > 1
            && ["WL", "wl", "NP"].iter().any(|letters| word.chars().all(|it| letters.contains(it)))
        {
            words.extend(word.chars().map(String::from));
        } else if !word.is_empty() {
            words.push(word.to_owned());
        }
    }
    words
}

/// The first of these numbers, if each is one more than the last.
fn counted_from<'a>(mut words: impl Iterator<Item = &'a String>) -> Option<u64> {
    let first: u64 = words.next()?.parse().ok()?;
    words.zip(1..).all(|(word, step)| word.parse().ok() == first.checked_add(step)).then_some(first)
}

/// If each line is `n value`, or each is `a b value`.
fn by_labels(lines: &[Line], hints: Hints) -> Result<Option<Observed>> {
    let width = lines[0].words.len();
    if lines.len() < 4
        || !(2..=3).contains(&width)
        || lines.iter().any(|line| line.words.len() != width)
    {
        return Ok(None);
    }
    let label = |line: &Line, column: usize| line.words[column].parse::<u64>().ok();
    let Some(first) = label(&lines[0], 0) else { return Ok(None) };
    if width == 2 && hints.is_grid != Some(true) {
        if counted_from(lines.iter().map(|line| &line.words[0])).is_some() {
            return table(lines, 1, [first, 0], false).map(Some);
        }
        let is_rising = lines.windows(2).all(|pair| label(&pair[0], 0) < label(&pair[1], 0));
        ensure!(
            !is_rising,
            "the lines look like `n value`, with gaps in n; give them with --rows, or say --no-labels"
        );
    }
    let (3, Some(second)) = (width, label(&lines[0], 1)) else { return Ok(None) };
    let columns = lines.iter().take_while(|line| label(line, 0) == Some(first)).count() as u64;
    let is_in_order = |(line, index): (&Line, u64)| {
        label(line, 0) == first.checked_add(index / columns)
            && label(line, 1) == second.checked_add(index % columns)
    };
    if columns < 2
        || !(lines.len() as u64).is_multiple_of(columns)
        || !lines.iter().zip(0..).all(is_in_order)
    {
        let looks_labelled = lines.iter().all(|line| line.is_labelled)
            || columns >= 2
                && lines.windows(2).all(|pair| label(&pair[0], 0) <= label(&pair[1], 0));
        ensure!(
            !looks_labelled,
            "the lines look like `a b value`, and fill no grid; give them with --rows, or say --no-labels"
        );
        return Ok(None);
    }
    Ok(Some(Observed {
        columns: Some(columns as usize),
        ..table(lines, 2, [first, second], false)?
    }))
}

/// `labels` words at the start of each line are left out.
fn table(lines: &[Line], labels: usize, from: Point, is_grid: bool) -> Result<Observed> {
    let mut table = Observed { from, ..Observed::line(0, Vec::new()) };
    for Line { number, words, .. } in lines {
        for word in &words[labels..] {
            let (entries, value) = match (word.parse(), outcome(word)) {
                (Ok(value), _) => (Entries::Numbers, value),
                (_, Some(value)) => (Entries::Outcomes, value),
                _ => bail!(
                    "line {number}: expected a whole number from 0 up, W or L, found {:?}; --rows takes other answers",
                    word.chars().take(30).collect::<String>()
                ),
            };
            ensure!(
                table.cells.is_empty() || entries == table.entries,
                "line {number}: numbers are mixed with W and L"
            );
            table.entries = entries;
            table.cells.push(value);
        }
        let width = words.len() - labels;
        if is_grid {
            let columns = *table.columns.get_or_insert(width);
            ensure!(
                width == columns && width > 0,
                "line {number} has {width} entries, and the first row has {columns}"
            );
        }
    }
    Ok(table)
}
