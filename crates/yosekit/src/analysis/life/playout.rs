//! A playout: a quick game to the very end. Its players answer ataris, defend their shapes and keep their eyes, but
//! otherwise move at random.

use rand::{Rng, SeedableRng};
// Unlike rand's `SmallRng`, it gives the same numbers on 32-bit targets, and so in the web page.
use rand_xoshiro::Xoshiro256PlusPlus;

use super::eyes::is_killing_shape;
use super::judge::COLOURS;
use super::tactics::{self, Moves, closing, is_eye, is_sound, vital_point_near};
use crate::analysis::grid::{Board, Cell, Set, Spot};
use crate::board::Colour;

pub struct Playout {
    pub board: Board,
    /// Where a move may be played that answers no other.
    pub ground: Set,
    random: Xoshiro256PlusPlus,
    /// The empty spots, and some that have since been filled.
    open: Vec<Spot>,
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn finish(playout: &mut Playout, mut colour: Colour, mut last: Option<Spot>) -> [Set; 2] {
    playout.open.clear();
    playout.open.extend(playout.board.empty & playout.ground);
    let mut passes = 0;
    // A triple ko would go on for ever.
    for _ in 0..3 * playout.board.all.len() {
        let mut choice = None;
        if let Some(last) = last {
            choice = playout.reply(last, colour);
        }
        if choice.is_none() {
            choice = playout.any_move(colour);
        }
        if choice.is_some() {
            passes = 0;
        } else if playout.board.ko.is_none() {
            passes += 1;
        }
        playout.play(choice, colour);
        if passes == 2 {
            break;
        }
        (last, colour) = (choice, colour.opponent());
    }
    let end = &playout.board;
    let [black, white] = COLOURS.map(|side| end.stones(side).grown_in(end.empty, 2));
    [black - white, white - black]
}

impl Playout {
    pub fn new(board: &Board) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(1);
        Self { board: board.clone(), ground: board.all, random, open: Vec::new() }
    }

    pub fn restart(&mut self, board: &Board) {
        self.board.clone_from(board);
        self.board.forget_moves();
    }

    /// Plays a legal move or a pass.
    #[inline(always)]
    pub fn play(&mut self, spot: Option<Spot>, colour: Colour) {
        let Some(spot) = spot else {
            self.board.ko = None;
            return;
        };
        self.board.play(spot, colour);
        self.open.extend(self.board.last_captured());
    }

    /// Plays to the end, from `colour`'s answer to the `last` move on, and gives each side's area.
    pub fn finish(&mut self, colour: Colour, last: Option<Spot>) -> [Set; 2] {
        finish(self, colour, last)
    }

    #[inline(always)]
    fn pick(&mut self, mut moves: Moves, colour: Colour) -> Option<Spot> {
        while !moves.is_empty() {
            let spot = moves.swap_remove(self.random.random_range(0..moves.len()));
            if self.board.is_legal(spot, colour) {
                return Some(spot);
            }
        }
        None
    }

    /// An answer to the opponent's last move, if that calls for one.
    #[inline(always)]
    fn reply(&mut self, last: Spot, colour: Colour) -> Option<Spot> {
        for (kind, percent) in [100, 99, 99, 85, 99, 95].into_iter().enumerate() {
            // A table of functions would lose the fast instructions.
            let moves = match kind {
                0 => tactics::escapes(&self.board, last, colour),
                1 => tactics::captures(&self.board, last),
                2 => tactics::vital_points(&self.board, last, colour),
                3 => tactics::races(&self.board, last, colour),
                4 => tactics::shapes(&self.board, last, colour),
                _ => tactics::follow_ups(&self.board, colour),
            };
            if !moves.is_empty()
                && chance(&mut self.random, percent)
                && let Some(spot) = self.pick(moves, colour)
            {
                return Some(spot);
            }
        }
        None
    }

    #[inline(always)]
    fn any_move(&mut self, colour: Colour) -> Option<Spot> {
        let (mut untried, mut put_off) = (self.open.len(), None);
        while untried > 0 {
            let index = self.random.random_range(0..untried);
            let spot = self.open[index];
            untried -= 1;
            self.open.swap(index, untried);
            if self.board.cell(spot) != Cell::Empty {
                self.open.swap_remove(untried);
            } else if let Some(spot) = self.improved(spot, colour) {
                if !tactics::is_cramping(&self.board, spot, colour) || chance(&mut self.random, 20) {
                    return Some(spot);
                }
                put_off = Some(spot);
            }
        }
        put_off
    }

    /// A random move, or a better one nearby, or `None` if it does plain harm.
    #[inline(always)]
    fn improved(&self, spot: Spot, colour: Colour) -> Option<Spot> {
        let board = &self.board;
        if !board.is_legal(spot, colour) || is_eye(board, spot, colour) {
            return None;
        }
        if let Some(vital) = vital_point_near(board, spot).filter(|&vital| board.is_legal(vital, colour)) {
            return Some(vital);
        }
        if let Some(exit) = closing(board, spot, colour)
            && is_sound(board, exit, colour)
            && !is_eye(board, exit, colour)
        {
            return Some(exit);
        }
        let (chain, captured) = board.try_move(spot, colour);
        if chain.liberties > 1 || captured > 0 || chain.size == 1 {
            return Some(spot);
        }
        // A chain that would be in atari does better on its other liberty. Failing that, it is given up only to kill.
        let other = (chain.halo & (board.empty - spot.into())).first()?;
        if is_sound(board, other, colour) {
            return (!is_eye(board, other, colour)).then_some(other);
        }
        is_killing_shape(chain.stones).then_some(spot)
    }
}

#[inline(always)]
fn chance(random: &mut impl Rng, percent: u32) -> bool {
    random.random::<u32>() < u32::MAX / 100 * percent
}
