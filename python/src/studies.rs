//! The studies whose result is the command's JSON.

use std::path::PathBuf;

use kicklab::record::Results;
use kicklab::record::import::{MeasuredFile, Reading};
use kicklab::study::aim::Aim;
use kicklab::study::chance::{KICKER, SAMPLES, chance_map};
use kicklab::study::compare::{compare_watched, report_of, variants};
use kicklab::study::fit::Fit;
use kicklab::study::usage::Uses;
use pyo3::prelude::*;

use crate::convert::{Columns, choice, columns, raise, to_json, within};
use crate::job::{ALL_CORES, watched};
use crate::scene::Scene;
use crate::sweep::{scatters, values};

/// Also returns a column for each result.
#[pyfunction]
pub fn compare<'py>(
    scene: PyRef<Scene>,
    vary: Vec<(String, Vec<String>)>,
    report: &Bound<'py, PyAny>,
) -> PyResult<(String, Columns<'py>)> {
    let Scene { scene, idle_keys } = scene.clone();
    let (json, compared) = watched(report, ALL_CORES, move |progress| {
        let varied = Vec::from_iter(vary.iter().map(|(key, texts)| (&**key, values(texts))));
        let variants = variants(&scene, &varied)?;
        let keys = Vec::from_iter(varied.iter().map(|(key, _)| *key));
        Uses::NEITHER.check_varied(&idle_keys, &keys, variants.iter().map(|it| &it.scene))?;
        let compared = compare_watched(&variants, progress)?;
        Ok((report_of(&variants, &compared), compared))
    })?;
    let rows = Vec::from_iter(
        compared
            .iter()
            .map(|run| Results::of(&run.summary).numbers()),
    );
    let table = Results::NAMES.iter().enumerate().map(|(place, (name, _))| {
        let numbers = rows.iter().map(|row| row[place].unwrap_or(f64::NAN));
        (name.to_string(), numbers.collect())
    });
    Ok((to_json(&json)?, columns(report.py(), table.collect())))
}

#[pyfunction]
pub fn aim(
    scene: PyRef<Scene>,
    target: [f64; 3],
    free: Vec<String>,
    quickest: bool,
    report: &Bound<PyAny>,
) -> PyResult<String> {
    let scene = scene.checked()?;
    let mut aim = Aim {
        quickest,
        ..Aim::at(target.into())
    };
    (free.iter().try_for_each(|text| aim.free(&scene, text)))
        .and_then(|()| aim.check_use(&scene))
        .map_err(raise)?;
    to_json(&watched(report, ALL_CORES, move |progress| {
        aim.solve(&scene, progress)
    })?)
}

#[pyfunction]
pub fn chance(
    scene: PyRef<Scene>,
    scatter: Option<Vec<String>>,
    samples: Option<i64>,
    report: &Bound<PyAny>,
) -> PyResult<String> {
    let scatter = scatters(&scatter.unwrap_or_else(|| KICKER.map(String::from).into()))?;
    let (scene, samples) = (
        scene.checked()?,
        within("samples", samples.unwrap_or(SAMPLES), 1..=100_000)?,
    );
    to_json(&watched(report, ALL_CORES, move |progress| {
        chance_map(&scene, &scatter, samples, progress)
    })?)
}

/// Each of the `data` is a path, or else a name and the text of a table. Returns the fit, its residuals and its scene.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are the command's options")]
pub fn fit(
    scene: PyRef<Scene>,
    data: Vec<(PathBuf, Option<String>)>,
    free: Vec<String>,
    times: (Option<f64>, Option<f64>),
    units: Vec<String>,
    up: Option<&str>,
    columns: Vec<String>,
    table: Option<String>,
    report: &Bound<PyAny>,
) -> PyResult<(String, String, Scene)> {
    let scene = scene.checked()?;
    let mut reading = Reading {
        table,
        columns,
        up: up.map(|word| choice("up", word)).transpose()?,
        ..Reading::default()
    };
    let fitted = watched(report, ALL_CORES, move |progress| {
        let mut fit = Fit {
            free: Vec::new(),
            from: times.0,
            to: times.1,
        };
        free.iter().try_for_each(|key| fit.free(key))?;
        units.iter().try_for_each(|unit| reading.set_unit(unit))?;
        let names = Vec::from_iter(data.iter().map(|(name, _)| name.display().to_string()));
        let read = |(path, text): (PathBuf, Option<String>)| {
            let file = text.map_or_else(
                || MeasuredFile::open(&path),
                |text| MeasuredFile::of_text(&path, text),
            );
            file?.read(&reading)
        };
        let data = data.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
        (fit.solve_all(&scene, &data, progress)).map_err(|error| error.within(names.join(", ")))
    })?;
    Ok((
        to_json(&fitted)?,
        to_json(&fitted.residuals)?,
        fitted.scene.into(),
    ))
}
