//! Splits a position into regions: the places where play may still change the score.

use std::hash::{Hash, Hasher};

use itertools::Itertools;
use rustc_hash::FxHasher;

use crate::analysis::grid::{Board, Chain, Set};
use crate::analysis::life::{COLOURS, Premises, Status, Verdict};

/// A chain with no more liberties than this may be captured by a forcing line.
const WEAK: u16 = 3;
/// A chain with no more liberties than this may lose a race against the dead stones beside it.
pub const RACING: u16 = 5;

/// A place to read.
#[derive(Clone, Debug)]
pub struct Region {
    /// The open points of the boundary here, or else the liberties of a weak chain or the eyes of a fragile group.
    pub core: Set,
    /// Where a line may start. It grows along the line.
    pub window: Set,
    /// How far it may grow by quiet moves.
    pub reach: Set,
    /// The points of other regions, which only a forcing line may enter.
    pub foreign: Set,
    /// The points of the core that lie between the two colours.
    pub boundary: Set,
    /// Where each side may not play.
    pub barred: [Set; 2],
    /// The points that count towards the result.
    pub counted: Set,
    /// The groups that have just two eyes at the start. Far from the window, their own regions test them.
    pub fragile: Set,
    pub premises: Premises,
    /// A hash of the surroundings. A region with the same key need not be read again.
    pub key: u64,
}

/// A position, ready to be split.
pub struct Survey<'a> {
    pub board: &'a Board,
    pub status: &'a Status,
    pub verdict: Verdict,
    /// The empty points that are nobody's, or lie next to points that are not their owner's.
    pub boundary: Set,
    /// The empty points and the dead stones.
    open: Set,
}

impl<'a> Survey<'a> {
    pub fn new(board: &'a Board, status: &'a Status) -> Self {
        let verdict = status.verdict(board);
        let [black, white] = status.home;
        let neutral = board.all - black - white;
        let boundary = board.empty & (neutral | (black & white.grown()) | (white & black.grown()));
        let open = board.all - status.living[0] - status.living[1];
        Self { board, status, verdict, boundary, open }
    }

    /// The cores of all regions.
    pub fn cores(&self) -> Vec<Set> {
        let board = self.board;
        // Boundary points belong together if they are close, or are the last liberties of one chain.
        let mut ties: Vec<Set> = self.boundary.grown_in(self.open, 1).parts().collect();
        ties.extend(
            board.chains_in(board.all).filter(|chain| chain.liberties <= WEAK).map(|chain| chain.halo),
        );
        let mut cores = Vec::new();
        ties.into_iter().for_each(|tie| unite(&mut cores, tie & self.boundary));

        let covered = cores.iter().fold(Set::EMPTY, |covered, &core| covered | self.window(core, Set::EMPTY));
        let mut inner = Vec::new();
        for chain in board.chains_in(board.all - self.open).filter(|chain| chain.liberties <= WEAK) {
            unite(&mut inner, (chain.halo & board.empty) - covered);
        }
        for group in (self.verdict.fragile | self.verdict.eyeless.grown_in(board.empty, 1)).parts() {
            if !(group & board.empty).is_empty() && !((group & board.empty) - covered).is_empty() {
                unite(&mut inner, (group & board.empty) - self.boundary);
            }
        }
        // Dead stones may yet live, or win a race against a chain with few liberties.
        for stones in self.status.dead(board).grown_in(board.empty, 1).parts() {
            unite(&mut inner, (stones & board.empty) - covered);
        }
        cores.extend(inner);
        cores
    }

    /// These cores, united where filling their boundary would put one chain in atari, up to the size `largest`.
    pub fn tied(&self, mut cores: Vec<Set>, largest: usize) -> Vec<Set> {
        let dame = cores.iter().fold(Set::EMPTY, |dame, &core| dame | core) & self.boundary;
        let chains = self.board.chains_in(dame.grown());
        let short = chains.filter(|chain| ((chain.halo & self.board.empty) - dame).len() <= 1);
        for chain in short.sorted_by_key(|chain| chain.liberties) {
            let mut united = cores.clone();
            unite(&mut united, chain.halo & dame);
            if united.last().is_some_and(|union| union.len() <= largest) {
                cores = united;
            }
        }
        cores
    }

    /// Whether much of the board is still open, as in the opening and the middle game. In professional games on 19x19
    /// that is so at move 120, and no longer 60 moves before the end.
    pub fn is_early(&self) -> bool {
        let board = self.board;
        let unclaimed = board.all - (board.all - self.open).grown_in(board.all, 2);
        let contested = self.boundary.grown_in(self.open, 2);
        let widest = self.boundary.grown_in(self.open, 1).parts().map(|part| part.len()).max().unwrap_or(0);
        // A few stones have no boundary between them, however open the board is.
        let is_bare = (board.all - self.open).len() * 10 < board.all.len()
            || COLOURS.into_iter().any(|colour| board.stones(colour).is_empty());
        is_bare
            || (unclaimed & contested).len() > 6 + board.all.len() / 50
            || widest > 45 + board.all.len() / 8
    }

    /// The cores that are small enough to be valued though the rest of the board is open.
    pub fn enclosed_cores(&self) -> Vec<Set> {
        const LARGEST: usize = 8;
        let near_stones = (self.board.all - self.open).grown_in(self.board.all, 2);
        self.cores()
            .into_iter()
            .filter(|&core| core.len() <= LARGEST && (core - near_stones).is_empty())
            .collect()
    }

