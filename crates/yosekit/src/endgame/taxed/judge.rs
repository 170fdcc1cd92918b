//! Puts a move to the untaxed prover, and keeps what it proves.

use super::attack::Attack;
use super::query::Answer;
use super::{Edge, Graph};
use crate::endgame::budget::{Budget, Searched};
use crate::endgame::effort::{Metered, Turns};
use crate::endgame::layout::{Bits, lowest};
use crate::endgame::untaxed::{Claim, Finding};
use crate::endgame::wall::{BEYOND, UNIT, Wall, points_above};

/// The most kos that the prover may finish at a tax too small to matter.
const MOST_CREDIT: u8 = 4;
/// The steps that the first test gets, before others are tried.
const FIRST_TURN: u64 = 500;

/// The three ways in which the prover can judge a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    /// The opponent refutes it by answering.
    Answered,
    /// The opponent refutes it by passing.
    Conceded,
    /// The mover keeps enough whatever follows.
    Kept,
}

const TESTS: [Test; 3] = [Test::Answered, Test::Conceded, Test::Kept];

impl Graph {
    /// Decides an attack by one move, if the prover can. A test that is lost to a ko is tried again on credit.
    pub(super) fn judge(&mut self, attack: Attack, slot: usize, budget: &Budget) -> Answer {
        if let Some(known) = self.known_of_move(attack, slot) {
            return Ok(Some(known));
        }
        let edge = self.node(attack.id).edges[attack.mover][slot];
        let step = self.step(attack.id, attack.mover, edge.point());
        // A bit for each test, and above those one for each on credit.
        let mut turns = Turns::new((1 << TESTS.len()) - 1, FIRST_TURN);
        while !turns.is_over() {
            let turn = lowest(turns.ready());
            let place = turn.trailing_zeros() as usize;
            let (test, on_credit) = (TESTS[place % TESTS.len()], place >= TESTS.len());
            let claim = test.claim(attack, &edge, step.ko, on_credit);
            match self.prover.within(turns.take(turn), |prover| prover.prove(&step.state, claim, budget))? {
                Some(Finding::Proved(lead)) => {
                    if on_credit {
                        self.keep_on_credit(
                            attack,
                            slot,
                            test,
                            Claim { lead: lead.into(), ..claim },
                            budget,
                        )?;
                    } else {
                        self.update_edge(attack.id, attack.mover, slot, test.noted(edge, lead));
                    }
                    return Ok(Some(test == Test::Kept));
                }
                Some(Finding::LostToKo) if !on_credit => turns.add(turn << TESTS.len()),
                Some(_) => {}
                None => turns.postpone(turn),
            }
        }
        Ok(None)
    }

    /// A bound on credit depends on the tax, so only the child's node can hold it.
    fn keep_on_credit(
        &mut self,
        attack: Attack,
        slot: usize,
        test: Test,
        proved: Claim,
        budget: &Budget,
    ) -> Searched<()> {
        let child = self.expand(attack.id, attack.mover, slot, budget)?;
        let credit = i64::from(proved.credit);
        let mut debt = Wall::line(-credit * i64::from(proved.price) * UNIT, credit);
        debt.raise(&Wall::points(0));
        let wall = debt.negated().plus(i64::from(proved.lead) * UNIT, -i64::from(test == Test::Answered));
        let sure = &mut self.node_mut(child).sure[proved.prover];
        sure.first.raise(&wall);
        if test != Test::Answered {
            sure.second.raise(&wall);
        }
        self.changes += 1;
        Ok(())
    }
}

impl Test {
    /// What must be proved of the position after a move, which leaves a ban on `ko`.
    fn claim(self, attack: Attack, edge: &Edge, ko: Bits, on_credit: bool) -> Claim {
        let (Attack { mover, tax, .. }, needed) = (attack, attack.needed_after(edge));
        let (prover, mover, ko, lead) = match self {
            Self::Answered => (!mover, !mover, ko, 1 - needed + tax),
            Self::Conceded => (!mover, mover, 0, 1 - needed),
            Self::Kept => (mover, !mover, ko, needed),
        };
        let with_taxes = |taxes: u8| points_above((lead + i64::from(taxes) * tax).min(BEYOND));
        let claim = Claim { prover, mover, ko, lead: with_taxes(0), credit: 0, price: 0 };
        if !on_credit {
            claim
        } else if with_taxes(MOST_CREDIT) == with_taxes(1) {
            Claim { lead: with_taxes(1), credit: MOST_CREDIT, ..claim }
        } else {
            Claim { credit: 1, price: points_above(tax) as u8, ..claim }
        }
    }

    /// The edge with the lead that this test proved.
    fn noted(self, edge: Edge, lead: i8) -> Edge {
        match self {
            Self::Answered => Edge { answered: lead, ..edge },
            Self::Conceded => Edge { concedes: lead, answered: edge.answered.max(lead), ..edge },
            Self::Kept => Edge { keeps: lead, ..edge },
        }
    }
}
