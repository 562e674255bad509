use crate::{search, seeded};
use grundy::games::from_fn;
use grundy::games::loopy::{Fate, Graph};
use grundy::games::nimber::{self, Multiplier};
use grundy::games::{
    Octal, Subtraction, Table, euclid, hackenbush, lasker, mex, moore, multiple_nim, nim,
};
use grundy::kit::moves_in_one;
use proptest::collection::vec;
use proptest::prelude::*;
use rstest::rstest;
use std::sync::LazyLock;

static MULTIPLIER: LazyLock<Multiplier> = LazyLock::new(Multiplier::new);

/// What the code's digits allow, read straight from the definition.
fn octal_options(digits: &[u64], heap: u64) -> Vec<[u64; 2]> {
    let rests = (0..=heap).zip(digits).map(|(count, digit)| (heap - count, digit));
    let parts = rests
        .flat_map(|(rest, digit)| (0..=rest / 2).map(move |part| ([rest - part, part], digit)));
    parts
        .filter(|(parts, digit)| *digit >> parts.iter().filter(|&&part| part > 0).count() & 1 == 1)
        .map(|it| it.0)
        .collect()
}

/// Far enough for each value to forget its earliest heaps several times.
#[rstest]
#[case(&[1, 2, 63, 64, 65, 1023, 1024, 1025])]
#[case(&[1024, 1088, 1500, 2047, 2048, 3001])]
#[case(&[3, 7, 700, 1100, 5000, 15_999])]
fn long_subtractions_are_their_definition(#[case] moves: &[u64]) {
    let mut values = Vec::new();
    for heap in 0..40_000 {
        let playable = moves.iter().filter(|&&count| count <= heap);
        values.push(mex(playable.map(|count| values[(heap - count) as usize])));
    }
    let mut game = Subtraction::new(moves);
    for heap in (0..40_000).rev() {
        assert_eq!(game.grundy(heap), Ok(values[heap as usize]), "heap {heap}");
    }
}

/// Far enough for rare values and probes to be in use.
#[rstest]
fn sparse_games_are_their_definition(
    #[values("0.16", "0.56", "0.127", "0.106", "0.6")] code: &str,
) {
    let digits: Vec<u64> =
        code.chars().filter_map(|digit| digit.to_digit(8)).map(u64::from).collect();
    let mut values = vec![0];
    for heap in 1..2500 {
        let options = octal_options(&digits, heap);
        values.push(mex(options.iter().map(|&[a, b]| values[a as usize] ^ values[b as usize])));
    }
    let mut game = Octal::new(code).unwrap();
    for heap in (0..2500).rev() {
        assert_eq!(game.grundy(heap), Ok(values[heap as usize]), "heap {heap}");
    }
}

/// These take enough work for the threads to start.
#[rstest]
fn threads_give_the_values_of_the_definition(#[values("0.04", "0.6", "0.74", "4.44")] code: &str) {
    const HEAPS: usize = 7000;
    let digits: Vec<u32> = code.chars().filter_map(|digit| digit.to_digit(8)).collect();
    let mut values = vec![0_usize];
    for heap in 1..HEAPS {
        let mut seen = [false; 2048];
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let rest = heap - taken;
            seen[0] |= digit & 1 != 0 && rest == 0;
            if digit & 2 != 0 && rest > 0 {
                seen[values[rest]] = true;
            }
            if digit & 4 != 0 {
                for part in 1..=rest / 2 {
                    seen[values[part] ^ values[rest - part]] = true;
                }
            }
        }
        values.push(seen.iter().take_while(|&&is_seen| is_seen).count());
    }
    let mut game = Octal::new(code).unwrap();
    game.prepare_on_threads(HEAPS as u64, 3);
    for (heap, &value) in values.iter().enumerate() {
        assert_eq!(game.grundy(heap as u64), Ok(value as u64), "heap {heap}");
    }
}

#[test]
fn euclid_is_its_search() {
    let moves = |&(a, b): &(u64, u64)| -> Vec<_> {
        let from = |heap: u64, other: u64| {
            (1..=heap.checked_div(other).unwrap_or(0)).map(move |times| heap - times * other)
        };
        from(a, b).map(|left| (left, b)).chain(from(b, a).map(|left| (a, left))).collect()
    };
    let mut brute = search(moves);
    for (a, b) in (0..60).flat_map(|a| (0..60).map(move |b| (a, b))) {
        assert_eq!(Ok(euclid::outcome(a, b)), brute.outcome(&(a, b)));
        let winning = moves(&(a, b)).into_iter().find(|after| brute.grundy(after) == Ok(0));
        assert_eq!(euclid::winning_move(a, b).map(|it| it.0 + it.1), winning.map(|it| it.0 + it.1));
    }
    assert_eq!(euclid::winning_move(u64::MAX, u64::MAX - 1), None);
}

