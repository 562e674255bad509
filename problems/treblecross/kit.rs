//! Past the brute force, the values of rows of safe cells are tabulated.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, least_missing};

fn values(top: usize) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for cells in 0..=top {
        let options = (1..=cells)
            .map(|at| values[at.saturating_sub(3)] ^ values[(cells - at).saturating_sub(2)]);
        values.push(least_missing(options));
    }
    values
}

fn answer(&cells: &u64) -> String {
    let mut brute = Brute::new(|&row: &u32| {
        let is_over = row & row >> 1 & row >> 2 != 0;
        (0..cells).map(|cell| row | 1 << cell).filter(|&after| after != row && !is_over).collect()
    });
    let wins =
        agreed((cells <= 16).then(|| brute.wins(&0)), values(cells as usize)[cells as usize] != 0);
    format!("{}\n", if wins { 1 } else { 2 })
}

fn lost(rng: &mut Rng) -> String {
    let lost: Vec<usize> =
        values(1100).iter().enumerate().skip(3).filter(|it| *it.1 == 0).map(|it| it.0).collect();
    format!("{}\n", rng.choose(&lost))
}

fn main() {
    Kit::new(|input: &mut Strict| input.line_of(3..=2000), answer)
        .generator("small", |rng| format!("{}\n", rng.within(3..=16)))
        .generator("random", |rng| format!("{}\n", rng.within(3..=400)))
        .generator("boundary", lost)
        .generator("max", |rng| format!("{}\n", rng.within(1900..=2000)))
        .run();
}
