//! What an analysis tells, and how far it can be trusted.

use crate::board::{Colour, Game, Point, Position};
use crate::cgt::Valuation;
use crate::endgame::{Fraction, Kind, Thermograph};

/// How far an answer can be trusted. A higher grade compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// The best guess. [`Doubt`]s say why it is no more.
    Estimate,
    /// Exact if the stones live and die as listed. Neither wider reading nor a second method changed it, but not every
    /// move was tried.
    Solved,
    /// It rests on the rules of Go alone.
    Proved,
}

/// A reason why an answer is only an estimate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The position is from the opening or the middle game.
    TooEarly,
    /// A limit or a cancellation ended the reading before the answer stood still.
    StoppedEarly,
    /// Wider reading, or playing the game out, changed the result. The points are where, as far as that is known.
    Unsteady(Vec<Point>),
    /// The result depends on the ko at this point, and the count of threats is too close to decide it.
    Ko(Point),
    /// It is not sure whether these stones live.
    LifeAndDeath(Vec<Point>),
    /// The result rests on the values of the plays. The line that is given ends with another count.
    Forecast,
    /// The readings agree, but so many moves are left that all of them may lose the same point.
    LongLine,
}

/// A move of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Who plays.
    pub colour: Colour,
    /// Where, unless it is a pass.
    pub point: Option<Point>,
}

/// One side's part of a count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Holding {
    /// The points that she surrounds, with those under dead stones. Territory rules count none in a seki.
    pub territory: Vec<Point>,
    /// The stones that she has captured since the game began, and the opponent's dead stones.
    pub prisoners: usize,
    /// Her living stones on the board.
    pub stones: usize,
}

/// The count of a game that has been played to its very end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The last position, with the dead stones still on it.
    pub position: Position,
    /// Those dead stones.
    pub dead: Vec<Point>,
    /// The stones that live in seki.
    pub seki: Vec<Point>,
    /// What Black has.
    pub black: Holding,
    /// What White has, without komi.
    pub white: Holding,
}

/// A place where playing first gains something.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// The open points there.
    pub points: Vec<Point>,
    /// Twice the move value. For a gote, it is the difference between Black and White playing first.
    pub swing: Fraction,
    /// What one move gains, in points of territory.
    pub move_value: Fraction,
    /// Gote, sente or ko. A place that was asked for may also be dame or settled.
    pub kind: Kind,
    /// How play goes there if Black starts. It is empty if she has nothing to gain.
    pub black_line: Vec<Move>,
    /// How play goes there if White starts.
    pub white_line: Vec<Move>,
    /// The count here after Black's line: Black's points, measured from the count as it stands.
    pub black_count: Fraction,
    /// The count after White's line, in Black's points too.
    pub white_count: Fraction,
    /// The results at each tax, measured from the count as it stands. A ko may leave the walls unknown.
    pub thermograph: Option<Thermograph>,
    /// How far the value can be trusted.
    pub grade: Grade,
    /// Whether a limit or a cancellation ended the reading before the value stood still.
    pub stopped_early: bool,
    /// The play as a combinatorial game, if [`Analyst::with_valuations`](super::Analyst::with_valuations) asked for
    /// it. Black is Left, and it counts territory, less the whole points of its mean. It has the grade of the play.
    pub valuation: Option<Valuation>,
}

impl Play {
    /// The first move of a side's line.
    pub fn first_move(&self, colour: Colour) -> Option<Point> {
        let line = if colour == Colour::Black { &self.black_line } else { &self.white_line };
        line.first()?.point
    }
}

/// What is left to play in a game, and how it ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The game as it was given, with its rules and komi.
    pub game: Game,
    /// Black's lead with best play, komi included.
    pub result: f64,
    /// The least result that the doubts point to. For an estimate it is no proved bound.
    pub lower: f64,
    /// The greatest result that the doubts point to.
    pub upper: f64,
    /// How far the result can be trusted.
    pub grade: Grade,
    /// Why it is an estimate, if it is one.
    pub doubts: Vec<Doubt>,
    /// The dead stones of the given position.
    pub dead: Vec<Point>,
    /// The open plays, biggest first.
    pub plays: Vec<Play>,
    /// Best play to the end, dame and protective moves included, without the passes that close it.
    pub line: Vec<Move>,
    /// The count at the end of the line. It gives the result, unless the doubts hold [`Doubt::Forecast`].
    pub count: Count,
    /// Whether only dame, protective moves and a last small ko were left.
    pub is_finished: bool,
    /// The sum of the plays' valuations, if they were asked for.
    pub valuation: Option<Valuation>,
}

impl Analysis {
    /// The first move of the line, unless the best is to pass.
    pub fn best_move(&self) -> Option<Point> {
        self.line.first()?.point
    }
}

/// A move to play. It is never known to be the best.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// Where, unless it is a pass.
    pub point: Option<Point>,
    /// Why it may be a weak move: the position is too early, or a limit cut the reading short.
    pub doubts: Vec<Doubt>,
}

/// A move that was played, and what it cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its number in the game, from 1.
    pub number: usize,
    /// Who played it.
    pub colour: Colour,
    /// Where, unless it was a pass.
    pub point: Option<Point>,
    /// The points that it lost: the best result for its player, less the best result after it.
    pub loss: f64,
    /// If it lost points, best play in its place to the end of the game. The better move comes first.
    pub better_line: Vec<Move>,
    /// Black's lead with best play after it.
    pub result: f64,
    /// How far the loss can be trusted.
    pub grade: Grade,
}

/// The moves of an endgame, each with its cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The whole game.
    pub game: Game,
    /// Black's lead with best play before the first of the moves.
    pub first_result: f64,
    /// The moves, up to the end of the game.
    pub moves: Vec<ReviewedMove>,
    /// Whether a limit or a cancellation cut the reading of some position short.
    pub stopped_early: bool,
}

impl Review {
    /// The moves after which best play gives another winner than before.
    pub fn turning_points(&self) -> impl Iterator<Item = &ReviewedMove> {
        let before = std::iter::once(self.first_result).chain(self.moves.iter().map(|played| played.result));
        let winner = |result: f64| result.partial_cmp(&0.0);
        let changes = self
            .moves
            .iter()
            .zip(before)
            .filter(move |(played, before)| winner(played.result) != winner(*before));
        changes.map(|(played, _)| played)
    }
}