#[rstest]
fn multiple_nim_is_its_search(#[values(1, 2, 3, 7, u64::MAX)] factor: u64) {
    let after =
        |heap: u64, count: u64| (heap - count, count.saturating_mul(factor).min(heap - count));
    let mut brute =
        search(|&(heap, most): &(u64, u64)| (1..=most).map(|count| after(heap, count)).collect());
    for (heap, most) in (0..70).flat_map(|heap| (0..=heap).map(move |most| (heap, most))) {
        let least = (1..=most).find(|&count| brute.grundy(&after(heap, count)) == Ok(0));
        assert_eq!(multiple_nim::winning_move(heap, most, factor), least, "{heap} {most}");
    }
    assert_eq!(multiple_nim::winning_move(u64::MAX, 1, 1), Some(1));
}

#[test]
fn nim_products_are_their_definition_and_the_published_squares() {
    let (multiplier, mut table) = (Multiplier::new(), [[0; 32]; 32]);
    for (a, b) in (0..1024).map(|index| (index / 32, index % 32)) {
        table[a][b] = mex((0..a * b)
            .map(|it| (it / b, it % b))
            .map(|(x, y)| table[x][b] ^ table[a][y] ^ table[x][y]));
        assert_eq!(
            [nimber::product(a as u64, b as u64), multiplier.product(a as u64, b as u64)],
            [table[a][b]; 2]
        );
    }
    // OEIS A006017.
    for (number, square) in
        [(128, 222), (256, 384), (1 << 15, 56906), (1 << 16, 98304), (1 << 29, 888_883_132)]
    {
        assert_eq!(
            [nimber::product(number, number), multiplier.product(number, number)],
            [square; 2]
        );
    }
}

