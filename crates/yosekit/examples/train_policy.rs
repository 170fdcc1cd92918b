//! One round of training for the policy of the analysis. `docs/networks.md` explains it.
//!
//! `cargo run --release --features training --example train_policy -- FOLDER WEIGHTS` reads the counted games in
//! FOLDER, as SGF, and writes new weights to the file WEIGHTS.

use std::error::Error;
use std::{env, fs};

use rand::SeedableRng;
use rand::rngs::SmallRng;
use yosekit::analysis::training::{learn, samples};
use yosekit::board::{Komi, Record, Rules};

const GAMES: usize = 16_000;
const EPOCHS: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, weights] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("give a folder of games, and a file for the weights".into());
    };
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    let (mut random, mut all) = (SmallRng::seed_from_u64(1), Vec::new());
    for path in paths.iter().take(GAMES) {
        let (game, _) =
            Record::read(&fs::read(path)?, None)?.game(Some(Rules::Japanese), Some(Komi::default()))?;
        all.extend(samples(&game, &mut random));
    }
    let report =
        |loss, hits| eprintln!("loss {loss:.3}, and the right favourite in {hits:.3} of the samples");
    Ok(fs::write(weights, learn(&mut all.iter().collect::<Vec<_>>(), EPOCHS, &mut random, report))?)
}
