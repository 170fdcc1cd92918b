//! The policy: a guess at how likely each move is to be the best. It only steers the search.

pub mod features;
pub mod network;

use smallvec::SmallVec;

use self::features::Describer;
use self::network::{NETWORK, SCALE};
use super::grid::{Board, Recent, Set, Spot};
use super::life::Verdict;
use crate::board::Colour;

/// A move, or a pass, with its *discrepancy*: how much less likely it is than the favourite, in halves of a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub spot: Option<Spot>,
    pub discrepancy: u8,
}

const MOST_CANDIDATES: usize = 14;
pub type Candidates = SmallVec<[Candidate; MOST_CANDIDATES + 1]>;

/// The legal moves of `zone`, without those deep in the player's own safe territory.
#[inline(always)]
pub fn plausible(board: &Board, verdict: &Verdict, colour: Colour, zone: Set) -> Set {
    let near_enemy = board.stones(colour.opponent()).grown_in(board.all, 2);
    let mut spots = (zone & board.empty) - (verdict.area[colour as usize] - near_enemy - verdict.fragile);
    for spot in spots - board.empty.neighbours() {
        if !board.is_legal(spot, colour) {
            spots.remove(spot);
        }
    }
    spots
}

/// The likeliest moves of `zone`, and the pass, from the favourite down.
#[inline(always)]
pub fn rank(board: &Board, verdict: &Verdict, colour: Colour, zone: Set, recent: Recent) -> Candidates {
    let spots = plausible(board, verdict, colour, zone);
    let (describer, network) = (Describer::new(board, verdict, colour, spots, recent), &*NETWORK);
    let mut rated: SmallVec<[(i32, Spot); 64]> = SmallVec::new();
    for spot in spots {
        rated.push((-network.rate(&describer.describe(spot)), spot));
    }
    rated.sort_unstable();

    /// One unit of discrepancy is half a bit.
    const UNIT: i32 = (SCALE * SCALE * std::f32::consts::LN_2) as i32 / 2;
    /// Many moves that look alike would otherwise all be nearly free.
    const BY_RANK: [i32; MOST_CANDIDATES] = [0, 4, 6, 8, 10, 10, 12, 12, 14, 14, 16, 16, 16, 16];
    // A needless move loses a point, so a pass must always be within reach. So must the likeliest move where a pass is
    // expected, since that is where a tesuji hides.
    let (dearest_pass, dearest_move) = (5, 6);
    let favourite = rated.first().map_or(i32::MAX / 2, |&(rating, _)| rating);
    let going_on = (favourite / UNIT).clamp(0, dearest_move);
    let mut candidates = Candidates::new();
    for (&(rating, spot), by_rank) in rated.iter().zip(BY_RANK) {
        let discrepancy = going_on + (rating - favourite) / UNIT + by_rank;
        candidates.push(Candidate { spot: Some(spot), discrepancy: discrepancy.min(255) as u8 });
    }
    let pass = Candidate {
        spot: None,
        discrepancy: if favourite > 0 { 0 } else { (1 - favourite / UNIT).min(dearest_pass) as u8 },
    };
    candidates.insert(candidates.partition_point(|other| other.discrepancy < pass.discrepancy), pass);
    candidates
}
