//! A move turns one bean into two further right. Find the winning moves.

use grundy::games::{SplitSearch, sum};
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    // A bean, by how many bottles lie to its right.
    let mut search =
        SplitSearch::new(|&room: &usize| (0..room).flat_map(|j| (0..=j).map(move |k| [j, k])));
    for _ in 0..input.read::<u32>() {
        let bottles = input.read_within(1..=100);
        let beans: Vec<u64> = input.read_vec(bottles);
        let values: Vec<u64> = (0..bottles).rev().flat_map(|room| search.grundy(&room)).collect();
        let total = sum::grundy((0..bottles).map(|i| beans[i] % 2 * values[i]));
        let mut winning = Vec::new();
        for i in (0..bottles).filter(|&i| beans[i] > 0) {
            for j in i + 1..bottles {
                for k in j..bottles {
                    if values[i] ^ values[j] ^ values[k] == total {
                        winning.push([i, j, k].map(|bottle| bottle as i32));
                    }
                }
            }
        }
        output.line(winning.first().unwrap_or(&[-1; 3]));
        output.line(winning.len());
    }
}
