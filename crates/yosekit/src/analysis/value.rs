//! Values one play as finely as it can be, and tells it as players do.

use super::answer::{Grade, Play};
use super::frame::Frame;
use super::grid::Set;
use super::killers::Killers;
use super::life::COLOURS;
use super::local::{Depth, Reader, Region, Survey, Tree, reduced_form};
use super::play::Site;
use super::size::Size;
use crate::board::Colour;
use crate::cgt::{self, Computed, Number, Scored, Scoring, Valuation};
use crate::endgame::{Fraction, Kind, Thermograph};
use crate::search::{Budget, Searched, Turn, stack};

/// The allowances of the readings of a play, each with the lines by which its window is widened.
const READINGS: [(u8, usize); 8] = [(4, 0), (6, 0), (8, 1), (10, 1), (12, 1), (14, 1), (16, 2), (18, 2)];

/// A region, and the best size that is known of it.
pub struct Appraisal {
    region: Region,
    size: Option<Size>,
    /// The moves without which a reading may not see the play.
    killers: Killers,
    readings: usize,
    /// How many of the last readings that ended gave the same value.
    agreeing: usize,
    /// How many readings were given up, and the nodes that all of them took.
    given_up: usize,
    spent: u64,
}

impl Appraisal {
    pub fn new(region: Region) -> Self {
        let (size, killers, readings, agreeing, given_up, spent) = Default::default();
        Self { region, size, killers, readings, agreeing, given_up, spent }
    }

    /// The appraisals of the regions that have been read for play, which counts as their first reading.
    pub fn of(sites: &[Site], survey: &Survey) -> Vec<Self> {
        let invasions = COLOURS.map(|colour| {
            let first_moves: Set =
                sites.iter().filter_map(|site| site.reading.best[colour as usize]).collect();
            first_moves & survey.status.home[colour.opponent() as usize]
        });
        let appraisal = |Site { region, reading }: &Site| {
            // A forcing line must not add another play to this one.
            let own = region.window | reading.touched;
            let barred = [0, 1].map(|side| region.barred[side] | (invasions[side] - own));
            let (size, killers) = (Some(Size::of(&reading.tree)), reading.killers.clone());
            Self { size, killers, readings: 1, agreeing: 1, ..Self::new(Region { barred, ..region.clone() }) }
        };
        sites.iter().map(appraisal).collect()
    }

    /// Whether a wider allowance and a wider window have left the value as it was.
    fn is_steady(&self) -> bool {
        self.readings - self.given_up > 2 && self.agreeing >= 2
    }

    fn is_exhausted(&self) -> bool {
        self.readings == READINGS.len() || self.given_up == 2
    }

    fn tree(&self, survey: &Survey, lines: usize, depth: Depth, budget: &Budget) -> Searched<Tree> {
        let region = survey.widened(&self.region, lines);
        let mut reader = Reader::new(survey.board, &region, budget);
        reader.killers.clone_from(&self.killers);
        Tree::grow(&mut reader, depth)
    }

    /// Reads once more. A reading that misjudges a fight can take far longer than a wider one, and is given up.
    fn read(&mut self, survey: &Survey, effort: u64, budget: &Budget) -> Searched<()> {
        const LEAST_CAP: u64 = 50_000;
        let Some(known) = &self.size else {
            self.size = Some(Size::of(&self.tree(survey, 0, Depth::GLANCE, budget)?));
            return Ok(());
        };
        let ((allowance, lines), start) = (READINGS[self.readings], budget.spent());
        let (region, hot) = (survey.widened(&self.region, lines), known.temperature());
        let read = || Size::read(survey.board, &region, &self.killers, hot, allowance, budget);
        match budget.within(effort.max(LEAST_CAP) << self.readings.div_ceil(2), read)? {
            Turn::Finished(size) => {
                let agrees = (size.temperature(), size.kind()) == (hot, known.kind());
                self.agreeing = if agrees { self.agreeing + 1 } else { 1 };
                self.size = Some(size);
            }
            Turn::Unfinished => self.given_up += 1,
        }
        (self.readings, self.spent) = (self.readings + 1, self.spent + budget.spent() - start);
        Ok(())
    }

