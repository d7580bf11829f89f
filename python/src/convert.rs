//! Errors, arrays and JSON on their way across.

use kicklab::Error;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use serde::de::DeserializeOwned;

/// NumPy takes it as a writable array without a copy.
pub type Array<'py> = Bound<'py, PyByteArray>;
/// Columns of numbers by name, in order.
pub type Columns<'py> = Vec<(String, Array<'py>)>;

/// Too many numbers to copy. `numpy.asarray` takes them where they lie, and keeps this alive.
#[pyclass(frozen, module = "kicklab._native")]
pub struct Numbers {
    address: usize,
    /// They are NumPy's to read and write, and only dropped here.
    numbers: Vec<f64>,
}

impl From<Vec<f64>> for Numbers {
    fn from(mut numbers: Vec<f64>) -> Self {
        let address = numbers.as_mut_ptr().expose_provenance();
        Self { address, numbers }
    }
}

#[pymethods]
impl Numbers {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("typestr", "=f8")?;
        interface.set_item("shape", (self.numbers.len(),))?;
        interface.set_item("data", (self.address, false))?;
        Ok(interface)
    }
}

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
