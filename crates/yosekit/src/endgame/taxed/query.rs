//! Decides whether a side gets a given result at a given tax, growing the graph as far as that needs.

use super::{Attack, Graph, NodeId};
use crate::endgame::budget::{Budget, Searched};
use crate::endgame::effort::Metered;
use crate::endgame::rules::Side;

/// A ko comes back to its node with another target, so a node may be on the path a few times.
const MOST_VISITS: u8 = 3;
const MOST_STALLS: u8 = 6;
const LONGEST_LINE: usize = 400;
/// A query costs about as much as this many nodes of the untaxed search.
const STEPS_PER_QUERY: u64 = 8;

/// Yes, no, or `None` where a cycle leaves the question open.
pub type Answer = Searched<Option<bool>>;

impl Graph {
    /// Does `mover`, moving first, get `target` at this tax?
    pub(super) fn gets(&mut self, id: NodeId, mover: Side, tax: i64, target: i64, budget: &Budget) -> Answer {
        if let Some(known) = self.known(id, mover, tax, target) {
            return Ok(Some(known));
        }
        if self.is_stalled(id) || self.node(id).on_path >= MOST_VISITS || self.depth >= LONGEST_LINE {
            return Ok(None);
        }
        self.effort().spend(STEPS_PER_QUERY, budget)?;
        self.node_mut(id).on_path += 1;
        self.depth += 1;
        let attack = Attack { id, mover, tax, target };
        let searched = match self.node(id).ban {
            Some((_, lifted)) => self.wait_or_play(attack, lifted, budget),
            None => self.race(attack, budget),
        };
        self.depth -= 1;
        self.node_mut(id).on_path -= 1;
        self.back_up(id);
        searched?;
        let known = self.known(id, mover, tax, target);
        if known.is_none() {
            *self.stalls.entry(id).or_default() += 1;
        }
        Ok(known)
    }

    /// Whether a node has left so many questions open that it gets no more until the next fresh start.
    pub(super) fn is_stalled(&self, id: NodeId) -> bool {
        self.stalls.get(&id).is_some_and(|&stalls| stalls >= MOST_STALLS)
    }

    fn known(&self, id: NodeId, mover: Side, tax: i64, target: i64) -> Option<bool> {
        let sure = &self.node(id).sure;
        if sure[mover].first.at(tax) >= target {
            return Some(true);
        }
        (sure[!mover].second.at(tax) > -target).then_some(false)
    }

    /// A side that may not retake a ko can pass, which leads to the node `lifted`.
    fn wait_or_play(&mut self, attack: Attack, lifted: NodeId, budget: &Budget) -> Searched<()> {
        if self.gets(lifted, !attack.mover, attack.tax, 1 - attack.target, budget)? != Some(false) {
            self.attack_gets(attack, budget)?;
        }
        Ok(())
    }
}