#[rstest]
#[case(|n| n / 2 % 3, "guess: g(n + 6) = g(n) from n = 0")]
#[case(|n| n / 3, "guess: g(n + 3) = g(n) + 1 from n = 0")]
#[case(|n: u64| n >> n.trailing_ones() >> 1, "guess: g(2n + 1) = g(n)")]
#[case(|n| n * n * (n % 5), "guess: wins and losses repeat every 5 from n = 0")]
#[case(|n| n * n, "no period shows")]
fn a_table_names_its_pattern(#[case] value: fn(u64) -> u64, #[case] pattern: &str) {
    let text = Table::new((0..60).map(value).collect()).to_string();
    assert_eq!(text.lines().last(), Some(pattern));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn octal_values_are_their_definition(splits in any::<bool>(), digits in vec(0..8_u64, 1..5)) {
        let digits = [vec![4 * u64::from(splits)], digits].concat();
        let code = format!("{}.{}", digits[0], digits[1..].iter().map(u64::to_string).collect::<String>());
        let mut game = Octal::new(&code).unwrap();
        let mut values = Vec::<u64>::new();
        let proved_early = Octal::new(&code).unwrap().period(120);
        for heap in 0..400 {
            let options = octal_options(&digits, heap);
            values.push(mex(options.iter().map(|parts| values[parts[0] as usize] ^ values.get(parts[1] as usize).unwrap_or(&0))));
            prop_assert_eq!(game.grundy(heap), Ok(values[heap as usize]));
            prop_assert!(proved_early.is_none_or(|period| values[period.reduce(heap)] == values[heap as usize]));
            match game.winning_move(&[heap]).unwrap() {
                Some(it) => prop_assert!(options.contains(&it.parts) && values[it.parts[0] as usize] == values[it.parts[1] as usize]),
                None => prop_assert_eq!(values[heap as usize], 0),
            }
        }
    }

    #[test]
    fn many_subtractions_are_their_definition(moves in vec(1..2800_u64, 8..80), shift in 0..7_u32) {
        let moves: Vec<u64> = moves.iter().map(|count| (count >> shift).max(1)).collect();
        let mut game = Subtraction::new(&moves);
        let mut values = Vec::<u64>::new();
        for heap in 0..3500_u64 {
            values.push(mex(moves.iter().filter_map(|&count| Some(values[heap.checked_sub(count)? as usize]))));
            prop_assert_eq!(game.grundy(heap), Ok(values[heap as usize]));
        }
    }

    #[test]
    fn misere_nim_is_its_search(heaps in vec(0..4_u64, 0..5)) {
        let mut brute = search(|heaps: &Vec<u64>| moves_in_one(heaps, |heap| (0..heap).map(Some)));
        prop_assert_eq!(Ok(nim::misere_outcome(&heaps)), brute.misere_outcome(&heaps));
        let take = nim::misere_winning_move(&heaps);
        prop_assert_eq!(take.is_some(), brute.misere_winning_move(&heaps).unwrap().is_some());
        if let Some(take) = take {
            let mut after = heaps.clone();
            after[take.heap] -= take.count;
            prop_assert_eq!(brute.misere_grundy(&after), Ok(0));
        }
    }

    #[test]
    fn lasker_is_its_search(heaps in vec(0..8_u64, 1..3)) {
        let options = |heap: u64| (0..heap).map(|left| vec![left]).chain((1..heap).map(move |part| vec![part, heap - part]));
        let mut brute = search(|heaps: &Vec<u64>| moves_in_one(heaps, options).into_iter().map(|it| it.into_iter().filter(|&heap| heap > 0).collect()).collect());
        prop_assert_eq!(Ok(lasker::grundy(heaps[0])), brute.grundy(&vec![heaps[0]]));
        prop_assert_eq!(Ok(lasker::outcome(&heaps)), brute.outcome(&heaps));
    }

    #[test]
    fn moore_is_its_search(heaps in vec(0..5_u64, 0..5), most in 0..4_usize) {
        let moves = |heaps: &Vec<u64>| -> Vec<Vec<u64>> {
            let all = heaps.iter().fold(vec![vec![]], |all: Vec<Vec<u64>>, &heap| all.iter().flat_map(|it| (0..=heap).map(|left| [&it[..], &[left]].concat())).collect());
            all.into_iter().filter(|after| (1..=most).contains(&after.iter().zip(heaps).filter(|it| it.0 != it.1).count())).collect()
        };
        let mut brute = search(moves);
        prop_assert_eq!(Ok(moore::outcome(&heaps, most)), brute.outcome(&heaps));
        prop_assert!(moore::winning_move(&heaps, most).is_none_or(|after| moves(&heaps).contains(&after) && brute.grundy(&after) == Ok(0)));
    }

    #[test]
    fn hackenbush_is_its_search(parents in vec(0..99_usize, 0..10)) {
        let edges: Vec<(usize, usize)> = (1..).zip(parents).map(|(child, parent)| (child, parent % child)).collect();
        // A position is the set of vertices that are joined to the root.
        let cut = |joined: u32, child: usize| edges.iter().fold(joined & !(1 << child), |left, edge| left & !((!left >> edge.1 & 1) << edge.0));
        let mut brute = search(|&joined: &u32| (1..32).filter(|child| joined >> child & 1 == 1).map(|child| cut(joined, child)).collect());
        let tree = hackenbush::Tree::new(&edges).unwrap();
        let whole = (2 << edges.len()) - 1;
        prop_assert_eq!(Ok(tree.grundy()), brute.grundy(&whole));
        prop_assert_eq!(tree.winning_move().map(|edge| brute.grundy(&cut(whole, edge + 1))), tree.outcome().is_win().then_some(Ok(0)));
    }

    #[test]
    fn loopy_fates_are_the_limit_of_bounded_play(options in vec(vec(0..12_usize, 0..4), 12)) {
        let graph = Graph::new(&from_fn(|position: &usize| options[*position].clone()), 0..12);
        let mut fates = vec![Fate::Draw; 12];
        for _ in 0..12 {
            let fate = |options: &Vec<usize>| match options.iter().map(|&it| fates[it]).collect::<Vec<_>>() {
                after if after.contains(&Fate::Loss) => Fate::Win,
                after if after.contains(&Fate::Draw) => Fate::Draw,
                _ => Fate::Loss,
            };
            fates = options.iter().map(fate).collect();
        }
        for (start, &fate) in fates.iter().enumerate() {
            prop_assert_eq!(graph.fate(&start), Some(fate));
            let moves = std::iter::successors(graph.best_move(&start), |it| graph.best_move(it)).take(13).count();
            prop_assert_eq!(if moves == 13 { Fate::Draw } else if moves % 2 == 1 { Fate::Win } else { Fate::Loss }, fate);
        }
    }

    #[test]
    fn nim_products_in_bulk_agree(factors in vec((any::<u64>(), 0..64), 0..200), room in 0..110_usize) {
        let factors: Vec<u64> = factors.iter().map(|(factor, shift)| factor >> shift).collect();
        let mut expected = vec![7; room];
        for (product, pair) in expected.iter_mut().zip(factors.chunks_exact(2)) {
            *product = MULTIPLIER.product(pair[0], pair[1]);
        }
        let mut products = vec![7; room];
        MULTIPLIER.products(&factors, &mut products);
        prop_assert_eq!(products, expected);
    }

    #[test]
    fn both_nim_products_agree(a in any::<u64>(), b in any::<u64>()) {
        prop_assert_eq!(MULTIPLIER.product(a, b), nimber::product(a, b));
    }
}
