//! Whole tasks in a workspace, and programs that misbehave. They need g++ and Python.

mod checkers;
mod imports;
mod packages;
mod practice;
mod processes;
mod stress;
#[path = "../support/mod.rs"]
mod support;
mod upgrades;
mod workspaces;
