//! What makes a sweep's rows: a graphics adapter for as long as it works, or the CPU.

use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

#[cfg(feature = "gpu")]
use super::gpu::Gpu;
use super::turns::Pace;
use super::{Backend, Plan, Row};
use crate::record::Progress;
use crate::{Error, Result};

const CPU_PACE: Pace = Pace {
    least: 1,
    most: 128,
    time: Duration::from_millis(40),
};

/// A back end that is ready.
#[derive(Default)]
pub struct Engine {
    /// With whether it was asked for by name, so that the CPU may not stand in for it.
    #[cfg(feature = "gpu")]
    gpu: Option<(Gpu, bool)>,
    /// Why the CPU has taken over.
    gpu_failure: OnceLock<Error>,
}

impl Engine {
    #[cfg(feature = "gpu")]
    pub fn new(plan: &Plan, backend: Backend) -> Result<Self> {
        Self::with(Gpu::for_plan(plan, backend), backend == Backend::Gpu)
    }

    #[cfg(not(feature = "gpu"))]
    pub fn new(_: &Plan, backend: Backend) -> Result<Self> {
        match backend {
            Backend::Gpu => Err(crate::error::bad_input!(
                "this build has no GPU back end; use --backend cpu, or build with the default features"
            )),
            _ => Ok(Self::default()),
        }
    }

    #[cfg(feature = "gpu")]
    pub fn with(opened: Result<Option<Gpu>>, is_forced: bool) -> Result<Self> {
        let mut engine = Self::default();
        match opened {
            Ok(gpu) => engine.gpu = gpu.map(|gpu| (gpu, is_forced)),
            Err(error) => engine.give_up_gpu(error, is_forced)?,
        }
        Ok(engine)
    }

    #[cfg(feature = "gpu")]
    fn give_up_gpu(&self, error: Error, is_forced: bool) -> Result<()> {
        match error {
            Error::Failed(reason) if is_forced => {
                Err(Error::Failed(format!("{reason}; use --backend cpu")))
            }
            Error::Failed(_) => {
                self.gpu_failure.get_or_init(|| error);
                Ok(())
            }
            Error::Input(_) => Err(error),
        }
    }

    #[cfg(feature = "gpu")]
    fn working_gpu(&self) -> Option<&(Gpu, bool)> {
        self.gpu
            .as_ref()
            .filter(|_| self.gpu_failure.get().is_none())
    }

    /// What is making the rows now.
    pub fn backend(&self) -> Backend {
        #[cfg(feature = "gpu")]
        if self.working_gpu().is_some() {
            return Backend::Gpu;
        }
        Backend::Cpu
    }

    pub fn gpu_failure(&self) -> Option<String> {
        self.gpu_failure.get().map(Error::to_string)
    }

    /// How many rows to ask for at once.
    pub fn pace(&self) -> Pace {
        #[cfg(feature = "gpu")]
        if let Some((gpu, _)) = self.working_gpu() {
            return gpu.pace();
        }
        CPU_PACE
    }

    pub fn rows(&self, plan: &Plan, rows: Range<u64>, progress: &Progress) -> Result<Vec<Row>> {
        #[cfg(feature = "gpu")]
        if let Some((gpu, is_forced)) = self.working_gpu() {
            match gpu.rows(plan, rows.clone(), progress) {
                Ok(rows) => return Ok(rows),
                Err(error) => self.give_up_gpu(error, *is_forced)?,
            }
        }
        plan.rows_on_cpu(rows, progress)
    }
}
