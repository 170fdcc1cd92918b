//! Stones in atari that cannot be saved, as in a snapback.
//!
//! They are dead as they stand. If they counted as alive, their captor would have to pay a point to show otherwise.

use super::judge::{COLOURS, Verdict, divide};
use super::ladder;
use crate::analysis::grid::{Board, Chain, Set};

/// Each colour's area, if some chains within `near` are lost though the verdict has them alive.
#[inline(always)]
pub fn corrected_area(board: &mut Board, verdict: &Verdict, near: Set) -> Option<[Set; 2]> {
    // A single stone may be in a ko, which is no reason to give it up.
    let is_weak = |chain: &&Chain| chain.liberties == 1 && chain.size > 1;
    let living = board.chains_in((verdict.alive[0] | verdict.alive[1]) & near);
    let weak: Set = living.filter(is_weak).filter_map(|chain| chain.stones.first()).collect();
    let (mut lost, mut captors) = (Set::EMPTY, Set::EMPTY);
    for stone in weak {
        let chain = *board.chain(stone);
        if ladder::capturing_move(board, &chain).is_some() {
            lost |= chain.stones;
            board.chains_in(chain.halo - chain.stones).for_each(|captor| captors |= captor.stones);
        }
    }
    // If the captors are lost too, only play can tell.
    (!lost.is_empty() && !lost.meets(captors)).then(|| {
        divide(
            board.all,
            COLOURS.map(|side| (verdict.alive[side as usize] | (captors & board.stones(side))) - lost),
        )
    })
}
