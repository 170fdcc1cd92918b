//! Answers on random boards: they always come, add up, and do not depend on how the board is turned.

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use yosekit::Cancel;
use yosekit::analysis::{Analyst, Doubt, Grade};
use yosekit::board::{Colour, Game, Point, Position, Rules, Size};

use crate::control;

pub fn random_game(random: &mut ChaCha8Rng) -> Game {
    let size = Size::new(random.random_range(1..=9), random.random_range(1..=9)).unwrap();
    let mut game = Game::from(Position::empty(size).unwrap());
    for _ in 0..random.random_range(0..=2 * size.points()) {
        // An illegal move leaves the game as it was.
        _ = game.play(game.to_play(), size.all_points().choose(random));
    }
    game.with_rules([Rules::Japanese, Rules::Chinese][random.random_range(0..2)])
}

/// The position turned by a quarter, with the colours swapped.
fn turned(position: &Position) -> Position {
    let size = position.size();
    let mut turned = Position::empty(size.transposed()).unwrap();
    for point in size.all_points() {
        let image = Point::new(point.y(), size.columns() - 1 - point.x());
        turned.set(image, position.stone(point).map(Colour::opponent)).unwrap();
    }
    turned
}

#[test]
fn turning_the_board_and_swapping_the_colours_changes_only_the_sign() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..40 {
        let (game, control) = (random_game(&mut random), control().with_node_limit(100_000));
        let answer = |position: Position, to_play| {
            let game = Game::from(position).with_to_play(to_play).with_rules(game.rules());
            let analysis = Analyst::new(game).unwrap().analyse(&control);
            let swings: Vec<_> = analysis.plays.into_iter().map(|play| play.swing).collect();
            (analysis.result, (analysis.grade, analysis.dead.len(), analysis.line.len(), swings))
        };
        let (result, rest) = answer(game.position().clone(), Colour::Black);
        assert_eq!(answer(turned(game.position()), Colour::White), (-result, rest), "{}", game.position());
    }
}

#[test]
fn every_answer_is_repeatable_and_has_a_legal_line() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..40 {
        let (mut game, control) = (random_game(&mut random), control().with_node_limit(100_000));
        let analyst = Analyst::new(game.clone()).unwrap();
        let analysis = analyst.score(&control);
        assert_eq!(analysis, analyst.score(&control));
        assert!(analysis.lower <= analysis.result && analysis.result <= analysis.upper);
        assert_eq!(analysis.doubts.is_empty(), analysis.grade != Grade::Estimate);
        analysis.line.iter().for_each(|played| game.play(played.colour, played.point).unwrap());
        assert_eq!(game.position(), &analysis.count.position);
        let [black, white] = analysis.sums().pop().unwrap().1.map(|total| total.parse::<f64>().unwrap());
        assert_eq!(black - white != analysis.result, analysis.doubts.contains(&Doubt::Forecast));
        assert!(analysis.lower <= black - white && black - white <= analysis.upper);
    }
}

#[test]
fn a_review_does_not_depend_on_the_threads() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let game =
        std::iter::repeat_with(|| random_game(&mut random)).find(|game| game.move_number() > 30).unwrap();
    let review = |threads| {
        let control = control().with_node_limit(600_000).with_threads(threads);
        Analyst::new(game.clone()).unwrap().review(Some(game.move_number() - 24), &control).unwrap()
    };
    assert_eq!(review(1), review(3));
}

#[test]
fn an_opening_is_told_so_and_a_stopped_reading_still_answers() {
    let mut game = Game::from(Position::empty("19".parse().unwrap()).unwrap());
    for name in ["Q16", "D4", "Q3", "D17", "R10"] {
        game.play(game.to_play(), Some(name.parse().unwrap())).unwrap();
    }
    let (analyst, cancel) = (Analyst::new(game).unwrap(), Cancel::default());
    let analysis = analyst.analyse(&control().with_node_limit(200_000));
    assert!(analysis.doubts.contains(&Doubt::TooEarly) && !analysis.is_finished);
    cancel.cancel();
    assert!(analyst.analyse(&control().with_cancel(cancel)).doubts.contains(&Doubt::StoppedEarly));
}

#[test]
fn a_lone_stone_does_not_own_the_board() {
    let mut game = Game::from(Position::empty("9".parse().unwrap()).unwrap());
    game.play(Colour::Black, Some("E5".parse().unwrap())).unwrap();
    let analysis = Analyst::new(game).unwrap().analyse(&control());
    assert_eq!((analysis.grade, &analysis.doubts[0]), (Grade::Estimate, &Doubt::TooEarly));
    assert!(analysis.result < 40.0, "{analysis}");
}
