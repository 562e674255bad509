//! Flags that several commands share. Each overrides what `problem.toml` says.

use crate::build::{Profile, Program};
use crate::judge::{Comparison, Mode, Tolerance};
use crate::limits::{Limits, Mebibytes, Seconds};
use crate::problem::Manifest;

#[derive(clap::Args, Default)]
pub struct BuildOptions {
    /// Build with overflow checks and assertions (C and C++: sanitizers)
    #[arg(long)]
    debug: bool,
}

impl BuildOptions {
    pub fn profile(&self) -> Profile {
        if self.debug { Profile::Debug } else { Profile::Optimised }
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Limits and comparison")]
pub struct RuleOptions {
    /// CPU time; wall time may reach twice this plus 1 s [default: the problem's, else 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Memory touched [default: the problem's, else 1024]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<Mebibytes>,
    /// The most that may be printed [default: 256]
    #[arg(long, value_name = "MIB")]
    output_limit: Option<Mebibytes>,
    /// How output is compared with the answer [default: tokens]
    #[arg(long, value_name = "MODE")]
    compare: Option<Mode>,
    /// Take capital and small letters as equal
    #[arg(long)]
    ignore_case: bool,
    /// Absolute or relative error allowed in numbers with a point or an exponent
    #[arg(long, value_name = "EPS")]
    tolerance: Option<Tolerance>,
}

impl RuleOptions {
    /// The limits for this program, and a note if it needed more than the problem allows.
    pub fn limits(&self, manifest: &Manifest, program: &Program) -> (Limits, Option<String>) {
        let stated = manifest.limits();
        let floor = program
            .memory_floor()
            .filter(|(floor, _)| self.memory_limit.is_none() && *floor > stated.memory);
        let limits = Limits {
            cpu: self.time_limit.map_or(stated.cpu, |limit| limit.0),
            memory: self
                .memory_limit
                .map(|limit| limit.0)
                .or(floor.map(|floor| floor.0))
                .unwrap_or(stated.memory),
            output: self.output_limit.map_or(stated.output, |limit| limit.0),
        };
        let note = |(floor, runtime)| {
            format!("the memory limit is raised from {} to {floor} for {runtime}", stated.memory)
        };
        (limits, floor.map(note))
    }

    pub fn comparison(&self, manifest: &Manifest) -> Comparison {
        Comparison {
            mode: self.compare.or(manifest.compare).unwrap_or_default(),
            ignore_case: self.ignore_case || manifest.ignore_case,
            tolerance: self.tolerance.or(manifest.tolerance),
        }
    }
}
