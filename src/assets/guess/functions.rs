//! The functions that the code of a guess calls. Each is copied whole, with those before it that it
//! calls. The search uses them too. A tree is the list of its edges' ends.

pub type Int = i128;

pub fn minimum(x: Int, y: Int) -> Int {
    x.min(y)
}

pub fn maximum(x: Int, y: Int) -> Int {
    x.max(y)
}

pub fn distance(x: Int, y: Int) -> Int {
    (x - y).abs()
}

pub fn gcd(x: Int, y: Int) -> Int {
    if y == 0 { x.abs() } else { gcd(y, x % y) }
}

pub fn lowest_bit(x: Int) -> Int {
    x & -x
}

pub fn log(x: Int, base: Int) -> Int {
    if x < base { 0 } else { 1 + log(x / base, base) }
}

pub fn times_divisible(x: Int, by: Int) -> Int {
    if x > 0 && x % by == 0 { 1 + times_divisible(x / by, by) } else { 0 }
}

pub fn digit_sum(x: Int, base: Int) -> Int {
    if x == 0 { 0 } else { x % base + digit_sum(x / base, base) }
}

pub fn bit_length(x: Int) -> Int {
    if x <= 0 { 0 } else { 1 + bit_length(x / 2) }
}

pub fn trailing_zeros(x: Int) -> Int {
    times_divisible(x, 2)
}

pub fn trailing_ones(x: Int) -> Int {
    times_divisible(x + 1, 2)
}

pub fn count_ones(x: Int) -> Int {
    digit_sum(x, 2)
}

pub fn odd_part(x: Int) -> Int {
    x >> trailing_zeros(x)
}

pub fn square(x: Int) -> Int {
    x * x
}

pub fn two_to_the(x: Int) -> Int {
    1 << x
}

pub fn highest_bit(x: Int) -> Int {
    two_to_the(bit_length(x)) / 2
}

pub fn sqrt(x: Int) -> Int {
    let mut root: Int = 0;
    for bit in (0..63).rev() {
        if square(root | 1 << bit) <= x {
            root |= 1 << bit;
        }
    }
    root
}

pub fn triangular_root(x: Int) -> Int {
    (sqrt(8 * x + 1) - 1) / 2
}

pub fn over_root_two(x: Int) -> Int {
    sqrt(x * x / 2)
}

pub fn beatty(x: Int, gap: Int) -> Int {
    (sqrt(x * x * (gap * gap + 4)) + 2 * x - gap * x) / 2
}

pub fn times_phi(x: Int) -> Int {
    beatty(x, 1)
}

pub fn least_prime_factor(x: Int) -> Int {
    (2..).take_while(|p| p * p <= x).find(|&p| x as u64 % p as u64 == 0).unwrap_or(x)
}

pub fn prime_factors(x: Int) -> Int {
    if x <= 1 { 0 } else { 1 + prime_factors(x / least_prime_factor(x)) }
}

pub fn greatest_prime_factor(x: Int) -> Int {
    let p = least_prime_factor(x);
    if p == x { x } else { greatest_prime_factor(x / p) }
}

pub fn exponents(x: Int) -> Vec<Int> {
    let mut found = Vec::new();
    let mut rest = x;
    while rest > 1 {
        let p = least_prime_factor(rest);
        let power = times_divisible(rest, p);
        found.push(power);
        rest /= p.pow(power as u32);
    }
    found
}

pub fn distinct_prime_factors(x: Int) -> Int {
    exponents(x).len() as Int
}

pub fn divisors(x: Int) -> Int {
    exponents(x).iter().map(|power| power + 1).product()
}

pub fn xor_of_exponents(x: Int) -> Int {
    exponents(x).iter().fold(0, |total, power| total ^ power)
}

pub fn primes_up_to(x: Int) -> Int {
    (2..=x).filter(|&k| least_prime_factor(k) == k).count() as Int
}

pub fn least_fibonacci_term(x: Int) -> Int {
    let (mut term, mut next) = (1, 2);
    while next <= x {
        (term, next) = (next, term + next);
    }
    if term >= x { x } else { least_fibonacci_term(x - term) }
}

