//! Results as piecewise-linear functions of the tax.
//!
//! Taxes and results are whole multiples of 1/[`UNIT`]. A corner that falls between two such taxes is rounded
//! against the side whose result it is, so a wall is always a true lower bound.

use smallvec::{SmallVec, smallvec};

/// One point. Corridors halve values, and kos of several stages divide them by 3, 5 or 7.
pub const UNIT: i64 = (1 << 36) * 81 * 25 * 7;
/// A tax at which no move in a region of 64 points is worth playing.
pub const TOP: i64 = 130 * UNIT;
/// Beyond every result, with its tax. Twice this, with slopes, still fits a word.
pub const BEYOND: i64 = 400 * UNIT;

/// Rounds up to whole points. A lower bound on a result without tax may be, since that is whole.
pub fn points_above(units: i64) -> i32 {
    (units + UNIT - 1).div_euclid(UNIT) as i32
}

/// The line that a wall follows from the tax `from` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub from: i64,
    pub value: i64,
    pub slope: i64,
}

impl Piece {
    fn flat(from: i64, value: i64) -> Self {
        Self { from, value, slope: 0 }
    }

    pub fn at(self, tax: i64) -> i64 {
        self.value + self.slope * (tax - self.from)
    }

    fn starting(self, from: i64) -> Self {
        Self { from, value: self.at(from), ..self }
    }
}

/// A function on the taxes from 0 to [`TOP`].
#[derive(Clone, Debug)]
pub struct Wall(SmallVec<[Piece; 2]>);

impl Wall {
    pub fn line(value: i64, slope: i64) -> Self {
        Self(smallvec![Piece { from: 0, value, slope }])
    }

    /// A constant number of points.
    pub fn points(points: i32) -> Self {
        Self::line(i64::from(points) * UNIT, 0)
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub fn at(&self, tax: i64) -> i64 {
        self.0.iter().rfind(|piece| piece.from <= tax).unwrap_or(&self.0[0]).at(tax)
    }

    /// The wall plus `value + slope * tax`.
    pub fn plus(&self, value: i64, slope: i64) -> Self {
        let shift = |piece: &Piece| Piece {
            from: piece.from,
            value: piece.value + value + slope * piece.from,
            slope: piece.slope + slope,
        };
        Self(self.0.iter().map(shift).collect())
    }

    pub fn negated(&self) -> Self {
        Self(
            self.0.iter().map(|piece| Piece { value: -piece.value, slope: -piece.slope, ..*piece }).collect(),
        )
    }

    pub fn sum(&self, other: &Self) -> Self {
        let mut sum = Self(SmallVec::new());
        for (a, b, _) in self.spans(other) {
            sum.push(Piece { from: a.from, value: a.value + b.value, slope: a.slope + b.slope });
        }
        sum
    }

    /// The highest tax up to `most` at which the wall reaches `value + slope * tax`, or -1.
    pub fn last_reaching(&self, value: i64, slope: i64, mut most: i64) -> i64 {
        for piece in self.0.iter().rev() {
            if piece.from > most {
                continue;
            }
            if piece.at(most) >= value + slope * most {
                return most;
            }
            let spare = piece.value - (value + slope * piece.from);
            if spare >= 0 {
                return piece.from + spare / (slope - piece.slope);
            }
            most = piece.from - 1;
        }
        -1
    }

    /// Raises the wall to `other` where that is higher, and says whether it was anywhere.
    pub fn raise(&mut self, other: &Self) -> bool {
        let higher = self.spans(other).any(|(own, new, to)| new.value > own.value || new.at(to) > own.at(to));
        if higher {
            let mut top = Self(SmallVec::new());
            for (own, new, to) in self.spans(other) {
                top.push_extreme(own, new, to, 1);
            }
            *self = top;
        }
        higher
    }

    /// What a side gets by moving second, if it gets `attack` by playing, `defence` when the opponent plays,
    /// and `score` when nobody ever does: S(t) = min(defence(t), max(attack(t), S(just below t))).
    pub fn second(attack: &Self, defence: &Self, score: i64) -> Self {
        let mut second = Self(SmallVec::new());
        for (attack, defence, to) in attack.spans(defence) {
            let turn = crossing(attack, defence, to);
            let halves = [(attack.from, turn.map_or(to, |turn| turn - 1)), (turn.unwrap_or(to + 1), to)];
            for (from, to) in halves.into_iter().filter(|(from, to)| from <= to) {
                let (attack, defence) = (attack.starting(from), defence.starting(from));
                if attack.value >= defence.value && attack.at(to) >= defence.at(to) {
                    second.push(defence);
                    continue;
                }
                let below = second.0.last().map_or(score, |piece| piece.at(from - 1));
                let mast = Piece::flat(from, below.max(attack.value).min(defence.value));
                if defence.at(to) < mast.value {
                    second.push_extreme(mast, defence, to, -1);
                } else {
                    second.push_extreme(mast, attack, to, 1);
                }
            }
        }
        second
    }

    /// The stretches on which both walls are straight: their lines, and the last tax.
    fn spans<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Piece, Piece, i64)> + 'a {
        let (mut a, mut b, mut from) = (self.pieces(), other.pieces(), 0);
        std::iter::from_fn(move || {
            if from > TOP {
                return None;
            }
            let end = |pieces: &[Piece]| pieces.get(1).map_or(TOP + 1, |next| next.from);
            let next = end(a).min(end(b));
            let span = (a[0].starting(from), b[0].starting(from), next - 1);
            (a, b, from) = (&a[usize::from(end(a) == next)..], &b[usize::from(end(b) == next)..], next);
            Some(span)
        })
    }

    /// Appends the higher of two lines up to the tax `to`, or the lower if `sign` is -1.
    fn push_extreme(&mut self, a: Piece, b: Piece, to: i64, sign: i64) {
        let a_leads = (sign * a.value, sign * a.slope) >= (sign * b.value, sign * b.slope);
        let (first, second) = if a_leads { (a, b) } else { (b, a) };
        self.push(first);
        if let Some(turn) = crossing(a, b, to) {
            self.push(second.starting(turn));
        }
    }

    fn push(&mut self, piece: Piece) {
        if self.0.last().is_none_or(|last| last.starting(piece.from) != piece) {
            self.0.push(piece);
        }
    }
}

