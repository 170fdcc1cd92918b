//! Single positions, and the share of all positions that is legal.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use yosekit::board::{self, Colour};
use yosekit::draw;
use yosekit::statistics::{self, Estimate, Legal, Sampler};

use crate::document::Document;
use crate::failure::Outcome;
use crate::resources::Resources;

pub fn names(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

pub fn colour_name(colour: Colour) -> String {
    colour.to_string().to_lowercase()
}

#[pyclass(frozen, module = "yosekit._native")]
pub struct Record(pub board::Record);

#[pymethods]
impl Record {
    #[new]
    fn new(py: Python<'_>, data: &[u8], move_number: Option<usize>) -> Outcome<Self> {
        Ok(Self(py.detach(|| board::Record::read(data, move_number))?))
    }

    fn size(&self) -> (usize, usize) {
        let size = self.0.position().size();
        (size.rows(), size.columns())
    }

    fn diagram(&self) -> Vec<String> {
        self.0.position().rows()
    }

    fn stones(&self, colour: &str) -> Outcome<Vec<String>> {
        Ok(names(&self.0.position().stones(colour.parse()?)))
    }

    fn chains_without_liberties(&self) -> Vec<Vec<String>> {
        self.0.position().chains_without_liberties().iter().map(|chain| names(chain.stones())).collect()
    }

    fn move_number(&self) -> usize {
        self.0.move_number()
    }

    fn is_partial(&self) -> bool {
        self.0.is_partial()
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }

    fn svg(&self, py: Python<'_>) -> String {
        py.detach(|| draw::position(&self.0))
    }

    fn sgf(&self) -> Outcome<String> {
        Ok(self.0.position().to_sgf()?)
    }
}

#[pyfunction]
pub fn sample(
    py: Python<'_>,
    size: &str,
    number: usize,
    seed: Option<u64>,
    resources: Resources,
) -> Outcome<Vec<Record>> {
    resources.collect(py, Sampler::new(size.parse()?, seed)?.map(|position| Record(position.into())), number)
}

#[pyfunction]
pub fn estimate<'py>(
    py: Python<'py>,
    size: &str,
    digits: Option<usize>,
    resources: Resources,
) -> Outcome<Bound<'py, PyDict>> {
    let estimate = resources.watch(py, |control| statistics::estimate(size.parse()?, digits, control))?;
    estimate_fields(py, &estimate)
}

fn estimate_fields<'py>(py: Python<'py>, estimate: &Estimate) -> Outcome<Bound<'py, PyDict>> {
    Ok(dict!(py,
        text: estimate.to_string(),
        digits: estimate.digits(),
        log10: estimate.log10(),
        error: estimate.error(),
        largest_counted: (estimate.largest_counted().rows(), estimate.largest_counted().columns()),
    ))
}

/// The boards, and their plot.
#[pyfunction]
pub fn density(
    py: Python<'_>,
    largest: usize,
    exact_up_to: Option<usize>,
    resources: Resources,
) -> Outcome<(Vec<Bound<'_, PyDict>>, Document)> {
    let boards = resources.watch(py, |control| statistics::density(largest, exact_up_to, control))?;
    let fields = |board: &statistics::Density| {
        let (count, estimate) = match board.legal() {
            Legal::Exact(count) => (Some(count), None),
            Legal::Estimated(estimate) => (None, Some(estimate_fields(py, estimate)?)),
        };
        Ok(dict!(py,
            size: board.side(),
            share: board.share(),
            log10_share: board.log10_share(),
            exact: board.is_exact(),
            count: count,
            estimate: estimate,
        ))
    };
    let fields = boards.iter().map(fields).collect::<Outcome<_>>()?;
    Ok((fields, Document::new(move || Ok(draw::density(&boards)))))
}
