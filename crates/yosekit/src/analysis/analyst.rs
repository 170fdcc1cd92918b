//! The questions that can be asked about a game.

use std::cmp::Reverse;

use super::advice::advise;
use super::answer::{Advice, Analysis, Doubt, Grade, Play, Review};
use super::grid::LONGEST_SIDE;
use super::local::Survey;
use super::play::Site;
use super::review::review;
use super::setting::{Declared, Setting};
use super::solve::{Solution, Solver};
use super::value::{Appraisal, refine, valuations};
use crate::board::{Game, Point};
use crate::cgt::Valuation;
use crate::endgame::Fraction;
use crate::search::{Budget, Searched};
use crate::{Control, Error, Hint, Result};

/// Players may leave out a forcing move or a last small ko, as they do the dame: plays whose swings add up to this.
const LEFT_AT_THE_END: i32 = 3;
/// A play that is asked for by itself is read for at least so many nodes.
const EFFORT_FOR_ONE_PLAY: u64 = 1_500_000;

/// Counts, analyses and reviews a game. It needs no marks, and finds the dead stones by itself.
///
/// Every question gets an answer. If a limit of the [`Control`] ends the reading early, the answer is an estimate.
///
/// ```
/// use yosekit::analysis::Analyst;
/// use yosekit::board::{Game, Komi, Record};
///
/// let record = Record::read(b".XO..\n.XO.X\n.XO..\n.XO..\n.XO..\n", None)?;
/// let game = Game::from(record.position().clone()).with_komi(Komi::new(0.5)?);
/// let analysis = Analyst::new(game)?.score(&Default::default());
/// assert_eq!((analysis.result, analysis.dead), (-6.5, vec!["E4".parse()?]));
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analyst {
    game: Game,
    declared: Declared,
    wants_valuations: bool,
}

impl Analyst {
    /// Prepares to answer questions about the position that a game has reached.
    ///
    /// # Errors
    /// If the board is larger than 19x19, or a chain has no liberty.
    pub fn new(game: Game) -> Result<Self> {
        let (position, size) = (game.position(), game.position().size());
        if size.rows().max(size.columns()) > LONGEST_SIDE {
            return Err(Error::limit(format!(
                "a game is analysed on boards of up to 19x19, and this one is {size}"
            )));
        }
        if let Some(chain) = position.chains_without_liberties().first() {
            let cause =
                format!("the position is not legal: the chain at {} has no liberty", chain.stones()[0]);
            return Err(Error::input(cause).with_hint(Hint::CheckPosition));
        }
        Ok(Self { game, declared: Declared::default(), wants_valuations: false })
    }

    /// Whether to also give each play's canonical and chilled form, as [`Play::valuation`], and those of their sum.
    #[must_use]
    pub fn with_valuations(self, wanted: bool) -> Self {
        Self { wants_valuations: wanted, ..self }
    }

    /// Takes the chains with a stone on these points to be dead, whatever was said of them before.
    ///
    /// # Errors
    /// If one of the points holds no stone.
    pub fn with_dead(mut self, points: &[Point]) -> Result<Self> {
        let stones = self.chains_at(points, "dead", crate::Setting::DeadStones)?;
        self.declared.alive.retain(|stone| !stones.contains(stone));
        self.declared.dead.extend(stones);
        Ok(self)
    }

    /// Takes the chains with a stone on these points to be alive, whatever was said of them before.
    ///
    /// # Errors
    /// If one of the points holds no stone.
    pub fn with_alive(mut self, points: &[Point]) -> Result<Self> {
        let stones = self.chains_at(points, "alive", crate::Setting::LivingStones)?;
        self.declared.dead.retain(|stone| !stones.contains(stone));
        self.declared.alive.extend(stones);
        Ok(self)
    }

    fn chains_at(&self, points: &[Point], status: &str, setting: crate::Setting) -> Result<Vec<Point>> {
        let position = self.game.position();
        self.check_on_board(points)?;
        if let Some(point) = points.iter().find(|&&point| position.stone(point).is_none()) {
            return Err(Error::input(format!("{point} is empty, so it cannot be {status}"))
                .with_hint(Hint::Set(setting)));
        }
        let named = position
            .chains()
            .into_iter()
            .filter(|chain| chain.stones().iter().any(|stone| points.contains(stone)));
        Ok(named.flat_map(|chain| chain.stones().to_vec()).collect())
    }

