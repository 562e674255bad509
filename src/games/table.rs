use super::Period;
use std::fmt::{self, Display, Formatter};

/// How many lost positions are listed.
const LISTED: usize = 20;

/// Grundy values to look at. Printing it shows them with the lost positions in brackets, and then
/// any pattern that they seem to follow. Such a pattern is a guess, and is called one. For a
/// deeper search, pipe what is printed into `grundy game guess`.
///
/// ```
/// let table = grundy::games::Table::new((0..40).map(|heap| heap % 3).collect());
/// assert!(table.to_string().contains("guess: g(n + 3) = g(n) from n = 0"));
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    values: Vec<u64>,
    proved: Option<Period>,
}

impl Table {
    /// The values of positions 0, 1, 2, ...
    ///
    /// ```
    /// assert!(grundy::games::Table::new(vec![0, 1]).to_string().contains("[0]"));
    /// ```
    pub fn new(values: Vec<u64>) -> Self {
        Table { values, proved: None }
    }

    /// The same table, printed with this period in place of a guess.
    ///
    /// ```
    /// use grundy::games::{Period, Table};
    ///
    /// let table = Table::new(vec![0, 1]).with_proved(Period { start: 0, length: 2 });
    /// assert!(table.to_string().contains("proved"));
    /// ```
    #[must_use]
    pub fn with_proved(self, period: Period) -> Self {
        Table { proved: Some(period), ..self }
    }

    /// The period that the values end in, if they go round it three times, and for a third of the
    /// table or more. Nothing proves that it goes on.
    ///
    /// ```
    /// let table = grundy::games::Table::new((0..40).map(|heap| heap % 3).collect());
    /// assert_eq!(table.apparent_period().unwrap().length, 3);
    /// ```
    pub fn apparent_period(&self) -> Option<Period> {
        apparent(&self.values)
    }

    fn pattern(&self) -> String {
        let values = &self.values;
        let rule = |Period { start, length }, gain: &str| {
            format!("g(n + {length}) = g(n){gain} from n = {start}")
        };
        let steps: Vec<u64> = values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        let losses: Vec<bool> = values.iter().map(|&value| value == 0).collect();
        let is_halved = |first: usize| {
            values.len() > 16
                && (first..values.len()).step_by(2).all(|n| values[n] == values[n / 2])
        };
        if let Some(period) = self.proved {
            format!("proved: {}", rule(period, ""))
        } else if let Some(period) = apparent(values) {
            format!("guess: {}", rule(period, ""))
        } else if let Some(period) = apparent(&steps) {
            let gain = values[period.start + period.length].wrapping_sub(values[period.start]);
            format!("guess: {}", rule(period, &format!(" + {}", gain as i64)))
        } else if is_halved(1) {
            "guess: g(2n + 1) = g(n)".into()
        } else if is_halved(2) {
            "guess: g(2n) = g(n)".into()
        } else if let Some(Period { start, length }) = apparent(&losses).filter(|it| it.length > 1)
        {
            format!("guess: wins and losses repeat every {length} from n = {start}")
        } else {
            "no period shows".into()
        }
    }
}

fn apparent<T: PartialEq>(values: &[T]) -> Option<Period> {
    Period::of_last(values, (values.len() / 3).max(6))
        .filter(|it| values.len() - it.start >= 3 * it.length)
}

impl Display for Table {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        // Whole periods to a row line the pattern up.
        let period = self.proved.or_else(|| self.apparent_period()).map(|it| it.length);
        let width = period
            .filter(|&length| length <= 18)
            .map_or(10, |length| length * (12 / length).max(1));
        write_rows(formatter, &self.values.chunks(width).collect::<Vec<_>>(), width, "+")?;
        write_losses(
            formatter,
            self.values.iter().enumerate().filter(|it| *it.1 == 0).map(|it| it.0),
        )?;
        writeln!(formatter, "{}", self.pattern())
    }
}

/// Grundy values of a game of two numbers. Printing it shows the lost positions in brackets.
///
/// ```
/// let grid = grundy::games::Grid::new(vec![vec![0, 1], vec![1, 0]]);
/// assert!(grid.to_string().contains("lost: (0, 0) (1, 1)"));
/// ```
#[derive(Clone, Debug)]
pub struct Grid(Vec<Vec<u64>>);

impl Grid {
    /// The values, row by row.
    ///
    /// ```
    /// assert!(grundy::games::Grid::new(vec![vec![0]]).to_string().contains("[0]"));
    /// ```
    pub fn new(rows: Vec<Vec<u64>>) -> Self {
        Grid(rows)
    }
}

impl Display for Grid {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        write_rows(formatter, &self.0.iter().map(Vec::as_slice).collect::<Vec<_>>(), 1, "")?;
        let losses = self.0.iter().enumerate().flat_map(|(row, values)| {
            values
                .iter()
                .enumerate()
                .filter(|it| *it.1 == 0)
                .map(move |it| format!("({row}, {})", it.0))
        });
        write_losses(formatter, losses)
    }
}

fn write_rows(
    formatter: &mut Formatter,
    rows: &[&[u64]],
    stride: usize,
    sign: &str,
) -> fmt::Result {
    let columns = rows.first().map_or(0, |row| row.len());
    let largest = rows.iter().flat_map(|row| row.iter()).max().unwrap_or(&0);
    let width =
        1 + largest.to_string().len().max(sign.len() + columns.saturating_sub(1).to_string().len());
    let margin = (rows.len().saturating_sub(1) * stride).to_string().len();
    let headings: Vec<String> =
        (0..columns).map(|it| format!("{:>width$}", format!("{sign}{it}"))).collect();
    writeln!(formatter, "{:margin$} |{}", "", headings.join(" "))?;
    writeln!(formatter, "{}+{}", "-".repeat(margin + 1), "-".repeat(columns * (width + 1)))?;
    for (index, row) in rows.iter().enumerate() {
        let cell = |&value: &u64| {
            if value == 0 { format!("{:>width$}]", "[0") } else { format!("{value:>width$} ") }
        };
        writeln!(
            formatter,
            "{:>margin$} |{}",
            index * stride,
            row.iter().map(cell).collect::<String>().trim_end()
        )?;
    }
    Ok(())
}

fn write_losses(
    formatter: &mut Formatter,
    mut losses: impl Iterator<Item = impl Display>,
) -> fmt::Result {
    let listed: String =
        losses.by_ref().take(LISTED).fold(String::new(), |text, it| format!("{text} {it}"));
    match losses.count() {
        0 => writeln!(formatter, "lost:{}", if listed.is_empty() { " none" } else { &listed }),
        more => writeln!(formatter, "lost:{listed}, and {more} more"),
    }
}
