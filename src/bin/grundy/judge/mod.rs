//! Runs a program on cases and gives verdicts. It prints nothing.

mod case;
mod check;
mod compare;
mod crash;
mod dialogue;
mod excerpt;
mod explain;
mod report;
mod scratch;
mod subtests;
mod work_folder;

pub use case::Judge;
pub use check::OutputCheck;
pub use dialogue::{Side, Transcript};
pub use excerpt::{Diff, Excerpt};
pub use report::{CaseReport, Keep, ProblemReport};
pub use scratch::Scratch;
pub use work_folder::{NamedFiles, WorkFolder};