    fn check_on_board(&self, points: &[Point]) -> Result<()> {
        let size = self.game.position().size();
        match points.iter().find(|&&point| !size.contains(point)) {
            Some(point) => Err(Error::input(format!("{point} is not on the {size} board"))),
            None => Ok(()),
        }
    }

    /// Counts a game that the players have ended. It fills the dame and plays the protective moves, and a last
    /// half-point ko stays with its holder. If more was left than that, the answer says so, and is that of best play.
    pub fn score(&self, control: &Control) -> Analysis {
        self.answer(true, control)
    }

    /// Finds what is left to play, the best line and its result.
    pub fn analyse(&self, control: &Control) -> Analysis {
        self.answer(false, control)
    }

    /// Chooses a move to play against an opponent. It plays no line out, so it is quicker than [`Self::analyse`]. It may
    /// give up a point to avoid a fight that it is unsure of.
    pub fn advise(&self, control: &Control) -> Advice {
        let budget = Budget::new(control);
        let setting = Setting::standard(&self.game, &self.declared, &[]);
        let mut spot = None;
        let outcome = advise(&setting.state, &mut spot, &budget);
        let doubts = [
            Survey::new(&setting.state.board, &setting.state.status).is_early().then_some(Doubt::TooEarly),
            outcome.is_err().then_some(Doubt::StoppedEarly),
        ];
        let point = spot.map(|spot| setting.frame.point(spot));
        Advice { point, doubts: doubts.into_iter().flatten().collect() }
    }

    fn answer(&self, has_ended: bool, control: &Control) -> Analysis {
        let budget = Budget::new(control);
        let mut setting = match has_ended {
            true => Setting::ended(&self.game, &self.declared),
            false => Setting::standard(&self.game, &self.declared, &[]),
        };
        let mut solver = if has_ended { Solver::counting() } else { Solver::new(u64::MAX) };
        // The last fifth of the time and of the nodes is kept for the values of the plays.
        let solution = budget.share(8, |share| match has_ended && self.game_has_two_passes() {
            true => solver.solve_as_it_stands(&mut setting.state, share),
            false => solver.solve(&setting.state, share),
        });
        let (plays, valuation) = self.plays(&setting, &solution, &mut solver, &budget);

        let left_to_play: Fraction = plays.iter().map(|play| &play.swing).sum();
        let is_finished = !solution.is_early
            && left_to_play <= Fraction::from_integer(LEFT_AT_THE_END.into())
            && !solution.line.start().holds_fight(solution.result);
        // The count of a finished game is shown with its sums, and must agree with them.
        let counted = setting.result(&solution.line);
        let result = if is_finished { counted } else { setting.outcome(&solution) };
        let ko = solution.close_ko.map(|(_, stake)| result + setting.points(stake));
        let others = || solution.rivals.iter().map(|line| setting.result(line)).chain(ko).chain([counted]);
        let mut doubts = doubts(&setting, &solution);
        doubts.extend((result != counted).then_some(Doubt::Forecast));
        Analysis {
            game: self.game.clone(),
            result,
            lower: others().fold(result, f64::min),
            upper: others().fold(result, f64::max),
            grade: setting.grade(&solution),
            dead: setting.frame.points(setting.dead(&solution.line)),
            is_finished,
            doubts,
            plays,
            line: setting.moves(&solution.line),
            count: setting.count(&solution.line),
            valuation,
        }
    }

    fn game_has_two_passes(&self) -> bool {
        self.game.turns().last_chunk::<2>().is_some_and(|last| last.iter().all(|turn| turn.point.is_none()))
    }

    /// The open plays, biggest first, and the valuation of their sum.
    fn plays(
        &self,
        setting: &Setting,
        solution: &Solution,
        solver: &mut Solver,
        budget: &Budget,
    ) -> (Vec<Play>, Option<Valuation>) {
        let survey = Survey::new(&setting.state.board, &setting.state.status);
        let mut appraisals = open_regions(&survey, solution, solver, budget);
        // A value that a limit keeps from standing still is graded as an estimate.
        _ = self.refine(&mut appraisals, &survey, solver.effort_per_play(), budget);
        appraisals.retain(Appraisal::is_hot);
        let (mut plays, sum) = self.told(&appraisals, &survey, setting, budget);
        plays.sort_by_cached_key(|play| Reverse(play.swing.clone()));
        (plays, sum)
    }

    /// Reads the plays' sizes, and leaves half of the budget for their valuations if those are wanted.
    fn refine(
        &self,
        appraisals: &mut [Appraisal],
        survey: &Survey,
        effort: u64,
        budget: &Budget,
    ) -> Searched<()> {
        let tenths = if self.wants_valuations { 5 } else { 10 };
        budget.share(tenths, |share| refine(appraisals, survey, effort, share))
    }

