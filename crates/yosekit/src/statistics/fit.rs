//! Extends exact counts of narrow boards to any board.
//!
//! With f = ln L, the law L(m, n) ~ a b^(m+n) c^(mn) says that f is linear in each side. For a board wider than
//! the widest strip counted, W, the two strips along its sides are taken as they are, and each further point
//! adds ln c:
//!
//! ```text
//! f(m, n) ≈ f(W, m) + f(W, n) - f(W, W) + (m - W)(n - W) ln c
//! ```
//!
//! The corners' effect on each other fades slowly, but the strips carry it exactly. What is left is the error in
//! ln c, which falls about twentyfold with each unit of W.

use num_bigint::BigUint;

use super::logarithm::{Fixed, Logarithm, ln, to_f64};
use crate::board::Size;
use crate::{Control, Result, count};

/// The error allowed for assumes that the values of ln c from successive widths settle only this fast.
const ASSUMED_SETTLING: f64 = 8.0;
/// How much longer than wide the strips of a fit are. The errors of length and width are then about even.
const EXTRA_LENGTH: usize = 5;
/// How much more a strip costs than one a point narrower.
pub const COST_OF_WIDTH: f64 = 5.0;

/// The exact counts of one width, for the lengths from 1.
pub struct Strip {
    pub counts: Vec<BigUint>,
    pub largest: Size,
}

impl Strip {
    pub fn count(width: usize, length: usize, control: &Control) -> Result<Self> {
        Ok(Self {
            counts: count::count_lengths(width, 1..=length, control)?,
            largest: Size::new(width, length)?,
        })
    }

    /// Beyond the counted lengths, each further row multiplies the count as the last one did.
    pub fn logarithm(&self, length: usize) -> Logarithm {
        let last = self.counts.len();
        if length <= last {
            return Logarithm { value: ln(&self.counts[length - 1]), error: 0.0 };
        }
        // The changes in growth swing about 0 as they shrink, at least fourfold a row. One may be small by chance,
        // so two are taken.
        let change = |length| to_f64(&(self.growth(length) - self.growth(length - 1))).abs();
        Logarithm {
            value: ln(&self.counts[last - 1]) + self.growth(last) * (length - last),
            error: (change(last) + change(last - 1)) * (length - last) as f64,
        }
    }

    fn growth(&self, length: usize) -> Fixed {
        ln(&self.counts[length - 1]) - ln(&self.counts[length - 2])
    }
}

/// A fit for the boards whose sides are both at least `width`.
pub struct Fit {
    width: usize,
    pub strip: Strip,
    ln_c: Logarithm,
}

impl Fit {
    /// Counts the strips of `width` and of the three widths below it.
    pub fn count(width: usize, control: &Control) -> Result<Self> {
        let length = width + EXTRA_LENGTH;
        let strip = |narrower: usize| {
            let end = COST_OF_WIDTH.powi(-(narrower as i32));
            Strip::count(width - narrower, length, &control.for_part(end / COST_OF_WIDTH, end))
        };
        Ok(Self::new(width, [strip(3)?, strip(2)?, strip(1)?, strip(0)?]))
    }

    fn new(width: usize, strips: [Strip; 4]) -> Self {
        let growth = strips.each_ref().map(|strip| strip.growth(strip.counts.len()));
        let [early, middle, late] = [0, 1, 2].map(|narrower| &growth[narrower + 1] - &growth[narrower]);
        let [earlier_change, last_change] =
            [&middle - early, &late - &middle].map(|change| to_f64(&change).abs());
        let error = (last_change + earlier_change / ASSUMED_SETTLING) / ASSUMED_SETTLING;
        let [.., strip] = strips;
        Self { width, strip, ln_c: Logarithm { value: late, error } }
    }

    pub fn logarithm(&self, size: Size) -> Logarithm {
        let [down, across, corner] =
            [size.rows(), size.columns(), self.width].map(|side| self.strip.logarithm(side));
        let (rows, columns) = (size.rows() - self.width, size.columns() - self.width);
        // The first row and column beyond the strips have errors of their own, smaller than that of ln c.
        let weight = (rows + 1) as f64 * (columns + 1) as f64;
        Logarithm {
            value: down.value + across.value - corner.value + &self.ln_c.value * rows * columns,
            error: down.error + across.error + self.ln_c.error * weight,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The constant is from Tromp and Farnebäck, *Combinatorics of Go*.
    #[test]
    fn the_error_allowed_for_covers_the_published_constant() {
        let published = ln(&2_975_734_192_043_357_249_u64.into()) - ln(&10_u64.pow(18).into());
        for width in 6..=9 {
            let fit = Fit::count(width, &Control::default()).unwrap();
            let error = to_f64(&(&fit.ln_c.value - &published)).abs();
            assert!(2.0 * error < fit.ln_c.error, "width {width}: {error:e} against {:e}", fit.ln_c.error);
        }
    }
}