pub fn nim_product(x: Int, y: Int) -> Int {
    if x.min(y) <= 1 {
        return x * y;
    }
    let half = highest_bit(bit_length(x | y) - 1);
    let mask = (1 << half) - 1;
    let low = nim_product(x & mask, y & mask);
    let mixed = nim_product((x >> half) ^ (x & mask), (y >> half) ^ (y & mask));
    let high = nim_product(nim_product(x >> half, y >> half), 1 << (half - 1));
    ((mixed ^ low) << half) ^ low ^ high
}

pub fn terms_up_to(x: Int, first: &[Int], rule: &[Int]) -> Int {
    let mut terms = first.to_vec();
    while terms[terms.len() - 1] <= x {
        let count = terms.len();
        terms
            .push(rule[0] * terms[count - 1] + rule[1] * terms[count - rule[2] as usize] + rule[3]);
    }
    terms.iter().filter(|&&term| term <= x).count() as Int
}

pub fn length_of(a: &[Int]) -> Int {
    a.len() as Int
}

pub fn sum_of(a: &[Int]) -> Int {
    a.iter().sum()
}

pub fn xor_of(a: &[Int]) -> Int {
    a.iter().fold(0, |total, x| total ^ x)
}

pub fn or_of(a: &[Int]) -> Int {
    a.iter().fold(0, |total, x| total | x)
}

pub fn gcd_of(a: &[Int]) -> Int {
    a.iter().fold(0, |total, &x| gcd(total, x))
}

pub fn least_of(a: &[Int]) -> Int {
    a.iter().copied().min().unwrap_or(0)
}

pub fn greatest_of(a: &[Int]) -> Int {
    a.iter().copied().max().unwrap_or(0)
}

pub fn first_of(a: &[Int]) -> Int {
    a.first().copied().unwrap_or(0)
}

pub fn last_of(a: &[Int]) -> Int {
    a.last().copied().unwrap_or(0)
}

pub fn middle_of(a: &[Int]) -> Int {
    a.get(a.len() / 2).copied().unwrap_or(0)
}

pub fn alternating_sum_of(a: &[Int]) -> Int {
    a.iter().rev().fold(0, |rest, x| x - rest)
}

pub fn leading_nonzero_of(a: &[Int]) -> Int {
    a.iter().take_while(|&&x| x != 0).count() as Int
}

pub fn place_of_least(a: &[Int]) -> Int {
    let least = least_of(a);
    a.iter().take_while(|&&x| x != least).count() as Int + 1
}

pub fn place_of_greatest(a: &[Int]) -> Int {
    let greatest = greatest_of(a);
    a.iter().take_while(|&&x| x != greatest).count() as Int + 1
}

pub fn mismatches_of(a: &[Int]) -> Int {
    (0..a.len() / 2).filter(|&i| a[i] != a[a.len() - 1 - i]).count() as Int
}

pub fn best_stretch_of(a: &[Int]) -> Int {
    let (mut best, mut ending) = (0, 0);
    for x in a {
        ending = maximum(ending + x, 0);
        best = maximum(best, ending);
    }
    best
}

pub fn top_bit_count_of(a: &[Int]) -> Int {
    let bit = highest_bit(xor_of(a));
    a.iter().filter(|&&x| x & bit != 0).count() as Int
}

pub fn ascending(a: &[Int]) -> Vec<Int> {
    let mut sorted = a.to_vec();
    sorted.sort_unstable();
    sorted
}

pub fn backwards(a: &[Int]) -> Vec<Int> {
    a.iter().rev().copied().collect()
}

pub fn descending(a: &[Int]) -> Vec<Int> {
    backwards(&ascending(a))
}

pub fn mex_of(a: &[Int]) -> Int {
    ascending(a).iter().fold(0, |mex, &x| mex + Int::from(x == mex))
}

pub fn inversions_of(a: &[Int]) -> Int {
    if a.len() < 2 {
        return 0;
    }
    let (left, right) = a.split_at(a.len() / 2);
    let later = ascending(right);
    let across: usize = left.iter().map(|x| later.partition_point(|y| y < x)).sum();
    across as Int + inversions_of(left) + inversions_of(right)
}

