//! Pictures of Grundy values. Lost positions are red.

use crate::explorer::heaps::Values;
use std::collections::BTreeSet;

pub const START: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"grundy\"";
const MARGIN: u64 = 60;
const LOST: &str = "#d1342f";
const WON: &str = "#2b6cb0";
/// In a larger grid, only the lost positions are drawn.
const MOST_SHADED: usize = 101;

/// The area inside the axes: its size in pixels, and the largest value on each.
struct Plot {
    size: [u64; 2],
    last: [u64; 2],
}

impl Plot {
    /// The middle of the cell for these values.
    fn at(&self, x: u64, y: u64) -> (f64, f64) {
        let along = |axis: usize, value: u64| (value as f64 + 0.5) * self.cell(axis);
        (MARGIN as f64 + along(0, x), (MARGIN + self.size[1]) as f64 - along(1, y))
    }

    fn cell(&self, axis: usize) -> f64 {
        self.size[axis] as f64 / (self.last[axis] + 1) as f64
    }

    /// Round numbers along an axis.
    fn ticks(&self, axis: usize) -> impl Iterator<Item = u64> {
        let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        (0..=self.last[axis])
            .step_by(steps.find(|step| self.last[axis] / step <= 8).unwrap_or(1) as usize)
    }

    fn frame(&self, title: &str, labels: [&str; 2], marks: &str) -> String {
        let [width, height] = self.size;
        let right = width + 2 * MARGIN;
        let bottom = height + 2 * MARGIN;
        let text = |x: f64, y: f64, anchor: &str, text: &str| {
            format!("<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\">{text}</text>\n")
        };
        let mut svg = format!(
            "{START} viewBox=\"0 0 {right} {bottom}\" width=\"{right}\" font-family=\"sans-serif\" font-size=\"13\">\n\
             <rect width=\"{right}\" height=\"{bottom}\" fill=\"white\"/>\n{marks}\
             <path d=\"M{MARGIN} {MARGIN}v{height}h{width}\" fill=\"none\" stroke=\"#555\"/>\n"
        );
        let left = MARGIN as f64;
        let below = (MARGIN + height) as f64;
        svg.extend(
            self.ticks(0).map(|x| text(self.at(x, 0).0, below + 18.0, "middle", &x.to_string())),
        );
        svg.extend(
            self.ticks(1).map(|y| text(left - 6.0, self.at(0, y).1 + 4.0, "end", &y.to_string())),
        );
        svg +=
            &text(right as f64 / 2.0, 22.0, "middle", &format!("{title} (lost positions in red)"));
        svg += &text(right as f64 / 2.0, below + 42.0, "middle", labels[0]);
        svg + &text(left - 30.0, left - 10.0, "start", labels[1]) + "</svg>\n"
    }
}

/// `title` must need no escaping.
pub fn picture(title: &str, values: &Values) -> String {
    match values {
        Values::Line(values, _) => scatter(title, values),
        Values::Grid(rows) => grid(title, rows),
    }
}

fn scatter(title: &str, values: &[u64]) -> String {
    let plot = Plot {
        size: [720, 300],
        last: [values.len() as u64 - 1, values.iter().copied().max().unwrap_or(0)],
    };
    let radius = (plot.cell(0) / 2.0).clamp(1.0, 4.0);
    // Points that would hide each other are drawn once.
    let pitch = if values.len() > 5000 { 2.0 } else { 1.0 };
    let point = |(heap, &value): (u64, &u64)| {
        let (x, y) = plot.at(heap, value);
        (value == 0, ((x / pitch).round() * pitch) as u64, ((y / pitch).round() * pitch) as u64)
    };
    let mut points = BTreeSet::new();
    points.extend((0..).zip(values).map(point));
    let circle = |(is_lost, x, y)| {
        format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius:.1}\" fill=\"{}\"/>\n",
            if is_lost { LOST } else { WON }
        )
    };
    plot.frame(title, ["heap", "Grundy value"], &points.into_iter().map(circle).collect::<String>())
}

fn grid(title: &str, rows: &[Vec<u64>]) -> String {
    let plot = Plot { size: [500, 500], last: [rows.len() as u64 - 1; 2] };
    let side = plot.cell(0).max(1.5);
    let largest = rows.iter().flatten().max().map_or(1.0, |&value| value as f64);
    let mut marks = String::new();
    for (a, row) in (0..).zip(rows) {
        for (b, &value) in (0..).zip(row) {
            let fill = if value == 0 {
                format!("\"{LOST}\"")
            } else if rows.len() <= MOST_SHADED {
                format!("\"{WON}\" opacity=\"{:.2}\"", 0.08 + 0.5 * value as f64 / largest)
            } else {
                continue;
            };
            let (x, y) = plot.at(a, b);
            let corner = format!("x=\"{:.1}\" y=\"{:.1}\"", x - side / 2.0, y - side / 2.0);
            marks +=
                &format!("<rect {corner} width=\"{side:.1}\" height=\"{side:.1}\" fill={fill}/>\n");
        }
    }
    plot.frame(title, ["heap 1", "heap 2"], &marks)
}
