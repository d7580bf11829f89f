//! How far a long job has got, for another thread to watch and to cancel.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Error, Result};

/// Shared between a job and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// The pieces that are done, and how many there are: 0 while that is not known.
    pub fn count(&self) -> [u64; 2] {
        [self.done.load(Relaxed), self.total.load(Relaxed)]
    }

    /// Makes the job fail as soon as it next reports.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// Starts a count of `total` pieces.
    pub fn expect(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// Notes that more pieces are done.
    ///
    /// # Errors
    /// The job has been cancelled.
    pub fn advance(&self, pieces: u64) -> Result<()> {
        self.done.fetch_add(pieces, Relaxed);
        if self.is_cancelled() {
            Err(Error::Failed("cancelled".into()))
        } else {
            Ok(())
        }
    }
}
