//! The interactor wins whenever it can. Its Grundy values are held to the brute force on short rows.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines, spaced};

struct Rules {
    cards: usize,
    least: usize,
    most: usize,
}

fn parse(input: &mut Strict) -> Rules {
    let cards = input.number(1..=2000);
    let least = input.number(1..=cards);
    Rules {
        cards: cards as usize,
        least: least as usize,
        most: input.line_of(least..=cards) as usize,
    }
}

/// The value of each length of row. The splits of what a move may leave form a sliding window.
fn values(&Rules { cards, least, most }: &Rules) -> Vec<usize> {
    let mut values = Vec::<usize>::new();
    let mut ways = vec![0_i64; 4096];
    for len in 0..=cards {
        for (taken, change) in [(least, 1), (most + 1, -1)] {
            if let Some(rest) = len.checked_sub(taken) {
                for left in 0..=rest {
                    ways[values[left] ^ values[rest - left]] += change;
                }
            }
        }
        values.push(ways.iter().take_while(|&&count| count > 0).count());
    }
    let mut brute = Brute::new(|&row: &u32| {
        let runs = (least..=most)
            .flat_map(|len| (0..=cards - len).map(move |first| ((1 << len) - 1) << first));
        runs.filter(|run| row & run == *run).map(|run| row ^ run).collect()
    });
    agreed((cards <= 14).then(|| brute.wins(&((1 << cards) - 1))), values[cards] != 0);
    values
}

/// A winning move if there is one, else a random one.
fn choose(rules: &Rules, values: &[usize], row: &[bool], rng: &mut Rng) -> Option<(usize, usize)> {
    let ends = row
        .split(|is_there| !is_there)
        .scan(0, |start, run| Some((std::mem::replace(start, *start + run.len() + 1), run.len())));
    let runs: Vec<(usize, usize)> = ends.filter(|run| run.1 >= rules.least).collect();
    let total = runs.iter().fold(0, |total, run| total ^ values[run.1]);
    if total == 0 {
        let (start, size) = (!runs.is_empty()).then(|| rng.choose(&runs))?;
        let len = rng.within(rules.least as u64..=rules.most.min(size) as u64) as usize;
        return Some((start + rng.within(0..=(size - len) as u64) as usize, len));
    }
    let &(start, size) = runs.iter().find(|run| values[run.1] ^ total < values[run.1])?;
    let mut moves = (rules.least..=rules.most.min(size))
        .flat_map(|len| (0..=size - len).map(move |left| (left, len)));
    let (left, len) = moves
        .find(|&(left, len)| values[left] ^ values[size - len - left] == values[size] ^ total)?;
    Some((start + left, len))
}

fn interact(rules: &Rules) -> Result<(), String> {
    let values = values(rules);
    let mut rng = Rng::new(rules.cards as u64);
    let mut row: Vec<bool> = (0..=rules.cards).map(|card| card > 0).collect();
    let lines = std::io::stdin().lines().map_while(Result::ok);
    let mut words =
        lines.flat_map(|line| line.split_whitespace().map(str::to_owned).collect::<Vec<_>>());
    println!("{} {} {}", rules.cards, rules.least, rules.most);
    let mut is_ours = match words.next().as_deref() {
        Some("First") => false,
        Some("Second") => true,
        other => {
            return Err(format!("expected First or Second, found {:?}", other.unwrap_or_default()));
        }
    };
    loop {
        let (first, len) = if is_ours {
            let (first, len) = choose(rules, &values, &row, &mut rng).unwrap_or((0, 0));
            println!("{first} {len}");
            if len == 0 {
                return Ok(());
            }
            (first, len)
        } else {
            let said = [words.next(), words.next()].map(Option::unwrap_or_default);
            let [first, len] =
                [&said[0], &said[1]].map(|word| word.parse::<u16>().unwrap_or(0).into());
            let are_there =
                row.get(first..first + len).map_or(false, |cards| !cards.contains(&false));
            if !are_there || !(rules.least..=rules.most).contains(&len) {
                println!("-1 -1");
                return Err(format!("the solution lost: {:?} is not a legal move", spaced(said)));
            }
            (first, len)
        };
        row[first..first + len].fill(false);
        is_ours = !is_ours;
    }
}

/// There is no one answer, but the interactor's values are checked.
fn answer(rules: &Rules) -> String {
    values(rules);
    String::new()
}

/// Most have one length of move, which is the hard case.
fn rules(rng: &mut Rng, cards: std::ops::RangeInclusive<u64>, reach: u64) -> String {
    let cards = rng.within(cards);
    let least = rng.within(1..=cards.min(reach));
    lines([spaced([cards, least, if rng.one_in(3) { rng.within(least..=cards) } else { least }])])
}

fn main() {
    Kit::new(parse, answer)
        .interactor(interact)
        .generator("small", |rng| rules(rng, 1..=14, 4))
        .generator("random", |rng| rules(rng, 1..=300, 20))
        .generator("max", |rng| rules(rng, 1999..=2000, 10))
        .run();
}
