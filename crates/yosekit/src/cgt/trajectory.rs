//! Results as piecewise-linear functions of the tax on a move.
//!
//! Taxes and results are [`Number`]s, so a trajectory is really a function on a very fine grid of taxes. Every
//! operation here is exact at each tax of that grid. Where two lines cross between two taxes of the grid, the
//! segments on either side do not meet, which [`Trajectory::is_continuous`] detects.
//!
//! # Overflow
//!
//! A segment is evaluated only on its own stretch of taxes and one [`Number::EPSILON`] beyond. So however steep it
//! is, the product of its slope and a difference of taxes is a difference of two results. If all results are within
//! ±4,000, every value on the way is within the range of a [`Number`], whose arithmetic is checked besides.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use super::number::Number;

/// The line that a trajectory follows from the tax `from` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub from: Number,
    /// The result at `from`.
    pub value: Number,
    pub slope: i64,
}

impl Segment {
    #[inline]
    fn at(self, tax: Number) -> Number {
        self.value + (tax - self.from) * self.slope
    }

    #[inline]
    fn starting(self, from: Number) -> Self {
        Self { from, value: self.at(from), ..self }
    }
}

/// A function on the taxes from its floor up to [`Trajectory::HIGHEST_TAX`].
///
/// The floor is 0 unless [`Trajectory::with_floor`] moves it. Two trajectories that are combined must have the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trajectory(SmallVec<[Segment; 2]>);

impl Trajectory {
    /// The end of every trajectory. A game is valued exactly only if it is colder than this.
    pub const HIGHEST_TAX: Number = Number::whole(130);

    /// The function `value + slope * tax`.
    #[inline]
    pub fn line(value: Number, slope: i64) -> Self {
        Self(smallvec![Segment { from: Number::ZERO, value, slope }])
    }

    #[inline]
    pub fn constant(value: Number) -> Self {
        Self::line(value, 0)
    }

    /// The same function from the tax `floor` up. Below its old floor, the first segment goes on straight.
    pub fn with_floor(&self, floor: Number) -> Self {
        let first = self.0.iter().rposition(|segment| segment.from <= floor).unwrap_or(0);
        let mut segments = SmallVec::from_slice(&self.0[first..]);
        segments[0] = self.0[first].starting(floor);
        Self(segments)
    }

    /// The lowest tax.
    #[inline]
    pub fn floor(&self) -> Number {
        self.0[0].from
    }

    /// The segments, from the floor up. There is at least one.
    #[inline]
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// The tax at which the last segment starts.
    #[inline]
    pub fn last_corner(&self) -> Number {
        self.0[self.0.len() - 1].from
    }

    /// Whether each segment ends where the next begins, so that no corner was rounded.
    pub fn is_continuous(&self) -> bool {
        self.0.windows(2).all(|pair| pair[0].at(pair[1].from) == pair[1].value)
    }

    #[inline]
    pub fn at(&self, tax: Number) -> Number {
        self.0.iter().rfind(|segment| segment.from <= tax).unwrap_or(&self.0[0]).at(tax)
    }

    /// The trajectory plus `value + slope * tax`.
    pub fn plus(&self, value: Number, slope: i64) -> Self {
        let shift = |segment: &Segment| Segment {
            from: segment.from,
            value: segment.value + value + segment.from * slope,
            slope: segment.slope + slope,
        };
        Self(self.0.iter().map(shift).collect())
    }

    pub fn negated(&self) -> Self {
        let negate = |segment: &Segment| Segment { value: -segment.value, slope: -segment.slope, ..*segment };
        Self(self.0.iter().map(negate).collect())
    }

    pub fn sum(&self, other: &Self) -> Self {
        let mut sum = Self(SmallVec::new());
        for (a, b, _) in self.stretches(other) {
            sum.push(Segment { from: a.from, value: a.value + b.value, slope: a.slope + b.slope });
        }
        sum
    }

    /// Whether the sum of the two is above 0 at some tax.
    pub fn sum_is_ever_positive(&self, other: &Self) -> bool {
        self.stretches(other).any(|(a, b, to)| a.value > -b.value || a.at(to) > -b.at(to))
    }

    /// The highest tax at which the sum of the two is above 0.
    pub fn last_positive_sum(&self, other: &Self) -> Option<Number> {
        self.sum(other).last_reaching(Number::EPSILON, 0, Self::HIGHEST_TAX)
    }

    /// The highest tax up to `most` at which the trajectory is at least `value + slope * tax`.
    pub fn last_reaching(&self, value: Number, slope: i64, mut most: Number) -> Option<Number> {
        for segment in self.0.iter().rev() {
            if segment.from > most {
                continue;
            }
            if segment.at(most) >= value + most * slope {
                return Some(most);
            }
            let spare = segment.value - (value + segment.from * slope);
            if spare >= Number::ZERO {
                return Some(segment.from + spare.over(slope - segment.slope));
            }
            most = segment.from - Number::EPSILON;
        }
        None
    }

    /// Raises the trajectory to `other` where that is higher, and says whether it was anywhere.
    pub fn raise(&mut self, other: &Self) -> bool {
        let is_higher =
            |(own, new, to): (Segment, Segment, _)| new.value > own.value || new.at(to) > own.at(to);
        let rises = self.stretches(other).any(is_higher);
        if rises {
            let mut top = Self(SmallVec::new());
            for (own, new, to) in self.stretches(other) {
                top.push_extreme(own, new, to, Ordering::Greater);
            }
            *self = top;
        }
        rises
    }

