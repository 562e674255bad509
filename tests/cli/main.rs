//! Every solver on its samples, and the quick tests of the command. They need only Rust.

mod cases;
mod commands;
mod comparing;
mod docs;
mod each_command;
mod explorer;
mod guesses;
mod inputs;
mod layers;
mod rules;
mod samples;
#[path = "../support/mod.rs"]
mod support;