pub fn taken(a: &[Int], count: Int) -> Vec<Int> {
    a[..count.clamp(0, length_of(a)) as usize].to_vec()
}

pub fn skipped(a: &[Int], count: Int) -> Vec<Int> {
    a[count.clamp(0, length_of(a)) as usize..].to_vec()
}

pub fn without_first(a: &[Int]) -> Vec<Int> {
    skipped(a, 1)
}

pub fn without_last(a: &[Int]) -> Vec<Int> {
    taken(a, length_of(a) - 1)
}

pub fn odd_places(a: &[Int]) -> Vec<Int> {
    a.iter().step_by(2).copied().collect()
}

pub fn even_places(a: &[Int]) -> Vec<Int> {
    odd_places(&without_first(a))
}

pub fn differences(a: &[Int]) -> Vec<Int> {
    a.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

pub fn rises(a: &[Int]) -> Vec<Int> {
    [taken(a, 1), differences(a)].concat()
}

pub fn neighbour_minima(a: &[Int]) -> Vec<Int> {
    a.windows(2).map(|pair| minimum(pair[0], pair[1])).collect()
}

pub fn neighbour_maxima(a: &[Int]) -> Vec<Int> {
    a.windows(2).map(|pair| maximum(pair[0], pair[1])).collect()
}

pub fn running_sums(a: &[Int]) -> Vec<Int> {
    let mut sums = a.to_vec();
    for i in 1..a.len() {
        sums[i] += sums[i - 1];
    }
    sums
}

pub fn above_least(a: &[Int]) -> Vec<Int> {
    let least = least_of(a);
    a.iter().map(|x| x - least).collect()
}

pub fn less_places(a: &[Int]) -> Vec<Int> {
    a.iter().zip(1..).map(|(x, place)| x - place).collect()
}

pub fn run_values(a: &[Int]) -> Vec<Int> {
    let mut values = a.to_vec();
    values.dedup();
    values
}

pub fn run_lengths(a: &[Int]) -> Vec<Int> {
    let mut lengths = Vec::new();
    for i in 0..a.len() {
        match lengths.last_mut() {
            Some(length) if a[i] == a[i - 1] => *length += 1,
            _ => lengths.push(1),
        }
    }
    lengths
}

pub fn nonzero_runs(a: &[Int]) -> Vec<Int> {
    a.split(|&x| x == 0).filter(|run| !run.is_empty()).map(|run| run.len() as Int).collect()
}

pub fn different(a: &[Int]) -> Vec<Int> {
    run_values(&ascending(a))
}

pub fn frequencies(a: &[Int]) -> Vec<Int> {
    run_lengths(&ascending(a))
}

pub fn degrees(a: &[Int]) -> Vec<Int> {
    let mut counts = frequencies(a);
    counts.resize(a.len() / 2 + 1, 0);
    counts
}

pub fn distances_from(a: &[Int], start: Int) -> Vec<Int> {
    let ends = above_least(a);
    let mut neighbours = vec![Vec::new(); a.len() / 2 + 1];
    for (i, &end) in ends.iter().enumerate() {
        neighbours[end as usize].push(ends[i ^ 1] as usize);
    }
    let mut found = vec![-1; neighbours.len()];
    let mut stack = vec![((start - 1) as usize, 0)];
    while let Some((vertex, steps)) = stack.pop() {
        found[vertex] = steps;
        stack.extend(
            neighbours[vertex]
                .iter()
                .filter(|&&next| found[next] < 0)
                .map(|&next| (next, steps + 1)),
        );
    }
    found
}

pub fn depths(a: &[Int]) -> Vec<Int> {
    distances_from(a, 1)
}

pub fn leaf_depths(a: &[Int]) -> Vec<Int> {
    let pairs = depths(a).into_iter().zip(degrees(a));
    pairs.filter(|&(depth, degree)| degree == 1 && depth > 0).map(|(depth, _)| depth).collect()
}

pub fn leaves_of(a: &[Int]) -> Int {
    degrees(a).iter().filter(|&&degree| degree == 1).count() as Int
}

pub fn diameter_of(a: &[Int]) -> Int {
    greatest_of(&distances_from(a, place_of_greatest(&depths(a))))
}
