//! The share of all positions that is legal, on square boards.

use num_bigint::BigUint;

use super::Estimate;
use super::fit::{COST_OF_WIDTH, Fit};
use super::logarithm::{Logarithm, ln, to_f64};
use crate::board::Size;
use crate::{Control, Error, Result, count};

const LONGEST_SIDE: usize = 1000;
const EXACT_BY_DEFAULT: usize = 12;
/// A fit from narrower strips would have too few digits for the largest boards.
const FIT_WIDTH: usize = 10;
/// The time that the fit takes, over that of the square board of its width.
const COST_OF_FIT: f64 = 10.0;
const DIGITS_OF_A_SHARE: usize = 6;

/// A number of legal positions, which is exact or says that it is not.
///
/// ```
/// use yosekit::Control;
/// use yosekit::statistics::{Legal, density};
///
/// let boards = density(2, None, &Control::default())?;
/// assert!(matches!(boards[1].legal(), Legal::Exact(count) if *count == 57u8.into()));
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub enum Legal {
    /// The count.
    Exact(BigUint),
    /// Its leading digits.
    Estimated(Estimate),
}

/// The legal positions of a square board, and their share of all 3^points.
///
/// ```
/// use yosekit::Control;
/// use yosekit::statistics::density;
///
/// let board = &density(2, None, &Control::default())?[1];
/// assert_eq!((board.side(), board.is_exact(), board.share_text()), (2, true, "0.703704".into()));
/// assert!((board.share().unwrap() - 57.0 / 81.0).abs() < 1e-14);
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Density {
    side: usize,
    legal: Legal,
    ln_share: Logarithm,
}

impl Density {
    fn new(side: usize, legal: Legal) -> Self {
        let mut ln_share = match &legal {
            Legal::Exact(count) => Logarithm { value: ln(count), error: 0.0 },
            Legal::Estimated(estimate) => estimate.logarithm.clone(),
        };
        ln_share.value -= ln(&3_u32.into()) * (side * side);
        Self { side, legal, ln_share }
    }

    /// The side of the board.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The number of legal positions.
    pub fn legal(&self) -> &Legal {
        &self.legal
    }

    /// Whether the positions were counted, not estimated.
    pub fn is_exact(&self) -> bool {
        matches!(self.legal, Legal::Exact(_))
    }

    /// The share, rounded to its trusted digits. From about 290x290 it is too small for an `f64`.
    pub fn share(&self) -> Option<f64> {
        let sure = self.ln_share.bracket().rounded(f64::DIGITS as usize)?;
        sure.to_string().parse().ok().filter(|share: &f64| share.is_normal())
    }

    /// The share of any board, to six digits or as many as are trusted: `0.0119575` or `2.71828e-40`.
    pub fn share_text(&self) -> String {
        let sure = self.ln_share.bracket().rounded(DIGITS_OF_A_SHARE);
        sure.map_or_else(|| format!("10^{:.2}", self.log10_share()), |sure| sure.readable())
    }

    /// The decimal logarithm of the share.
    pub fn log10_share(&self) -> f64 {
        to_f64(&self.ln_share.value) / std::f64::consts::LN_10
    }
}

/// The density of each square board from 1x1 to `largest` x `largest`.
///
/// Sides up to `exact_up_to` are counted, and the rest estimated. The default is 12, which takes seconds; each
/// further side takes about five times as long. Sides up to 10 are always counted.
///
/// ```
/// let boards = yosekit::statistics::density(5, None, &Default::default())?;
/// assert_eq!(boards[4].share_text(), "0.488966");
/// # Ok::<(), yosekit::Error>(())
/// ```
///
/// # Errors
/// If `largest` is not from 1 to 1000, an exact count is past a limit, or the call is cancelled.
pub fn density(largest: usize, exact_up_to: Option<usize>, control: &Control) -> Result<Vec<Density>> {
    if largest == 0 {
        return Err(Error::input("the largest board needs a side of at least 1"));
    }
    if largest > LONGEST_SIDE {
        return Err(Error::limit(format!("the table of shares ends at {LONGEST_SIDE}x{LONGEST_SIDE}"))
            .with_help("estimate a single larger board instead"));
    }
    let exact = exact_up_to.unwrap_or(EXACT_BY_DEFAULT).max(FIT_WIDTH).min(largest);
    // Costs are in units of all the counted squares together.
    let cost_up_to = |side: usize| COST_OF_WIDTH.powi(side as i32 - exact as i32);
    let fit_cost =
        if largest > exact { COST_OF_FIT * (cost_up_to(FIT_WIDTH) - cost_up_to(FIT_WIDTH - 1)) } else { 0.0 };
    let done_before = |side: usize| (1.0 - cost_up_to(side)) / (1.0 + fit_cost);
    // The largest comes first, so that one past a limit is refused at once.
    let counted = (1..=exact).rev().map(|side| {
        let control = control.for_part(done_before(side), done_before(side - 1));
        Ok(Density::new(side, Legal::Exact(count::count(Size::new(side, side)?, &control)?)))
    });
    let mut boards = counted.collect::<Result<Vec<_>>>()?;
    boards.reverse();
    if largest > exact {
        let fit = Fit::count(FIT_WIDTH, &control.for_part(done_before(0), 1.0))?;
        for side in exact + 1..=largest {
            boards
                .push(Density::new(side, Legal::Estimated(Estimate::from_fit(&fit, Size::new(side, side)?))));
        }
    }
    Ok(boards)
}
