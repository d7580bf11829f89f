//! Many runs of one scene, on a grid and with seeded scatter, a row for each.
//!
//! A row depends on its number alone, so threads, shards and interruptions never change it.
//!
//! ```
//! use kicklab::Scene;
//! use kicklab::study::sweep::{Axis, Backend, Sweep};
//!
//! let mut sweep = Sweep::new(Scene::experiment("impact")?);
//! sweep.axes.push(Axis::parse("launch.speed=10:30:3")?);
//! let rows = sweep.run(Backend::Cpu, &Default::default())?;
//! assert!(rows[0].results.clone()?.restitution > rows[2].results.clone()?.restitution);
//! # Ok::<(), kicklab::Error>(())
//! ```

mod axis;
mod batch_flight;
#[cfg(feature = "gpu")]
mod compute;
mod engine;
mod file;
mod flights;
#[cfg(feature = "gpu")]
pub(crate) mod gpu;
#[cfg(feature = "gpu")]
pub(crate) mod gpu_impact;
mod in_memory;
mod plan;
mod rows;
mod single;
mod turns;

pub use axis::{Axis, Scatter};
pub use file::{Shard, Written};
pub use in_memory::{Cells, Table};
pub use rows::read_rows;
pub use single::results_while;

use crate::error::bad_input;
use crate::record::{Progress, Results};
use crate::study::usage::Uses;
use crate::{Result, Scene};
use engine::Engine;
use plan::Plan;

/// The most runs in a sweep.
pub const MAX_RUNS: u64 = 1_000_000_000;
choice! {
    /// What the runs are made on.
    Backend {
        /// A graphics card if there is a real one, it can run the scene, and there are enough runs to repay starting it.
        Auto = "auto",
        /// Threads, and SIMD lanes.
        Cpu = "cpu",
        /// A graphics adapter, even a software one.
        Gpu = "gpu",
    }
}

choice! {
    /// Where each run stops.
    Until {
        /// At the scene's duration.
        End = "end",
        /// Once its first flight is over, or on a pitch or a court once the shot is decided. No net is hung.
        Flight = "flight",
    }
}

/// The runs to make.
#[derive(Debug, Clone)]
pub struct Sweep {
    /// What is varied.
    pub scene: Scene,
    /// The grid. The last axis changes fastest.
    pub axes: Vec<Axis>,
    /// Added at each grid point.
    pub scatter: Vec<Scatter>,
    /// For each grid point.
    pub samples: u64,
    /// Where each run stops.
    pub until: Until,
}

/// A list of numbers that needs no allocation while it is short.
pub type Inputs = smallvec::SmallVec<[f64; 4]>;

/// One run.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// A value for each of [`Sweep::keys`]; for an axis of words, the word's place in it.
    pub inputs: Inputs,
    /// What it came to, or why it was refused or failed.
    pub results: Result<Results>,
}

impl Sweep {
    /// One run of `scene`, until there are axes or samples.
    pub fn new(scene: Scene) -> Self {
        Self {
            scene,
            axes: Vec::new(),
            scatter: Vec::new(),
            samples: 1,
            until: Until::End,
        }
    }

    /// How many runs there are.
    ///
    /// # Errors
    /// Columns of different lengths, no runs, or more than [`MAX_RUNS`].
    pub fn count(&self) -> Result<u64> {
        let mut columns = self.axes.iter().filter(|axis| axis.is_column());
        let first = columns.next();
        if let Some(first) = first
            && let Some(other) = columns.find(|other| other.count() != first.count())
        {
            return Err(bad_input!(
                "`{}` has {} rows and `{}` has {}; give them the same number",
                first.key(),
                first.count(),
                other.key(),
                other.count()
            ));
        }
        let count = (self
            .axes
            .iter()
            .filter(|axis| !axis.is_column())
            .chain(first))
        .try_fold(self.samples, |count, axis| count.checked_mul(axis.count()));
        match count.filter(|count| *count <= MAX_RUNS) {
            Some(0) => Err(bad_input!("there are no runs; give at least 1 sample")),
            Some(count) => Ok(count),
            None => Err(bad_input!(
                "that is past the limit of {MAX_RUNS} runs in a sweep; use fewer points or samples"
            )),
        }
    }

    /// The keys that differ from row to row.
    pub fn keys(&self) -> Vec<&str> {
        let mut keys: Vec<&str> = self.axes.iter().map(Axis::key).collect();
        let scattered = self
            .scatter
            .iter()
            .map(|scatter| scatter.variable.key.as_str());
        // An axis may bring the air or the model that makes use of the noise.
        let is_random = self.scene.asks_for_noise()
            || keys
                .iter()
                .copied()
                .chain(scattered.clone())
                .any(|key| ["air.gust", "aero.knuckle", "crowd.balls"].contains(&key));
        for key in scattered.chain((is_random && self.samples > 1).then_some("seed")) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        keys
    }

    /// The scenes of a few rows from all over the sweep.
    ///
    /// # Errors
    /// As [`Sweep::run`], before any run.
    pub fn examples(&self) -> Result<Vec<Scene>> {
        self.plan(false)?.examples()
    }

    /// Makes sure that each key that it varies or scatters, or that was `set` on its scene, has an effect.
    ///
    /// # Errors
    /// As [`Sweep::examples`], and the first key that has none.
    pub fn check_use(&self, set: &[String]) -> Result<()> {
        let uses = Uses {
            fps: false,
            seed: !self.scatter.is_empty(),
        };
        let (varied, examples) = (
            Vec::from_iter(self.axes.iter().map(Axis::key)),
            self.examples()?,
        );
        uses.check_varied(set, &varied, &examples)?;
        let scattered = self.scatter.iter().map(|it| it.variable.key.clone());
        uses.check(&Vec::from_iter(scattered), &examples)
    }

    /// The scene that one `row` is a run of.
    ///
    /// # Errors
    /// As [`Sweep::examples`].
    pub fn scene_of(&self, row: u64) -> Result<Scene> {
        self.plan(false)?.scene_of(row)
    }

    /// Makes every run, and keeps the rows in memory.
    ///
    /// # Errors
    /// Axes that cannot go together, a scene that the back end refuses, or a cancelled sweep.
    pub fn run(&self, backend: Backend, progress: &Progress) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        self.run_into(backend, progress, &mut |turn| {
            rows.extend(turn);
            Ok(())
        })?;
        Ok(rows)
    }

    /// Hands the rows to `sink` in order. Returns how a graphics card failed, if it did.
    fn run_into(
        &self,
        backend: Backend,
        progress: &Progress,
        sink: &mut (dyn FnMut(Vec<Row>) -> Result<()> + Send),
    ) -> Result<Option<String>> {
        let plan = self.plan(true)?;
        progress.expect(self.count()?);
        let engine = Engine::new(&plan, backend)?;
        plan.stream(&engine, 0..self.count()?, progress, &|rows| rows, sink)?;
        Ok(engine.gpu_failure())
    }
}
