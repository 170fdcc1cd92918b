//! Makes positions for a round of training of the evaluator. `docs/networks.md` explains it.
//!
//! `cargo run --release --features training --example evaluator_positions -- FOLDER` reads the 19x19 games in FOLDER,
//! as SGF, and prints a line of JSON for each position.

use std::error::Error;
use std::{env, fs};

use rand::SeedableRng;
use rand::rngs::SmallRng;
use yosekit::analysis::training::positions;
use yosekit::board::{Komi, Record, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args().nth(1).ok_or("give a folder of games")?;
    let mut random = SmallRng::from_os_rng();
    for entry in fs::read_dir(folder)? {
        let record = Record::read(&fs::read(entry?.path())?, None)?;
        let (game, _) = record.game(Some(Rules::Japanese), Some(Komi::default()))?;
        positions(&game, &mut random).iter().for_each(|position| println!("{position}"));
    }
    Ok(())
}
