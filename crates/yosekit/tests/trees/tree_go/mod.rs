mod oracle;

use std::time::Duration;

use oracle::{Literal, Multisets};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use yosekit::board::Colour;
use yosekit::tree::Tree;
use yosekit::tree_go::{self, Detail, Position, Score, Solution, Stop};
use yosekit::{Cancel, Control};

use crate::shapes::{all_trees, joined, random_tree, tree};

fn solve(tree: &Tree, detail: Detail) -> Solution {
    tree_go::solve(tree, detail, &Control::default())
}

/// The score at the end of the line, played by the rules.
#[track_caller]
fn replay(tree: &Tree, solution: &Solution) -> Score {
    let mut position = Position::new(tree);
    solution.line.iter().for_each(|&node| position.play(node).unwrap());
    assert!(solution.line_is_complete && position.is_over());
    Score::Exact(position.empty_count())
}

#[test]
fn the_contest_examples_and_the_traps_for_greedy_play() {
    for (text, score) in [
        ("{0,1,2,3,4,5}", 4),
        ("{0,0,2,0,4,5}", 1),
        ("{0,1,2,0,4,5,0,7,8}", 3),
        ("{0,0,1,1,2,2,3,3,4,4,5,5,6,6}", 8),
        ("{0}", 0),
        ("0,1,2,2,0,5,5", 2),
        ("0,1,2,3,4,0,6,7,6", 4),
        ("0,1,2,2,2,0,6,6,6", 3),
        ("0,1,2,3,4,1,6,6", 4),
        ("0,1,2,3,4,3,2,1,8,8,8", 6),
    ] {
        assert_eq!(solve(&Tree::parse(text).unwrap(), Detail::Score).score, Score::Exact(score), "{text}");
    }
}

#[test]
fn every_tree_of_up_to_11_nodes_agrees_with_the_literal_rules() {
    for parents in all_trees(11) {
        let (tree, mut oracle) = (tree(&parents), Literal::new(&parents));
        let solution = solve(&tree, Detail::Moves);
        let score = oracle.score(1, 0, true);
        assert_eq!((solution.score, replay(&tree, &solution)), (Score::Exact(score), Score::Exact(score)));
        assert_eq!(solution.moves.len(), parents.iter().filter(|&&parent| parent == 0).count());
        for first in &solution.moves {
            assert_eq!(first.score, Score::Exact(oracle.score(1 | 1 << first.node, 0, false)), "{parents:?}");
        }
        let mut stones = [1, 0];
        for (turn, node) in solution.line.iter().enumerate() {
            stones[turn % 2] |= 1 << node;
            assert_eq!(oracle.score(stones[0], stones[1], turn % 2 == 1), score, "{parents:?}");
        }
    }
}

#[test]
fn positions_after_any_legal_play_agree_with_the_literal_rules() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..300 {
        let parents = random_tree(11, &mut random);
        let (tree, mut oracle) = (tree(&parents), Literal::new(&parents));
        let (mut position, mut stones) = (Position::new(&tree), [1, 0]);
        while !position.is_over() {
            let is_black = position.to_play() == Colour::Black;
            let solution = position.solve(Detail::Moves, &Control::default());
            assert_eq!(solution.score, Score::Exact(oracle.score(stones[0], stones[1], is_black)));
            for first in solution.moves {
                let mut after = stones;
                after[usize::from(!is_black)] |= 1 << first.node;
                assert_eq!(first.score, Score::Exact(oracle.score(after[0], after[1], !is_black)));
            }
            let node = if is_black {
                position.frontier().choose(&mut random).unwrap()
            } else {
                random.random_range(0..11)
            };
            match position.play(node) {
                Ok(()) => stones[usize::from(!is_black)] |= 1 << node,
                Err(_) => position.pass().unwrap(),
            }
        }
    }
}

