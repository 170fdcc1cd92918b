//! Chooses a move to play, from two opinions that seldom err together: the reading's and that of playouts.

use itertools::Itertools;

use super::line::FIRST_MOVE;
use super::monte_carlo;
use super::planner::{Choice, Planner, unread_move};
use super::state::State;
use crate::analysis::grid::{Board, Set, Spot};
use crate::analysis::local::{Depth, sign};
use crate::search::{Budget, Searched, Turn};

/// The readings of the position, each of which names a candidate.
const READINGS: [Depth; 4] =
    [Depth::for_play(2, 1), Depth::for_play(6, 2), Depth::for_play(9, 2), FIRST_MOVE];
/// Playouts are so noisy that they have no say about this many points.
const NOISE: f32 = 4.0;
/// The forecasts after moves err too, so the reading's choice stands unless another move beats it by this many points.
const LOYALTY: f32 = 2.5;
/// The nodes for the forecast after a candidate. If they run out, it is read narrower.
const NODES_PER_FORECAST: u64 = 700_000;

pub struct Counsel {
    pub spot: Option<Spot>,
    /// Whether a limit left out a reading or the playouts.
    pub stopped_early: bool,
}

/// The move to play. `may_end` says that the opponent has just passed.
pub fn advise(planner: &mut Planner, state: &State, may_end: bool, budget: &Budget) -> Counsel {
    let read = |share: &Budget| {
        let mut read = |depth| {
            let state = planner.corrected(state, depth, share)?;
            Searched::Ok((planner.choose(&state, depth, share)?, state, depth))
        };
        READINGS.into_iter().map_while(|depth| read(depth).ok()).collect_vec()
    };
    let readings = budget.share(4, read);
    let Some((choice, state, depth)) = readings.last() else {
        return Counsel { spot: unread_move(state), stopped_early: true };
    };
    let is_narrow = readings.len() < READINGS.len();
    if may_end && choice.spot.is_none() {
        return Counsel { spot: None, stopped_early: is_narrow };
    }
    let narrower = readings[1..].iter().rev().map(|(choice, ..)| choice.spot);
    let rivals = budget.share(4, |share| monte_carlo::rivals(state, choice.spot, share));
    let others = rivals.into_iter().chain(narrower).collect();
    let mut adviser = Adviser { planner, state, choice: *choice, depth: *depth };
    let chosen = adviser.weigh(others, budget);
    let checked = chosen.and_then(|spot| adviser.answer_instead(spot, budget));
    let spot = checked.or(chosen).unwrap_or(choice.spot);
    Counsel { spot, stopped_early: is_narrow || checked.is_err() }
}

/// The points on which a move is answered: those near it, and the liberties of the weak chains that it touches.
fn surroundings(board: &Board, spot: Spot) -> Set {
    let weak = board.chains_in(Set::from(spot).grown_in(board.all, 1)).filter(|chain| chain.liberties <= 3);
    weak.fold(Set::from(spot).grown_in(board.all, 3), |zone, chain| zone | chain.halo) & board.empty
}

struct Adviser<'a> {
    planner: &'a mut Planner,
    state: &'a State,
    /// What the widest reading chose, and how wide that was.
    choice: Choice,
    depth: Depth,
}

impl Adviser<'_> {
    /// The move that loses least by both opinions together, of the reading's choice and the `others`.
    fn weigh(&mut self, mut others: Vec<Option<Spot>>, budget: &Budget) -> Searched<Option<Spot>> {
        let (state, own) = (self.state, self.choice.spot);
        let (loss, reply) = self.loss(own, budget)?;
        if loss > 0 {
            // The opponent's key point is often the mover's too.
            others.extend([reply, None]);
        }
        let spots = [own].into_iter().chain(others).unique();
        let spots = spots.filter(|spot| spot.is_none_or(|spot| state.allows(spot))).collect_vec();
        if spots.len() <= 1 {
            return Ok(own);
        }
        let leads = monte_carlo::leads(state, &spots, budget)?;
        let most = leads.iter().copied().fold(f32::MIN, f32::max);
        let risk = |lead: f32| (most - lead - NOISE).max(0.0);
        // A dame can wait, so it gets no benefit of the doubt.
        let loyalty = if self.choice.is_idle { 0.5 } else { LOYALTY };
        let mut best = (own, f32::from(loss) + risk(leads[0]) - loyalty);
        for (&spot, &lead) in spots.iter().zip(&leads).skip(1) {
            if risk(lead) < best.1 {
                let cost = f32::from(self.loss(spot, budget)?.0) + risk(lead);
                if cost < best.1 {
                    best = (spot, cost);
                }
            }
        }
        Ok(best.0)
    }

    /// An answer to the opponent's last move, if the playouts and the forecast together prefer it to playing elsewhere
    /// on `spot`. Her move is a sign that something is there, so less evidence is needed than for another rival.
    fn answer_instead(&mut self, spot: Option<Spot>, budget: &Budget) -> Searched<Option<Spot>> {
        /// A larger rise of the forecast is a missed reply as a rule.
        const CREDIBLE: i16 = 15;
        let state = self.state;
        let zone = state.last.map_or(Set::EMPTY, |last| surroundings(&state.board, last));
        if spot.is_some_and(|spot| zone.contains(spot)) {
            return Ok(spot);
        }
        let Some(answer) = monte_carlo::best_in(state, zone, budget)? else { return Ok(spot) };
        let leads = monte_carlo::leads(state, &[spot, Some(answer)], budget)?;
        let gain = leads[1] - leads[0];
        if gain < 1.0 {
            return Ok(spot);
        }
        let depth = self.depth.min(READINGS[2]);
        let mut forecast = |spot| Ok(self.planner.choose(&state.after(spot), depth, budget)?.forecast);
        let rise = sign(state.to_play) * (forecast(Some(answer))? - forecast(spot)?);
        let is_better = (-1..=CREDIBLE).contains(&rise) && gain + f32::from(3 * rise) >= 2.0;
        Ok(if is_better { Some(answer) } else { spot })
    }

    /// The points by which the forecast falls after a move, and the opponent's reply. A rise counts for nothing, since
    /// it is a missed answer as a rule.
    fn loss(&mut self, spot: Option<Spot>, budget: &Budget) -> Searched<(i16, Option<Spot>)> {
        let (next, mut depth) = (self.state.after(spot), self.depth);
        let reply = loop {
            let Some(shallower) = depth.shallower() else { break self.planner.choose(&next, depth, budget)? };
            let nodes = NODES_PER_FORECAST.min(budget.nodes_left() / 4);
            match budget.within(nodes, || self.planner.choose(&next, depth, budget))? {
                Turn::Finished(reply) => break reply,
                Turn::Unfinished => depth = shallower,
            }
        };
        let fall = sign(self.state.to_play) * (self.choice.forecast - reply.forecast);
        Ok((fall.max(0), reply.spot))
    }
}
