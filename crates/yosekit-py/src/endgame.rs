//! Go endgames: their values, and practice.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use yosekit::board::Colour;
use yosekit::draw;
use yosekit::endgame::{self, Fraction, Kind, RegionResult, Value, parse_points};

use crate::document::Document;
use crate::failure::Outcome;
use crate::positions::{Record, colour_name, names};
use crate::resources::Resources;

#[pyclass(frozen, module = "yosekit._native")]
pub struct Endgame(endgame::Endgame);

#[pymethods]
impl Endgame {
    #[new]
    fn new(py: Python<'_>, record: &Record, regions: Vec<String>, to_play: Option<&str>) -> Outcome<Self> {
        let mut marked = Vec::new();
        for region in &regions {
            marked.extend(parse_points(region, record.0.position().size())?);
        }
        let endgame = py.detach(|| endgame::Endgame::from_record(&record.0, &marked))?;
        let to_play = to_play.map_or(Ok(endgame.to_play()), str::parse)?;
        Ok(Self(endgame.with_to_play(to_play)))
    }

    fn solve<'py>(&self, py: Python<'py>, resources: Resources) -> Outcome<Bound<'py, PyDict>> {
        let solution = Arc::new(resources.watch(py, |control| self.0.solve(control))?);
        let regions = solution.regions().iter().map(|region| region_fields(py, region));
        let (to_draw, to_record) = (Arc::clone(&solution), Arc::clone(&solution));
        Ok(dict!(py,
            regions: regions.collect::<Outcome<Vec<_>>>()?,
            to_play: colour_name(self.0.to_play()),
            score: solution.score(),
            lower: solution.lower(),
            upper: solution.upper(),
            lead_outside: solution.lead_outside(),
            best_move: solution.best_move().map(|best| best.to_string()),
            line: names(solution.line()),
            exact: solution.unsettled().is_none(),
            unsettled: solution.unsettled().map(|cause| cause.to_string()),
            assumption: self.0.assumption(),
            report: solution.to_string(),
            picture: Document::new(move || Ok(draw::endgame(&to_draw))),
            record: Document::new(move || to_record.to_sgf()),
        ))
    }

    fn practice(&self, py: Python<'_>, resources: Resources) -> Outcome<Practice> {
        resources.watch(py, |control| self.0.practice(control)).map(Practice)
    }
}

fn region_fields<'py>(py: Python<'py>, region: &RegionResult) -> Outcome<Bound<'py, PyDict>> {
    let (value, bounds) = (region.value(), region.bounds());
    let best_move = |colour| Some(value?.best_move(colour)?.to_string());
    let sente_for = match value.map(Value::kind) {
        Some(Kind::Sente(colour)) => Some(colour_name(colour)),
        _ => None,
    };
    let ranges = [bounds.count.clone(), bounds.temperature.clone(), bounds.move_value(), bounds.swing()];
    Ok(dict!(py,
        points: names(region.points()),
        exact: value.is_some(),
        kind: value.map(|value| value.kind().name()),
        sente_for: sente_for,
        count: value.map(Value::count),
        temperature: value.map(Value::temperature),
        move_value: value.map(Value::move_value),
        swing: value.map(Value::swing),
        black_move: best_move(Colour::Black),
        white_move: best_move(Colour::White),
        bounds: ranges.map(RangeInclusive::into_inner),
        thermograph: value.map(thermograph_fields),
    ))
}

/// Corners as taxes with their results.
type Wall = Vec<(Fraction, Fraction)>;

/// Black's wall, White's, and the picture.
fn thermograph_fields(value: &Value) -> (Wall, Wall, Document) {
    let wall = |first| {
        value
            .thermograph()
            .wall(first)
            .iter()
            .map(|corner| (corner.tax.clone(), corner.result.clone()))
            .collect()
    };
    let to_draw = value.clone();
    (wall(Colour::Black), wall(Colour::White), Document::new(move || Ok(draw::thermograph(&to_draw))))
}

#[pyclass(module = "yosekit._native")]
pub struct Practice(endgame::Practice);

#[pymethods]
impl Practice {
    fn position(&self) -> Record {
        Record(self.0.position().clone().into())
    }

    fn to_play(&self) -> String {
        colour_name(self.0.to_play())
    }

    fn open_points(&self) -> Vec<String> {
        names(&self.0.open_points())
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn score(&self) -> i32 {
        self.0.score()
    }

    fn best_move(&mut self, py: Python<'_>, resources: Resources) -> Outcome<String> {
        Ok(resources.watch(py, |control| self.0.best_move(control))?.to_string())
    }

    /// The points that the move lost, and a best move.
    fn play(&mut self, py: Python<'_>, chosen: &str, resources: Resources) -> Outcome<(u32, String)> {
        let judgement = resources.watch(py, |control| self.0.play(chosen.parse()?, control))?;
        Ok((judgement.lost, judgement.best.to_string()))
    }
}
