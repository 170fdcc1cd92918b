//! Chooses a move on the whole board from the values of the regions.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::sites::{Library, Site};
use super::sum::{self, Situation};
use crate::analysis::grid::{Set, Spot};
use crate::analysis::killers::Killers;
use crate::analysis::line::{Line, advance, is_over};
use crate::analysis::local::{Depth, Survey, sign};
use crate::analysis::state::{Key, State};
use crate::search::{Budget, Searched};

/// A move, and what the regions' values foretell.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub spot: Option<Spot>,
    /// Black's lead in area at the end, less the stones played since the position that was asked about.
    pub forecast: i16,
    /// Whether the move only fills a dame.
    is_idle: bool,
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
        let is_local = |site: &Site| state.last.is_some_and(|last| site.region.window.grown().contains(last));
        sites.sort_by_key(|site| (!is_local(site), Reverse(site.temperature())));
        let answer = sites
            .iter()
            .filter(|site| is_local(site) && site.reading.tree.root().stops != [0, 0])
            .find_map(|site| site.reading.best[colour as usize]);
        let trees: Vec<_> = sites.iter().map(|site| &site.reading.tree).collect();
        let situation = Situation { colour, ko: state.forgone(colour).first().or(state.ko()) };
        let decision = sum::decide(&trees, situation, budget)?;
        let forecast = survey.verdict.lead() + decision.gain * sign(colour);

        let cold = || sites.iter().filter(|site| !site.is_hot()).map(|site| &site.reading);
        let needed = cold().filter_map(|reading| reading.needed[colour as usize]);
        let dame = cold().filter_map(|reading| reading.dame[colour as usize]);
        let allowed = |spot: &Spot| state.allows(*spot);
        let gaining = decision.spot.into_iter().chain(answer).chain(needed).find(allowed);
        let idle = dame.into_iter().find(allowed).filter(|_| gaining.is_none());
        let spot = gaining.or(idle).or_else(|| state.open_kos().find(allowed));
        Ok(Choice { spot, forecast, is_idle: idle.is_some() })
    }

    /// The state with the status that the reading shows, where that differs from the guess whoever plays first.
    pub fn corrected(&mut self, state: &State, depth: Depth, budget: &Budget) -> Searched<State> {
        let sites = self.library.sites(&Survey::new(&state.board, &state.status), depth, budget)?;
        let misjudged = sites.iter().fold(Set::EMPTY, |all, site| all | site.reading.misjudged);
        Ok(State { status: state.status.overturning(&state.board, misjudged), ..state.clone() })
    }

    /// The game in which both sides play the chosen moves.
    pub fn play_out(&mut self, start: &State, depth: Depth, budget: &Budget) -> Searched<Line> {
        let (mut state, mut steps) = (self.corrected(start, depth, budget)?, Vec::new());
        while !is_over(&steps) {
            let Choice { mut spot, forecast, is_idle } = self.choose(&state, depth, budget)?;
            // A dame that turns out to lose is left. If the loss is real, the opponent will bring it about.
            if is_idle
                && sign(state.to_play) * (self.choose(&state.after(spot), depth, budget)?.forecast - forecast)
                    < 0
            {
                spot = None;
            }
            state = advance(&mut steps, state, spot, forecast.into());
        }
        Ok(Line::counted(steps, state))
    }

    /// The key moves of the fights that the reading sees.
    pub fn killers(&mut self, state: &State, depth: Depth, budget: &Budget) -> Searched<Killers> {
        let mut killers = Killers::default();
        for site in self.library.sites(&Survey::new(&state.board, &state.status), depth, budget)? {
            killers.extend(&site.reading.killers);
        }
        Ok(killers)
    }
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
