//! Chooses a move on the whole board from the values of the regions.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::ko;
use super::sites::{Library, Site, heat};
use super::state::{Key, State};
use super::sum::{self, Situation};
use crate::analysis::grid::{Set, Spot};
use crate::analysis::life::Status;
use crate::analysis::local::{Depth, Reader, Survey, sign};
use crate::analysis::policy::rank;
use crate::cgt::Number;
use crate::search::{Budget, Searched};

/// A move, and what the regions' values foretell.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub spot: Option<Spot>,
    /// Black's lead in area at the end, less the stones played since the position that was asked about.
    pub forecast: i16,
    /// The ko that the side to play would retake if she could. Her move is then a threat, if she has one.
    pub fight: Option<Fight>,
    /// Whether the move only fills a dame.
    pub is_idle: bool,
    /// The sum of the move values of all plays.
    pub heat: Number,
}

impl Choice {
    /// A move that rests on no forecast.
    pub fn unread(spot: Spot) -> Self {
        Self { spot: Some(spot), forecast: 0, fight: None, is_idle: true, heat: Number::ZERO }
    }
}

/// A ko that is being fought.
#[derive(Clone, Copy, Debug)]
pub struct Fight {
    pub spot: Spot,
    /// The points on which it is fought.
    pub ground: Set,
    /// The points that winning it is worth.
    pub stake: i16,
    pub has_threat: bool,
}

/// Chooses moves, and remembers what it has read.
#[derive(Default)]
pub struct Planner {
    pub library: Library,
    choices: FxHashMap<(Key, Depth), Choice>,
}

impl Planner {
    pub fn choose(&mut self, state: &State, depth: Depth, budget: &Budget) -> Searched<Choice> {
        let choice = match self.choices.get(&(state.key(), depth)) {
            Some(&choice) => choice,
            None => self.choose_afresh(state, depth, budget)?,
        };
        budget.spend(20)?;
        self.choices.insert((state.key(), depth), choice);
        Ok(Choice { forecast: choice.forecast - state.stones, ..choice })
    }

    fn choose_afresh(&mut self, state: &State, depth: Depth, budget: &Budget) -> Searched<Choice> {
        let (survey, colour) = (Survey::new(&state.board, &state.status), state.to_play);
        let mut sites = self.library.sites(&survey, depth, budget)?;
        // Among equal moves an answer to the last one is the safest, since playing elsewhere relies on deeper reading.
        let is_local =
            |site: &Site| state.last().is_some_and(|last| site.region.window.grown().contains(last));
        sites.sort_by_key(|site| (!is_local(site), Reverse(site.temperature())));
        let answer = sites
            .iter()
            .filter(|site| is_local(site) && site.reading.tree.root().stops != [0, 0])
            .find_map(|site| site.reading.best[colour as usize]);
        let trees: Vec<_> = sites.iter().map(|site| &site.reading.tree).collect();
        let situation = Situation { colour, ko: state.forgone().first().or(state.ko()) };
        let decision = sum::decide(&trees, situation, budget)?;
        let forecast = survey.verdict.lead() + decision.gain * sign(colour);

        let cold = || sites.iter().filter(|site| !site.is_hot()).map(|site| &site.reading);
        let needed = cold().filter_map(|reading| reading.needed[colour as usize]);
        let dame = cold().filter_map(|reading| reading.dame[colour as usize]);
        let allowed = |spot: &Spot| state.allows(*spot);
        let gaining = decision.spot.into_iter().chain(answer).chain(needed).find(allowed);
        let idle = dame.into_iter().find(allowed).filter(|_| gaining.is_none());
        let spot = gaining.or(idle).or_else(|| state.open_kos().find(allowed));
        let mut choice = Choice { spot, forecast, fight: None, is_idle: idle.is_some(), heat: heat(&sites) };

        if let Some(ko) = state.ko().filter(|&ko| !state.conceded.contains(ko)) {
            let free = sum::decide(&trees, Situation { ko: None, ..situation }, budget)?;
            let site = sites.iter().find(|site| site.reading.tree.spots(1).contains(ko));
            if let Some(site) = site.filter(|_| free.spot == Some(ko) && free.gain >= decision.gain) {
                let temperature = site.temperature();
                let stake = (temperature * 3 - Number::EPSILON).ceil() as i16;
                // An open threat elsewhere comes before the ko.
                let is_hottest = sites.iter().all(|site| site.temperature() <= temperature);
                if is_hottest || free.gain > decision.gain {
                    let fight = Set::from(ko).grown() | site.reading.tree.spots(2);
                    let threat = ko::threats(state, fight, stake, 1, budget)?.first();
                    (choice.spot, choice.is_idle) = (threat.or(spot), choice.is_idle && threat.is_none());
                    choice.fight =
                        Some(Fight { spot: ko, ground: fight, stake, has_threat: threat.is_some() });
                }
            }
        }
        Ok(choice)
    }

