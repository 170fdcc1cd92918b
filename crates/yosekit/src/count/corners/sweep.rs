//! The compiled corner plan: the sweep in from the west edge, depth first over the west arm's states.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::Layout;
use super::gluing::Gluing;
use super::layout::Prefix;
use super::pairing::Pairing;
use super::transfer::Transfer;
use super::walk::{HalfMemory, Walk};
use crate::count::circuit::{Compiler, Direction, Needs, Routine, Workspace};
use crate::count::engine::{Context, Engine, carve};
use crate::count::kernel::{Entry, FactorId, Machine, Ring, Word};
use crate::count::model::Gauge;

/// A node of the layout, compiled. Its lists have one item for each half.
#[derive(Default)]
pub struct Stage {
    pub(super) advances: Vec<Arc<Routine>>,
    pub(super) steps: Vec<Step>,
    pub(super) closing: Option<Closing>,
    /// The entries that its vectors must have room for, before and after the advance.
    room: [usize; 2],
    /// Without the stages that follow.
    pub(super) needs: Needs,
    /// With the stages that follow; zero if none of them closes.
    pub(super) total_work: u64,
}

/// What is done with the north and south arms' vectors at the pivot.
pub enum Closing {
    Paired(Pairing),
    Glued(Gluing),
}

pub struct Step {
    pub(super) next: usize,
    pub(super) weight: FactorId,
    pub(super) transfers: Vec<Transfer>,
}

pub struct Sweep {
    pub(super) layout: Arc<Layout>,
    parts: Arc<Vec<Vec<Prefix>>>,
    pub(super) stages: Vec<Vec<Stage>>,
    room: [usize; 2],
    needs: Needs,
}

impl Sweep {
    pub fn new(compiler: &Compiler, layout: Arc<Layout>, parts: Arc<Vec<Vec<Prefix>>>) -> Self {
        let compile_level = |level: usize| {
            let nodes = (0..layout.levels[level].len()).into_par_iter().with_max_len(1);
            nodes.map(|node| Stage::new(compiler, &layout, level, node)).collect()
        };
        let mut stages: Vec<Vec<Stage>> =
            (0..layout.levels.len()).into_par_iter().map(compile_level).collect();
        for level in (0..layout.pivot_level()).rev() {
            let (earlier, later) = stages.split_at_mut(level + 1);
            for stage in &mut earlier[level] {
                let following: u64 = stage.steps.iter().map(|step| later[0][step.next].total_work).sum();
                stage.total_work = if following == 0 { 0 } else { following + stage.needs.work };
            }
        }
        let room =
            [0, 1].map(|index| stages.iter().flatten().map(|stage| stage.room[index]).max().unwrap_or(0));
        let needs = stages.iter().flatten().map(|stage| stage.needs).fold(Needs::default(), Needs::and);
        Self { layout, parts, stages, room, needs }
    }

    /// The levels that keep the output of their advance while later ones run.
    fn kept_levels(&self) -> usize {
        self.layout.pivot_level() - self.layout.split_level()
    }

    /// Up to this level the parts share their vectors. On large boards the sweep so far is a tiny share of the
    /// work, and not worth the memory.
    pub(super) fn shared_level(&self) -> usize {
        const MOST_SHARED_ENTRIES: usize = 1 << 12;
        if self.room[0] <= MOST_SHARED_ENTRIES { self.layout.split_level() - 1 } else { 0 }
    }

    /// The weight of the prefix's points and lines, twice if it stands for two.
    fn weight(&self, prefix: &Prefix, ring: &Ring) -> Word {
        let steps = prefix.nodes.iter().tuple_windows().zip(&self.stages).map(|((&node, &next), stages)| {
            ring.value(stages[node].steps[stages[node].step_index(next)].weight)
        });
        steps.fold(Ring::ONE.map(|one| one + u16::from(prefix.doubled)), |a, b| ring.product(a, b))
    }

    fn last_stage(&self, prefixes: &[Prefix]) -> &Stage {
        let level = self.layout.split_level();
        &self.stages[level][prefixes[0].nodes[level]]
    }
}

