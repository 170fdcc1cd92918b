//! Decides whether some move brings a side a given result at a given tax.

use smallvec::{SmallVec, smallvec};

use super::query::Answer;
use super::{Edge, Graph, NodeId, Set};
use crate::endgame::budget::Budget;
use crate::endgame::effort::{Metered, Turns};
use crate::endgame::layout::Bits;
use crate::endgame::rules::Side;
use crate::endgame::untaxed::NO_MOVE;
use crate::endgame::wall::UNIT;

/// The steps that the first move gets, before others are tried.
const FIRST_TURN: u64 = 2000;

/// Does `mover` get `target` by playing a stone in the node `id`, at this tax?
#[derive(Clone, Copy)]
pub struct Attack {
    pub id: NodeId,
    pub mover: Side,
    pub tax: i64,
    pub target: i64,
}

/// Moves as their slots and points, the likeliest first.
type Ranking = SmallVec<[(usize, Bits); 24]>;

impl Attack {
    /// What the mover needs in the child, after this move.
    pub(super) fn needed_after(self, edge: &Edge) -> i64 {
        self.target + self.tax - i64::from(edge.gain) * UNIT
    }
}

impl Graph {
    /// Decides an attack, growing the graph as far as that needs.
    pub(super) fn attack_gets(&mut self, attack: Attack, budget: &Budget) -> Answer {
        let Attack { id, mover, .. } = attack;
        let ranking = self.ranking(attack);
        let mut turns = Turns::new(ranking.iter().map(|&(_, point)| point).sum(), FIRST_TURN);
        let (mut answer, mut failed) = (Some(false), 0);
        loop {
            let ready = turns.ready();
            let Some(&(slot, point)) = ranking.iter().find(|(_, point)| ready & point != 0) else {
                return Ok(answer);
            };
            let was_known = self.known_of_move(attack, slot).is_some();
            match self.within(turns.take(point), |graph| graph.move_gets(attack, slot, budget))? {
                Some(Some(true)) => {
                    if !was_known {
                        let node = self.node_mut(id);
                        node.best[mover] = point.trailing_zeros() as u8;
                        let state = node.state;
                        self.habits.learn(&state, mover, NO_MOVE, point, failed);
                    }
                    return Ok(Some(true));
                }
                Some(Some(false)) => failed |= point,
                Some(None) => answer = None,
                None => turns.postpone(point),
            }
        }
    }

    /// Decides an attack if the untaxed prover alone can. It gives up at the first move that it cannot judge.
    pub(super) fn attack_gets_untaxed(&mut self, attack: Attack, budget: &Budget) -> Answer {
        for (slot, _) in self.ranking(attack) {
            match self.judge(attack, slot, budget)? {
                Some(false) => {}
                answer => return Ok(answer),
            }
        }
        Ok(Some(false))
    }

    /// Decides an attack by one move. The untaxed prover is far cheaper than the graph, so it is asked first.
    pub fn move_gets(&mut self, attack: Attack, slot: usize, budget: &Budget) -> Answer {
        if let Some(known) = self.judge(attack, slot, budget)? {
            return Ok(Some(known));
        }
        let Attack { id, mover, tax, .. } = attack;
        let needed = attack.needed_after(&self.node(id).edges[mover][slot]);
        let child = self.expand(id, mover, slot, budget)?;
        Ok(self.gets(child, !mover, tax, 1 - needed, budget)?.map(|refuted| !refuted))
    }

    pub(super) fn known_of_move(&self, attack: Attack, slot: usize) -> Option<bool> {
        let Attack { id, mover, tax, target } = attack;
        let (low, high) = self.worth(&self.node(id).edges[mover][slot], mover, Set::Sure, tax);
        if low >= target { Some(true) } else { (high < target).then_some(false) }
    }

    /// The moves that are not known to fail, or else one that is known to succeed.
    fn ranking(&self, attack: Attack) -> Ranking {
        let (node, mover) = (self.node(attack.id), attack.mover);
        let mut ranked: SmallVec<[(i32, usize); 24]> = SmallVec::new();
        for (slot, edge) in node.edges[mover].iter().enumerate() {
            match self.known_of_move(attack, slot) {
                Some(true) => return smallvec![(slot, edge.point())],
                Some(false) => {}
                None if edge.index == node.best[mover] => ranked.push((i32::MIN, slot)),
                None => {
                    let [own, untaxed] = [&self.habits, &self.prover.habits]
                        .map(|habits| habits.liking(&node.state, mover, NO_MOVE, edge.index));
                    ranked.push((-(i32::from(edge.guess) + 2 * own + untaxed / 2), slot));
                }
            }
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, slot)| (slot, node.edges[mover][slot].point())).collect()
    }
}
