//! The moves that a playout's players see at a glance.

use smallvec::SmallVec;

use super::eyes::{is_flawed, vital_point};
use crate::analysis::grid::{Board, Cell, Set, Spot};
use crate::board::Colour;

pub type Moves = SmallVec<[Spot; 16]>;

/// The one empty neighbour of a spot that `colour` otherwise surrounds, if closing it would make a true eye.
#[inline(always)]
pub fn closing(board: &Board, spot: Spot, colour: Colour) -> Option<Spot> {
    let mut open = spot
        .neighbours()
        .into_iter()
        .filter(|&next| ![colour.into(), Cell::Edge].contains(&board.cell(next)));
    let exit = open.next().filter(|&exit| board.cell(exit) == Cell::Empty && open.next().is_none())?;
    has_true_corners(board, spot, colour).then_some(exit)
}

/// A playout knows no dead stones, so each of the opponent's counts against an eye.
#[inline(always)]
fn has_true_corners(board: &Board, spot: Spot, colour: Colour) -> bool {
    !is_flawed(board, spot, |diagonal| board.cell(diagonal) == colour.opponent().into())
}

/// Whether a move is legal, and does not put its own stones in atari.
#[inline(always)]
pub fn is_sound(board: &Board, spot: Spot, colour: Colour) -> bool {
    board.is_legal(spot, colour) && {
        let (chain, captured) = board.try_move(spot, colour);
        chain.liberties > 1 || captured > 0
    }
}

/// Whether a move leaves a chain of three liberties with two, and captures nothing.
#[inline(always)]
pub fn is_cramping(board: &Board, spot: Spot, colour: Colour) -> bool {
    board.chains_beside(spot, colour).ids().iter().any(|&id| board.chain_by_id(id).liberties == 3) && {
        let (chain, captured) = board.try_move(spot, colour);
        (chain.liberties, captured) == (2, 0)
    }
}

/// Whether a spot is an eye that its owner has no reason to fill.
#[inline(always)]
pub fn is_eye(board: &Board, spot: Spot, colour: Colour) -> bool {
    if !spot.neighbours().iter().all(|&next| [colour.into(), Cell::Edge].contains(&board.cell(next))) {
        return false;
    }
    let chains = board.chains_beside(spot, colour);
    chains.ids().len() == 1
        || has_true_corners(board, spot, colour)
            && chains.ids().iter().all(|&id| board.chain_by_id(id).liberties > 1)
}

/// Moves that save a chain which the last move put in atari.
#[inline(always)]
pub fn escapes(board: &Board, last: Spot, colour: Colour) -> Moves {
    let mut moves = Moves::new();
    for &id in board.chains_beside(last, colour).ids() {
        let chain = board.chain_by_id(id);
        if chain.liberties == 1 {
            let captors = board.chains_in(chain.halo - chain.stones).filter(|captor| captor.liberties == 1);
            moves.extend(captors.flat_map(|captor| captor.halo & board.empty));
            moves.extend(
                (chain.halo & board.empty)
                    .into_iter()
                    .filter(|&spot| board.try_move(spot, colour).0.liberties > 1),
            );
        }
    }
    moves
}

/// The capture of the last move, if that put itself in atari.
#[inline(always)]
pub fn captures(board: &Board, last: Spot) -> Moves {
    let chain = board.chain(last);
    if chain.liberties == 1 { (chain.halo & board.empty).into_iter().collect() } else { Moves::new() }
}

/// The capture of a chain that `colour`'s move before the last put in atari.
#[inline(always)]
pub fn follow_ups(board: &Board, colour: Colour) -> Moves {
    let Some((before, _)) = board.moves().nth(1).filter(|&(_, by)| by == colour) else { return Moves::new() };
    let prey = board.chains_beside(before, colour.opponent());
    let chains = prey.ids().iter().map(|&id| board.chain_by_id(id));
    chains.filter(|chain| chain.liberties == 1).flat_map(|chain| chain.halo & board.empty).collect()
}

