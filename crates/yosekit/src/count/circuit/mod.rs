//! Compiles the model's operators into straight-line programs for the kernels.
//!
//! Several gates are traced at once on symbolic values. That drops the entries that are always zero, shares
//! equal sums, turns copies into mere names, and keeps what lies between the gates in the fastest cache.

mod builder;
mod corner;
mod lower;
mod routine;
mod trace;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub use corner::CornerRoutine;
pub use routine::{Needs, Routine, Workspace};
pub use trace::Direction;

use self::corner::Body;
use self::routine::Call;
use self::trace::Circuit;
use super::kernel::{FactorId, Kernel, Linker, Program};
use super::memo::Memo;
use super::model::{Advance, Corner, Exact, Model, Scalar, Turn};
use crate::Result;

/// How many of an arm's `gates` the last pass over its vector applies. More of them save trips to memory, but
/// each makes the programs and their scratch space about five times as large.
fn gates_in_last_pass(gates: usize) -> usize {
    if gates <= 4 { gates } else { 2 }
}

/// A model and the routines compiled from it. Operators are known by their addresses, which the model keeps alive.
pub struct Compiler {
    pub model: Model,
    linker: Linker,
    advances: Memo<(usize, Direction), Routine>,
    corners: Memo<usize, CornerRoutine>,
    factors: Mutex<FxHashMap<Scalar, FactorId>>,
    matrix_points: usize,
    matrices: AtomicUsize,
}

/// What a ring must hold for the routines of a compiler.
pub struct Constants {
    /// In the order of their numbers.
    pub factors: Vec<Exact>,
    pub matrices: usize,
}

impl Compiler {
    /// Corners with arms of up to `matrix_points` may become dense matrices.
    pub fn new(kernel: Kernel, matrix_points: usize) -> Self {
        Self {
            model: Model::default(),
            linker: Linker::new(kernel),
            advances: Memo::default(),
            corners: Memo::default(),
            factors: Mutex::default(),
            matrix_points: if kernel.matrices_pay { matrix_points } else { 0 },
            matrices: AtomicUsize::new(0),
        }
    }

    /// The numbers by which programs refer to `scalars`.
    pub fn factors(&self, scalars: impl IntoIterator<Item = Scalar>) -> Vec<FactorId> {
        let mut factors = self.factors.lock().unwrap_or_else(PoisonError::into_inner);
        let number = |scalar| {
            let next = factors.len() as FactorId;
            *factors.entry(scalar).or_insert(next)
        };
        scalars.into_iter().map(number).collect()
    }

    pub fn factor(&self, scalar: Scalar) -> FactorId {
        self.factors([scalar])[0]
    }

    pub fn advance(&self, advance: &Arc<Advance>, direction: Direction) -> Arc<Routine> {
        self.advances.get((Arc::as_ptr(advance).addr(), direction), || {
            let gates = gates_in_last_pass(advance.gates());
            let program = self.program(&trace::pass(&self.model, advance, gates, direction));
            let mut calls = Vec::new();
            if gates < advance.gates() {
                trace::for_each_descendant(advance, gates, &mut |arm_offset, staged_offset, descendant| {
                    calls.push(Call {
                        routine: self.advance(descendant, direction),
                        arm_offset,
                        staged_offset,
                    });
                });
            }
            let staged_len = (gates < advance.gates()).then(|| advance.lengths[gates]);
            Routine::new(direction, program, calls, staged_len)
        })
    }

    pub fn corner(&self, corner: &Arc<Corner>) -> Arc<CornerRoutine> {
        self.corners.get(Arc::as_ptr(corner).addr(), || {
            let body = match &corner.turn {
                Turn::Peel { entry, inner, exit } if corner.points > 1 => Body::Peeled {
                    entry: self.advance(entry, Direction::Forward),
                    inner: entry
                        .slots
                        .iter()
                        .zip(inner)
                        .map(|(slot, inner)| (slot.offset, self.corner(inner)))
                        .collect(),
                    exit: self.advance(exit, Direction::Transposed),
                    len: entry.output_len(),
                },
                _ => Body::Whole(self.program(&trace::whole_corner(&self.model, corner))),
            };
            let new_matrix =
                || (corner.points <= self.matrix_points).then(|| self.matrices.fetch_add(1, Relaxed));
            CornerRoutine::new(body, corner.input.len, corner.output.len, new_matrix)
        })
    }

    fn program(&self, circuit: &Circuit) -> Program {
        self.linker.program(lower::listings(self, circuit))
    }

    /// Makes the routines ready to run.
    ///
    /// # Errors
    /// If the system has no memory for them.
    pub fn finish(self) -> Result<Constants> {
        let factors = self.factors.into_inner().unwrap_or_else(PoisonError::into_inner);
        let in_order = factors.into_iter().sorted_unstable_by_key(|&(_, number)| number);
        let factors = in_order.map(|(scalar, _)| self.model.scalars.exact(scalar)).collect();
        self.linker.finish()?;
        Ok(Constants { factors, matrices: self.matrices.into_inner() })
    }
}