    /// The plays of those regions that have been read, and the valuation of their sum.
    fn told(
        &self,
        appraisals: &[Appraisal],
        survey: &Survey,
        setting: &Setting,
        budget: &Budget,
    ) -> (Vec<Play>, Option<Valuation>) {
        let (each, sum) =
            self.wants_valuations.then(|| valuations(appraisals, survey, setting.frame, budget)).unzip();
        let mut each = each.into_iter().flatten();
        let play =
            |appraisal: &Appraisal| Some(Play { valuation: each.next(), ..appraisal.play(setting.frame)? });
        (appraisals.iter().filter_map(play).collect(), sum)
    }

    /// Values the play at one point, or within some marked points, on the real board. The points only say where to
    /// look: the reading follows each line as far as it runs.
    ///
    /// # Errors
    /// If there are no points or one is off the board, or if a limit is reached before anything is known.
    pub fn play_at(&self, points: &[Point], control: &Control) -> Result<Play> {
        self.check_on_board(points)?;
        if points.is_empty() {
            return Err(Error::input("no point was given to look at"));
        }
        let (budget, setting) = (Budget::new(control), Setting::standard(&self.game, &self.declared, points));
        let survey = Survey::new(&setting.state.board, &setting.state.status);
        let mut appraisal = [Appraisal::new(survey.region_at(setting.frame.set(points)))];
        let outcome = self.refine(&mut appraisal, &survey, EFFORT_FOR_ONE_PLAY, &budget);
        self.told(&appraisal, &survey, &setting, &budget).0.pop().ok_or_else(|| {
            let stop = outcome.expect_err("a finished reading gives a size");
            Error::new(crate::ErrorKind::Stopped, format!("{stop} before the play had a value"))
        })
    }

    /// Finds what each move cost, from the move with the number `first` to the end of the game. The default is to
    /// start where the endgame does, and at most 60 moves before the end. The limits hold for the whole review.
    ///
    /// Stones that were declared dead or alive are taken to be so from the move that last changed their chains.
    ///
    /// # Errors
    /// If the game has no moves, or none with that number.
    pub fn review(&self, first: Option<usize>, control: &Control) -> Result<Review> {
        review(&self.game, &self.declared, first, control, None)
    }

    /// As [`Self::review`], but shows the review while it grows, from the end of the game backwards. `watch` gets the
    /// moves that are known so far, and the number of the move at which the whole review starts.
    ///
    /// # Errors
    /// As for [`Self::review`].
    pub fn review_watched(
        &self,
        first: Option<usize>,
        control: &Control,
        watch: impl Fn(&Review, usize) + Sync,
    ) -> Result<Review> {
        review(&self.game, &self.declared, first, control, Some(&watch))
    }
}

/// The regions that may hold a play, with their trees at the widest depth that the budget allows.
fn open_regions(
    survey: &Survey,
    solution: &Solution,
    solver: &mut Solver,
    budget: &Budget,
) -> Vec<Appraisal> {
    if solution.is_proved {
        return Vec::new();
    }
    let widest = |share: &Budget| {
        solver
            .depths()
            .iter()
            .map_while(|&depth| solver.planner.library.sites(survey, depth, share).ok())
            .last()
    };
    match (!solution.is_early).then(|| budget.share(6, widest)).flatten() {
        Some(sites) => Appraisal::of(&Vec::from_iter(sites.into_iter().filter(Site::is_hot)), survey),
        None => survey.enclosed_cores().into_iter().map(|core| Appraisal::new(survey.region(core))).collect(),
    }
}

fn doubts(setting: &Setting, solution: &Solution) -> Vec<Doubt> {
    if setting.grade(solution) != Grade::Estimate {
        return Vec::new();
    }
    let (frame, unsure) = (setting.frame, setting.unsure(solution));
    let doubts = [
        solution.is_early.then_some(Doubt::TooEarly),
        solution.stopped.map(|_| Doubt::StoppedEarly),
        solution.unsteady.map(|spots| Doubt::Unsteady(frame.points(spots))),
        solution.close_ko.map(|(spot, _)| Doubt::Ko(frame.point(spot))),
        solution.is_too_long().then_some(Doubt::LongLine),
        (!unsure.is_empty()).then(|| Doubt::LifeAndDeath(frame.points(unsure))),
    ];
    doubts.into_iter().flatten().collect()
}
