//! The moves that a reader tries in a position.

use super::Reader;
use crate::analysis::grid::{Board, Set};
use crate::analysis::life::{Verdict, ladder};
use crate::analysis::local::region::{RACING, Region, race};
use crate::analysis::policy::{self, Candidate, Candidates};
use crate::board::Colour;

/// The nodes that ranking the moves of a position is charged as.
const RANKING: u64 = 12;

impl Reader<'_> {
    /// Where the candidates of `colour` at the present node are stored.
    pub(super) fn ranked(&mut self, node: usize, colour: Colour) -> std::ops::Range<usize> {
        if self.nodes[node].ranked[colour as usize].1 == 0 {
            self.budget.count(RANKING);
            if self.latest.0 != node {
                self.latest = (node, self.verdict());
            }
            let mut candidates = rank_moves(&self.board, self.region, &self.start, &self.latest.1, colour);
            self.follow_ladder(&mut candidates, colour);
            self.give_up_ladder(&mut candidates, colour);
            let open = self.region.window - self.region.barred[colour as usize];
            for spot in self.killers.within(open, &self.board, colour).map(Some) {
                if candidates.iter().all(|candidate| candidate.spot != spot) {
                    candidates.push(Candidate { spot, discrepancy: u8::MAX });
                }
            }
            self.nodes[node].ranked[colour as usize] = (self.candidates.len() as u32, candidates.len() as u8);
            self.candidates.extend_from_slice(&candidates);
        }
        let (first, count) = self.nodes[node].ranked[colour as usize];
        first as usize..first as usize + usize::from(count)
    }

    /// Makes it cheap to capture living stones beside the last moves, at once or in a ladder, and free to go on with a
    /// ladder that works.
    fn follow_ladder(&mut self, candidates: &mut Candidates, colour: Colour) {
        let recent = self.board.recent_spots();
        let prey = self.board.chains_in(recent.grown() & self.latest.1.alive[colour.opponent() as usize]);
        let prey: Set =
            prey.filter(|chain| chain.liberties <= 2).filter_map(|chain| chain.stones.first()).collect();
        for stone in prey {
            let chain = *self.board.chain(stone);
            let is_running = chain.size > 1 && chain.stones.meets(recent) && (recent - chain.halo).is_empty();
            let dearest = if is_running { 0 } else { 3 };
            let is_dear = |candidate: &Candidate| {
                candidate.discrepancy > dearest
                    && candidate.spot.is_some_and(|spot| chain.halo.contains(spot))
            };
            if candidates.iter().any(is_dear) {
                let last_liberty = (chain.halo & self.board.empty).first().filter(|_| chain.liberties == 1);
                let spot = last_liberty.or_else(|| ladder::capturing_move(&mut self.board, &chain));
                if let Some(candidate) =
                    candidates.iter_mut().find(|candidate| spot.is_some() && candidate.spot == spot)
                {
                    candidate.discrepancy = candidate.discrepancy.min(dearest);
                    candidates.sort_by_key(|candidate| candidate.discrepancy);
                }
            }
        }
    }

    /// Drops the move that runs on in a ladder which works. A stone or two may still be added as a sacrifice.
    fn give_up_ladder(&mut self, candidates: &mut Candidates, colour: Colour) {
        let [Some((atari, _)), Some((run, runner))] = self.board.recent() else { return };
        if runner != colour || !self.board.stones(colour).contains(run) {
            return;
        }
        let chain = *self.board.chain(run);
        if chain.liberties == 1 && chain.size > 2 && chain.halo.contains(atari) {
            let exit = ladder::capturing_move(&mut self.board, &chain);
            let is_running = exit.is_some_and(|exit| self.board.try_move(exit, colour).0.liberties == 2);
            candidates.retain(|candidate| !is_running || candidate.spot != exit);
        }
    }

    /// Where the line may go on.
    #[cfg(feature = "training")]
    pub fn zone(&self, verdict: &Verdict) -> Set {
        zone(&self.board, self.region, &self.start, verdict)
    }
}

#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx512dq+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn rank_moves(
    board: &Board,
    region: &Region,
    start: &[Set; 2],
    verdict: &Verdict,
    colour: Colour,
) -> Candidates {
    let zone = zone(board, region, start, verdict) - region.barred[colour as usize];
    policy::rank(board, verdict, colour, zone, board.recent())
}

/// Where the line may go on: in the window, around its own stones, and wherever a chain or a group that it has
/// weakened must be attacked or saved. So a ladder is followed however far it runs.
#[inline(always)]
fn zone(board: &Board, region: &Region, start: &[Set; 2], verdict: &Verdict) -> Set {
    let new = (board.stones(Colour::Black) - start[0]) | (board.stones(Colour::White) - start[1]);
    let vacated = (start[0] | start[1]) & board.empty;
    let mut urgent = (new & region.foreign).grown_in(board.empty, 2) | vacated;
    let mut near = (new.grown_in(board.all, 1).grown_in(board.empty, 1) & region.reach)
        | (verdict.fragile - (region.fragile - region.reach));
    for chain in board.chains_in(new.grown()) {
        if chain.liberties <= 2 {
            urgent |= chain.halo;
            for rival in board.chains_in(chain.halo - chain.stones) {
                if rival.liberties <= chain.liberties {
                    urgent |= rival.halo;
                }
            }
        } else if chain.liberties <= RACING {
            near |= race(board, chain, verdict);
        }
    }
    if !verdict.eyeless.is_empty() {
        urgent |= (verdict.eyeless & (region.window | new).grown_in(board.all, 2))
            .flood(verdict.eyeless.grown_in(board.empty, 1))
            .grown_in(board.empty, 2);
    }
    region.window | (near - region.foreign) | urgent
}
