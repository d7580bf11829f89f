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
mod file;
mod flights;
#[cfg(feature = "gpu")]
mod gpu;
mod single;

use std::ops::Range;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

pub use axis::{Axis, Scatter};
pub use file::{Shard, Written};

use crate::error::bad_input;
use crate::physics::volley::Table;
use crate::record::{Progress, Results};
use crate::scene::{BallModel, Variable};
use crate::{Error, Result, Scene};

/// The most runs in a sweep.
pub const MAX_RUNS: u64 = 1_000_000_000;
/// The seed's streams for scatter start here, one for each row.
const FIRST_STREAM: u64 = 1 << 32;
/// Rows are handed on in waves that take about this long, and hold at most this many.
const WAVE_TIME: Duration = Duration::from_millis(150);
const LARGEST_WAVE: u64 = 1 << 15;
/// The rows of one thread's turn, when they go across the lanes.
const VOLLEY: u64 = 256;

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
        /// Once its first flight is over, or on a pitch once the shot is decided. No net is hung.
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

/// One run.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// A value for each of [`Sweep::keys`]; for an axis of words, the word's place in it.
    pub inputs: Vec<f64>,
    /// What it came to, or why it was refused or failed.
    pub results: Result<Results>,
}

/// A sweep that has been checked.
struct Plan<'a> {
    sweep: &'a Sweep,
    /// For each scatter, its place among the inputs, and its middle unless an axis sets that.
    scattered: Vec<(usize, Option<f64>)>,
    /// Where the scene has gusts or knuckling, each sample gets a seed of its own.
    seed: Option<Variable>,
    has_words: bool,
    /// For a rigid ball, which may go across the lanes.
    table: Option<Table>,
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
    /// None, or more than [`MAX_RUNS`].
    pub fn count(&self) -> Result<u64> {
        let count = self
            .axes
            .iter()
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
        let settings = self.scene.settings();
        let scattered = self
            .scatter
            .iter()
            .map(|scatter| scatter.variable.key.as_str());
        let is_random = settings.gust + settings.knuckle > 0.0
            || settings.crowd > 0
            || keys
                .iter()
                .copied()
                .chain(scattered.clone())
                .any(|key| ["air.gust", "aero.knuckle"].contains(&key));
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

    /// The scene that one `row` is a run of.
    ///
    /// # Errors
    /// Likewise.
    pub fn scene_of(&self, row: u64) -> Result<Scene> {
        let mut scene = self.scene.clone();
        self.plan(false)?.set_up(row, &mut scene, &mut Vec::new())?;
        Ok(scene)
    }

    /// Makes every run, and keeps the rows in memory.
    ///
    /// # Errors
    /// Axes that cannot go together, a scene that the back end refuses, or a cancelled sweep.
    pub fn run(&self, backend: Backend, progress: &Progress) -> Result<Vec<Row>> {
        let (plan, mut rows) = (self.plan(true)?, Vec::new());
        progress.expect(self.count()?);
        let engine = plan.engine(backend)?;
        plan.stream(
            &engine,
            0..self.count()?,
            progress,
            &|rows| rows,
            &mut |wave| {
                rows.extend(wave.into_iter().flatten());
                Ok(())
            },
        )?;
        Ok(rows)
    }

    fn plan(&self, to_run: bool) -> Result<Plan<'_>> {
        self.count()?;
        let keys = self.keys();
        let given = || {
            self.axes.iter().map(|axis| (0, axis.key())).chain(
                self.scatter
                    .iter()
                    .map(|scatter| (1, scatter.variable.key.as_str())),
            )
        };
        if let Some((_, key)) = given().find(|one| given().filter(|other| other == one).count() > 1)
        {
            return Err(bad_input!("`{key}` is varied twice; keep one"));
        }
        let place = |scatter: &Scatter| {
            let (key, middle) = (
                &scatter.variable.key,
                scatter.variable.get(self.scene.settings()),
            );
            let place = keys
                .iter()
                .position(|other| other == key)
                .unwrap_or_default();
            match self.axes.get(place) {
                Some(axis) if axis.words().is_none() => Ok((place, None)),
                None if middle.is_some() => Ok((place, middle)),
                _ => Err(bad_input!(
                    "`{key}` is unset, so there is nothing to scatter about; set it too"
                )),
            }
        };
        let is_seeded = keys.last() == Some(&"seed") && given().all(|(_, key)| key != "seed");
        let mut plan = Plan {
            sweep: self,
            scattered: self.scatter.iter().map(place).collect::<Result<_>>()?,
            seed: is_seeded.then(|| Variable::find("seed")).transpose()?,
            has_words: self.axes.iter().any(|axis| axis.words().is_some()),
            table: None,
        };
        if to_run {
            let models: Vec<_> = plan
                .examples()?
                .iter()
                .map(|scene| scene.settings().to_model_without_net())
                .collect();
            // Rows may be refused, but if all of these are then the sweep itself is wrong.
            let model = models
                .iter()
                .find(|model| model.is_ok())
                .unwrap_or(&models[0])
                .as_ref()
                .map_err(Error::clone)?;
            let settings = self.scene.settings();
            plan.table = (settings.model == BallModel::Rigid
                && settings.venue == crate::scene::Venue::Open
                && self.scene.edits().is_empty())
            .then(|| Table::new(model));
        }
        Ok(plan)
    }
}

