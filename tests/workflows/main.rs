//! Whole tasks in a workspace, and programs that misbehave. They need g++ and Python.

mod checkers;
mod heuristics;
mod imports;
mod in_place;
mod packages;
mod practice;
mod processes;
mod scores;
mod stress;
#[path = "../support/mod.rs"]
mod support;
mod upgrades;
mod workspaces;
