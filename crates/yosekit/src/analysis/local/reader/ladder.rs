//! Reads ladders, which are too long for a policy to be trusted with every step.

use crate::analysis::grid::{Board, Set, Spot};
use crate::board::Colour;

/// A ladder that branches this often is left to the search.
const MOST_ATARIS: usize = 60;

/// The atari by which `colour` captures the chain on `stone`, which has two liberties.
pub fn capturing_atari(board: &mut Board, stone: Spot, colour: Colour) -> Option<Spot> {
    attack(board, stone, colour, &mut MOST_ATARIS.clone())
}

fn attack(board: &mut Board, stone: Spot, colour: Colour, ataris: &mut usize) -> Option<Spot> {
    (board.chain(stone).halo & board.empty).into_iter().find(|&spot| {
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
