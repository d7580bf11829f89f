//! The tests of a ball by itself.

use kicklab::study::modes::{COUNT, MAX_COUNT};
use pyo3::prelude::*;

use crate::convert::{Array, array, to_json, within};
use crate::job::{ALL_CORES, watched};
use crate::scene::Scene;

#[pyfunction]
pub fn standard(scene: PyRef<Scene>, report: &Bound<PyAny>) -> PyResult<String> {
    let scene = scene.checked()?;
    to_json(&watched(report, ALL_CORES, move |progress| {
        kicklab::study::standard::standard(&scene, progress)
    })?)
}

#[pyfunction]
pub fn squeeze(scene: PyRef<Scene>, to: f64, report: &Bound<PyAny>) -> PyResult<String> {
    let scene = scene.checked()?;
    to_json(&watched(report, ALL_CORES, move |progress| {
        kicklab::study::squeeze::squeeze(&scene, to, progress)
    })?)
}

/// Returns the frequencies, the nodes and the shapes.
#[pyfunction]
pub fn modes<'py>(
    scene: PyRef<Scene>,
    count: Option<i64>,
    report: &Bound<'py, PyAny>,
) -> PyResult<(Array<'py>, Array<'py>, Array<'py>)> {
    let scene = scene.checked()?;
    let count = within("count", count.unwrap_or(COUNT as i64), 1..=MAX_COUNT as i64)?;
    let found = watched(report, ALL_CORES, move |progress| {
        kicklab::study::modes::modes(&scene, count as usize, progress)
    })?;
    let flat = |vectors: &[kicklab::Vec3]| {
        array(
            report.py(),
            &Vec::from_iter(vectors.iter().flatten().copied()),
        )
    };
    Ok((
        array(report.py(), &found.frequencies),
        flat(&found.nodes),
        flat(&found.shapes.concat()),
    ))
}
