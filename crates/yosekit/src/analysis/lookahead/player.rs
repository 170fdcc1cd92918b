//! Plays by the lookahead, and takes moves back where they lead to a surprise.

use super::search::{Lookahead, Prospect};
use crate::analysis::line::{Line, Step, advance, is_over};
use crate::analysis::local::{Survey, sign};
use crate::analysis::state::State;
use crate::board::Colour;
use crate::search::{Budget, Searched};

/// A change of the forecast by more points than this is a surprise.
const SURPRISE: f32 = 0.8;
/// It is blamed on the moves of so many plies before it.
const BLAME: usize = 4;
/// So many surprises of a game are looked into.
const SECOND_TRIES: usize = 8;

/// The player of one game.
pub struct Player<'a> {
    lookahead: &'a mut Lookahead,
    /// The visits for each move.
    visits: usize,
    tries: usize,
}

impl<'a> Player<'a> {
    pub fn new(lookahead: &'a mut Lookahead, visits: usize) -> Self {
        Self { lookahead, visits, tries: 0 }
    }

    /// The game in which it plays both sides.
    pub fn play_out(mut self, start: &State, budget: &Budget) -> Searched<Line> {
        let (mut state, mut steps) = (start.clone(), Vec::new());
        // The first move is the advice that a player gets.
        self.lookahead.search(start, 3 * self.visits, budget)?;
        while !is_over(&steps) {
            let Some(Prospect { spot, lead }) = self.prospect(&mut steps, &mut state, budget)? else {
                continue;
            };
            state = advance(&mut steps, state, spot, lead);
        }
        Ok(Line::ended(steps, state))
    }

    /// The move to play. Nobody passes while she can fill a dame, since only a full board shows which protective moves
    /// are needed.
    pub fn choose(&mut self, state: &State, budget: &Budget) -> Searched<Prospect> {
        /// A move that seems to lose less than this loses nothing.
        const NOISE: f32 = 0.4;
        let best = self.lookahead.search(state, self.visits, budget)?;
        if best.spot.is_some() {
            return Ok(best);
        }
        let state = State { status: state.status.guessed_again(&state.board), ..state.clone() };
        let boundary = Survey::new(&state.board, &state.status).boundary;
        for spot in self.lookahead.moves(&state, budget)?.into_iter().filter(|&spot| boundary.contains(spot))
        {
            let lead = self.lookahead.search(&state.after(Some(spot)), self.visits / 4, budget)?.lead;
            if f32::from(sign(state.to_play)) * (best.lead - lead) < NOISE {
                return Ok(Prospect { spot: Some(spot), ..best });
            }
        }
        Ok(Prospect { spot: state.open_kos().find(|&spot| state.allows(spot)), ..best })
    }

    /// The move to play in the `state` after some `steps`. After a surprise there is none, and both may have gone back.
    pub fn prospect(
        &mut self,
        steps: &mut Vec<Step>,
        state: &mut State,
        budget: &Budget,
    ) -> Searched<Option<Prospect>> {
        let prospect = self.choose(state, budget)?;
        // A line that keeps wavering is not mended at every move.
        let tolerance = SURPRISE * (1.0 + self.tries as f32 / 4.0);
        let mut recent =
            steps.iter().enumerate().rev().take(if self.tries < SECOND_TRIES { BLAME } else { 0 });
        let Some((blamed, step)) = recent.find(|(_, step)| (step.forecast - prospect.lead).abs() > tolerance)
        else {
            return Ok(Some(prospect));
        };
        self.tries += 1;
        let visits = (2 * self.visits).max(40);
        let change = self.lookahead.search(state, visits, budget)?.lead - step.forecast;
        if change.abs() > tolerance {
            let undone = steps.split_off(blamed.saturating_sub(1));
            self.learn(&undone, state, if change > 0.0 { Colour::Black } else { Colour::White }, budget)?;
            for step in undone.into_iter().rev() {
                *state = step.state;
                self.lookahead.search(state, visits, budget)?;
            }
        }
        Ok(None)
    }

    /// Makes killers of the moves by which one side gained, in the steps before a `state` and in the best line after it.
    /// Or else the search would overlook them again after any other move.
    fn learn(&mut self, steps: &[Step], state: &State, gainer: Colour, budget: &Budget) -> Searched<()> {
        let sequel = self.lookahead.best_line(state, budget)?;
        let played = steps.iter().filter_map(|step| Some((&step.state, step.spot?)));
        for (state, spot) in played.chain(sequel.iter().map(|(state, spot)| (state, *spot))) {
            if state.to_play == gainer {
                self.lookahead.killers().add(&state.board, spot, gainer);
            }
        }
        Ok(())
    }
}
