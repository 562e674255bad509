//! The catalogue, and a user's own problems. Nothing here overwrites what a user wrote.

mod cargo;
pub mod cases;
pub mod catalogue;
mod draft;
pub mod edit;
pub mod helper;
mod history;
mod identity;
mod importer;
mod index;
mod init;
mod ledger;
mod provenance;
mod root;
mod supplied;
pub mod template;
pub mod upgrade;

pub use draft::{Added, Content, Draft};
pub use history::{Coverage, Progress, Standing};
pub use importer::Importer;
pub use index::ProblemIndex;
pub use init::{Plan, init};
pub use provenance::Provenance;
pub use root::Workspace;
