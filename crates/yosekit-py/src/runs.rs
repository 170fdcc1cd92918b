//! Counts in shards: as bytes for executors, and in folders.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use yosekit::count::{self, Folder, Goal, Shard};

use crate::counting::{TallyFields, plan_fields, residue_pairs, tally_fields};
use crate::failure::Outcome;
use crate::resources::Resources;

#[pyclass(module = "yosekit._native")]
pub struct Run(count::Run);

impl From<count::Run> for Run {
    fn from(run: count::Run) -> Self {
        Self(run)
    }
}

#[pymethods]
impl Run {
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> Outcome<Self> {
        Ok(Self(py.detach(|| count::Run::from_bytes(data))?))
    }

    /// The run that the folders hold between them, and their warnings.
    #[staticmethod]
    fn open(py: Python<'_>, paths: Vec<PathBuf>) -> Outcome<(Self, Vec<String>)> {
        let (run, warnings) = py.detach(|| Folder::merge(&paths))?;
        Ok((Self(run), warnings))
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn merge_bytes(&mut self, py: Python<'_>, data: &[u8]) -> Outcome<()> {
        Ok(py.detach(|| self.0.merge_bytes(data))?)
    }

    fn check(&self, residues: bool, resources: Resources) -> Outcome<()> {
        Ok(self.0.check(goal(residues), &resources.control()?)?)
    }

    fn compute(
        &mut self,
        py: Python<'_>,
        residues: bool,
        shard: (usize, usize),
        resources: Resources,
    ) -> Outcome<()> {
        let shard = Shard::new(shard.0, shard.1)?;
        resources.watch(py, |control| self.0.compute(goal(residues), shard, control))
    }

    /// Where an argument is `None`, the run's own goal or cut is meant.
    fn status<'py>(
        &self,
        py: Python<'py>,
        residues: Option<bool>,
        shards: Option<usize>,
    ) -> Outcome<Bound<'py, PyDict>> {
        let run = &self.0;
        let (goal, shards) = (residues.map_or(run.goal(), goal), shards.unwrap_or(run.shards()));
        let status = py.detach(|| run.status(goal, shards))?;
        Ok(dict!(py,
            job: run.description(),
            method: run.plan().method().to_string(),
            goal: goal.to_string(),
            complete: status.is_complete(),
            share_done: status.share_done,
            units: status.units,
            units_done: status.units_done,
            units_disputed: status.units_disputed,
            shards: shards,
            missing_shards: status.missing.iter().map(|shard| shard.index()).collect::<Vec<_>>(),
        ))
    }

    fn plan<'py>(
        &self,
        py: Python<'py>,
        residues: bool,
        shard: (usize, usize),
        resources: Resources,
    ) -> Outcome<Bound<'py, PyDict>> {
        let shard = Shard::new(shard.0, shard.1)?;
        let forecast = resources.watch(py, |control| self.0.forecast(goal(residues), shard, control))?;
        plan_fields(py, self.0.plan(), forecast)
    }

    fn tallies(&self, py: Python<'_>, resources: Resources) -> Outcome<Vec<TallyFields>> {
        resources.watch(py, |control| self.0.tallies(control)).map(tally_fields)
    }

    fn residues(&self, py: Python<'_>, resources: Resources) -> Outcome<Vec<(u64, u64)>> {
        Ok(residue_pairs(&resources.watch(py, |_| self.0.residues())?))
    }
}

#[pyfunction]
pub fn compute_in_folder(
    py: Python<'_>,
    path: PathBuf,
    residues: bool,
    shard: (usize, usize),
    resources: Resources,
) -> Outcome<()> {
    let shard = Shard::new(shard.0, shard.1)?;
    resources.watch(py, |control| Folder::open(path)?.compute(goal(residues), shard, control))
}

/// Returns how many units were taken out.
#[pyfunction]
pub fn discard(py: Python<'_>, paths: Vec<PathBuf>, moduli: Vec<u64>) -> Outcome<usize> {
    Ok(py.detach(|| Folder::discard(&paths, &moduli))?)
}

fn goal(residues: bool) -> Goal {
    if residues { Goal::Residues } else { Goal::Count }
}
