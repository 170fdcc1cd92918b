//! Shapes whose value or status every endgame book gives.

use std::sync::Mutex;

use yosekit::analysis::{Analyst, Doubt, Grade, Play, Review};
use yosekit::board::{Colour, Game, Komi, Point, Record, Rules};
use yosekit::endgame::Kind;

use crate::{analyst, control, game};

fn points(names: &str) -> Vec<Point> {
    itertools::sorted(names.split_whitespace().map(|name| name.parse().unwrap())).collect()
}

fn first_line_play(third_row: &str) -> Play {
    let diagram =
        format!("{}XXXXXXOOOOOOO\n{third_row}\n.....XO......\n.............\n", ".....XO......\n".repeat(5));
    analyst(&diagram).play_at(&points("G1"), &control()).unwrap()
}

#[test]
fn a_hane_is_gote_where_both_sides_are_solid() {
    let play = first_line_play("XXXXXXOOOOOOO");
    assert_eq!((play.swing.to_string(), play.kind), ("2".into(), Kind::Gote));
    assert_eq!(
        play.black_line
            .iter()
            .flat_map(|played| played.point)
            .map(|point| point.to_string())
            .collect::<Vec<_>>(),
        ["G1", "H1", "F1"]
    );
}

#[test]
fn a_hane_is_sente_where_a_cut_would_follow() {
    let play = first_line_play("XXXXXXO......");
    assert_eq!((play.move_value.to_string(), play.kind), ("3".into(), Kind::Sente(Colour::Black)));
}

#[test]
fn a_gote_moves_the_count_either_way_and_a_sente_leaves_it() {
    for (third_row, counts, stops) in
        [("XXXXXXOOOOOOO", ["1", "-1"], ["1", "-1"]), ("XXXXXXO......", ["0", "-3"], ["0", "-3"])]
    {
        let play = first_line_play(third_row);
        assert_eq!([&play.black_count, &play.white_count].map(ToString::to_string), counts);
        let thermograph = play.thermograph.unwrap();
        assert_eq!(
            [Colour::Black, Colour::White].map(|first| thermograph.wall(first)[0].result.to_string()),
            stops
        );
    }
}

#[test]
fn a_watched_review_grows_backwards_and_takes_nothing_back() {
    let record = Record::read(b"(;SZ[5]AB[ba:bd]AW[ca:ce];B[be];W[ea];B[];W[])", None).unwrap();
    let (analyst, seen) = (Analyst::new(record.game(None, None).unwrap().0).unwrap(), Mutex::new(Vec::new()));
    let watch = |review: &Review, first| seen.lock().unwrap().push((review.moves.clone(), first));
    let review = analyst.review_watched(Some(2), &control(), watch).unwrap();
    let expected: Vec<_> = (0..3).rev().map(|start| (review.moves[start..].to_vec(), 2)).collect();
    assert_eq!(seen.into_inner().unwrap(), expected);
}

const INVADED: &str = "\
..XO...
..XO.X.
..XO...
..XO...
..XO...
..XO...
..XO...
";

#[test]
fn a_dead_stone_counts_twice_by_territory_and_once_by_area() {
    let result = |rules, handicap| {
        let game = game(INVADED, Colour::Black).with_rules(rules).with_handicap(handicap);
        let analysis = Analyst::new(game.with_komi(Komi::new(0.5).unwrap())).unwrap().score(&control());
        assert_eq!((analysis.dead, analysis.is_finished), (points("F6"), true));
        analysis.result
    };
    assert_eq!(
        [Rules::Japanese, Rules::Korean, Rules::Chinese, Rules::Aga].map(|rules| result(rules, 0)),
        [-8.5, -8.5, -7.5, -7.5]
    );
    assert_eq!(
        [Rules::Japanese, Rules::Chinese, Rules::Aga].map(|rules| result(rules, 3)),
        [-8.5, -10.5, -9.5]
    );
}

#[test]
fn the_user_has_the_last_word_on_life_and_death() {
    let dead =
        |analyst: yosekit::Result<Analyst>| analyst.unwrap().score(&control().with_node_limit(300_000)).dead;
    assert!(!dead(analyst(INVADED).with_alive(&points("F6"))).contains(&points("F6")[0]));
    assert!(
        points("C1 C7").iter().all(|stone| dead(analyst(INVADED).with_dead(&points("C4"))).contains(stone))
    );
    assert_eq!(
        analyst(INVADED).with_dead(&points("A1")).unwrap_err().cause(),
        "A1 is empty, so it cannot be dead"
    );
}

