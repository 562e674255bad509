//! The `main` of a validator, a checker or an interactor, with testlib's arguments and statuses.

use super::Strict;
use crate::io::{Input, Readable};
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::process::exit;

const WRONG_ANSWER: i32 = 1;
const JUDGE_ERROR: i32 = 3;

/// Reads tokens for a checker or an interactor. What is malformed or missing ends the program:
/// with a wrong answer if the solution wrote it, and else with a judge error.
pub struct Reader {
    input: Input<'static>,
    name: &'static str,
    status: i32,
}

impl Reader {
    fn of_argument(position: usize, name: &'static str, status: i32) -> Reader {
        match std::env::args_os().nth(position).map(File::open) {
            Some(Ok(file)) => Reader { input: Input::new(file), name, status },
            Some(Err(cause)) => end(JUDGE_ERROR, format_args!("cannot open {name}: {cause}")),
            None => end(JUDGE_ERROR, "expected the arguments INPUT OUTPUT ANSWER"),
        }
    }

    /// The next value, as [`Input::read`] reads it.
    pub fn read<T: Readable>(&mut self) -> T {
        self.input.checked_read().unwrap_or_else(|error| self.refuse(error))
    }

    /// The next value, which must lie in `range`.
    pub fn read_within<T: Readable + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> T {
        let value = self.read();
        if !range.contains(&value) {
            self.refuse(self.input.mistake(&format_args!(
                "a value from {} to {}",
                range.start(),
                range.end()
            )));
        }
        value
    }

    /// The next `count` values.
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        // A wild count must end in a missing token, not in a failed allocation.
        let mut values = Vec::new();
        for _ in 0..count {
            values.push(self.read());
        }
        values
    }

    /// The next line, as [`Input::read_line`] reads it. It must be there.
    pub fn read_line(&mut self) -> String {
        let line = self.input.checked_line().unwrap_or_else(|error| self.refuse(error));
        line.unwrap_or_else(|| self.refuse("expected another line"))
    }

    /// Whether only white space is left.
    pub fn is_at_end(&mut self) -> bool {
        self.input.is_at_end()
    }

    fn refuse(&self, reason: impl Display) -> ! {
        end(self.status, format_args!("{}, {}", self.name, reason))
    }
}

fn end(status: i32, reason: impl Display) -> ! {
    eprintln!("{reason}");
    exit(status)
}

/// Runs a validator: `parse` must read all of stdin.
///
/// ```no_run
/// grundy::kit::validate(|input| {
///     let n = input.line_of(1..=100);
///     input.line(n, 1..=1000);
/// });
/// ```
pub fn validate(parse: impl FnOnce(&mut Strict)) {
    let mut text = Vec::new();
    if let Err(cause) = std::io::stdin().read_to_end(&mut text) {
        end(JUDGE_ERROR, format_args!("cannot read the input: {cause}"));
    }
    let mut input = Strict::new(text);
    parse(&mut input);
    input.require(input.is_at_end(), "the end of the input");
}

/// Runs a checker. `judge` gets the input, the solution's output and the stored answer. `Err` is
/// a wrong answer, and so is output that it leaves unread.
///
/// ```no_run
/// grundy::kit::check(|input, output, _answer| {
///     let n: u64 = input.read();
///     let factor = output.read_within(2..=n);
///     if n % factor == 0 { Ok(()) } else { Err(format!("{factor} does not divide {n}")) }
/// });
/// ```
pub fn check(judge: impl FnOnce(&mut Reader, &mut Reader, &mut Reader) -> Result<(), String>) {
    let mut input = Reader::of_argument(1, "the input", JUDGE_ERROR);
    let mut output = Reader::of_argument(2, "the output", WRONG_ANSWER);
    let mut answer = Reader::of_argument(3, "the answer", JUDGE_ERROR);
    if let Err(reason) = judge(&mut input, &mut output, &mut answer) {
        end(WRONG_ANSWER, reason);
    }
    if !output.is_at_end() {
        output.input.read_bytes();
        output.refuse(output.input.mistake(&"the end of the output"));
    }
}

/// Runs an interactor. `talk` gets the case's input and what the solution says, and speaks to the
/// solution with `println!`. `Err` is a wrong answer.
///
/// ```no_run
/// grundy::kit::interact(|input, solution| {
///     let n: u64 = input.read();
///     println!("{n}");
///     if solution.read::<u64>() == n { Ok(()) } else { Err("no echo".into()) }
/// });
/// ```
pub fn interact(talk: impl FnOnce(&mut Reader, &mut Reader) -> Result<(), String>) {
    reject_if_unheard();
    let mut input = Reader::of_argument(1, "the input", JUDGE_ERROR);
    let mut solution =
        Reader { input: Input::stdin(), name: "the solution's output", status: WRONG_ANSWER };
    if let Err(reason) = talk(&mut input, &mut solution) {
        end(WRONG_ANSWER, reason);
    }
}

/// `println!` panics if the solution has left, and that is the solution's fault.
pub(super) fn reject_if_unheard() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if panic.to_string().contains("failed printing to stdout") {
            end(WRONG_ANSWER, "the solution stopped reading too early");
        }
        usual(panic);
    }));
}