    /// The state with the status that the reading shows, where that differs from the guess whoever plays first.
    pub fn corrected(&mut self, state: &State, depth: Depth, budget: &Budget) -> Searched<State> {
        let (board, status) = (&state.board, &state.status);
        let sites = self.library.sites(&Survey::new(board, status), depth, budget)?;
        let misjudged =
            sites.iter().fold(Set::EMPTY, |all, site| all | site.reading.misjudged) - status.declared;
        let mut state = state.clone();
        if !misjudged.is_empty() {
            let dead = (status.dead(board) - misjudged) | (misjudged - status.dead(board));
            state.status = Status::trusting(board, dead, status.trusted - dead, status.declared);
        }
        Ok(state)
    }

    /// Other moves worth a try where the chosen one has turned out badly, in a line that goes on over `sequel`.
    pub fn alternatives(
        &mut self,
        state: &State,
        sequel: Set,
        depth: Depth,
        budget: &Budget,
    ) -> Searched<Vec<Spot>> {
        const LIKELIEST: usize = 4;
        let (survey, colour) = (Survey::new(&state.board, &state.status), state.to_play);
        let mut spots = Vec::new();
        for Site { region, reading } in self.library.sites(&survey, depth, budget)? {
            spots.extend(reading.tree.root().edges[colour as usize].iter().map(|edge| edge.spot));
            spots.extend(reading.needed[colour as usize]);
            spots.extend(reading.dame[colour as usize]);
            if region.window.meets(sequel) {
                let candidates = Reader::new(&state.board, &region, budget).candidates(colour);
                spots.extend(candidates.iter().filter_map(|candidate| candidate.spot).take(LIKELIEST));
            }
        }
        Ok(spots.into_iter().chain(sequel).unique().filter(|&spot| state.allows(spot)).collect())
    }
}

/// The policy's favourite move on the boundary, for a position of which nothing has been read.
pub fn unread_move(state: &State) -> Option<Spot> {
    let survey = Survey::new(&state.board, &state.status);
    let likely = rank(&state.board, &survey.verdict, state.to_play, survey.boundary.grown(), state.recent);
    likely.into_iter().map_while(|candidate| candidate.spot).find(|&spot| state.allows(spot))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Control;
    use crate::analysis::setting::Setting;
    use crate::board::{Colour, Game, Point, Record};

    #[test]
    fn a_player_who_may_not_retake_a_ko_saves_her_stones_another_way() {
        let diagram = b".X.X.XO..\nXXXXXXO..\nXXXOOOOOO\nXOO......\n.XOO.....\nX.XO.....\n";
        let mut game = Game::from(Record::read(diagram, None).unwrap().position().clone());
        let point = |name: &str| name.parse::<Point>().unwrap();
        game.play(Colour::White, Some(point("B1"))).unwrap();
        let Setting { frame, state, .. } = Setting::standard(&game, &Default::default(), &[]);
        let budget = Budget::new(&Control::default());
        let choice = Planner::default().choose(&state, Depth::for_play(8, 2), &budget).unwrap();
        assert_eq!(choice.spot, Some(frame.spot(point("A2"))));
    }
}
