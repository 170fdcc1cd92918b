//! Reads ladders, which are too long for a policy to be trusted with every step.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::analysis::grid::{Board, Chain, Set, Spot};
use crate::board::Colour;

/// A ladder that branches this often is left to the search.
const MOST_ATARIS: usize = 100;

/// The move that captures a chain: the first atari of a ladder, or the last liberty of a chain that cannot run.
pub fn capturing_move(board: &mut Board, chain: &Chain) -> Option<Spot> {
    let (stone, mut ataris) = (chain.stones.first()?, MOST_ATARIS);
    let owner = if board.stones(Colour::Black).contains(stone) { Colour::Black } else { Colour::White };
    match chain.liberties {
        1 if !escapes(board, stone, owner, &mut ataris) => (chain.halo & board.empty).first(),
        2 => attack(board, stone, owner.opponent(), &mut ataris),
        _ => None,
    }
}

fn attack(board: &mut Board, stone: Spot, colour: Colour, ataris: &mut usize) -> Option<Spot> {
    let mut liberties: SmallVec<[Spot; 2]> = (board.chain(stone).halo & board.empty).into_iter().collect();
    // The atari from the open side, or else from the centre, is the likelier to work.
    // A wrong one can start a long ladder of its own.
    let room =
        |spot: Spot| [board.empty, board.all].map(|ground| (Set::from(spot).neighbours() & ground).len());
    liberties.sort_by_key(|&spot| Reverse(room(spot)));
    liberties.into_iter().find(|&spot| {
        *ataris > 0 && board.is_legal(spot, colour) && {
            *ataris -= 1;
            board.play(spot, colour);
            let is_caught = !escapes(board, stone, colour.opponent(), ataris);
            board.undo();
            is_caught
        }
    })
}

/// Whether the chain on `stone`, which was just put in atari, gets away.
fn escapes(board: &mut Board, stone: Spot, colour: Colour, ataris: &mut usize) -> bool {
    let chain = *board.chain(stone);
    let captors = board.chains_in(chain.halo - chain.stones).filter(|captor| captor.liberties == 1);
    let exits: Set = captors.fold(chain.halo, |exits, captor| exits | captor.halo) & board.empty;
    exits.into_iter().any(|spot| {
        board.is_legal(spot, colour) && {
            board.play(spot, colour);
            let is_free = match board.chain(stone).liberties {
                1 => false,
                2 => attack(board, stone, colour.opponent(), ataris).is_none(),
                _ => true,
            };
            board.undo();
            is_free
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Point, Record};

    fn capture(diagram: &str, stone: &str) -> Option<String> {
        let mut board = Board::new(Record::read(diagram.as_bytes(), None).unwrap().position());
        let chain = *board.chain(stone.parse::<Point>().unwrap().into());
        capturing_move(&mut board, &chain).map(|spot| Point::from(spot).to_string())
    }

    #[test]
    fn a_ladder_runs_along_the_whole_edge_unless_a_stone_breaks_it() {
        let diagram = |breaker: &str| {
            format!(
                "{}.O.......{breaker}.........\nOOX................\n",
                "...................\n".repeat(17)
            )
        };
        assert_eq!(capture(&diagram("."), "C1"), Some("C2".into()));
        assert_eq!(capture(&diagram("X"), "C1"), None);
    }
}
