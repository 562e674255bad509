//! Wrong: keeps the values seen in a 64-bit mask, but they reach 100.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some(count @ 1..) = input.try_read::<usize>() {
        let moves: Vec<usize> = input.read_vec(count);
        let mut table = [0; 10_001];
        for heap in 0..table.len() {
            let options = moves.iter().filter_map(|&count| heap.checked_sub(count));
            table[heap] = options
                .fold(0, |seen, left| seen | 1_u64.wrapping_shl(table[left]))
                .trailing_ones();
        }
        for _ in 0..input.read::<usize>() {
            let total =
                input.read_list::<usize>().iter().fold(0, |total, &heap| total ^ table[heap]);
            output.print(if total != 0 { 'W' } else { 'L' });
        }
        output.line("");
    }
}
