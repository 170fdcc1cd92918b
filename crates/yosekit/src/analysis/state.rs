//! A position on the way to the end of a game.

use super::count::Tally;
use super::evaluator::Evaluation;
use super::grid::{Board, Set, Spot};
use super::life::Status;
use super::local::sign;
use crate::board::Colour;

/// What tells one state from another: a hash of the stones, the side to play, and the ko.
pub type Key = (u64, Colour, Option<Spot>);

/// A position with its living stones and the side to play.
#[derive(Clone)]
pub struct State {
    pub board: Board,
    pub status: Status,
    pub to_play: Colour,
    /// How many more stones Black has played than White, since the position that was asked about.
    pub stones: i16,
    /// The stone that the opponent has just played, if that is known.
    pub last: Option<Spot>,
    /// The kos that nobody takes, since the players have left them to their holders.
    pub conceded: Set,
}

impl State {
    /// The state after a legal move or a pass.
    pub fn after(&self, spot: Option<Spot>) -> Self {
        let mut next = Self { to_play: self.to_play.opponent(), last: spot, ..self.clone() };
        if let Some(spot) = spot {
            next.board.play(spot, self.to_play);
            next.board.forget_moves();
            next.status = self.status.after(&next.board, spot);
            next.conceded.remove(spot);
            next.stones += sign(self.to_play);
        } else {
            next.board.ko = None;
        }
        next
    }

    /// The ko that the side to play may not take.
    pub fn ko(&self) -> Option<Spot> {
        self.board.ko.filter(|&(_, banned)| banned == self.to_play).map(|(spot, _)| spot)
    }

    /// The conceded kos that `colour` could take.
    pub fn forgone(&self, colour: Colour) -> Set {
        self.conceded & self.board.stones(colour.opponent()).grown()
    }

    /// The spots that the players' or the user's word keeps `colour` from.
    pub fn barred(&self, colour: Colour) -> Set {
        self.status.barred(&self.board, colour) | self.forgone(colour)
    }

    /// The kos that the side to play holds. The game is not over until she has filled them.
    pub fn open_kos(&self) -> impl Iterator<Item = Spot> {
        let (board, colour) = (&self.board, self.to_play);
        let lone =
            board.chains_in(self.status.of(colour)).filter(|chain| (chain.size, chain.liberties) == (1, 1));
        let dead = self.status.dead(board);
        lone.filter(move |chain| !chain.halo.meets(dead)).flat_map(|chain| chain.halo & board.empty).filter(
            move |&spot| {
                board.takes_ko(spot, colour.opponent()) && board.try_move(spot, colour).0.liberties > 1
            },
        )
    }

    /// Whether the side to play may play on a spot.
    pub fn allows(&self, spot: Spot) -> bool {
        self.board.is_legal(spot, self.to_play) && !self.barred(self.to_play).contains(spot)
    }

    /// The evaluator's favourite among the moves that are allowed, unless that is a pass.
    pub fn likeliest_move(&self, evaluation: &Evaluation) -> Option<Spot> {
        evaluation.moves.iter().map_while(|&(spot, _)| spot).find(|&spot| self.allows(spot))
    }

    /// Whether a result is further from the count as it stands than protective moves and a last ko could make it.
    pub fn holds_fight(&self, result: i16) -> bool {
        const FIGHT: i16 = 5;
        (result + self.stones - Tally::new(&self.board, &self.status).lead()).abs() >= FIGHT
    }

    pub fn key(&self) -> Key {
        (self.board.hash(), self.to_play, self.ko())
    }
}
