//! Chooses a move to play, from two opinions that seldom err together: the reading's and that of playouts.

use itertools::Itertools;

use super::line::FIRST_MOVE;
use super::planner::{Choice, Planner, unread_move};
use super::second_opinion::{self, Rival};
use super::state::State;
use crate::analysis::grid::Spot;
use crate::analysis::local::{Depth, sign};
use crate::analysis::policy::{discrepancy, rank};
use crate::search::{Budget, Searched};

/// The readings of the position. The last one is kept narrow enough for a move to take a second or two.
const READINGS: [Depth; 4] = [Depth::GLANCE, Depth::for_play(8, 2), FIRST_MOVE, Depth::for_play(15, 3)];

pub struct Counsel {
    pub spot: Option<Spot>,
    /// Whether a limit left out a reading or some playouts.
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
    let is_narrow = readings.len() < READINGS.len();
    let Some(&(choice, ref state, _)) = readings.last() else {
        return Counsel { spot: unread_move(state), stopped_early: true };
    };
    if may_end && choice.spot.is_none() {
        return Counsel { spot: None, stopped_early: is_narrow };
    }
    let (rivals, is_stopped) = budget.share(6, |share| second_opinion::rivals(state, choice.spot, share));
    // If the candidates cannot be checked at one depth in time, they are at a narrower one.
    let checks = readings.iter().rev().filter(|(.., depth)| *depth <= FIRST_MOVE);
    let cheapest = checks.enumerate().find_map(|(failures, &(check, _, depth))| {
        let mut adviser = Adviser { planner, state, choice, check, depth };
        Some((budget.share(7, |share| adviser.cheapest(&rivals, share)).ok()?, failures > 0))
    });
    let (spot, is_checked_less) = cheapest.unwrap_or((choice.spot, true));
    Counsel { spot, stopped_early: is_narrow || is_stopped || is_checked_less }
}

struct Adviser<'a> {
    planner: &'a mut Planner,
    state: &'a State,
    /// What the widest reading chose.
    choice: Choice,
    /// What the reading chose whose depth checks all candidates. Forecasts of two depths often differ by a point.
    check: Choice,
    depth: Depth,
}

impl Adviser<'_> {
    /// The move that costs least, among the reading's choice, its own alternatives and the `rivals` from playouts.
    fn cheapest(&mut self, rivals: &[Rival], budget: &Budget) -> Searched<Option<Spot>> {
        /// A smaller fall is a fault of the forecast as a rule.
        const BLUNDER: i16 = 3;
        /// The reading's choice stands unless another move beats it by this many points.
        const LOYALTY: f32 = 0.75;
        // A larger fall or rise says no more, since it may be a missed answer.
        let cost = |fall: i16| f32::from(fall.clamp(-3, 12));
        let (state, own) = (self.state, self.choice.spot);
        let (fall, reply) = self.fall(&state.after(own), budget)?;
        let refutation = reply.filter(|_| fall >= BLUNDER);
        let mut others = rivals
            .iter()
            .map(|rival| (Some(rival.spot), self.oddness(rival.spot) - rival.gain))
            .collect_vec();
        // The opponent's key point is often the mover's too, and a dame can wait.
        others.extend(refutation.into_iter().flat_map(|spot| [(Some(spot), 0.0), (self.check.spot, 0.0)]));
        others.extend((self.choice.is_idle && fall > 0).then_some((None, 0.0)));
        others.retain(|&(spot, _)| spot != own && spot.is_none_or(|spot| state.allows(spot)));

        let mut cheapest = (cost(fall) - LOYALTY, own);
        for (spot, handicap) in others {
            let next = state.after(spot);
            let mut fall = self.fall(&next, budget)?.0;
            // The reading that found the refutation after one move may miss it after another.
            if refutation.is_some_and(|spot| next.allows(spot)) {
                fall = fall.max(self.fall(&next.after(refutation), budget)?.0);
            }
            if cost(fall) + handicap < cheapest.0 {
                cheapest = (cost(fall) + handicap, spot);
            }
        }
        Ok(cheapest.1)
    }

    /// The points held against a move of the playouts that the policy finds less likely than the reading's choice, or
    /// the few in favour of a likelier one. Playouts are fond of threats that only they fail to answer.
    fn oddness(&self, spot: Spot) -> f32 {
        const POINTS_PER_UNIT: f32 = 0.3;
        const MOST_IN_FAVOUR: f32 = 3.0;
        let State { board, status, to_play, recent, .. } = self.state;
        let likely = rank(board, &status.verdict(board), *to_play, board.all, *recent);
        let [rival, own] = [Some(spot), self.choice.spot].map(|spot| f32::from(discrepancy(&likely, spot)));
        (POINTS_PER_UNIT * (rival - own)).max(-MOST_IN_FAVOUR)
    }

    /// The points by which the mover's forecast has fallen in a `later` position, and the move that is chosen there.
    fn fall(&mut self, later: &State, budget: &Budget) -> Searched<(i16, Option<Spot>)> {
        let Choice { forecast, spot, .. } = self.planner.choose(later, self.depth, budget)?;
        Ok((sign(self.state.to_play) * (self.check.forecast - forecast), spot))
    }
}
