//! Flip a white cell and its next multiples.

use grundy::io::{Input, Output};

/// The Grundy value of a white cell x, for each quotient n / x.
struct Values {
    cells: u32,
    root: u32,
    /// By the quotient up to the root, and past it by n / quotient.
    small: Vec<u8>,
    large: Vec<u8>,
}

impl Values {
    fn new(cells: u32) -> Values {
        let root = (1..).take_while(|&root| root <= cells / root).count();
        let mut values =
            Values { cells, root: root as u32, small: vec![0; root + 1], large: vec![0; root + 1] };
        for quotient in 1..=root {
            values.small[quotient] = values.least_unreached(quotient as u32);
        }
        for cell in (1..=root).rev() {
            values.large[cell] = values.least_unreached(cells / cell as u32);
        }
        values
    }

    fn get(&self, quotient: u32) -> u8 {
        if quotient <= self.root {
            self.small[quotient as usize]
        } else {
            self.large[(self.cells / quotient) as usize]
        }
    }

    fn least_unreached(&self, quotient: u32) -> u8 {
        let mut is_reached = [false; 256];
        is_reached[0] = true;
        let mut total = 0;
        let mut first = 2;
        while first <= quotient {
            // The multiples from `first` to `last` all have one value.
            let last = quotient / (quotient / first);
            let value = self.get(quotient / first);
            is_reached[usize::from(total ^ value)] = true;
            if (last - first) % 2 == 0 {
                total ^= value;
            }
            first = last + 1;
        }
        is_reached.iter().take_while(|&&is_reached| is_reached).count() as u8
    }
}

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let cells = input.read_within(1..=1_000_000_000);
    let values = Values::new(cells);
    for _ in 0..input.read::<u32>() {
        let mut total = 0;
        for _ in 0..input.read::<u32>() {
            total ^= values.get(cells / input.read_within(1..=cells));
        }
        output.line(if total != 0 { "Yes" } else { "No" });
    }
}
