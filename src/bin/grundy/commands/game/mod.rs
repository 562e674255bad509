//! `grundy game`

mod guess;
mod period;
mod play;
mod rows;
mod rules;
mod solve;
mod values;

use super::Status;
use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Print the values of small positions, and the pattern in them
    Values(values::Arguments),
    /// Guess a formula for a table of Grundy values, or of wins and losses
    Guess(guess::Arguments),
    /// Find the period of the values, and prove it
    Period(period::Arguments),
    /// Say who wins a position, why, and how
    Solve(solve::Arguments),
    /// Play against perfect play
    Play(play::Arguments),
}

impl Action {
    pub fn run(self) -> Result<Status> {
        // Partizan values recurse as deep as their forms are.
        crate::util::parallel::with_large_stack(|| match self {
            Action::Values(arguments) => arguments.run(),
            Action::Guess(arguments) => arguments.run(),
            Action::Period(arguments) => arguments.run(),
            Action::Solve(arguments) => arguments.run(),
            Action::Play(arguments) => arguments.run(),
        })??;
        Ok(Status::Success)
    }
}
