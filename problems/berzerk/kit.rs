//! Past the brute force, each open position watches one move that is not yet known to lose.

use grundy::kit::{Kit, Rng, Strict, agreed, counted, lines, spaced};

struct Ring {
    places: usize,
    steps: [Vec<u64>; 2],
}

/// By mover and place, whether the mover wins; `None` while that is not known.
type Results = [Vec<Option<bool>>; 2];

fn parse(input: &mut Strict) -> Ring {
    let places = input.line_of(2..=7000);
    let steps = [(); 2].map(|()| {
        let steps = input.counted_line(1..=places - 1, 1..=places - 1);
        input.require(
            std::collections::BTreeSet::from_iter(&steps).len() == steps.len(),
            "distinct steps",
        );
        steps
    });
    Ring { places: places as usize, steps }
}

impl Ring {
    fn start(&self) -> Results {
        [(); 2].map(|()| (0..self.places).map(|place| (place == 0).then_some(false)).collect())
    }

    fn positions(&self) -> impl Iterator<Item = (usize, usize)> {
        (1..self.places).flat_map(|place| [(0, place), (1, place)])
    }

    fn after(&self, place: usize, step: usize) -> usize {
        (place + step).checked_sub(self.places).unwrap_or(place + step)
    }

    /// Applies the rules to every position, as many times as there are positions.
    fn by_rules(&self) -> Results {
        let mut results = self.start();
        for (mover, place) in self.positions().flat_map(|_| self.positions()) {
            let options = self.steps[mover]
                .iter()
                .map(|&step| results[1 - mover][self.after(place, step as usize)]);
            let options: Vec<Option<bool>> = options.collect();
            results[mover][place] = if options.contains(&Some(false)) {
                Some(true)
            } else {
                (!options.contains(&None)).then_some(false)
            };
        }
        results
    }

    fn by_watching(&self) -> Results {
        let mut results = self.start();
        let mut watched = [vec![0; self.places], vec![0; self.places]];
        let mut newly_lost = vec![(0, 0), (1, 0)];
        while !newly_lost.is_empty() {
            for (loser, place) in std::mem::take(&mut newly_lost) {
                for &step in &self.steps[1 - loser] {
                    results[1 - loser][self.after(place, self.places - step as usize)]
                        .get_or_insert(true);
                }
            }
            for (mover, place) in self.positions() {
                if results[mover][place].is_none() {
                    let loses = |step: &&u64| {
                        results[1 - mover][self.after(place, **step as usize)] == Some(true)
                    };
                    watched[mover][place] +=
                        self.steps[mover][watched[mover][place]..].iter().take_while(loses).count();
                    if watched[mover][place] == self.steps[mover].len() {
                        results[mover][place] = Some(false);
                        newly_lost.push((mover, place));
                    }
                }
            }
        }
        results
    }
}

fn answer(ring: &Ring) -> String {
    let word =
        |result: &Option<bool>| result.map_or("Loop", |wins| if wins { "Win" } else { "Lose" });
    lines(
        agreed((ring.places <= 60).then(|| ring.by_rules()), ring.by_watching())
            .map(|row| spaced(row[1..].iter().map(word))),
    )
}

fn ring(rng: &mut Rng, places: u64, count: std::ops::RangeInclusive<u64>) -> String {
    let set = |_| {
        let count = rng.within(count.clone());
        counted(&rng.distinct(count, 1..=places - 1))
    };
    format!("{places}\n{}", lines((0..2).map(set)))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| ring(rng, 9, 1..=3))
        .generator("random", |rng| ring(rng, 60, 1..=25))
        .generator("max", |rng| ring(rng, 7000, 6990..=6999))
        .generator("max-sparse", |rng| ring(rng, 7000, 1..=2))
        .generator("max-half", |rng| ring(rng, 7000, 1..=6999))
        .run();
}
