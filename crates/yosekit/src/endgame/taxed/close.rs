//! Asks questions until a node's bounds meet.

use super::{Attack, Edge, Graph, NodeId, UNEXPANDED};
use crate::endgame::budget::{Budget, Searched, Unsettled};
use crate::endgame::rules::Side;
use crate::endgame::wall::{TOP, UNIT};

/// Bounds may creep round a cycle for ever, so only this many fresh starts are made without a new node.
const MOST_IDLE_STARTS: usize = 12;

impl Graph {
    /// Like [`Self::gets`], but starts afresh for as long as that teaches something.
    pub fn decide(
        &mut self,
        id: NodeId,
        mover: Side,
        tax: i64,
        target: i64,
        budget: &Budget,
    ) -> Searched<Option<bool>> {
        let mut idle_starts = 0;
        loop {
            budget.check()?;
            self.stalls.clear();
            let (changes, nodes) = (self.changes, self.nodes.len());
            let answer = self.gets(id, mover, tax, target, budget)?;
            idle_starts += usize::from(self.nodes.len() == nodes);
            if answer.is_some() || self.changes == changes || idle_starts == MOST_IDLE_STARTS {
                return Ok(answer);
            }
        }
    }

    /// The bounds on the result of `mover` when it moves first.
    pub fn range(&self, id: NodeId, mover: Side, tax: i64) -> (i64, i64) {
        let sure = &self.node(id).sure;
        (sure[mover].first.at(tax), -sure[!mover].second.at(tax))
    }

    /// Whether no lower bound in the graph lies above its upper bound. Anything else is a fault of the solver.
    pub fn is_consistent(&self) -> bool {
        self.nodes.iter().all(|node| {
            let movers =
                Side::BOTH.into_iter().filter(|&side| node.ban.is_none_or(|(ban, _)| ban.banned == side));
            movers
                .map(|mover| node.sure[mover].first.sum(&node.sure[!mover].second))
                .all(|overlap| overlap.last_reaching(1, 0, TOP) < 0)
        })
    }

    /// Finds the result at one tax. Easy questions come first: they leave good bounds if time runs out, and good
    /// moves for the hard ones.
    pub fn close_at(&mut self, id: NodeId, mover: Side, tax: i64, budget: &Budget) -> Searched<()> {
        let mut from_below = true;
        loop {
            let (low, high) = self.range(id, mover, tax);
            let gap = high - low;
            if gap <= 0 {
                return Ok(());
            }
            let stride = if gap > 2 * UNIT { gap / 4 } else { gap / 2 };
            let target = if from_below { low + stride.max(1) } else { high - stride };
            from_below = !from_below;
            if self.decide(id, mover, tax, target, budget)?.is_none() {
                return self.narrow(id, mover, tax, budget);
            }
        }
    }

    /// Works inwards from both bounds, where a question between them stayed open.
    fn narrow(&mut self, id: NodeId, mover: Side, tax: i64, budget: &Budget) -> Searched<()> {
        const MOST_STEPS: usize = 64;
        for _ in 0..MOST_STEPS {
            let (low, high) = self.range(id, mover, tax);
            if low >= high {
                return Ok(());
            }
            let raised = self.decide(id, mover, tax, low + 1, budget)?;
            if raised.or(self.decide(id, mover, tax, high, budget)?).is_none() {
                break;
            }
        }
        let (low, high) = self.range(id, mover, tax);
        Err(if high - low < UNIT >> 30 { Unsettled::Precision } else { Unsettled::Cycle })
    }

    /// Whether a move's thermograph is known as well as it will be.
    pub fn is_tight(&self, edge: &Edge) -> bool {
        edge.child != UNEXPANDED && self.node(self.lifted(edge.child)).closed
    }

    /// Like [`Self::close`], but only once, and content with bounds that will not meet.
    pub fn tighten(&mut self, id: NodeId, budget: &Budget) -> Searched<()> {
        if !self.node(id).closed {
            match self.close(id, budget) {
                Ok(()) | Err(Unsettled::Cycle | Unsettled::Precision) => self.node_mut(id).closed = true,
                stopped => return stopped,
            }
        }
        Ok(())
    }

    /// Finds out which of the moves that join the wall are as good as the best. Of equal moves, players prefer those.
    pub fn try_solid_moves(&mut self, id: NodeId, mover: Side, budget: &Budget) -> Searched<()> {
        let sure = &self.node(id).sure;
        let tax = sure[0].first.sum(&sure[1].first).last_reaching(1, 0, TOP).max(0);
        let best = sure[mover].first.at(tax);
        for slot in 0..self.node(id).edges[mover].len() {
            if self.node(id).edges[mover][slot].gain > 0 {
                self.move_gets(Attack { id, mover, tax, target: best }, slot, budget)?;
            }
        }
        Ok(())
    }

    /// Finds the whole thermograph: the count first, then the widest gap that is left.
    pub fn close(&mut self, id: NodeId, budget: &Budget) -> Searched<()> {
        if let Err(cause) = self.close_at(id, Side::Black, TOP, budget) {
            if cause == Unsettled::Cycle {
                for mover in Side::BOTH {
                    let _ = self.close_at(id, mover, 0, budget);
                }
            }
            return Err(cause);
        }
        loop {
            let sure = &self.node(id).sure;
            let widest = Side::BOTH.into_iter().flat_map(|mover| {
                let overlap = sure[mover].first.sum(&sure[!mover].second);
                let corners = overlap.pieces().iter().flat_map(|piece| [piece.from, (piece.from - 1).max(0)]);
                // A corner's own tax is simpler than the one just below it, and nearly as wide.
                let rank =
                    |tax: i64| (overlap.at(tax) >= 0, tax % 2 != 0, overlap.at(tax), tax, mover as usize);
                corners.chain([TOP]).map(rank).min()
            });
            match widest.min() {
                Some((false, _, _, tax, mover)) => self.close_at(id, Side::BOTH[mover], tax, budget)?,
                _ => return Ok(()),
            }
        }
    }
}
