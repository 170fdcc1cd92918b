//! The sizes of plays between safe walls, against the exact solver of composed endgames.

use num_traits::{One, Signed, Zero};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use yosekit::analysis::{Analyst, Play};
use yosekit::board::{Game, Record};
use yosekit::endgame::{Endgame, Fraction, Kind, Value, parse_points};

use crate::{analyst, control};

/// The play in three rows of four points on the upper edge, and its exact value, unless the position is illegal.
/// Both walls have eyes, so here the exact solver's rule holds on the real board.
fn valued(rows: &[String]) -> Option<(Play, Value)> {
    let top: String = rows.iter().map(|row| format!("XX{row}OO\n")).collect();
    let diagram = top + &"XXXXOOOO\n.X.XO.O.\n".repeat(2);
    let record = Record::read(diagram.as_bytes(), None).unwrap();
    let points = parse_points("C5:F7", record.position().size()).unwrap();
    let analyst = Analyst::new(Game::from(record.position().clone())).ok()?;
    let solution = Endgame::from_record(&record, &points).unwrap().solve(&control()).unwrap();
    let play = analyst.play_at(&points, &control().with_node_limit(300_000)).unwrap();
    Some((play, solution.regions()[0].value()?.clone()))
}

/// The reading is selective, and knows no ko threats, while the exact solver counts those in the region. So a rare
/// value may differ by a fraction.
#[test]
fn random_plays_have_the_exact_solvers_swing() {
    let (mut random, mut fractions, mut misses) = (ChaCha8Rng::seed_from_u64(1), 0, Vec::new());
    for _ in 0..200 {
        let mut point = |odds: &str| char::from(*odds.as_bytes().choose(&mut random).unwrap());
        let rows =
            [(); 3].map(|()| ["XX...O", "XX...OO", "XX...OO", "X...OO"].map(&mut point).iter().collect());
        let Some((play, value)) = valued(&rows) else { continue };
        // A settled place has the swing -2 by area, and 0 by territory.
        let error = (&play.swing - value.swing().max(Fraction::default())).abs();
        assert!(error < Fraction::one(), "{rows:?}: {} for {value}", play.swing);
        misses.extend((!error.is_zero()).then_some(rows));
        fractions += usize::from(!play.swing.is_integer());
    }
    assert!(fractions >= 50 && misses.len() <= 5, "{fractions} fractions, and the misses {misses:?}");
}

#[test]
fn a_ko_that_only_follows_later_leaves_its_third() {
    for (rows, swing) in [(["XXX.", "..O.", "XXXO"], "5/3"), ([".X..", "..OO", "XXXX"], "7/3")] {
        let (play, value) = valued(&rows.map(String::from)).unwrap();
        assert_eq!((play.swing.to_string(), play.kind), (swing.into(), Kind::Gote));
        assert_eq!(play.swing, value.swing());
    }
}

#[test]
fn a_half_point_ko_is_a_play_of_the_whole_board() {
    let eyes = ".XXXXOOOO.\n";
    let plays = analyst(&format!("{eyes}XXXXO.OOOO\n{eyes}XXXXXOOOOO\n{eyes}")).analyse(&control()).plays;
    assert_eq!((plays.len(), plays[0].move_value.to_string(), plays[0].kind), (1, "1/3".into(), Kind::Ko));
}

#[test]
fn stones_in_a_snapback_are_dead_without_being_captured() {
    // After Black's throw-in at B6, White can only capture it at A6, and Black takes back.
    let diagram = "..OOOOO.\nOOXXOOOO\nXXXXOOO.\n.X.XOOOO\nXXXXOOO.\n.X.XOOOO\n";
    let record = Record::read(diagram.as_bytes(), None).unwrap();
    let points = parse_points("A5:B6", record.position().size()).unwrap();
    let play = analyst(diagram).play_at(&points, &control()).unwrap();
    let exact = Endgame::from_record(&record, &points).unwrap().solve(&control()).unwrap();
    assert_eq!(play.swing, exact.regions()[0].value().unwrap().swing());
    assert_eq!((play.swing.to_string(), play.black_line[0].point), ("6".into(), Some("B6".parse().unwrap())));
}