    /// The reduced form of a tree that is as hot as the play. Where there is none, a ko in its lines is the cause.
    fn form(&self, survey: &Survey, scoring: &mut Scoring, budget: &Budget) -> Computed<Option<Scored>> {
        for allowance in [8, 12] {
            let tree = self.tree(survey, 1, Depth::for_form(allowance), budget)?;
            if self
                .size
                .as_ref()
                .is_some_and(|size| size.temperature() == tree.root().thermograph.temperature())
            {
                return stack::shallow(|| reduced_form(&tree, scoring, budget));
            }
        }
        Ok(None)
    }

    pub fn is_hot(&self) -> bool {
        self.size.as_ref().is_some_and(|size| size.temperature() > Number::ZERO)
    }

    pub fn play(&self, frame: Frame) -> Option<Play> {
        let size = self.size.as_ref()?;
        let is_swapped = frame.colour(Colour::Black) != Colour::Black;
        let [(black_line, black_count), (white_line, white_count)] =
            [Colour::Black, Colour::White].map(|outside| {
                let (spots, count) = &size.lines[frame.colour(outside) as usize];
                (
                    frame.moves(frame.colour(outside), spots),
                    Fraction::from(if is_swapped { -*count } else { *count }),
                )
            });
        let centred = size.thermograph.plus(-size.thermograph.mean());
        let first_moves = size.lines.iter().filter_map(|(spots, _)| *spots.first()?).collect();
        let open = if self.region.boundary.is_empty() { self.region.core } else { self.region.boundary };
        // Beside open ground, nobody can say whose the points at the rim will be.
        let is_enclosed = !self.region.window.meets(self.region.reach - self.region.counted);
        Some(Play {
            points: frame.points(open | first_moves),
            swing: (size.temperature() * 2).into(),
            move_value: size.temperature().into(),
            kind: match size.kind() {
                Kind::Sente(colour) => Kind::Sente(frame.colour(colour)),
                Kind::Settled if !self.region.boundary.is_empty() => Kind::Dame,
                kind => kind,
            },
            black_line,
            white_line,
            black_count,
            white_count,
            thermograph: Thermograph::from_game(&if is_swapped { centred.negated() } else { centred }),
            grade: if self.is_steady() && is_enclosed { Grade::Solved } else { Grade::Estimate },
            stopped_early: !self.is_steady() && !self.is_exhausted(),
            valuation: None,
        })
    }
}

/// Reads the regions in turn, each time wider, until each has had `effort` nodes and its value stands still.
pub fn refine(appraisals: &mut [Appraisal], survey: &Survey, effort: u64, budget: &Budget) -> Searched<()> {
    let is_done = |appraisal: &Appraisal| {
        appraisal.is_exhausted() || appraisal.is_steady() && appraisal.spent >= effort
    };
    while !appraisals.iter().all(is_done) {
        for appraisal in appraisals.iter_mut().filter(|appraisal| !is_done(appraisal)) {
            appraisal.read(survey, effort, budget)?;
        }
    }
    Ok(())
}

/// The game values of the plays that have been read, and of their sum.
pub fn valuations(
    appraisals: &[Appraisal],
    survey: &Survey,
    frame: Frame,
    budget: &Budget,
) -> (Vec<Valuation>, Valuation) {
    /// The reader counts territory, which one more point of tax chills.
    const CHILLING_TAX: i64 = 1;
    let (mut scoring, is_swapped) = (Scoring::new(), frame.colour(Colour::Black) != Colour::Black);
    let term = |appraisal: &Appraisal| {
        let form = appraisal.form(survey, &mut scoring, budget)?;
        Ok(form.map(|form| if is_swapped { scoring.negated(form) } else { form }))
    };
    let terms = appraisals.iter().filter(|appraisal| appraisal.size.is_some()).map(term).collect();
    cgt::valuations(&scoring, terms, CHILLING_TAX, budget)
}
