//! Asks playouts whether some fight on the board is more urgent than the move that the reading chose.

use super::focus::Focus;
use super::monte_carlo::Search;
use super::state::State;
use crate::analysis::grid::Spot;
use crate::search::{Budget, Searched};

/// Playouts are so noisy that they have no say about this many points.
const NOISE: f32 = 4.0;
/// The playouts for each of the two moves in the first round, which is only a sieve.
const SIEVE: usize = 600;
/// The same in the later rounds. Most of what playouts find turns out to have an answer, so a rival must lead in each.
const ROUNDS: [usize; 2] = [2000, 4800];

/// A move, and the points beyond all noise by which playouts prefer it.
pub struct Rival {
    pub spot: Spot,
    pub gain: f32,
}

/// The rivals of the `chosen` move, and whether a limit left out some playouts.
pub fn rivals(state: &State, chosen: Option<Spot>, budget: &Budget) -> (Vec<Rival>, bool) {
    let foci = Focus::all(state, state.last().into_iter().chain(chosen));
    let Ok((mut trials, forgone)) = sieve(state, &foci, chosen, budget) else { return (Vec::new(), true) };
    let outcome = ROUNDS.into_iter().try_for_each(|playouts| {
        for trial in trials.iter_mut().filter(|trial| trial.gain.is_none_or(|gain| gain > NOISE)) {
            let gain = trial.run(playouts, budget)?;
            trial.gain = Some(trial.gain.map_or(gain, |before| before.min(gain)));
        }
        Searched::Ok(())
    });
    let rival = |trial: &Trial| {
        let gain = trial.gain.filter(|&gain| gain > NOISE)? - NOISE;
        // A rival in another part of the board forgoes what the chosen move gains in its own.
        let gain = if trial.chosen.is_some() { gain } else { (gain - forgone).max(0.0) };
        Some(Rival { spot: trial.favourite?, gain })
    };
    (trials.iter().filter_map(rival).collect(), outcome.is_err())
}

/// The trials that are worth more playouts, and the points that the `chosen` move gains over a pass.
fn sieve<'a>(
    state: &'a State,
    foci: &'a [Focus],
    chosen: Option<Spot>,
    budget: &Budget,
) -> Searched<(Vec<Trial<'a>>, f32)> {
    let (mut trials, mut worth) = (Vec::new(), 0.0_f32);
    for focus in foci {
        let chosen = chosen.filter(|&spot| focus.window.grown().contains(spot));
        let mut trial = Trial { search: Search::new(state, focus), chosen, favourite: None, gain: None };
        let gain = trial.run(SIEVE, budget)?;
        if chosen.is_some() {
            let [played, passed] = [chosen, None].map(|spot| trial.search.lead(spot, SIEVE / 2, budget));
            worth = worth.max(played? - passed?);
        }
        trials.extend((gain > NOISE).then_some(trial));
    }
    Ok((trials, worth))
}

/// Compares the favourite of one focus with the chosen move.
struct Trial<'a> {
    search: Search<'a>,
    /// A chosen move that lies elsewhere counts as a pass.
    chosen: Option<Spot>,
    favourite: Option<Spot>,
    /// The least by which a favourite has led since the sieve.
    gain: Option<f32>,
}

impl Trial<'_> {
    /// The points by which the favourite leads after so many more playouts.
    fn run(&mut self, playouts: usize, budget: &Budget) -> Searched<f32> {
        let favourite = self.search.favourite(playouts, budget)?;
        if favourite == self.chosen {
            return Ok(0.0);
        }
        let lead = self.search.lead(favourite, playouts / 4, budget)?;
        let gain = lead - self.search.lead(self.chosen, playouts, budget)?;
        self.favourite = favourite;
        Ok(gain)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Control;
    use crate::analysis::setting::Setting;
    use crate::board::{Game, Point, Record};

    /// The rivals of Black's move, with their gains.
    fn rivals_of(diagram: &str, chosen: &str) -> Vec<(String, f32)> {
        let game = Game::from(Record::read(diagram.as_bytes(), None).unwrap().position().clone());
        let Setting { frame, state, .. } = Setting::standard(&game, &Default::default(), &[]);
        let chosen = chosen.parse::<Point>().ok().map(|point| frame.spot(point));
        let (rivals, is_stopped) = rivals(&state, chosen, &Budget::new(&Control::default()));
        assert!(!is_stopped);
        rivals.into_iter().map(|rival| (frame.point(rival.spot).to_string(), rival.gain)).collect()
    }

    #[test]
    fn the_vital_point_of_a_group_rivals_a_pass_and_has_no_rival_itself() {
        let diagram = "...XO..\nXXXXO..\nXXXXOOO\nOOOOO..\n.......\n";
        // Twelve points change hands with the group.
        let rivals = rivals_of(diagram, "pass");
        assert!(matches!(&rivals[..], [(point, 16.0..24.0)] if point == "B5"), "{rivals:?}");
        assert_eq!(rivals_of(diagram, "B5"), []);
    }
}
