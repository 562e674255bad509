//! The one run behind every command: a request is resolved into a plan, cases are judged by it, and
//! a record comes out. It prints nothing.

mod audit;
mod comparison;
mod hint;
mod plan;
mod record;
mod run;
mod scoring;
mod solution;

pub use audit::Audit;
pub use comparison::require_same;
pub use plan::Plan;
pub use plan::Request;
pub use record::Record;
pub use run::{Event, StoredCases};
pub use scoring::{GroupRecord, Scores};
pub use solution::Solution;
