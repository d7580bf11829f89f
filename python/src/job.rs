//! Long work, done without the interpreter's lock while the caller watches for Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use kicklab::record::Progress;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::raise;

/// How often the caller looks for a signal, and reports.
const LOOK: Duration = Duration::from_millis(50);
/// A cancelled job has this long to tidy up. After that it is left to end by itself.
const GRACE: Duration = Duration::from_secs(1);
/// For [`watched`].
pub const ALL_CORES: usize = 0;

/// Watches for Ctrl-C between the steps of a run on the caller's own thread.
#[derive(Default)]
pub struct Lookout {
    steps: u64,
    looked: Option<Instant>,
    signal: Option<PyErr>,
}

impl Lookout {
    /// The clock is read once in so many steps.
    const STEPS_A_LOOK: u64 = 32;

    /// To be asked before each step.
    pub fn goes_on(&mut self) -> bool {
        self.steps += 1;
        if self.steps.is_multiple_of(Self::STEPS_A_LOOK)
            && self.looked.get_or_insert_with(Instant::now).elapsed() > LOOK
        {
            (self.signal, self.looked) = (Python::attach(|py| py.check_signals()).err(), None);
        }
        self.signal.is_none()
    }

    /// Raises what stopped the run, if anything did.
    pub fn finish(self) -> PyResult<()> {
        self.signal.map_or(Ok(()), Err)
    }
}

/// Does a `job` on so many `threads`, and calls `report` with the pieces that are done and their total.
pub fn watched<T: Send + 'static>(
    report: &Bound<PyAny>,
    threads: usize,
    job: impl FnOnce(&Progress) -> kicklab::Result<T> + Send + 'static,
) -> PyResult<T> {
    // A pool of its own, since the global one would have no threads after a fork.
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .panic_handler(drop)
        .build()
        .map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
    let (progress, (sender, receiver)) = (Arc::new(Progress::default()), mpsc::channel());
    let (shared, receiver, py) = (progress.clone(), Mutex::new(receiver), report.py());
    pool.spawn(move || drop(sender.send(job(&shared))));
    let wait = |time| {
        py.detach(|| match receiver.lock() {
            Ok(receiver) => receiver.recv_timeout(time),
            Err(_) => Err(RecvTimeoutError::Disconnected),
        })
    };
    loop {
        match wait(LOOK) {
            Ok(result) => return result.map_err(raise),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err(
                    "kicklab stopped on a fault of its own; please report it, with the scene",
                ));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        let [done, total] = progress.count();
        if let Err(error) = (py.check_signals()).and_then(|()| report.call1((done, total))) {
            progress.cancel();
            drop(wait(GRACE));
            return Err(error);
        }
    }
}