impl Stage {
    fn new(compiler: &Compiler, layout: &Layout, level: usize, node: usize) -> Self {
        let (model, node) = (&compiler.model, &layout.levels[level][node]);
        let len = layout
            .halves
            .iter()
            .map(|half| model.space(node.state, half.columns[level]).len)
            .fold(0, usize::max);
        if level == layout.pivot_level() {
            let closed = |room: usize, needs: Needs, closing| Self {
                closing: Some(closing),
                room: [len.max(room); 2],
                needs,
                total_work: needs.work,
                ..Self::default()
            };
            let stage = match layout.rotation {
                None => Pairing::new(compiler, &layout.halves, node)
                    .map(|pairing| closed(pairing.room, pairing.needs, Closing::Paired(pairing))),
                Some(rotation) => Gluing::new(compiler, layout, node.state, rotation)
                    .map(|gluing| closed(gluing.room, gluing.needs, Closing::Glued(gluing))),
            };
            return stage.unwrap_or_else(|| Self { room: [len, 0], ..Self::default() });
        }
        let arms: Vec<_> =
            layout.halves.iter().map(|half| (half.columns[level], half.columns[level + 1])).collect();
        let advances: Vec<_> =
            arms.iter().map(|&(old, new)| model.advance(node.state, old, new, Gauge::Inward)).collect();
        let step = |&next: &usize| {
            let state = layout.levels[level + 1][next].state;
            let transfer = |(advance, &(_, new)): (&Arc<_>, _)| {
                Transfer::new(advance, node.state, state, &model.space(state, new))
            };
            let transfers = advances.iter().zip(&arms).map(transfer).collect();
            Step { next, weight: compiler.factor(model.step_weight(node.state, state)), transfers }
        };
        let steps: Vec<_> = node.next.iter().map(step).collect();
        let routines: Vec<_> =
            advances.iter().map(|advance| compiler.advance(advance, Direction::Forward)).collect();
        let copied = steps.iter().flat_map(|step| &step.transfers).map(|transfer| transfer.len).sum();
        Self {
            room: [len, advances.iter().map(|advance| advance.output_len()).fold(0, usize::max)],
            needs: routines.iter().map(|routine| routine.needs).fold(Needs::work(copied), Needs::and),
            advances: routines,
            steps,
            ..Self::default()
        }
    }

    pub(super) fn step_index(&self, next: usize) -> usize {
        self.steps.iter().position(|step| step.next == next).expect("prefixes follow the steps")
    }
}

impl Engine for Sweep {
    fn work(&self, part: usize) -> u64 {
        let prefixes = &self.parts[part];
        let level_work = |level: usize| -> u64 {
            prefixes
                .iter()
                .map(|prefix| prefix.nodes[level])
                .unique()
                .map(|node| self.stages[level][node].needs.work)
                .sum()
        };
        match self.last_stage(prefixes).total_work {
            0 => 0,
            inner => inner + (self.shared_level()..self.layout.split_level()).map(level_work).sum::<u64>(),
        }
    }

    fn memory(&self) -> usize {
        let [vector, kinked] = self.room;
        let half = vector + self.kept_levels() * kinked;
        self.layout.halves.len() * half + 2 * vector + kinked + self.needs.stack + self.needs.scratch
    }

    fn fills_the_threads(&self) -> bool {
        false
    }

    fn run(&self, part: usize, context: &Context, mut memory: &mut [Entry]) -> Option<Vec<Word>> {
        let (prefixes, [vector, kinked]) = (&self.parts[part], self.room);
        if self.last_stage(prefixes).total_work == 0 {
            return Some(vec![Word::default()]);
        }
        let half = |_| HalfMemory {
            vector: carve(&mut memory, vector),
            kinked: (0..self.kept_levels()).map(|_| carve(&mut memory, kinked)).collect(),
        };
        let halves = self.layout.halves.iter().map(half).collect();
        let spare = [vector, vector, kinked].map(|len| carve(&mut memory, len));
        let machine =
            Machine::new(context.kernel, &context.pass.ring, carve(&mut memory, self.needs.scratch));
        let workspace = Workspace { machine, stack: memory };
        let lane_weights = prefixes.iter().map(|prefix| self.weight(prefix, &context.pass.ring)).collect();
        let mut walk =
            Walk { sweep: self, context, prefixes, lane_weights, path: Vec::new(), halves, spare, workspace };
        Some(vec![walk.run()?])
    }
}
