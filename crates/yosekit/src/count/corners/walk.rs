//! One part of the corner plan, as it runs.

use std::sync::Arc;

use itertools::Itertools;

use super::sweep::Closing;
use super::{Prefix, Sweep};
use crate::count::circuit::Workspace;
use crate::count::engine::Context;
use crate::count::kernel::{Entry, Ring, Word};
use crate::count::model::State;

/// The memory of one half.
pub struct HalfMemory<'a> {
    pub vector: &'a mut [Entry],
    /// The output of the advance at each level from the split on.
    pub kinked: Vec<&'a mut [Entry]>,
}

pub struct Walk<'a> {
    pub sweep: &'a Sweep,
    pub context: &'a Context<'a>,
    pub prefixes: &'a [Prefix],
    pub lane_weights: Vec<Word>,
    /// The states from the split level on, which all lanes share.
    pub path: Vec<State>,
    pub halves: Vec<HalfMemory<'a>>,
    /// Room for two vectors, and for the output of an advance.
    pub spare: [&'a mut [Entry]; 3],
    pub workspace: Workspace<'a>,
}

impl Walk<'_> {
    pub fn run(&mut self) -> Option<Word> {
        let (shared, split) = (self.sweep.shared_level(), self.sweep.layout.split_level());
        if self.context.sampling {
            return self.descend(split, self.prefixes[0].nodes[split]);
        }
        for (half, (lane, prefix)) in
            itertools::iproduct!(0..self.halves.len(), self.prefixes.iter().enumerate())
        {
            let (siblings, index) = self.shared_vector(half, &prefix.nodes[..=shared]);
            self.halves[half]
                .vector
                .iter_mut()
                .zip(&siblings[index])
                .for_each(|(entry, &word)| entry.0[lane] = word);
        }
        (shared..split).try_for_each(|level| self.step_each_lane(level))?;
        self.descend(split, self.prefixes[0].nodes[split])
    }

    /// The vector at the end of `nodes`, as a list and its index there. Each is computed once in a pass.
    fn shared_vector(&mut self, half: usize, nodes: &[usize]) -> (Arc<Vec<Vec<Word>>>, usize) {
        let [.., parent, node] = *nodes else { return (Arc::new(vec![vec![Ring::ONE]]), 0) };
        let (nodes, context) = (&nodes[..nodes.len() - 1], self.context);
        let stage = &self.sweep.stages[nodes.len() - 1][parent];
        let siblings = context.pass.vectors.get((half, nodes.to_vec()), || {
            let (parents, index) = self.shared_vector(half, nodes);
            let [vector, _, kinked] = &mut self.spare;
            vector.iter_mut().zip(&parents[index]).for_each(|(entry, &word)| entry.0[0] = word);
            stage.advances[half].run(vector, kinked, &mut self.workspace);
            stage
                .steps
                .iter()
                .map(|step| step.transfers[half].lane(kinked, 0, &context.pass.ring).collect())
                .collect()
        });
        (siblings, stage.step_index(node))
    }

    /// Until the split level a lane has the layout of its own base. So each base's advance runs on all lanes, and
    /// only those that it suits are kept.
    fn step_each_lane(&mut self, level: usize) -> Option<()> {
        let by_node = (0..self.prefixes.len()).into_group_map_by(|&lane| self.prefixes[lane].nodes[level]);
        for (index, half) in self.halves.iter_mut().enumerate() {
            let [merged, _, kinked] = &mut self.spare;
            for (&node, lanes) in &by_node {
                let stage = &self.sweep.stages[level][node];
                stage.advances[index].run(half.vector, kinked, &mut self.workspace);
                for (next, lanes) in
                    lanes.iter().copied().into_group_map_by(|&lane| self.prefixes[lane].nodes[level + 1])
                {
                    stage.steps[stage.step_index(next)].transfers[index].run_lanes(
                        kinked,
                        merged,
                        &lanes,
                        &self.context.pass.ring,
                    );
                }
                self.context.did(if index == 0 { stage.needs.work } else { 0 })?;
            }
            std::mem::swap(&mut half.vector, merged);
        }
        Some(())
    }

    fn close(&mut self, closing: &Closing) -> Word {
        let (layout, [stepped, _, kinked]) = (&self.sweep.layout, &mut self.spare);
        let west = |lane: usize| {
            let outer = self.prefixes[lane].nodes.iter().zip(&layout.levels).take(layout.split_level());
            let outer = outer.map(|(&node, level)| level[node].state);
            outer.chain(self.path.iter().copied()).rev().skip(1).collect()
        };
        let (halves, weights, workspace) = (&self.halves, &self.lane_weights, &mut self.workspace);
        match closing {
            Closing::Paired(pairing) => pairing.run(halves, [stepped, kinked], weights, workspace),
            Closing::Glued(gluing) => gluing.run(halves, [stepped, kinked], weights, west, workspace),
        }
    }

    /// The sum over all ways to go on from `node`, whose vectors are in place.
    fn descend(&mut self, level: usize, node: usize) -> Option<Word> {
        let (Sweep { layout, stages, .. }, ring) = (self.sweep, &self.context.pass.ring);
        let (stage, depth) = (&stages[level][node], level - layout.split_level());
        self.path.truncate(depth);
        self.path.push(layout.levels[level][node].state);
        let mut total = stage.closing.as_ref().map_or(Word::default(), |closing| self.close(closing));
        for (advance, half) in stage.advances.iter().zip(&mut self.halves) {
            advance.run(half.vector, half.kinked[depth], &mut self.workspace);
        }
        self.context.did(stage.needs.work)?;
        for step in stage.steps.iter().filter(|step| stages[level + 1][step.next].total_work > 0) {
            for (transfer, half) in step.transfers.iter().zip(&mut self.halves) {
                transfer.run(half.kinked[depth], half.vector, &self.workspace.machine);
            }
            total =
                ring.sum(total, ring.product(self.descend(level + 1, step.next)?, ring.value(step.weight)));
        }
        Some(total)
    }
}
