//! Uses the symmetry of an open square to skip about a third of the work.
//!
//! Call an arm *bound* if its first point ties it to the pivot: a dead stone beside a living one, or a stone of the
//! pivot's own dead chain. Other arms are *loose*, and have one height on both sides at the pivot. Few arms are bound,
//! and a corner between loose arms is small. If all four are loose, the three living labels of the pivot give the
//! same sum, so only the empty one is computed.
//!
//! - On an odd square, the four turns of a term with `k > 0` bound arms are equal. So it is enough to take those
//!   whose west arm is bound, `4 / k` times each.
//! - An even square has only the mirror that swaps west with north, and south with east. Of two terms that it swaps,
//!   take twice the one whose bound arm is the west, or else the south.

use crate::count::model::{Face, State};

/// The kind of west arm that leads to a node of the pivot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Loose(Face),
    Bound,
}

impl Class {
    /// The class of a west arm that starts with `first`. None if other terms stand for all of its own.
    pub fn of(pivot: State, first: State, even: bool) -> Option<Self> {
        if is_bound(pivot, first) {
            return Some(Self::Bound);
        }
        pivot
            .faces_beside(first)
            .next()
            .filter(|_| even || pivot.is_dead() || pivot.is_empty())
            .map(Self::Loose)
    }

    /// Its work, in quarters of a whole corner's. Stored runs deal out their shards by it.
    pub fn quarters(self, pivot: State, even: bool) -> u64 {
        match (self, even) {
            (Self::Loose(_), _) if pivot.is_empty() => 4,
            (Self::Loose(_), false) => 1,
            (Self::Loose(_), true) => 3,
            (Self::Bound, false) => 6,
            (Self::Bound, true) => 4,
        }
    }
}

pub fn is_bound(pivot: State, first: State) -> bool {
    if pivot.is_dead() { pivot.is_joined_to(first) } else { first.is_dead() }
}

/// Which terms to take. A pair of numbers is for loose arms and for bound ones.
pub struct Terms {
    /// For each turn its half, and how many times it takes each kind of arm: 0, 1 or 2.
    pub turns: Vec<(usize, [u8; 2])>,
    /// Two turns, and how many times their product counts for each kind of east arm, in thirds.
    pub products: Vec<([usize; 2], [i64; 2])>,
}

impl Terms {
    /// Without a class, every term once. An open square has two different `halves` if it is even.
    pub fn new(pivot: State, class: Option<Class>, halves: usize) -> Self {
        let (loose, bound, both) = ([1, 0], [0, 1], [1, 1]);
        let Some(class) = class else {
            let turns = (0..halves).map(|half| (half, both)).collect();
            return Self { turns, products: vec![([0, halves - 1], [3, 3])] };
        };
        let labels = if pivot.is_empty() { 3 } else { 1 };
        let (turns, products) = match (class, halves == 2) {
            (Class::Loose(_), false) => (vec![(0, loose)], vec![([0, 0], [3 * labels, 0])]),
            // With 0, 1 and 2 of north and south bound: 4 / k, twice for the mixed product.
            (Class::Bound, false) => {
                (vec![(0, loose), (0, bound)], vec![([0, 0], [12, 6]), ([0, 1], [12, 8]), ([1, 1], [4, 3])])
            }
            (Class::Bound, true) => (vec![(0, [2, 1]), (1, both)], vec![([0, 1], [3, 3])]),
            (Class::Loose(_), true) if pivot.is_dead() || pivot.is_empty() => {
                (vec![(0, loose), (1, both)], vec![([0, 1], [3 * labels; 2])])
            }
            (Class::Loose(_), true) => (vec![(0, loose), (1, bound)], vec![([0, 1], [6, 3])]),
        };
        Self { turns, products }
    }
}
