//! A game as the reading sees it, and the way back from a line to points, stones and a score.

use super::answer::{Count, Grade, Holding, Move};
use super::frame::Frame;
use super::grid::{Cell, Set};
use super::life::{COLOURS, Status};
use super::line::Line;
use super::solve::Solution;
use super::state::State;
use crate::board::{Colour, Game, Point};

/// The chains that the user has declared dead or alive.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    pub dead: Vec<Point>,
    pub alive: Vec<Point>,
}

/// A game in a frame.
pub struct Setting<'a> {
    game: &'a Game,
    pub frame: Frame,
    pub state: State,
}

impl<'a> Setting<'a> {
    /// The game in its standard frame. The `marks` only break ties between frames.
    pub fn standard(game: &'a Game, declared: &Declared, marks: &[Point]) -> Self {
        Self::new(game, declared, Frame::standard(game, &[&declared.dead, &declared.alive, marks]))
    }

    /// A game that the players have ended, in its standard frame.
    pub fn ended(game: &'a Game, declared: &Declared) -> Self {
        let frame = Frame::standard(game, &[&declared.dead, &declared.alive]);
        let mut setting = Self::guessed(game, declared, frame, true);
        setting.concede_small_kos();
        setting
    }

    pub fn new(game: &'a Game, declared: &Declared, frame: Frame) -> Self {
        Self::guessed(game, declared, frame, false)
    }

    fn guessed(game: &'a Game, declared: &Declared, frame: Frame, has_ended: bool) -> Self {
        let board = frame.board(game);
        let status =
            Status::guess(&board, [frame.set(&declared.dead), frame.set(&declared.alive)], has_ended);
        let state = State {
            board,
            status,
            to_play: frame.colour(game.to_play()),
            stones: 0,
            last: None,
            conceded: Set::EMPTY,
        };
        Self { game, frame, state }
    }

    /// Leaves each ko for a single stone to its holder. Players who stop with such a ko open have agreed on that.
    fn concede_small_kos(&mut self) {
        let State { board, status, .. } = &self.state;
        let is_small_ko = |&spot: &_| {
            COLOURS.into_iter().any(|colour| {
                let holders = board.chains_beside(spot, colour.opponent());
                let others_are_safe = holders.ids().iter().all(|&id| board.chain_by_id(id).liberties != 2);
                let is_held = spot.neighbours().iter().all(|&next| {
                    board.cell(next) == Cell::Edge || status.of(colour.opponent()).contains(next)
                });
                board.takes_ko(spot, colour) && is_held && others_are_safe
            })
        };
        self.state.conceded = board.empty.into_iter().filter(is_small_ko).collect();
    }

    /// Points for Black outside the frame, from those for Black inside.
    pub fn points(&self, lead: i16) -> f64 {
        f64::from(if self.frame.colour(Colour::Black) == Colour::Black { lead } else { -lead })
    }

    /// The moves of a line, without the passes that close it.
    pub fn moves(&self, line: &Line) -> Vec<Move> {
        let spots = line.spots();
        let length = spots.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        self.frame.moves(self.state.to_play, &spots[..length])
    }

    /// The count at the end of a line.
    pub fn count(&self, line: &Line) -> Count {
        let mut end = self.game.clone();
        for Move { colour, point } in self.frame.moves(self.state.to_play, &line.spots()) {
            end.play(colour, point).expect("the line is legal");
        }
        let (tally, board) = (line.tally, &line.end.board);
        let stones = board.all - board.empty;
        let dead = stones - tally.alive[0] - tally.alive[1];
        let uncounted = if self.game.rules().counts_territory() { tally.seki } else { Set::EMPTY };
        let [black, white] = COLOURS.map(|outside| {
            let colour = self.frame.colour(outside);
            Holding {
                territory: self.frame.points(tally.surrounded[colour as usize] - uncounted),
                prisoners: end.prisoners(outside) + (dead & board.stones(colour.opponent())).len(),
                stones: tally.alive[colour as usize].len(),
            }
        });
        let (dead, seki) = (self.frame.points(dead), self.frame.points(tally.seki & (stones - dead)));
        Count { position: end.position().clone(), dead, seki, black, white }
    }

    /// Black's lead at the end of a line, by the rules of the game.
    pub fn result(&self, line: &Line) -> f64 {
        let (count, rules) = (self.count(line), self.game.rules());
        let total = |side: &Holding| {
            side.territory.len() + if rules.counts_territory() { side.prisoners } else { side.stones }
        };
        let white = total(&count.white) + rules.compensation(self.game.handicap());
        total(&count.black) as f64 - white as f64 - self.game.komi().points()
    }

    /// Black's lead with best play, by the rules of the game.
    pub fn outcome(&self, solution: &Solution) -> f64 {
        let beyond = solution.result - solution.line.result();
        // A count of area moves in steps of two points.
        let odd = if self.game.rules().counts_territory() { 0 } else { beyond % 2 };
        self.result(&solution.line) + self.points(beyond - odd)
    }

    /// The stones of the game that are dead at the end of a line, or were dead when the line captured them.
    pub fn dead(&self, line: &Line) -> Set {
        let board = &self.state.board;
        let stones = board.all - board.empty;
        let captured =
            line.steps.iter().fold(line.end.board.empty, |gone, step| gone | step.state.board.empty) & stones;
        (captured & line.start().status.dead(board))
            | (stones - captured - line.tally.alive[0] - line.tally.alive[1])
    }

    /// The stones whose fate differs between the lines that were found.
    pub fn unsure(&self, solution: &Solution) -> Set {
        let stones = self.state.board.all - self.state.board.empty;
        let lost =
            |line: &Line| COLOURS.map(|side| self.state.board.stones(side) - line.tally.alive[side as usize]);
        let [black, white] = lost(&solution.line);
        let differences = solution
            .rivals
            .iter()
            .map(lost)
            .map(|[b, w]| ((b | w) - (black | white)) | ((black | white) - (b | w)));
        let unsure = differences.fold(Set::EMPTY, |all, more| all | more) & stones;
        // A stone or two that one line captures are only a part of the play there.
        unsure.parts().filter(|part| part.len() > 2).fold(Set::EMPTY, |all, part| all | part)
    }

    pub fn grade(&self, solution: &Solution) -> Grade {
        match solution {
            Solution { is_proved: true, .. } => Grade::Proved,
            _ if solution.is_solved() => Grade::Solved,
            _ => Grade::Estimate,
        }
    }
}
