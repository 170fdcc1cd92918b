//! Which stones are held to be alive, kept up to date as a game is played out.

use super::bent_four::{BentFour, bent_fours};
use super::eyes;
use super::judge::{COLOURS, Premises, Verdict, divide, judge, linked};
use super::ownership::Ownership;
use crate::analysis::grid::{Board, Set, Spot};
use crate::board::Colour;

/// The living stones of a position.
#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub living: [Set; 2],
    pub home: [Set; 2],
    /// Living stones in which the judge sees no two eyes, as in a seki, and stones that the user declared alive.
    pub trusted: Set,
    /// The stones that the user or the rules declared dead or alive. Nobody plays to change that.
    pub declared: Set,
}

impl Status {
    /// The status in which all stones live but the `dead`.
    pub fn new(board: &Board, dead: Set, trusted: Set, declared: Set) -> Self {
        let living = COLOURS.map(|colour| board.stones(colour) - dead);
        Self { living, home: divide(board.all, living), trusted, declared }
    }

    /// The status that playouts suggest, but for the chains that the user declared `dead` or `alive`.
    /// In a game that `has_ended`, the players held no group to be unsettled.
    pub fn guess(board: &Board, ownership: &Ownership, [dead, alive]: [Set; 2], has_ended: bool) -> Self {
        let lost = ownership.below(board, 0.0);
        let spared =
            if has_ended { Set::EMPTY } else { unsettled(board, lost, ownership.below(board, -0.5)) };
        let (mut guess, mut declared) = ((lost - spared - alive) | dead, dead | alive);
        for BentFour { group, inside } in bent_fours(board, guess) {
            if !group.meets(alive) && !inside.meets(dead) {
                (guess, declared) = ((guess - inside) | group, declared | group);
            }
        }
        Self::trusting(board, guess, alive, declared)
    }

    /// The status in which all stones live but the `dead`, also those in which the judge sees no two eyes.
    pub fn trusting(board: &Board, dead: Set, trusted: Set, declared: Set) -> Self {
        let mut status = Self::new(board, dead, trusted, declared);
        status.trusted |= status.verdict(board).eyeless;
        status
    }

    /// The spots where `colour` may not play, since that would help stones that were declared dead, or capture stones
    /// that were declared alive.
    pub fn barred(&self, board: &Board, colour: Colour) -> Set {
        if self.declared.is_empty() {
            return Set::EMPTY;
        }
        let hostile = self.home[colour.opponent() as usize];
        let inside = hostile & board.empty;
        let condemned = (self.declared & board.stones(colour)) - self.of(colour);
        let spared =
            board.chains_in(self.declared & self.of(colour.opponent())).filter(|chain| chain.liberties <= 2);
        spared.fold(condemned.grown_in(inside, 3) | condemned.grown(), |barred, chain| barred | chain.halo)
    }

    pub fn dead(&self, board: &Board) -> Set {
        board.all - board.empty - self.living[0] - self.living[1]
    }

    /// The premises that hold wherever play goes on.
    pub fn premises(&self) -> Premises {
        let (anchors, condemned) =
            (self.living.map(|stones| stones & self.trusted), self.declared - self.trusted);
        Premises { home: self.home, anchors, havens: [Set::EMPTY; 2], condemned }
    }

    pub fn verdict(&self, board: &Board) -> Verdict {
        judge(board, &self.premises())
    }

    /// The premises for play within `near`. Whatever lives without `near` is an anchor, which saves judging it again.
    pub fn premises_for(&self, board: &Board, verdict: &Verdict, near: Set) -> Premises {
        let mut premises = self.premises();
        for colour in COLOURS {
            let (side, stones) = (colour as usize, board.stones(colour));
            let hostile = verdict.alive[colour.opponent() as usize];
            // A chain that reaches into `near` still holds together.
            let far = verdict.alive[side] - near;
            let ground = (verdict.area[side] - near) | far.flood(stones);
            let mut rest = ground;
            while let Some(spot) = rest.first() {
                let group = Set::from(spot).flood(ground);
                rest -= group;
                let is_apart = || !linked(board, colour, group, verdict.area[side]).meets(near);
                if eyes::count(board, colour, group - stones, hostile) >= eyes::AMPLE || is_apart() {
                    premises.anchors[side] |= group & stones;
                    premises.havens[side] |= group - stones;
                }
            }
        }
        premises
    }

    /// The status after the move on `spot`, which was just played on the board.
    pub fn after(&self, board: &Board, spot: Spot) -> Self {
        let verdict = self.verdict(board);
        let holding = verdict.alive[0] | verdict.alive[1] | verdict.eyeless;
        // A dead stone beside a living friend looks linked, so it stays dead until it is really joined to something.
        let roots = self.living[0] | self.living[1] | verdict.invading | spot.into();
        let living =
            COLOURS.map(|colour| (holding & roots & board.stones(colour)).flood(board.stones(colour)));
        // Stones come back to life when their captors are gone.
        let home = divide(board.all, living);
        let living =
            COLOURS.map(|colour| (board.stones(colour) & home[colour as usize]).flood(board.stones(colour)));
        Self::new(
            board,
            board.all - living[0] - living[1],
            self.trusted - board.empty,
            self.declared - board.empty,
        )
    }

    /// The living stones of one colour.
    pub fn of(&self, colour: Colour) -> Set {
        self.living[colour as usize]
    }
}

/// The large groups among the `lost` stones that are not `hopeless`, and that the judge would let live. The next move
/// may decide their fate, and reading finds a kill more easily than a rescue.
fn unsettled(board: &Board, lost: Set, hopeless: Set) -> Set {
    const FEWEST_STONES: usize = 10;
    let mut doubtful = Set::EMPTY;
    for stones in COLOURS.map(|colour| board.stones(colour) & (lost - hopeless)) {
        board.groups(stones).filter(|group| group.len() >= FEWEST_STONES).for_each(|group| doubtful |= group);
    }
    doubtful - Status::new(board, lost - doubtful, Set::EMPTY, Set::EMPTY).verdict(board).eyeless
}
