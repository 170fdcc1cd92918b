//! Single positions, and the share of all positions that is legal.

mod check;
mod density;
mod estimate;
mod sample;

use crate::outcome::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Density(density::Density),
    Estimate(estimate::Estimate),
    Sample(sample::Sample),
    Check(check::Check),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Density(command) => command.run(),
            Self::Estimate(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Check(command) => command.run(),
        }
    }
}
