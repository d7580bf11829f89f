//! The tests of a ball by itself.

use pyo3::prelude::*;

use crate::convert::to_json;
use crate::job::{ALL_CORES, watched};
use crate::scene::Scene;

#[pyfunction]
pub fn standard(scene: PyRef<Scene>, report: &Bound<PyAny>) -> PyResult<String> {
    let scene = scene.checked()?;
    to_json(&watched(report, ALL_CORES, move |progress| {
        kicklab::study::standard::standard(&scene, progress)
    })?)
}
