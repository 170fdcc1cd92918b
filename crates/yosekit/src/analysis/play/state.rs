//! A position on the way to the end of a game.

use crate::analysis::grid::{Board, Recent, Set, Spot};
use crate::analysis::life::Status;
use crate::analysis::local::sign;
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
    /// The last two moves, as far as they are known and were no passes.
    pub recent: Recent,
    /// The kos that nobody takes, since the players have left them to their holders.
    pub conceded: Set,
}

impl State {
    /// The state after a legal move or a pass.
    pub fn after(&self, spot: Option<Spot>) -> Self {
        let recent = [spot.map(|spot| (spot, self.to_play)), self.recent[0]];
        let mut next = Self { to_play: self.to_play.opponent(), recent, ..self.clone() };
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

    /// The stone that the opponent has just played.
    pub fn last(&self) -> Option<Spot> {
        self.recent[0].map(|(spot, _)| spot)
    }

    /// The ko that the side to play may not take.
    pub fn ko(&self) -> Option<Spot> {
        self.board.ko.filter(|&(_, banned)| banned == self.to_play).map(|(spot, _)| spot)
    }

    /// The conceded kos that the side to play could take.
    pub fn forgone(&self) -> Set {
        self.conceded & self.board.stones(self.to_play.opponent()).grown()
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
        self.board.is_legal(spot, self.to_play)
            && !(self.status.barred(&self.board, self.to_play) | self.forgone()).contains(spot)
    }

    pub fn key(&self) -> Key {
        (self.board.hash(), self.to_play, self.ko())
    }
}
