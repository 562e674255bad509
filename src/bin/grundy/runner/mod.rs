//! The one run behind every command: a request is resolved into a plan, cases are judged by it, and
//! a record comes out. It prints nothing.

mod audit;
mod plan;
mod record;
mod run;
mod solution;

pub use audit::Audit;
pub use plan::Request;
pub use record::Record;
pub use run::{Event, StoredCases};
pub use solution::Solution;
