//! Plays a game out to its end, and mends the line where the regions' values misled a player.
//!
//! The regions are found again after every move, and each position gets a forecast. While the forecast stands still,
//! the values were right. Where it turns against a player, some regions were not independent or were read too narrowly,
//! and she may try other moves. So the line is always legal, and its end is really counted.

use std::cmp::Reverse;

use itertools::Itertools;

use super::ko;
use super::planner::{Choice, Fight, Planner};
use super::state::State;
use crate::analysis::count::Tally;
use crate::analysis::grid::{Set, Spot};
use crate::analysis::life::Status;
use crate::analysis::local::{Depth, sign};
use crate::cgt::Number;
use crate::search::{Budget, Searched};

/// Players may leave out a forcing move or a last small ko, as they do the dame: plays whose swings add up to this.
pub const LEFT_AT_THE_END: i32 = 3;

/// The first move is the advice that a player gets, so it is read at least this wide, however narrow the rest is.
pub const FIRST_MOVE: Depth = Depth::for_play(12, 3);

/// A position of a line, and the move played in it.
#[derive(Clone)]
pub struct Step {
    pub state: State,
    pub choice: Choice,
}

/// A game played out.
#[derive(Clone)]
pub struct Line {
    pub steps: Vec<Step>,
    pub end: State,
    pub tally: Tally,
}

impl Line {
    /// The line of some moves that were not read.
    pub fn of(mut state: State, spots: impl IntoIterator<Item = Spot>) -> Self {
        let mut steps = Vec::new();
        for spot in spots {
            let next = state.after(Some(spot));
            steps.push(Step { state, choice: Choice::unread(spot) });
            state = next;
        }
        Self::counted(steps, state)
    }

    fn counted(steps: Vec<Step>, end: State) -> Self {
        Self { steps, tally: Tally::new(&end.board, &end.status), end }
    }

    /// The line in which the players fill the dame in turn, where the `living` stones are beyond doubt.
    pub fn filling_dame(start: &State, living: [Set; 2]) -> Self {
        let (board, alive) = (&start.board, living[0] | living[1]);
        let status = Status::new(board, board.all - board.empty - alive, alive, Set::EMPTY);
        Self::of(State { status, ..start.clone() }, board.empty & living[0].grown() & living[1].grown())
    }

    /// Whether the line starts with no more to play than players may leave when they end a game.
    pub fn is_clean_up(&self) -> bool {
        self.steps.first().is_none_or(|step| step.choice.heat * 2 <= Number::whole(LEFT_AT_THE_END))
    }

    /// The most that the forecast strays from the count.
    pub fn worst_surprise(&self) -> i16 {
        let count = self.forecast(self.steps.len());
        self.steps.iter().map(|step| (step.choice.forecast - count).abs()).max().unwrap_or(0)
    }

    /// The moves that changed the forecast most.
    pub fn surprises(&self) -> Set {
        const MOST: usize = 3;
        let change = |index: &usize| (self.forecast(index + 1) - self.forecast(*index)).abs();
        let changes = (0..self.steps.len())
            .filter(|index| change(index) > 0)
            .sorted_by_key(|index| Reverse(change(index)));
        changes.filter_map(|index| self.steps[index].choice.spot).take(MOST).collect()
    }

    /// The steps at which the player has run out of ko threats, each with its ko.
    pub fn lost_kos(&self) -> impl Iterator<Item = (&Step, Fight)> {
        self.steps
            .iter()
            .filter_map(|step| Some((step, step.choice.fight.filter(|fight| !fight.has_threat)?)))
    }

    /// A ko of the line whose winner had hardly more threats than she needed, and what the other outcome would give
    /// Black. A ko for more than a point is always in doubt, since the threats are then of many sizes.
    pub fn close_ko(&self, budget: &Budget) -> Option<(Spot, i16)> {
        const SPARE: usize = 2;
        self.lost_kos().find_map(|(step, fight)| {
            let winner = State { to_play: step.state.to_play.opponent(), ..step.state.clone() };
            let spare = || {
                ko::threats(&winner, fight.ground, fight.stake, SPARE, budget)
                    .is_ok_and(|all| all.len() == SPARE)
            };
            (fight.stake > 1 || !spare()).then_some((fight.spot, fight.stake * sign(step.state.to_play)))
        })
    }

    /// The count, in the units of a forecast.
    pub fn result(&self) -> i16 {
        self.tally.lead() - self.end.stones
    }

    pub fn spots(&self) -> Vec<Option<Spot>> {
        self.steps.iter().map(|step| step.choice.spot).collect()
    }

    /// The forecast before a step, or the count if the line is over by then.
    pub fn forecast(&self, index: usize) -> i16 {
        self.steps.get(index).map_or(self.tally.area_lead() - self.end.stones, |step| step.choice.forecast)
    }
}

/// A surprise is blamed on a move at most this many plies before it.
const BLAME: usize = 3;
/// The same for a large surprise, which often needs a run of forcing moves.
const FAR_BLAME: usize = 7;
/// The second tries may take as many nodes as this many regions may.
const MENDING: u64 = 16;
/// How many other moves are played out in its place.
const SECOND_TRIES: usize = 2;

