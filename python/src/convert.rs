//! Errors, arrays and JSON on their way across.

use kicklab::Error;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde::de::DeserializeOwned;

/// NumPy takes it as a writable array without a copy.
pub type Array<'py> = Bound<'py, PyByteArray>;
/// Columns of numbers by name, in order.
pub type Columns<'py> = Vec<(String, Array<'py>)>;

pub fn raise(error: Error) -> PyErr {
    match error {
        Error::Input(message) => PyValueError::new_err(message),
        Error::Failed(message) => PyRuntimeError::new_err(message),
    }
}

pub fn array<'py>(py: Python<'py>, numbers: &[f64]) -> Array<'py> {
    PyByteArray::new(py, bytemuck::cast_slice(numbers))
}

/// Frees each column once it is copied.
pub fn columns(py: Python, columns: Vec<(String, Vec<f64>)>) -> Columns {
    (columns.into_iter())
        .map(|(name, numbers)| (name, array(py, &numbers)))
        .collect()
}

pub fn to_json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

/// The variant that a `word` stands for, in the `argument` of this name.
pub fn choice<T: DeserializeOwned>(argument: &str, word: &str) -> PyResult<T> {
    serde_json::from_value(word.into())
        .map_err(|error| PyValueError::new_err(format!("`{argument}`: {error}")))
}

/// A whole number that the command line holds within a `range`.
pub fn within(argument: &str, number: i64, range: std::ops::RangeInclusive<i64>) -> PyResult<u64> {
    let (low, high) = (range.start(), range.end());
    (range.contains(&number).then_some(number as u64)).ok_or_else(|| {
        PyValueError::new_err(format!("`{argument}` is {number}; give {low} to {high}"))
    })
}