    /// The highest of some trajectories at each tax, unless there are none.
    pub fn highest(trajectories: impl Iterator<Item = Self>) -> Option<Self> {
        trajectories.reduce(|mut top, other| {
            top.raise(&other);
            top
        })
    }

    /// What a player gets by moving second. `own` is her scaffold, the result of her best move. `other` is what she
    /// gets after the opponent's best move, and `score` is the result if nobody ever moves.
    ///
    /// At the tax t the opponent moves or passes. After a pass she moves, or passes too, and then the tax falls:
    /// `second(t) = min(other(t), max(own(t), second(just below t)))`. Below the floor it is `score`.
    pub fn moving_second(own: &Self, other: &Self, score: Number) -> Self {
        let mut second = Self(SmallVec::new());
        for (own, other, to) in own.stretches(other) {
            let turn = crossing(own, other, to).unwrap_or(to + Number::EPSILON);
            for (from, to) in [(own.from, turn - Number::EPSILON), (turn, to)] {
                if from <= to {
                    second.push_second(own.starting(from), other.starting(from), to, score);
                }
            }
        }
        second
    }

    /// Continues [`Self::moving_second`] up to the tax `to`, over a stretch where the scaffolds do not cross.
    fn push_second(&mut self, own: Segment, other: Segment, to: Number, score: Number) {
        if own.value >= other.value && own.at(to) >= other.at(to) {
            return self.push(other);
        }
        let below = self.0.last().map_or(score, |segment| segment.at(own.from - Number::EPSILON));
        let mast = Segment { from: own.from, value: below.max(own.value).min(other.value), slope: 0 };
        if other.at(to) < mast.value {
            self.push_extreme(mast, other, to, Ordering::Less);
        } else {
            self.push_extreme(mast, own, to, Ordering::Greater);
        }
    }

    /// The stretches on which both trajectories are straight: their lines, and the last tax.
    #[inline]
    fn stretches<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Segment, Segment, Number)> + 'a {
        debug_assert_eq!(self.floor(), other.floor());
        let past_the_end = Self::HIGHEST_TAX + Number::EPSILON;
        let (mut a, mut b, mut from) = (self.segments(), other.segments(), self.floor());
        std::iter::from_fn(move || {
            if from >= past_the_end {
                return None;
            }
            let end = |segments: &[Segment]| segments.get(1).map_or(past_the_end, |next| next.from);
            let next = end(a).min(end(b));
            let stretch = (a[0].starting(from), b[0].starting(from), next - Number::EPSILON);
            (a, b, from) = (&a[usize::from(end(a) == next)..], &b[usize::from(end(b) == next)..], next);
            Some(stretch)
        })
    }

    /// Appends the greater or the lesser of two lines that start together, up to the tax `to`.
    fn push_extreme(&mut self, a: Segment, b: Segment, to: Number, extreme: Ordering) {
        let (first, second) =
            if (b.value, b.slope).cmp(&(a.value, a.slope)) == extreme { (b, a) } else { (a, b) };
        self.push(first);
        if let Some(turn) = crossing(a, b, to) {
            self.push(second.starting(turn));
        }
    }

    fn push(&mut self, segment: Segment) {
        if self.0.last().is_none_or(|last| last.starting(segment.from) != segment) {
            self.0.push(segment);
        }
    }
}

/// The first tax at or after the crossing of two lines that start together and change places by the tax `to`.
#[inline]
fn crossing(a: Segment, b: Segment, to: Number) -> Option<Number> {
    let (high, low) = if a.value > b.value { (a, b) } else { (b, a) };
    (high.value > low.value && high.at(to) < low.at(to))
        .then(|| a.from - (low.value - high.value).over(low.slope - high.slope))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(value: i32, slope: i64) -> Trajectory {
        Trajectory::line(Number::whole(value), slope)
    }

    fn at_whole_taxes<const N: usize>(trajectory: &Trajectory, taxes: [i32; N]) -> [i32; N] {
        taxes.map(|tax| trajectory.at(Number::whole(tax)).floor())
    }

    #[test]
    fn a_mast_rises_where_the_scaffolds_cross() {
        let second = Trajectory::moving_second(&line(2, -2), &line(-2, 1), Number::ZERO);
        let mast = Segment { from: Number::whole(4).over(3), value: Number::whole(-2).over(3), slope: 0 };
        assert_eq!(second.segments(), [line(-2, 1).segments()[0], mast]);
    }

    #[test]
    fn a_falling_scaffold_bends_the_mast() {
        let second = Trajectory::moving_second(&line(-5, -1), &line(1, -1), Number::ZERO);
        assert_eq!(at_whole_taxes(&second, [0, 1, 3]), [0, 0, -2]);
    }

    #[test]
    fn raising_takes_the_higher_line_and_reports_a_change() {
        let mut top = line(1, 0);
        assert!(top.raise(&line(3, -1)) && !top.raise(&line(1, 0)));
        assert_eq!(at_whole_taxes(&top, [0, 1, 5]), [3, 2, 1]);
        let last_reaching = |value| top.last_reaching(Number::whole(value), 0, Trajectory::HIGHEST_TAX);
        assert_eq!([2, 4].map(last_reaching), [Some(Number::ONE), None]);
    }
}