    /// The region around one point, or within some marks.
    pub fn region_at(&self, marks: Set) -> Region {
        let marks = if marks.len() == 1 { marks.grown().grown_in(self.open, 2) } else { marks };
        let weak = self.board.chains_in(marks.grown()).filter(|chain| chain.liberties <= 2);
        let marks = weak.fold(marks, |marks, chain| marks | (chain.halo & self.board.empty));
        let core = if marks.meets(self.boundary) { marks & self.boundary } else { marks & self.open };
        let foreign = (self.boundary - marks).grown_in(self.open - marks, 1);
        let region = self.region_within(core, self.window(core, foreign) | (marks & self.open), foreign);
        // Where the board is still open, the nearest stone says little about whose a point will be.
        let open = (self.boundary - marks).grown_in(self.board.empty - marks, 3);
        Region {
            counted: self.board.all - open,
            barred: region.barred.map(|barred| barred | foreign),
            ..region
        }
    }

    /// A region as it is read for its size, with its window some lines wider.
    pub fn widened(&self, region: &Region, lines: usize) -> Region {
        const FEW: u16 = 3;
        let window = region.window.grown_in(self.open - region.foreign, lines);
        let mut wide = self.region_within(region.core, window, region.foreign);
        // A few loose stones that are only trusted to live may be cut off, and are then dead without being captured.
        let trusted = self.board.chains_in(window.grown() & (self.status.trusted - self.status.declared));
        for chain in trusted.filter(|chain| chain.size <= FEW) {
            wide.premises.anchors = wide.premises.anchors.map(|anchors| anchors - chain.stones);
        }
        // Living stones in atari elsewhere are a play of their own, which a forcing line must not add to this one.
        let barred = COLOURS.map(|colour| {
            let prey =
                self.board.chains_in(self.status.of(colour.opponent())).filter(|chain| chain.liberties == 1);
            prey.fold(region.barred[colour as usize], |barred, chain| {
                barred | ((chain.halo & self.board.empty) - region.window)
            })
        });
        Region { counted: region.counted, barred, ..wide }
    }

    fn window(&self, core: Set, foreign: Set) -> Set {
        let board = self.board;
        let mut window = core.grown_in(self.open - foreign, 2);
        for chain in board.chains_in(core.grown()).filter(|chain| chain.liberties <= RACING) {
            window |= (race(board, chain, &self.verdict) & board.empty) - foreign;
        }
        for chain in board.chains_in(core.grown()).filter(|chain| chain.liberties <= WEAK) {
            window |= (chain.halo & board.empty).grown_in(self.open, 1) - foreign;
            if chain.liberties <= 2 {
                for rival in board.chains_in(chain.halo).filter(|rival| rival.liberties <= chain.liberties) {
                    window |= (rival.halo & board.empty) - foreign;
                }
            }
        }
        window
    }

    /// The region around a core.
    pub fn region(&self, core: Set) -> Region {
        let foreign = (self.boundary - core).grown_in(self.open - core, 1);
        self.region_within(core, self.window(core, foreign), foreign)
    }

    /// The region with this window.
    pub fn region_within(&self, core: Set, window: Set, foreign: Set) -> Region {
        let (board, status) = (self.board, self.status);
        let near = window.grown_in(board.all, 2);
        let premises = status.premises_for(board, &self.verdict, near);

        let mut hasher = FxHasher::default();
        let anchored = premises.anchors[0] | premises.anchors[1] | premises.havens[0] | premises.havens[1];
        let unanchored = (status.home[0] | status.home[1]) - anchored;
        let scope = window.grown()
            | window.grown_in(self.open, 2).grown()
            | (unanchored & self.verdict.fragile).grown();
        let facts = [
            board.empty,
            status.home[0],
            status.home[1],
            status.living[0],
            status.living[1],
            anchored,
            foreign,
        ];
        (core, window, facts.map(|set| set & scope)).hash(&mut hasher);
        board.chains_in(window.grown()).for_each(|chain| chain.liberties.min(RACING + 1).hash(&mut hasher));
        let (boundary, barred) = (core & self.boundary, COLOURS.map(|colour| status.barred(board, colour)));
        Region {
            core,
            window,
            reach: near,
            foreign,
            boundary,
            barred,
            counted: board.all,
            fragile: self.verdict.fragile,
            premises,
            key: hasher.finish(),
        }
    }
}

/// Where a chain that is short of liberties may be attacked or saved: on its own liberties, and on those of the dead
/// stones beside it, which it may have to capture.
#[inline(always)]
pub fn race(board: &Board, chain: &Chain, verdict: &Verdict) -> Set {
    let mut spots = if chain.liberties <= WEAK { chain.halo } else { Set::EMPTY };
    let alive = verdict.alive[0] | verdict.alive[1];
    let rivals = if chain.stones.meets(alive) { chain.halo - alive } else { chain.halo - chain.stones };
    for rival in board.chains_in(rivals) {
        if rival.liberties <= chain.liberties + 1 && chain.liberties <= rival.liberties + 2 {
            spots |= chain.halo | rival.halo;
        }
    }
    spots
}

/// Adds a set to disjoint sets, uniting it with those that it meets.
fn unite(sets: &mut Vec<Set>, mut new: Set) {
    if !new.is_empty() {
        sets.extract_if(.., {
            let first = new;
            move |set| set.meets(first)
        })
        .for_each(|set| new |= set);
        sets.push(new);
    }
}
