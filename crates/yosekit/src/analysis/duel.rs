//! Settles a dispute between the two methods by play. They seldom err together: the lookahead is the better at kos and at
//! seeing the whole board, and the reader at races, small eye spaces and the last point of a sum.

use super::evidence::Opinion;
use super::line::{Line, advance, is_over};
use super::local::{Depth, sign};
use super::lookahead::{Lookahead, Player};
use super::play::Planner;
use super::state::State;
use crate::board::Colour;
use crate::search::{Budget, Searched};

pub struct Duel<'a> {
    pub planner: &'a mut Planner,
    pub depth: Depth,
    pub lookahead: &'a mut Lookahead,
    pub visits: usize,
}

impl Duel<'_> {
    /// What the planner says of the lookahead's `result`. If it foretells more for one side, it must play that side.
    pub fn opinion(self, start: &State, result: i16, budget: &Budget) -> Searched<Opinion> {
        let Self { planner, depth, lookahead, visits } = self;
        let mut state = planner.corrected(start, depth, budget)?;
        let claim = planner.choose(&state, depth, budget)?.forecast;
        if claim == result {
            return Ok(Opinion::Agrees(result));
        }
        let challenger = if claim > result { Colour::Black } else { Colour::White };
        let gains = |outcome: i16| sign(challenger) * (outcome - result) > 0;
        let (mut player, mut steps, mut claims) = (Player::new(lookahead, visits), Vec::new(), Vec::new());
        while !is_over(&steps) {
            let Some(prospect) = player.prospect(&mut steps, &mut state, budget)? else { continue };
            claims.resize(steps.len(), claims.last().copied().unwrap_or(claim));
            let mut spot = prospect.spot;
            if state.to_play == challenger {
                let choice = planner.choose(&state, depth, budget)?;
                if !gains(choice.forecast) {
                    return Ok(Opinion::Concedes(result));
                }
                spot = choice.spot;
                claims.push(choice.forecast);
            }
            state = advance(&mut steps, state, spot, prospect.lead);
        }
        let mut duel = Box::new(Line::ended(steps, state));
        claims.resize(duel.steps.len(), claims.last().copied().unwrap_or(claim));
        duel.steps.iter_mut().zip(claims).for_each(|(step, claim)| step.forecast = claim.into());
        // What it gains beyond its claim, it owes to a mistake of the lookahead's.
        let gained = duel.result().clamp(claim.min(result), claim.max(result));
        Ok(if gains(gained) {
            Opinion::Prevails { result: gained, duel, times: 1 }
        } else {
            Opinion::Concedes(result)
        })
    }
}
