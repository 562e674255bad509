//! Games in which Left and Right have different moves: subtraction games and Domineering.

use super::domineering::Board;
use super::play::{Playable, Step, listed, numbers_in};
use anyhow::{Context, Result, bail, ensure};
use grundy::games::partizan::{Player, Search, Value};
use std::fmt::Write;

const MOST_HEAP: u64 = 10_000;
/// A value that takes more bytes to write is of no use, and its sums take too long.
const LONGEST_VALUE: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Heap(u64),
    Board(Board),
}

#[derive(Clone)]
enum Moves {
    Subtraction { left: Vec<u64>, right: Vec<u64> },
    Domineering,
}

type Options = Box<dyn Fn(&Part, Player) -> Vec<Vec<Part>>>;

pub struct Partizan {
    rules: Moves,
    search: Search<Part, Options>,
    /// The heaps below this have values.
    tabulated: u64,
}

impl Part {
    pub fn text(&self) -> String {
        match self {
            Part::Heap(heap) => heap.to_string(),
            Part::Board(board) => board.text(),
        }
    }

    fn independent_parts(self) -> Vec<Part> {
        match self {
            Part::Heap(_) => vec![self],
            Part::Board(board) => board.regions().into_iter().map(Part::Board).collect(),
        }
    }
}

impl Moves {
    /// Each move in the part: the numbers that name it, and what it leaves.
    fn moves(&self, part: Part, player: Player) -> Vec<(Vec<u64>, Part)> {
        match (self, part) {
            (Moves::Subtraction { left, right }, Part::Heap(heap)) => {
                let amounts = if player == Player::Left { left } else { right };
                amounts
                    .iter()
                    .filter_map(|&amount| {
                        Some((vec![amount], Part::Heap(heap.checked_sub(amount)?)))
                    })
                    .collect()
            }
            (Moves::Domineering, Part::Board(board)) => board
                .moves(player)
                .into_iter()
                .map(|(place, after)| (place.to_vec(), Part::Board(after)))
                .collect(),
            _ => Vec::new(),
        }
    }
}

impl Partizan {
    pub fn subtraction(left: Vec<u64>, right: Vec<u64>) -> Partizan {
        Partizan::new(Moves::Subtraction { left, right })
    }

    pub fn domineering() -> Partizan {
        Partizan::new(Moves::Domineering)
    }

    fn new(rules: Moves) -> Partizan {
        let own_rules = rules.clone();
        let options: Options = Box::new(move |&part, player| {
            own_rules
                .moves(part, player)
                .into_iter()
                .map(|(_, after)| after.independent_parts())
                .collect()
        });
        Partizan { rules, search: Search::new(options), tabulated: 0 }
    }

    pub fn has_boards(&self) -> bool {
        matches!(self.rules, Moves::Domineering)
    }

    pub fn parse_part(&self, text: &str) -> Result<Part> {
        if self.has_boards() {
            return Board::parse(text).map(Part::Board);
        }
        text.parse()
            .map(Part::Heap)
            .ok()
            .with_context(|| format!("expected the size of a heap, found `{text}`"))
    }

    pub fn value(&mut self, parts: &[Part]) -> Result<Value> {
        let mut total = Value::integer(0);
        for &part in parts {
            if let Part::Heap(heap) = part {
                self.tabulate(heap)?;
            }
            total = total + self.search.sum_value(part.independent_parts());
            written(total)?;
        }
        Ok(total)
    }

    /// From the smallest heap up, so that the search never recurses far.
    fn tabulate(&mut self, heap: u64) -> Result<()> {
        ensure!(
            heap <= MOST_HEAP,
            "a heap of {heap} is too large to compute; for this game the limit is {MOST_HEAP}"
        );
        let mut bytes = 0;
        while self.tabulated <= heap {
            let reached = self.tabulated;
            let too_long = || {
                format!(
                    "the values grow too long to compute; for this game the limit is a heap of {}",
                    reached - 1
                )
            };
            bytes +=
                written(self.search.value(&Part::Heap(reached))).ok().with_context(too_long)?.len();
            ensure!(bytes <= 3 * LONGEST_VALUE, too_long());
            self.tabulated += 1;
        }
        Ok(())
    }

