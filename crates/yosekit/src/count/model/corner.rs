//! `C`, a quadrant: it turns one arm of a base point into the next, and peels like an onion.
//!
//! `C[base] = R^T · (⊕ weight · C[diagonal point]) · R`. Several states of the diagonal point often read the
//! same combination of the input and feed the same combination of the output. Those share one slot, whose
//! inner corner is the weighted sum of theirs. So a corner here is a weighted sum over base states, and the
//! vector grows far less from one layer to the next.

use std::sync::Arc;

use super::advance::Tap;
use super::{Advance, Arm, Face, Gauge, Model, Scalar, Space, State, Sum};

/// The two arms of a point on the quadrant's diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hook {
    pub entry: Arm,
    pub exit: Arm,
    /// The lines beside the two arms, which both start at the next diagonal point. None at the edge.
    pub beside: Option<[Arm; 2]>,
}

#[derive(Debug)]
pub struct Corner {
    pub input: Arc<Space>,
    pub output: Arc<Space>,
    /// The number of points in the longer arm.
    pub points: usize,
    pub turn: Turn,
}

#[derive(Debug)]
pub enum Turn {
    /// One arm is empty, so the other runs along the edge.
    Edge(Vec<EdgeTerm>),
    /// `entry`, then each of `inner` on its slot in place, then the transpose of `exit`.
    Peel { entry: Arc<Advance>, inner: Vec<Arc<Corner>>, exit: Arc<Advance> },
}

/// A base state, and its weight in the sum.
pub type EdgeTerm = (State, Scalar);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    hooks: Vec<Hook>,
    bases: Vec<EdgeTerm>,
    /// The states that the first points of the entry and the exit can have.
    firsts: [Vec<State>; 2],
}

/// The diagonal states that share their taps, on the entry and on the exit.
struct SharedSlot {
    face: Face,
    taps: [Vec<Tap>; 2],
    bases: Vec<EdgeTerm>,
}

impl Model {
    /// The corner at `base`, with both arms' weights, for arms whose first points have only the states `firsts`.
    /// `hooks` runs from the base out along the diagonal.
    pub fn corner(&self, base: State, hooks: &[Hook], firsts: [Vec<State>; 2]) -> Arc<Corner> {
        self.sum_of_corners(Key { hooks: hooks.to_vec(), bases: vec![(base, Scalar::ONE)], firsts })
    }

    fn sum_of_corners(&self, key: Key) -> Arc<Corner> {
        self.corners.get(key.clone(), || {
            let hook = key.hooks[0];
            let arms = [hook.entry, hook.exit];
            let spaces =
                [0, 1].map(|side| Arc::new(self.space_through(key.firsts[side].clone(), arms[side])));
            let turn = match hook.beside {
                None => Turn::Edge(key.bases),
                Some(beside) => {
                    let half = |side: usize| {
                        self.advance_without_slots(
                            spaces[side].clone(),
                            arms[side],
                            beside[side],
                            Gauge::Inward,
                        )
                    };
                    self.peel(&key, [half(0), half(1)], beside)
                }
            };
            let [input, output] = spaces;
            Corner { input, output, points: hook.entry.points().max(hook.exit.points()), turn }
        })
    }

    fn peel(&self, key: &Key, mut halves: [Advance; 2], beside: [Arm; 2]) -> Turn {
        let mut inner = Vec::new();
        for SharedSlot { face, taps, mut bases } in self.shared_slots(key, &halves, beside) {
            let scale = self.normalise(&mut bases, |(_, weight)| weight);
            let firsts = [0, 1].map(|side| {
                let mut firsts = Vec::new();
                for (&(base, _), &tap) in itertools::iproduct!(&bases, &taps[side]) {
                    let space = self.space(base, beside[side].rest());
                    firsts.extend(halves[side].runs(tap, &space).map(|(_, part)| part.state));
                }
                firsts.sort_unstable();
                firsts.dedup();
                firsts
            });
            let kink = (face, bases[0].0);
            let corner = self.sum_of_corners(Key { hooks: key.hooks[1..].to_vec(), bases, firsts });
            let room = corner.input.len.max(corner.output.len);
            halves[0].push_slot(kink, (corner.input.clone(), room), &taps[0], |tap, _| tap.weight);
            let scaled = |tap: Tap, _| self.scalars.product(tap.weight, scale);
            halves[1].push_slot(kink, (corner.output.clone(), room), &taps[1], scaled);
            inner.push(corner);
        }
        let [entry, exit] = halves.map(Arc::new);
        Turn::Peel { entry, inner, exit }
    }

    fn shared_slots(&self, key: &Key, halves: &[Advance; 2], beside: [Arm; 2]) -> Vec<SharedSlot> {
        let mut slots: Vec<SharedSlot> = Vec::new();
        let kinks = |face: Face| face.corners(beside[0].first()).map(move |point| (face, point));
        for &(base, base_weight) in &key.bases {
            for (face, point) in base.faces().flat_map(kinks) {
                let mut weight = self.scalars.product(base_weight, self.weight_over(point, face));
                let taps = [0, 1].map(|side| {
                    let space = self.space(point, beside[side].rest());
                    let mut taps = self.taps(&halves[side], base, face, point);
                    taps.retain(|&tap| halves[side].runs(tap, &space).next().is_some());
                    weight = self.scalars.product(weight, self.normalise(&mut taps, |tap| &mut tap.weight));
                    taps
                });
                if taps.iter().any(Vec::is_empty) {
                    continue;
                }
                match slots.iter_mut().find(|slot| slot.taps == taps) {
                    Some(slot) => self.add_term(&mut slot.bases, (point, weight)),
                    None => slots.push(SharedSlot { face, taps, bases: vec![(point, weight)] }),
                }
            }
        }
        slots.retain(|slot| !slot.bases.is_empty());
        slots
    }

    /// Adds to a sum that is kept in the order of its states.
    fn add_term(&self, terms: &mut Vec<EdgeTerm>, (state, weight): EdgeTerm) {
        for index in (0..terms.len()).filter(|&index| terms[index].0 == state).collect::<Vec<_>>() {
            match self.scalars.sum(terms[index].1, weight) {
                Sum::Unlike => continue,
                Sum::Is(sum) => terms[index].1 = sum,
                Sum::Zero => drop(terms.remove(index)),
            }
            return;
        }
        terms.insert(terms.partition_point(|&(other, _)| other <= state), (state, weight));
    }

    /// Divides by the first unit and returns it, so that lists which differ by a factor become equal.
    fn normalise<T>(&self, terms: &mut [T], weight: impl Fn(&mut T) -> &mut Scalar) -> Scalar {
        let unit = terms.iter_mut().map(|term| *weight(term)).find(|weight| weight.is_unit());
        let unit = unit.unwrap_or(Scalar::ONE);
        for weight in terms.iter_mut().map(weight) {
            *weight = self.scalars.quotient(*weight, unit);
        }
        unit
    }
}