/// The line of the chosen moves. With `second_tries`, each side may then change the moves that turned out badly.
pub fn best_line(
    planner: &mut Planner,
    start: &State,
    depth: Depth,
    second_tries: bool,
    budget: &Budget,
) -> Searched<Line> {
    let start = planner.corrected(start, depth.max(FIRST_MOVE), budget)?;
    let mut player = Player { planner, depth, budget };
    let mut line = player.play_out(start, &[])?;
    if second_tries {
        // The line stays whole if the nodes run out. Large surprises are mended first.
        let mut mend = || [4, 1].into_iter().try_for_each(|least| player.mend(&mut line, least));
        budget.within(MENDING * depth.nodes(), &mut mend)?;
    }
    Ok(line)
}

struct Player<'a> {
    planner: &'a mut Planner,
    depth: Depth,
    budget: &'a Budget,
}

impl Player<'_> {
    /// Goes back through a line, and tries other moves wherever the forecast then fell by `least` or more.
    fn mend(&mut self, line: &mut Line, least: i16) -> Searched<()> {
        let blame = if least > 1 { FAR_BLAME } else { BLAME };
        for index in (0..line.steps.len()).rev() {
            let step = line.steps[index].clone();
            let sign = sign(step.state.to_play);
            let worst = (1..=blame).map(|plies| sign * line.forecast(index + plies)).fold(i16::MAX, i16::min);
            // A fall that the count does not bear out was only a fault of the forecast.
            if sign * step.choice.forecast - worst.max(sign * line.forecast(line.steps.len())) < least {
                continue;
            }
            let sequel =
                line.steps[index..].iter().take(blame + 2).filter_map(|step| step.choice.spot).collect();
            let refutation = line.steps.get(index + 1).and_then(|step| step.choice.spot);
            for (spot, next) in
                self.promising(&step, sequel, refutation, worst)?.into_iter().take(SECOND_TRIES)
            {
                let mut steps = line.steps[..=index].to_vec();
                steps[index].choice.spot = spot;
                let other = self.play_out(next, &steps)?;
                // A line that gains more than was foretold owes that to a mistake of the opponent's.
                let is_credible = sign * other.forecast(other.steps.len()) <= sign * step.choice.forecast;
                if is_credible && sign * other.result() > sign * line.result() {
                    *line = other;
                }
            }
        }
        Ok(())
    }

    /// The other moves whose forecast for the mover is above `worst`, also after the `refutation` of her move. Those that
    /// come nearest to the step's forecast are first.
    fn promising(
        &mut self,
        step: &Step,
        sequel: Set,
        refutation: Option<Spot>,
        worst: i16,
    ) -> Searched<Vec<(Option<Spot>, State)>> {
        let (state, mut found) = (&step.state, Vec::new());
        let spots = self.planner.alternatives(state, sequel, self.depth, self.budget)?;
        for spot in spots.into_iter().map(Some).chain([None]).filter(|&spot| spot != step.choice.spot) {
            let next = state.after(spot);
            let mut forecast = |state: &State| {
                Ok(sign(step.state.to_play) * self.planner.choose(state, self.depth, self.budget)?.forecast)
            };
            let mut promise = forecast(&next)?;
            if promise > worst && refutation.is_some_and(|spot| next.allows(spot)) {
                promise = promise.min(forecast(&next.after(refutation))?);
            }
            if promise > worst {
                found.push((promise, spot, next));
            }
        }
        // A move that promises more than the position did has more often a missed answer than a tesuji.
        let foretold = sign(state.to_play) * step.choice.forecast;
        found.sort_by_key(|&(promise, spot, _)| {
            ((promise - foretold).abs(), spot.is_none_or(|spot| !sequel.contains(spot)))
        });
        Ok(found.into_iter().map(|(_, spot, next)| (spot, next)).collect())
    }

    /// Plays the chosen moves until both sides pass.
    fn play_out(&mut self, mut state: State, before: &[Step]) -> Searched<Line> {
        let mut steps = before.to_vec();
        // A pass that waits for a ko to open is no offer to end the game.
        let is_over = |steps: &[Step]| {
            steps
                .iter()
                .rev()
                .take(2)
                .filter(|step| step.choice.spot.is_none() && step.state.ko().is_none())
                .count()
                == 2
        };
        while !is_over(&steps) && steps.len() < 2 * state.board.all.len() {
            let depth = if steps.is_empty() { self.depth.max(FIRST_MOVE) } else { self.depth };
            let mut choice = self.planner.choose(&state, depth, self.budget)?;
            // Whoever comes back to a position gives the cycle up.
            if steps.iter().any(|step| step.state.key() == state.key()) {
                choice.spot = None;
            }
            let mut step = Step { state, choice };
            state = step.state.after(choice.spot);
            let sign = sign(step.state.to_play);
            let promise = sign * self.planner.choose(&state, depth, self.budget)?.forecast;
            // A move that at once turns out to lose two points or more is not played.
            if choice.is_idle && promise < sign * choice.forecast {
                // If the loss is real, the opponent will bring it about.
                (step.choice.spot, state) = (None, step.state.after(None));
            } else if promise < sign * choice.forecast - 1 {
                let reply = self.planner.choose(&state, depth, self.budget)?.spot;
                let sequel = choice.spot.into_iter().chain(reply).collect();
                let mut player = Player { planner: self.planner, depth, budget: self.budget };
                if let Some((spot, next)) = player.promising(&step, sequel, None, promise)?.into_iter().next()
                {
                    (step.choice.spot, state) = (spot, next);
                }
            }
            steps.push(step);
        }
        Ok(Line::counted(steps, state))
    }
}
