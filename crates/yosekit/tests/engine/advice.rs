//! The moves that are advised for play.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use yosekit::Cancel;
use yosekit::analysis::{Analyst, Doubt};
use yosekit::board::{Colour, Game, Point};

use crate::invariance::random_game;
use crate::{analyst, control, game};

const HANE: &str = "...XO...\n...XO...\nXXXXOOOO\n..XXOO..\n...XO...\n........\n";

/// The game after both sides have followed the advice until they passed.
fn played_out(mut game: Game) -> Game {
    let mut passes = 0;
    while passes < 2 {
        let point = Analyst::new(game.clone()).unwrap().advise(&control()).point;
        game.play(game.to_play(), point).unwrap();
        passes = if point.is_none() { passes + 1 } else { 0 };
    }
    game
}

#[test]
fn following_the_advice_gives_the_result_of_best_play() {
    for colour in [Colour::Black, Colour::White] {
        let start = game(HANE, colour);
        let best = Analyst::new(start.clone()).unwrap().analyse(&control()).result;
        assert_eq!(Analyst::new(played_out(start)).unwrap().score(&control()).result, best);
    }
}

#[test]
fn life_and_death_come_before_a_small_play() {
    let diagram = "...XO....\nXXXXO....\nOOOOOOOOO\n.........\nOOOOOOOOO\nXXXXXXXX.\n.........\n.........\n";
    for colour in [Colour::Black, Colour::White] {
        let advice = Analyst::new(game(diagram, colour)).unwrap().advise(&control());
        assert_eq!((advice.point, advice.doubts), (Some("B8".parse::<Point>().unwrap()), vec![]));
    }
}

#[test]
fn advice_is_legal_and_repeatable_under_any_limit() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for nodes in [1, 1_000, 30_000, 300_000].into_iter().cycle().take(24) {
        let (mut game, control) = (random_game(&mut random), control().with_node_limit(nodes));
        let analyst = Analyst::new(game.clone()).unwrap();
        let advice = analyst.advise(&control);
        assert_eq!(advice, analyst.advise(&control));
        game.play(game.to_play(), advice.point).unwrap();
    }
}

#[test]
fn a_cancelled_reading_says_so_and_still_names_a_move() {
    let cancel = Cancel::default();
    cancel.cancel();
    let advice = analyst(HANE).advise(&control().with_cancel(cancel));
    assert!(advice.point.is_some() && advice.doubts == [Doubt::StoppedEarly], "{advice:?}");
}
