//! Lines of `POSITION -> ANSWER`.

use anyhow::{Context, Result, bail, ensure};

use super::data::{Layout, ListKind, Position, Row};
use crate::explorer::guess::functions::Int;

const MOST_ROWS: usize = 1_000_000;
/// With more, positions of one length are lists.
const MOST_PARAMETERS: usize = 6;
const LARGEST: Int = 1 << 62;

fn words(position: &str) -> Vec<&str> {
    let is_gap = |it: char| it.is_whitespace() || it == ',';
    let bare = position.trim();
    // Brackets are a list's, unless they are a word of their own.
    let bare = if bare.contains(|it: char| it.is_ascii_digit()) || bare == "[]" {
        bare.trim_matches(['[', ']', '(', ')'])
    } else {
        bare
    };
    bare.split(is_gap).filter(|word| !word.is_empty()).map(|word| word.trim_matches('"')).collect()
}

fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')))
        .filter(|(_, line)| !line.trim().is_empty())
}

/// `names` are those of the heap and its parameters. The last may name a list that follows them.
pub fn rows(text: &str, names: &[String]) -> Result<(Layout, Vec<Row>)> {
    let mut lines = Vec::new();
    for (number, line) in numbered_lines(text) {
        let parts = line
            .rsplit_once("->")
            .or(line.rsplit_once([':', '=']))
            .or(line.trim_end().rsplit_once([' ', '\t', ',']));
        let Some((position, answer)) =
            parts.filter(|(_, answer)| answer.split_whitespace().count() == 1)
        else {
            bail!("line {number}: expected POSITION -> ANSWER, as in `3 1 2 -> W`");
        };
        lines.push((number, words(position), answer.trim()));
        ensure!(lines.len() <= MOST_ROWS, "there are more than the limit of {MOST_ROWS} rows");
    }
    ensure!(!lines.is_empty(), "the table is empty");
    let mut layout = layout(&lines.iter().map(|line| &line.1[..]).collect::<Vec<_>>(), names)?;
    let answers = layout.numbered(&lines.iter().map(|line| line.2).collect::<Vec<_>>());
    let mut rows = Vec::new();
    let mut seen = std::collections::HashMap::new();
    for ((number, words, _), answer) in lines.iter().zip(answers) {
        let position = position(words, &layout).with_context(|| format!("line {number}"))?;
        match seen.insert(position.clone(), (*number, answer)) {
            Some((earlier, other)) => ensure!(
                other == answer,
                "lines {earlier} and {number} give one position two answers"
            ),
            None => rows.push(Row { position, answer }),
        }
    }
    Ok((layout, rows))
}

fn layout(positions: &[&[&str]], names: &[String]) -> Result<Layout> {
    let last_words = || positions.iter().filter_map(|words| words.last());
    let is_plain_number = |word: &&str| {
        word.parse::<Int>().is_ok_and(|it| it.to_string() == *word && it.abs() <= LARGEST)
    };
    let width = positions[0].len();
    let is_even = positions.iter().all(|words| words.len() == width);
    let is_binary = width == 1
        && is_even
        && last_words().all(|it| it.bytes().all(|byte| b"01".contains(&byte)));
    let kind = if last_words().all(is_plain_number) && !is_binary {
        ListKind::Numbers
    } else if last_words().all(|word| word.bytes().all(|byte| byte.is_ascii_digit())) {
        ListKind::Digits
    } else {
        ListKind::Letters
    };
    let usual = |count: usize| {
        ["a", "b", "c", "d", "e", "f"][..count]
            .iter()
            .map(|it| if count == 1 { "n" } else { it }.to_string())
            .collect()
    };
    if kind == ListKind::Numbers && is_even && (1..=MOST_PARAMETERS).contains(&width) {
        ensure!(
            names.is_empty() || names.len() == width,
            "--names has {} names, and each position has {width} numbers",
            names.len()
        );
        return Ok(Layout {
            numbers: if names.is_empty() { usual(width) } else { names.to_vec() },
            ..Layout::default()
        });
    }
    let (list, numbers) = match names.split_last() {
        Some((list, numbers)) => (list.clone(), numbers.to_vec()),
        None if kind == ListKind::Numbers => ("a".to_owned(), Vec::new()),
        None => ("s".to_owned(), usual(width.saturating_sub(1).min(MOST_PARAMETERS))),
    };
    Ok(Layout { numbers, lists: vec![list], kinds: vec![kind], labels: Vec::new() })
}

fn position(words: &[&str], layout: &Layout) -> Result<Position> {
    let numbers = |words: &[&str]| -> Result<Vec<Int>> {
        let number = |word: &&str| {
            word.parse()
                .ok()
                .filter(|it: &Int| it.abs() <= LARGEST)
                .with_context(|| format!("expected a whole number up to 2^62, found {word:?}"))
        };
        words.iter().map(number).collect()
    };
    let count = layout.numbers.len();
    let (head, rest) =
        words.split_at_checked(count).with_context(|| format!("expected {count} numbers"))?;
    let lists = match (layout.kinds.first(), rest) {
        (None, []) => Vec::new(),
        (None, _) => bail!("expected {count} numbers"),
        (Some(ListKind::Numbers), _) | (_, []) => vec![numbers(rest)?],
        (Some(kind), [word]) => vec![kind.values(word.as_bytes())],
        _ => bail!("expected one word, or only whole numbers"),
    };
    Ok(Position { numbers: numbers(head)?, lists })
}

/// One a line.
pub fn positions(text: &str, layout: &Layout) -> Result<Vec<Position>> {
    let read = |(number, line): (usize, &str)| {
        let bare = line.rsplit_once("->").map_or(line, |(position, _)| position);
        position(&words(bare), layout).with_context(|| format!("line {number}"))
    };
    numbered_lines(text).map(read).collect()
}
