//! `kicklab._native`, which the Python package wraps. Structured values cross as JSON, and arrays as
//! 64-bit floats.

mod convert;
mod job;
mod laboratory;
mod run;
mod scene;
mod simulation;
mod studies;
mod sweep;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn command_line(py: Python, arguments: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| kicklab::cli::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        command_line,
        convert::Numbers,
        laboratory::{modes, squeeze, standard},
        run::{render, run},
        scene::Scene,
        simulation::Simulation,
        studies::{aim, chance, compare, fit},
        sweep::{results, sweep},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