#[test]
fn an_analysis_finds_the_seki_that_a_count_leaves_alone() {
    // Black's E2 makes a seki, which both players may well have overlooked.
    let analyst = analyst(".XO..\n.XO.X\n.XO..\n.XO..\n.XO..\n");
    assert_eq!(analyst.score(&control()).result, -6.0);
    let analysis = analyst.analyse(&control());
    assert!(
        !analysis.is_finished && analysis.result > 0.0 && analysis.count.seki.contains(&points("E4")[0]),
        "{analysis}"
    );
}

#[test]
fn two_passes_leave_stones_dead_that_one_more_move_would_save() {
    let mut game = game("...XO..OX..\n...XO..OXX.\n...XO..OOXX\n...XO...OOO\n...XO......\n", Colour::Black);
    let score = |game: &Game| Analyst::new(game.clone()).unwrap().score(&control());
    assert_eq!((score(&game).dead, score(&game).is_finished), (vec![], false));
    for colour in [Colour::Black, Colour::White] {
        game.play(colour, None).unwrap();
    }
    assert_eq!((score(&game).dead, score(&game).is_finished), (points("J4 J5 K3 K4 L3"), true));
}

#[test]
fn a_very_long_line_is_an_estimate_though_the_readings_agree() {
    let analyse = |pairs| {
        let diagram = "..XX.O.O.X.X.OO..\n..XX.OOO.XXX.OO..\n".repeat(pairs);
        analyst(&diagram).analyse(&control().with_node_limit(10_000_000))
    };
    assert_eq!(analyse(3).grade, Grade::Solved);
    let long = analyse(7);
    assert_eq!((long.grade, long.doubts), (Grade::Estimate, vec![Doubt::LongLine]));
}

#[test]
fn a_seki_has_no_territory() {
    let diagram = "\
.OOOO.XO.O.
XXXXXXXOOOO
OOOOOOOO.O.
XXXXXXXXOOO
.......XXXX
...........
";
    let analysis = analyst(diagram).score(&control());
    assert_eq!(analysis.dead, []);
    assert!(points("B6 A5").iter().all(|stone| analysis.count.seki.contains(stone)));
    assert!(!analysis.count.black.territory.contains(&points("A6")[0]));
}

/// A white group in the upper left corner, with this top row.
fn corner_group(top: &str) -> String {
    format!("{top}.XO.\nXOOOXXXO.\n.OXXX.XO.\nOOX...XO.\nXXX...XO.\nXXXXXXXO.\nOOOOOOOO.\n")
}

#[test]
fn a_bent_four_in_the_corner_is_dead_as_it_stands() {
    for top in [".X.OX", "XX.OX"] {
        let diagram = corner_group(top);
        let analysis = analyst(&diagram).score(&control());
        assert_eq!(analysis.dead, points("A4 B4 B5 B6 C6 D6 D7"));
        assert!(analysis.line.is_empty() && analysis.count.seki.is_empty(), "{analysis:?}");
        let as_seki = analyst(&diagram).with_alive(&points("A6 B6 B7")).unwrap();
        assert_eq!(as_seki.score(&control()).dead, []);
    }
}

#[test]
fn a_bent_four_does_not_kill_a_group_with_another_eye() {
    let diagram = "XX.O.OXO.\nXOOOOOXO.\n.OXXXXXO.\nOOX...XO.\nXXX...XO.\nXXXXXXXO.\nOOOOOOOO.\n";
    assert_eq!(analyst(diagram).score(&control()).dead, points("A6 A7 B7"));
}

#[test]
fn a_dame_can_force_a_protective_move() {
    // Once White has filled D4, the stones on D2 and D3 are in atari and must connect at C2.
    let diagram = "\
...XO...
...XO...
..XXO...
XXOOO...
.XO.O...
.XOXO...
.X.XO...
.XXOO...
";
    let line = analyst(diagram).score(&control()).line;
    assert!(
        line.iter().any(|played| (played.colour, played.point) == (Colour::Black, Some(points("C2")[0]))),
        "{line:?}"
    );
}

#[test]
fn a_reading_that_is_cut_short_is_no_reason_to_pass() {
    let diagram = "...XO...\n...XO...\nXXXXOOOO\n..XXOO..\n.X.XO.O.\n........\n";
    let analysis = analyst(diagram).analyse(&control().with_node_limit(20));
    assert_eq!(analysis.grade, Grade::Estimate);
    assert!(analysis.best_move().is_some_and(|point| points("D1 E1").contains(&point)), "{analysis}");
}
