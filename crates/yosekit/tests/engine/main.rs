//! The analysis of real games, against plain oracles and known shapes.

mod advice;
mod corridors;
mod forms;
mod invariance;
mod proofs;
mod shapes;
mod sizes;

use std::time::Duration;

use yosekit::Control;
use yosekit::analysis::Analyst;
use yosekit::board::{Colour, Game, Record};

/// Only nodes limit a test, so it does the same on a busy machine.
fn control() -> Control {
    Control::default().with_threads(1).with_time_limit(Duration::from_secs(3600)).with_node_limit(3_000_000)
}

fn game(diagram: &str, to_play: Colour) -> Game {
    Game::from(Record::read(diagram.as_bytes(), None).unwrap().position().clone()).with_to_play(to_play)
}

fn analyst(diagram: &str) -> Analyst {
    Analyst::new(game(diagram, Colour::Black)).unwrap()
}
