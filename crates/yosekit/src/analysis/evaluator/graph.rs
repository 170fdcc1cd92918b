//! A position as a *common fate graph* (Graepel and others, 2001): each empty point is a node, and so is each chain.
//!
//! The rules of Go need no more than this graph. It has half as many nodes as a late board has points, it is the same
//! however the board is turned, and the two ends of a long chain are neighbours in it.

use smallvec::SmallVec;

use crate::analysis::grid::{Board, Cell, Chain, SPOTS, Set, Spot};
use crate::analysis::life::eyes::is_killing_shape;
use crate::analysis::life::ladder;
use crate::board::Colour;

/// The kinds of feature. Each has some values, and each value has a number of its own below [`FEATURES`].
#[derive(Clone, Copy)]
enum Feature {
    /// The cells on two opposite sides of an empty point.
    Line,
    /// The cells on two adjacent sides of an empty point, and the one between them.
    Corner,
    /// Its distances from the two nearest edges.
    Height,
    /// For each side, the liberties of her stone there, and what it would capture.
    Move,
    /// For each side, whether her stone there would start a ladder that works.
    Atari,
    /// A chain's owner with its liberties.
    Liberties,
    /// Its owner with its size, and whether capturing it would give only one eye.
    Size,
    /// Its owner, if a ladder captures it.
    Ladder,
}

/// The first number of each kind of feature, and the end.
const FIRSTS: [usize; 9] = [0, 16, 80, 96, 138, 140, 156, 192, 194];
pub const FEATURES: usize = FIRSTS[8];

impl Feature {
    fn of(self, value: usize) -> u8 {
        debug_assert!(FIRSTS[self as usize] + value < FIRSTS[self as usize + 1]);
        (FIRSTS[self as usize] + value) as u8
    }
}

pub struct Node {
    /// The empty point, or the stones of the chain.
    pub points: Set,
    pub features: SmallVec<[u8; 16]>,
    pub neighbours: SmallVec<[u16; 8]>,
    /// The nodes at the corners of an empty point.
    pub diagonals: SmallVec<[u16; 8]>,
}

/// A position as the side to play sees it.
pub struct Graph {
    /// The empty points come first.
    pub nodes: Vec<Node>,
    pub empty_points: usize,
}

impl Graph {
    pub fn new(board: &Board, colour: Colour) -> Self {
        let chains = || board.chains_in(board.all);
        let parts = board.empty.into_iter().map(Set::from).chain(chains().map(|chain| chain.stones));
        let (mut index, mut nodes) = ([u16::MAX; SPOTS], Vec::with_capacity(board.all.len()));
        for points in parts {
            points.into_iter().for_each(|spot| index[spot.index()] = nodes.len() as u16);
            let (features, neighbours, diagonals) = Default::default();
            nodes.push(Node { points, features, neighbours, diagonals });
        }
        let (empty_points, mut scratch) = (board.empty.len(), board.clone());
        for (node, spot) in nodes.iter_mut().zip(board.empty) {
            node.features = point_features(board, spot, colour);
            node.neighbours = distinct(&index, spot.neighbours());
            node.diagonals = distinct(&index, spot.diagonals());
        }
        for (place, chain) in (empty_points..).zip(chains()) {
            let side = usize::from(!chain.stones.meets(board.stones(colour)));
            nodes[place].features = chain_features(chain, side);
            nodes[place].neighbours = distinct(&index, chain.halo - chain.stones);
            if let Some(spot) = ladder::capturing_move(&mut scratch, chain) {
                nodes[place].features.push(Feature::Ladder.of(side));
                let (atari, feature) =
                    (&mut nodes[usize::from(index[spot.index()])], Feature::Atari.of(side));
                if !atari.features.contains(&feature) {
                    atari.features.push(feature);
                }
            }
        }
        Self { nodes, empty_points }
    }
}

/// The nodes of those spots that are on the board.
fn distinct(index: &[u16; SPOTS], spots: impl IntoIterator<Item = Spot>) -> SmallVec<[u16; 8]> {
    let mut nodes = SmallVec::new();
    for node in spots.into_iter().map(|spot| index[spot.index()]) {
        if node != u16::MAX && !nodes.contains(&node) {
            nodes.push(node);
        }
    }
    nodes
}

fn point_features(board: &Board, spot: Spot, colour: Colour) -> SmallVec<[u8; 16]> {
    let cell = |spot| match board.cell(spot) {
        stone @ (Cell::Black | Cell::White) => usize::from(stone != colour.into()),
        other => other as usize,
    };
    let pair = |one: usize, other: usize| 4 * one.min(other) + one.max(other);
    let (sides, corners) = (spot.neighbours().map(cell), spot.diagonals().map(cell));
    let height = |step: i16| {
        let is_inside =
            |steps: &i16| [step, -step].iter().all(|step| board.cell(spot.plus(step * steps)) != Cell::Edge);
        (1..=3).take_while(is_inside).count()
    };
    let mut features = SmallVec::new();
    features.extend((0..2).map(|side| Feature::Line.of(pair(sides[side], sides[side + 2]))));
    features.extend(
        (0..4).map(|side| Feature::Corner.of(4 * pair(sides[side], sides[(side + 1) % 4]) + corners[side])),
    );
    features.push(Feature::Height.of(pair(height(Spot::step(1, 0)), height(Spot::step(0, 1)))));
    for (side, mover) in [colour, colour.opponent()].into_iter().enumerate() {
        let (chain, captured) = board.try_move(spot, mover);
        let liberties = if board.ko == Some((spot, mover)) { 0 } else { chain.liberties.min(6) };
        features.push(Feature::Move.of(21 * side + usize::from(3 * liberties + captured.min(2))));
    }
    features
}

fn chain_features(chain: &Chain, side: usize) -> SmallVec<[u8; 16]> {
    let size = [1, 2, 3, 4, 5, 6, 9, 15].iter().filter(|&&most| chain.size > most).count();
    let is_killing = chain.size <= 6 && is_killing_shape(chain.stones);
    SmallVec::from_slice(&[
        Feature::Liberties.of(8 * side + usize::from(chain.liberties.min(8)) - 1),
        Feature::Size.of(18 * side + 2 * size + usize::from(is_killing)),
    ])
}
