//! A game that has been played out. Its moves are legal, and its end is really counted.

use itertools::Itertools;

use super::count::Tally;
use super::grid::{Set, Spot};
use super::life::Status;
use super::state::State;
use crate::board::Colour;

/// A position of a line, and the move played in it.
#[derive(Clone)]
pub struct Step {
    pub state: State,
    pub spot: Option<Spot>,
    /// Black's expected lead in area at the end, less the stones played since the position that was asked about.
    pub forecast: f32,
}

/// Whether both sides have passed, or the game has gone on for so long that it must be in a cycle.
pub fn is_over(steps: &[Step]) -> bool {
    // A pass that waits for a ko to open is no offer to end the game.
    let offers = |step: &Step| step.spot.is_none() && step.state.ko().is_none();
    steps
        .last_chunk::<2>()
        .is_some_and(|last| last.iter().all(offers) || steps.len() >= 2 * last[0].state.board.all.len())
}

/// Adds a move to the `steps`, and gives the state after it. Whoever comes back to a position gives the cycle up, and
/// passes instead.
pub fn advance(steps: &mut Vec<Step>, state: State, spot: Option<Spot>, forecast: f32) -> State {
    let spot = spot.filter(|_| steps.iter().all(|step| step.state.key() != state.key()));
    let next = state.after(spot);
    steps.push(Step { state, spot, forecast });
    next
}

#[derive(Clone)]
pub struct Line {
    pub steps: Vec<Step>,
    pub end: State,
    pub tally: Tally,
}

impl Line {
    pub fn counted(steps: Vec<Step>, end: State) -> Self {
        Self { steps, tally: Tally::new(&end.board, &end.status), end }
    }

    /// A game of the lookahead's. Its players may have changed the fate of stones in ways that the status has not
    /// followed, but a new guess can be wrong too. So the last forecast decides between the two.
    pub fn ended(steps: Vec<Step>, end: State) -> Self {
        let forecast = steps.last().map_or(0.0, |step| step.forecast) + f32::from(end.stones);
        let surprise = |(_, tally): &(Status, Tally)| (f32::from(tally.lead()) - forecast).abs();
        let [followed, guessed] = [end.status, end.status.guessed_again(&end.board)]
            .map(|status| (status, Tally::new(&end.board, &status)));
        let (status, tally) = if surprise(&followed) < surprise(&guessed) { followed } else { guessed };
        Self { steps, end: State { status, ..end }, tally }
    }

    /// The line of some moves that rest on no forecast.
    pub fn of(mut state: State, spots: impl IntoIterator<Item = Spot>) -> Self {
        let mut steps = Vec::new();
        for spot in spots {
            state = advance(&mut steps, state, Some(spot), 0.0);
        }
        Self::counted(steps, state)
    }

    /// The line in which the players fill the dame in turn, where the `living` stones are beyond doubt.
    pub fn filling_dame(start: &State, living: [Set; 2]) -> Self {
        let (board, alive) = (&start.board, living[0] | living[1]);
        let status = Status::new(board, board.all - board.empty - alive, alive, Set::EMPTY);
        Self::of(State { status, ..start.clone() }, board.empty & living[0].grown() & living[1].grown())
    }

    pub fn start(&self) -> &State {
        self.steps.first().map_or(&self.end, |step| &step.state)
    }

    /// The count, in the units of a forecast.
    pub fn result(&self) -> i16 {
        self.tally.lead() - self.end.stones
    }

    pub fn spots(&self) -> Vec<Option<Spot>> {
        self.steps.iter().map(|step| step.spot).collect()
    }

    /// The most that a forecast strays from the count. Forecasts may give a seki its territory or not.
    pub fn worst_surprise(&self) -> f32 {
        let counts = [self.result(), self.tally.area_lead() - self.end.stones].map(f32::from);
        let surprise = |step: &Step| (step.forecast - counts[0]).abs().min((step.forecast - counts[1]).abs());
        self.steps.iter().map(surprise).fold(0.0, f32::max)
    }

    /// The moves that changed the forecast most, if they changed it much.
    pub fn surprises(&self) -> Set {
        const MOST: usize = 3;
        const LEAST_CHANGE: f32 = 0.3;
        let changes =
            self.steps.windows(2).map(|pair| ((pair[1].forecast - pair[0].forecast).abs(), pair[0].spot));
        let large =
            changes.filter(|&(change, _)| change >= LEAST_CHANGE).sorted_by(|a, b| b.0.total_cmp(&a.0));
        large.filter_map(|(_, spot)| spot).take(MOST).collect()
    }

    /// The last ko that was taken back after a threat, and the side that lost it in the end.
    pub fn fought_ko(&self) -> Option<(Spot, Colour)> {
        let bans = self.steps.iter().filter_map(|step| Some((step.state.ko()?, step.state.to_play)));
        let retaken = bans
            .tuple_windows()
            .filter(|(first, second)| first.1 != second.1 && first.0.neighbours().contains(&second.0));
        retaken.last().map(|(_, last)| last)
    }
}
