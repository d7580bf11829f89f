//! A sweep, from arrays into arrays, and the results of one run.

use std::path::PathBuf;

use kicklab::record::Results;
use kicklab::scene::typed_value;
use kicklab::study::sweep::{Axis, Backend, Cells, Scatter, Sweep, read_rows, results_while};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use crate::convert::{Numbers, choice, raise, within};
use crate::job::{ALL_CORES, Lookout, watched};
use crate::scene::Scene;

/// A key's value in each row.
#[derive(FromPyObject)]
pub enum Column {
    Numbers(PyBackedBytes),
    /// Each as JSON.
    Values(Vec<String>),
}

/// A column's name, its numbers, and for text the words that those are places among.
type Found = (String, Numbers, Option<Vec<String>>);

pub fn values(texts: &[String]) -> Vec<serde_json::Value> {
    texts.iter().map(|text| typed_value(text)).collect()
}

pub fn scatters(texts: &[String]) -> PyResult<Vec<Scatter>> {
    (texts.iter().map(|text| Scatter::parse(text).map_err(raise))).collect()
}

/// It runs on the caller's thread, as starting another would take longer than a flight.
#[pyfunction]
pub fn results<'py>(
    py: Python<'py>,
    scene: PyRef<Scene>,
    until: &str,
) -> PyResult<Bound<'py, PyDict>> {
    /// Every name with NaN or the empty text. A copy is quicker than a new one.
    static EMPTY: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    let (scene, until, mut lookout) = (scene.check()?, choice("until", until)?, Lookout::default());
    let results = py.detach(|| results_while(scene, until, &mut || lookout.goes_on()));
    lookout.finish()?;
    let results = results.map_err(raise)?;
    let empty = EMPTY.get_or_try_init(py, || {
        let empty = PyDict::new(py);
        empty.set_item("outcome", "")?;
        (Results::NAMES.iter()).try_for_each(|(name, _)| empty.set_item(name, f64::NAN))?;
        PyResult::Ok(empty.unbind())
    })?;
    let found = empty.bind(py).copy()?;
    if let Some(outcome) = results.outcome {
        found.set_item("outcome", outcome.word())?;
    }
    for ((name, _), number) in empty.bind(py).iter().skip(1).zip(results.numbers()) {
        if let Some(number) = number {
            found.set_item(name, number + 0.0)?;
        }
    }
    Ok(found)
}

/// Returns the table, and how a graphics card failed if it did.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are the command's options")]
pub fn sweep(
    scene: PyRef<Scene>,
    rows: (Option<PathBuf>, Vec<(String, Column)>),
    vary: Vec<(String, Vec<String>)>,
    scatter: Vec<String>,
    samples: i64,
    until: &str,
    backend: &str,
    threads: Option<i64>,
    report: &Bound<PyAny>,
) -> PyResult<(Vec<Found>, Option<String>)> {
    let mut sweep = Sweep {
        scatter: scatters(&scatter)?,
        samples: within("samples", samples, 1..=i64::MAX)?,
        until: choice("until", until)?,
        ..Sweep::new(scene.scene.clone())
    };
    let (keys, backend) = (
        scene.idle_keys.clone(),
        choice::<Backend>("backend", backend)?,
    );
    let threads = threads.map_or(Ok(ALL_CORES as u64), |count| {
        within("threads", count, 1..=4096)
    })?;
    let table = watched(report, threads as usize, move |progress| {
        sweep.axes = rows.0.map_or(Ok(Vec::new()), |path| read_rows(&path))?;
        for (key, column) in rows.1 {
            sweep.axes.push(match column {
                Column::Numbers(bytes) => {
                    let numbers = bytes.as_chunks().0.iter().copied().map(f64::from_ne_bytes);
                    Axis::number_column(&key, numbers.collect())?
                }
                Column::Values(texts) => Axis::column(&key, values(&texts))?,
            });
        }
        for (key, texts) in vary {
            sweep.axes.push(Axis::list(&key, values(&texts))?);
        }
        sweep.check_use(&keys)?;
        sweep.table(backend, progress)
    })?;
    let found = |(name, Cells { numbers, words })| (name, Numbers::from(numbers), words);
    Ok((
        table.columns.into_iter().map(found).collect(),
        table.gpu_failure,
    ))
}
