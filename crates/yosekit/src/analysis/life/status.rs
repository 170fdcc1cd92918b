//! Which stones are held to be alive, kept up to date as a game is played out.

use std::ops::BitOr;

use super::bent_four::{BentFour, bent_fours};
use super::eyes;
use super::judge::{COLOURS, Premises, Verdict, divide, judge, linked};
use super::ownership::Ownership;
use crate::analysis::grid::{Board, Set, Spot};
use crate::board::Colour;

/// Stones that fare better than this are likely to live, and those that fare worse than its negative to die.
const CLEAR: f32 = 0.3;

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

    /// The status that the evaluator suggests, but for the chains that the user declared `dead` or `alive`.
    /// In a game that `has_ended`, the players held no group to be unsettled.
    pub fn guess(board: &Board, [dead, alive]: [Set; 2], has_ended: bool) -> Self {
        const FEWEST_STONES: usize = 5;
        let ownership = Ownership::new(board);
        let lost = ownership.stones(|defended, attacked| defended + attacked < 0.0);
        // A group that the next move may save counts as alive, since reading finds a kill more easily than a rescue.
        let open = ownership.stones(|defended, attacked| !has_ended && defended > CLEAR && attacked < -CLEAR);
        let groups = COLOURS.into_iter().flat_map(|colour| board.groups(open & board.stones(colour)));
        let unsettled = groups.filter(|group| group.len() >= FEWEST_STONES).fold(Set::EMPTY, BitOr::bitor);
        let (mut guess, mut declared) = ((lost - unsettled - alive) | dead, dead | alive);
        for BentFour { group, inside } in bent_fours(board, guess) {
            if !group.meets(alive) && !inside.meets(dead) {
                (guess, declared) = ((guess - inside) | group, declared | group);
            }
        }
        let status = Self::trusting(board, guess, alive, declared);
        Self { trusted: status.trusted - (unsettled - alive), ..status }
    }

    /// The status of a game that ends here, where only what was declared still holds.
    pub fn guessed_again(&self, board: &Board) -> Self {
        let dead = self.dead(board);
        Self::guess(board, [self.declared & dead, self.declared - dead], true)
    }

    /// Whether the evaluator thinks that some stones can escape the fate that was declared for them.
    pub fn is_overruled(&self, board: &Board) -> bool {
        !self.declared.is_empty() && {
            let (ownership, dead) = (Ownership::new(board), self.dead(board));
            let living = ownership.stones(|defended, _| defended > -CLEAR) & dead;
            let dying = ownership.stones(|_, attacked| attacked < CLEAR) - dead;
            self.declared.meets(living | dying)
        }
    }

    /// The status in which some `stones` have the other fate, unless theirs was declared.
    pub fn overturning(self, board: &Board, stones: Set) -> Self {
        let (stones, dead) = (stones - self.declared, self.dead(board));
        let dead = (dead - stones) | (stones - dead);
        if stones.is_empty() { self } else { Self::trusting(board, dead, self.trusted - dead, self.declared) }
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
