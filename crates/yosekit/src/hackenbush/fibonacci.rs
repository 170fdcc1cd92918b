//! Subtree removal on Fibonacci trees, without building them.
//!
//! The tree of order 0 is empty, that of order 1 is one node, and that of order `n` is a root over the
//! orders `n - 2` and `n - 1`.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::{Play, Verdict, Wanted, Winner};
use crate::{Control, Error, Result};

/// The highest order at which [`winning_move_count`] counts.
const HIGHEST_COUNTED: usize = 30_000;

/// The winner and the nim-value, for any order, by a formula. In normal play the first player loses exactly
/// if the order is 0, or 1 more than a multiple of 6.
///
/// ```
/// use yosekit::hackenbush::{Play, Winner, fibonacci};
///
/// let order = yosekit::BigUint::from(10u8).pow(18);
/// assert_eq!(fibonacci::solve(&order, Play::Normal).winner, Winner::First);
/// ```
pub fn solve(order: &BigUint, play: Play) -> Verdict {
    let value = if order.is_zero() { BigUint::ZERO } else { branch(order) - 1u8 };
    // Only up to order 2 is no branch of the root worth more than 1.
    Verdict::of(value ^ BigUint::from(play == Play::Misere && *order <= 2u8.into()))
}

/// The value of a tree as a branch of another: 1 more than its own, or 0 for the empty tree.
fn branch(order: &BigUint) -> BigUint {
    if order.is_zero() {
        return BigUint::ZERO;
    }
    let (rounds, step) = (order - 1u8).div_rem(&6u8.into());
    let base = rounds * 4u8;
    match step.to_u8() {
        Some(0) => 1u8.into(),
        Some(1) => base + 2u8,
        Some(3) => ((&base + 2u8) ^ (base + 4u8)) + 1u8,
        _ => base + 4u8,
    }
}

/// The number of winning first moves. It takes about `order^2` additions of `0.7 * order` bits.
///
/// ```
/// use yosekit::Control;
/// use yosekit::hackenbush::{Play, fibonacci};
///
/// assert_eq!(fibonacci::winning_move_count(&10u8.into(), Play::Normal, &Control::default())?, 17u8.into());
/// # Ok::<(), yosekit::Error>(())
/// ```
///
/// # Errors
/// If the first player wins and the order is above 30,000, or if it is cancelled.
pub fn winning_move_count(order: &BigUint, play: Play, control: &Control) -> Result<BigUint> {
    if solve(order, play).winner == Winner::Second || *order <= 1u8.into() {
        return Ok(BigUint::ZERO);
    }
    let order = order.to_usize().filter(|&order| order <= HIGHEST_COUNTED).ok_or_else(|| {
        Error::limit(format!("winning moves are counted up to order {HIGHEST_COUNTED}"))
            .with_help("ask for the winner alone, which is known for every order")
    })?;
    let branches: Vec<u32> = (0..=order).map(|order| branch(&order.into()).to_u32().unwrap_or(0)).collect();
    let mut total = BigUint::ZERO;
    // For each value, how many subtrees of an order must be given it: `far` is two orders up, `near` one.
    let (mut far, mut near) = (Vec::new(), Vec::new());
    for current in (1..order).rev() {
        control.stop_if_cancelled()?;
        control.report(((order - current) as f64 / order as f64).powi(2));
        let mut counts: Vec<BigUint> = Vec::new();
        let mut pass_down =
            |parent: usize, wanted: usize, add: &mut dyn FnMut(&mut BigUint)| match Wanted(wanted as u32)
                .of_branch(branches[parent] - 1, branches[current] - 1)
            {
                (true, _) => add(&mut total),
                (false, Wanted(value)) => {
                    counts.resize(counts.len().max(value as usize + 1), BigUint::ZERO);
                    add(&mut counts[value as usize]);
                }
            };
        for (wanted, count) in far.iter_mut().enumerate().filter(|(_, count)| !BigUint::is_zero(count)) {
            pass_down(current + 2, wanted, &mut |sum| *sum = std::mem::take(count) + &*sum);
        }
        for (wanted, count) in near.iter().enumerate().filter(|(_, count)| !BigUint::is_zero(count)) {
            pass_down(current + 1, wanted, &mut |sum| *sum += count);
        }
        if current + 2 >= order {
            let sibling = branches[2 * order - 3 - current];
            pass_down(order, usize::from(play == Play::Misere && sibling <= 1), &mut |sum| *sum += 1u8);
        }
        (far, near) = (near, counts);
    }
    Ok(total)
}