/// The first tax at or after the crossing of two lines that start together and change places by the tax `to`.
fn crossing(a: Piece, b: Piece, to: i64) -> Option<i64> {
    let (before, after) = (a.value - b.value, a.at(to) - b.at(to));
    (before.signum() * after.signum() < 0)
        .then(|| a.from + before.unsigned_abs().div_ceil(a.slope.abs_diff(b.slope)) as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mast_rises_where_the_scaffolds_cross() {
        let second = Wall::second(&Wall::line(2 * UNIT, -2), &Wall::line(-2 * UNIT, 1), 0);
        let mast = Piece::flat(4 * UNIT / 3, -2 * UNIT / 3);
        assert_eq!(second.pieces(), [Piece { from: 0, value: -2 * UNIT, slope: 1 }, mast]);
    }

    #[test]
    fn a_falling_defence_bends_the_mast() {
        let second = Wall::second(&Wall::line(-5 * UNIT, -1), &Wall::line(UNIT, -1), 0);
        assert_eq!([0, UNIT, 3 * UNIT].map(|tax| second.at(tax)), [0, 0, -2 * UNIT]);
    }

    #[test]
    fn raising_takes_the_higher_line_and_reports_a_change() {
        let mut wall = Wall::points(1);
        assert!(wall.raise(&Wall::line(3 * UNIT, -1)) && !wall.raise(&Wall::points(1)));
        assert_eq!([0, UNIT, 5 * UNIT].map(|tax| wall.at(tax) / UNIT), [3, 2, 1]);
        assert_eq!(wall.last_reaching(2 * UNIT, 0, TOP), UNIT);
        assert_eq!(wall.last_reaching(4 * UNIT, 0, TOP), -1);
    }
}
