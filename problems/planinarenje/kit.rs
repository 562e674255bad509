//! Past the brute force, a matching is grown by augmenting paths. Mirko wins from the peaks that a
//! failed search for one more can reach.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines};

/// For each peak, its valleys.
type Trails = Vec<Vec<usize>>;

fn parse(input: &mut Strict) -> Trails {
    let peaks = input.number(1..=5000);
    let mut trails = vec![Vec::new(); peaks as usize];
    for _ in 0..input.line_of(1..=5000) {
        let peak = input.number(1..=peaks) as usize - 1;
        let valley = input.line_of(1..=peaks) as usize - 1;
        input.require(!trails[peak].contains(&valley), "different trails");
        trails[peak].push(valley);
    }
    trails
}

/// Places below N are peaks. A position is the place, and those visited as bits.
fn steps(trails: &Trails, place: usize, visited: u32) -> Vec<(usize, u32)> {
    let peaks = trails.len();
    let joins = |peak: usize, valley: usize| {
        peak < peaks && valley >= peaks && trails[peak].contains(&(valley - peaks))
    };
    let next = (0..2 * peaks).filter(|&next| joins(place.min(next), place.max(next)));
    next.filter(|next| visited >> next & 1 == 0).map(|next| (next, visited | 1 << next)).collect()
}

fn augments(
    trails: &Trails,
    peak: usize,
    owners: &mut [Option<usize>],
    is_seen: &mut [bool],
) -> bool {
    if std::mem::replace(&mut is_seen[peak], true) {
        return false;
    }
    for &valley in &trails[peak] {
        if owners[valley].map_or(true, |owner| augments(trails, owner, owners, is_seen)) {
            owners[valley] = Some(peak);
            return true;
        }
    }
    false
}

fn answer(trails: &Trails) -> String {
    let peaks = trails.len();
    let mut owners = vec![None; peaks];
    let mut unmatched = Vec::new();
    for peak in 0..peaks {
        if !augments(trails, peak, &mut owners, &mut vec![false; peaks]) {
            unmatched.push(peak);
        }
    }
    let mut is_spare = vec![false; peaks];
    for peak in unmatched {
        assert!(!augments(trails, peak, &mut owners, &mut is_spare));
    }
    let mut brute = Brute::new(|&(place, visited): &(usize, u32)| steps(trails, place, visited));
    lines((0..peaks).map(|peak| {
        let brute_force = (peaks <= 7).then(|| brute.wins(&(peak, 1 << peak)));
        if agreed(brute_force, !is_spare[peak]) { "Slavko" } else { "Mirko" }
    }))
}

/// The trails lie among the first `used` peaks and valleys.
fn range(rng: &mut Rng, peaks: u64, used: u64, trails: u64) -> String {
    let pairs = rng.distinct(trails.min(used * used), 0..=used * used - 1);
    let trail = |pair: &u64| format!("{} {}", pair / used + 1, pair % used + 1);
    format!("{peaks} {}\n{}", pairs.len(), lines(pairs.iter().map(trail)))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| {
            let peaks = rng.within(1..=7);
            let trails = rng.within(1..=2 * peaks);
            range(rng, peaks, peaks, trails)
        })
        .generator("random", |rng| range(rng, 60, 60, 130))
        .generator("max", |rng| range(rng, 5000, 5000, 5000))
        .generator("max-dense", |rng| range(rng, 5000, 1800, 5000))
        .run();
}