/// A back end that is ready.
enum Engine {
    Cpu,
    #[cfg(feature = "gpu")]
    Gpu(Box<gpu::Gpu>),
}

impl Plan<'_> {
    fn examples(&self) -> Result<Vec<Scene>> {
        let (last, mut rows) = (self.sweep.count()? - 1, Vec::new());
        // Each axis in turn goes through its values, with the others at either end.
        let mut stride = self.sweep.samples;
        for axis in self.sweep.axes.iter().rev() {
            let points = if axis.words().is_some() {
                Vec::from_iter(0..axis.count())
            } else {
                vec![axis.count() / 2, axis.count() - 1]
            };
            rows.extend(
                points
                    .into_iter()
                    .flat_map(|point| [point * stride, last - point * stride]),
            );
            stride *= axis.count();
        }
        let example = |row| {
            let mut scene = self.sweep.scene.clone();
            self.set_up(row, &mut scene, &mut Vec::new())
                .map(|()| scene)
        };
        [0, last].into_iter().chain(rows).map(example).collect()
    }

    /// Gives `scene`, which is the sweep's or another row's, the values of `row`.
    fn set_up(&self, row: u64, scene: &mut Scene, inputs: &mut Vec<f64>) -> Result<()> {
        let Sweep {
            axes,
            scatter,
            samples,
            scene: base,
            ..
        } = self.sweep;
        if self.has_words {
            scene.clone_from(base);
        }
        let mut stride: u64 = axes.iter().map(Axis::count).product::<u64>() * samples;
        for axis in axes {
            stride /= axis.count();
            inputs.push(axis.set(scene, row / stride % axis.count())?);
        }
        if !scatter.is_empty() {
            let mut random = ChaCha8Rng::seed_from_u64(base.settings().seed);
            random.set_stream(FIRST_STREAM + row);
            for (Scatter { variable, sd }, &(place, middle)) in scatter.iter().zip(&self.scattered)
            {
                if let Some(middle) = middle {
                    // A word, such as a ball's preset, may have moved it.
                    inputs.push(
                        self.has_words
                            .then(|| variable.get(scene.settings()))
                            .flatten()
                            .unwrap_or(middle),
                    );
                }
                inputs[place] = variable.legal(
                    inputs[place] + sd * random.sample::<f64, _>(rand_distr::StandardNormal),
                );
                variable.set(scene, inputs[place]);
            }
        }
        if let Some(seed) = &self.seed {
            inputs.push(seed.legal((base.settings().seed + row) as f64));
            seed.set(scene, inputs[inputs.len() - 1]);
        }
        Ok(())
    }

    /// Sets up each of `rows`, and gives its place among them and its scene to `make`.
    fn each<T>(
        &self,
        rows: Range<u64>,
        mut make: impl FnMut(usize, &Scene) -> Result<T>,
    ) -> Vec<(Vec<f64>, Result<T>)> {
        let mut scene = self.sweep.scene.clone();
        let width = self.sweep.axes.len() + self.scattered.len() + 1;
        let one = |row| {
            let mut inputs = Vec::with_capacity(width);
            let made = self
                .set_up(row, &mut scene, &mut inputs)
                .and_then(|()| make((row - rows.start) as usize, &scene));
            (inputs, made)
        };
        rows.clone().map(one).collect()
    }

    fn engine(&self, backend: Backend) -> Result<Engine> {
        #[cfg(feature = "gpu")]
        return Ok(gpu::Gpu::for_plan(self, backend)?
            .map_or(Engine::Cpu, |gpu| Engine::Gpu(Box::new(gpu))));
        #[cfg(not(feature = "gpu"))]
        match backend {
            Backend::Gpu => Err(bad_input!(
                "this build has no GPU back end; use --backend cpu, or build with the default features"
            )),
            _ => Ok(Engine::Cpu),
        }
    }

    fn rows(&self, engine: &Engine, rows: Range<u64>) -> Result<Vec<Row>> {
        match (engine, &self.table) {
            #[cfg(feature = "gpu")]
            (Engine::Gpu(gpu), _) => gpu.rows(self, rows),
            (Engine::Cpu, Some(table)) => flights::rows(self, table, rows, &|flights| {
                crate::physics::volley::fly(flights, table);
                Ok(())
            }),
            (Engine::Cpu, None) => {
                let runs = self.each(rows, |_, scene| single::results(scene, self.sweep.until));
                Ok(runs
                    .into_iter()
                    .map(|(inputs, results)| Row { inputs, results })
                    .collect())
            }
        }
    }

    /// Makes the `rows` on all threads, which also `digest` them, and hands them to `sink` in order.
    fn stream<T: Send>(
        &self,
        engine: &Engine,
        mut rows: Range<u64>,
        progress: &Progress,
        digest: &(dyn Fn(Vec<Row>) -> T + Sync),
        sink: &mut (dyn FnMut(Vec<T>) -> Result<()> + Send),
    ) -> Result<()> {
        let threads = rayon::current_num_threads() as u64;
        let (mut wave, mut made) = (threads, Vec::new());
        while !rows.is_empty() {
            let (start, end) = (Instant::now(), rows.end.min(rows.start + wave));
            let turn = match engine {
                Engine::Cpu => (wave / (16 * threads)).clamp(1, VOLLEY),
                #[cfg(feature = "gpu")]
                Engine::Gpu(gpu) => wave.div_ceil(threads).min(gpu.most_rows()),
            };
            let firsts: Vec<u64> = (rows.start..end).step_by(turn as usize).collect();
            let make = |&first: &u64| {
                progress.advance(0)?;
                let rows = self.rows(engine, first..end.min(first + turn))?;
                progress.advance(rows.len() as u64).map(|()| digest(rows))
            };
            // The last wave is handed on while this one is made.
            let (sunk, next) = rayon::join(
                || sink(made),
                || {
                    firsts
                        .par_iter()
                        .with_max_len(1)
                        .map(make)
                        .collect::<Result<Vec<T>>>()
                },
            );
            (made, rows.start) = (sunk.and(next)?, end);
            if start.elapsed() < WAVE_TIME {
                wave = (wave * 4).min(LARGEST_WAVE.max(threads * VOLLEY * 4));
            } else {
                // Slow rows are kept at once, in case the sweep is interrupted.
                sink(std::mem::take(&mut made))?;
                wave = wave.max(4 * threads);
            }
        }
        sink(made)
    }
}
