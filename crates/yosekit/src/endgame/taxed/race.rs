//! Decides a result by finding which side can first afford to move.
//!
//! As the tax falls, the first side that reaches its goal by playing a stone wins. At a tax between the two sides'
//! thresholds both proofs have room to spare, so this looks for one by bisection.

use super::{Attack, Graph, UNEXPANDED};
use crate::endgame::budget::{Budget, Searched};
use crate::endgame::effort::Metered;
use crate::endgame::wall::UNIT;

const MOST_ROUNDS: usize = 200;
/// The steps that an attack gets, before other taxes are tried.
const FIRST_TURN: u64 = 500;
/// Where to try in the range of taxes, in quarters. A slow attack is likely near its threshold, so the next try moves.
const PIVOTS: [i64; 3] = [2, 1, 3];

/// The highest taxes at which a side surely, and possibly, reaches its goal by playing a stone.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Reach {
    sure: i64,
    possible: i64,
}

impl Graph {
    /// Works until the bounds say whether the mover gets its target, by playing now or by waiting.
    pub(super) fn race(&mut self, now: Attack, budget: &Budget) -> Searched<()> {
        let rivals = [Attack { mover: !now.mover, target: 1 - now.target, ..now }, now];
        let (mut steps, mut slow_rounds) = (FIRST_TURN, 0);
        for _ in 0..MOST_ROUNDS {
            let reaches @ [other, own] = rivals.map(|attack| self.reach(attack));
            if own.sure == now.tax || own.sure > other.possible || other.sure > own.possible {
                break;
            }
            let (low, high) = (own.sure.max(other.sure) + 1, own.possible.min(other.possible));
            let pivot = (low + (high - low).max(0) / 4 * PIVOTS[slow_rounds % PIVOTS.len()]).min(now.tax);
            let (changes, may_win_now) = (self.changes, own.possible == now.tax);

            // The prover narrows the range at a small share of the cost, which spares the graph poor pivots.
            if may_win_now && self.attack_gets_untaxed(now, budget)?.is_some()
                || self.narrow_untaxed(rivals[0], pivot, budget)?
                || self.narrow_untaxed(rivals[1], pivot, budget)?
            {
                continue;
            }
            let mut try_attack = |attack| self.within(steps, |graph| graph.attack_gets(attack, budget));
            let mut was_slow = false;
            if may_win_now {
                match try_attack(now)? {
                    Some(Some(_)) => continue,
                    outcome => was_slow = outcome.is_none(),
                }
            }
            for attack in rivals {
                was_slow |= try_attack(Attack { tax: pivot, ..attack })?.is_none();
            }
            if was_slow {
                (steps, slow_rounds) = (steps.saturating_mul(2), slow_rounds + 1);
                continue;
            }
            // A ko can make a move better at a higher tax, so the pivot does not always speak for those.
            for (attack, reach) in rivals.into_iter().zip(reaches) {
                if self.changes == changes && reach.possible > reach.sure {
                    self.attack_gets(Attack { tax: reach.possible, ..attack }, budget)?;
                }
            }
            if self.changes == changes || self.is_stalled(now.id) {
                break;
            }
        }
        Ok(())
    }

    /// Puts an attack at the tax `pivot` to the prover, and says whether that changed the side's reach.
    fn narrow_untaxed(&mut self, attack: Attack, pivot: i64, budget: &Budget) -> Searched<bool> {
        let before = self.reach(attack);
        let answer = self.attack_gets_untaxed(Attack { tax: pivot, ..attack }, budget)?;
        Ok(answer.is_some() && self.reach(attack) != before)
    }

    /// Where no tax will do, the final count decides: -1 stands for a win by it, and -2 for a loss.
    fn reach(&self, attack: Attack) -> Reach {
        let Attack { id, mover: side, tax: most, target: goal } = attack;
        let node = self.node(id);
        let (mut sure, mut possible) = (-1, -1);
        for edge in &node.edges[side] {
            let needed = goal - i64::from(edge.gain) * UNIT;
            if edge.child == UNEXPANDED {
                sure = sure.max(i64::from(edge.keeps) * UNIT - needed);
                if -i64::from(edge.answered) * UNIT >= needed {
                    possible = possible.max(-i64::from(edge.concedes) * UNIT - needed);
                }
            } else {
                let child = &self.node(edge.child).sure;
                sure = sure.max(child[side].second.last_reaching(needed, 1, most));
                possible = possible.max(child[!side].first.negated().last_reaching(needed, 1, most));
            }
        }
        let by_count = if i64::from(i32::from(node.score) * side.sign()) * UNIT >= goal { -1 } else { -2 };
        let settle = |tax: i64| if tax < 0 { by_count } else { tax.min(most) };
        Reach { sure: settle(sure), possible: settle(possible) }
    }
}
