//! Counts within one process.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use yosekit::board::Pattern;
use yosekit::count::{self, Folder, Forecast, Method, Plan, Residue, Tally, Wrap};
use yosekit::graph::Graph;
use yosekit::{BigUint, decode_text};

use crate::failure::Outcome;
use crate::resources::Resources;
use crate::runs::Run;

/// Rows, columns, the count, and the counts by stones.
pub type TallyFields = (Option<usize>, Option<usize>, BigUint, Option<Vec<BigUint>>);

pub fn tally_fields(tallies: Vec<Tally>) -> Vec<TallyFields> {
    let fields = |tally: Tally| {
        let (rows, columns) = tally.size.map(|size| (size.rows(), size.columns())).unzip();
        (rows, columns, tally.count, tally.by_stones)
    };
    tallies.into_iter().map(fields).collect()
}

pub fn residue_pairs(residues: &[Residue]) -> Vec<(u64, u64)> {
    residues.iter().map(|residue| (residue.modulus, residue.residue)).collect()
}

pub fn plan_fields<'py>(py: Python<'py>, plan: &Plan, forecast: Forecast) -> Outcome<Bound<'py, PyDict>> {
    Ok(dict!(py,
        method: plan.method().to_string(),
        kernel: matches!(plan.method(), Method::Corner | Method::Rows).then(|| plan.kernel()),
        memory_bytes: forecast.memory_bytes,
        cpu_seconds: forecast.cpu_seconds,
    ))
}

#[pyclass(frozen, module = "yosekit._native")]
pub struct Job(count::Job);

#[pymethods]
impl Job {
    /// `kind` says what `text` holds: a `size`, a `board` or a `graph`.
    #[new]
    fn new(
        py: Python<'_>,
        kind: &str,
        text: &[u8],
        wrap: Option<&str>,
        up_to: Option<&str>,
        by_stones: bool,
        method: Option<&str>,
    ) -> Outcome<Self> {
        let mut job = py
            .detach(|| read_job(kind, &decode_text(text)?))?
            .with_wrap(wrap.map_or(Ok(Wrap::Plane), str::parse)?);
        if let Some(symmetry) = up_to {
            job = job.up_to(symmetry.parse()?);
        }
        if let Some(method) = method {
            job = job.with_method(method.parse()?);
        }
        Ok(Self(if by_stones { job.by_stones() } else { job }))
    }

    /// For a range, the side that grows in its first board.
    fn first_index(&self) -> Option<usize> {
        let range = self.0.range()?;
        range.iter().next().map(|size| range.index(size))
    }

    fn tallies(&self, py: Python<'_>, resources: Resources) -> Outcome<Vec<TallyFields>> {
        resources.watch(py, |control| self.0.run(control)).map(tally_fields)
    }

    fn residues(&self, py: Python<'_>, resources: Resources) -> Outcome<Vec<(u64, u64)>> {
        Ok(residue_pairs(&resources.watch(py, |control| self.0.plan(control)?.residues(control))?))
    }

    fn plan<'py>(
        &self,
        py: Python<'py>,
        residues: bool,
        resources: Resources,
    ) -> Outcome<Bound<'py, PyDict>> {
        let (forecast, plan) = resources.watch(py, |control| {
            let plan = self.0.plan(control)?;
            Ok((if residues { plan.forecast_residues(control) } else { plan.forecast(control) }?, plan))
        })?;
        plan_fields(py, &plan, forecast)
    }

    fn start(&self, py: Python<'_>) -> Outcome<Run> {
        Ok(py.detach(|| count::Run::new(&self.0))?.into())
    }

    fn create_folder(&self, py: Python<'_>, path: PathBuf) -> Outcome<()> {
        Ok(py.detach(|| Folder::create(path, &self.0).map(drop))?)
    }
}

fn read_job(kind: &str, text: &str) -> yosekit::Result<count::Job> {
    Ok(match kind {
        "board" => count::Job::pattern(Pattern::parse(text)?),
        "graph" => count::Job::graph(Graph::parse(text)?),
        _ => count::Job::sizes(text.parse()?),
    })
}
