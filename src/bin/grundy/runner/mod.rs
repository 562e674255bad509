//! A problem, a solution and rules in; a report out. It prints nothing.

mod audit;
mod rules;
mod solution;
mod test_run;

pub use audit::Audit;
pub use rules::Rules;
pub use solution::Solution;
pub use test_run::{Judged, Stage, TestRun};
