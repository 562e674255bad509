//! Turns other tools' problems into drafts. It writes nothing.

mod bare;
pub mod beside;
mod cms;
mod companion;
mod compete;
mod find;
mod hydro;
mod kattis;
mod keys;
mod library_checker;
mod listener;
mod luogu;
mod naming;
mod polygon;
mod settings_file;
mod shares;
mod source;
mod testlib;

pub use companion::Task;
pub use find::{Count, read};
pub use listener::{Arrival, Listener, PORTS};
