//! Bounds on a position's results at any tax, by reading without one.
//!
//! A *prover* only answers a move, or moves after a pass, so she never pays more tax than her opponent. The exception is a
//! ko, where her opponent waits and she must go on. So each ko that she takes costs her a *toll* as high as the tax.

use crate::analysis::grid::{Board, Spot};
use crate::analysis::killers::Killers;
use crate::analysis::life::COLOURS;
use crate::analysis::local::{Reader, Region, sign};
use crate::board::Colour;
use crate::cgt::Number;
use crate::search::{Budget, Searched};

/// What a side is sure to get by moving first without a tax, and her move for that, unless it is a pass.
#[derive(Clone, Copy)]
pub struct Stop {
    pub result: Number,
    pub spot: Option<Spot>,
}

/// A reader for each side as the prover. Both follow the same line. Results are measured from the lead at the start.
pub struct Provers<'a> {
    readers: [Reader<'a>; 2],
    allowance: u8,
    toll: i16,
    zero: i16,
}

impl<'a> Provers<'a> {
    /// The bounds hold for taxes up to `hot`.
    pub fn new(
        board: &Board,
        region: &'a Region,
        killers: &Killers,
        hot: Number,
        allowance: u8,
        budget: &'a Budget,
    ) -> Self {
        let toll = hot.ceil().max(1) as i16;
        let mut readers = COLOURS.map(|prover| {
            let mut reader = Reader::new(board, region, budget);
            reader.killers.clone_from(killers);
            reader.toll = Some((prover, toll));
            reader
        });
        Self { zero: readers[0].standing(Colour::Black), readers, allowance, toll }
    }

    pub fn board(&self) -> &Board {
        &self.readers[0].board
    }

    pub fn play(&mut self, spot: Spot, colour: Colour) {
        self.readers.iter_mut().for_each(|reader| reader.play_under_ban(spot, colour));
    }

    pub fn undo(&mut self) {
        self.readers.iter_mut().for_each(Reader::undo);
    }

    pub fn replace_ko(&mut self, ko: Option<(Spot, Colour)>) -> Option<(Spot, Colour)> {
        self.readers[1].board.ko = ko;
        std::mem::replace(&mut self.readers[0].board.ko, ko)
    }

    /// Black's lead if nobody plays on.
    pub fn standing(&mut self) -> Number {
        Number::whole((self.readers[0].standing(Colour::Black) - self.zero).into())
    }

    /// Both sides' stops. The exact size of a large threat is costly to read and does not matter, so the stop of the
    /// side that has just moved is only read until `next` is sure to answer.
    pub fn stops(&mut self, next: Option<Colour>) -> Searched<[Stop; 2]> {
        let first = next.unwrap_or(Colour::Black);
        let answer = self.stop(first, i16::MAX)?;
        let enough = next.map_or(i16::MAX, |next| 2 * self.toll + 2 - self.target(next, answer.result));
        let threat = self.stop(first.opponent(), enough)?;
        Ok(if first == Colour::Black { [answer, threat] } else { [threat, answer] })
    }

    /// The stop of `colour`, or less if that is `enough` in her reader's count.
    pub fn stop(&mut self, colour: Colour, enough: i16) -> Searched<Stop> {
        let reader = &mut self.readers[colour as usize];
        let result = reader.stop_up_to(colour, enough, self.allowance)? - self.zero * sign(colour);
        Ok(Stop { result: Number::whole(result.into()), spot: reader.best_move(colour) })
    }

    /// Whether `prover` is shown to get `goal` at a tax when `mover` moves first.
    pub fn proves(&mut self, prover: Colour, mover: Colour, goal: Number, tax: Number) -> Searched<bool> {
        let (first, second) = (self.target(prover, goal + tax), self.target(prover, goal));
        let reader = &mut self.readers[prover as usize];
        // She has paid no toll for a ko that she has taken already, so she must do without the ban.
        let ko = reader.board.ko;
        reader.board.ko = ko.filter(|&(_, banned)| banned == prover);
        let is_proved = mover == prover && reader.reaches(prover, first, self.allowance)?
            || !reader.reaches(prover.opponent(), 1 - second, self.allowance)?;
        reader.board.ko = ko;
        Ok(is_proved)
    }

    /// The opponent's move that has done best against `prover`, and if `all` are wanted, her other likely ones.
    pub fn objections(&mut self, prover: Colour, all: bool) -> Vec<Spot> {
        let (reader, mover) = (&mut self.readers[prover as usize], prover.opponent());
        let mut spots = Vec::from_iter(reader.best_move(mover));
        if all {
            spots.extend(reader.likely_moves(mover, self.allowance * 3 / 2));
        }
        spots
    }

    /// A goal in the count of her reader.
    fn target(&self, prover: Colour, goal: Number) -> i16 {
        goal.ceil() as i16 + self.zero * sign(prover)
    }
}