/// The vital points of small eye spaces beside the last move.
#[inline(always)]
pub fn vital_points(board: &Board, last: Spot, colour: Colour) -> Moves {
    let beside = last.neighbours().into_iter().filter(|&spot| board.cell(spot) == Cell::Empty);
    beside
        .filter_map(|spot| vital_point_near(board, spot))
        .filter(|&spot| is_sound(board, spot, colour))
        .collect()
}

/// The vital point of the empty space around `spot`, if it has one and only one colour surrounds it.
#[inline(always)]
pub fn vital_point_near(board: &Board, spot: Spot) -> Option<Spot> {
    let cells = spot.neighbours().map(|neighbour| board.cell(neighbour));
    if !cells.contains(&Cell::Empty) || cells.contains(&Cell::Black) && cells.contains(&Cell::White) {
        return None;
    }
    let space = Set::from(spot).grown_in(board.empty, 3);
    let border = space.grown();
    let is_enclosed =
        || !(border.meets(board.stones(Colour::Black)) && border.meets(board.stones(Colour::White)));
    (border & board.empty == space && is_enclosed()).then(|| vital_point(space))?
}

/// Moves in a fight of chains with two liberties, at or beside the last move.
#[inline(always)]
pub fn races(board: &Board, last: Spot, colour: Colour) -> Moves {
    let mut moves = Moves::new();
    let ataris = |halo: Set| (halo & board.empty).into_iter().filter(|&spot| is_sound(board, spot, colour));
    for &id in board.chains_beside(last, colour).ids() {
        let chain = board.chain_by_id(id);
        if chain.liberties == 2 {
            let rivals = board.chains_in(chain.halo - chain.stones).filter(|rival| rival.liberties <= 2);
            moves.extend(rivals.flat_map(|rival| ataris(rival.halo)));
            moves.extend((chain.halo & board.empty).into_iter().filter(|&spot| {
                board.try_move(spot, colour).0.liberties > 2 && !is_eye(board, spot, colour)
            }));
        }
    }
    let chain = board.chain(last);
    if chain.liberties == 2 {
        // An atari is worth playing where the other liberty gives no way out.
        let liberties = chain.halo & board.empty;
        moves.extend(ataris(chain.halo).filter(|&spot| {
            let exit = (liberties - spot.into()).first().expect("the chain has two liberties");
            let run = board.try_move(exit, colour.opponent()).0;
            run.liberties - u16::from(run.halo.contains(spot)) <= 2
        }));
    }
    moves
}

/// Connections, cuts and blocks among the eight spots around the last move.
#[inline(always)]
pub fn shapes(board: &Board, last: Spot, colour: Colour) -> Moves {
    let (own, enemy) = (Cell::from(colour), Cell::from(colour.opponent()));
    let is_urgent = |spot: Spot| {
        let (sides, corners) =
            (spot.neighbours().map(|n| board.cell(n)), spot.diagonals().map(|n| board.cell(n)));
        // Corner `i` lies between the sides `i` and `i + 1`.
        (0..4).any(|i| {
            let (side, next, corner) = (sides[i], sides[(i + 1) % 4], corners[i]);
            let is_cutting_point =
                side == next && ((side, corner) == (own, enemy) || (side, corner) == (enemy, own));
            let is_block = side == enemy && (corner == own || corners[(i + 3) % 4] == own);
            let is_peeped =
                side == own && sides[(i + 2) % 4] == own && (next == enemy || sides[(i + 3) % 4] == enemy);
            is_cutting_point || is_block || is_peeped
        })
    };
    let around = last.neighbours().into_iter().chain(last.diagonals());
    around
        .filter(|&spot| board.cell(spot) == Cell::Empty && is_urgent(spot))
        .filter(|&spot| is_sound(board, spot, colour) && !is_eye(board, spot, colour))
        .collect()
}
