//! Wrong: assumes that edges lead to higher numbers, as they do in the sample.

use grundy::games::mex;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some(vertices) = input.try_read::<usize>() {
        let edges: Vec<Vec<usize>> = (0..vertices).map(|_| input.read_list()).collect();
        let mut table = vec![0; vertices];
        for vertex in (0..vertices).rev() {
            table[vertex] = mex(edges[vertex].iter().map(|&to| table[to]));
        }
        while let tokens @ [_, ..] = &input.read_list::<usize>()[..] {
            output.line(if tokens.iter().fold(0, |total, &at| total ^ table[at]) != 0 {
                "WIN"
            } else {
                "LOSE"
            });
        }
    }
}
