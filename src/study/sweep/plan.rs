//! A checked sweep: the scene of each row, and the making of it.

use std::ops::Range;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::batch_flight::{self, Table};
use super::engine::Engine;
use super::{Axis, Inputs, Row, Scatter, Sweep, flights, single, turns};
use crate::error::bad_input;
use crate::record::{Progress, Results};
use crate::scene::{Key, Variable, check_distinct};
use crate::{Error, Result, Scene};

/// A sweep that has been checked.
pub struct Plan<'a> {
    pub sweep: &'a Sweep,
    /// For each scatter, its place among the inputs, and its middle unless an axis sets that.
    scattered: Vec<(usize, Option<f64>)>,
    /// Where the scene is random, each sample gets a seed of its own.
    seed: Option<Variable>,
    has_words: bool,
    /// For each axis, how many rows lie between one of its points and the next.
    strides: Vec<u64>,
    /// The scene's seed, scrambled so that two seeds share no rows.
    scatter_seed: u64,
    /// For a rigid ball, which may go across the lanes.
    pub table: Option<Arc<Table>>,
}

impl Sweep {
    fn strides(&self) -> Vec<u64> {
        let stride = |(place, axis): (usize, &Axis)| {
            let faster = &self.axes[if axis.is_column() { 0 } else { place + 1 }..];
            let sides = faster.iter().filter(|other| !other.is_column());
            sides.map(Axis::count).product::<u64>() * self.samples
        };
        self.axes.iter().enumerate().map(stride).collect()
    }

    /// Checks the sweep. A plan that is not `to_run` only gives scenes, and builds no model or table.
    pub(super) fn plan(&self, to_run: bool) -> Result<Plan<'_>> {
        self.count()?;
        let keys = self.keys();
        let varied = Vec::from_iter(self.axes.iter().map(Axis::key));
        let scattered = Vec::from_iter(
            self.scatter
                .iter()
                .map(|scatter| scatter.variable.key.as_str()),
        );
        // Scatter on an axis's own key lies about each of its points.
        [&varied, &scattered, &keys]
            .into_iter()
            .try_for_each(|keys| check_distinct(keys))?;
        // An axis of words may bring an item that the scene lacks.
        if self.axes.iter().all(|axis| axis.words().is_none()) {
            keys.iter()
                .try_for_each(|key| Key::find(key)?.check_item(self.scene.settings()))?;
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
        let is_seeded = keys.last() == Some(&"seed")
            && !varied.contains(&"seed")
            && !scattered.contains(&"seed");
        let mut plan = Plan {
            sweep: self,
            scattered: self.scatter.iter().map(place).collect::<Result<_>>()?,
            seed: is_seeded.then(|| Variable::find("seed")).transpose()?,
            has_words: self.axes.iter().any(|axis| axis.words().is_some()),
            scatter_seed: Xoshiro256PlusPlus::seed_from_u64(self.scene.settings().seed).random(),
            strides: self.strides(),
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
            plan.table = single::may_be_lone_flight(&self.scene).then(|| Table::of(model));
        }
        Ok(plan)
    }
}

impl Plan<'_> {
    pub fn examples(&self) -> Result<Vec<Scene>> {
        let (last, mut rows) = (self.sweep.count()? - 1, Vec::new());
        // Each axis in turn goes through its values, with the others at either end.
        for (axis, stride) in self.sweep.axes.iter().zip(&self.strides).rev() {
            let points = axis.telling_points().into_iter();
            rows.extend(points.flat_map(|point| [point * stride, last - point * stride]));
        }
        let rows = [0, last].into_iter().chain(rows);
        rows.map(|row| self.scene_of(row)).collect()
    }

    pub fn scene_of(&self, row: u64) -> Result<Scene> {
        let mut scene = self.sweep.scene.clone();
        self.set_up(row, &mut scene, &mut Inputs::new())?;
        Ok(scene)
    }

    /// Gives `scene`, which is the sweep's or another row's, the values of `row`.
    fn set_up(&self, row: u64, scene: &mut Scene, inputs: &mut Inputs) -> Result<()> {
        let Sweep {
            axes,
            scatter,
            scene: base,
            ..
        } = self.sweep;
        if self.has_words {
            scene.clone_from(base);
        }
        for (axis, stride) in axes.iter().zip(&self.strides) {
            inputs.push(axis.set(scene, row / stride % axis.count())?);
        }
        if !scatter.is_empty() {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(self.scatter_seed ^ row);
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

    /// Sets up each of `rows`, and has `make` fill in its results from its place among them and its scene.
    pub fn each(
        &self,
        rows: Range<u64>,
        mut make: impl FnMut(usize, &Scene, &mut Results) -> Result<()>,
    ) -> Vec<Row> {
        let mut scene = self.sweep.scene.clone();
        // Rows are large, so they are made where they stay.
        let empty = |_| Row {
            inputs: Inputs::new(),
            results: Ok(Results::NONE),
        };
        let mut made = Vec::from_iter((0..(rows.end - rows.start) as usize).map(empty));
        for (place, (row, number)) in made.iter_mut().zip(rows).enumerate() {
            if let Ok(results) = &mut row.results
                && let Err(error) = (self.set_up(number, &mut scene, &mut row.inputs))
                    .and_then(|()| make(place, &scene, results))
            {
                row.results = Err(error);
            }
        }
        made
    }

    /// Makes `rows` on the CPU.
    pub fn rows_on_cpu(&self, rows: Range<u64>, progress: &Progress) -> Result<Vec<Row>> {
        if let Some(table) = &self.table {
            return flights::rows(self, table, rows, progress, &|flights| {
                batch_flight::fly(flights, table);
                Ok(())
            });
        }
        Ok(self.each(rows, |_, scene, results| {
            single::fill(results, scene, self.sweep.until, progress)
        }))
    }

    /// Makes the `rows` on all threads, which also `digest` them, and hands them to `sink` in order.
    pub fn stream<T: Send>(
        &self,
        engine: &Engine,
        rows: Range<u64>,
        progress: &Progress,
        digest: &(dyn Fn(Vec<Row>) -> T + Sync),
        sink: &mut (dyn FnMut(T) -> Result<()> + Send),
    ) -> Result<()> {
        let make = |rows| {
            progress.advance(0)?;
            let rows = engine.rows(self, rows, progress)?;
            progress.advance(rows.len() as u64).map(|()| digest(rows))
        };
        turns::in_order(rows, &|| engine.pace(), &make, sink)
    }
}