#[track_caller]
fn check_with_multisets(parents: &[usize]) {
    let (tree, mut oracle) = (tree(parents), Multisets::new(parents));
    let solution = solve(&tree, Detail::Moves);
    let mut score = |position: &Position| {
        Score::Exact(
            position.empty_count() - oracle.stones(position.frontier(), position.to_play() == Colour::Black),
        )
    };
    let mut position = Position::new(&tree);
    for first in &solution.moves {
        let mut after = position.clone();
        after.play(first.node).unwrap();
        assert_eq!(first.score, score(&after), "{parents:?}");
    }
    assert_eq!(solution.score, score(&position), "{parents:?}");
    for &node in &solution.line {
        position.play(node).unwrap();
        assert_eq!(solution.score, score(&position), "{parents:?}");
    }
}

#[test]
fn larger_trees_agree_with_plain_minimax() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for case in 0..600 {
        check_with_multisets(&random_tree(15 + case % 30, &mut random));
        let branch = random_tree(2 + case % 7, &mut random);
        check_with_multisets(&joined(
            vec![branch; 2 + case % 4].into_iter().chain([random_tree(8, &mut random)]),
        ));
    }
}

#[test]
fn paths_too_long_for_the_fixed_point_agree_with_plain_minimax() {
    let path = |length: usize| (0..length - 1).collect::<Vec<_>>();
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for case in 0..60 {
        let fork = joined([path(34 + case % 4), path(1 + case % 3)]);
        check_with_multisets(&joined([path(33 + case % 5), fork, random_tree(1 + case % 6, &mut random)]));
    }
}

#[test]
fn long_games_and_deep_trees_are_played_out() {
    let paths = (0..300).map(|extra| (0..100 + extra).collect());
    let copies = all_trees(5).into_iter().flat_map(|branch| vec![branch; 501]);
    for parents in [vec![0; 200_000], (0..200_000).collect(), joined(paths), joined(copies)] {
        let tree = tree(&parents);
        let solution = solve(&tree, Detail::Moves);
        assert_eq!((solution.stopped, replay(&tree, &solution)), (None, solution.score));
    }
}

#[test]
fn a_search_that_is_stopped_gives_an_interval_around_the_score() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let branch = |_| (0..40).map(|last| random.random_range(0..=last)).collect();
    let tree = tree(&joined((0..12).map(branch)));
    let whole = solve(&tree, Detail::Moves);
    let holds =
        |bounds: Score, score: Score| (bounds.lower()..=bounds.upper()).contains(&score.exact().unwrap());
    for checks in [0, 3, 8, 12] {
        let cancel = Cancel::default();
        let (switch, seen) = (cancel.clone(), std::sync::atomic::AtomicU32::new(0));
        let control = Control::default().with_cancel(cancel).with_progress(move |_| {
            if seen.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == checks {
                switch.cancel();
            }
        });
        let part = tree_go::solve(&tree, Detail::Moves, &control);
        assert_eq!(part.stopped, Some(Stop::Cancelled));
        assert!(holds(part.score, whole.score));
        assert!(part.moves.iter().zip(&whole.moves).all(|(part, whole)| holds(part.score, whole.score)));
    }
    let part = tree_go::solve(&tree, Detail::Line, &Control::default().with_time_limit(Duration::ZERO));
    assert_eq!(
        (part.stopped, part.score.exact(), part.line_is_complete),
        (Some(Stop::TimeLimit), None, false)
    );
}

#[test]
fn a_search_stops_when_memory_runs_short() {
    let tree = tree(&(0..100_000).map(|last| last / 2).collect::<Vec<_>>());
    let solution = tree_go::solve(&tree, Detail::Line, &Control::default().with_memory(1 << 20));
    assert_eq!(solution.stopped, Some(Stop::Memory));
}

#[test]
fn temperatures_follow_the_recurrence() {
    assert_eq!(tree_go::temperatures(&tree(&[0, 1, 2, 2, 2]))[1..], [1.0, 1.5, 0.0, 0.0, 0.0]);
}
