//! Real games: their counts, plays and reviews.

use std::sync::Arc;

use pyo3::prelude::*;
use yosekit::analysis::{self, Analysis, Play};
use yosekit::board::{self, Game, Komi, Point};
use yosekit::endgame::{Move, parse_points};
use yosekit::{draw, practice};

use crate::document::Document;
use crate::failure::{Outcome, bad_input};
use crate::fields::{Fields, fields, to_python};
use crate::positions::Record;
use crate::resources::Resources;

#[pyclass(frozen, module = "yosekit._native")]
pub struct Analyst {
    analyst: analysis::Analyst,
    source: Source,
    /// The points that were named as dead, then those that were named as alive.
    declared: [Vec<Point>; 2],
    notes: Vec<String>,
}

#[pymethods]
impl Analyst {
    #[new]
    fn new(
        record: &Record,
        rules: Option<&str>,
        komi: Option<&str>,
        to_play: Option<&str>,
        dead: Vec<String>,
        alive: Vec<String>,
    ) -> Outcome<Self> {
        let points =
            |names: Vec<String>| names.iter().map(|name| name.parse()).collect::<Result<Vec<Point>, _>>();
        let komi = komi.map(str::parse::<Komi>).transpose()?;
        let (game, assumed) = record.0.game(rules.map(str::parse).transpose()?, komi)?;
        let game = to_play.map(str::parse).transpose()?.into_iter().fold(game, Game::with_to_play);
        let (dead, alive) = (points(dead)?, points(alive)?);
        let (analyst, marked) = analysis::Analyst::new(game.clone())?.with_marks(&record.0, &dead, &alive)?;
        let source = Source(Arc::new((game, record.0.clone())));
        Ok(Self { analyst, source, declared: [dead, alive], notes: [assumed, marked].concat() })
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    fn analyse<'py>(
        &self,
        py: Python<'py>,
        as_count: bool,
        value: bool,
        resources: Resources,
    ) -> Outcome<Fields<'py>> {
        let analyst = self.analyst.clone().with_valuations(value);
        let ask = if as_count { analysis::Analyst::score } else { analysis::Analyst::analyse };
        self.source.analysis_fields(py, resources.watch(py, |control| Ok(ask(&analyst, control)))?, as_count)
    }

    fn advise<'py>(&self, py: Python<'py>, resources: Resources) -> Outcome<Fields<'py>> {
        to_python(py, &resources.watch(py, |control| Ok(self.analyst.advise(control)))?)
    }

    fn practice(&self, py: Python<'_>, resources: Resources) -> Outcome<GamePractice> {
        let ((game, _), [dead, alive]) = (&*self.source.0, &self.declared);
        let start = |control: &_| practice::GamePractice::new(game.clone(), dead, alive, control);
        Ok(GamePractice(resources.watch(py, start)?))
    }

    fn play_at<'py>(
        &self,
        py: Python<'py>,
        places: Vec<String>,
        value: bool,
        resources: Resources,
    ) -> Outcome<Fields<'py>> {
        let (game, record) = &*self.source.0;
        let points = match places.is_empty() {
            true => record.squares().to_vec(),
            false => parse_points(&places.join(","), game.position().size())?,
        };
        if points.is_empty() {
            let help = "give a point, like \"E1\", or mark the place with squares in the file";
            return Err(bad_input("no place was given to look at").with_help(help).into());
        }
        let analyst = self.analyst.clone().with_valuations(value);
        self.source.play_fields(py, &resources.watch(py, |control| analyst.play_at(&points, control))?)
    }

    fn review<'py>(
        &self,
        py: Python<'py>,
        first: Option<usize>,
        resources: Resources,
    ) -> Outcome<Fields<'py>> {
        let review = Arc::new(resources.watch(py, |control| self.analyst.review(first, control))?);
        Ok(fields!(py, &*review,
            _report: review.to_string(),
            _picture: self.source.document(&review, |review, _, record| Ok(draw::review(review, record))),
            _record: self.source.document(&review, |review, _, record| review.to_sgf(record)),
        ))
    }
}

#[pyclass(module = "yosekit._native")]
pub struct GamePractice(practice::GamePractice);

#[pymethods]
impl GamePractice {
    fn analysis<'py>(&self, py: Python<'py>) -> Outcome<Fields<'py>> {
        let analysis = self.0.analysis().clone();
        Source(Arc::new((analysis.game.clone(), self.position().0))).analysis_fields(py, analysis, false)
    }

    fn position(&self) -> Record {
        Record(self.0.analysis().game.position().clone().into())
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    fn play<'py>(&mut self, py: Python<'py>, chosen: &str, resources: Resources) -> Outcome<Fields<'py>> {
        let point = chosen.parse::<Move>()?.point();
        to_python(py, &resources.watch(py, |control| self.0.play(point, control))?)
    }
}

/// The HTML of a sheet, with a problem for each game.
#[pyfunction]
pub fn sheet(py: Python<'_>, games: Vec<Py<Analyst>>, title: &str, resources: Resources) -> Outcome<String> {
    resources.watch(py, |control| {
        let mut sheet = draw::Sheet::default();
        for Analyst { analyst, source, .. } in games.iter().map(Py::get) {
            let (game, record) = &*source.0;
            match record.squares() {
                [] => sheet.add_analysis(&analyst.analyse(control), Some(record)),
                squares => sheet.add_play(game, &analyst.play_at(squares, control)?, Some(record)),
            }
        }
        Ok(sheet.to_html(title))
    })
}

/// A game and its record, which the documents of each result share.
struct Source(Arc<(Game, board::Record)>);

impl Source {
    fn analysis_fields<'py>(
        &self,
        py: Python<'py>,
        analysis: Analysis,
        as_count: bool,
    ) -> Outcome<Fields<'py>> {
        let analysis = Arc::new(analysis);
        let plays = analysis.plays.iter().map(|play| self.play_fields(py, play));
        let draw = if as_count { draw::count } else { draw::analysis };
        let annotate = if as_count { Analysis::count_to_sgf } else { Analysis::to_sgf };
        Ok(fields!(py, &*analysis,
            plays: plays.collect::<Outcome<Vec<_>>>()?,
            _report: if as_count { analysis.count_report() } else { analysis.to_string() },
            _picture: self.document(&analysis, move |analysis, _, record| Ok(draw(analysis, record))),
            _record: self.document(&analysis, move |analysis, _, record| annotate(analysis, record)),
        ))
    }

    fn play_fields<'py>(&self, py: Python<'py>, play: &Play) -> Outcome<Fields<'py>> {
        let shared = Arc::new(play.clone());
        Ok(fields!(py, play,
            _report: play.to_string(),
            _picture: self.document(&shared, |play, game, record| Ok(draw::play(game, play, record))),
            _record: self.document(&shared, |play, game, record| play.to_sgf(game, record)),
        ))
    }

    fn document<T: Send + Sync + 'static>(
        &self,
        result: &Arc<T>,
        write: impl Fn(&T, &Game, Option<&board::Record>) -> yosekit::Result<String> + Send + Sync + 'static,
    ) -> Document {
        let (result, source) = (Arc::clone(result), Arc::clone(&self.0));
        Document::new(move || write(&result, &source.0, Some(&source.1)))
    }
}
