//! many-a-plus-b with atoi_simd and itoa.

use std::io::{BufWriter, Read, Write};

fn main() -> std::io::Result<()> {
    let mut text = Vec::new();
    std::io::stdin().read_to_end(&mut text)?;
    let mut at = 0;
    let mut next = || {
        let (number, len) = atoi_simd::parse_any_pos::<u64>(&text[at..]).expect("a number");
        at += len + 1;
        number
    };
    let mut output = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let mut digits = itoa::Buffer::new();
    for _ in 0..next() {
        output.write_all(digits.format(next() + next()).as_bytes())?;
        output.write_all(b"\n")?;
    }
    output.flush()
}
