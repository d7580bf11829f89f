//! One run, as arrays or as a picture.

use std::io::Cursor;
use std::path::PathBuf;

use kicklab::Error;
use kicklab::record::{Arrays, Export};
use kicklab::render::{Film, Overlay};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use crate::convert::{Array, Columns, choice, columns, to_json, within};
use crate::job::{ALL_CORES, watched};
use crate::scene::Scene;

/// A PNG file, its pixels, and their rows and columns.
type Still<'py> = (Bound<'py, PyBytes>, Array<'py>, [u32; 2]);

/// Returns the summary, the frames' columns and their points.
#[pyfunction]
pub fn run<'py>(
    scene: PyRef<Scene>,
    nodes: bool,
    out: Vec<PathBuf>,
    report: &Bound<'py, PyAny>,
) -> PyResult<(String, Columns<'py>, Columns<'py>)> {
    let (scene, py) = (scene.checked()?, report.py());
    let arrays = watched(report, 1, move |progress| {
        if !out.is_empty() {
            Export { paths: out, nodes }.run_all(&[(None, &scene)], progress)?;
        }
        Arrays::of(&scene, nodes, progress)
    })?;
    let summary = to_json(&arrays.summary)?;
    Ok((
        summary,
        columns(py, arrays.columns),
        columns(py, arrays.points),
    ))
}

/// Draws into the file `out`, or else returns a still.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are the command's options")]
pub fn render<'py>(
    scene: PyRef<Scene>,
    out: Option<PathBuf>,
    times: (f64, Option<f64>),
    pace: (Option<i64>, Option<f64>),
    camera: Option<&str>,
    show: Vec<String>,
    size: (Option<i64>, Option<i64>),
    report: &Bound<'py, PyAny>,
) -> PyResult<Option<Still<'py>>> {
    let (scene, usual, py) = (scene.checked()?, Film::default(), report.py());
    let side = |name, given: Option<i64>, usual: u32| {
        within(name, given.unwrap_or(usual.into()), 16..=4096).map(|pixels| pixels as u32)
    };
    let overlays = show.iter().map(|word| choice::<Overlay>("show", word));
    let film = Film {
        size: [
            side("width", size.0, usual.size[0])?,
            side("height", size.1, usual.size[1])?,
        ],
        viewpoint: camera.map(|word| choice("camera", word)).transpose()?,
        overlays: overlays.collect::<PyResult<_>>()?,
        from: times.0,
        to: times.1,
        fps: within("fps", pace.0.unwrap_or(usual.fps.into()), 1..=50)? as u16,
        speed: pace.1,
        ..usual
    };
    let still = watched(report, ALL_CORES, move |progress| {
        if let Some(path) = out {
            return film.save(&scene, &path, progress).map(|()| None);
        }
        let folder = tempfile::tempdir().map_err(failed)?;
        let path = folder.path().join("still.png");
        film.save(&scene, &path, progress)?;
        let file = std::fs::read(path).map_err(failed)?;
        let mut reader = (png::Decoder::new(Cursor::new(&file)).read_info()).map_err(failed)?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let info = reader.next_frame(&mut pixels).map_err(failed)?;
        drop(reader);
        Ok(Some((file, pixels, [info.height, info.width])))
    })?;
    Ok(still.map(|(file, pixels, shape)| {
        (
            PyBytes::new(py, &file),
            PyByteArray::new(py, &pixels),
            shape,
        )
    }))
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::Failed(format!("cannot read the picture back: {error}"))
}
