//! Runs a program on cases and gives verdicts. It prints nothing.

mod against_answer;
mod case;
mod check;
mod compare;
mod crash;
mod dialogue;
mod excerpt;
mod explain;
mod marks;
mod passes;
mod record;
mod sanitizer;
pub mod scorer;
mod scratch;
mod work_folder;

pub use case::{Judge, Task};
pub use check::OutputCheck;
pub use dialogue::Transcript;
pub use excerpt::{Diff, Excerpt};
pub use passes::Passes;
pub use record::{CaseRecord, Keep};
pub use scratch::Scratch;
pub use work_folder::{NamedFiles, WorkFolder};