    /// The values of the heaps from 0 as one row, or of the empty boards by rows and columns.
    pub fn values(&mut self, up_to: u64) -> Result<Vec<Vec<String>>> {
        let mut rows = Vec::new();
        if self.has_boards() {
            Board::empty(up_to, up_to)?;
            for height in 0..=up_to {
                let boards = (0..=up_to).map(|width| Board::empty(height, width).map(Part::Board));
                rows.push(boards.collect::<Result<Vec<Part>>>()?);
            }
        } else {
            self.tabulate(up_to)?;
            rows.push((0..=up_to).map(Part::Heap).collect());
        }
        rows.into_iter()
            .map(|row| row.into_iter().map(|part| written(self.value(&[part])?)).collect())
            .collect()
    }

    /// Every move: the numbers that name it with its part's, and its words and result.
    fn steps(&self, parts: &[Part], player: Player) -> Vec<(Vec<u64>, Step<Vec<Part>>)> {
        let mut steps = Vec::new();
        for (index, &part) in parts.iter().enumerate() {
            for (mut numbers, left) in self.rules.moves(part, player) {
                let words = match numbers[..] {
                    [row, column] => {
                        format!("play on board {} at row {row}, column {column}", index + 1)
                    }
                    _ => format!("take {} from heap {}", numbers[0], index + 1),
                };
                let mut after = parts.to_vec();
                after[index] = left;
                numbers.insert(0, index as u64 + 1);
                steps.push((numbers, Step { words, after }));
            }
        }
        steps
    }
}

/// The value's text, unless that is too long.
pub fn written(value: Value) -> Result<String> {
    struct Bounded(String);
    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            self.0 += text;
            if self.0.len() > LONGEST_VALUE { Err(std::fmt::Error) } else { Ok(()) }
        }
    }
    let mut text = Bounded(String::new());
    if write!(text, "{value}").is_err() {
        bail!(
            "the value takes more than the limit of {LONGEST_VALUE} bytes to write; try a smaller position"
        );
    }
    Ok(text.0)
}

impl Playable for Partizan {
    type Position = Vec<Part>;

    fn summary(&self) -> String {
        match &self.rules {
            Moves::Subtraction { left, right } => {
                format!(
                    "Left takes {} from one heap, and Right takes {}",
                    listed(left, "or"),
                    listed(right, "or")
                )
            }
            Moves::Domineering => {
                "Left places dominoes upright, and Right places them flat".to_owned()
            }
        }
    }

    fn syntax(&self) -> &'static str {
        if self.has_boards() {
            "Left's move as BOARD ROW COLUMN: `1 2 3` covers rows 2 and 3 of column 3 on board 1"
        } else {
            "Left's move as HEAP COUNT: `1 2` takes 2 from heap 1"
        }
    }

    fn board(&self, parts: &Vec<Part>) -> String {
        let draw = |(number, part): (u64, &Part)| match part {
            Part::Heap(heap) => format!("  heap {number}: {heap}\n"),
            Part::Board(board) => {
                format!("  board {number}:\n    {}\n", board.text().replace('/', "\n    "))
            }
        };
        (1..).zip(parts).map(draw).collect()
    }

    fn any_move(&self, parts: &Vec<Part>, player: Player) -> Option<Step<Vec<Part>>> {
        self.steps(parts, player).into_iter().next().map(|(_, step)| step)
    }

    fn winning_move(
        &mut self,
        parts: &Vec<Part>,
        player: Player,
    ) -> Result<Option<Step<Vec<Part>>>> {
        let other = if player == Player::Left { Player::Right } else { Player::Left };
        if self.value(parts)?.is_won_by_starting(player) {
            for (_, step) in self.steps(parts, player) {
                if !self.value(&step.after)?.is_won_by_starting(other) {
                    return Ok(Some(step));
                }
            }
        }
        Ok(None)
    }

    fn typed_move(&self, parts: &Vec<Part>, line: &str) -> Result<Vec<Part>> {
        let typed = numbers_in(line).unwrap_or_default();
        let is_meant = |(numbers, step): &(Vec<u64>, Step<Vec<Part>>)| {
            if line.contains("take") {
                return numbers_in(&step.words).as_ref() == Some(&typed);
            }
            typed == *numbers || parts.len() == 1 && typed == numbers[1..]
        };
        let found = self.steps(parts, Player::Left).into_iter().find(is_meant);
        let (_, step) = found.with_context(|| {
            format!("that is not a legal move; type {}; or hint, undo or quit", self.syntax())
        })?;
        Ok(step.after)
    }
}
