//! Makes positions for KataGo to label, of the kinds that the lookahead meets.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Value, json};

use crate::analysis::evaluator::Evaluation;
use crate::analysis::evaluator::graph::Graph;
use crate::analysis::grid::{Board, Set, Spot};
use crate::analysis::life::{COLOURS, Status};
use crate::board::{Colour, Game, Point};

/// Some positions that could arise from the endgame of a 19x19 game. Each has a query for KataGo, and its graph.
pub fn positions(game: &Game, random: &mut impl Rng) -> Vec<Value> {
    let (mut game, is_late) = (game.clone(), random.random_ratio(2, 3));
    (0..random.random_range(0..if is_late { 20 } else { 50 })).for_each(|_| _ = game.undo());
    let (mut board, mut colour) = (Board::new(game.position()), game.to_play());
    if is_late {
        return vec![describe(&short_of_liberties(board, random), COLOURS[random.random_range(0..2)])];
    }
    let mut stretch = || {
        // The evaluator has most to learn where its lead changes from one move to the next.
        let (mut seen, mut before) = (Vec::new(), None);
        for _ in 0..random.random_range(6..12) {
            let Evaluation { lead, moves, .. } = Evaluation::new(&board, colour);
            let change = before.map_or(0.0, |before: f32| (before + lead + 1.0).abs().min(6.0));
            seen.push((board.clone(), colour, 0.3 + change));
            let &(spot, _) = moves.choose_weighted(random, |(_, share)| *share).ok()?;
            board.play(spot?, colour);
            (colour, before) = (colour.opponent(), Some(lead));
        }
        let (board, colour, _) = seen.choose_weighted(random, |(.., change)| change * change).ok()?;
        Some(describe(board, *colour))
    };
    std::iter::from_fn(&mut stretch).take(4).collect()
}

/// The board without a few stones near the boundary, and with dame filled though nobody protects herself. Real games
/// seldom show such faults, but a search must know them.
fn short_of_liberties(board: Board, random: &mut impl Rng) -> Board {
    let [black, white] = Status::guess(&board, [Set::EMPTY; 2], true).living;
    let near = (black & white.grown_in(board.all, 2)) | (white & black.grown_in(board.all, 2));
    let count = random.random_range(0..4);
    let removed = Set::from_iter((near & board.empty.grown()).into_iter().choose_multiple(random, count));
    let mut board = Board::with_stones(board.all, COLOURS.map(|colour| board.stones(colour) - removed));
    let mut living = [black - removed, white - removed];
    for _ in 0..random.random_range(3..30) {
        let colour = COLOURS[random.random_range(0..2)];
        let is_quiet = |&spot: &Spot| {
            let mut rivals = board.chains_in(Set::from(spot).grown() & board.stones(colour.opponent()));
            board.try_move(spot, colour).0.liberties > 1 && rivals.all(|chain| chain.liberties > 2)
        };
        let dame = board.empty & living[0].grown() & living[1].grown();
        if let Some(spot) = dame.into_iter().filter(is_quiet).choose(random) {
            board.play(spot, colour);
            living[colour as usize].insert(spot);
        }
    }
    board
}

/// In the query, the side to play is Black, and the komi makes the game even.
fn describe(board: &Board, colour: Colour) -> Value {
    let name = |spot| Point::from(spot).to_string();
    // A query can only tell of a ko by the move that took it.
    let (mut start, taken) = (board.clone(), board.ko.and(board.moves().next()));
    taken.inspect(|_| start.undo());
    let [own, other] = [colour, colour.opponent()].map(|side| start.stones(side));
    let stones =
        own.into_iter().map(|spot| ("B", name(spot))).chain(other.into_iter().map(|spot| ("W", name(spot))));
    // Japanese rules do not count the stones that were played, and a lead of the evaluator's does.
    let played = own.len() as f32 - other.len() as f32 - f32::from(taken.is_some());
    let komi = (Evaluation::new(board, colour).lead - played).floor().clamp(-140.0, 140.0) + 0.5;
    let nodes = Graph::new(board, colour).nodes.into_iter().map(|node| {
        json!({
            "points": Vec::from_iter(node.points.into_iter().map(name)),
            "features": &node.features[..],
            "neighbours": &node.neighbours[..],
            "diagonals": &node.diagonals[..],
        })
    });
    json!({
        "query": {
            "initialStones": Vec::from_iter(stones),
            "initialPlayer": if taken.is_some() { "W" } else { "B" },
            "moves": Vec::from_iter(taken.map(|(spot, _)| ("W", name(spot)))),
            "komi": komi,
        },
        "even": played + komi,
        "empty_points": board.empty.len(),
        "nodes": Vec::from_iter(nodes),
    })
}
